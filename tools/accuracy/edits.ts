import { cpSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** Replaces text in a file, or moves a file or folder. */
export type Edit = { file: string; from: string; to: string; everywhere?: boolean } | { move: string; to: string };

function apply(root: string, edit: Edit): void {
  if ("move" in edit) {
    mkdirSync(dirname(join(root, edit.to)), { recursive: true });
    return renameSync(join(root, edit.move), join(root, edit.to));
  }
  const text = readFileSync(join(root, edit.file), "utf8");
  if (!text.includes(edit.from)) throw new Error(`${edit.file} does not have the text that is to be replaced`);
  const parts = text.split(edit.from);
  const [first, ...rest] = parts;
  writeFileSync(join(root, edit.file), edit.everywhere ? parts.join(edit.to) : first + edit.to + rest.join(edit.from));
}

/** Runs `use` on a copy of a checkout that has the edit. */
export function edited<T>(source: string, edit: Edit, use: (root: string) => T): T {
  const root = mkdtempSync(join(tmpdir(), "x-accuracy-"));
  try {
    cpSync(source, root, { recursive: true, verbatimSymlinks: true });
    apply(root, edit);
    return use(root);
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
