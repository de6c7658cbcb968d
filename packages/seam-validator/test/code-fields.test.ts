import { validateCode } from "@x/seam-validator";
import { describe, expect, test } from "vitest";
import { codeFindings } from "./code-project.js";

const express = (code: string) => ({ "api/app.js": `const app = require("express")();\n${code}\napp.listen(3000);` });
const fastapi = (code: string) => ({
  "api/main.py": `from typing import Literal\nfrom fastapi import FastAPI\nfrom pydantic import BaseModel\napp = FastAPI()\n${code}`,
});

const IMPORTS = `import axios from "axios"; import { useEffect, useState, memo } from "react"; import { useMutation, useQuery } from "@tanstack/react-query";`;

async function check(backend: Record<string, string>, web: string, more: Record<string, string> = {}) {
  const result = await validateCode({ files: { ...backend, "web/a.tsx": `${IMPORTS}\n${web}`, ...more } });
  return codeFindings(result).map((finding) => finding.replace(" @web/a.tsx:2", ""));
}

/** `«wrong|right»` marks what differs between a client with a bug and its twin. */
async function twins(backend: Record<string, string>, web: string, more: Record<string, string> = {}) {
  const side = (pick: string) => {
    const fill = (text: string) => text.replace(/«([^|]*)\|([^»]*)»/g, pick);
    return check(
      backend,
      fill(web),
      Object.fromEntries(Object.entries(more).map(([file, text]) => [file, fill(text)])),
    );
  };
  return { wrong: await side("$1"), right: await side("$2") };
}

const PETS = express(`app.get("/pet", (q, r) => r.json({ id: 1, petName: "a", owner: { id: 1 } }));
app.get("/pets", (q, r) => r.json([{ id: 1, petName: "a" }]));
app.get("/toy", (q, r) => r.json({ id: 1, colour: "red" }));
app.post("/scan", (q, r) => r.json({ totals: { ok: 1 } }));`);

describe("a field that is read and not sent blocks", () => {
  test.each([
    [
      "directly",
      'export async function f() { const { data } = await axios.get("/pet"); return data.«pet_name|petName» }',
    ],
    [
      "by destructuring",
      'export async function f() { const { «pet_name|petName» } = await (await fetch("/pet")).json() }',
    ],
    [
      "after a test of the status",
      'export async function f() { const r = await fetch("/pet"); if (!r.ok) throw 1; return (await r.json()).«pet_name|petName» }',
    ],
    [
      "from text that is parsed",
      'fetch("/pet").then((r) => r.text()).then((text) => JSON.parse(text).«pet_name|petName»)',
    ],
    ["in a list", 'axios.get("/pets").then((r) => r.data.filter((p) => p.id).map((p) => p.«pet_name|petName»))'],
    [
      "through state",
      'export function A() { const [pets, set] = useState([]); useEffect(() => { axios.get("/pets").then((r) => set(r.data)) }, []); return <>{pets.map((p) => p.«pet_name|petName»)}</> }',
    ],
    [
      "through a setter that is handed on",
      'export function A() { const [pet, set] = useState(null); useEffect(() => { fetch("/pet").then((r) => r.json()).then(set) }); return <p>{pet?.«pet_name|petName»}</p> }',
    ],
    [
      "through a query and props",
      'const Card = memo(({ pet }) => <p>{pet.«pet_name|petName»}</p>); export function A() { const { data } = useQuery({ queryFn: async () => (await axios.get("/pet")).data }); return <Card pet={data} /> }',
    ],
    [
      "behind an interceptor that unwraps",
      'const http = axios.create(); http.interceptors.response.use((r) => r.data); http.get("/pet").then((pet) => pet.«pet_name|petName»)',
    ],
  ])("%s", async (_, web) => {
    expect(await twins(PETS, web)).toEqual({ wrong: ["!response-field pet_name"], right: [] });
  });

  test("through a service, a hook and a component in three files", async () => {
    const more = {
      "web/service.ts": 'export const pets = { loadAll: () => fetch("/pets").then((r) => r.json()) };',
      "web/hook.ts": `import { useEffect, useState } from "react"; import { pets } from "./service";
        export function usePets() { const [all, set] = useState([]); useEffect(() => { pets.loadAll().then((found) => set(found)) }); return { all } }`,
    };
    const web =
      'import { usePets } from "./hook"; export const A = () => usePets().all.map((p) => <p>{p.«pet_name|petName»}</p>)';
    expect(await twins(PETS, web, more)).toEqual({ wrong: ["!response-field pet_name"], right: [] });
  });

  test("when it is nested, and read in a mutation's onSuccess", async () => {
    const web =
      'export const useScan = () => useMutation({ mutationFn: () => axios.post("/scan"), onSuccess: (r) => alert(r.data.totals.«started|ok») })';
    expect(await twins(PETS, web)).toEqual({ wrong: ["!response-field totals.started"], right: [] });
  });

  test("when only the client's type shows that it is meant for this response", async () => {
    const backend = fastapi('class Pet(BaseModel):\n    name: str\n@app.get("/pets")\ndef all() -> list[Pet]: ...');
    const web =
      'interface Pet { «nick|name»: string } axios.get<Pet[]>("/pets").then((r) => r.data.map((p) => p.«nick|name»))';
    expect(await twins(backend, web)).toEqual({ wrong: ["!response-field nick"], right: [] });
  });

  test("when a Go struct has no tags", async () => {
    const backend = {
      "api/m.go": `package main\nimport "github.com/gin-gonic/gin"\ntype Pet struct { PetName string }\ntype wire struct { PetName string \`json:"pet_name"\` }
func main() { r := gin.Default(); r.GET("/pet", func(c *gin.Context) { c.JSON(200, Pet{}) }); r.GET("/wire", func(c *gin.Context) { c.JSON(200, wire(Pet{})) }) }`,
    };
    expect(await twins(backend, 'axios.get("/«pet|wire»").then((r) => r.data.pet_name)')).toEqual({
      wrong: ["!response-field pet_name"],
      right: [],
    });
  });
});

