import type { Workspace } from "@x/core/files";
import { placeOf } from "../place.js";
import { lineAt } from "../plan/items.js";

export const SOURCE_FILE: RegExp = /\.([cm]?[jt]sx?|vue|svelte|java|kt|cs|go|py)$/;
const COMMENT = /^\s*(\/\/|\/?\*|#|--)/;

/** The `file:line` of the first match outside a comment. `unless` rules out a match by the start of its line. */
export function findInCode(
  workspace: Workspace,
  files: readonly string[],
  pattern: string,
  unless?: RegExp,
): string | undefined {
  const wanted = new RegExp(pattern, "g");
  for (const file of files) {
    const text = workspace.read(file) ?? "";
    for (const { index } of text.matchAll(wanted)) {
      const start = text.slice(text.lastIndexOf("\n", index) + 1, index);
      if (!COMMENT.test(start) && !unless?.test(start)) return placeOf(file, lineAt({ text, line: 1 }, index));
    }
  }
  return undefined;
}
