import { describe, expect, test } from "vitest";
import { factsOf } from "./facts-support.js";
import { dtosOf, extract, parametersOf, problemsOf, routesOf, signaturesOf } from "./support.js";

const MANIFEST = { "package.json": '{ "dependencies": { "next": "15" } }' };
const next = (files: Record<string, string>) => extract({ ...MANIFEST, ...files });
const GET = "export function GET() { return Response.json({}); }";
const route = (body: string) => next({ "app/api/a/route.ts": `import { NextResponse } from "next/server";\n${body}` });
const page = (body: string) =>
  next({ "pages/api/a.ts": `export default async function handler(req, res) { ${body} }` });

describe("route handlers", () => {
  test("a folder is a path, less its groups, slots and private folders", async () => {
    const api = await next({
      "src/app/(shop)/api/carts/[cartId]/route.ts": GET,
      "src/app/api/files/[...path]/route.js": GET,
      "src/app/docs/[[...slug]]/route.tsx": GET,
      "src/app/@modal/peek/route.ts": GET,
      "src/app/api/_drafts/route.ts": GET,
      "src/app/api/%5Fhealth/route.ts": GET,
      "src/app/api/test/route.ts": GET,
      "src/app/api/app/route.ts": GET,
      "src/app/.well-known/keys/route.ts": GET,
      "src/app/api/carts/helpers.ts": GET,
    });
    expect([...routesOf(api), ...problemsOf(api)]).toEqual([
      "GET /.well-known/keys",
      "GET /api/_health",
      "GET /api/app",
      "GET /api/carts/{cartId}",
      "GET /api/files/{path}",
      "GET /api/test",
      "GET /docs",
      "GET /docs/{slug}",
      "GET /peek",
    ]);
  });

  test("methods are exports, however they are written", async () => {
    const api = await next({
      "app/a/route.ts": `export { GET, create as POST } from "@/lib/handlers";\n// export function PUT() {}`,
      "app/b/route.ts": `export * from "../../lib/handlers";`,
      "app/c/route.ts": `import { make } from "library";\n\nexport const { PUT, DELETE } = make();`,
      "app/d/route.ts": `export * from "library";`,
      "lib/handlers.ts": `${GET}\nexport const create = () => Response.json({ id: 1 });`,
    });
    expect(api.endpoints.map(({ method, path, sourceFile }) => `${method} ${path} ${sourceFile}`)).toEqual([
      "GET /a app/a/route.ts:1",
      "POST /a app/a/route.ts:1",
      "GET /b app/b/route.ts:1",
      "DELETE /c app/c/route.ts:3",
      "PUT /c app/c/route.ts:3",
    ]);
    expect(problemsOf(api)).toEqual(["unread-routes app/d/route.ts:1", "incomplete /d"]);
  });

  test("each application of a monorepo has its own configuration, and other packages have no routes", async () => {
    const api = await extract({
      "web/package.json": MANIFEST["package.json"],
      "web/next.config.mjs": `import withMdx from "@next/mdx";
        const config = { basePath: process.env.BASE ?? "/shop", pageExtensions: ["api.ts"] };
        export default withMdx({})(config);`,
      "web/app/a/route.api.ts": GET,
      "web/app/b/route.ts": GET,
      "web/src/app/c/route.api.ts": GET,
      "admin/package.json": '{ "dependencies": { "vue": "3" } }',
      "admin/src/app/d/route.ts": "export const routes = [];",
    });
    expect([...routesOf(api), ...problemsOf(api)]).toEqual(["GET /shop/a"]);
  });

  test("a base path from a variable is empty until configuration gives it", async () => {
    const files = {
      ...MANIFEST,
      "next.config.js": "module.exports = { basePath: process.env.BASE_PATH };",
      "app/a/route.ts": GET,
    };
    const api = await extract(files);
    expect([...routesOf(api), ...problemsOf(api)]).toEqual(["GET /a", "unknown-path-base next.config.js:1"]);
    expect(routesOf(await extract(files, { values: { BASE_PATH: "/shop" } }))).toEqual(["GET /shop/a"]);
  });

  test("a catch-all is a library's, a router's, a proxy or a last resort", async () => {
    const api = await next({
      "app/api/auth/[...nextauth]/route.ts": `import NextAuth from "next-auth";
        const handler = NextAuth({}); export { handler as GET, handler as POST };`,
      "app/api/hono/[[...route]]/route.ts": `import { Hono } from "hono"; import { handle } from "hono/vercel";
        const app = new Hono().basePath("/api/hono").get("/pets", (c) => c.json([]));
        export const GET = handle(app);`,
      "app/api/v2/[...path]/route.ts": "export const GET = (request) => fetch(process.env.API + request.url);",
      "app/api/[...rest]/route.ts": "export const GET = () => Response.json({}, { status: 404 });",
      "pages/api/login/[...all].ts": `import Auth from "auth"; export default (req, res) => Auth(req, res, {});`,
    });
    expect(api.endpoints.map(({ path, fallback }) => [path, fallback])).toEqual([
      ["/api/hono/pets", undefined],
      ["/api/v2/{path}", true],
      ["/api/{rest}", true],
    ]);
    expect(problemsOf(api)).toEqual([
      "unread-routes app/api/v2/[...path]/route.ts:1",
      "incomplete /api/auth",
      "incomplete /api/login",
      "incomplete /api/v2",
    ]);
  });
});

