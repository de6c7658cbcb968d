import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { XError } from "@x/core/errors";
import { writeFileAtomic } from "@x/core/files";
import { normalizeText, positionFinder } from "@x/core/text";
import { applyEdits } from "./model/edits.js";
import type { Edit } from "./model/project.js";

/** Returns a function from an offset in the normalised text to the same place in the text as it is saved. */
function offsetMapper(text: string, saved: string): (offset: number) => number {
  const positionAt = positionFinder(text);
  const lineEnds = [...saved.matchAll(/\r\n?|\n/g)].map((end) => end.index + end[0].length);
  const lineStarts = [saved.startsWith("\ufeff") ? 1 : 0, ...lineEnds];
  return (offset) => {
    const { line, column } = positionAt(offset);
    return (lineStarts[line - 1] ?? 0) + column - 1;
  };
}

/** Applies edits to the file behind `text`. Its line ends and all its other bytes stay. */
export function fixFile(root: string, file: string, text: string, edits: readonly Edit[]): void {
  const bytes = readFileSync(join(root, file));
  if (!isUtf8(bytes)) throw new XError("fix-unsafe", "is not saved as UTF-8, and only UTF-8 is rewritten", { file });
  const saved = bytes.toString();
  if (normalizeText(saved) !== text) throw new XError("fix-unsafe", "changed during the run", { file });
  const savedOffset = offsetMapper(text, saved);
  const moved = edits.map(({ start, end, insert }) => ({ start: savedOffset(start), end: savedOffset(end), insert }));
  writeFileAtomic(root, file, applyEdits(saved, moved));
}
