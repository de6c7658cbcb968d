import type { Severity } from "@x/core";
import { isRecord } from "@x/core/json";
import { closestWord } from "@x/core/suggest";

export interface FieldType {
  /** Ends the sentence "it must be …". */
  expected: string;
  accepts(value: unknown): boolean;
  choices?: readonly string[];
  /** Set where the list of values is open, or loaders forgive a wrong one. */
  severity?: Severity;
  isRequired?: boolean;
}

export type FieldTable = ReadonlyMap<string, FieldType>;

/** A boolean in any spelling that Claude Code takes in frontmatter. */
export function asBoolean(value: unknown): boolean | undefined {
  const word =
    typeof value === "string" || typeof value === "number" || typeof value === "boolean" ? String(value) : "";
  return /^(true|yes|on|1)$/i.test(word) ? true : /^(false|no|off|0)$/i.test(word) ? false : undefined;
}

export const isText = (value: unknown): value is string => typeof value === "string";
export const table = (fields: Record<string, FieldType>): FieldTable => new Map(Object.entries(fields));
export const advisory = (type: FieldType): FieldType => ({ ...type, severity: "warning" });
export const required = (type: FieldType): FieldType => ({ ...type, isRequired: true });
export const oneOf = (...choices: string[]): FieldType => ({
  expected: `one of ${choices.join(", ")}`,
  accepts: (value) => isText(value) && choices.includes(value),
  choices,
});

export const text: FieldType = { expected: "text", accepts: isText };
export const filledText: FieldType = {
  expected: "text that is not blank",
  accepts: (value) => isText(value) && value.trim() !== "",
};
export const boolean: FieldType = { expected: "true or false", accepts: (value) => typeof value === "boolean" };
export const map: FieldType = { expected: "a map", accepts: isRecord };
export const anyList: FieldType = { expected: "a list", accepts: Array.isArray };
export const textList: FieldType = {
  expected: "a list of texts",
  accepts: (value) => Array.isArray(value) && value.every(isText),
};
export const textMap: FieldType = {
  expected: "a map of texts, with numbers in quotes",
  accepts: (value) => isRecord(value) && Object.values(value).every(isText),
};
export const textOrList: FieldType = {
  expected: "text or a list of texts",
  accepts: (value) => isText(value) || textList.accepts(value),
};
export const permissionMode: FieldType = oneOf(
  "default",
  "manual",
  "acceptEdits",
  "auto",
  "dontAsk",
  "bypassPermissions",
  "plan",
);

function describe(value: unknown): string {
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "this list" : "this map";
  return typeof value === "string" && value.length > 60 ? `${value.length} characters` : JSON.stringify(value);
}

/** The words for a value that its type does not accept. */
export function wrongValue(
  key: string,
  value: unknown,
  type: FieldType,
): { message: string; hint: string; severity?: Severity } {
  const near = typeof value === "string" ? closestWord(value, type.choices ?? []) : undefined;
  const isQuotable = type.expected === "text" && value !== null;
  return {
    severity: type.severity,
    message: `\`${key}\` must be ${type.expected}, not ${describe(value)}`,
    hint: near
      ? `Did you mean \`${near}\`?`
      : isQuotable
        ? "Put the value in quotes."
        : `Correct the value${type.isRequired ? "" : ", or remove the field"}.`,
  };
}
