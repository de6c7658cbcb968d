// Version 5 refuses a list whose `]` stands under its key, which the loaders of these files accept.
import { CORE_SCHEMA, YAMLException, load } from "js-yaml";
import type { Edit, Span } from "../model/project.js";

export type YamlResult = { value: unknown } | { error: string; line: number; column: number };

/** Lines and columns count from 0. Aliases stay shared references, so they cannot blow up. */
export function parseYaml(source: string): YamlResult {
  try {
    return { value: load(source, { schema: CORE_SCHEMA }) };
  } catch (error) {
    if (!(error instanceof YAMLException)) return { error: "it is nested too deeply", line: 0, column: 0 };
    // An error about the whole stream has no mark, whatever the types say.
    const mark = error.mark as YAMLException["mark"] | undefined;
    return { error: error.reason, line: mark?.line ?? 0, column: mark?.column ?? 0 };
  }
}

/** The insertions that turn a span of one line into a YAML string with exactly that text. */
export function quoteEdits(text: string, { start, end }: Span): Edit[] {
  const value = text.slice(start, end);
  const insertAt = (at: number, insert: string): Edit => ({ start: at, end: at, insert });
  if (!/["\\]/.test(value)) return [insertAt(start, '"'), insertAt(end, '"')];
  const apostrophes = [...value.matchAll(/'/g)].map(({ index }) => insertAt(start + index, "'"));
  return [insertAt(start, "'"), ...apostrophes, insertAt(end, "'")];
}
