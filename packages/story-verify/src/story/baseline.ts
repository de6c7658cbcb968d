import { memoize } from "@x/core/collections";
import { branchPoint, changedFiles, type ChangedFile } from "@x/core/git";
import { changedLines, gitEntries, ifGitWorks, textAt } from "@x/core/revision";
import type { Project } from "../project.js";

/** The commit from which the story's work started, and what has changed since. */
export interface Baseline {
  commit: string;
  /** The ref that the caller gave. Without one the commit is HEAD, and only uncommitted work is seen. */
  ref: string | undefined;
  changes: ReadonlyMap<string, ChangedFile["status"]>;
  /** Undefined for a file that the commit lacks. */
  oldText(file: string): Promise<string | undefined>;
  newLines(file: string): Promise<ReadonlySet<number>>;
}

async function baselineAt(project: Project, ref: string | undefined): Promise<Baseline | undefined> {
  const { root } = project;
  const commit = await branchPoint(root, ref ?? "HEAD");
  // A project that was never committed, inside some other repository, has no earlier state to be held to.
  if (ref === undefined && (await gitEntries(root, ["ls-tree", "-z", commit, "--", "."])).length === 0)
    return undefined;
  const changes = new Map((await changedFiles(root, commit)).map(({ file, status }) => [file, status]));
  return {
    commit,
    ref,
    changes,
    oldText: (file) => textAt(root, commit, file),
    newLines: memoize(async (file: string) => {
      if (changes.get(file) === "modified") return changedLines(root, commit, file);
      const count = changes.get(file) === "added" ? project.read(file).split("\n").length : 0;
      return new Set(Array.from({ length: count }, (_, index) => index + 1));
    }),
  };
}

/** Undefined outside git, and before the first commit. A ref that git does not know throws. */
export function findBaseline(project: Project, since: string | undefined): Promise<Baseline | undefined> {
  return since === undefined
    ? ifGitWorks(project.root, () => baselineAt(project, undefined))
    : baselineAt(project, since);
}

/** As in "changed since main". */
export function baseName({ ref }: Baseline): string {
  return ref ?? "HEAD";
}
