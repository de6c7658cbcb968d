import { describe, expect, test } from "vitest";
import { extract, extractFixture, parametersOf, problemsOf, routesOf } from "./support.js";

test("folds constants into paths, and takes neither settings nor caches for routes", async () => {
  const api = await extract({
    "app.js": `
      const express = require('express');
      const app = express(), shop = express.Router(), V = '/v2';
      const cache = new Map(), h = (req, res) => res.end();
      shop.get(\`\${V}/carts\`, h);
      shop.post(V + '/carts/:id/pay', h);
      shop.all('/echo', h);
      app.get('env');
      cache.get('/not-a-route');
      app.use('/shop', shop);
      module.exports = app;`,
  });
  expect(routesOf(api)).toEqual(["ANY /shop/echo", "GET /shop/v2/carts", "POST /shop/v2/carts/{id}/pay"]);
  expect(problemsOf(api)).toEqual([]);
});

const app = (body: string) =>
  `const express = require("express");\nconst app = express(), h = (req, res) => res.end();\n${body}`;
const router = (path: string) =>
  `const r = require("express").Router();\nr.get("${path}", (req, res) => res.end());\nmodule.exports = r;`;

test("the fixture has the routes that Express 5 registers for it", async () => {
  const api = await extractFixture("express");
  const shop = (version: string) => [
    `GET /shop/${version}/carts`,
    `POST /shop/${version}/carts/{cartId}/items`,
    `GET /shop/${version}/invoices/{id}.{format}`,
  ];
  const admin = (base: string) => [
    `DELETE ${base}/cache`,
    `GET ${base}/cache`,
    `GET ${base}/flags`,
    `PUT ${base}/flags`,
  ];
  expect(routesOf(api)).toEqual([
    ...admin("/admin"),
    "GET /files/{name}",
    "GET /reports",
    "GET /reports/{year}",
    ...shop("v1"),
    ...shop("v2"),
    ...admin("/staff"),
  ]);
  expect(problemsOf(api)).toEqual([]);
});

describe("paths", () => {
  test.each([
    ['"/a/:id?"', ["/a", "/a/{id}"]],
    ['"/a/:x?/:y?"', ["/a", "/a/{x}", "/a/{x}/{y}"]],
    ['"/a/:id(\\\\d+)/b/"', ["/a/{id}/b"]],
    ['"/a/:file{.:ext}"', ["/a/{file}", "/a/{file}.{ext}"]],
    ['"/(cat|dog)/:id"', ["/cat/{id}", "/dog/{id}"]],
    ['["/a", ["/b"]]', ["/a", "/b"]],
    ['"/café/:naïve"', ["/café/{naïve}"]],
    ["/^\\/users\\/(\\d+)$/", ["/users/{param}"]],
  ])("%s", async (path, expected) => {
    const api = await extract({ "app.js": app(`app.get(${path}, h);`) });
    expect(api.endpoints.map(({ path, fallback }) => [path, fallback])).toEqual(
      expected.map((path) => [path, undefined]),
    );
  });

  test("marks rest parameters, and catch-alls as fallbacks", async () => {
    const api = await extract({
      "app.js": app(`
        app.get("/files/:path(*)", h);
        app.get("*", h);
        app.post(/^\\/old\\/.*/, h);
        app.use("/api", (req, res) => res.status(404).json({}));
        app.use("/ping", (req, res) => res.send("pong"));`),
    });
    expect(api.endpoints.map(({ method, path, fallback }) => [method, path, fallback])).toEqual([
      ["ANY", "/api/{wildcard}", true],
      ["GET", "/files/{path}", undefined],
      ["POST", "/old/{wildcard}", undefined],
      ["ANY", "/ping", undefined],
      ["GET", "/{wildcard}", true],
    ]);
    expect(parametersOf(api)[1]).toEqual(["path ...path: null"]);
  });

  test("takes a setting's default from a zod schema of the environment", async () => {
    const api = await extract({
      "app.js": app(`
        const { z } = require("zod");
        const env = z.object({ BASE: z.string().default("/base") }).parse(process.env);
        app.get(env.BASE + "/a", h);`),
    });
    expect([...routesOf(api), ...problemsOf(api)]).toEqual(["GET /base/a"]);
  });
});

