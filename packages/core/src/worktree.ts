import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { realPath } from "./files/paths.js";
import { checkoutTop } from "./revision.js";

/** The folder in which git keeps a checkout's index and HEAD. */
export function gitFolder(top: string): string {
  const marker = join(top, ".git");
  if (!statSync(marker, { throwIfNoEntry: false })?.isFile()) return marker;
  const pointer = readFileSync(marker, "utf8").replace(/^gitdir:/, "");
  return realPath(resolve(top, pointer.trim()));
}

/** The git folder that a checkout shares with the other worktrees of its repository. */
export function sharedGitFolder(top: string): string {
  const folder = gitFolder(top);
  const pointer = join(folder, "commondir");
  if (existsSync(pointer)) return realPath(resolve(folder, readFileSync(pointer, "utf8").trim()));
  // A worktree that git has pruned still holds the agent's work.
  return basename(dirname(folder)) === "worktrees" ? dirname(dirname(folder)) : folder;
}

/** The project's root in the worktree that holds `cwd`. It is `root` itself unless that is another worktree of its repository. */
export function rootAt(root: string, cwd: string): string {
  const realRoot = realpathSync(root);
  const top = checkoutTop(root) ?? realRoot;
  let folder = resolve(root, cwd);
  while (!existsSync(folder)) folder = dirname(folder);
  // The agent may stand in a submodule of its worktree.
  for (let other = checkoutTop(folder); other !== undefined && other !== top;) {
    if (sharedGitFolder(other) === sharedGitFolder(top)) return join(other, relative(top, realRoot));
    other = dirname(other) === other ? undefined : checkoutTop(dirname(other));
  }
  return root;
}