describe("a read is no finding", () => {
  test.each([
    ["with a fallback", 'axios.get("/pet").then(({ data }) => data.petName ?? data.pet_name ?? data.label)'],
    ["before an optional call", 'axios.get("/pet").then(({ data }) => data.id + data.count?.toFixed())'],
    [
      "in a helper whose type has it optional",
      'const isCat = (p: { kind?: string }) => p.kind === "cat"; axios.get("/pet").then(({ data }) => data.id + isCat(data))',
    ],
    ["behind a test", 'axios.get("/pet").then(({ data }) => data.vet && data.vet.name + data.vetName)'],
    [
      "on an error branch",
      'export async function f() { const r = await fetch("/pet"); const body = await r.json(); if (!r.ok) throw new Error(body.error_code); return body.id }',
    ],
    [
      "of either spelling",
      'axios.get("/pet").then(({ data }) => data.id + (data.pet_name ?? data.petName ?? data.name))',
    ],
    [
      "where a field is absent",
      'axios.get("/pet").then(({ data }) => { if (data.id) return data.id; else alert(data.reason) })',
    ],
    [
      "of a list that may be none",
      'axios.get("/pet").then(({ data }) => data.id + (Array.isArray(data.tags) && data.tags.length))',
    ],
    [
      "for another status",
      'export async function f() { const r = await fetch("/pet"); const body = await r.json(); return r.status === 409 ? body.clash : body.id }',
    ],
    [
      "of one of two responses",
      'export async function f(a) { const { data } = a ? await axios.get("/pet") : await axios.get("/toy"); return a ? data.petName : data.colour }',
    ],
    [
      "of a field that the client adds",
      'axios.get("/pets").then(({ data }) => { data.forEach((p) => { p.isOpen = false }); return data.map((p) => p.id + p.isOpen) })',
    ],
    [
      "of a field that is declared optional",
      'axios.get<{ id: number; note?: string }>("/pet").then(({ data }) => data.id + data.note)',
    ],
    [
      "behind an interceptor that converts keys",
      'const http = axios.create(); http.interceptors.response.use((r) => { r.data = snake(r.data); return r }); http.get("/pet").then((r) => r.data.pet_name)',
    ],
    [
      "behind a library that converts keys",
      'import convert from "axios-case-converter"; const http = axios.create(); convert(http); http.get("/pet").then((r) => r.data.pet_name)',
    ],
  ])("%s", async (_, web) => {
    expect(await check(PETS, web)).toEqual([]);
  });
});

