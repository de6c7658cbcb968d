import { expect, test } from "vitest";
import { dtosOf, extract, parametersOf, signaturesOf } from "./support.js";

const withApp = (body: string) =>
  extract({
    "app.ts": `import express, { Request, RequestHandler, Response } from "express";\nconst app = express();\n${body}`,
  });

test("reads Express's generic types", async () => {
  const api = await withApp(`
    interface Login { email: string }
    interface Session { token: string }
    interface LoginRequest extends Request { body: Login }
    type Typed<T> = Request<{}, {}, T>;
    const viaVariable: RequestHandler<{}, Session, Login> = (req, res) => res.json(load());
    app.post("/a", (req: Request<{}, {}, Login, { next?: string }>, res: Response<Session>) => res.json(load()));
    app.post("/b", viaVariable);
    app.post<{}, Session[], Login>("/c", handler);
    app.post("/d", (req: LoginRequest, res) => res.status(204).send());
    app.post("/e", (req: Typed<Login>, res) => res.json(load()));`);
  expect(signaturesOf(api)).toEqual([
    "POST /a Login -> Session",
    "POST /b Login -> Session",
    "POST /c Login -> Session[]",
    "POST /d Login -> empty",
    "POST /e Login -> null",
  ]);
  expect(parametersOf(api)[0]).toEqual(["query next?: string"]);
  expect(api.endpoints.map(({ handler }) => handler)).toEqual([null, "viaVariable", "handler", null, null]);
});

test("reads what a handler binds and sends, and leaves error responses out", async () => {
  const api = await withApp(`
    import wrap from "express-async-handler";
    interface User { id: number }
    interface Draft { name: string }
    async function create(draft: Draft): Promise<User> { return db.insert(draft); }
    const guarded = (fn) => (req, res, next) => Promise.resolve(fn(req, res, next)).catch(next);
    app.post("/cast", wrap(async (req, res) => { const draft = req.body as Draft; res.status(201).json(await create(draft)); }));
    app.post("/passed", guarded(async (req, res) => {
      try { res.json({ ...(await create(req.body.draft)), fresh: true }); }
      catch (error) { res.status(StatusCodes.CONFLICT).json({ error }); }
    }));
    app.put("/read", (req, res) => {
      const { title, author: { name } } = req.body;
      if (req.query.dry) return res.json({ saved: false });
      res.json({ saved: true, at: \`\${title.trim()}\` });
    });`);
  expect(signaturesOf(api)).toEqual([
    "POST /cast Draft -> User",
    "POST /passed PostPassedRequest -> PostPassedResponse",
    "PUT /read PutReadRequest -> PutReadResponse",
  ]);
  expect(dtosOf(api)).toEqual({
    Draft: "name: string",
    PostPassedRequest: "draft?: Draft",
    PostPassedResponse: "id: number, fresh: boolean",
    PutReadRequest: "title?: null, author?: PutReadRequestAuthor",
    PutReadRequestAuthor: "name?: null, ...",
    PutReadResponse: "saved: boolean, at?: string",
    User: "id: number",
  });
  expect(parametersOf(api)[2]).toEqual(["query dry?: null"]);
});

test("reads validation, in the handler or before it", async () => {
  const api = await withApp(`
    import { z } from "zod";
    import { celebrate, Joi } from "celebrate";
    import { body } from "express-validator";
    const noteSchema = z.object({ text: z.string() });
    const validate = (schema) => (req, res, next) => { schema.parse(req); next(); };
    app.post("/a", (req, res) => res.json(noteSchema.parse(req.body)));
    app.post("/b", validate(z.object({ body: noteSchema, query: z.object({ n: z.coerce.number() }) })), h);
    app.post("/c", celebrate({ body: Joi.object().keys({ a: Joi.string().required(), b: Joi.array().items(Joi.number()) }) }), h);
    app.post("/d", [body("email").isEmail(), body("nick").optional()], h);`);
  expect(signaturesOf(api)).toEqual([
    "POST /a noteSchema -> noteSchema",
    "POST /b noteSchema -> null",
    "POST /c PostCRequest -> null",
    "POST /d PostDRequest -> null",
  ]);
  expect(dtosOf(api)).toEqual({
    PostCRequest: "a: string, b?: number[]",
    PostDRequest: "email: null, nick?: null, ...",
    noteSchema: "text: string",
  });
  expect(parametersOf(api)[1]).toEqual(["query n: number"]);
});

