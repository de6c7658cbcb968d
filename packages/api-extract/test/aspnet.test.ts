import { fileURLToPath } from "node:url";
import { extractApi } from "@x/api-extract";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { extract, problemsOf, routesOf, signaturesOf } from "./support.js";

const USING = "using Microsoft.AspNetCore.Mvc;\n";
const controller = (attributes: string, members: string, name = "ItemsController") =>
  `${USING}[ApiController, ${attributes}] public class ${name} : ControllerBase { ${members} }`;
const ITEMS = controller(
  'Route("[controller]")',
  '[HttpGet("[action]/{itemId}")] public void GetAllAsync(int itemId) {}',
  "OrderItemsController",
);
const program = (services: string, app = "") =>
  `var builder = WebApplication.CreateBuilder(args); builder.Services.${services}; var app = builder.Build(); ${app}`;

async function expectRoutes(files: Record<string, string>, routes: string[], problems: string[] = [], options = {}) {
  const api = await extract(files, options);
  expect({ routes: routesOf(api), problems: problemsOf(api) }).toEqual({ routes, problems });
}

describe("controllers", () => {
  test("NonAction, comments and absolute routes", () =>
    expectRoutes(
      {
        "Endpoints.cs": `${USING}
          [ApiController, Route("api/[controller]")]
          public class Stock : ControllerBase {
            [NonAction] public IActionResult Helper() => Ok();
            [HttpGet("{id:int}")] public IActionResult One(int id) => Ok();
            // [HttpDelete("{id}")] public IActionResult Old(int id) => Ok();
            [HttpGet("/status")] public IActionResult Status() => Ok();
          }`,
      },
      ["GET /api/Stock/{id}", "GET /status"],
    ));

  test("the fixture has the routes that ASP.NET Core 10 registers for it", async () => {
    const api = await extractApi({ root: fileURLToPath(new URL("fixtures/aspnet", import.meta.url)) });
    const under = (prefix: string, routes: string) => routes.split(", ").map((own) => own.replace(" ", ` ${prefix}`));
    expect(routesOf(api).toSorted()).toEqual(
      [
        ...under("", "ANY /, GET /about-us, GET /attributed, GET /status, ANY /one, ANY /two, GET /Admin/Users/export"),
        ...under(
          "/Home",
          "ANY , ANY /Index, ANY /Index/{id}, GET /About, GET /About/{id}, POST /Contact, POST /Contact/{id}",
        ),
        ...under("/manage/Users", "GET , GET /Index"),
        ...under(
          "/api/v2/Orders",
          "GET , GET /Late, GET /Recent, GET /again, POST /again, GET /both, POST /both, GET /code/{code}",
        ),
        ...under(
          "/api/v2/Orders",
          "GET /hidden, POST /mixed, GET /new, GET /page, GET /page/{number}, ANY /routed, PUT /verb",
        ),
        ...under("/api/v2/Orders", "GET /verbs, PUT /verbs, GET /{id}, PUT /{id}"),
        ...under("/base/Receipts", "GET /hidden, GET /old, GET /shown, DELETE /{id}, GET /{id}, PUT /{id}"),
        ...under("/api/notes/{owner}", "GET , POST , PATCH /{id}, PUT /{id}"),
        ...under(
          "",
          "GET /api/tags/{name}, GET /tags/{name}, DELETE /cache/a, DELETE /cache/b, ANY /echo, ANY /echo/{rest}",
        ),
      ].toSorted(),
    );
    expect(problemsOf(api)).toEqual([]);
  });

  test("bases, parts and attributes in other files", () =>
    expectRoutes(
      {
        "Versioned.cs": `public class VersionedAttribute : Attribute, IRouteTemplateProvider {
          public VersionedAttribute(int version, string resource = "[controller]") { Template = $"v{version}/{resource}"; }
          public string Template { get; } }
          public class V3Attribute : VersionedAttribute { public V3Attribute(string resource = Names.Default) : base(3, resource) {} }
          static class Names { public const string Default = "[controller]"; }`,
        "Root.cs": `${USING}public abstract class Root : ControllerBase { [HttpGet] public void List() {} }`,
        "Middle.cs": "public abstract class Middle<T> : Root {}",
        "Tags.cs": "[V3] public partial class Tags : Middle<int> {}",
        "Tags.More.cs": 'partial class Tags { [HttpDelete("all")] public void Clear() {} }',
        "Logs.cs": '[V3(resource: "system/logs")] public class Logs : Root {}',
      },
      ["GET /v3/Tags", "DELETE /v3/Tags/all", "GET /v3/system/logs"],
    ));

  test("API versions", () =>
    expectRoutes(
      {
        "Program.cs": program("AddApiVersioning(o => o.DefaultApiVersion = new ApiVersion(4, 0))"),
        "A.cs": controller(
          'ApiVersion("1.0"), ApiVersion(2.1), Route("v{version:apiVersion}/a")',
          '[HttpGet] public void Get() {} [HttpPut, MapToApiVersion("2.1")] public void Put() {}',
          "A",
        ),
        "B.cs": controller('Route("v{version:apiVersion}/b")', "[HttpGet] public void Get() {}", "B"),
        "C.cs": controller(
          'ApiVersionNeutral, Route("v{version:apiVersion}/c")',
          "[HttpGet] public void Get() {}",
          "C",
        ),
      },
      ["GET /v1/a", "GET /v2.1/a", "PUT /v2.1/a", "GET /v4/b", "GET /v{version}/c"],
    ));

  test("what cannot be read is reported", () =>
    expectRoutes(
      {
        "A.cs": `${USING}[Route("api/[controller]")] public class AController : LibraryCrudController<Item> {}`,
        "B.cs": `${USING}public class BController : Controller { public void Index() {} }`,
        "C.cs":
          'using System.Web.Http;\n[RoutePrefix("c")] public class CController : ApiController { [Route("x")] public void Get() {} }',
        "D.cs": controller("Route(Library.Routes.Items)", "[HttpGet] public void Get() {}"),
        "Game.cs": "public class PlayerController { public void Jump() {} }",
      },
      ["GET /{?Items}"],
      [
        "unread-routes A.cs:2",
        "unread-routes B.cs:2",
        "unread-routes C.cs:2",
        "unresolved-path D.cs:2",
        "incomplete /",
        "incomplete /",
        "incomplete /",
        "incomplete /api/A",
      ],
    ));

  test("any segments, slashes and constraints join as ASP.NET joins them", async () => {
    const segment = fc.constantFrom(
      ["a", "a"],
      ["[controller]", "Items"],
      ["{id:int:min(1)}", "{id}"],
      ["{c:regex(^a{{2}}/?=$)}", "{c}"],
    );
    const segments = fc.array(segment, { minLength: 1, maxLength: 3 });
    const join = (parts: string[][], side: number) => parts.map((own) => own[side]).join("/");
    await fc.assert(
      fc.asyncProperty(segments, segments, fc.constantFrom("", "/", "~/"), (outer, inner, start) =>
        expectRoutes(
          {
            "A.cs": controller(
              `Route("${join(outer, 0)}")`,
              `[HttpGet("${start}${join(inner, 0)}")] public void Get() {}`,
            ),
          },
          [`GET /${join(start ? inner : [...outer, ...inner], 1)}`],
        ),
      ),
      { seed: 1, numRuns: 40 },
    );
  });
});