test.each([
  ["fallback-read", PETS, 'axios.get("/pet").then(({ data }) => data.pet_name || "-")'],
  [
    "shape-open",
    express('app.get("/pet", (q, r) => r.json({ ...row(), petName: 1 }));'),
    'axios.get("/pet").then(({ data }) => data.pet_name + data.age)',
  ],
  [
    "fallback-read",
    PETS,
    'import { z } from "zod"; axios.get("/pet").then(({ data }) => z.object({}).parse(data).pet_name)',
  ],
  ["other-shape", PETS, 'axios.get("/toy").then(({ data }) => data.result)'],
  [
    "declared-only",
    PETS,
    'interface Pet { pet_name: string } const get = <T,>(url) => axios.get<T>(url); get<Pet>("/pet"); export const show = (p: Pet) => p.pet_name',
  ],
  [
    "extra-key",
    fastapi('@app.get("/pets")\ndef all(page: int = 1): ...'),
    'axios.get("/pets", { params: { offset: 10, t: 1 } })',
  ],
])("the doubt %s makes it a warning", async (doubt, backend, web) => {
  const { blockers, warnings } = await validateCode({ files: { ...backend, "web/a.tsx": `${IMPORTS}\n${web}` } });
  expect({ blockers, doubts: warnings.map(({ doubts }) => doubts) }).toEqual({ blockers: [], doubts: [[doubt]] });
});

describe("what is sent", () => {
  const ADD = fastapi(`class Pet(BaseModel):
    name: str
    size: Literal["small", "big"] = "big"
    age: int = 0
    owner_id: int | None = None
@app.post("/pets")
def add(p: Pet): ...
@app.get("/pets")
def find(kind: str, page_size: int = 1): ...`);

  test.each([
    ['axios.post("/pets", { name, size: "«huge|small»" })', "!request-value size"],
    ['axios.post("/pets", { name: «({ first })|JSON.stringify({ first })» })', "!request-value name"],
    ['axios.post("/pets", { name, age: "«old|3»" })', "!request-value age"],
    ['axios.post("/pets", { «age: 1|name» })', "!request-required name"],
    ['fetch("/pets", { method: "POST"«|, body: JSON.stringify({ name })» })', "!request-required name"],
    [
      'fetch("/pets", { method: "POST", body: JSON.stringify({ name, «ownerId|owner_id»: 1 }) })',
      "!request-field ownerId",
    ],
    ['axios.get("/pets"«|, { params: { kind } }»)', "!request-required kind"],
    ["fetch(`/pets?kind=a&«pageSize|page_size»=${size}`)", "!query-parameter pageSize"],
    [
      'const q = new URLSearchParams({ kind }); if (a) q.set("«pageSize|page_size»", a); fetch(`/pets?${q}`)',
      "!query-parameter pageSize",
    ],
  ])("%s", async (web, finding) => {
    expect(await twins(ADD, web)).toEqual({ wrong: [finding], right: [] });
  });

  test.each([
    "Object.keys(params).forEach((key) => url.searchParams.append(key, params[key]));",
    "for (const [key, value] of Object.entries(params)) url.searchParams.set(key, value);",
    "url.search = new URLSearchParams(params).toString();",
    "const { searchParams } = url; for (const key in params) searchParams.set(key, params[key]);",
    "addParams(url.searchParams, params);",
  ])("a query may be written into a URL: %s", async (write) => {
    for (const base of ['"http://localhost:8000"', 'isDesktop ? "http://127.0.0.1:8000" : location.origin']) {
      const web = `function get(path, params) { const url = new URL(path, ${base}); ${write} return fetch(url.toString()); }
        export const find = (kind) => get("/pets", { kind });`;
      expect(await check(ADD, web)).toEqual([]);
    }
  });

  test.each([
    'axios.post("/pets", { ...form, age: 1 })',
    'axios.post("/pets", { name, unrelated: 1, size: "" })',
    'const body = {}; if (a) body.name = a; axios.post("/pets", body)',
    'export class Form { pet = {}; save() { axios.post("/pets", this.pet) } }',
    "fetch(`/pets?${query}`)",
    'const http = axios.create(); http.interceptors.request.use((c) => { c.params = { ...c.params, kind }; return c }); http.get("/pets")',
  ])("is not doubted in %s", async (web) => {
    expect(await check(ADD, web)).toEqual([]);
  });

  test("is compared with what an Express handler takes from the body", async () => {
    const backend = express('app.put("/pet", (q, r) => { const { owner_id } = q.body; r.json({ owner_id }); });');
    expect(await twins(backend, 'axios.put("/pet", { «ownerId|owner_id»: 1 })')).toEqual({
      wrong: ["!request-field ownerId"],
      right: [],
    });
  });
});

