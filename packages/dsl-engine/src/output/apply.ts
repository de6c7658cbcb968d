import { accessSync, constants, existsSync, readFileSync, rmSync, rmdirSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { XError } from "@x/core/errors";
import { realPath, relativePath, writeFileAtomic } from "@x/core/files";
import type { ProjectFiles } from "../resolve/files.js";
import type { Comparison } from "./compare.js";
import type { OutputPlan } from "./plan.js";
import { digestOf } from "./record.js";

export interface FileWrite {
  /** Relative to the root. */
  file: string;
  /** Undefined deletes the file. */
  content: string | Buffer | undefined;
  mode?: number;
}

/** The folders above a path that do not exist yet, the deepest first. */
function missingFolders(path: string): string[] {
  return existsSync(dirname(path)) ? [] : [dirname(path), ...missingFolders(dirname(path))];
}

function requireWritable(root: string, file: string): void {
  const path = realPath(resolve(root, file));
  const folder = dirname(missingFolders(path).at(-1) ?? path);
  try {
    accessSync(folder, constants.W_OK);
  } catch (cause) {
    const reason = `cannot be written, since ${relativePath(root, folder)} is read-only; nothing was written`;
    throw new XError("file-unwritable", reason, { file, hint: "Check the folder's permissions.", cause });
  }
}

/** Writes all the files or none: after a failure or an abort, those already written are put back. */
export async function writeAll(files: ProjectFiles, boundary: string, writes: readonly FileWrite[]): Promise<void> {
  const put = (path: string, { content, mode }: Omit<FileWrite, "file">): void =>
    content === undefined ? rmSync(path, { force: true }) : writeFileAtomic(boundary, path, content, { mode });
  for (const { file } of writes) requireWritable(files.root, file);
  const undo: (() => void)[] = [];
  try {
    for (const [index, write] of writes.entries()) {
      await files.step("writing", index, writes.length);
      const path = resolve(files.root, write.file);
      const folders = missingFolders(path);
      const before = existsSync(path)
        ? { content: readFileSync(path), mode: statSync(path).mode }
        : { content: undefined };
      undo.push(() => folders.filter((folder) => existsSync(folder)).forEach((folder) => rmdirSync(folder)));
      put(path, write);
      undo.push(() => put(path, before));
    }
  } catch (error) {
    for (const step of undo.reverse()) step();
    throw error;
  }
}

/** The copies, the outputs and the record of them, in the order in which they are to be written. */
export function writesFor({ project, record, patchDigests }: OutputPlan, changes: readonly Comparison[]): FileWrite[] {
  const writes: FileWrite[] = [];
  const planned = new Map(changes.map(({ file, status }) => [file, status !== "deleted"]));
  for (const { file, status, backup, stored, planned: output } of changes) {
    // The copy is no more readable than the file, and never runs as a hook.
    if (backup)
      writes.push({ file: backup, content: stored, mode: statSync(resolve(project.files.root, file)).mode & 0o666 });
    if (status !== "unchanged")
      writes.push({ file, content: output.content, mode: output.executable ? 0o755 : undefined });
    const result = status === "unchanged" ? stored : output.content;
    record.set(file, result === undefined || output.isPatch ? [] : [digestOf(result)]);
  }
  for (const { file, patch, digests } of patchDigests) record.set(file, digests, patch);
  const content = record.changedText((file) => planned.get(file) ?? project.files.kind(file) === "file");
  return content === undefined ? writes : [...writes, { file: record.file, content }];
}