describe("API routes of the pages router", () => {
  test.each([
    ['if (req.method === "GET") res.json([]); else if (req.method === "PUT") res.json({});', ["GET", "PUT"]],
    ['if (req.method !== "POST") return res.status(405).end(); res.json({});', ["POST"]],
    ['if (!["GET", "DELETE"].includes(req.method)) return res.status(405).end(); res.json({});', ["DELETE", "GET"]],
    [
      'const { method } = req; switch (method) { case "PUT": case "PATCH": res.json({}); break; default: res.status(405).end(); }',
      ["PATCH", "PUT"],
    ],
    [
      "const run = { GET: () => res.json([]), POST: () => res.json({}) }[req.method]; return run ? run() : res.status(405).end();",
      ["GET", "POST"],
    ],
    ["res.json({});", ["ANY"]],
    ['if (req.method === "POST") return res.status(201).json({}); res.json([]);', ["ANY", "POST"]],
    ["if (!allowed(req.method)) return res.status(405).end(); res.json({});", ["ANY"]],
  ])("%s", async (body, methods) => {
    expect(routesOf(await page(body))).toEqual(methods.map((method) => `${method} /api/a`));
  });

  test("each method has its own types, and a parameter of the path is none of the query", async () => {
    const api = await next({
      "pages/api/pets/[id]/index.js": `module.exports = (req, res) => {
        if (req.method === "GET") return res.json({ id: req.query.id, full: !!req.query.full });
        if (req.method === "PUT") return res.json({ saved: Boolean(req.body.name) });
        res.status(405).json({ error: "no" }); };`,
      "pages/api/pets/helper.js": "export const unused = 1;",
      "pages/about.js": "export default function About() {}",
    });
    expect(dtosOf(api)).toEqual({
      GetApiPetsByIdResponse: "id: null, full: null",
      PutApiPetsByIdRequest: "name?: null",
      PutApiPetsByIdResponse: "saved: null",
    });
    expect(parametersOf(api)).toEqual([["path id: null", "query full?: null"], ["path id: null"]]);
  });
});