describe("conventions", () => {
  const CLASSES = `
    class Slugs : IOutboundParameterTransformer { public string TransformOutbound(object v) => Regex.Replace(v.ToString(), "([a-z])([A-Z])", "$1-$2").ToLower(); }
    class Prefix(IRouteTemplateProvider route) : IApplicationModelConvention {
      readonly AttributeRouteModel prefix = new AttributeRouteModel(route);
      public void Apply(ApplicationModel model) { s.AttributeRouteModel = AttributeRouteModel.CombineAttributeRouteModel(prefix, s.AttributeRouteModel); } }
    static class Extensions { public static void UsePrefix(this MvcOptions o, string p) => o.Conventions.Insert(0, new Prefix(new RouteAttribute(p))); }`;

  test.each([
    ["AddRouting(o => o.LowercaseUrls = true)", "/orderitems/getall/{itemId}"],
    ["AddControllers(o => { o.SuppressAsyncSuffixInActionNames = false; })", "/OrderItems/GetAllAsync/{itemId}"],
    [
      "AddControllers(o => o.Conventions.Add(new RouteTokenTransformerConvention(new Slugs())))",
      "/order-items/get-all/{itemId}",
    ],
    ['AddControllers(o => o.UsePrefix("api"))', "/api/OrderItems/GetAll/{itemId}"],
  ])("%s", (services, path) =>
    expectRoutes({ "Program.cs": program(services), "A.cs": ITEMS, "Classes.cs": CLASSES }, [`GET ${path}`]),
  );

  test("a convention that rewrites routes in its own way is not guessed", () =>
    expectRoutes(
      {
        "Program.cs": program("AddControllers(o => o.Conventions.Add(new Rewrite()))"),
        "Rewrite.cs":
          "class Rewrite : IControllerModelConvention { public void Apply(ControllerModel c) { s.AttributeRouteModel.Template = Make(c); } }",
        "A.cs": ITEMS,
      },
      ["GET /{?Rewrite}/OrderItems/GetAll/{itemId}"],
      ["unresolved-path A.cs:2", "incomplete /"],
    ));

  test("controllers mapped on a group or in a pipeline", async () => {
    const files = (code: string) => ({
      "Program.cs": program("AddControllers()", code),
      "A.cs": controller('Route("a")', "[HttpGet] public void Get() {}"),
    });
    await expectRoutes(files('app.MapGroup("api").MapControllers();'), ["GET /api/a"]);
    const pipeline = files("app.Map(settings.BaseUrl, inner => inner.UseEndpoints(e => e.MapControllers()));");
    await expectRoutes(pipeline, ["GET /a"], ["unmounted-router Program.cs:1", "incomplete /"]);
    await expectRoutes(pipeline, ["GET /base/a"], [], { values: { BaseUrl: "/base" } });
  });

  test("a path base adds paths, in its own application only", () =>
    expectRoutes(
      {
        "a/A.csproj": '<ProjectReference Include="..\\lib\\Lib.csproj" />',
        "a/Program.cs": program("AddControllers()", 'app.UsePathBase("/shop"); app.UsePathBase(Settings.Base);'),
        "lib/Lib.csproj": "",
        "lib/A.cs": controller('Route("a")', "[HttpGet] public void Get() {}", "A"),
        "b/B.csproj": "",
        "b/B.cs": controller('Route("b")', "[HttpGet] public void Get() {}", "B"),
      },
      ["GET /a", "GET /b", "GET /shop/a"],
      ["unknown-path-base a/Program.cs:1"],
    ));

  test("configuration gives a path base that is set at run time", () =>
    expectRoutes(
      { "Program.cs": program("AddCors()", 'app.UsePathBase(Settings.Base); app.MapGet("/a", () => 1);') },
      ["GET /a", "GET /shop/a"],
      [],
      { values: { PathBase: "/shop" } },
    ));
});

