import type { ApiInventory, Dto, Endpoint, OpenApiDocument, OpenApiInfo } from "../types.js";
import { schemaOfType, type JsonSchema } from "./type-text.js";

type Components = ReadonlyMap<string, string>;

const METHODS = ["get", "put", "post", "delete", "options", "head", "patch", "trace"];
const ANY_METHODS = ["get", "put", "post", "delete", "patch"];
const PLACEHOLDER = /\{[^{}]*\}/g;

/** Returns a function that gives each name back, numbered if it was given before. */
function uniqueNames(): (name: string) => string {
  const taken = new Set<string>();
  return (name) => {
    let unique = name;
    for (let count = 2; taken.has(unique); count++) unique = `${name}_${count}`;
    taken.add(unique);
    return unique;
  };
}

function dtoSchema({ fieldDetails, open, sourceFile, line }: Dto, components: Components): JsonSchema {
  const required = fieldDetails.filter(({ optional }) => !optional).map(({ name }) => name);
  const properties = fieldDetails.map(({ name, type, nullable, ...details }) => {
    const schema = schemaOfType(type, components, details);
    return [name, nullable && type !== null ? { anyOf: [schema, { type: "null" }] } : schema] as const;
  });
  return {
    type: "object",
    properties: Object.fromEntries(properties),
    ...(required.length > 0 && { required }),
    ...(open && { additionalProperties: true }),
    "x-source": `${sourceFile}:${line}`,
  };
}

/** `names` are those that the path item gives its parameters, in order. */
function operationOf(endpoint: Endpoint, names: string[], components: Components): Record<string, unknown> {
  const content = (type: string | null): object => ({ "application/json": { schema: schemaOfType(type, components) } });
  const { parameters, requestType, responseType, emptyResponse } = endpoint;
  const inPath = parameters.filter((parameter) => parameter.in === "path");
  const ordered = (endpoint.path.match(PLACEHOLDER) ?? []).map((text) =>
    inPath.find(({ name }) => `{${name}}` === text),
  );
  const listed = [
    ...names.map((name, index) => ({
      name,
      in: "path",
      required: true,
      schema: schemaOfType(ordered[index]?.type ?? "string", components, ordered[index]),
    })),
    ...parameters
      .filter((parameter) => parameter.in === "query")
      .map(({ name, type, optional, ...details }) => ({
        name,
        in: "query",
        required: !optional,
        schema: schemaOfType(type, components, details),
      })),
  ];
  const description = emptyResponse ? "Success, with no body" : "Success";
  return {
    ...(listed.length > 0 && { parameters: listed }),
    ...(requestType !== null && { requestBody: { content: content(requestType) } }),
    // The inventory does not know which success code is sent.
    responses: { "2XX": { description, ...(responseType !== null && { content: content(responseType) }) } },
    "x-source": endpoint.sourceFile,
    ...(emptyResponse && { "x-empty-response": true }),
    ...(endpoint.incomplete && { "x-incomplete": true }),
    ...(endpoint.fallback && { "x-fallback": true }),
  };
}

/** The inventory as an OpenAPI 3.1 document. */
export function toOpenApi(
  { endpoints, dtos, incomplete }: ApiInventory,
  info: Partial<OpenApiInfo> = {},
): OpenApiDocument {
  const componentName = uniqueNames();
  const operationId = uniqueNames();
  const components = new Map(
    Object.keys(dtos).map((key) => [
      key,
      componentName(
        key
          .replaceAll("[]", "List")
          .replace(/[^\w.-]+/g, "_")
          .replace(/(?<=.)_$/, ""),
      ),
    ]),
  );
  // OpenAPI takes paths that differ only in their parameters' names for one path.
  const items = new Map<string, { path: string; names: string[]; operations: Record<string, unknown> }>();
  for (const endpoint of endpoints.toSorted((a, b) => Number(a.method === "ANY") - Number(b.method === "ANY"))) {
    const parameterName = uniqueNames();
    const path = endpoint.path.replace(PLACEHOLDER, (text) => `{${parameterName(text.replace(/[{}?]/g, ""))}}`);
    const key = path.replace(PLACEHOLDER, "{}");
    const item = items.get(key) ?? {
      path,
      names: (path.match(PLACEHOLDER) ?? []).map((text) => text.slice(1, -1)),
      operations: {},
    };
    items.set(key, item);
    for (const method of endpoint.method === "ANY" ? ANY_METHODS : [endpoint.method.toLowerCase()]) {
      item.operations[METHODS.includes(method) ? method : `x-${method}`] ??= {
        ...(endpoint.handler !== null && { operationId: operationId(endpoint.handler) }),
        ...operationOf(endpoint, item.names, components),
      };
    }
  }
  return {
    openapi: "3.1.0",
    info: { title: info.title ?? "API", version: info.version ?? "0.0.0" },
    paths: Object.fromEntries([...items.values()].map(({ path, operations }) => [path, operations])),
    components: {
      schemas: Object.fromEntries(
        Object.entries(dtos).map(([key, dto]) => [components.get(key) ?? key, dtoSchema(dto, components)]),
      ),
    },
    ...(incomplete.length > 0 && { "x-incomplete": incomplete }),
  };
}
