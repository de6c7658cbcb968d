import { expect, test } from "vitest";
import { bindingsOf, factsOf, gapsOf, portsOf, queriesOf, requestsOf, responsesOf } from "./facts-support.js";
import { extract, routesOf } from "./support.js";

function files(
  actions: string,
  types = "",
  { services = "builder.Services.AddControllers();", maps = "", nullable = "enable", route = "" } = {},
) {
  return {
    "Api.csproj": `<Project Sdk="Microsoft.NET.Sdk.Web"><PropertyGroup><Nullable>${nullable}</Nullable></PropertyGroup></Project>`,
    "Properties/launchSettings.json":
      '{ "profiles": { "http": { "applicationUrl": "https://localhost:7001;http://localhost:5001" } } }',
    "Program.cs": `var builder = WebApplication.CreateBuilder(args);\n${services}\nvar app = builder.Build();\napp.MapControllers();\n${maps}`,
    "C.cs": `using Microsoft.AspNetCore.Mvc;\n[ApiController] ${route} public class C : ControllerBase {\n${actions}\n}\n${types}`,
  };
}
const web = (...args: Parameters<typeof files>) => factsOf(files(...args));

const ADD = '[HttpPost("/pets")] public void Add(Pet pet) {}';
const PET = `public enum Size { Small, Big = 5 }
public class Pet {
  public string Name { get; set; } = null!;
  public string Nick { get; set; } = string.Empty;
  [Required] public string Kind { get; set; } = string.Empty;
  [Required] public int Legs { get; set; }
  public required int Age { get; set; }
  public string? Note { get; set; }
  public Size Size { get; set; }
}`;
const fields = (implied: string, annotated: string, size = "integer") =>
  `{name${implied}: string, nick: string, kind${annotated}: string, legs: integer, age!: integer, note: string, size: ${size}}`;

test("what a controller and a minimal API refuse", async () => {
  const facts = await web(ADD, PET, { maps: 'app.MapPost("/minimal", (Pet pet) => pet.Size);' });
  expect(requestsOf(facts)).toEqual({ "POST /pets": fields("!", "!"), "POST /minimal": fields("", "") });
  expect(bindingsOf(facts)["POST /pets"]).toBe("ignoresCase validates closedQuery");
  expect([portsOf(facts), facts.operations.map(({ ignoresCase }) => ignoresCase)]).toEqual([
    [[7001, 5001]],
    [true, true],
  ]);
  expect(requestsOf(await web(ADD, PET, { nullable: "disable" }))).toEqual({ "POST /pets": fields("", "!") });
});

test("an enum's names are read in any case, once a converter sends them", async () => {
  const services =
    "builder.Services.AddControllers().AddJsonOptions(o => o.JsonSerializerOptions.Converters.Add(new JsonStringEnumConverter()));";
  expect(requestsOf(await web(ADD, PET, { services }))).toEqual({
    "POST /pets": fields("!", "!", '"Small"i|"Big"i|0i|5i'),
  });
  expect(responsesOf(await web('[HttpGet("/size")] public Size Get() => Size.Big;', PET))).toEqual({
    "GET /size": "0|5",
  });
});

test("nothing is required once the application answers invalid requests itself", async () => {
  const services =
    "builder.Services.AddControllers().ConfigureApiBehaviorOptions(o => o.SuppressModelStateInvalidFilter = true);";
  const facts = await web(ADD, "public class Pet { [Required] public string Name { get; set; } }", { services });
  expect(requestsOf(facts)).toEqual({ "POST /pets": "{name: ?}" });
});

