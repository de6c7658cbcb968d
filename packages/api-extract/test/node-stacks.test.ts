import { readApi } from "@x/api-extract/facts";
import { openSourceTree } from "@x/core/files";
import { describe, expect, test } from "vitest";
import { factsOf, gapsOf, portsOf, requestsOf, responsesOf, slashesOf } from "./facts-support.js";
import { extract } from "./support.js";

const fixture = (name: string) => readApi(openSourceTree({ root: `${import.meta.dirname}/fixtures/${name}` }));

/** Each operation with its request and response, then each gap and forward. */
function summary(facts) {
  const [requests, responses] = [requestsOf(facts), responsesOf(facts)];
  return [
    ...Object.keys(requests).map((key) => `${key} ${requests[key]} -> ${responses[key]}`),
    ...gapsOf(facts),
    ...facts.forwards.map(({ prefix, origin, replacement }) => `${prefix} => ${origin ?? "?"}${replacement ?? "?"}`),
  ];
}
const OK = "? -> {ok: boolean}";

describe("each fixture has the routes that its framework serves", () => {
  test("Hono 4", async () => {
    const facts = await fixture("hono");
    expect(summary(facts)).toEqual([
      `GET /api/health ${OK}`,
      "POST /api/health ? -> empty",
      "PATCH /api/notes/{id} ? -> {id: ?}",
      "PUT /api/notes/{id} ? -> {id: ?}",
      "GET /api/pets ? -> list<{name: string}>",
      'POST /api/pets {name!: string, kind: "cat"|"dog"} -> {name: ?}',
      "DELETE /api/pets/{id} ? -> {gone: boolean}",
      "GET /api/posts ? -> {page: ?}",
      "GET /api/posts/{slug} ? -> {page: ?}",
      "PUT /api/toys/{id} {label!: string} -> {label: string, ...}",
    ]);
    expect(portsOf(facts)).toEqual([[8787]]);
    expect(slashesOf(facts)["GET /api/pets"]).toBe("with slash refused");
  });

  test("Koa 3", async () => {
    const facts = await fixture("koa");
    expect(summary(facts)).toEqual([
      "DELETE /admin/cache ? -> ?",
      "GET /api/v1/pets ? -> list<{name: string, page: ?}>",
      "PUT /api/v1/pets/{id} {name!: ?} -> {name: ?}",
    ]);
    expect(portsOf(facts)).toEqual([[3005]]);
  });

  test("Next.js 15", async () => {
    const cart = "{item!: ?} -> {item: ?, count: number}";
    expect(summary(await fixture("next"))).toEqual([
      `GET /shop/api/_status ${OK}`,
      `POST /shop/api/cart ${cart}`,
      `PUT /shop/api/cart ${cart}`,
      `POST /shop/api/cart-v2 ${cart}`,
      `GET /shop/api/files/{path} ${OK}`,
      "DELETE /shop/api/pets/{id} ? -> empty",
      "GET /shop/api/pets/{id} ? -> {id: ?}",
      `GET /shop/api/tags ${OK}`,
      `GET /shop/api/tags/{tags} ${OK}`,
      "/shop/v1 => /shop/api",
    ]);
  });

  test("SvelteKit 2", async () => {
    expect(summary(await fixture("sveltekit"))).toEqual([
      `GET /shop/.well-known/keys ${OK}`,
      "GET /shop/api/pets/{id} ? -> {id: ?, full: ?}",
      "PUT /shop/api/pets/{id} {name!: ?} -> {name: ?}",
      `GET /shop/feed ${OK}`,
      `GET /shop/files ${OK}`,
      `GET /shop/files/{path} ${OK}`,
      `GET /shop/{lang}/feed ${OK}`,
    ]);
  });

  test("Nitro 2, the server of Nuxt", async () => {
    expect(summary(await fixture("nitro"))).toEqual([
      `GET /api/files/{path} ${OK}`,
      "GET /api/pets ? -> list<{name: string, page: ?}>",
      "PUT /api/pets/{id} {name!: ?} -> {id: ?, name: ?}",
      `GET /api/stats ${OK}`,
      `ANY /health ${OK}`,
    ]);
  });
});

test("Nuxt's base URL, validated bodies and proxies", async () => {
  const handler = (method: string) => `import { z } from "zod";
    export default defineEventHandler(async (event) => { await readValidatedBody(event, z.object({ id: z.number() }).${method}); return {}; });`;
  const facts = await factsOf({
    "nuxt.config.ts": `export default defineNuxtConfig({ app: { baseURL: "/shop" }, routeRules: { "/py/**": { proxy: "http://localhost:8000/**" } } });`,
    "server/api/a.post.ts": handler("parse"),
    "server/api/b.post.ts": handler("safeParse"),
  });
  expect(summary(facts)).toEqual([
    "POST /shop/api/a {id!: number} -> {}",
    "POST /shop/api/b {id: ?} -> {}",
    "proxy /shop/py nuxt.config.ts:1",
    "/shop/py => http://localhost:8000",
  ]);
});