describe("minimal APIs", () => {
  const USING_BUILDER = "using Microsoft.AspNetCore.Builder;";
  test.each([
    ["its file", {}, USING_BUILDER, ""],
    ["a global using", { "lib/Usings.cs": `global ${USING_BUILDER}` }, "", ""],
    ["its project file", {}, "", '<Using Include="Microsoft.AspNetCore.Builder" />'],
    ["Directory.Build.props", { "Directory.Build.props": '<Using Include="Microsoft.AspNetCore.Builder" />' }, "", ""],
  ])("a class library maps routes when %s imports ASP.NET Core", (_, files, using, item) =>
    expectRoutes(
      {
        ...files,
        "lib/Lib.csproj": `<Project Sdk="Microsoft.NET.Sdk"><ItemGroup>${item}</ItemGroup></Project>`,
        "lib/Shop.cs": `${using} public static class Shop { public static void Add(WebApplication app) { app.MapGet("/a", () => 1); } }`,
      },
      ["GET /a"],
    ),
  );

  const app = (code: string) => ({ "Program.cs": program("AddCors()", code) });

  test("conditional branches of the pipeline, and health-check middleware", () =>
    expectRoutes(
      app('app.UseHealthChecks("/health"); app.MapWhen(IsAdmin, b => b.UseEndpoints(e => e.MapGet("/a", () => 1)));'),
      ["GET /a", "ANY /health"],
    ));

  test("options that a delegate sets", () =>
    expectRoutes(
      app(`app.UseShop(o => o.HasCart = true);
        class Options { public bool HasCart { get; set; } = false; }
        static class Shop { public static void UseShop(this WebApplication app, Action<Options> configure) {
          var options = new Options(); configure?.Invoke(options);
          if (options.HasCart) app.MapGet("/cart", () => 1); } }`),
      ["GET /cart"],
    ));

  test("a mapping that is never reached is a gap", () =>
    expectRoutes(
      app(`app.MapGet("/a", () => mapper.MapPost(post));
        Lookup("admin").MapGet("/b", () => 1);`),
      ["GET /a"],
      ["unread-routes Program.cs:2", "incomplete /"],
    ));

  test("a static member of a type parameter is that of the type argument", () =>
    expectRoutes(
      app(`app.MapGroup("/a").Add<Create>(); app.MapGroup("/b").Add<Remove>();
        static class Groups { public static void Add<T>(this IEndpointRouteBuilder group) where T : IPart => T.Map(group); }
        class Create : IPart { public static void Map(IEndpointRouteBuilder group) => group.MapPost("/", () => 1); }
        class Remove : IPart { public static void Map(IEndpointRouteBuilder group) => group.MapDelete("/", () => 1); }`),
      ["POST /a", "DELETE /b"],
    ));

  test("string.Empty is a path, but no default for a setting", () =>
    expectRoutes(
      app(`app.MapGroup("/a").MapGet(string.Empty, () => 1); app.MapGet(new Settings().Path + "/b", () => 1);
        class Settings { public string Path { get; set; } = string.Empty; }`),
      ["GET /a", "GET /{?Path}/b"],
      ["unresolved-path Program.cs:1", "incomplete /"],
    ));

  test("an extension block", () =>
    expectRoutes(
      {
        ...app('app.MapGroup("/api").MapPets("/pets");'),
        "Pets.cs": `static class Pets { extension(IEndpointRouteBuilder group) {
          public void MapPets(string path) { group.MapGet(path, () => 1); } } }`,
      },
      ["GET /api/pets"],
    ));

  const start = (code: string) => program("AddCors()", code);

  test("a Startup class, pipelines and versions", () =>
    expectRoutes(
      {
        "Startup.cs": `class Startup { public void Configure(IApplicationBuilder app) {
          app.UseRouting().UseEndpoints(endpoints => {
            endpoints.MapHealthChecks("/health");
            var api = endpoints.NewVersionedApi().MapGroup("v{v:apiVersion}").HasApiVersion(1, 0).HasApiVersion(2);
            api.MapGet("a", () => 1);
            api.MapGet("b", () => 1).MapToApiVersion(2);
          });
          app.Map("/admin", admin => admin.UseEndpoints(e => e.MapPost("/reset", () => 1)));
          mapper.Map("not a route", other);
        } }`,
      },
      ["POST /admin/reset", "ANY /health", "GET /v1/a", "GET /v2/a", "GET /v2/b"],
    ));

  test("endpoints called through an interface get the group that they are given", () =>
    expectRoutes(
      {
        "Program.cs": start('app.MapEndpoints(app.MapGroup("api"));'),
        "Extensions.cs": `interface IEndpoint { void MapEndpoint(IEndpointRouteBuilder app); }
          static class Extensions { public static void MapEndpoints(this WebApplication app, RouteGroupBuilder? group = null) {
            IEndpointRouteBuilder builder = group is null ? app : group;
            foreach (IEndpoint endpoint in app.Services.GetServices<IEndpoint>()) endpoint.MapEndpoint(builder); } }`,
        "A.cs":
          'sealed class A : IEndpoint { public void MapEndpoint(IEndpointRouteBuilder app) => app.MapGet("a", () => 1); }',
      },
      ["GET /api/a"],
    ));

  test("groups found by reflection are named as the code names them", async () => {
    const api = await extract({
      "Program.cs": start("app.MapEndpoints();"),
      "Extensions.cs": `abstract class Group { public virtual string? Name { get; } public abstract void Map(RouteGroupBuilder group); }
        static class Extensions {
          public static void MapEndpoints(this WebApplication app) {
            foreach (var type in Assembly.GetExecutingAssembly().GetExportedTypes().Where(t => t.IsSubclassOf(typeof(Group))))
              if (Activator.CreateInstance(type) is Group found) found.Map(app.MapGroup($"/api/{found.Name ?? found.GetType().Name}"));
          }
          public static void MapGet(this IEndpointRouteBuilder group, Delegate handler, string pattern = "") => group.MapGet(pattern, handler);
        }`,
      "Todos.cs":
        'class Todos : Group {\npublic override void Map(RouteGroupBuilder group) { group.MapGet(List); group.MapGet(List, "all"); } int List() => 1; }',
      "Users.cs":
        'class Users : Group { public override string Name => "people"; public override void Map(RouteGroupBuilder group) => group.MapPut("{id}", () => 1); }',
    });
    expect(api.endpoints.map(({ method, path, sourceFile }) => `${method} ${path} ${sourceFile}`)).toEqual([
      "GET /api/Todos Todos.cs:2",
      "GET /api/Todos/all Todos.cs:2",
      "PUT /api/people/{id} Users.cs:1",
    ]);
    expect(problemsOf(api)).toEqual([]);
  });

  test("Carter modules are served, and a builder that nothing supplies is not", () =>
    expectRoutes(
      {
        "A.cs":
          'class A : CarterModule { public A() : base("/a") {} public override void AddRoutes(IEndpointRouteBuilder app) => app.MapGet("/x", () => 1); }',
        "B.cs":
          'static class B { public static void MapB(this IEndpointRouteBuilder app) => app.MapGet("/b", () => 1); }',
      },
      ["GET /a/x", "GET /b"],
      ["unmounted-router B.cs:1", "incomplete /"],
    ));

  test("an extension method that wraps the library's of the same name", () =>
    expectRoutes(
      {
        "Program.cs": start('app.UseHeaders(settings);\napp.MapGet("/a", () => 1);'),
        "Headers.cs":
          "static class Headers { public static void UseHeaders(this WebApplication app, Settings s) { app.UseHeaders(s.Options); } }",
      },
      ["GET /a"],
    ));

  test("an endpoint behind a setting that is off by default", () =>
    expectRoutes(
      {
        "Program.cs": start('var options = new Options();\nif (options.Metrics) app.MapGet("/metrics", () => 1);'),
        "Options.cs": "class Options { public bool Metrics { get; init; } = false; }",
      },
      ["GET /metrics"],
    ));

  test("libraries that add routes are reported", () =>
    expectRoutes(
      {
        "Program.cs": start(
          'app.MapGet("/a", () => 1);\napp.MapGroup("auth").MapIdentityApi<User>();\napp.UseFastEndpoints();',
        ),
      },
      ["GET /a"],
      [
        "unread-routes Program.cs:3",
        "incomplete /",
        ..."confirmEmail forgotPassword login manage refresh register resendConfirmationEmail resetPassword"
          .split(" ")
          .map((path) => `incomplete /auth/${path}`),
      ],
    ));
});