test("a trailing slash counts where a catch-all stops the redirect", async () => {
  const route = '@app.post("/pets/")\ndef add(): ...\n';
  const web = 'axios.post("/pets«|/»")';
  expect(await twins(fastapi(`${route}@app.get("/{rest:path}")\ndef page(rest: str): ...`), web)).toEqual({
    wrong: ["!trailing-slash POST /pets"],
    right: [],
  });
  expect(await twins(fastapi(route), web)).toEqual({ wrong: [], right: [] });
});

test.each([
  "const link = (id) => `/api«|/v1»/files/${id}`; export const A = ({ id }) => <a href={link(id)} />",
  "export const open = (id) => window.open(`/api«|/v1»/files/${id}`)",
  "export const go = (id) => { location.href = `/api«|/v1»/files/${id}` }",
])("a link to the API is a use: %s", async (web) => {
  const backend = express('app.get("/api/v1/files/:id", h); app.get("/api/v1/files", h);');
  expect(await twins(backend, `fetch("/api/v1/files"); export const B = () => <a href="/about" />; ${web}`)).toEqual({
    wrong: ["!endpoint-missing GET /api/files/${id}"],
    right: [],
  });
});

test("a link is reported where its start is put before a shared path", async () => {
  const backend = express('app.get("/api/v1/files/:id", h); app.get("/api/v1/files", h);');
  const web = `import { PATHS } from "./paths"; fetch("/api/v1/files"); const link = (id) => \`/api«|/v1»\${PATHS.file(id)}\`; export const A = ({ id }) => <a href={link(id)} />`;
  expect(
    await twins(backend, web, { "web/paths.ts": "export const PATHS = { file: (id) => `/files/${id}` };" }),
  ).toEqual({
    wrong: ["!endpoint-missing GET /api/files/${id}"],
    right: [],
  });
});

test("a setting that is tidied before use is one client in all of a server's files", async () => {
  const call = (path: string) =>
    `import { STORE } from "../../../env"; export const GET = () => fetch(\`\${STORE}${path}\`);`;
  const { blockers } = await validateCode({
    files: {
      ...fastapi('@app.get("/files/all")\ndef a(): ...\n@app.get("/files/recent")\ndef b(): ...'),
      "web/package.json": '{"dependencies":{"next":"15"}}',
      "web/env.ts": 'export const STORE = process.env.STORE_URL.replace(/[;,]+$/gu, "");',
      "web/app/api/a/route.ts": call("/files/all"),
      "web/app/api/b/route.ts": call("/files/recent"),
      "web/app/api/c/route.ts": call("/files/gone"),
    },
  });
  expect(blockers.map(({ subject }) => subject)).toEqual(["GET /files/gone"]);
});

test.each([
  ["qs.stringifyUrl({ url: '/pets', query: { kind } })", []],
  ["qs.stringifyUrl({ url: '/pets', query: convert(params) })", []],
  ["withQuery('/pets', { kind })", []],
  ["withQuery('/pets', {})", ["!request-required kind"]],
])("the query that %s adds counts", async (url, expected) => {
  const backend = fastapi('@app.get("/pets")\ndef pets(kind: str): ...');
  expect(await check(backend, `export const f = (kind, params) => fetch(${url});`)).toEqual(expected);
});

test("the type of what a mapper makes of a response is not expected of the server", async () => {
  const web = `interface Pet { pet_name: string }
    function fromJson(json): Pet { if (json == null) return json; return { pet_name: json.«name|petName» }; }
    export const load = async (): Promise<Pet> => fromJson((await axios.get("/pet")).data);
    export const show = (pet: Pet) => pet.pet_name;`;
  expect(await twins(PETS, web)).toEqual({ wrong: ["!response-field name @web/a.tsx:3"], right: [] });
});

