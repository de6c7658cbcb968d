// The tracer leaves out scripts and calls that cannot matter. These are the ones that do, although they look alike.
import { validateCode } from "@x/seam-validator";
import { describe, expect, test } from "vitest";
import { calls, checkWeb, codeFindings } from "./code-project.js";

describe("a function that did nothing once is run again", () => {
  test("when the state that it tests has changed", async () => {
    const page = `export class Page {
      tab = "home";
      start() { this.load(); }
      select(tab) { this.tab = tab; this.load(); }
      load() { if (this.tab === "orders") fetch("/api/orders"); }
    }`;
    expect(await calls(page)).toEqual(["GET /api/orders"]);
  });

  test("when it sets what a request is made of", async () => {
    const page = `export class Page {
      url = "/api/old";
      prepare() { this.url = "/api/orders"; }
      list() { this.prepare(); fetch(this.url); }
      add() { this.prepare(); fetch(this.url, { method: "POST" }); }
    }`;
    expect(await calls(page)).toEqual(["GET /api/orders", "POST /api/orders"]);
  });

  test("when it is given a path, from each place that names one", async () => {
    const page = `const send = (path) => { fetch(path); };
      export const a = () => send("/api/orders");
      export const b = () => send("/api/orders");`;
    const { calls: found } = await checkWeb(page);
    expect(found.map(({ sourceFile }) => sourceFile)).toEqual(["web/a.ts:2", "web/a.ts:3"]);
  });
});

test("a counter that starts as null spells no word in a path", async () => {
  const page = "export function next() { const last = null; fetch(`/api/orders/${last + 1}`); }";
  expect(await calls(page)).toEqual(["GET /api/orders/${value}"]);
});

test("what a function reads only to make an error is not held to the response", async () => {
  const files = {
    "api/app.js": 'require("express")().get("/api/orders", (q, r) => r.json({ total: 1 }));',
    "web/errors.ts": "export const failure = (body) => new Error(body.reason.text);",
    "web/a.ts": `import { failure } from "./errors";
      export async function load(isWanted) { const body = await (await fetch("/api/orders")).json(); if (!isWanted) throw failure(body); return body.totl; }`,
  };
  expect(codeFindings(await validateCode({ files }))).toEqual(["!response-field totl @web/a.ts:2"]);
});

test("a flag that is a constant still rules out a call, and one that is measured does not", async () => {
  const web = {
    "flags.ts": "export const isOn = (): boolean => false; export const isLong = (text): boolean => text.length > 9;",
    "a.ts": `import { isLong, isOn } from "./flags";
      export function load(text) { if (isOn()) fetch("/api/old"); if (isLong(text)) fetch("/api/orders"); }`,
  };
  expect(await calls(web)).toEqual(["GET /api/orders"]);
});

test("a method and a URL that one test picks go together", async () => {
  const page = `const api = { post: (url) => fetch(url, { method: "POST" }), put: (url) => fetch(url, { method: "PUT" }) };
    export const save = (isNew, id) => api[isNew ? "post" : "put"](isNew ? "/api/orders" : "/api/orders/" + id);`;
  expect(await calls(page)).toEqual(["POST /api/orders", "PUT /api/orders/${id}"]);
});

test("what a client hands to its interceptors is no second request", async () => {
  const page = `const intercept = (request) => request;
    const send = (request) => fetch(import.meta.env.API_URL + "/api" + intercept({ ...request, method: "GET" }).url);
    export const load = () => send({ url: "/orders" });`;
  const { calls: found, basePaths } = await checkWeb(page);
  expect([found.map(({ path }) => path), basePaths]).toEqual([["/api/orders"], []]);
});

test("a request that is not followed counts beside one with another method for the same path", async () => {
  const page = `const api = { post: (url, body) => window.bridge(url, body) };
    async function add(path, order) {
      await api.post(path, order);
      return fetch(path);
    }
    export const save = () => add("/api/orders", {});`;
  expect(await calls(page)).toEqual(["GET /api/orders", "POST /api/orders"]);
});

test("a miss through interceptors that may change it is reported with its own method and its base", async () => {
  const page = `class Client {
      interceptors = [];
      send(config) {
        for (const intercept of this.interceptors) config = intercept(config);
        return fetch(config.url.startsWith("http") ? config.url : "/api" + config.url, { method: config.method || "GET" });
      }
    }
    const client = new Client();
    export const add = () => client.send({ url: "/wishes", method: "POST" });`;
  expect(codeFindings(await checkWeb(page))).toEqual(["!endpoint-missing POST /api/wishes @web/a.ts:9"]);
});

test("a request that a service worker clones and passes on is no call", async () => {
  const worker = 'addEventListener("fetch", (event) => fetch(event.request.clone())); fetch("/api/orders");';
  expect(await calls(worker)).toEqual(["GET /api/orders"]);
});

test("a script with an angle-bracket cast is read whole", async () => {
  const result = await checkWeb('const path = <string>"/api/orders"; export const load = <T>(n: T) => fetch(path);');
  expect([result.calls.map(({ path }) => path), result.diagnostics]).toEqual([["/api/orders"], []]);
});