describe("signatures", () => {
  const MODELS = `public record Pet(string Name); public record Problem(string Why); public record Find(int Id) : IRequest<List<Pet>>;
    public interface IPets { Task<Pet> Get(); } public class Cache { public void Clear() {} }
    public record Search(int Page, IPets Pets, [FromQuery(Name = "q")] string? Text, int Size = 10);`;

  test("of actions", async () => {
    const api = await extract({
      "Models.cs": MODELS,
      "A.cs": controller(
        'Route("")',
        `
        IPets pets; IMediator mediator;
        [HttpGet("a")] public async Task<IActionResult> A() { if (x) return BadRequest(new Problem("")); return Ok(await pets.Get()); }
        [HttpPost("b")] public IActionResult B(IPets service, Pet pet, CancellationToken token) => CreatedAtAction("A", new { id = 1 }, pet);
        [HttpGet("c"), ProducesResponseType(typeof(Problem), 404), ProducesResponseType<Pet[]>(StatusCodes.Status200OK)] public IActionResult C() => Other();
        [HttpGet("d")] public async Task<IActionResult> D() => Ok(await mediator.Send(new Find(1)));
        [HttpGet("e")] public object E() => new { TotalCount = 1 };
        [HttpPut("f")] public Results<Accepted<Pet>, BadRequest<Problem>> F([FromBody] List<Pet> all) => null;
        [HttpDelete("g")] public IActionResult G() => x ? NotFound() : NoContent();
        [HttpGet("h")] public IActionResult H() => x ? Ok(new Pet("")) : Other();`,
      ),
    });
    expect(signaturesOf(api)).toEqual([
      "GET /a null -> Pet",
      "POST /b Pet -> Pet",
      "GET /c null -> Pet[]",
      "GET /d null -> Pet[]",
      "GET /e null -> GetEResponse",
      "PUT /f Pet[] -> Pet",
      "DELETE /g null -> empty",
      "GET /h null -> null",
    ]);
    expect(api.dtos.GetEResponse.fields).toEqual(["totalCount"]);
  });

  test("of queries", async () => {
    const api = await extract({
      "Models.cs": `${MODELS} public class Db : DbContext { public DbSet<Pet> Pets => Set<Pet>(); }
        public record Page<T>(List<T> Items); public interface IPages { Task<Page<Pet>> First(); }`,
      "A.cs": controller(
        'Route("")',
        `Db db; IPages pages;
        [HttpGet("a")] public async Task<IActionResult> A() => Ok(await db.Pets.Include(p => p.Owner).ToListAsync());
        [HttpGet("b")] public async Task<IActionResult> B() => Ok(await db.Pets.FirstOrDefaultAsync(p => p.Name == ""));
        [HttpGet("c")] public IActionResult C() => Ok(db.Pets.Select(p => new Problem(p.Name)).ToList());
        [HttpGet("d")] public IActionResult D() => Ok(db.Pets.ProjectTo<Problem>(settings));
        [HttpGet("e")] public async Task<IActionResult> E() { var page = await pages.First(); return Ok(page.Items); }`,
      ),
    });
    expect(signaturesOf(api)).toEqual([
      "GET /a null -> Pet[]",
      "GET /b null -> Pet",
      "GET /c null -> Problem[]",
      "GET /d null -> Problem[]",
      "GET /e null -> Pet[]",
    ]);
  });

  test("of a projection that calls itself", async () => {
    const members = `Func<Node, object> flat = node => node.Children.Select(flat);
      [HttpGet] public IActionResult A() => Ok(roots.Select(flat));`;
    const api = await extract({ "A.cs": controller('Route("a")', members) });
    expect(signaturesOf(api)).toEqual(["GET /a null -> unknown[][]"]);
  });

  test("of actions whose result a base class makes", async () => {
    const api = await extract({
      "Models.cs": MODELS,
      "Base.cs": `public abstract class Base : ControllerBase {
        protected IActionResult Found<T>(T value) => value == null ? NotFound() : Ok(value);
        protected async Task<IActionResult> Guarded(Func<Task<IActionResult>> action) {
          try { return await action(); } catch { return new ObjectResult(new Problem("")) { StatusCode = 500 }; } } }`,
      "A.cs": `[Route("")] public class AController(IPets pets) : Base {
        [HttpGet("a")] public async Task<IActionResult> A() => Found(await pets.Get());
        [HttpGet("b")] public Task<IActionResult> B() => Guarded(async () => Ok(await pets.Get())); }`,
    });
    expect(signaturesOf(api)).toEqual(["GET /a null -> Pet", "GET /b null -> Pet"]);
  });

  test("of a switch, and of the project's own results", async () => {
    const api = await extract({
      "Models.cs": `${MODELS} public class ValidationError : IResult {} public class Csv : IResult { public int Rows { get; } }`,
      "Program.cs": program(
        "AddCors()",
        `app.MapGet("/a", (int id) => id switch { 0 => Results.NotFound(), 1 => throw new(), _ => Results.Ok(new Pet("")) });
        app.MapGet("/b", Results<Ok<Pet>, ValidationError> () => Other());
        app.MapGet("/c", () => new Csv());`,
      ),
    });
    expect(signaturesOf(api)).toEqual(["GET /a null -> Pet", "GET /b null -> Pet", "GET /c null -> null"]);
  });

  test("of handlers", async () => {
    const api = await extract({
      "Models.cs": MODELS,
      "Program.cs": program(
        "AddSingleton<Cache>()",
        `
        app.MapPost("/a", async (Cache cache, IPets pets, Pet pet, HttpContext context) => Results.Ok(await pets.Get()));
        app.MapGet("/b/{id?}", (int? id, [AsParameters] Search search, string[] tags) => Other()).Produces<Pet>().Produces<Problem>(404);`,
      ),
    });
    expect(signaturesOf(api)).toEqual(["POST /a Pet -> Pet", "GET /b null -> Pet", "GET /b/{id} null -> Pet"]);
    expect(api.endpoints[1].parameters.map(({ name, optional }) => name + (optional ? "?" : ""))).toEqual([
      "Page",
      "q?",
      "Size?",
      "tags?",
    ]);
  });

  test("a route of its own wins over another's short form", async () => {
    const members = '[HttpPut] public void All(List<Pet> pets) {} [HttpPut("{id?}")] public void One(Pet pet) {}';
    const api = await extract({ "Models.cs": MODELS, "A.cs": controller('Route("a")', members) });
    expect(signaturesOf(api)).toEqual(["PUT /a Pet[] -> empty", "PUT /a/{id} Pet -> empty"]);
  });
});
