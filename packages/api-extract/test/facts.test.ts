import { toOpenApi } from "@x/api-extract";
import { expect, test } from "vitest";
import { factsOf, gapsOf, portsOf, queriesOf, requestsOf, responsesOf } from "./facts-support.js";
import { extract, problemsOf } from "./support.js";

const SPEC = `openapi: 3.0.0
servers: [{ url: "http://localhost:8123" }]
paths:
  /pets:
    post:
      parameters:
        - { name: sort, in: query, required: true, schema: { type: string, enum: [name, age] } }
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/Pet" } } } }
      responses: { 200: { content: { application/json: { schema: { $ref: "#/components/schemas/Pet" } } } } }
components:
  schemas:
    Pet:
      required: [id, size, legs]
      properties:
        id: { type: string, format: uuid, readOnly: true }
        size: { type: string, enum: [small, big] }
        legs: { type: integer, default: 4 }
        secret: { type: string, writeOnly: true }
        tags: { type: array, items: { enum: [wild, tame] } }
`;

test("a project with no backend has no facts, and is no error", async () => {
  const none = new Map();
  expect(await factsOf({ "notes.txt": "" })).toEqual({
    apps: [],
    operations: [],
    shapes: none,
    dtos: none,
    forwards: [],
    gaps: [],
    diagnostics: [],
  });
});

test("one DTO has a shape for requests and another for responses", async () => {
  const facts = await factsOf({ "api.yaml": SPEC });
  expect(requestsOf(facts)).toEqual({
    "POST /pets": '{id: ?, size!: "small"|"big", legs: integer, secret: string, tags: list<"wild"|"tame">}',
  });
  expect(responsesOf(facts)).toEqual({
    "POST /pets": '{id: string, size: "small"|"big", legs: integer, tags: list<"wild"|"tame">}',
  });
  expect(queriesOf(facts)).toEqual({ "POST /pets": 'sort!: "name"|"age"' });
  expect([...facts.shapes].map(([key, { name }]) => [key, name])).toEqual([
    ["Pet", "Pet"],
    ["Pet (request)", "Pet"],
  ]);
  expect(portsOf(facts)).toEqual([[8123]]);
});

test("the inventory and its OpenAPI document have enums and formats", async () => {
  const inventory = await extract({ "api.yaml": SPEC });
  expect(inventory.dtos.Pet.fieldDetails).toEqual([
    { name: "id", type: "string", optional: false, format: "uuid" },
    { name: "size", type: "string", optional: false, enum: ["small", "big"] },
    { name: "legs", type: "integer", optional: false },
    { name: "secret", type: "string", optional: true },
    { name: "tags", type: "string[]", optional: true, enum: ["wild", "tame"] },
  ]);
  const { components, paths } = toOpenApi(inventory);
  expect(components.schemas.Pet.properties).toEqual({
    id: { type: "string", format: "uuid" },
    size: { type: "string", enum: ["small", "big"] },
    legs: { type: "integer" },
    secret: { type: "string" },
    tags: { type: "array", items: { type: "string", enum: ["wild", "tame"] } },
  });
  expect(paths["/pets"].post.parameters).toEqual([
    { name: "sort", in: "query", required: true, schema: { type: "string", enum: ["name", "age"] } },
  ]);
});

test("a key that an OpenAPI file repeats is a gap", async () => {
  const operation = "{ responses: { 200: { description: a } } }";
  const files = {
    "o.yaml": `openapi: 3.0.0\npaths:\n  /loans:\n    get: ${operation}\n  /loans:\n    post: ${operation}\n`,
  };
  expect(gapsOf(await factsOf(files))).toEqual(["routes-unread / o.yaml:5"]);
  expect(problemsOf(await extract(files))).toEqual(["unread-routes o.yaml:5", "incomplete /"]);
});