describe("mounts", () => {
  test("follows an application that a function in another file fills", async () => {
    const api = await extract({
      "a-routes.ts": `export default (app) => { app.get("/in", (req, res) => res.end()); };`,
      "z-main.ts": `
        import express, { Router } from "express";
        import routes from "./a-routes";
        async function start() { const api = Router(); routes(api); express().use("/api", api); }
        process.on("ready", start);`,
    });
    expect([...routesOf(api), ...problemsOf(api)]).toEqual(["GET /api/in"]);
  });

  test("starts from an entry file that never names Express", async () => {
    const api = await extract({
      "server.ts": `import { App } from "./app"; import { Users } from "./users"; new App([new Users()]);`,
      "app.ts": `
        import express from "express";
        export class App {
          app = express();
          constructor(routes) { routes.forEach((route) => this.app.use("/v1", route.router)); }
        }`,
      "users.ts": `
        import { Router } from "express";
        export class Users { router = Router(); constructor() { this.router.get("/users", list); } }`,
    });
    expect([...routesOf(api), ...problemsOf(api)]).toEqual(["GET /v1/users"]);
  });

  test("follows a class that a dependency container makes", async () => {
    const api = await extract({
      "app.js": app(`
        class Users { router = express.Router(); constructor() { this.router.get("/me", h); } }
        app.use("/users", require("typedi").Container.get(Users).router);`),
    });
    expect([...routesOf(api), ...problemsOf(api)]).toEqual(["GET /users/me"]);
  });

  test("follows middleware that passes the request to a router", async () => {
    const api = await extract({
      "app.js": app(`app.use("/lazy", (req, res, next) => { require("./lazy")(req, res, next); });`),
      "lazy.js": router("/a"),
    });
    expect([...routesOf(api), ...problemsOf(api)]).toEqual(["GET /lazy/a"]);
  });

  test("finds the prefix of the given files elsewhere in the project", async () => {
    const files = {
      "app.js": app(`app.get("/other", h); app.use("/users", require("./routes/users"));`),
      "routes/users.js": router("/me"),
    };
    const api = await extract(files, { paths: ["routes"] });
    expect([...routesOf(api), ...problemsOf(api)]).toEqual(["GET /users/me"]);
  });

  test("ordinary middleware leaves no gap, and a guard is no route", async () => {
    const api = await extract({
      "app.js": app(`
        const guard = (req, res, next) => next();
        app.use(require("cors")(), express.static("public"), require("some-plugin")(), guard);
        app.use("/api", require("express-rate-limit")({ max: 5 }));
        app.use("/", require("swagger-ui-express").serve);
        app.all("/api/*", guard);
        app.use(require("passport").authenticate("jwt"), require("./users"));`),
      "users.js": router("/users"),
    });
    expect([...routesOf(api), ...problemsOf(api)]).toEqual(["GET /users"]);
  });
});

describe("what cannot be resolved", () => {
  const files = {
    "app.js": app(`app.use("/api/" + process.env.STAGE, require("./users"));`),
    "users.js": router("/users"),
  };

  test("an unknown prefix is a named hole", async () => {
    const api = await extract(files);
    expect(api.endpoints).toMatchObject([{ path: "/api/{?STAGE}/users", incomplete: true, parameters: [] }]);
    expect(problemsOf(api)).toEqual(["unresolved-path app.js:3", "incomplete /api"]);
  });

  test("configuration fills it", async () => {
    const api = await extract(files, { values: { STAGE: "beta" } });
    expect([...routesOf(api), ...problemsOf(api)]).toEqual(["GET /api/beta/users"]);
  });

  test("a router with no application has an unknown prefix, until configuration gives it", async () => {
    const lone = { "routes/users.js": router("/me") };
    const api = await extract(lone);
    expect(api.endpoints).toMatchObject([{ path: "/me", incomplete: true }]);
    expect(problemsOf(api)).toEqual(["unmounted-router routes/users.js:1", "incomplete /"]);
    const given = await extract(lone, { prefixes: { ".": "/no", routes: "/users" } });
    expect([...routesOf(given), ...problemsOf(given)]).toEqual(["GET /users/me"]);
  });

  test("a router that nothing imports is reported, but casts no doubt on other paths", async () => {
    const api = await extract({ "app.js": app(`app.get("/a", h);`), "old.js": router("/old") });
    expect(api.endpoints.map(({ path, incomplete }) => [path, incomplete])).toEqual([
      ["/a", undefined],
      ["/old", true],
    ]);
    expect(problemsOf(api)).toEqual(["unmounted-router old.js:1"]);
  });

  test.each([
    [`app.use("/pay", require("http-proxy-middleware").createProxyMiddleware({}));`, "/pay"],
    [`app.use("/trpc", require("@trpc/server/adapters/express").createExpressMiddleware({}));`, "/trpc"],
    [`app.use("/gone", require("./missing"));`, "/gone"],
    [`app.use("/p", require("./plugins/" + process.argv[2]));`, "/p"],
    [`require("./generated/routes").RegisterRoutes(app);`, "/"],
    [`app[process.env.VERB]("/verb", h);`, "/verb"],
    [`new (require("apollo-server-express").ApolloServer)().applyMiddleware({ app });`, "/graphql"],
  ])("%s", async (line, prefix) => {
    const api = await extract({ "app.js": app(`${line}\napp.get("/a", h);`) });
    expect([...routesOf(api), ...problemsOf(api)]).toEqual([
      "GET /a",
      "unread-routes app.js:3",
      `incomplete ${prefix}`,
    ]);
  });

  test("a chain of modules too long to follow is a gap", async () => {
    const links = Array.from({ length: 3000 }, (_, n) => [`m${n}.js`, `module.exports = require("./m${n + 1}");`]);
    const api = await extract({
      "app.js": app(`app.get("/a", h); app.use(require("./m0"));`),
      ...Object.fromEntries(links),
    });
    expect(routesOf(api)).toEqual(["GET /a"]);
    expect(api.incomplete).toContainEqual({
      prefix: "/",
      reason: "its code is nested too deeply to follow",
      sourceFile: "app.js:1",
    });
  });

  test("a file with a syntax error yields what it can", async () => {
    const api = await extract({ "app.js": app(`app.get("/a", h);\napp.get("/b, h);\n`) });
    expect(routesOf(api)).toContain("GET /a");
    expect(problemsOf(api)).toEqual(["syntax-error app.js:4", "incomplete /"]);
  });
});