test("a body that is only partly known is open, and one that is sometimes unknown is unknown", async () => {
  const api = await withApp(`
    app.get("/a", (req, res) => res.json({ ...load(), id: 1 }));
    function fill(target): void { target.more = 1; }
    app.get("/c", (req, res) => { const body = { id: 1 }; fill(body); res.json(body); });
    app.get("/b", (req, res) => (req.query.x ? res.json(load()) : res.json({ id: 1 })));`);
  expect(signaturesOf(api)).toEqual([
    "GET /a null -> GetAResponse",
    "GET /b null -> null",
    "GET /c null -> GetCResponse",
  ]);
  expect(dtosOf(api)).toEqual({ GetAResponse: "id: number, ...", GetCResponse: "id: number, ..." });
});

const script = (body: string) =>
  extract({ "app.js": `const app = require("express")(), db = require("db");\n${body}` });

test("keeps a field whose value is state that is filled after start-up", async () => {
  const api = await script(`const cache = { settings: null };
    app.get("/a", (req, res) => res.json({ language: cache.settings.language, id: 1, password: undefined }));`);
  expect(dtosOf(api)).toEqual({ GetAResponse: "language: null, id: number" });
});

test("a response is open when a branch that sends one was ruled out", async () => {
  const api = await script(`const cache = { user: "none" };
    app.get("/a", (req, res) => { if (cache.user !== "none") return res.status(201).json({ merged: true }); res.json({ id: 1 }); });
    app.get("/b", (req, res) => { if (cache.user !== "none") return res.status(409).json({ error: "" }); res.json({ id: 1 }); });
    app.get("/c", (req, res) => { if (cache.user !== "none") return res.json({ id: 1 }); res.end(); });`);
  expect(signaturesOf(api)).toEqual([
    "GET /a null -> GetAResponse",
    "GET /b null -> GetBResponse",
    "GET /c null -> null",
  ]);
  expect(dtosOf(api)).toEqual({ GetAResponse: "id: number, ...", GetBResponse: "id: number" });
});

test("follows a library's callbacks, and its merges", async () => {
  const api = await script(`
    app.get("/a", (req, res) => db.query("", (error) => error ? res.status(500).json({ error }) : res.json({ rows: 1 })));
    app.get("/b", (req, res) => { const body = { id: 1 }; db.each(() => { body.seen = true; }); res.json(body); });
    app.get("/c", (req, res) => { const body = { id: 1 }; require("lodash").merge(body, db.extra); res.json(body); });`);
  expect(dtosOf(api)).toEqual({
    GetAResponse: "rows: number",
    GetBResponse: "id: number, seen: boolean",
    GetCResponse: "id: number, ...",
  });
});

test("a status holds only in the branch that sets it", async () => {
  const api =
    await script(`app.get("/a", (req, res) => { if (req.query.x) res.status(404); else res.json({ id: 1 }); });
    app.get("/b", (req, res) => { if (req.query.x) { res.status(404); res.json({ error: "" }); } else res.json({ id: 1 }); });`);
  expect(dtosOf(api)).toEqual({ GetAResponse: "id: number", GetBResponse: "id: number" });
});

test("a JavaScript class has the fields that its constructor assigns", async () => {
  const api = await script(`class Page { constructor(items) { this.items = items; this.total = 0; } }
    app.get("/a", (req, res) => res.json(new Page([])));`);
  expect(dtosOf(api)).toEqual({ Page: "items: null, total: null" });
});

test("members that a handler adds to a typed value are sent too", async () => {
  const api = await withApp(`interface User { id: number }
    async function load(): Promise<User> { return db.one(); }
    app.get("/a", async (req, res) => { const user = await load(); (user as any).online = true; res.json(user); });
    app.get("/b", async (req, res) => { const user = await load(); user.id = 2; res.json(user); });`);
  expect(signaturesOf(api)).toEqual(["GET /a null -> GetAResponse", "GET /b null -> User"]);
  expect(dtosOf(api)).toEqual({ GetAResponse: "id: number, online?: null", User: "id: number" });
});
