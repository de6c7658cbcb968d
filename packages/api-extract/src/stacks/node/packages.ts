import { posix } from "node:path";
import type { Workspace } from "@x/core/files";
import type { Scan } from "../../scan.js";

/** The folder of the nearest package.json, or else the root. */
export function packageFolderOf(workspace: Workspace, file: string): string {
  let folder = posix.dirname(file);
  while (folder !== "." && folder !== ".." && workspace.read(`${folder}/package.json`) === undefined)
    folder = posix.dirname(folder);
  return folder;
}

export function manifestTextOf(workspace: Workspace, file: string): string {
  return workspace.read(posix.join(packageFolderOf(workspace, file), "package.json")) ?? "";
}

/** The files of the packages in which the sign appears, in the manifest or in code. That leaves out a monorepo's frontends. */
export function filesOfPackagesWith(scan: Scan, files: string[], sign: RegExp): string[] {
  const { workspace } = scan;
  const folders = new Set(scan.matching(files, sign).map((file) => packageFolderOf(workspace, file)));
  return files.filter(
    (file) => folders.has(packageFolderOf(workspace, file)) || sign.test(manifestTextOf(workspace, file)),
  );
}