test("what is sent", async () => {
  const facts = await web(
    `[HttpGet("/typed")] public ActionResult<Pet> A() => Ok(new Pet());
[HttpGet("/other")] public ActionResult<Pet> B() => Ok(new { Data = 1 });
[HttpGet("/documented"), ProducesResponseType(typeof(Pet), 200)] public IActionResult D() => Ok(Load());
[HttpGet("/options")] public IActionResult E() => new JsonResult(new Pet(), options);
[HttpGet("/map")] public IActionResult F() { var reply = new Dictionary<string, object>(); reply["PetName"] = 1; reply.Add("Age", 2); return Ok(reply); }`,
    'class Db : DbContext { public DbSet<Pet> Pets => Set<Pet>(); }\npublic class Pet { [JsonPropertyName("strPet")] public string Name { get; set; } }',
    {
      maps: 'app.MapGet("/rows", async (Db db) => { var pets = await db.Pets.ToListAsync(); return Results.Ok(pets); });',
    },
  );
  expect(responsesOf(facts)).toEqual({
    "GET /typed": "{strPet: string}",
    "GET /other": "{strPet: string, ...}",
    "GET /documented": "{strPet: string, ...}",
    "GET /options": "?",
    "GET /map": "{PetName: number, Age: number}",
    "GET /rows": "list<{strPet: string}>",
  });
});

test("a filter that wraps results, and options that only controllers have, leave responses open", async () => {
  const action = '[HttpGet("/a")] public Pet A() => null;';
  const pet = "public class Pet { public string Name { get; set; } }";
  const filter = `class Wrap : IResultFilter { public void OnResultExecuting(ResultExecutingContext context) {
  if (context.Result is ObjectResult result) result.Value = new { Data = result.Value }; } }`;
  expect(responsesOf(await web(action, pet + filter))).toEqual({ "GET /a": "{name: string, ...}" });
  const services =
    "builder.Services.AddControllers().AddJsonOptions(o => o.JsonSerializerOptions.PropertyNamingPolicy = null);";
  expect(responsesOf(await web(action, pet, { services, maps: 'app.MapGet("/b", () => new Pet());' }))).toEqual({
    "GET /a": "{Name: string}",
    "GET /b": "{Name: string, ...}",
  });
});

test("the query", async () => {
  const facts = await web(
    `[HttpGet("/plain")] public void A(int page, [Required] string q, Size size) {}
[HttpGet("/raw")] public void B() { Use(Request.Query["x"]); }`,
    PET,
    { maps: 'app.MapGet("/minimal", (int page, string? q) => 1);' },
  );
  expect(queriesOf(facts)).toEqual({
    "GET /plain": "page: integer, q!: string, size: ?",
    "GET /raw": "...",
    "GET /minimal": "page!: integer, q: string",
  });
});

test("a version is served in both spellings, and listed in one", async () => {
  const project = files("[HttpGet] public int A() => 1;", "", {
    route: '[ApiVersion("1.0"), Route("v{version:apiVersion}/carts")]',
  });
  expect(Object.keys(queriesOf(await factsOf(project)))).toEqual(["GET /v1.0/carts", "GET /v1/carts"]);
  expect(routesOf(await extract(project))).toEqual(["GET /v1/carts"]);
});

test("a default before a literal segment cannot be left out", async () => {
  const project = files("[HttpGet] public int A() => 1;", "", { route: '[Route("{lang=en}/books")]' });
  expect(routesOf(await extract(project))).toEqual(["GET /{lang}/books"]);
});

test("a group that a library maps routes on is a gap, and pages are none", async () => {
  const maps = 'app.MapGet("/a", () => 1);\napp.MapRazorPages();\napp.MapGroup("/admin").MapCrud<Pet>();';
  expect(gapsOf(await web("", "", { maps }))).toEqual(["routes-unread /admin Program.cs:7"]);
});

test("Newtonsoft.Json takes the name of an enum that it sends as a number", async () => {
  const types = "public enum Size { Small }\npublic class Pet { public Size Size { get; set; } }";
  expect(requestsOf(await web(ADD, types))).toEqual({ "POST /pets": "{size: integer}" });
  const services = "builder.Services.AddControllers().AddNewtonsoftJson();";
  expect(requestsOf(await web(ADD, types, { services }))).toEqual({ "POST /pets": "{size: ?}" });
});
