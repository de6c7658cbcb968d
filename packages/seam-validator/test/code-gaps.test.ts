import { runBin, tempProject } from "#testing";
import { validateCode } from "@x/seam-validator";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkWeb, codeFindings } from "./code-project.js";

const WEB = { "web/a.ts": 'fetch("/orders");\nfetch("/hooks/ping");\nfetch("/cart");' };
const LAYERS = { backend: "api", frontend: "web" };
const express = (code: string) => `import express from "express"; const app = express();\n${code}`;

test("a router that nothing mounts excuses only the calls that end as its routes do", async () => {
  const files = {
    "api/main.go": `package main\nimport "github.com/gin-gonic/gin"\nfunc main() { gin.New().GET("/orders", list) }\n`,
    "api/hooks/hooks.go": `package hooks\nimport "github.com/gin-gonic/gin"\nfunc Add(g *gin.RouterGroup) { g.GET("/ping", pong) }\nvar All = []any{Add}\n`,
  };
  const result = await validateCode({ files: { ...WEB, ...files }, ...LAYERS });
  expect(codeFindings(result)).toEqual([
    "!endpoint-missing GET /cart @web/a.ts:3",
    "unverifiable prefix-unknown / @api/hooks/hooks.go:3 [GET /hooks/ping]",
  ]);
  expect(result.incomplete).toEqual([
    { prefix: "/", reason: "nothing was found that mounts this router", sourceFile: "api/hooks/hooks.go:3", calls: 1 },
  ]);
});

test("routes under a prefix that is set at run time are checked without it", async () => {
  const app =
    express(`const api = express.Router(); api.get("/orders", list); api.get("/hooks/ping", pong); api.get("/", home);
    app.use(\`/\${process.env.PREFIX}\`, api);`);
  expect(codeFindings(await validateCode({ files: { ...WEB, "api/app.ts": app }, ...LAYERS }))).toEqual([
    "!endpoint-missing GET /cart @web/a.ts:3",
    "unverifiable prefix-unknown / @api/app.ts:3",
  ]);
});

test.each([
  ["api", "unverifiable routes-unread / @api/openapi.json:1 [GET /cart]"],
  ["api/openapi.json", "!endpoint-missing GET /cart @web/a.ts:3"],
])("with only an OpenAPI file, and %s as the backend, a missing path is %s", async (backend, check) => {
  const get = { get: { responses: {} } };
  const spec = JSON.stringify({ openapi: "3.0.0", paths: { "/orders": get, "/hooks/ping": get } });
  expect(codeFindings(await validateCode({ files: { ...WEB, "api/openapi.json": spec }, ...LAYERS, backend }))).toEqual(
    [check],
  );
});

test("the summary says which seam was not checked", () => {
  const cwd = tempProject({
    ...WEB,
    "api/app.ts": express('app.get("/orders", list); app.get("/hooks/ping", pong);'),
    ".gitmodules": '[submodule "pro"]\n\tpath = api/pro\n',
  });
  const { status, stdout } = runBin("seam-validator", ["code"], { cwd });
  expect({ status, summary: stdout.slice(stdout.indexOf("Layers")).split("\n") }).toEqual({
    status: 0,
    summary: [
      "Layers: backend api; frontend web",
      "backend→frontend: 3 calls checked against 2 endpoints, 0 could not be resolved; 0 fields compared",
      "db→backend: not checked, because no migrations were found",
      "no blocker: 0 blockers, 1 warning",
      "",
    ],
  });
});

test("a route with a parameter that is gone blocks, although its parent is served", async () => {
  expect(codeFindings(await checkWeb("export const f = (id) => fetch(`/api/stats/${id}`)"))).toEqual([
    "!endpoint-missing GET /api/stats/${id} @web/a.ts:1",
  ]);
});

test("renaming any one route blocks exactly its call, wherever the base path is kept", async () => {
  const routes = ["users", "posts", "teams"].flatMap((name) => [
    ["get", `/${name}`],
    ["delete", `/${name}/:id`],
    ["post", `/${name}/:id/archive`],
  ]);
  const cases = fc.record({
    renamed: fc.nat(routes.length - 1),
    served: fc.constantFrom("", "/api", "/api/v2"),
    base: fc.constantFrom("in the paths", "in the client", "in a setting"),
  });
  await fc.assert(
    fc.asyncProperty(cases, async ({ renamed, served, base }) => {
      const app = routes.map(
        ([method, path], index) =>
          `app.${method}("${served}${index === renamed ? path.replace("/", "/old-") : path}", h);`,
      );
      const baseURL = { "in the paths": '""', "in the client": `"${served}"`, "in a setting": "process.env.API" }[base];
      const web = [
        `import axios from "axios"; const http = axios.create({ baseURL: ${baseURL} });`,
        ...routes.map(
          ([method, path], index) =>
            `export const f${index} = (id) => http.${method}(\`${base === "in the paths" ? served : ""}${path.replace(":id", "${id}")}\`);`,
        ),
      ];
      const files = { "api/app.ts": express(app.join("\n")), "web/a.ts": web.join("\n") };
      const [method, path] = routes[renamed];
      expect(codeFindings(await validateCode({ files, ...LAYERS }))).toEqual([
        `!endpoint-missing ${method.toUpperCase()} ${served}${path.replace(":id", "${id}")} @web/a.ts:${renamed + 2}`,
      ]);
    }),
    { seed: 5, numRuns: 40 },
  );
});

