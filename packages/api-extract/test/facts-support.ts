import { readApi, type ApiFacts, type DataType, type FieldFact } from "@x/api-extract/facts";
import { openSourceTree } from "@x/core/files";

export function factsOf(files: Record<string, string>): Promise<ApiFacts> {
  return readApi(openSourceTree({ files }));
}

/** `name!` is required, `name/other` has an alias, `"a"|"b"` lists the values, and `...` ends an open shape. */
function describe(facts: ApiFacts, type: DataType, within: string[] = []): string {
  if (type.kind === "scalar")
    return type.values?.map((value) => JSON.stringify(value) + (type.ignoresCase ? "i" : "")).join("|") ?? type.name;
  if (type.kind === "union") return type.types.map((option) => describe(facts, option, within)).join(" | ");
  if (type.kind === "nullable") return describe(facts, type.of, within);
  if ("of" in type) return `${type.kind}<${describe(facts, type.of, within)}>`;
  if (type.kind !== "object") return type.kind === "empty" ? "empty" : "?";
  if (within.includes(type.shape)) return "itself";
  const { fields, open } = facts.shapes.get(type.shape)!;
  return `{${[...fields.map((field) => describeField(facts, field, [...within, type.shape])), ...(open ? ["..."] : [])].join(", ")}}`;
}

function describeField(facts: ApiFacts, { name, aliases = [], required, type }: FieldFact, within?: string[]): string {
  return `${[name, ...aliases].join("/")}${required ? "!" : ""}: ${describe(facts, type, within)}`;
}

function byOperation<T>(facts: ApiFacts, value: (operation: ApiFacts["operations"][number]) => T): Record<string, T> {
  return Object.fromEntries(
    facts.operations.map((operation) => [`${operation.method} ${operation.path}`, value(operation)]),
  );
}

export const requestsOf = (facts: ApiFacts) => byOperation(facts, ({ request }) => describe(facts, request));

export const responsesOf = (facts: ApiFacts) => byOperation(facts, ({ response }) => describe(facts, response));

export const bindingsOf = (facts: ApiFacts) => byOperation(facts, ({ binding }) => Object.keys(binding).join(" "));

/** It ends in `...` when the handler may read other parameters. */
export const queriesOf = (facts: ApiFacts) =>
  byOperation(facts, ({ parameters, binding }) => {
    const listed = parameters.filter((parameter) => parameter.in === "query");
    return [
      ...listed.map((parameter) => describeField(facts, parameter)),
      ...(binding.closedQuery ? [] : ["..."]),
    ].join(", ");
  });

/** What becomes of a request for the other form of each path. */
export const slashesOf = (facts: ApiFacts) =>
  byOperation(facts, ({ trailingSlash }) =>
    trailingSlash ? `${trailingSlash.declared ? "without" : "with"} slash ${trailingSlash.otherForm}` : "served",
  );

export const portsOf = ({ apps }: ApiFacts) => apps.map(({ ports }) => ports);

export const gapsOf = ({ gaps }: ApiFacts) =>
  gaps.map(({ kind, scope, place }) => `${kind} ${"prefix" in scope ? scope.prefix : ""} ${place.file}:${place.line}`);
