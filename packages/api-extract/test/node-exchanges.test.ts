// A closed shape and a required field can block a client, so each must hold for every request.
import { describe, expect, test } from "vitest";
import { bindingsOf, factsOf, queriesOf, requestsOf, responsesOf } from "./facts-support.js";

const IMPORTS = `import express from "express"; import Joi from "joi"; import * as yup from "yup"; import { z } from "zod";
  import { body, check, validationResult } from "express-validator"; import { db, library } from "some-library";
  const app = express(); const Pet = z.object({ name: z.string(), kind: z.enum(["cat", "dog"]) });`;

/** `before` is top-level code, and `middleware` the route's. */
const route = (code: string, before = "", middleware = "") =>
  factsOf({ "app.ts": `${IMPORTS}\n${before}\napp.post("/a", ${middleware} async (req, res, next) => { ${code} });` });
const response = async (...given: Parameters<typeof route>) => responsesOf(await route(...given))["POST /a"];
const request = async (code: string, before = "", middleware = "") =>
  requestsOf(await route(`${code} res.json({});`, before, middleware))["POST /a"];

describe("a response has the keys of every path that a request may take", () => {
  test.each([
    ["a module's flag", "if (state.on) out.x = 1;", "const state = { on: false };"],
    ["a module's list", "for (const each of plugins) out.x = 1;", "const plugins = [];"],
    [
      "a module's status",
      'if (job.status === "done") out.x = 1;',
      'const job = { status: "new" }; const end = () => (job.status = "done");',
    ],
    [
      "a service's field",
      "if (service.isOn()) out.x = 1;",
      "class S { on = false; isOn() { return this.on; } } const service = new S();",
    ],
    [
      "a loop's second pass",
      "let seen = false; for (const row of db.rows()) { if (seen) out.x = 1; seen = true; }",
      "",
    ],
    [
      "a callback that never runs",
      "let seen = false; db.rows().forEach(() => { seen = true; }); if (!seen) out.x = 1;",
      "",
    ],
    [
      "a list that stays empty",
      "const found = []; for (const row of db.rows()) found.push({}); if (!found[0]) out.x = 1;",
      "",
    ],
    ["a promise that fails", "await db.save().catch(() => { out.x = 1; });", ""],
  ])("%s", async (_, code, before) => {
    expect(await response(`const out = { a: 1 }; ${code} res.json(out);`, before)).toBe("{a: number, x: number}");
  });

  test("a getter, and what the route's middleware sends", async () => {
    expect(await response("res.json({ a: 1, get x() { return 1; } });")).toBe("{a: number, x: ?}");
    const cached = "(req, res, next) => (db.has() ? res.json({ x: 1 }) : next()),";
    expect(await response("res.json({ a: 1 });", "", cached)).toBe("{x: number, a: number}");
  });

  test("an option that the caller does not give still rules a branch out", async () => {
    const helper = "const ok = (res, a, meta) => res.json(meta ? { a, meta } : { a });";
    expect(await response("ok(res, 1);", helper)).toBe("{a: number}");
  });
});

describe("a response is open when code that was not followed may add to it", () => {
  test.each([
    ["library.insertOne(out);", ""],
    ["enrich([out]);", "function enrich(items): void { items[0].x = 1; }"],
    ["[out][req.body.index].x = 1;", ""],
    ["const byId = {}; byId[req.body.id] = out;", ""],
    ["Object.assign(req.body.b ? out : {}, db.more());", ""],
    ["if (req.body.b) return next();", ""],
    ["if (req.body.b) return library(req, res);", ""],
    ["if (req.body.b) return res.status(req.body.code).json({ x: 1 });", ""],
    ["Object.assign(out, defaults);", "const defaults = {};"],
    ["", 'app.set("json replacer", library);'],
    ["", 'import mung from "express-mung"; app.use(mung.json(library));'],
    [
      "",
      "app.use((req, res, next) => { const { json } = res; res.json = (data) => json.call(res, { data }); next(); });",
    ],
  ])("%s %s", async (code, before) => {
    expect(await response(`const out = { a: 1 }; ${code} res.json(out);`, before)).toBe("{a: number, ...}");
  });

  test.each(["res.json({ a: 1, toJSON: () => ({}) });", "res.send(JSON.stringify({ a: 1 }, library));"])(
    "and unknown when it is serialized in another way: %s",
    async (code) => expect(await response(code)).toBe("?"),
  );

  test("a middleware that only logs what is sent leaves it closed", async () => {
    const logger = `app.use((req, res, next) => { const original = res.json;
      res.json = function (sent, ...rest) { console.log(sent); return original.apply(res, [sent, ...rest]); }; next(); });`;
    expect(await response("res.json({ a: 1 });", logger)).toBe("{a: number}");
  });
});

describe("rows have the keys that their query names", () => {
  const PETS = `import { pgTable, text } from "drizzle-orm/pg-core";
    const pets = pgTable("pets", { id: text("id"), ownerId: text("owner_id") });`;
  test.each([
    ["await db.select().from(pets).where(library).limit(1)", "list<{id: ?, ownerId: ?}>"],
    ["await db.select({ key: pets.id }).from(pets).leftJoin(library)", "list<{key: ?}>"],
    ["await db.select().from(pets).leftJoin(library)", "?"],
    ["(await db.insert(pets).values({}).returning())[0]", "{id: ?, ownerId: ?}"],
    ["(await db.select().from(pets)).map(({ ownerId, ...pet }) => ({ ...pet, age: 1 }))", "list<{id: ?, age: number}>"],
    ["await db.pet.findMany({ select: { id: true, secret: false } })", "list<{id: ?}>"],
    ["await db.pet.findUnique({ where: {}, select: { id: true } })", "{id: ?}"],
    ["await db.pet.findMany({ include: { owner: true } })", "?"],
  ])("%s", async (query, expected) => {
    expect(await response(`res.json(${query});`, PETS)).toBe(expected);
  });
});

