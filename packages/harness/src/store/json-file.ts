import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { XError } from "@x/core/errors";
import { writeFileAtomic } from "@x/core/files";
import { assertSchema, isRecord, parseJson, type SchemaValidator } from "@x/core/json";
import { readText } from "@x/core/text";
import { applyEdits, modify } from "jsonc-parser";

/** A file's text, or undefined when there is no such file. Any other failure throws. */
export function readIfPresent(root: string, file: string): string | undefined {
  try {
    return readText(join(root, file), file);
  } catch (error) {
    if (error instanceof XError && error.code === "path-not-found") return undefined;
    throw error;
  }
}

/** The value in a stored file, which fits the schema, or undefined when there is no such file. */
export function readStored(root: string, file: string, validate: SchemaValidator, code: string): unknown {
  const text = readIfPresent(root, file);
  return text === undefined ? undefined : parseStored(text, file, validate, code);
}

export function parseStored(text: string, file: string, validate: SchemaValidator, code: string): unknown {
  const value = parseJson(text, file);
  assertSchema(validate, value, { code, file, text });
  return value;
}

/** Two-space indent and no final newline, as aioson writes. */
export function writeJson(root: string, file: string, value: unknown): void {
  writeFileAtomic(root, file, JSON.stringify(value, null, 2));
}

function edit(text: string, path: (string | number)[], before: unknown, after: unknown): string {
  if (isDeepStrictEqual(before, after)) return text;
  if (isRecord(before) && isRecord(after)) {
    return Object.keys(after).reduce((edited, key) => edit(edited, [...path, key], before[key], after[key]), text);
  }
  if (Array.isArray(before) && Array.isArray(after) && isDeepStrictEqual(before, after.slice(0, before.length))) {
    return after.reduce<string>((edited, item, index) => edit(edited, [...path, index], before[index], item), text);
  }
  return applyEdits(text, modify(text, path, after, { formattingOptions: { insertSpaces: true, tabSize: 2 } }));
}

/** Stores `value` by editing only what differs, so that other tools' keys keep their order and long numbers their digits. */
export function updateJson(root: string, file: string, value: object): void {
  const text = readIfPresent(root, file);
  if (text === undefined) return writeJson(root, file, value);
  const wanted: unknown = JSON.parse(JSON.stringify(value));
  const edited = edit(text, [], parseJson(text, file), wanted);
  // With a key written twice, the edit lands on the first and readers take the last.
  if (JSON.stringify(JSON.parse(edited), sortedKeys) === JSON.stringify(wanted, sortedKeys)) {
    writeFileAtomic(root, file, edited);
  } else writeJson(root, file, value);
}

/** A `JSON.stringify` replacer that makes the order of keys irrelevant. */
export function sortedKeys(_key: string, value: unknown): unknown {
  return isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}