test("what Spring's libraries serve does not block", async () => {
  const files = {
    "api/src/main/resources/application.yml": "management:\n  endpoints:\n    web:\n      base-path: /manage\n",
    "api/src/main/java/Orders.java": `import org.springframework.web.bind.annotation.*;
      @RestController class Orders { @GetMapping("/orders") void all() {} @GetMapping("/stats") void stats() {} }`,
    "api/src/main/java/Security.java": 'class Security { void f() { http.logout(it -> it.logoutUrl("/bye")); } }',
    "web/a.ts": 'fetch("/orders"); fetch("/manage/health"); fetch("/bye", { method: "POST" }); fetch("/cart");',
  };
  expect(codeFindings(await validateCode({ files, ...LAYERS }))).toEqual([
    "!endpoint-missing GET /cart @web/a.ts:1",
    "unverifiable library-routes /manage @api/src/main/resources/application.yml:1 [GET /manage/health, POST /bye]",
  ]);
});

test.each([
  [":filename", ["!endpoint-missing GET /cart @web/a.ts:3", "unverifiable prefix-unknown / @api/app.ts:2"]],
  [":id", ["unverifiable prefix-unknown / @api/app.ts:2 [GET /cart]"]],
])("a route at a configured path that takes %s gives %j", async (parameter, expected) => {
  const app = express(
    `app.get("/orders", list); app.get("/hooks/ping", pong); app.get(\`/\${settings.at}/${parameter}\`, h);`,
  );
  expect(codeFindings(await validateCode({ files: { ...WEB, "api/app.ts": app }, ...LAYERS }))).toEqual(expected);
});

test("a word that falls into a route's id blocks, unless the backend knows it", async () => {
  const files = {
    "api/app.ts": express('app.get("/users/:id", (req, res) => res.json(req.params.id === "me"));'),
    "web/a.ts": 'fetch("/users/me");\nfetch("/users/recent");\nfetch("/users/7");',
  };
  expect(codeFindings(await validateCode({ files, ...LAYERS }))).toEqual([
    "!endpoint-missing GET /users/recent @web/a.ts:2",
  ]);
});

test("one of several URLs that are each written out blocks when its route is gone", async () => {
  const web = 'export const f = (a, b) => fetch(a ? "/api/orders" : b ? "/api/stats" : "/api/stats-daily")';
  expect(codeFindings(await checkWeb(web))).toEqual(["!endpoint-missing GET /api/stats-daily @web/a.ts:1"]);
});

test("a wildcard serves its resource, and a catch-all serves nothing", async () => {
  const files = {
    "api/app.ts": express(
      'app.get("/api/stats", h); app.get("/api/files/*", h); app.all("/api/cart/*", h); app.get("/api/*", h); app.get("*", h);',
    ),
    "web/a.ts": 'fetch("/api/files/a/b");\nfetch("/api/cart/items");\nfetch("/api/orders");',
  };
  expect(codeFindings(await validateCode({ files, ...LAYERS }))).toEqual([
    "!endpoint-missing GET /api/cart/items @web/a.ts:2",
    "!endpoint-missing GET /api/orders @web/a.ts:3",
  ]);
});

test("a call under several bases is reported once, and a public file is no call", async () => {
  const result = await checkWeb({
    "a.ts": `const base = dev ? "/proxy/3000/api" : "/api";
      fetch(base + "/orders"); fetch(base + "/stats");
      fetch(base + "/gone");
      fetch("/api/guide.json")`,
    "public/api/guide.json": "{}",
  });
  expect(codeFindings(result)).toEqual(["!endpoint-missing GET /api/gone @web/a.ts:3"]);
});

test("apps that share one package.json are told apart", async () => {
  const files = {
    "package.json": '{"dependencies":{"react":"19","express":"5"}}',
    "apps/api/main.ts": express('app.get("/orders", list);'),
    "apps/shop/cart.ts": 'fetch("/orders"); fetch("/cart");',
  };
  expect(codeFindings(await validateCode({ files }))).toEqual(["!endpoint-missing GET /cart @apps/shop/cart.ts:1"]);
});

test("a route that another call reaches does not excuse a call that ends as it does", async () => {
  const web = 'sdk.get("/api/orders"); sdk.post("/api/auth/login");\nsdk.post("/login")';
  expect(codeFindings(await checkWeb(web))).toEqual(["!endpoint-missing POST /login @web/a.ts:2"]);
});

describe("what the platform serves besides the routes does not block", () => {
  const said = async (files) => {
    const { blockers, warnings } = await validateCode({ files });
    return [
      ...blockers.map(({ subject }) => `!${subject}`),
      ...warnings.map(({ subject, doubts }) => `${subject} ${doubts?.join()}`),
    ];
  };

  test.each([
    ['fetch("/pets/new")', ["GET /pets/new may-be-page"]],
    ['fetch("/pets/new").then((r) => r.json()).then((pet) => pet.name)', ["!GET /pets/new"]],
    ['fetch("/pets/new", { method: "POST" })', ["!POST /pets/new"]],
    ['fetch("/pets/old")', ["!GET /pets/old"]],
  ])("a page of Next.js, for %s", async (call, expected) => {
    const files = {
      "package.json": '{"dependencies":{"next":"15"}}',
      "app/api/toys/route.ts": "export const GET = () => Response.json([]);",
      "app/(shop)/pets/new/page.tsx": "export default () => null;",
      "app/sw.ts": `fetch("/api/toys"); ${call};`,
    };
    expect(await said(files)).toEqual(expected);
  });

  test("Supabase's own APIs, beside its functions", async () => {
    const files = {
      "package.json": '{"dependencies":{"react":"19"}}',
      "supabase/functions/hello/index.ts": 'Deno.serve(() => new Response("hi"));',
      "src/a.tsx": "fetch(`/functions/v1/hello`); fetch(`/rest/v1/pets`);",
    };
    expect(await said(files)).toEqual(["library-routes /rest/v1 in-gap"]);
  });
});
