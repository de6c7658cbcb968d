import { XError } from "./errors.js";
import { WITHOUT_HOOK_VARIABLES } from "./git-index.js";
import { runProcess } from "./process.js";
import { compareText } from "./text.js";

/** Runs git in `root` and returns what it prints, or throws `git-failed` with git's own reason. */
export async function runGit(root: string, args: readonly string[], env?: NodeJS.ProcessEnv): Promise<string> {
  const { exitCode, stdout, stderr } = await runProcess("git", args, {
    cwd: root,
    env: { ...WITHOUT_HOOK_VARIABLES, ...env },
    keepOutput: 2 ** 27,
  });
  if (exitCode === 0) return stdout;
  throw new XError("git-failed", `git ${args[0]} failed: ${stderr.trim().split("\n")[0] || "no common history"}`, {
    hint: "Run it inside a git repository that has the ref. In CI, fetch the full history.",
  });
}

/** The commit at which HEAD branched from `ref`. */
export async function branchPoint(root: string, ref: string): Promise<string> {
  return (await runGit(root, ["merge-base", "--end-of-options", ref, "HEAD"])).trim();
}

export interface ChangedFile {
  /** Relative to the root. */
  file: string;
  status: "added" | "modified" | "deleted";
}

/** The files under `root` that differ from the branch point with `ref`, uncommitted and untracked ones included. */
export async function changedFiles(root: string, ref: string): Promise<ChangedFile[]> {
  const base = await branchPoint(root, ref);
  const [diff, untracked] = await Promise.all([
    runGit(root, ["diff", "--name-status", "--no-renames", "--relative", "-z", base, "--"]),
    runGit(root, ["ls-files", "--others", "--exclude-standard", "-z"]),
  ]);
  const changes = new Map<string, ChangedFile["status"]>();
  for (const [, letter, file = ""] of diff.matchAll(/([A-Z])\0([^\0]+)\0/g)) {
    changes.set(file, letter === "A" ? "added" : letter === "D" ? "deleted" : "modified");
  }
  for (const file of untracked.split("\0").filter(Boolean)) changes.set(file, changes.has(file) ? "modified" : "added");
  return [...changes].map(([file, status]) => ({ file, status })).sort((a, b) => compareText(a.file, b.file));
}