test("clients, mocks, tests and comments are not routes", async () => {
  const api = await extract({
    "server/package.json": "{}",
    "server/app.js": app(`
      // app.get("/commented", h);
      app.get("/real", async (req, res) => res.json(await api.get("/upstream", { timeout: 1 })));
      function sync(api, server) { api.get("/x", config); server.post("/y", body, (err, res) => {}); }`),
    "server/app.test.js": app(`app.get("/tested", h);`),
    "web/package.json": "{}",
    "web/api.ts": `
      import axios from "axios";
      import { rest } from "msw";
      const app = axios.create();
      app.get("/client", { params: {} });
      rest.get("/mock", (req, res, ctx) => res(ctx.json({})));
      const broken = ;`,
  });
  expect([...routesOf(api), ...problemsOf(api)]).toEqual(["GET /real"]);
});

test.each([
  ['require("routing-controllers").createExpressServer({ routePrefix: "/api" });', "/api"],
  [
    'import { InversifyExpressServer as Server } from "inversify-express-utils"; new Server(c, null, { rootPath: "/v1" });',
    "/v1",
  ],
  ['express().use(require("express-openapi-validator").middleware({ operationHandlers: "handlers" }));', "/"],
])("a library that finds the handlers itself is a gap: %s", async (code, prefix) => {
  const api = await extract({ "app.ts": `import express from "express"; express().get("/ping", h);\n${code}` });
  expect([...routesOf(api), ...problemsOf(api)]).toEqual([
    "GET /ping",
    "unread-routes app.ts:2",
    `incomplete ${prefix}`,
  ]);
});

test("whatever is given a path and a handler is a router", async () => {
  const api = await extract({
    "package.json": '{ "dependencies": { "express": "5" } }',
    "types.js": 'require("express");',
    "pets.js": `module.exports = ({ http, client }) => {
      http.get("/pets", (req, res) => res.end());
      client.get("/remote", (error, res) => res.pipe(out)); };`,
  });
  expect([...routesOf(api), ...problemsOf(api)]).toEqual(["GET /pets", "unmounted-router pets.js:2", "incomplete /"]);
});

test("a middleware that hands a prefix to a library's handler leaves a gap, and a guard leaves none", async () => {
  const api = await extract({
    "app.js": app(`app.use((req, res, next) => { if (req.url.startsWith("/auth")) return handler(req, res); next(); });
      app.use((req, res, next) => { if (req.url.startsWith("/a")) return guard(req, res, next); next(); });
      app.get("/a", h);`),
  });
  expect([routesOf(api), problemsOf(api)]).toEqual([["GET /a"], ["unread-routes app.js:3", "incomplete /auth"]]);
});

test("a proxy to the project's own backend leaves no gap", async () => {
  const api = await extract({
    "api.js": app('for (const name of ["a", "b", "c", "d", "e"]) app.get("/api/" + name, h);'),
    "web.js": app(
      'const proxy = require("http-proxy-middleware");\napp.use("/api", proxy());\napp.use("/pay", proxy());',
    ),
  });
  expect(problemsOf(api)).toEqual(["unread-routes web.js:5", "incomplete /pay"]);
});
