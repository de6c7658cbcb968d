import { Evaluator, callChain, constant, opaque, type Value } from "@x/syntax";
import { describe, expect, test } from "vitest";
import { emitted, open, show } from "./support.js";

describe("constants across files", () => {
  test("TypeScript: aliases, barrels, enums, namespaces, CommonJS and JSON", async () => {
    expect(
      await emitted({
        "src/main.ts": `
          import { API, Kind, Paths } from "@/shared";
          import legacy, { OLD } from "./legacy.js";
          import settings from "./settings.json";
          const { nested: { deep } } = require("./legacy");
          emit(\`\${API}/\${Kind.A}\`, Paths.USERS, OLD, legacy.OLD, deep, settings.base, process.env.P ?? "/dflt");`,
        "tsconfig.json": '{ /* aliases */ "compilerOptions": { "paths": { "@/*": ["./src/*"] } }, }',
        "src/shared/index.ts":
          'export * from "./other"; export type * from "./other"; export { BASE as API } from "./base";',
        "src/shared/base.ts": 'export const BASE = "/api" + "/v" + 1;',
        "src/shared/other.ts": 'export enum Kind { A = "a" } export namespace Paths { export const USERS = "/users"; }',
        "src/legacy.js": 'exports.OLD = "/old"; module.exports.nested = { deep: "/deep" };',
        "src/settings.json": '{ "base": "/json" }',
      }),
    ).toEqual(["/api/v1/a, /users, /old, /old, /deep, /json, /dflt"]);
  });

  test("Java: static imports, interfaces, inheritance and full names", async () => {
    expect(
      await emitted({
        "a/Main.java": `package a; import static b.Paths.*; import b.Paths.Inner;
          class Main extends Base { static final String OWN = API + "/own";
            void run() { emit(OWN, Inner.X, b.Paths.API, INHERITED, String.format("%s/%d", API, 2)); } }`,
        "a/Base.java": 'package a; class Base { static final String INHERITED = "/base"; }',
        "b/Paths.java":
          'package b; public interface Paths { String API = "/api"; class Inner { static final String X = API + "/x"; } }',
      }),
    ).toEqual(["/api/own, /api/x, /api, /base, /api/2"]);
  });

  test("C#: usings, partial classes, interpolation and extension methods", async () => {
    expect(
      await emitted({
        "Program.cs": `using Shop.Web; var app = Build(); app.MapShop($"{Routes.Api}/{{id}}"); Emit(Routes.Other, nameof(Routes.Api), @"a""b");`,
        "Routes.cs": `namespace Shop.Web; public static partial class Routes { public const string Api = "/api";
          public static void MapShop(this IApp app, string path) { app.Emit(path + Other); } }`,
        "Routes.More.cs":
          'namespace Shop.Web { static partial class Routes { public const string Other = "/other"; } }',
      }),
    ).toEqual(["/api/{id}/other", '/other, Api, a"b']);
  });

  test("Go: packages, methods, struct fields and tables", async () => {
    expect(
      await emitted({
        "main.go": `package main
import ("fmt"; v1 "example.com/app/api")
func main() {
  s, err := v1.New(prefix)
  if err != nil { return }
  s.Mount()
  for _, r := range []struct{ method, path string }{{"GET", "/a"}, {method: "PUT", path: "/b"}} { emit(r.method, fmt.Sprintf("%s%s", prefix, r.path)) }
}
`,
        "consts.go": 'package main\nconst (\n\tprefix = "/api"\n)\n',
        "go.mod": "module example.com/app\n",
        "api/server.go":
          "package api\ntype Server struct { base string }\nfunc New(base string) (*Server, error) { return &Server{base: base}, nil }\n",
        "api/mount.go": 'package api\nfunc (s *Server) Mount() { emit(s.base + "/x") }\n',
      }),
    ).toEqual(["/api/x", "GET, /api/a", "PUT, /api/b"]);
  });

  test("Python: relative imports, settings classes and decorators", async () => {
    expect(
      await emitted({
        "app/main.py": `import os
from app.core.config import settings
from .core import config as c
@emit(f"{settings.API}/x", c.Settings.API, os.getenv("P", "/p"), "%s/y" % "a", [n + "!" for n in ("a", "b")])
def handler(): ...
`,
        "app/__init__.py": "",
        "app/core/config.py": 'class Settings(BaseSettings):\n    API: str = "/api"\nsettings = Settings()\n',
      }),
    ).toEqual(["/api/x, /api, /p, a/y, [a!, b!]", "<handler>"]);
  });
});

