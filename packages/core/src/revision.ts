import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { XError } from "./errors.js";
import { runGit } from "./git.js";
import { normalizeText } from "./text.js";

/** The real path of the nearest folder, from `folder` up, that is a git checkout. Undefined outside one. */
export function checkoutTop(folder: string): string | undefined {
  for (let above = realpathSync(folder); ; above = dirname(above)) {
    if (existsSync(join(above, ".git"))) return above;
    if (dirname(above) === above) return undefined;
  }
}

/** Undefined outside a checkout, and in place of git's failure. */
export async function ifGitWorks<T>(root: string, ask: () => Promise<T>): Promise<T | undefined> {
  try {
    return checkoutTop(root) === undefined ? undefined : await ask();
  } catch (error) {
    if (error instanceof XError) return undefined;
    throw error;
  }
}

/** The entries of what git prints under `-z`. */
export async function gitEntries(root: string, args: readonly string[]): Promise<string[]> {
  return (await runGit(root, ["--literal-pathspecs", ...args])).split("\0").filter(Boolean);
}

/** What git ignores under the root. A folder that is ignored whole is one entry, which ends in `/`. */
export async function ignoredEntries(root: string): Promise<string[]> {
  const entries = await gitEntries(root, [
    "ls-files",
    "--others",
    "--ignored",
    "--exclude-standard",
    "--directory",
    "-z",
  ]);
  // git also names a folder that merely holds nothing else, and then goes on to list what is in it.
  return entries.filter((entry, index) => !(entry.endsWith("/") && entries[index + 1]?.startsWith(entry)));
}

/** A root-relative file's text at a commit, or undefined when the commit has no such file. */
export async function textAt(root: string, commit: string, file: string): Promise<string | undefined> {
  const [entry = ""] = await gitEntries(root, ["ls-tree", "-z", commit, "--", file]);
  const blob = /^\d+ blob (\w+)\t/.exec(entry)?.[1];
  return blob === undefined ? undefined : normalizeText(await runGit(root, ["cat-file", "blob", blob]));
}

/** The lines of a tracked file that were added or changed since a commit, from 1. Line ends do not count. */
export async function changedLines(root: string, commit: string, file: string): Promise<Set<number>> {
  const plain = ["--no-color", "--no-ext-diff", "--no-textconv", "--text", "--ignore-cr-at-eol"];
  const tight = ["--unified=0", "--inter-hunk-context=0"];
  const diff = await runGit(root, ["--literal-pathspecs", "diff-index", ...plain, ...tight, commit, "--", file]);
  const lines = new Set<number>();
  for (const [, start, count = 1] of diff.matchAll(/^@@ -\S+ \+(\d+)(?:,(\d+))? @@/gm))
    for (let offset = 0; offset < Number(count); offset++) lines.add(Number(start) + offset);
  return lines;
}
