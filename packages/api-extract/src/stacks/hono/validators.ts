// What Hono's validators, and the route descriptions of zod-openapi, say of a route.
import { stringOf, type Value } from "@x/syntax";
import { isSchema } from "../../dto/typescript/schema-builders.js";
import { EMPTY, UNKNOWN, unionOf, type WireType } from "../../dto/wire-type.js";
import type { Place } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import type { Exchange, Part } from "../node/exchange/parts.js";
import { flatten, isLiteral, propertyOf } from "../node/values.js";

/** The parts of a request by the names that Hono's validators give them. */
const TARGETS = new Map<string | undefined, Part>([
  ["json", "body"],
  ["query", "query"],
  ["param", "params"],
]);

/** `zValidator("json", schema)` and its like for other schema libraries. */
export function fromValidators(scan: Scan, handlers: readonly Value[], place: Place): Exchange {
  const entries = handlers
    .flatMap((handler) => flatten(handler))
    .flatMap((middleware) => {
      const [target, schema] = middleware.kind === "opaque" ? (middleware.call?.args ?? []) : [];
      const part = TARGETS.get(stringOf(target));
      return part && schema && isSchema(schema) ? [[part, scan.types.ofValue(schema, place)] as const] : [];
    });
  return { ...Object.fromEntries(entries), isValidated: true };
}

/** The schema in `{ content: { "application/json": { schema } } }`, or in a library's `jsonContent(schema)`. */
function jsonSchemaOf(described: Value | undefined): Value | undefined {
  if (described?.kind === "opaque") return described.call?.args.find(isSchema);
  return propertyOf(propertyOf(propertyOf(described, "content"), "application/json"), "schema");
}

/** The argument of `createRoute`. Its requests are validated; its responses are only declared. */
export function fromRouteConfig(scan: Scan, config: Value | undefined, place: Place): Exchange {
  const read = (schema: Value | undefined): WireType => scan.types.ofValue(schema, place);
  const request = propertyOf(config, "request");
  const responses = propertyOf(config, "responses");
  const codes = responses?.kind === "object" && !responses.open ? responses.slots.keys() : [];
  const successes = codes
    .filter((code) => code.startsWith("2"))
    .map((code) => (code === "204" ? EMPTY : read(jsonSchemaOf(propertyOf(responses, code)))));
  return {
    isValidated: true,
    isBodyOptional: !isLiteral(propertyOf(propertyOf(request, "body"), "required"), true),
    body: read(jsonSchemaOf(propertyOf(request, "body"))),
    query: read(propertyOf(request, "query")),
    params: read(propertyOf(request, "params")),
    response: successes.length > 0 ? unionOf(successes) : UNKNOWN,
  };
}