test("Netlify's functions of both kinds, and its redirects", async () => {
  const facts = await factsOf({
    "netlify.toml": `[functions]\ndirectory = "fn"\n[[redirects]]\nfrom = "/api/*"\nto = "/.netlify/functions/:splat"\nstatus = 200`,
    "fn/send.js": `exports.handler = async (event) => {
      if (event.httpMethod !== "POST") return { statusCode: 405 };
      const { to } = JSON.parse(event.body);
      return to ? { statusCode: 200, body: JSON.stringify({ sent: 1 }) } : { statusCode: 400 }; };`,
    "fn/pets/index.mts": `export default () => Response.json({ ok: true }); export const config = { path: "/pets/:id", method: "GET" };`,
    "fn/nightly.mts": `export default () => {}; export const config = { schedule: "@daily" };`,
  });
  expect(summary(facts)).toEqual([
    "POST /.netlify/functions/send {to!: ?} -> {sent: number}",
    `GET /pets/{id} ${OK}`,
    "/api => /.netlify/functions",
  ]);
});

test("a netlify.toml that cannot be parsed is a gap", async () => {
  expect(summary(await factsOf({ "netlify.toml": "[build\n", "a.js": "" }))).toEqual([
    "routes-unread / netlify.toml:1",
  ]);
});

test("Vercel's functions, but not a frontend's client in a folder called api", async () => {
  const facts = await factsOf({
    "vercel.json":
      '{ "rewrites": [{ "source": "/v1/(.*)", "destination": "/api/$1" }, { "source": "/(.*)", "destination": "/index.html" }] }',
    "api/pets/[id].ts": "export default (req, res) => res.json({ ok: true });",
    "api/toys.ts": "export const POST = () => Response.json({ ok: true });",
    "api/_shared.ts": "export default (req, res) => res.end();",
    "web/package.json": "{}",
    "web/api/client.ts": 'export default (path) => fetch("/api" + path);',
  });
  expect(summary(facts)).toEqual([`ANY /api/pets/{id} ${OK}`, `POST /api/toys ${OK}`, "/v1 => /api"]);
});

test("Supabase's edge functions", async () => {
  const facts = await factsOf({
    "supabase/functions/greet/index.ts":
      "Deno.serve(async (request) => Response.json({ hello: (await request.json()).name }));",
    "supabase/functions/_shared/index.ts": "export const cors = {};",
  });
  expect(summary(facts)).toEqual([
    "ANY /functions/v1/greet {name: ?} -> {hello: ?}",
    ...["rest", "auth", "storage", "realtime", "graphql"].map(
      (service) => `library-routes /${service}/v1 supabase/functions/greet/index.ts:1`,
    ),
  ]);
});

test("a port takes the default of a schema of the environment", async () => {
  const facts = await factsOf({
    "app.ts": `import Fastify from "fastify"; import { z } from "zod";
      const env = z.object({ PORT: z.coerce.number().default(4000) }).parse(process.env), app = Fastify();
      app.get("/a", () => ({})); app.listen({ port: env.PORT });`,
  });
  expect(portsOf(facts)).toEqual([[4000]]);
});

test("a Cloudflare Worker", async () => {
  const facts = await factsOf({
    "wrangler.jsonc": '{ "main": "./src/index.ts", /* assets */ }',
    "src/index.ts": `export default { fetch(request, env) {
      if (request.method === "GET" && new URL(request.url).pathname === "/api/a") return Response.json({ ok: true });
      return env.ASSETS.fetch(request); } };`,
  });
  expect(summary(facts)).toEqual([`GET /api/a ${OK}`]);
});

test("Fastify drops what a response's schema lacks, but only under that schema's status", async () => {
  const facts = await factsOf({
    "app.ts": `import Fastify from "fastify"; import { Type } from "@sinclair/typebox";
      const schema = { response: { 200: Type.Object({ id: Type.Number() }) } };
      Fastify().get("/a", { schema }, () => load()).post("/a", { schema }, (request, reply) => reply.code(201).send({ ok: true }));`,
  });
  expect(summary(facts)).toEqual(["GET /a ? -> {id: number}", `POST /a ${OK}`]);
});

