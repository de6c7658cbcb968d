import { lstatSync, realpathSync } from "node:fs";
import { join, posix } from "node:path";
import { relativePath } from "@x/core/files";
import { branchPoint, changedFiles, runGit } from "@x/core/git";
import { checkoutTop, ifGitWorks } from "@x/core/revision";
import { compareText, readText } from "@x/core/text";
import { finding, type Finding } from "../rules.js";
import type { Feature } from "../store/feature.js";

export const AUDIT_FILE = ".aioson/context/audit-code.json";
const RECORD_FILE =
  /^(harness-contract\.json|progress\.json|harness-approval\.json|last-check-output\.json|\..+\.tmp)$/;

export interface Changes {
  /** Undefined when git cannot tell. */
  files: string[] | undefined;
  /** The ref from which the work started, if one is known. Without it, only uncommitted work is listed. */
  base?: string;
  findings: Finding[];
}

/** One call of git, where a comparison with a ref takes three. It also works before the first commit. */
async function uncommittedFiles(root: string): Promise<string[]> {
  const prefix = `${relativePath(checkoutTop(root) ?? root, realpathSync(root))}/`.replace(/^\.\/$/, "");
  const args = [
    "--no-optional-locks",
    "status",
    "--porcelain",
    "-z",
    "--untracked-files=all",
    "--no-renames",
    "--",
    ".",
  ];
  const entries = (await runGit(root, args)).split("\0").filter(Boolean);
  return [...new Set(entries.map((entry) => entry.slice("XY ".length + prefix.length)))].sort(compareText);
}

/** Tracked files, and untracked ones that are not ignored. */
export async function listFiles(root: string): Promise<string[]> {
  return (await runGit(root, ["ls-files", "--cached", "--others", "--exclude-standard", "-z"]))
    .split("\0")
    .filter(Boolean);
}

/** Whether a file is this feature's plan, or the harness's record of any feature, rather than work. */
export function isBookkeeping({ folder }: Feature, file: string): boolean {
  const isSibling =
    posix.dirname(posix.dirname(file)) === posix.dirname(folder) && RECORD_FILE.test(posix.basename(file));
  return isSibling || file.startsWith(`${folder}/`) || file === AUDIT_FILE;
}

/** A `since` that git does not know throws. Any other failure of git leaves the files undefined. */
export async function findChanges(feature: Feature, since?: string, approvedCommit?: string): Promise<Changes> {
  const { root } = feature;
  const isWork = (file: string): boolean => !isBookkeeping(feature, file);
  const against = async (ref: string): Promise<Changes> => {
    const files = (await changedFiles(root, ref)).map(({ file }) => file).filter(isWork);
    return { files, base: ref, findings: [] };
  };
  if (since !== undefined) return against(since);

  const findings: Finding[] = [];
  if (approvedCommit !== undefined) {
    const changes = await ifGitWorks(root, () => against(approvedCommit));
    if (changes) return changes;
    const message = `the approved commit ${approvedCommit.slice(0, 12)} is not in this history, so committed work was not examined`;
    findings.push(finding("baseline_unavailable", message, { file: feature.approvalFile }));
  }
  return { files: (await ifGitWorks(root, () => uncommittedFiles(root)))?.filter(isWork), findings };
}

function lineCount(path: string): number {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isFile()) return 0;
  try {
    const text = readText(path);
    return text.split("\n").length - (text === "" || text.endsWith("\n") ? 1 : 0);
  } catch {
    // Binary files have no lines, for git either.
    return 0;
  }
}

/** Lines added plus lines removed, new files included. */
export async function countDiffLines(root: string, { files = [], base: ref = "HEAD" }: Changes): Promise<number> {
  const counted = new Map<string, number>();
  // Before the first commit there is no base, and every file is new.
  const base = await ifGitWorks(root, () => branchPoint(root, ref));
  if (base !== undefined) {
    const numbers = await runGit(root, ["diff", "--numstat", "--no-renames", "--relative", "-z", base, "--"]);
    for (const [, added, removed, file = ""] of numbers.matchAll(/(\d+|-)\t(\d+|-)\t([^\0]+)\0/g)) {
      counted.set(file, Number(added) + Number(removed) || 0);
    }
  }
  return files.reduce((sum, file) => sum + (counted.get(file) ?? lineCount(join(root, file))), 0);
}
