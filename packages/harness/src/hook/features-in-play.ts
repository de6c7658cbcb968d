import { posix } from "node:path";
import { resolveRoot } from "@x/core/files";
import { runGit } from "@x/core/git";
import { gitEntries, ifGitWorks, textAt } from "@x/core/revision";
import { compareText } from "@x/core/text";
import { rememberedFiles } from "../feature/history.js";
import { ifReadable } from "../feature/load.js";
import { parseProgress, readProgress, type FeatureProgress } from "../feature/progress.js";
import { UNFINISHED_STATUSES, slugsWithContracts, updatedAt } from "../feature/select.js";
import { isStored, namedFeature, plannedFeature, plansFolder, type FeatureOptions } from "../store/feature.js";

/** What a hook with no slug must look at. */
export interface FeaturesInPlay {
  gated: string[];
  /** Approved and unfinished, but not the latest work. */
  waiting: string[];
  /** Marked as finished, or deleted, by a recent commit, with no pass of the close gate. */
  unclosed: string[];
}

const RECENT_COMMITS = 20;

const isUnfinished = ({ status }: FeatureProgress): boolean => UNFINISHED_STATUSES.includes(status);

/** The slugs that git knows: those in HEAD, and those that commits which are not yet pushed have touched. */
async function slugsInGit(root: string, plans: string): Promise<{ committed: Set<string>; recent: Set<string> }> {
  const slugsOf = async (args: string[]): Promise<Set<string>> => {
    const files = (await ifGitWorks(root, () => gitEntries(root, [...args, "--", plans]))) ?? [];
    const planFiles = files.filter((file) => /\/(harness-(contract|approval)|progress)\.json$/.test(file));
    return new Set(
      planFiles.map((file) => posix.dirname(posix.relative(plans, file))).filter((slug) => /^[^/.][^/]*$/.test(slug)),
    );
  };
  const unpushed = ["rev-list", `--max-count=${RECENT_COMMITS}`, "HEAD", "--not", "--remotes"];
  const commits = (await ifGitWorks(root, () => runGit(root, unpushed)))?.split("\n").filter(Boolean) ?? [];
  const touched = [
    "show",
    "--name-only",
    "--relative",
    "--no-renames",
    "--no-show-signature",
    "--format=",
    "-z",
    ...commits,
  ];
  return {
    committed: await slugsOf(["ls-tree", "-r", "--name-only", "-z", "HEAD"]),
    recent: commits.length > 0 ? await slugsOf(touched) : new Set(),
  };
}

/** A feature is finished when it has passed the close gate. Its status is believed only once it has been shared. */
export async function featuresInPlay(options: FeatureOptions): Promise<FeaturesInPlay> {
  const root = resolveRoot(options.root);
  const { committed, recent } = await slugsInGit(root, plansFolder(root, options.plansDir));
  const active: { slug: string; isApproved: boolean; updated: number }[] = [];
  const dropped: string[] = [];
  const unclosed: string[] = [];

  for (const slug of [...new Set([...slugsWithContracts(options), ...committed, ...recent])].sort(compareText)) {
    const feature = namedFeature(options, slug);
    const { progressFile, contractFile, approvalFile } = feature;
    const isWhole = isStored(feature, contractFile) && isStored(feature, progressFile);
    const remembered = isWhole && !recent.has(slug) ? {} : await rememberedFiles(feature);
    const progress = readProgress(
      feature,
      ifReadable(remembered.progress, (text) => parseProgress(text, progressFile)),
    );
    if (!isStored(feature, contractFile) && remembered.contract === undefined) continue;
    const isApproved =
      isStored(feature, approvalFile) || Boolean(remembered.approval ?? progress.x_harness?.approved_at);
    if (isWhole && isUnfinished(progress) && feature.folder === feature.plannedFolder) {
      active.push({ slug, isApproved, updated: updatedAt(progress) });
      continue;
    }
    if (progress.x_harness?.closed_at !== undefined || !(isApproved || committed.has(slug))) continue;
    const text = committed.has(slug)
      ? await textAt(root, "HEAD", plannedFeature(options, slug).progressFile)
      : undefined;
    const atHead = ifReadable(text, (stored) => parseProgress(stored, progressFile));
    const isCommittedAsFinished = committed.has(slug)
      ? atHead !== undefined && !isUnfinished(atHead)
      : recent.has(slug);
    if (isCommittedAsFinished) {
      if (isApproved && recent.has(slug)) unclosed.push(slug);
    } else if (isApproved || atHead) dropped.push(slug);
  }

  active.sort((a, b) => b.updated - a.updated);
  const approved = active.filter(({ isApproved }) => isApproved).map(({ slug }) => slug);
  // Starting another feature does not release the one that a person approved.
  const latest = [approved[0], active[0]?.slug].filter((slug) => slug !== undefined);
  return { gated: [...new Set([...dropped, ...latest])], waiting: approved.slice(1), unclosed };
}
