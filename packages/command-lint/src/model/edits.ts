import type { Edit } from "./project.js";

/** Applies edits that do not overlap. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  let result = "";
  let copied = 0;
  for (const { start, end, insert } of edits.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(copied, start) + insert;
    copied = end;
  }
  return result + text.slice(copied);
}
