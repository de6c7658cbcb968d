import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { readApi } from "@x/api-extract/facts";
import { openSourceTree } from "@x/core/files";
import { describe, expect, test } from "vitest";
import { tempProject } from "#testing";
import {
  bindingsOf,
  factsOf,
  gapsOf,
  portsOf,
  queriesOf,
  requestsOf,
  responsesOf,
  slashesOf,
} from "./facts-support.js";

const MODULES = {
  gin: "github.com/gin-gonic/gin",
  chi: "github.com/go-chi/chi/v5",
  fiber: "github.com/gofiber/fiber/v2",
  mux: "github.com/gorilla/mux",
};

function program(library: keyof typeof MODULES, main: string, rest = "", ...imports: string[]) {
  const paths = ["encoding/json", "net/http", MODULES[library], ...imports].map((path) => `"${path}"`).join("; ");
  return factsOf({
    "go.mod": "module shop\n",
    "main.go": `package main\nimport (${paths})\nfunc main() {\n${main}\n}\n${rest}`,
  });
}
const gin = (main: string, rest?: string, ...imports: string[]) =>
  program("gin", `r := gin.Default()\n${main}`, rest, ...imports);
const tags = (text: string) => text.replaceAll("'", "`");
const routesOf = ({ operations }) => operations.map(({ method, path }) => `${method} ${path}`);

const PET = tags(`
type Toy struct { Name string 'json:"name" binding:"required"' }
type Pet struct {
  PetName string 'binding:"required"'
  Size string 'json:"size" binding:"omitempty,oneof=small big"'
  Owner int 'json:"owner" validate:"required"'
  Toys []Toy 'json:"toys"'
  Best []Toy 'json:"best" binding:"dive"'
}`);

test("a tag is a rule only where it is run and its error stops the handler", async () => {
  const handler = (path: string, code: string) => `r.POST("${path}", func(c *gin.Context) {\nvar pet Pet\n${code}\n})`;
  const bind = "if err := c.ShouldBindJSON(&pet); err != nil { c.JSON(400, err); return }";
  const decode = "if err := json.NewDecoder(c.Request.Body).Decode(&pet); err != nil { return }";
  const facts = await gin(
    [
      handler("/bound", bind),
      handler("/ignored", "_ = c.ShouldBindJSON(&pet)"),
      handler("/conditional", `if c.Request.ContentLength > 0 { ${bind} }`),
      handler("/filled", `pet.PetName = c.Param("name")\n${bind}`),
      handler("/decoded", decode),
      handler("/validated", `${decode}\nerr := validator.New().Struct(pet)\nif err != nil { return }`),
    ].join("\n"),
    PET,
    "github.com/go-playground/validator/v10",
  );
  const unchecked = "{PetName: ?, size: ?, owner: ?, toys: list<{name: ?}>, best: list<{name: ?}>}";
  const toys = "toys: list<{name: string}>";
  expect(requestsOf(facts)).toEqual({
    "POST /bound": `{PetName!: string, size: "small"|"big"|"", owner: integer, ${toys}, best: list<{name!: string}>}`,
    "POST /filled": `{PetName: string, size: "small"|"big"|"", owner: integer, ${toys}, best: list<{name!: string}>}`,
    "POST /ignored": unchecked,
    "POST /conditional": unchecked,
    "POST /decoded": `{PetName: string, size: string, owner: integer, ${toys}, best: list<{name: string}>}`,
    "POST /validated": `{PetName: string, size: string, owner!: integer, ${toys}, best: list<{name: string}>}`,
  });
  expect(bindingsOf(facts)["POST /bound"]).toBe("ignoresCase validates closedQuery");
});

