import { existsSync, readdirSync } from "node:fs";
import { dirname, join, posix, resolve } from "node:path";
import type { RunOptions } from "@x/core";
import { openSourceTree, relativePath, isManifest, type Workspace } from "@x/core/files";

/** A layer's folder, in the project that it belongs to. */
export interface Checkout {
  workspace: Workspace;
  /** The folder, relative to that project's root. */
  path: string;
  /** Turns a path or place of that project into one relative to the root of the run. */
  rebase: (place: string) => string;
}

function projectRootOf(folder: string): string {
  for (let above = folder; above !== dirname(above); above = dirname(above)) {
    if (readdirSync(above).some((name) => name === ".git" || name.endsWith(".sln") || isManifest(name))) return above;
  }
  return folder;
}

const UNMOVED = (place: string): string => place;

/** A folder outside the root gets a tree of its own, so that its imports and aliases resolve in its own project. */
export function checkoutOf(run: RunOptions, workspace: Workspace, folder: string = "."): Checkout {
  const path = relativePath(workspace.root, folder);
  workspace.list([folder]);
  const absolute = resolve(workspace.root, folder);
  if (!/^\.\.(\/|$)/.test(path) || !existsSync(join(absolute, "."))) return { workspace, path, rebase: UNMOVED };
  const root = projectRootOf(workspace.kind(path) === "file" ? dirname(absolute) : absolute);
  const prefix = relativePath(workspace.root, root);
  return {
    workspace: openSourceTree({ ...run, root }),
    path: relativePath(root, absolute),
    rebase: (place) => posix.join(prefix, place),
  };
}

/** A copy of plain facts, with each `file` and `folder` relative to the root of the run. What was one object stays one. */
export function rebased<T>(facts: T, { rebase }: Checkout): T {
  if (rebase === UNMOVED) return facts;
  const copy = structuredClone(facts);
  const objects = new Set<unknown>([copy]);
  for (const object of objects) {
    if (typeof object !== "object" || object === null) continue;
    for (const [key, value] of object instanceof Map ? object : Object.entries(object)) {
      if (typeof value === "object") objects.add(value);
      else if (typeof value === "string" && (key === "file" || key === "folder"))
        Object.assign(object, { [key]: rebase(value) });
    }
  }
  return copy;
}

/** The package of each file, for saying where a layer was found. */
export function projectFolders(workspace: Workspace, files: Iterable<string>): string[] {
  const homeOf = (file: string): string => {
    const { folder, manifests } = workspace.packageOf(file);
    return manifests.length === 0 && file.includes("/") ? file.slice(0, file.indexOf("/")) : folder;
  };
  return [...new Set([...new Set(files)].map(homeOf))].sort();
}

export function isInside(path: string, folder: string): boolean {
  return folder === "." || path === folder || path.startsWith(`${folder}/`);
}
