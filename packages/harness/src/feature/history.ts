import { posix } from "node:path";
import { runGit } from "@x/core/git";
import { gitEntries, ifGitWorks } from "@x/core/revision";
import { normalizeText } from "@x/core/text";
import { isStored, type Feature } from "../store/feature.js";

/** The last committed text of a feature's files, even where a later commit deleted them. */
export interface Remembered {
  approval?: string;
  /** These two are looked up only when they are gone from the disk. */
  progress?: string;
  contract?: string;
}

export async function rememberedFiles(feature: Feature): Promise<Remembered> {
  const { planRoot, approvalFile, progressFile, contractFile, plannedFolder } = feature;
  const lost = [progressFile, contractFile].filter((file) => !isStored(feature, file));
  // Moving a feature to the archive does not shed its past.
  const paths = [approvalFile, ...lost].flatMap((file) => [file, posix.join(plannedFolder, posix.basename(file))]);
  const log = [
    "log",
    "--raw",
    "-z",
    "--no-abbrev",
    "--format=",
    "--diff-filter=AM",
    "--no-renames",
    "--no-show-signature",
  ];
  const entries = await ifGitWorks(planRoot, () =>
    gitEntries(planRoot, [...log, ...(lost.length > 0 ? [] : ["-1"]), "HEAD", "--", ...paths]),
  );
  const textOf = async (file: string): Promise<string | undefined> => {
    // Each path follows its record, which is `:mode mode blob blob status`.
    const at = entries?.findIndex((entry) => posix.basename(entry) === posix.basename(file)) ?? -1;
    const blob = entries?.[at - 1]?.split(" ")[3];
    return blob === undefined ? undefined : normalizeText(await runGit(planRoot, ["cat-file", "blob", blob]));
  };
  const [approval, progress, contract] = await Promise.all([approvalFile, progressFile, contractFile].map(textOf));
  return { approval, progress, contract };
}