test("responses have their exact names, and keys that are added to a map", async () => {
  const facts = await gin(
    `r.GET("/struct", func(c *gin.Context) { c.JSON(200, Toy{}) })
r.GET("/map", func(c *gin.Context) { reply := gin.H{"a": 1}; if c.Query("x") != "" { reply["b"] = "" }; c.JSON(200, reply) })
r.GET("/keyed", func(c *gin.Context) { reply := gin.H{"a": 1}; reply[c.Query("x")] = 1; c.JSON(200, reply) })
r.GET("/either", func(c *gin.Context) { c.JSON(200, gin.H{"a": 1}); c.JSON(status(), gin.H{"b": 1}) })
r.GET("/failed", func(c *gin.Context) { c.JSON(200, gin.H{"a": 1}); fail(c, load()) })
r.GET("/handed", func(c *gin.Context) { c.JSON(200, gin.H{"a": 1}); cache.Send(c) })`,
    `type Toy struct { ToyName string }
type Cache interface { Send(c *gin.Context) }
var cache Cache
func fail(c *gin.Context, err *AppError) { c.JSON(err.Status, gin.H{"error": 1}) }`,
  );
  expect(responsesOf(facts)).toEqual({
    "GET /struct": "{ToyName: string}",
    "GET /map": "{a: number, b: string}",
    "GET /keyed": "{a: number, ...}",
    "GET /either": "{a: number, ...}",
    "GET /failed": "{a: number}",
    "GET /handed": "{a: number, ...}",
  });
});

test("the query, with what middleware reads", async () => {
  const facts = await gin(
    `r.GET("/named", lang, func(c *gin.Context) { c.Query("q") })
r.GET("/bound", func(c *gin.Context) { var f Filter; if c.ShouldBindQuery(&f) != nil { return } })
r.GET("/ranged", func(c *gin.Context) { for key := range c.Request.URL.Query() { use(key) } })
r.GET("/raw", func(c *gin.Context) { use(c.Request.URL.RawQuery) })`,
    tags(`func lang(c *gin.Context) { c.Query("lang") }
type Filter struct { Sort string 'form:"sort" binding:"required,oneof=name age"'; Page int 'form:"page,default=1" binding:"required"' }`),
  );
  expect(queriesOf(facts)).toEqual({
    "GET /named": "q: string, lang: string",
    "GET /bound": 'sort!: "name"|"age", page: integer',
    "GET /ranged": "...",
    "GET /raw": "...",
  });
});

describe("a router that goes to a library", () => {
  const ping = 'r.GET("/api/ping", ping)\n';
  const withLibrary = (code: string, rest = "") => gin(ping + code, rest, "example.com/lib");

  test.each([
    ["with a path and a handler", 'lib.Add(r.Group("/api"), "/carts", carts)', "/api/carts"],
    ["with several paths", 'g := r.Group("/api"); lib.Add(g, "/carts", carts); lib.Add(g, "/toys", toys)', "/api"],
    ["for its effect", "lib.Admin(r)", "/"],
    ["in a wrapper that is given routes", 'api := lib.Wrap(r); lib.Add(api, "/carts", carts)', "/carts"],
  ])("%s is a gap", async (_, code, prefix) => {
    expect(gapsOf(await withLibrary(code))).toEqual([`routes-unread ${prefix} main.go:6`]);
  });

  test("to be served, wrapped or kept is none", async () => {
    const code = `http.ListenAndServe(":80", lib.Cors().Handler(r)); lib.ListenAndServe(":81", r)
server := &http.Server{Handler: lib.Trace(r, "shop")}; all := append(routers, r)`;
    expect(gapsOf(await withLibrary(code))).toEqual([]);
  });

  test("Fuego's adapter is read, through a helper too", async () => {
    const facts = await gin(
      'read(&Scope{G: r.Group("/api")}, "/carts/:id", carts)',
      "type Scope struct { G gin.IRouter }\nfunc read(s *Scope, path string, h gin.HandlerFunc) { fuegogin.GetGin(nil, s.G, path, h) }",
      "github.com/go-fuego/fuego/extra/fuegogin",
    );
    expect([routesOf(facts), gapsOf(facts)]).toEqual([["GET /api/carts/{id}"], []]);
  });
});