describe("node:http", () => {
  const server = (body: string) =>
    factsOf({
      "server.js": `const http = require("node:http");
        http.createServer((req, res) => { const { pathname } = new URL(req.url, "http://localhost");
          ${body}
          res.writeHead(404); res.end(); }).listen(8080);`,
    });
  const SEND = "return res.end(JSON.stringify({ ok: true }));";

  test("paths that are compared with literals and patterns", async () => {
    const facts = await server(`if (req.method === "GET" && pathname === "/pets") ${SEND}
      if (req.method === "DELETE" && /^\\/pets\\/(\\d+)$/.test(pathname)) ${SEND}
      switch (pathname) { case "/health": ${SEND} }`);
    expect(summary(facts)).toEqual([`ANY /health ${OK}`, `GET /pets ${OK}`, `DELETE /pets/{param} ${OK}`]);
    expect(portsOf(facts)).toEqual([[8080]]);
  });

  test("any other way to route is a gap", async () => {
    expect(summary(await server(`if (pathname.startsWith("/files/")) ${SEND}`))).toEqual([
      "routes-unread /files server.js:2",
    ]);
  });
});

describe("what is not read is said", () => {
  const express = (code: string) => ({ "app.js": `const app = require("express")();\n${code}` });
  test.each([
    [
      "an application that a library is given",
      express('require("some-cms").init({ express: app });'),
      "routes-unread / app.js:2",
    ],
    [
      "a library's router",
      express('app.use("/admin", require("some-panel").router());'),
      "routes-unread /admin app.js:2",
    ],
    ["Payload", express('require("payload").init({ express: app });'), "stack-unread / app.js:2"],
    [
      "tRPC",
      express('app.use("/rpc", require("@trpc/server/adapters/express").createExpressMiddleware({}));'),
      "stack-unread /rpc app.js:2",
    ],
    [
      "a middleware that strips a prefix",
      express("app.use((req, res, next) => { req.url = req.url.slice(4); next(); });"),
      "routes-unread / app.js:2",
    ],
    [
      "a catch-all that is a library's",
      express('app.all("/auth/*", (req, res) => require("some-login")(req, res));'),
      "library-routes /auth app.js:2",
    ],
    [
      "a catch-all that forwards",
      express('app.all("/api/*", (req, res) => fetch(UPSTREAM + req.url));'),
      "proxy /api app.js:2",
    ],
    [
      "a server that is a library's",
      { "app.js": 'require("http").createServer(require("some-cms")());' },
      "routes-unread / app.js:1",
    ],
    [
      "a Wrangler file that cannot be parsed",
      { "wrangler.toml": "main = ", "a.js": "" },
      "routes-unread / wrangler.toml:1",
    ],
    [
      "a hook of SvelteKit's",
      {
        "src/routes/a/+server.js": "export const GET = () => new Response();",
        "src/hooks.server.js":
          'export const handle = ({ event }) => { if (event.url.pathname.startsWith("/auth")) return login(event.request); };',
      },
      "routes-unread /auth src/hooks.server.js:1",
    ],
    [
      "a Flutter client",
      { ...express('app.get("/a", h);'), "app/pubspec.yaml": "dependencies:\n  dio: any\n" },
      "stack-unread  app/pubspec.yaml:1",
    ],
    [
      "a default that is its own value",
      express(
        "function mount(path, alias = path) { app.get(alias, h); } const base = process.env.BASE; mount(base, base);",
      ),
      "prefix-unknown / app.js:2",
    ],
    ["GraphQL", { "app.ts": 'import { ApolloServer } from "@apollo/server";' }, "stack-unread /graphql app.ts:1"],
    ["Laravel", { "routes/api.php": "<?php", "resources/app.js": "" }, "stack-unread / routes/api.php:1"],
    [
      "a broken file that serves one path",
      { "app/api/a/route.ts": "export const x = (;" },
      "file-unread /api/a app/api/a/route.ts:1",
    ],
    [
      "an option of @fastify/autoload",
      {
        "app.js":
          'require("fastify")().register(require("@fastify/autoload"), { dir: __dirname + "/r", ignoreFilter: isDraft });',
        "r/a.js": "",
      },
      "routes-unread / app.js:1",
    ],
  ])("%s", async (_, files, gap) => {
    expect(gapsOf(await factsOf(files))).toEqual([gap]);
    const { diagnostics } = await extract(files);
    expect(diagnostics.map(({ message }) => message).join()).not.toMatch(/no endpoints were found/i);
  });

  test("a base path that only a deployment sets is taken to be empty", async () => {
    const facts = await factsOf(
      express(`const base = settings().base, api = require("express").Router().get("/a", h);
        if (base) app.use(\`\${base}/api\`, api); else app.use("/api", api);`),
    );
    expect(summary(facts)).toEqual(["GET /api/a ? -> ?"]);
  });
});
