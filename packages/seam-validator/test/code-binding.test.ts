import { validateCode } from "@x/seam-validator";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { codeFindings } from "./code-project.js";

const express = (...paths: string[]) => ({
  "api/app.js": `const app = require("express")();\n${paths.map((path) => `app.get("${path}", h);`).join(" ")}\napp.listen(3000);`,
});
const fastapi = (...paths: string[]) => ({
  "src/main.py": `from fastapi import FastAPI\napp = FastAPI()\n${paths.map((path, index) => `@app.get("${path}")\ndef f${index}(): ...`).join("\n")}`,
});
const check = async (files: Record<string, string>) => codeFindings(await validateCode({ files }));

test("one more broken call never changes what is said of the others", async () => {
  const names = ["ant", "bee", "cat", "dog", "eel", "fox", "gnu", "hen"];
  await fc.assert(
    fc.asyncProperty(fc.subarray(names), fc.constantFrom('"', 'process.env.API_URL + "'), async (broken, base) => {
      const calls = ["owl", ...names].map(
        (name) => `fetch(${base}/api/${broken.includes(name) ? `old-${name}s/all` : name}");`,
      );
      const { blockers } = await validateCode({
        files: { ...express(...["owl", ...names].map((name) => `/api/${name}`)), "web/a.ts": calls.join("\n") },
      });
      expect(blockers.map(({ subject }) => subject)).toEqual(broken.map((name) => `GET /api/old-${name}s/all`));
    }),
    { seed: 3, numRuns: 25 },
  );
});

test("calls that miss one prefix are one finding, and so is one name in several places", async () => {
  const web =
    'fetch("/api/v1/pets");\nfetch("/api/toys");\nfetch("/api/vets");\nfetch("/api/v1/gone");\nfetch("/api/v1/gone");';
  const { blockers } = await validateCode({
    files: { ...express("/api/v1/pets", "/api/v1/toys", "/api/v1/vets"), "web/a.ts": web },
  });
  expect(blockers.map(({ message, locations }) => [message, locations])).toEqual([
    [
      "The frontend calls these under /api but the backend serves them under /api/v1: GET /api/toys, GET /api/vets.",
      ["web/a.ts:2", "web/a.ts:3"],
    ],
    [
      "The frontend calls GET /api/v1/gone but the backend has no such endpoint, nor one like it.",
      ["web/a.ts:4", "web/a.ts:5"],
    ],
  ]);
});

test.each([
  [
    "web/vite.config.ts",
    'export default { server: { proxy: { "/gate": { target: "http://localhost:3000", rewrite: (path) => path.replace(/^\\/gate/, "/v2") } } } }',
  ],
  ["web/proxy.conf.json", '{ "/gate/**": { "target": "http://localhost:3000", "pathRewrite": { "^/gate": "/v2" } } }'],
  ["deploy/nginx.conf", "server {\n  location /gate/ {\n    proxy_pass http://api:3000/v2/;\n  }\n}"],
])("%s says what becomes of a prefix", async (file, text) => {
  const result = await validateCode({
    files: { ...express("/v2/pets"), "web/a.ts": 'fetch("/gate/pets");\nfetch("/gate/toys");', [file]: text },
  });
  expect(result.basePaths).toEqual([{ strip: "/gate", add: "/v2", inferred: false, from: "proxy", calls: 2 }]);
  expect(codeFindings(result)).toEqual(["!endpoint-missing GET /v2/toys @web/a.ts:2"]);
});

test("a .env file gives a variable's base path, which a call may not repeat", async () => {
  const web = "const base = import.meta.env.VITE_SHOP;\nfetch(`${base}/pets`);\nfetch(`${base}/shop/pets`);";
  const files = { ...express("/shop/pets"), "web/a.ts": web, ".env.example": "VITE_SHOP=http://localhost:3000/shop" };
  expect(await check(files)).toEqual(["!endpoint-missing GET /shop/shop/pets @web/a.ts:3"]);
});

test.each([
  [
    "a base that is cut short is not also taken whole",
    'const b = process.env.X ?? "/api"; fetch(`${b.endsWith("/api") ? b.slice(0, -4) : b}/api/ping`)',
    [],
  ],
  ["another port is left out", 'fetch("http://localhost:11434/api/tags")', []],
  [
    "the backend's port is checked",
    'fetch("http://localhost:3000/api/tags")',
    ["!endpoint-missing GET /api/tags @web/a.ts:1"],
  ],
  [
    "a client that nothing binds is one warning",
    "fetch(`${process.env.BILLING}/a`); fetch(`${process.env.BILLING}/b`)",
    ["unverifiable client-unbound @web/a.ts:1 [GET /a, GET /b]"],
  ],
])("%s", async (_, web, expected) => {
  expect(await check({ ...express("/api/ping"), "web/a.ts": `fetch("/api/ping"); ${web}` })).toEqual(expected);
});

test("a variable that is cut short, or is another service's, does not get that base path", async () => {
  const web =
    'const base = process.env.API_URL;\nfetch(`${base}/pets`); fetch(`${base.replace("/shop", "")}/shop/pets`);';
  const search = {
    "web/package.json": '{"dependencies":{"next":"16"}}',
    "web/server/search.ts": 'export const f = ({ url }) => fetch(new URL("v1/search", url));',
  };
  expect(
    await check({ ...express("/shop/pets"), ...search, "web/a.ts": web, ".env.example": "API_URL=/shop" }),
  ).toEqual([]);
});

