// The lists of values that a `CheckConstraint` imposes.
import { argumentOf, constructionOf, stringOf, type Call, type PythonClasses, type Value } from "@x/syntax";
import { allKnown, enumMembers } from "../../source/python-enums.js";
import { itemsOf, textOf } from "../../source/values.js";
import type { CheckState, Field } from "./state.js";

/** A list of constants, or the `values` of a class of choices. */
function valuesOf(classes: PythonClasses, list: Value): string[] | undefined {
  const choices = list.kind === "opaque" && list.name === "values" ? list.parent : undefined;
  if (choices?.kind === "type") return allKnown(enumMembers(classes, choices)?.map(({ value }) => textOf(value)) ?? []);
  return list.kind === "list" && !list.open ? allKnown(list.items.map(textOf)) : undefined;
}

function lookupsOf({ args, named }: Call): [string | undefined, Value | undefined][] {
  return [
    ...named,
    ...args.map(itemsOf).map(([key, value]): [string | undefined, Value | undefined] => [stringOf(key), value]),
  ];
}

/** Of `Q(kind__in=[...])`, which a migration writes as `Q(("kind__in", [...]))`. Any other condition gives none. */
export function declaredCheck(
  classes: PythonClasses,
  value: Value | undefined,
  fields: ReadonlyMap<string, Field>,
): CheckState[] {
  const call = constructionOf(value);
  if (call?.name !== "CheckConstraint") return [];
  const condition = constructionOf(argumentOf(call, "condition") ?? argumentOf(call, "check"));
  // `_negated` and `_connector` are keywords too.
  const [only, other] = condition?.name === "Q" ? lookupsOf(condition) : [];
  const [lookup = "", list] = only ?? [];
  const field = lookup.endsWith("__in") ? fields.get(lookup.slice(0, -"__in".length)) : undefined;
  const name = stringOf(argumentOf(call, "name"));
  const values = list && valuesOf(classes, list);
  return field && values && !other && name !== undefined ? [{ name, field: field.identity, values }] : [];
}
