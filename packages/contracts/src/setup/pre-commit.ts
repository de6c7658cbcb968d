import { realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { realPath, relativePath } from "@x/core/files";
import { runGit } from "@x/core/git";
import { sharedGitFolder } from "@x/core/worktree";
import { topOf } from "../history/snapshot.js";
import { shellCommand, shellWord, type Launch } from "./launch.js";
import { readUserFile, type PlannedWrite, type UserFile } from "./user-file.js";

const SHEBANG = "#!/bin/sh\n";
const MARK = "# added by x-contracts setup";
const SHELL_SCRIPT = /^#!.*\b(ba|da|z)?sh\b/;

/** git runs the hook at the top of the checkout. */
export function preCommitCommand(root: string, launch: Launch): string {
  const folder = shellWord(relativePath(topOf(root), realpathSync(root)));
  return `${shellCommand(launch, folder)} check --staged${folder === "." ? "" : ` --root ${folder}`}`;
}

/** Undefined when the hooks lie outside the repository, where other repositories share them. */
async function hookFile(root: string): Promise<{ file: UserFile; isHusky: boolean } | undefined> {
  const top = topOf(root);
  const hooks = realPath(resolve(top, (await runGit(top, ["rev-parse", "--git-path", "hooks"])).trim()));
  // husky generates `.husky/_`, whose hooks run the user's scripts of the folder above.
  const isHusky = basename(hooks) === "_";
  const within = [sharedGitFolder(top), top].find((folder) => !relativePath(folder, hooks).startsWith(".."));
  if (within === undefined) return undefined;
  return { file: readUserFile(within, join(isHusky ? dirname(hooks) : hooks, "pre-commit")), isHusky };
}

/** Adds one line to the hook, or takes it out when there is no `command`. */
export async function planPreCommit(root: string, command: string | undefined): Promise<PlannedWrite> {
  const found = await hookFile(root);
  const keep = (file: UserFile, cause: string): PlannedWrite => ({
    file,
    text: file.text,
    ...(command !== undefined && { isKept: true, note: `${cause}. Have it run: ${command}` }),
  });
  if (!found) {
    const file = { within: root, path: join(root, "pre-commit"), text: undefined };
    return keep(file, "core.hooksPath puts this hook outside the repository");
  }
  const { file, isHusky } = found;
  const lines = (file.text ?? SHEBANG).split("\n");
  const others = lines.filter((line) => !line.endsWith(MARK));
  if (command === undefined) {
    const isOnlyOurs = others.length < lines.length && others.join("\n") === SHEBANG;
    return { file, text: isOnlyOurs || file.text === undefined ? undefined : others.join("\n") };
  }
  const hasShebang = lines[0]?.startsWith("#!") === true;
  if (hasShebang && !SHELL_SCRIPT.test(lines[0] ?? "")) return keep(file, "It is not a shell script");
  const isOff = file.text !== undefined && process.platform !== "win32" && (statSync(file.path).mode & 0o100) === 0;
  if (isOff && !isHusky) return keep(file, "It is not executable, so git skips it");
  // It goes first, since the user's script may end in `exec` or `exit`.
  const added = `${command} || exit $? ${MARK}`;
  if (lines.includes(added)) return { file, text: file.text };
  return { file, text: others.toSpliced(hasShebang ? 1 : 0, 0, added).join("\n"), added, mode: 0o755 };
}
