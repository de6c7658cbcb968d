import { join } from "node:path";
import { checkoutTop } from "@x/core/revision";
import { gitFolder } from "@x/core/worktree";

/** Where runs keep what they learn: inside git's own folder, so that it is never committed and goes with its worktree. */
export function stateFolder(root: string): string | undefined {
  const top = checkoutTop(root);
  return top === undefined ? undefined : join(gitFolder(top), "x-contracts");
}

export function cacheFolder(root: string): string | undefined {
  const folder = stateFolder(root);
  return folder === undefined ? undefined : join(folder, "cache");
}
