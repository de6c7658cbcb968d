import { readdirSync } from "node:fs";
import { join } from "node:path";
import { XError } from "@x/core/errors";
import { resolveRoot } from "@x/core/files";
import { closestWord, similarity } from "@x/core/suggest";
import { compareText, listOf } from "@x/core/text";
import {
  exists,
  isStored,
  namedFeature,
  plannedFeature,
  plansFolder,
  type Feature,
  type FeatureOptions,
} from "../store/feature.js";
import { readProgress, type FeatureProgress } from "./progress.js";

export const ACTIVE_STATUSES: readonly string[] = ["in_progress", "human_gate"];
export const UNFINISHED_STATUSES = [...ACTIVE_STATUSES, "waiting_validation", "circuit_open"];

export function slugsWithContracts(options: FeatureOptions): string[] {
  const root = resolveRoot(options.root);
  const plans = join(root, plansFolder(root, options.plansDir));
  if (!exists({ root: plans }, "./")) return [];
  return readdirSync(plans)
    .filter((slug) => exists({ root: plans }, `${slug}/harness-contract.json`))
    .sort(compareText);
}

export function updatedAt({ last_updated }: FeatureProgress): number {
  return Date.parse(String(last_updated)) || 0;
}

/** The named feature, or else the one updated last among those with a contract and one of the statuses. */
export function selectFeature(options: FeatureOptions, statuses: readonly string[] = UNFINISHED_STATUSES): Feature {
  if (options.slug !== undefined) return namedFeature(options, options.slug);
  const slugs = slugsWithContracts(options);
  const [newest] = slugs
    .map((slug) => plannedFeature(options, slug))
    .map((feature) => ({ feature, progress: readProgress(feature) }))
    .filter(({ feature, progress }) => isStored(feature, feature.progressFile) && statuses.includes(progress.status))
    .map(({ feature, progress }) => ({ feature, updated: updatedAt(progress) }))
    .sort((a, b) => b.updated - a.updated);
  if (newest) return newest.feature;
  throw new XError("missing-slug", "no slug was given, and no feature with a contract is in progress", {
    hint:
      slugs.length > 0
        ? `Pass --slug with one of: ${listOf(slugs)}.`
        : "Start one with `x-harness init --slug <name>`.",
  });
}

/** The next step when a feature has no files. */
export function missingFeatureHint(options: FeatureOptions, { slug }: Feature): string {
  const near = closestWord(slug, slugsWithContracts(options));
  return near ? `Did you mean \`${near}\`?` : "Check the slug, or start the feature with `x-harness init`.";
}

/** One or two slips of the keys apart. Slugs that differ in a number alone, as stories do, are not. */
function isSlipOf(slug: string, known: string): boolean {
  const edits = (1 - similarity(slug.toLowerCase(), known.toLowerCase())) * Math.max(slug.length, known.length);
  return Math.round(edits) <= 2 && slug.replace(/[-_.\d]*\d/g, "") !== known.replace(/[-_.\d]*\d/g, "");
}

/** A micro feature has no files at all, so a feature without them is refused only on signs of a typing mistake. */
export function assertNotMistyped(options: FeatureOptions, feature: Feature): void {
  if (isStored(feature, feature.folder)) return;
  const plans = plansFolder(feature.planRoot, options.plansDir);
  if (options.plansDir !== undefined && !isStored(feature, plans))
    throw new XError("path-not-found", "no such folder", { file: plans, hint: "Check --plans-dir and the root." });
  const near = closestWord(
    feature.slug,
    slugsWithContracts(options).filter((known) => isSlipOf(feature.slug, known)),
  );
  if (near === undefined) return;
  throw new XError("feature-not-found", "has no contract and no progress", {
    file: feature.folder,
    hint: `Did you mean \`${near}\`? If it is another feature, start it with \`x-harness init --classification small\`.`,
  });
}
