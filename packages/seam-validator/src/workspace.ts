import type { SourceOptions } from "@x/core";
import type { FactCache } from "@x/core/cache";
import { openSourceTree, type Workspace } from "@x/core/files";
import { readSchema, type SchemaFacts } from "@x/schema-extract/facts";
import { BUILD } from "./generated/build.js";

export interface ProjectOptions extends SourceOptions {
  /** Keeps facts between runs, in a folder that is relative to the root, or in a `FactCache`. The result is the same without it. */
  cache?: string | FactCache;
}

/** Opens the workspace of one run. */
export async function inProject<T>(
  { root, files, signal, onProgress, cache }: ProjectOptions,
  work: (workspace: Workspace) => Promise<T>,
): Promise<T> {
  const workspace = openSourceTree(
    { root, files, signal, onProgress },
    typeof cache === "object" ? cache.files : undefined,
  );
  await workspace.listAhead();
  return cache === undefined
    ? work(workspace)
    : (await import("@x/core/cache")).withCache(workspace, cache, BUILD, work);
}

export function schemaOf(workspace: Workspace, paths: readonly string[]): Promise<SchemaFacts> {
  return workspace.unit(`schema ${JSON.stringify(paths)}`, (view) => readSchema(view, { paths }));
}
