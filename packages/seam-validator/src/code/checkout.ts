import { existsSync, readdirSync } from "node:fs";
import { dirname, join, posix, resolve } from "node:path";
import type { SourceOptions } from "@x/core";
import { openSourceTree, relativePath, type Workspace } from "@x/core/files";

/** A layer's folder, in the project that it belongs to. */
export interface Checkout {
  /** For the extractors. */
  source: SourceOptions;
  workspace: Workspace;
  /** The folder, relative to that project's root. */
  path: string;
  /** Turns a path or place of that project into one relative to the root of the run. */
  rebase: (place: string) => string;
}

const MANIFEST = /^(\.git|package\.json|pom\.xml|build\.gradle(\.kts)?|go\.mod|pyproject\.toml|.+\.(sln|csproj))$/;

function projectRootOf(folder: string): string {
  for (let own = folder; own !== dirname(own); own = dirname(own)) {
    if (readdirSync(own).some((name) => MANIFEST.test(name))) return own;
  }
  return folder;
}

/** A folder outside the root gets a tree of its own, so that its imports and aliases resolve in its own project. */
export function checkoutOf(source: SourceOptions, workspace: Workspace, folder: string = "."): Checkout {
  const path = relativePath(workspace.root, folder);
  workspace.list([folder]);
  const absolute = resolve(workspace.root, folder);
  if (!/^\.\.(\/|$)/.test(path) || !existsSync(join(absolute, ".")))
    return { source, workspace, path, rebase: (place) => place };
  const root = projectRootOf(workspace.kind(path) === "file" ? dirname(absolute) : absolute);
  const own = { root, signal: source.signal, onProgress: source.onProgress };
  const prefix = relativePath(workspace.root, root);
  return {
    source: own,
    workspace: openSourceTree(own),
    path: relativePath(root, absolute),
    rebase: (place) => posix.join(prefix, place),
  };
}

/** The nearest folder with a manifest above each file, for saying where a layer was found. */
export function projectFolders(workspace: Workspace, files: Iterable<string>): string[] {
  const homes = new Set(
    workspace
      .list()
      .filter((file) => MANIFEST.test(posix.basename(file)))
      .map((file) => posix.dirname(file)),
  );
  const homeOf = (file: string): string => {
    let folder = posix.dirname(file);
    while (folder !== "." && !homes.has(folder)) folder = posix.dirname(folder);
    return folder === "." && !homes.has(".") && file.includes("/") ? file.slice(0, file.indexOf("/")) : folder;
  };
  return [...new Set([...new Set(files)].map(homeOf))].sort();
}

export function isInside(path: string, folder: string): boolean {
  return folder === "." || path === folder || path.startsWith(`${folder}/`);
}
