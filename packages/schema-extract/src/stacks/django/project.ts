import { posix } from "node:path";
import { foldersAbove } from "@x/core/files";
import type { Sources } from "../../source/sources.js";

/** The Django project that a file is in: the folder with `manage.py`, or else the file's package. */
export function projectOf(file: string, { workspace }: Sources): string {
  const hasManager = (folder: string): boolean => workspace.kind(posix.join(folder, "manage.py")) === "file";
  return foldersAbove(file).find(hasManager) ?? workspace.packageOf(file).folder;
}
