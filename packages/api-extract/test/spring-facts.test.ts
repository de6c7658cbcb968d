import { describe, expect, test } from "vitest";
import { bindingsOf, factsOf, portsOf, queriesOf, requestsOf, responsesOf, slashesOf } from "./facts-support.js";

const IMPORTS = `package shop;
import com.fasterxml.jackson.annotation.*; import jakarta.validation.Valid; import jakarta.validation.constraints.*;
import java.util.*; import org.springframework.http.*; import org.springframework.web.bind.annotation.*;
`;

function boot(
  methods: string,
  types = "",
  { version = "3.4.0", starter = "validation", settings = "", mapping = "" } = {},
) {
  return factsOf({
    "pom.xml": `<project><parent><artifactId>spring-boot-starter-parent</artifactId><version>${version}</version></parent>
<artifactId>shop</artifactId><dependencies><dependency><artifactId>spring-boot-starter-${starter}</artifactId></dependency></dependencies></project>`,
    "src/main/resources/application.properties": settings,
    "src/main/java/shop/C.java": `${IMPORTS}@RestController ${mapping} class C {\n${methods}\n}\n${types}`,
  });
}

const PET = `enum Size { SMALL, @JsonProperty("big") BIG }
record Toy(@NotNull String name) {}
@lombok.Data class Pet {
  @NotBlank @JsonAlias("title") private String name;
  @NotNull private String nick = "none";
  @NotNull(groups = Edit.class) private Long id;
  private Size size;
  @Valid private Toy best;
  private Toy other;
  @JsonProperty(access = JsonProperty.Access.WRITE_ONLY) private String secret;
}`;
const fields = (mark: string, numbers = "|0|1") =>
  `{name/title${mark}: string, nick: string, id: integer, size: "SMALL"|"big"${numbers}, best: {name${mark}: string}, other: {name: string}, secret: string}`;

test("constraints are rules under @Valid, with a validator and no BindingResult", async () => {
  const methods = `@PostMapping("/valid") Pet a(@Valid @RequestBody Pet pet) { return pet; }
@PostMapping("/plain") void b(@RequestBody(required = false) Pet pet) {}
@PostMapping("/handled") void c(@Valid @RequestBody Pet pet, BindingResult result) {}`;
  const facts = await boot(methods, PET);
  expect(requestsOf(facts)).toEqual({
    "POST /valid": fields("!"),
    "POST /plain": fields(""),
    "POST /handled": fields(""),
  });
  expect(bindingsOf(facts)["POST /plain"]).toBe("validates optionalBody closedQuery");
  expect(responsesOf(facts)["POST /valid"]).toBe(fields("", "").replace("/title", "").replace(", secret: string", ""));
  expect(requestsOf(await boot(methods, PET, { starter: "web" }))["POST /valid"]).toBe(fields(""));
});

test.each([
  [
    "@JsonValue",
    'enum Size { S("small"); private final String text; Size(String text) { this.text = text; } @JsonValue String text() { return text; } }',
    "",
    '"small"|0',
  ],
  ["a creator", "enum Size { S; @JsonCreator static Size of(String text) { return S; } }", "", "string"],
  ["any case", "enum Size { S }", "spring.jackson.mapper.accept-case-insensitive-enums=true", '"S"i|0i'],
  [
    "unknown values as null",
    "enum Size { S }",
    "spring.jackson.deserialization.READ_UNKNOWN_ENUM_VALUES_AS_NULL=true",
    "string",
  ],
])("an enum with %s", async (_, type, settings, expected) => {
  const facts = await boot('@PostMapping("/a") void a(@RequestBody Pet pet) {}', `${type} record Pet(Size size) {}`, {
    settings,
  });
  expect(requestsOf(facts)).toEqual({ "POST /a": `{size: ${expected}}` });
});

test("maps that a handler fills", async () => {
  const facts = await boot(`
@GetMapping("/put") ResponseEntity<Map<String, Object>> a() {
  Map<String, Object> reply = new HashMap<>();
  reply.put("total", 1);
  if (full()) reply.put("pet_name", "a");
  return ResponseEntity.ok(reply);
}
@GetMapping("/of") ResponseEntity<?> b() {
  if (full()) return ResponseEntity.badRequest().body(Map.of("error", ""));
  return ResponseEntity.ok(Map.of("ok", true));
}
@GetMapping("/all") Map<String, Object> c() { var reply = new HashMap<String, Object>(); reply.put("a", 1); reply.putAll(more); return reply; }
@GetMapping("/each") Map<String, Object> d() { Map<String, Object> reply = new HashMap<>(); reply.put("a", 1); rows.forEach(row -> reply.put(row, 1)); return reply; }`);
  expect(responsesOf(facts)).toEqual({
    "GET /put": "{total: number, pet_name: string}",
    "GET /of": "{ok: boolean}",
    "GET /all": "{a: number, ...}",
    "GET /each": "{a: number, ...}",
  });
});