test("chi tells a slash at the end, unless it is stripped", async () => {
  const routes =
    'r.Get("/toys", h)\nr.Route("/pets", func(r chi.Router) { r.Get("/", h) })\nhttp.ListenAndServe(":3000", r)';
  const facts = await program("chi", `r := chi.NewRouter()\n${routes}`);
  expect(slashesOf(facts)).toEqual({ "GET /pets": "served", "GET /toys": "with slash refused" });
  expect(portsOf(facts)).toEqual([[3000]]);
  const stripped = await program(
    "chi",
    `r := chi.NewRouter()\nr.Use(middleware.StripSlashes)\n${routes}`,
    "",
    `${MODULES.chi}/middleware`,
  );
  expect(slashesOf(stripped)).toEqual({ "GET /pets": "served", "GET /toys": "served" });
});

test("gorilla/mux: chains in any order, and subrouters", async () => {
  const facts = await program(
    "mux",
    `r := mux.NewRouter()
r.HandleFunc("/ping", h)
api := r.PathPrefix("/api/").Subrouter()
api.HandleFunc("/pets/{id:[0-9]{1,9}}", pet).Methods(http.MethodGet, "PUT").Name("pet")
api.Methods("POST").Path("/pets").HandlerFunc(h)
api.Methods("DELETE").Subrouter().HandleFunc("/pets/{id}", h)
toys(api.PathPrefix("/toys").Subrouter())
r.PathPrefix("/files/").Handler(http.FileServer(nil)).Methods("GET")
http.ListenAndServe(":8000", r)`,
    `func toys(r *mux.Router) { r.HandleFunc("", h).Methods("GET") }
func pet(w http.ResponseWriter, r *http.Request) { json.NewEncoder(w).Encode(map[string]any{"id": 1}) }`,
  );
  expect(routesOf(facts)).toEqual([
    "POST /api/pets",
    "DELETE /api/pets/{id}",
    "GET /api/pets/{id}",
    "PUT /api/pets/{id}",
    "GET /api/toys",
    "GET /files",
    "GET /files/{wildcard}",
    "ANY /ping",
  ]);
  expect([responsesOf(facts)["GET /api/pets/{id}"], portsOf(facts), gapsOf(facts)]).toEqual([
    "{id: number}",
    [[8000]],
    [],
  ]);
});

test("Fiber: groups, mounts, parameters, and what a handler binds and sends", async () => {
  const facts = await program(
    "fiber",
    `app := fiber.New()
api := app.Group("/api", auth)
api.Post("/pets/:id<int>/:toy?", auth, add)
api.Route("/toys", func(r fiber.Router) { r.Get("/:from-:to", h) })
admin := fiber.New()
admin.All("/jobs/+", h)
app.Mount("/admin", admin)
app.Listen(":3000")`,
    tags(`type Pet struct { Name string 'json:"name"' }
func h(c *fiber.Ctx) error { return nil }
func add(c *fiber.Ctx) error {
  pet := new(Pet)
  if err := c.BodyParser(pet); err != nil { return c.Status(fiber.StatusBadRequest).JSON(fiber.Map{"error": 1}) }
  return c.Status(201).JSON(fiber.Map{"pet": pet, "page": c.QueryInt("page")})
}`),
  );
  expect(routesOf(facts)).toEqual([
    "ANY /admin/jobs/{wildcard}",
    "POST /api/pets/{id}",
    "POST /api/pets/{id}/{toy}",
    "GET /api/toys/{from}-{to}",
  ]);
  const added = "POST /api/pets/{id}";
  expect([requestsOf(facts)[added], responsesOf(facts)[added], queriesOf(facts)[added]]).toEqual([
    "{name: string}",
    "{pet: {name: string}, page: ?}",
    "page: string",
  ]);
  expect([facts.operations.every(({ ignoresCase }) => ignoresCase), portsOf(facts), gapsOf(facts)]).toEqual([
    true,
    [[3000]],
    [],
  ]);
});