test.each([
  ['"/api"', "GET /api/orders"],
  ["import.meta.env.API ?? '/api'", "GET /api/orders"],
])("a call that only sets a base to %s in another script is followed", async (base, expected) => {
  const web = {
    "config.ts": `export const config = { base: "/old" }; const apply = () => { config.base = ${base}; }; export function start() { apply(); }`,
    "a.ts":
      'import { config, start } from "./config"; export function load() { start(); fetch(config.base + "/orders"); }',
  };
  expect(await calls(web)).toEqual([expected]);
});

describe("a script that names no path is traced", () => {
  const client = "export class Client { update(path) { return fetch(path, { method: 'PATCH' }); } }";
  const routes = 'export const ORDER = "/api/orders/" + id;';
  const using = (imports: string, object: string) => ({
    "lib/client.ts": client,
    "lib/index.ts": 'export * from "./client";',
    "lib/made.ts": 'import { Client } from "./index"; export const made = new Client();',
    "routes.ts": routes,
    "a.ts": `${imports}; import { ORDER } from "./routes"; export const save = (given: Client) => ${object}.update(ORDER);`,
  });

  test.each([
    ["through other modules", 'import { made } from "./lib/made"', "made"],
    ["by its type alone", 'import type { Client } from "./lib"', "given"],
    ["by require", 'const { made } = require("./lib/made")', "made"],
  ])("when it reaches a sender %s", async (_, imports, object) => {
    expect(await calls(using(imports, object))).toEqual(["PATCH /api/orders/${id}"]);
  });

  test("when it calls a generated function that spreads its options over the path", async () => {
    const web = {
      "sdk.ts":
        'import { client } from "generated"; export const addOrder = (options) => client.post({ url: "/api/orders", ...options });',
      "a.ts": 'import { addOrder } from "./sdk"; export const save = (body) => addOrder({ body });',
    };
    expect(await calls(web)).toEqual(["POST /api/orders"]);
  });

  test("when it calls a verb with no arguments on a tree of endpoints", async () => {
    const web = {
      "tree.ts":
        "const at = (send, url) => ({ get: () => send(url) }); export const tree = (send = fetch) => ({ orders: at(send, `${base}/api/orders`) });",
      "a.ts": 'import { tree } from "./tree"; export const load = () => tree().orders.get();',
    };
    expect(await calls(web)).toEqual(["GET /api/orders"]);
  });

  test("when it calls a client that another script made, whatever its name", async () => {
    const web = {
      "http.ts": 'import axios from "axios"; export default axios.create();',
      "routes.ts": routes,
      "a.ts":
        'import server from "./http"; import { ORDER } from "./routes"; export const save = () => server.patch(ORDER);',
    };
    expect(await calls(web)).toEqual(["PATCH /api/orders/${id}"]);
  });
});

test("a closure from another script is run for the client that it holds", async () => {
  const web = {
    "actions.ts": "export const actionsOf = (source) => ({ refresh() { source.all(); } });",
    "a.ts": `import { actionsOf } from "./actions"; const sourceOf = (path) => ({ all: () => fetch(path) });
      export function load() { actionsOf(sourceOf("/api/orders")).refresh(); }`,
    "b.ts": 'export const source = (path) => ({ all: () => fetch(path, { method: "POST" }) });',
    "c.ts": `import { actionsOf } from "./actions"; import { source } from "./b";
      export function add() { actionsOf(source("/api/orders")).refresh(); }`,
  };
  expect(await calls(web)).toEqual(["GET /api/orders", "POST /api/orders"]);
});

test("the calls of client and server tests are no part of the product", async () => {
  const gone = 'fetch("/api/gone");';
  const result = await checkWeb({ "a.ts": 'fetch("/api/orders");', "a.clienttest.ts": gone, "a.servertest.ts": gone });
  expect(codeFindings(result)).toEqual([]);
});

test.each([
  ["the rows of a table of endpoints", '[{ method: "PUT", path: "/api/gone" }].map((row) => row.path);'],
  ["Node's request to another host", 'http.request({ hostname: "127.0.0.1", path: "/session/a", method: "POST" });'],
])("%s is no call", async (_, code) => {
  expect(await calls(`${code} fetch("/api/orders");`)).toEqual(["GET /api/orders"]);
});

test("a URL that is not set yet is no path", async () => {
  const script = `export function f(form) { let url = null; if (form) url = form.dataset.url; fetch(url + "?a=1"); fetch("/api/orders"); }`;
  expect(codeFindings(await checkWeb(script)).filter((finding) => finding.startsWith("!"))).toEqual([]);
});

test("a method and a URL that the same state picks go together", async () => {
  const page = `export const page = () => ({
    editing: null,
    edit(row) { this.editing = row; },
    save() { fetch(this.editing ? \`/api/orders/\${this.editing.id}\` : "/api/orders", { method: this.editing ? "PUT" : "POST" }); },
  });`;
  expect(await calls(page)).toEqual(["POST /api/orders", "PUT /api/orders/${id}"]);
});

test("a body with a `host` is no request to another host", async () => {
  const script = 'import { client } from "sdk"; client.post("/api/orders", { host: "db1" });';
  expect(await calls(script)).toEqual(["POST /api/orders"]);
});