test.each([
  ["nothing", "// class Wrap implements ResponseBodyAdvice<Object> {}", "{name: string}"],
  ["advice", "@ControllerAdvice class Wrap implements ResponseBodyAdvice<Object> {}", "{name: string, ...}"],
  ["a subclass", "class Cat extends Pet { public int lives; }", "{name: string, ...}"],
  [
    "a mix-in",
    "@Configuration class Json { void add(ObjectMapper mapper) { mapper.addMixIn(Pet.class, Names.class); } }",
    "{name: string, ...}",
  ],
  ["Gson", "class Json { @Bean Object converter() { return new GsonHttpMessageConverter(); } }", "{name: string, ...}"],
])("a response beside %s", async (_, type, expected) => {
  const facts = await boot('@GetMapping("/a") Pet a() { return null; }', `class Pet { public String name; }\n${type}`);
  expect(responsesOf(facts)).toEqual({ "GET /a": expected });
});

test("Jackson 3 keeps the capitals that Jackson 2 lowers", async () => {
  const pin = '@lombok.Data class Pin { private int xCoord; public String getURL() { return ""; } }';
  const sent = async (version: string) =>
    responsesOf(await boot('@GetMapping("/a") Pin a() { return null; }', pin, { version }));
  expect(await sent("3.4.0")).toEqual({ "GET /a": "{xcoord: integer, url: string}" });
  expect(await sent("4.0.1")).toEqual({ "GET /a": "{xCoord: integer, URL: string}" });
});

test("the query", async () => {
  const facts = await boot(
    `@GetMapping("/plain") void a(@RequestParam String q, @RequestParam(defaultValue = "1") int page, @RequestParam Optional<Size> size, Principal user) {}
@GetMapping("/map") void b(@RequestParam Map<String, String> all) {}
@GetMapping("/header") void c(HttpServletRequest request) { request.getHeader("a"); }
@GetMapping("/raw") void d(HttpServletRequest request) { request.getParameter("a"); }
@GetMapping(value = "/either", params = "a") void e(@RequestParam String a) {}
@GetMapping("/either") void f() {}`,
    "enum Size { S }",
  );
  expect(queriesOf(facts)).toEqual({
    "GET /plain": "q!: string, page: integer, size: ?",
    "GET /map": "...",
    "GET /header": "",
    "GET /raw": "...",
    "GET /either": "a: string, ...",
  });
});

describe("paths", () => {
  const methods = '@GetMapping void a() {}\n@GetMapping("/open/") void b() {}\n@PostMapping({"", "/"}) void c() {}';
  const mapping = '@RequestMapping("/carts")';

  test("a slash at the end counts from Spring Boot 3", async () => {
    expect(slashesOf(await boot(methods, "", { mapping }))).toEqual({
      "GET /carts": "with slash refused",
      "GET /carts/open": "without slash refused",
      "POST /carts": "served",
    });
    const lenient =
      "class Web { void configurePathMatch(PathMatchConfigurer paths) { paths.setUseTrailingSlashMatch(true); } }";
    for (const facts of [
      await boot(methods, "", { mapping, version: "2.7.0" }),
      await boot(methods, lenient, { mapping }),
    ])
      expect(Object.values(slashesOf(facts))).toEqual(["served", "served", "served"]);
  });

  test("a class's pattern loses its star before a method's path", async () => {
    const facts = await boot('@GetMapping("/list") void a() {}', "", { mapping: '@RequestMapping("/board/*")' });
    expect(Object.keys(slashesOf(facts))).toEqual(["GET /board/list"]);
  });

  test("the port, and a context path with escapes", async () => {
    expect(portsOf(await boot(methods))).toEqual([[8080]]);
    const settings = "server.port = ${PORT:9090}\nserver.servlet.context-path: /caf\\u00e9";
    const facts = await boot('@GetMapping("/a") void a() {}', "", { settings });
    expect([portsOf(facts), Object.keys(slashesOf(facts))]).toEqual([[[9090]], ["GET /café/a"]]);
  });
});

test("Gradle's plugin gives the version of Spring Boot", async () => {
  const facts = await factsOf({
    "build.gradle": "plugins { id 'org.springframework.boot' version '3.2.0' }",
    "src/main/java/shop/C.java": `${IMPORTS}@RestController class C { @GetMapping("/a") void a() {} }`,
  });
  expect(slashesOf(facts)).toEqual({ "GET /a": "with slash refused" });
});

test("a class with a syntax error may have more fields", async () => {
  const facts = await factsOf({
    "C.java": `${IMPORTS}@RestController class C { @GetMapping("/pet") Pet a() {} @GetMapping("/toy") Toy b() {} }`,
    "Pet.java": "package shop;\nclass Toy { public int id; }\nclass Pet { public int id;\npublic List<int tags; }",
  });
  expect(responsesOf(facts)).toEqual({
    "GET /pet": "{id: integer, tags: list<integer>, ...}",
    "GET /toy": "{id: integer}",
  });
});