test("a handler that a long factory makes is followed behind middleware", async () => {
  const facts = await factsOf({
    "go.mod": "module shop\n",
    "main.go": `package main\nimport "net/http"
func main() { http.Handle("GET /pets", guard(pets())) }
func guard(next http.Handler) http.Handler {
  return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { next.ServeHTTP(w, r) })
}`,
    "pets.go": `package main\nimport ("encoding/json"; "net/http")
func pets() http.HandlerFunc {
  return func(w http.ResponseWriter, r *http.Request) {
    ${"count(1, 2, 3)\n".repeat(40)}
    json.NewEncoder(w).Encode(map[string]any{"q": r.URL.Query().Get("q")})
  }
}`,
  });
  expect([responsesOf(facts), queriesOf(facts)]).toEqual([{ "GET /pets": "{q: ?}" }, { "GET /pets": "q: string" }]);
});

test.each([
  ["logs", "log(c.Writer.Status())", "{id: number}"],
  [
    "encodes the body again",
    "json.Unmarshal(copied, &v); b, _ := json.Marshal(v); c.Writer.Write(b)",
    "{id: number, ...}",
  ],
])("a response behind a middleware that %s", async (_, code, expected) => {
  const facts = await gin(
    `r.Use(func(c *gin.Context) { c.Next(); ${code} })\nr.GET("/a", func(c *gin.Context) { c.JSON(200, gin.H{"id": 1}) })`,
  );
  expect(responsesOf(facts)).toEqual({ "GET /a": expected });
});

test("protojson does not spell names as the tags do", async () => {
  const facts = await gin(
    'r.GET("/a", func(c *gin.Context) { b, _ := protojson.Marshal(Pet{}); c.Data(200, "application/json", b) })',
    PET,
    "google.golang.org/protobuf/encoding/protojson",
  );
  expect(responsesOf(facts)).toEqual({ "GET /a": "?" });
});

test("Fuego's typed handlers", async () => {
  const facts = await gin(
    'fuegogin.Post(nil, r, "/toys", add)',
    `${PET}\nfunc add(c fuego.ContextWithBody[Toy]) ([]Toy, error) { return nil, nil }`,
    "github.com/go-fuego/fuego/extra/fuegogin",
  );
  expect([requestsOf(facts), responsesOf(facts)]).toEqual([
    { "POST /toys": "{name: ?, ...}" },
    { "POST /toys": "list<{name: string}>" },
  ]);
});

test.each([
  ["nothing names", "// NewPets()", []],
  ["a container is given", "fx.Provide(NewPets)", ["prefix-unknown / pets.go:5"]],
])("routes of a type that %s", async (_, use, gaps) => {
  const header = 'package main\nimport "github.com/gin-gonic/gin"\n';
  const facts = await factsOf({
    "go.mod": "module shop\n",
    "main.go": `${header}func main() {\ngin.Default().GET("/ping", ping)\n${use}\n}`,
    "pets.go": `${header}type Pets struct{}\nfunc NewPets() *Pets { return &Pets{} }
func (p *Pets) Register(r *gin.RouterGroup) { r.GET("/pets", p.list) }`,
  });
  expect(gapsOf(facts)).toEqual(gaps);
});

test.each([
  ["", "{name!: string}"],
  ["func (t *Toy) UnmarshalJSON(b []byte) error { return nil }", "{name: ?, ...}"],
])("a field that the handler checks is required, unless the struct decodes itself: %s", async (method, expected) => {
  const facts = await gin(
    `r.POST("/a", func(c *gin.Context) {
var toy Toy
if err := c.ShouldBindJSON(&toy); err != nil { return }
if toy.Name == "" { c.Status(400); return }
})`,
    tags(`type Toy struct { Name string 'json:"name"' }\n${method}`),
  );
  expect(requestsOf(facts)).toEqual({ "POST /a": expected });
});

test("a source file that cannot be read may hold routes", async () => {
  const root = tempProject({
    "main.go": 'package main\nimport "net/http"\nfunc main() { http.HandleFunc("GET /a", a); more() }',
  });
  for (const name of ["more.go", "page.ts"]) symlinkSync("gone", join(root, name));
  expect(gapsOf(await readApi(openSourceTree({ root })))).toEqual(["file-unread / more.go:1"]);
});
