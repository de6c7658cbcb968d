// Apart from git.ts, so that listing a project does not load the process runner.

/** A hook sets these for the repository's top folder. Without them, git finds the repository from any folder. */
export const WITHOUT_HOOK_VARIABLES: NodeJS.ProcessEnv = {
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_PREFIX: undefined,
  GIT_INDEX_FILE: undefined,
  GIT_COMMON_DIR: undefined,
};

/** The files below `root` that git tracks although an ignore rule names them. None outside a repository, or without git. */
export function ignoredTrackedFiles(root: string): string[] {
  // A repository's own configuration could name any program as its file monitor.
  const args = ["-c", "core.fsmonitor=false", "ls-files", "--cached", "--ignored", "--exclude-standard", "-z"];
  const { status, stdout } = process.getBuiltinModule("node:child_process").spawnSync("git", args, {
    cwd: root,
    env: { ...process.env, ...WITHOUT_HOOK_VARIABLES },
    encoding: "utf8",
    maxBuffer: 2 ** 27,
  });
  return status === 0 ? stdout.split("\0").filter(Boolean) : [];
}