describe("what a handler reads and sends", () => {
  test("keys, search parameters and nested literals, with the errors left out", async () => {
    const api = await route(`
      const fail = (error: string, status: number): NextResponse => NextResponse.json({ error }, { status });
      const withUser = (handler): unknown => async (request, context) => {
        try { return await handler(request, context); } catch (error) { return fail("failed", error.status); } };
      export const POST = withUser(async (request) => {
        const { name, owner } = await request.json().catch(() => ({}));
        if (!name) return fail("no name", 400);
        const dry = new URL(request.url).searchParams.get("dry") ?? request.nextUrl.searchParams.has("test");
        return new Response(JSON.stringify({ pet: { id: 1, tags: [{ label: "a" }] } }), { status: 201 });
      });
      export const DELETE = async () => new NextResponse(null, { status: 204 });`);
    expect(signaturesOf(api)).toEqual([
      "DELETE /api/a null -> empty",
      "POST /api/a PostApiARequest -> PostApiAResponse",
    ]);
    expect(dtosOf(api)).toEqual({
      PostApiARequest: "name?: null, owner?: null",
      PostApiAResponse: "pet: PostApiAResponsePet",
      PostApiAResponsePet: "id: number, tags: PostApiAResponsePetTags[]",
      PostApiAResponsePetTags: "label: string",
    });
    expect(parametersOf(api)[1]).toEqual(["query dry?: null", "query test?: null"]);
  });

  test.each([
    ["save(body);"],
    ["save({ ...body });"],
    ["const { b, ...rest } = body;"],
    ["for (const key in body) log(key);"],
    ["log(body[pick()]);"],
    ["Object.assign(load(), body);"],
    ["load().data = body;"],
    ["const all = []; all.push(body);"],
    ['if (state.mode === "on") log(body.b);'],
  ])("a body is open when more of it may be read: %s", async (use) => {
    const api = await route(`const state = { mode: "off" };
      export async function POST(request) { const body = await request.json(); log(body.a); ${use} }`);
    expect(api.dtos.PostApiARequest?.open).toBe(true);
  });

  test.each([
    ["const denied = await guard(); if (denied) return denied;"],
    ['if (state.mode === "on") return NextResponse.json({ more: 1 });'],
    ['if (state.mode === "on") return ok({ more: 1 });'],
  ])("a response is open when more may be sent: %s", async (start) => {
    const api = await route(`const state = { mode: "off" }, ok = (data) => NextResponse.json(data);
      export async function GET() { ${start} return ok({ id: 1 }); }`);
    expect(dtosOf(api)).toEqual({ GetApiAResponse: "id: number, ..." });
  });

  test("an object that outlives the request is open", async () => {
    const api = await route("const settings = { id: 1 }; export const GET = () => NextResponse.json(settings);");
    expect(dtosOf(api)).toEqual({ GetApiAResponse: "id: number, ..." });
  });

  test("a schema is enforced only when every request meets it as it was sent", async () => {
    const handler = (check: string) => `import { z } from "zod";
      const Pet = z.object({ name: z.string(), size: z.enum(["small", "big"]).optional(), owner: z.string() });
      export async function POST(request) { const body = await request.json(); ${check} return Response.json({}); }`;
    const { operations, shapes } = await factsOf({
      ...MANIFEST,
      "app/a/route.ts": handler("if (!Pet.safeParse(body).success) return Response.json({}, { status: 400 });"),
      "app/b/route.ts": handler("Pet.parse({ ...body, owner: me() });"),
      "app/c/route.ts": handler('if (body.action === "add") Pet.parse(body);'),
    });
    const rules = operations.map(({ request }) =>
      shapes.get(request.shape).fields.flatMap(({ name, required, type }) => (required ? name : (type.values ?? []))),
    );
    expect(rules).toEqual([["name", "small", "big", "owner"], ["name", "small", "big"], []]);
  });
});

test("rewrites are forwards, and so is a middleware's", async () => {
  const { forwards, gaps } = await factsOf({
    ...MANIFEST,
    "next.config.js": `const api = process.env.API || "http://localhost:8000";
      module.exports = { async rewrites() { return {
        beforeFiles: [{ source: "/v1/:path*", destination: "/api/:path*" }, { source: "/:any*", destination: "/" }],
        fallback: [{ source: "/py/:path*", destination: \`\${api}/api/:path*\` },
          { source: "/go/:path*", destination: \`\${process.env.GO}/:path*\` }] }; } };`,
    "middleware.ts": `export function middleware(request) {
      if (request.nextUrl.pathname.startsWith("/old")) return NextResponse.rewrite(new URL(request.nextUrl.pathname, OLD));
      return NextResponse.rewrite(new URL("/en", request.url)); }`,
  });
  expect(forwards.map(({ prefix, replacement, origin }) => [prefix, replacement, origin])).toEqual([
    ["/old", undefined, undefined],
    ["/v1", "/api", ""],
    ["/py", "/api", "http://localhost:8000"],
    ["/go", undefined, undefined],
  ]);
  expect(gaps.map(({ kind, scope }) => `${kind} ${scope.prefix}`)).toEqual(["proxy /old", "proxy /py", "proxy /go"]);
});
