import { XError } from "@x/core/errors";
import { PRESETS } from "../contract/governor.js";
import { isPlaceholder, type Contract, type Mode } from "../contract/model.js";
import { findChanges } from "../feature/changes.js";
import { isStored, plannedFeature, type FeatureOptions } from "../store/feature.js";
import { writeJson } from "../store/json-file.js";
import { withFeatureLock } from "../store/lock.js";
import { readProgress } from "../feature/progress.js";
import { runtimeSignals, type RuntimeSignalName } from "../feature/runtime-signals.js";
import { readRequirements } from "../requirements/read.js";
import { draftRuntimeGates } from "./draft-gates.js";
import { modeOf, planFeature, type Classification } from "./plan.js";

export interface InitOptions extends FeatureOptions {
  slug: string;
  /** Decides which files are written, and the mode. Without it, both files are. */
  classification?: Classification;
  /** Overrides the classification's mode. `autopilot` is never chosen for you. */
  mode?: Mode;
  /** A requirements document, from whose acceptance criteria the contract's are drafted. Later checks remember it. */
  prd?: string;
  /** Declares a runtime surface that no file shows yet. */
  runtime?: boolean;
  /** The feature touches auth, money, ownership, secrets, uploads or external URLs, which picks the safe mode. */
  sensitive?: boolean;
  /** Writes the one file that is missing, where otherwise either file's presence skips the work. */
  addMissing?: boolean;
  dryRun?: boolean;
}

export interface InitResult {
  ok: true;
  slug: string;
  /** True when the feature's files were there already. */
  skipped: boolean;
  /** The feature's folder. Absent in a dry run. */
  path?: string;
  created?: string[];
  dryRun?: true;
  would_create?: string[];
  runtime: { is_runtime_feature: boolean; signals: RuntimeSignalName[] };
  todo_placeholders: string[];
  /** The draft; null when none is needed, or one exists. */
  contract: Contract | null;
}

function assertChoices({ mode, classification }: InitOptions): void {
  if (mode !== undefined && !Object.hasOwn(PRESETS, mode)) {
    throw new XError("usage", `${mode} is not a mode`, { hint: `Use one of ${Object.keys(PRESETS).join(", ")}.` });
  }
  if (classification !== undefined && !["micro", "small", "medium"].includes(classification)) {
    throw new XError("usage", `${classification} is not a classification`, { hint: "Use micro, small or medium." });
  }
}

/** Drafts a feature's contract and progress. No existing file is ever changed. */
export async function initFeature(options: InitOptions): Promise<InitResult> {
  assertChoices(options);
  const { slug, classification, mode, sensitive = false } = options;
  const feature = plannedFeature(options, slug);
  const { root, planRoot, contractFile, progressFile } = feature;
  const requirements = options.prd === undefined ? undefined : await readRequirements(root, options.prd);
  const progress = readProgress(feature);
  if (options.runtime) progress.x_harness = { ...progress.x_harness, runtime: true };
  const signals = runtimeSignals(
    { feature, progress, changes: await findChanges(feature, options.since) },
    requirements,
  );
  // The document may be edited later, so what it showed is written down.
  if (signals.some(({ evidence }) => evidence === requirements?.file))
    progress.x_harness = { ...progress.x_harness, runtime: true };
  const runtimeGates = signals.length > 0 ? draftRuntimeGates(root) : [];
  const input = { slug, classification, mode, sensitive, requirements, runtimeGates };
  const plan = planFeature(input);
  // A micro feature's contract has only runtime gates, which cite nothing.
  if (plan.contract && requirements && classification !== "micro")
    progress.x_harness = { ...progress.x_harness, prd: requirements.file };
  if (!plan.contract) progress.x_harness = { ...progress.x_harness, mode: modeOf(input) };

  const decide = (): { files: [string, object][]; result: InitResult } => {
    const present = [contractFile, progressFile].filter((file) => isStored(feature, file));
    const wanted: [string, object][] = [];
    if (plan.contract) wanted.push([contractFile, plan.contract]);
    if (plan.hasProgress) wanted.push([progressFile, progress]);
    const files = present.length > 0 && !options.addMissing ? [] : wanted.filter(([file]) => !present.includes(file));
    const names = files.map(([file]) => file);
    const contract = names.includes(contractFile) ? plan.contract : null;
    const result: InitResult = {
      ok: true,
      slug,
      skipped: present.length > 0 && files.length === 0,
      ...(options.dryRun ? { dryRun: true, would_create: names } : { path: feature.folder, created: names }),
      runtime: { is_runtime_feature: signals.length > 0, signals: signals.map(({ name }) => name) },
      todo_placeholders: (contract?.criteria ?? []).filter(isPlaceholder).map(({ id }) => id),
      contract,
    };
    return { files, result };
  };
  const unlocked = decide();
  if (options.dryRun || unlocked.files.length === 0) return unlocked.result;
  return withFeatureLock(feature, options.signal, () => {
    const { files, result } = decide();
    for (const [file, value] of files) writeJson(planRoot, file, value);
    return result;
  });
}
