import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import writeAtomically from "write-file-atomic";
import { fileError } from "../file-error.js";
import { realPath, relativePath, resolveInside } from "./paths.js";

/**
 * Replaces a file inside the root in one step, so that a reader or a crash sees either the old content or the new.
 * The file keeps its permissions unless `mode` is given, and a link keeps pointing at it.
 */
export function writeFileAtomic(
  root: string,
  path: string,
  content: string | Uint8Array,
  { mode }: { mode?: number } = {},
): void {
  const target = realPath(resolveInside(root, path));
  try {
    mkdirSync(dirname(target), { recursive: true });
    writeAtomically.sync(target, typeof content === "string" ? content : Buffer.from(content), { mode });
  } catch (error) {
    throw fileError("write", relativePath(root, path), error);
  }
}
