import { lstatSync } from "node:fs";
import { join } from "node:path";
import { walk } from "@x/core/files";
import { isDependencyPath, isGeneratedPath } from "@x/core/proof";
import { checkoutTop, ifGitWorks, ignoredEntries } from "@x/core/revision";
import { isBookkeeping } from "../feature/changes.js";
import type { FeatureState } from "../feature/load.js";

export interface IgnoredChanges {
  changed: string[];
  /** Those in a checkout made after the approval, such as CI's, where every file is new. */
  undated: string[];
}

/** The forbidden files that git ignores and that were written after the first approval. Tools' own folders are left out. */
export async function ignoredChanges(
  { feature, approval }: FeatureState,
  isForbidden: (file: string) => boolean,
): Promise<IgnoredChanges> {
  const { root } = feature;
  const approvedAt = Date.parse(approval?.approvals[0]?.approved_at ?? "");
  const top = checkoutTop(root);
  if (Number.isNaN(approvedAt) || top === undefined) return { changed: [], undated: [] };
  const isToolOwned = (path: string): boolean => isDependencyPath(path) || isGeneratedPath(path);
  const skipFolder = (folder: string, siblings: readonly string[]): boolean =>
    isToolOwned(folder) || siblings.includes("pyvenv.cfg");
  const files = ((await ifGitWorks(root, () => ignoredEntries(root))) ?? [])
    .filter((entry) => !isToolOwned(entry))
    .flatMap((entry) =>
      entry.endsWith("/")
        ? walk(root, { from: entry.slice(0, -1), skipFolder, followLinks: false, onError: () => {} })
        : entry,
    )
    .filter((file) => isForbidden(file) && !isBookkeeping(feature, file))
    // Unlike the time of modification, this one cannot be set back.
    .filter((file) => (lstatSync(join(root, file), { throwIfNoEntry: false })?.ctimeMs ?? 0) > approvedAt);
  const isNewCheckout = lstatSync(join(top, ".git")).birthtimeMs > approvedAt;
  return isNewCheckout ? { changed: [], undated: files } : { changed: files, undated: [] };
}