describe("what is not known", () => {
  test.each([
    ["both branches of an unknown condition", 'let u = "/a"; if (x) u += "/b"; emit(u)', ["/a/b | /a"]],
    ["only the branch of a known condition", 'const f = (m) => m === "a" ? 1 : 2; emit(f("a"))', ["1"]],
    ["a hole for a parameter", "function f(id) { emit(`/u/${id}`) }", ["/u/{id}"]],
    ["a flag that other code may set", "let on = false; function f() { if (on) emit(1) }", ["1"]],
    ["each pass of a known loop", "for (const [k, v] of Object.entries({ a: 1, b: 2 })) emit(k, v)", ["a, 1", "b, 2"]],
    [
      "methods, inheritance and super",
      'class A { constructor(p) { this.p = p } u(x) { return this.p + x } } class B extends A { constructor() { super("/b") } go() { emit(this.u("/c")) } }',
      ["/b/c"],
    ],
    ["callbacks that nothing calls", "use(() => { later(() => emit(1)) })", ["1"]],
    ["code inside markup", "const C = () => <a onClick={() => emit(2)} />", ["2"]],
    [
      "a list that doubles without end",
      `let a = [1]; ${"a = [...a, ...a];".repeat(40)} emit(a[0], a[1e6])`,
      ["1, {1000000}"],
    ],
    ["endless recursion", "const f = (n) => f(n + 1); emit(f(0))", ["{f()}"]],
    ["a circular constant", "const a = b + 1, b = a; emit(b)", ["{b}1"]],
  ])("%s", async (_, code, expected) => {
    expect(await emitted({ "a.js": code })).toEqual(expected);
  });

  test("a library's call chain can be read back", async () => {
    const project = await open({
      "a.ts": 'import { text as t } from "orm"; export const id = t("id").notNull().size(3);',
    });
    const value: Value = new Evaluator(project, { lazy: true }).evaluate(
      { kind: "name", name: "id" },
      project.file("a.ts")!,
    );
    expect(value).toMatchObject({ module: "orm", path: "text().notNull().size()" });
    expect(callChain(value).map((call) => `${call.name}(${call.args.map(show).join()})`)).toEqual([
      "text(id)",
      "notNull()",
      "size(3)",
    ]);
  });
});

test("a class made by a mixin knows its superclass and the mixin's arguments", async () => {
  const project = await open({
    "a.ts": `
      class Root {}
      interface Marker {}
      const named = (Base, label) => { class Mixed extends Base { @Tag(label) tag; } return Mixed; };
      class Leaf extends named(Root, "leaf") {}
      class Plain implements Marker {}`,
  });
  const evaluator = new Evaluator(project, { lazy: true });
  const type = (name: string) => evaluator.typeValue(project.file("a.ts")!.types.find((own) => own.name === name)!);
  const mixed = evaluator.superclass(type("Leaf"));
  if (mixed?.kind !== "type") throw new Error("the mixin was not followed");
  expect(show(evaluator.superclass(mixed)!)).toBe("<Root>");
  expect(show(evaluator.evaluateOn(mixed, { kind: "name", name: "label" }))).toBe("leaf");
  expect(evaluator.superclass(type("Plain"))).toBeUndefined();
});

test("a known list can be searched", async () => {
  const code = `
    const keys = [{ name: "a", columns: ["x"] }, { name: "b", columns: ["y", "z"] }];
    emit(keys.find((key) => key.columns.indexOf("z") !== -1).name, keys.find((key) => key.columns.includes("q")));
    emit(keys.some((key) => key.name === "a"), keys.find((key) => key.name === wanted)?.name, ["x"].includes(wanted));`;
  expect(await emitted({ "a.ts": code })).toEqual(["b, undefined", "true, a | b, {includes()}"]);
});

