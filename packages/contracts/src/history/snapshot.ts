import { copyFileSync, existsSync, lstatSync, mkdtempSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { XError } from "@x/core/errors";
import { runGit } from "@x/core/git";
import { checkoutTop, gitEntries, ifGitWorks } from "@x/core/revision";
import { gitFolder } from "@x/core/worktree";

/** A checkout's files at one moment. */
export interface Snapshot {
  /** HEAD at that moment. Absent before the first commit. */
  commit?: string;
  /** What git calls the files. It is `commit` when nothing was uncommitted. */
  tree: string;
}

/** An untracked file of this size is data, which git should not be made to store. */
const MAX_UNTRACKED_BYTES = 2 ** 20;
/** How many fields stand before the path in each kind of entry of `git status --porcelain=v2`. */
const FIELDS_BEFORE_PATH = new Map([
  ["1", 8],
  ["u", 10],
  ["?", 1],
]);

export function topOf(root: string): string {
  const top = checkoutTop(root);
  if (top !== undefined) return top;
  throw new XError("git-failed", "is not in a git repository", { file: root, hint: "Comparing needs the history." });
}

export async function withTemporaryFolder<T>(work: (folder: string) => T | Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "x-contracts-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Stores the changed files as `git stash create` would, through a copy of the index. */
function storeFiles(top: string, changed: readonly string[]): Promise<string> {
  return withTemporaryFolder(async (scratch) => {
    const [original, index, list] = [join(gitFolder(top), "index"), join(scratch, "index"), join(scratch, "paths")];
    if (existsSync(original)) {
      const { atime, mtime } = statSync(original);
      copyFileSync(original, index);
      // By the index's age, git notices an edit made in the same instant as the file was staged.
      utimesSync(index, atime, mtime);
    }
    writeFileSync(list, changed.join("\0"));
    const git = (...args: string[]): Promise<string> =>
      runGit(top, ["-c", "core.splitIndex=false", "-c", "core.safecrlf=false", ...args], { GIT_INDEX_FILE: index });
    if (changed.length > 0)
      await git("--literal-pathspecs", "add", "--force", "--pathspec-file-nul", `--pathspec-from-file=${list}`);
    return (await git("write-tree")).trim();
  });
}

/** The files as they are now, less those that git ignores. It changes no file, index or branch. */
export async function snapshotOfFiles(root: string): Promise<Snapshot> {
  const top = topOf(root);
  const format = ["--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames"];
  const scope = ["--untracked-files=all", "--ignore-submodules"];
  const entries = await gitEntries(top, ["--no-optional-locks", "status", ...format, ...scope]);
  const commit = entries.flatMap((entry) => /^# branch\.oid (\w+)$/.exec(entry)?.[1] ?? [])[0];
  const changes = entries.flatMap((entry) => {
    const fields = entry.split(" ");
    const [kind = "", state = ""] = fields;
    const skipped = FIELDS_BEFORE_PATH.get(kind);
    if (skipped === undefined) return [];
    const path = fields.slice(skipped).join(" ");
    if (kind !== "?") return [{ path, isStaged: kind === "1" && state.endsWith(".") }];
    // An untracked folder is another repository, such as a worktree.
    const stats = lstatSync(join(top, path), { throwIfNoEntry: false });
    return stats && !stats.isDirectory() && stats.size <= MAX_UNTRACKED_BYTES ? [{ path, isStaged: false }] : [];
  });
  if (commit !== undefined && changes.length === 0) return { commit, tree: commit };
  const unstaged = changes.flatMap(({ path, isStaged }) => (isStaged ? [] : path));
  return { commit, tree: await storeFiles(top, unstaged) };
}

/** The last commit, or no files at all before the first. */
export async function snapshotOfHead(root: string): Promise<Snapshot> {
  const top = topOf(root);
  const commit = (await ifGitWorks(top, () => runGit(top, ["rev-parse", "--verify", "HEAD"])))?.trim();
  return { commit, tree: commit ?? (await runGit(top, ["mktree"])).trim() };
}

/** What a commit would hold. During `git commit -a`, git names another index than the usual one. */
export async function snapshotOfIndex(root: string): Promise<Snapshot> {
  const top = topOf(root);
  const named = process.env.GIT_INDEX_FILE;
  const tree = await runGit(top, ["write-tree"], named ? { GIT_INDEX_FILE: resolve(top, named) } : {});
  return { commit: (await snapshotOfHead(root)).commit, tree: tree.trim() };
}

/** The files that differ, from the top of the checkout. */
export async function filesBetween(root: string, before: Snapshot, after: Snapshot): Promise<string[]> {
  if (before.tree === after.tree) return [];
  return gitEntries(topOf(root), ["diff-tree", "-r", "--name-only", "-z", before.tree, after.tree, "--"]);
}