test.each(["data", "data.map((order) => order)"])(
  "flatMap over %s gives the items of the inner lists",
  async (orders) => {
    const backend = express('app.get("/orders", (q, r) => r.json([{ id: 1, files: [{ fileName: "a" }] }]));');
    const web = `axios.get("/orders").then(({ data }) => ${orders}.flatMap((order) => order.files).map((file) => file.«file_name|fileName»))`;
    expect(await twins(backend, web)).toEqual({ wrong: ["!response-field files.file_name"], right: [] });
  },
);

describe("a Supabase function that is invoked", () => {
  const GREET = {
    "supabase/functions/greet/index.ts": `Deno.serve(async (req) => {
      const { pet_name } = await req.json();
      return new Response(JSON.stringify({ greeting: "Hi " + pet_name }));
    });`,
  };
  const client = `import { createClient } from "@supabase/supabase-js"; const db = createClient(url, key); db.functions.invoke("greet", { body });`;

  test.each([
    ['db.functions.invoke("«wave|greet»", { body })', "!endpoint-missing POST /functions/v1/wave"],
    ['db.functions.invoke("greet", { body: { «petName|pet_name»: "Rex" } })', "!request-field petName"],
    [
      'export async function f(body) { const { data, error } = await db.functions.invoke("greet", { body }); if (error) throw new Error(data.why); return data.«greting|greeting» }',
      "!response-field greting",
    ],
  ])("%s", async (web, finding) => {
    expect(await twins(GREET, `${client} ${web}`)).toEqual({ wrong: [finding], right: [] });
  });

  test("is another service's, where the project holds no function and its server has another port", async () => {
    expect(await check(PETS, `${client} axios.get("/pet")`)).toEqual([]);
  });
});

test("what is read from openapi-fetch's data is checked, once its error is thrown", async () => {
  const web = `import createClient from "openapi-fetch"; const api = createClient(); export async function f() { const { data, error } = await api.GET("/pet"); if (error) throw error; return data.«pet_name|petName» }`;
  expect(await twins(PETS, web)).toEqual({ wrong: ["!response-field pet_name"], right: [] });
});

test("a name that only rhymes with the one that is read is not suggested", async () => {
  const backend = express('app.get("/room", (q, r) => r.json({ id: 1, usageRate: 1 }));');
  const web = `${IMPORTS} axios.get("/room").then(({ data }) => data.id + data.date)`;
  const { blockers } = await validateCode({ files: { ...backend, "web/a.tsx": web } });
  expect(blockers.map(({ subject, suggestion }) => [subject, suggestion])).toEqual([["date", undefined]]);
});

test("the items of responses that are gathered and flattened are read as items", async () => {
  const web = `export async function f(ids) { const lists = await Promise.all(ids.map((id) => axios.get("/pets").then((r) => r.data))); return lists.flat().map((pet) => pet.«pet_name|petName») }`;
  expect(await twins(PETS, web)).toEqual({ wrong: ["!response-field pet_name"], right: [] });
});

test("FastAPI's documentation may be linked to, and hides no route that is missing", async () => {
  const backend = {
    "api/main.py": `from fastapi import FastAPI\napp = FastAPI(docs_url="/api/docs")\n@app.get("/api/{org}/pets")\ndef pets(org: str): ...`,
  };
  const web =
    'export const A = ({ org }) => { fetch(`/api/${org}/pets`); fetch(`/api/${org}/toys`); return <a href="/api/docs" /> };';
  expect(await check(backend, web)).toEqual([
    "!endpoint-missing GET /api/${org}/toys",
    "unverifiable library-routes /api/docs @api/main.py:2 [GET /api/docs]",
  ]);
});

test("an empty list beside several kinds of list may be of any kind, and beside one kind it is of that", async () => {
  const reports = (last: string) =>
    express(`app.get("/report", (q, r) => {
      if (q.query.kind === "trend") return r.json([]);
      if (q.query.kind === "rent") return r.json([{ month: 1, paid: 2 }]);
      r.json([${last}]);
    });`);
  const web =
    'export async function f() { const { data } = await axios.get("/report?kind=trend"); return data.map((row) => row.month + row.date) }';
  expect(await check(reports("{ category: 1 }"), web)).toEqual([]);
  expect(await check(reports("{ month: 2 }"), web)).toEqual(["!response-field date"]);
});
