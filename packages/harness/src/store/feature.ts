import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import type { RunOptions } from "@x/core";
import { XError } from "@x/core/errors";
import { relativePath, resolveInside, resolveRoot } from "@x/core/files";

export interface FeatureOptions extends RunOptions {
  /** The feature's folder name. Default: the active feature that was updated last. */
  slug?: string;
  /** The folder of features, relative to the root. Default: `.aioson/plans`. */
  plansDir?: string;
  /** A git ref. Work committed since the branch left it counts as changed. Default: the approved commit, or HEAD. */
  since?: string;
  /** The folder that holds the work, when the plan under `root` is for another worktree. Default: the root. */
  workTree?: string;
}

/** Where one feature's files are. Paths are root-relative. */
export interface Feature {
  /** Where the work is. */
  root: string;
  /** Where the four files are. */
  planRoot: string;
  slug: string;
  folder: string;
  /** The same as `folder`, until the feature is archived. */
  plannedFolder: string;
  contractFile: string;
  progressFile: string;
  approvalFile: string;
  lastCheckFile: string;
}

export function plansFolder(root: string, plansDir: string = ".aioson/plans"): string {
  return relativePath(root, resolveInside(root, plansDir));
}

export function archiveFolder(slug: string): string {
  return `.aioson/context/done/${slug}`;
}

function filesIn(root: string, folder: string): Omit<Feature, "root" | "slug" | "plannedFolder"> {
  const file = (name: string): string => relativePath(root, resolveInside(root, posix.join(folder, name)));
  return {
    planRoot: root,
    folder,
    contractFile: file("harness-contract.json"),
    progressFile: file("progress.json"),
    approvalFile: file("harness-approval.json"),
    lastCheckFile: file("last-check-output.json"),
  };
}

/** The feature's folder among the plans, whether or not it exists. */
export function plannedFeature(options: FeatureOptions, slug: string): Feature {
  const root = resolveRoot(options.root);
  const plans = plansFolder(root, options.plansDir);
  const invalid = (reason: string, cause?: unknown): XError =>
    new XError("invalid-slug", `the slug ${JSON.stringify(slug)} ${reason}`, {
      hint: `Give the name of one folder in ${plans}, as in checkout-flow.`,
      cause,
    });
  if (/^[.\s]*$|[/\\:\p{Cc}]/u.test(slug) || slug.length > 200) throw invalid("is not a folder name");
  try {
    resolveInside(join(root, plans), slug);
  } catch (cause) {
    throw invalid("is a link that leads out of the plans folder", cause);
  }
  const folder = posix.join(plans, slug);
  return { root: resolveRoot(options.workTree ?? root), slug, plannedFolder: folder, ...filesIn(root, folder) };
}

/** The feature among the plans, or else where aioson archives finished ones. */
export function namedFeature(options: FeatureOptions, slug: string): Feature {
  const planned = plannedFeature(options, slug);
  const archived = `${archiveFolder(slug)}/plans`;
  // Notes may stay behind in the plans folder when the feature's own files have moved.
  const isPlanned = [planned.contractFile, planned.progressFile, planned.approvalFile].some((file) =>
    isStored(planned, file),
  );
  const isArchived = options.plansDir === undefined && !isPlanned && isStored(planned, archived);
  return isArchived ? { ...planned, ...filesIn(planned.planRoot, archived) } : planned;
}

export function exists({ root }: Pick<Feature, "root">, path: string): boolean {
  return existsSync(join(root, path));
}

/** Whether a path exists where the feature's own files are. */
export function isStored({ planRoot }: Feature, path: string): boolean {
  return existsSync(join(planRoot, path));
}
