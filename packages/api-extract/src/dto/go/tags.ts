import { nonNullable, typeText, type Field } from "@x/syntax";
import type { Member } from "../language.js";
import { limitedTo } from "../patterns.js";
import type { Check } from "../wire-type.js";

/** Gin runs `binding` tags as it binds. `validate` tags wait for a call of the validator. */
const VALIDATION_TAGS: [tag: string, check: Check][] = [
  ["binding", "binding"],
  ["validate", "validator"],
];

/** The comma-separated parts of one key in a struct tag. */
export function tagParts({ tag = "" }: Field, key: string): string[] | undefined {
  const found = [...tag.matchAll(/([^\s:"]+):"((?:[^"\\]|\\.)*)"/g)].find(([, name]) => name === key);
  return found?.[2]?.split(",");
}

export function isExported({ name }: Field): boolean {
  return /^\p{Lu}/u.test(name);
}

export function isRequired(field: Field): boolean {
  return VALIDATION_TAGS.some(([tag]) => tagParts(field, tag)?.includes("required"));
}

/** What go-playground/validator asks of a field. The rules after `dive` are those of its elements. */
export function validationOf(
  field: Field,
  isStruct: boolean,
): Pick<Member, "requiredBy" | "refine" | "stopsValidation"> {
  const [tag, check] = VALIDATION_TAGS.find(([key]) => tagParts(field, key)) ?? [];
  const rules = (tag && tagParts(field, tag)) || [];
  const direct = rules.includes("dive") ? rules.slice(0, rules.indexOf("dive")) : rules;
  const listed = rules.find((rule) => /^oneof=[^'|]+$/.test(rule));
  const mayBeEmpty = rules.some((rule) => rule.startsWith("omit"));
  const isText = /^\W*string$/.test(field.type ? typeText(nonNullable(field.type)) : "");
  const values = listed?.slice("oneof=".length).trim().split(/\s+/);
  const kind = field.type && nonNullable(field.type).kind;
  return {
    // The validator passes over `required` on a struct that is no pointer.
    requiredBy: direct.includes("required") && !direct[0]?.startsWith("omit") && !isStruct ? check : undefined,
    refine:
      values && check && !rules.includes("keys") && (!mayBeEmpty || isText)
        ? limitedTo(mayBeEmpty ? [...values, ""] : values, check)
        : undefined,
    stopsValidation: rules.includes("-") || ((kind === "array" || kind === "map") && !rules.includes("dive")),
  };
}