test("a script that sets the base URL counts for the others", async () => {
  const files = {
    ...express("/shop/pets"),
    "web/main.ts": 'import axios from "axios"; axios.defaults.baseURL = "/shop";',
    "web/a.ts": 'import axios from "axios"; axios.get("/pets");\naxios.get("/shop/pets");',
  };
  expect(await check(files)).toEqual(["!endpoint-missing GET /shop/shop/pets @web/a.ts:2"]);
});

describe("a Next.js application in front of a backend", () => {
  const NEXT = { "package.json": '{"dependencies":{"next":"16"}}' };
  const forwarding = (path: string) => `export const GET = () => fetch(\`\${process.env.API}${path}\`);`;

  test("has the calls of its handlers checked", async () => {
    const page =
      'fetch("/api/pets"); fetch(`${process.env.NEXT_PUBLIC_API}/toys`); fetch(`${process.env.NEXT_PUBLIC_API}/vets`);';
    const files = {
      ...NEXT,
      ...fastapi("/v1/pets", "/v1/toys", "/v1/vets"),
      "app/api/pets/route.ts": forwarding("/old/pets"),
      "app/page.tsx": page,
    };
    expect(await check(files)).toEqual(["!endpoint-missing GET /v1/old/pets @app/api/pets/route.ts:1"]);
  });

  test("serves its pages' calls itself, whatever the backend has", async () => {
    const handlers = Object.fromEntries(
      ["dash/pets", "pets", "toys"].map((path) => [`app/api/${path}/route.ts`, "export const GET = proxy;"]),
    );
    const page = 'fetch("/api/pets"); fetch("/api/toys"); fetch("/api/dash/pets");';
    expect(await check({ ...NEXT, ...fastapi("/pets", "/toys"), ...handlers, "app/page.tsx": page })).toEqual([]);
  });

  test("needs a handler for each call, where handlers are the way to the backend", async () => {
    const files = {
      ...NEXT,
      ...fastapi("/api/pets", "/api/toys"),
      "app/api/pets/route.ts": forwarding("/api/pets"),
      "app/api/games/route.ts": forwarding("/api/toys"),
      "app/page.tsx": 'fetch("/api/pets");\nfetch("/api/toys");',
    };
    expect(await check(files)).toEqual(["!endpoint-missing GET /api/toys @app/page.tsx:2"]);
  });
});

describe("what was not read is never passed", () => {
  const APP = { ...express("/api/ping"), "web/a.ts": 'fetch("/api/ping")' };

  test.each([
    [
      "merge markers",
      'export function z() {\n<<<<<<< HEAD\nreturn fetch("/api/ping");\n=======\nreturn 1;\n>>>>>>> b\n}',
      "file-unread",
    ],
    [
      "a file that is too large",
      `fetch("/api/nope");\n${"// a comment line, one of many\n".repeat(150_000)}`,
      "file-unread",
    ],
  ])("%s", async (_, text, subject) => {
    const { status, warnings } = await validateCode({ files: { ...APP, "web/z.ts": text } });
    expect([status, warnings.map((warning) => [warning.subject, warning.location.split(":")[0]])]).toEqual([
      "enriched",
      [[subject, "web/z.ts"]],
    ]);
  });

  test("code that is nested too deeply", async () => {
    const { warnings } = await validateCode({
      files: { ...APP, "web/z.ts": `fetch("/api/ping?"${'+"a"'.repeat(3000)})` },
    });
    expect(warnings.map(({ location }) => location)).toEqual(["web/z.ts:1"]);
  });

  test("a backend that is gone", async () => {
    const files = {
      "db/1.sql": "create table a (id int);",
      "api/q.js": 'db.query("select id from a")',
      "web/a.ts": 'fetch("/api/ping")',
    };
    expect(await check(files)).toEqual(["unverifiable seam-lost / @web/a.ts:1"]);
  });
});

describe("a rewrite in one Next.js application", () => {
  const handler = "export function GET() { return Response.json({}); }";
  const project = (port: number) => ({
    ...express("/health"),
    "core/package.json": '{"dependencies":{"next":"15"}}',
    "core/app/api/pets/route.ts": handler,
    "web/package.json": '{"dependencies":{"next":"15"}}',
    "web/app/api/og/route.ts": handler,
    "web/next.config.js": `module.exports = { rewrites: () => [{ source: "/api/:path*", destination: "http://localhost:${port}/api/:path*" }] };`,
    "web/app/page.tsx": 'fetch("/api/og");\nfetch("/api/pets");\nfetch("/api/toys");',
  });

  test("leads to the routes of another", async () => {
    expect(await check(project(3001))).toEqual(["!endpoint-missing GET /api/toys @web/app/page.tsx:3"]);
  });

  test("does not, where it names the port of a third server", async () => {
    expect(await check(project(3000))).toEqual([
      "!endpoint-missing GET /api/pets @web/app/page.tsx:2",
      "!endpoint-missing GET /api/toys @web/app/page.tsx:3",
    ]);
  });
});