describe("a schema's rules hold only if a request that fails them is refused", () => {
  const ENFORCED = '{name!: string, kind!: "cat"|"dog"}';
  const guard = (check: string) => `const validate = (schema) => (req, res, next) => { ${check}; next(); };`;

  test.each([
    ["Pet.parse(req.body);"],
    ["if (!Pet.safeParse(req.body).success) return res.status(400).end();"],
    ["try { Pet.parse(req.body); } catch (error) { return next(error); }"],
    ["assertPet(req);", "function assertPet(req) { if (Pet.safeParse(req.body).error) throw new Error(); }"],
  ])("enforced: %s", async (code, before = "") => {
    expect(await request(code, before)).toBe(ENFORCED);
  });

  test("enforced by a middleware", async () => {
    expect(await request("", guard("req.body = schema.parse(req.body)"), "validate(Pet),")).toBe(ENFORCED);
  });

  test.each([
    ["Pet.safeParse(req.body);"],
    ["try { Pet.parse(req.body); } catch {}"],
    ["await Pet.parseAsync(req.body).catch(() => null);"],
    ["if (req.query.strict) Pet.parse(req.body);"],
    ["if (await db.isDraft()) return res.json({}); Pet.parse(req.body);"],
    ["Pet.catch({}).parse(req.body);"],
    ["Pet.parse({ ...req.body, ...req.params });"],
    ["library(req.body); Pet.parse(req.body);"],
    ["Object.assign(req.body, db.defaults()); Pet.parse(req.body);"],
    ["Pet.parse(req.body);", 'app.use((req, res, next) => { req.body.name ??= "x"; next(); });'],
    ["", guard("console.log(schema)"), "validate(Pet),"],
    ["", guard("schema.parse(req.body.data)"), "validate(Pet),"],
    ["", guard("schema.parse(req.body)"), "process.env.LAX ? [] : validate(Pet),"],
  ])("not enforced: %s %s %s", async (...given) => {
    expect(await request(...given)).toMatch(/^\{name: \?, kind: \?(, \.\.\.)?\}$/);
  });

  test.each([
    ['req.body.name = "x"; Pet.parse(req.body);', '{name: string, kind!: "cat"|"dog"}'],
    ["Pet.omit(db.hidden()).parse(req.body);", '{name: string, kind: "cat"|"dog"}'],
    ["z.object({ name: z.string().or(z.undefined()) }).parse(req.body);", "{name: ?}"],
    ['await yup.object({ name: yup.string().default("x").required() }).validate(req.body);', "{name: string}"],
    [
      'await Joi.object({ name: Joi.string().required() }).rename("nick", "name").validateAsync(req.body);',
      "{name: ?, ...}",
    ],
    [
      "if (Joi.object({ name: Joi.string().required() }).validate(req.body).error) return res.sendStatus(400);",
      "{name!: string}",
    ],
  ])("%s", async (code, expected) => expect(await request(code)).toBe(expected));

  test("a schema that takes no body at all", async () => {
    const facts = await route("Pet.optional().parse(req.body); res.json({});");
    expect(bindingsOf(facts)).toEqual({ "POST /a": "validates optionalBody closedQuery" });
  });

  test("express-validator's checks count only if their result is looked at", async () => {
    const checks = `[body("id").isInt(), body("kind").optional().isIn(["cat"]), body("age").default(1).isInt(), check("q").exists()],`;
    const refuse = "if (!validationResult(req).isEmpty()) return res.sendStatus(400);";
    expect(await request(refuse, "", checks)).toBe('{id!: ?, kind: "cat", age: ?, q: ?}');
    expect(await request("", "", checks)).toBe("{id: ?, kind: ?, age: ?, q: ?}");
  });
});

describe("what a handler checks by hand", () => {
  const FAIL = "return res.sendStatus(400);";
  test.each([
    [`if (!a || !b) ${FAIL}`, "{a!: ?, b!: ?}"],
    [`if (!a && !b) ${FAIL}`, "{a: ?, b: ?}"],
    [`if (typeof a !== "string") throw new Error(); if (b) library(b);`, "{a!: ?, b: ?}"],
    [`if (b === "full" && !a) ${FAIL}`, "{a: ?, b: ?}"],
    ["if (!a) return res.json({ ok: false });", "{a: ?, b: ?}"],
    [`if (!(a || req.query.a)) ${FAIL}`, "{a: ?, b: ?}"],
    [`if (!["x", "y"].includes(a)) ${FAIL}`, '{a: "x"|"y", b: ?}'],
    [`if (a && a !== "all" && !["x"].includes(a)) ${FAIL}`, '{a: "x"|""|"all", b: ?}'],
    ['const kind = ["x"].includes(a) ? a : "x";', "{a: ?, b: ?}"],
  ])("%s", async (code, expected) => {
    expect(await request(`const { a, b } = req.body; ${code}`)).toBe(expected);
  });

  test("a search parameter that is absent is null", async () => {
    const facts = await factsOf({
      "app/a/route.ts": `export function GET(request) {
        const { searchParams } = new URL(request.url), id = searchParams.get("id"), sort = searchParams.get("sort");
        if (!id || (sort !== null && typeof sort !== "string")) return Response.json({}, { status: 400 });
        return Response.json([]); }`,
    });
    expect(queriesOf(facts)).toEqual({ "GET /a": "id!: ?, sort: ?" });
  });
});
