import type { Dto, DtoField, Endpoint } from "@x/api-extract";
import * as z from "zod";
import { files, paths, unreadable } from "../fields.js";
import { filtered, listDiagnostics, mentions } from "../filters.js";
import { defineTool } from "../tool.js";

const endpoint = z.object({
  route: z.string().describe("`METHOD /path`. `{name}` is a parameter, and `{?name}` a part that is not known"),
  source: z.string(),
  query: z.array(z.string()).optional(),
  request: z.string().optional().describe("The body's type. Absent when it has none, or it is not known"),
  response: z.string().optional().describe("Absent when it is not known"),
  incomplete: z.boolean().optional().describe("Part of the path is not known"),
  fallback: z.boolean().optional().describe("It takes what other routes leave"),
});

const dto = z.object({
  name: z.string(),
  source: z.string(),
  fields: z.array(z.string()),
  open: z.boolean().optional().describe("It may have other fields"),
});

const routeOf = ({ method, path }: Endpoint): string => `${method} ${path}`;

function describeField({ name, optional, type, nullable }: DtoField): string {
  return `${name}${optional ? "?" : ""}: ${type ?? "unknown"}${nullable ? " | null" : ""}`;
}

function describeEndpoint(found: Endpoint): z.output<typeof endpoint> {
  const query = found.parameters.filter((parameter) => parameter.in === "query").map(describeField);
  return {
    route: routeOf(found),
    source: found.sourceFile,
    query: query.length > 0 ? query : undefined,
    request: found.requestType ?? undefined,
    response: found.emptyResponse ? "no body" : (found.responseType ?? undefined),
    incomplete: found.incomplete,
    fallback: found.fallback,
  };
}

/** The names in a type: itself, or the parts of `X[]`, `Map<X>` and `X | Y`. */
function namesIn(type: string | null, dtos: ReadonlyMap<string, Dto>): string[] {
  if (type === null) return [];
  if (dtos.has(type)) return [type];
  const inner = /^(?:Map<(.*)>|\((.*)\)|(.*)\[\])$/.exec(type)?.slice(1).find(Boolean);
  const parts = type.split(" | ");
  return [...(inner ? [inner] : []), ...(parts.length > 1 ? parts : [])].flatMap((part) => namesIn(part, dtos));
}

/** The DTOs that the endpoints take and send, and those that their fields lead to. */
function reachedDtos(endpoints: readonly Endpoint[], dtos: ReadonlyMap<string, Dto>): Set<string> {
  const types = endpoints.flatMap((served) => [
    served.requestType,
    served.responseType,
    ...served.parameters.map(({ type }) => type),
  ]);
  const reached = new Set(types.flatMap((type) => namesIn(type, dtos)));
  for (const name of reached)
    for (const { type } of dtos.get(name)?.fieldDetails ?? [])
      for (const referenced of namesIn(type, dtos)) reached.add(referenced);
  return reached;
}

export const extractApi = defineTool({
  name: "extract_api",
  title: "Extract the HTTP API",
  description:
    "Lists the HTTP endpoints that the project's backends really serve, with the fields that they take and send. Use it before calling one. In a large project, ask for `namesOnly` first, then for the routes you need.",
  input: {
    route: z
      .array(z.string())
      .optional()
      .describe("Lists only the endpoints whose `METHOD /path` holds one of these, and their DTOs"),
    namesOnly: z.boolean().optional().describe("Lists each endpoint's `METHOD /path`, and no types"),
    paths,
    files,
  },
  paths: (input) => [...(input.paths ?? []), ...Object.keys(input.files ?? {})],
  head: {
    totals: z.object({ endpoints: z.number(), dtos: z.number(), incomplete: z.number(), diagnostics: z.number() }),
  },
  lists: {
    names: z.array(z.string()).optional(),
    endpoints: z.array(endpoint).optional(),
    incomplete: z
      .array(z.object({ prefix: z.string(), reason: z.string(), sourceFile: z.string() }))
      .describe("Prefixes under which other routes may exist"),
    dtos: z.array(dto).optional(),
    diagnostics: unreadable,
  },
  async answer({ route, namesOnly, ...source }, call) {
    const library = await import("@x/api-extract");
    const inventory = await library.extractApi({ ...call.run, paths: source.paths, files: source.files });
    const { incomplete, diagnostics } = inventory;
    const dtos = new Map(Object.entries(inventory.dtos));
    const endpoints = filtered(call, "endpoints", inventory.endpoints, (served) => mentions(routeOf(served), route));
    const common = {
      totals: {
        endpoints: inventory.endpoints.length,
        dtos: dtos.size,
        incomplete: incomplete.length,
        diagnostics: diagnostics.length,
      },
      incomplete,
      diagnostics: listDiagnostics(call, diagnostics),
    };
    if (namesOnly) return { ...common, names: endpoints.map(routeOf) };
    const reached = route?.length ? reachedDtos(endpoints, dtos) : dtos;
    return {
      ...common,
      endpoints: endpoints.map(describeEndpoint),
      dtos: filtered(call, "DTOs", [...dtos], ([name]) => reached.has(name)).map(([name, dto]) => ({
        name,
        source: `${dto.sourceFile}:${dto.line}`,
        fields: dto.fieldDetails.map(describeField),
        open: dto.open,
      })),
    };
  },
});