test("a caller can set a library's members, and tell when a call may not run", async () => {
  const project = await open({
    "a.ts": `function up(db) { if (db.client.name === "pg") db.first(); else db.never(); if (db.other) db.second(); }`,
  });
  const seen: [string, boolean][] = [];
  const evaluator: Evaluator = new Evaluator(project, {
    onCall: ({ name }) => void seen.push([name, evaluator.isInBranch]),
  });
  const [db, up] = [opaque("db"), evaluator.evaluate({ kind: "name", name: "up" }, project.file("a.ts")!)];
  evaluator.assign(db, "client", evaluator.object({ name: constant("pg") }));
  if (up.kind === "function") evaluator.call(up, [db]);
  expect(seen).toEqual([
    ["first", false],
    ["second", true],
  ]);
});

test("C#: a global using stays in its project, an alias may name a namespace, and a partial class is one type", async () => {
  const project = await open({
    "Api/Api.csproj": "",
    "Api/Usings.cs": "global using Views;",
    "Api/Order.cs": "namespace Views; class Order {}",
    "Data/Data.csproj": "",
    "Data/Usings.cs": "global using Domain;",
    "Data/Order.cs": "namespace Domain; partial class Order {}",
    "Data/Rules/Order.Rules.cs": "namespace Domain; partial class Order {}",
    "Data/Rules/Use.cs": "using V = Views; class Use { Order a; V.Order b; }",
  });
  const [use] = project.file("Data/Rules/Use.cs")!.types;
  expect(use!.fields.map(({ type }) => project.resolveType(type!, use!)?.file.path)).toEqual([
    "Data/Order.cs",
    "Api/Order.cs",
  ]);
});

test("a negation covers the whole of a chain with a non-null assertion", async () => {
  expect(await emitted({ "a.ts": "const a = { b: true }; emit(!a!.b);" })).toEqual(["false"]);
});

test("with changingState, no branch is ruled out by the value that a member starts with", async () => {
  const project = await open({
    "a.ts": `class Session { active = false; tabs = []; base = "/api";
      close() { if (this.active) emit(this.base); for (const tab of this.tabs) emit("tab"); } }`,
  });
  const seenWith = (changingState: boolean) => {
    const seen: string[] = [];
    const onCall = ({ args }) => void seen.push(show(args[0]));
    new Evaluator(project, { changingState, onCall }).explore(project.file("a.ts")!);
    return seen;
  };
  expect([seenWith(false), seenWith(true)]).toEqual([[], ["/api", "tab"]]);
});

test("Java's escape for a space is one", async () => {
  expect(await emitted({ "A.java": String.raw`class A { void f() { emit("a\sb\\s"); } }` })).toEqual(["a b\\s"]);
});

test("paths that are joined with reduce, or cleaned of doubled slashes", async () => {
  const code = String.raw`emit(["/api", "users", id].reduce((path, part) => path + "/" + part));
    emit(("/api/" + id).replace(/([^:]\/)\/+/g, "$1"), "/a/b".replace(/\/{2,}/g, "/"));`;
  expect(await emitted({ "a.ts": code })).toEqual(["/api/users/{id}", "/api/{id}, /a/b"]);
});

test("a switch over a known value runs that case and those that it falls into", async () => {
  const pick = `function pick(kind) { switch (kind) {
    case "a": case "b": emit("ab"); break;
    default: emit("other");
    case "c": { emit("c"); return; }
    case "d": emit("d"); } }`;
  const run = (argument: string) => emitted({ "a.js": `${pick} pick(${argument});` });
  expect(await Promise.all(['"a"', '"c"', '"z"', "unknown"].map(run))).toEqual([
    ["ab"],
    ["c"],
    ["other", "c"],
    ["ab", "other", "c", "d"],
  ]);
});
