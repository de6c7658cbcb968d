// Prints the public inventory from the facts.
import { formatPlace } from "@x/core/facts";
import { compareText } from "@x/core/text";
import { typeText } from "./dto/type-text.js";
import type { ApiFacts, DataType, Operation, ShapeFact } from "./facts.js";
import type { ApiInventory, Dto, Endpoint, IncompletePrefix, ValueDetails } from "./types.js";

function knownText(type: DataType): string | null {
  const text = typeText(type);
  return text === "unknown" ? null : text;
}

/** The values and format of a scalar, or of the scalars in a list. */
function detailsOf(type: DataType): ValueDetails {
  if (type.kind === "nullable" || type.kind === "list") return detailsOf(type.of);
  if (type.kind !== "scalar") return {};
  return { ...(type.values && { enum: type.values }), ...(type.format && { format: type.format }) };
}

export function endpointOf(operation: Operation): Endpoint {
  const { method, path, handler = null, declared, place, framework, incomplete, fallback } = operation;
  return {
    method,
    path,
    handler,
    requestType: knownText(declared.request),
    responseType: knownText(declared.response),
    sourceFile: formatPlace(place),
    framework,
    parameters: operation.parameters.map(({ name, in: where, declared: type, optional, rest }) => ({
      name,
      in: where,
      type: knownText(type),
      optional,
      ...(rest && { rest }),
      ...detailsOf(type),
    })),
    ...(declared.response.kind === "empty" && { emptyResponse: true }),
    ...(incomplete && { incomplete }),
    ...(fallback && { fallback }),
  };
}

function dtoOf({ fields, open, place }: ShapeFact): Dto {
  return {
    fields: fields.map(({ name }) => name),
    fieldDetails: fields.map(({ name, type, optional }) => ({
      name,
      type: knownText(type),
      optional,
      ...(type.kind === "nullable" && { nullable: true }),
      ...detailsOf(type),
    })),
    sourceFile: place.file,
    line: place.line,
    ...(open && { open }),
  };
}

export function inventoryOf({ operations, dtos, gaps, diagnostics }: ApiFacts): ApiInventory {
  const incomplete = gaps.flatMap(({ scope, reason, place }): IncompletePrefix[] =>
    scope.of === "routes" ? [{ prefix: scope.prefix, reason, sourceFile: formatPlace(place) }] : [],
  );
  return {
    endpoints: operations.filter(({ isAlias }) => !isAlias).map(endpointOf),
    dtos: Object.fromEntries([...dtos].map(([key, shape]) => [key, dtoOf(shape)])),
    incomplete: incomplete.sort((a, b) => compareText(a.prefix, b.prefix) || compareText(a.sourceFile, b.sourceFile)),
    diagnostics,
  };
}
