import { closestWord } from "@x/core/suggest";
import type { Field } from "../../model/project.js";

export interface ToolEntry {
  /** As in `Bash(git:*)`. */
  written: string;
  at: number;
}

/** Splits on commas and spaces, except inside parentheses. */
function splitTools(list: string): string[] {
  const entries = [""];
  let depth = 0;
  for (const char of list) {
    if (char === "(") depth++;
    else if (char === ")" && depth > 0) depth--;
    if (depth === 0 && /[\s,]/.test(char)) entries.push("");
    else entries[entries.length - 1] += char;
  }
  return entries.filter(Boolean);
}

/** The tools of a field that is a list or a string, each with its place in the file's text. */
export function toolEntries(text: string, { value, span }: Field): ToolEntry[] {
  const items = (Array.isArray(value) ? (value as unknown[]) : [value]).filter((item) => item !== null);
  const names = items.flatMap((item) =>
    typeof item === "string" ? splitTools(item) : [typeof item === "object" ? "(not text)" : JSON.stringify(item)],
  );
  const source = text.slice(span.start, span.end);
  let searched = source.indexOf(":");
  return names.map((written) => {
    const found = source.indexOf(written, searched);
    if (found !== -1) searched = found + written.length;
    return { written, at: span.start + Math.max(found, 0) };
  });
}

/** Whether a list of names, in which a final `*` stands for any ending, holds the tool. */
export function listsTool(names: readonly string[], tool: string): boolean {
  return names.some((name) => name === tool || (name.endsWith("*") && tool.startsWith(name.slice(0, -1))));
}

export function unknownToolHint(tool: string, known: readonly string[]): string {
  const near = closestWord(tool, known);
  return near ? `Did you mean \`${near}\`?` : "Remove it, or add it to `extraTools` in the config.";
}
