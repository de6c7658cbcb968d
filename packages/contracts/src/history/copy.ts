import { existsSync, mkdirSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { foldersAbove, relativePath } from "@x/core/files";
import { runGit } from "@x/core/git";
import { sharedGitFolder } from "@x/core/worktree";
import { topOf, withTemporaryFolder, type Snapshot } from "./snapshot.js";

/** Lends the project's root in a temporary copy of a snapshot. */
export function withCopy<T>(root: string, { commit, tree }: Snapshot, work: (root: string) => Promise<T>): Promise<T> {
  const top = topOf(root);
  const prefix = relativePath(top, realpathSync(root));
  return withTemporaryFolder(async (scratch) => {
    const copy = join(realpathSync(scratch), basename(top));
    // These two files make a worktree that reads the history, and that the repository need not be told of.
    mkdirSync(join(copy, ".git"), { recursive: true });
    writeFileSync(join(copy, ".git/commondir"), `${sharedGitFolder(top)}\n`);
    writeFileSync(join(copy, ".git/HEAD"), `${commit ?? "ref: refs/heads/x-contracts-unborn"}\n`);
    await runGit(copy, ["read-tree", "--reset", "-u", "--no-recurse-submodules", tree], { GIT_LFS_SKIP_SMUDGE: "1" });
    mkdirSync(join(copy, prefix), { recursive: true });
    // A DSL may extend an installed package.
    for (const folder of foldersAbove(`${prefix}/node_modules`)) {
      const [installed, link] = [join(top, folder, "node_modules"), join(copy, folder, "node_modules")];
      if (existsSync(installed) && !existsSync(link)) symlinkSync(installed, link, "junction");
    }
    return work(join(copy, prefix));
  });
}
