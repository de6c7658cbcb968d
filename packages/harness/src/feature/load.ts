import { isDeepStrictEqual } from "node:util";
import { XError } from "@x/core/errors";
import { readContract, type ContractSource } from "../contract/read.js";
import { finding, type Finding } from "../rules.js";
import { isStored, type Feature, type FeatureOptions } from "../store/feature.js";
import { emptyApproval, parseApproval, readApproval, type ApprovalFile } from "./approval-file.js";
import { findChanges, type Changes } from "./changes.js";
import { rememberedFiles } from "./history.js";
import { parseProgress, readProgress, type FeatureProgress } from "./progress.js";
import { missingFeatureHint, selectFeature } from "./select.js";

/** Everything stored about a feature, and what has changed in the project. */
export interface FeatureState {
  feature: Feature;
  source: ContractSource | undefined;
  /** From git when the file is gone. */
  progress: FeatureProgress;
  /** From git when the file is gone, or has lost an approval. */
  approval: ApprovalFile | undefined;
  /** The files that git has and the disk no longer bears out. */
  lost: { approval: boolean; progress: boolean; contract: boolean };
  changes: Changes;
}

/** A committed file that cannot be read was never in force, and must not stand in the way of its repair. */
export function ifReadable<T>(text: string | undefined, parse: (text: string) => T): T | undefined {
  try {
    return text === undefined ? undefined : parse(text);
  } catch (error) {
    if (error instanceof XError) return undefined;
    throw error;
  }
}

/** The first approval, so that approving again does not hide the work done so far. */
export function firstApprovedCommit(approval: ApprovalFile | undefined): string | undefined {
  return approval?.approvals.find(({ commit }) => commit)?.commit ?? undefined;
}

export async function loadFeature(feature: Feature, { since, signal }: FeatureOptions): Promise<FeatureState> {
  signal?.throwIfAborted();
  const source = readContract(feature);
  const remembered = await rememberedFiles(feature);
  const oldProgress = ifReadable(remembered.progress, (text) => parseProgress(text, feature.progressFile));
  const oldApproval = ifReadable(remembered.approval, (text) => parseApproval(text, feature.approvalFile));
  const progress = readProgress(feature, oldProgress);
  const onDisk = readApproval(feature);
  const isKept = (committed: unknown): boolean =>
    onDisk?.approvals.some((present) => isDeepStrictEqual(present, committed)) ?? false;
  const lost = {
    approval: oldApproval?.approvals.every(isKept) === false,
    progress: oldProgress !== undefined,
    contract: remembered.contract !== undefined,
  };
  const approval = lost.approval ? oldApproval : onDisk;
  const changes = await findChanges(feature, since, firstApprovedCommit(approval));
  return { feature, source, progress, approval, lost, changes };
}

/** As `loadFeature`, for commands that would otherwise act on a misspelt slug. */
export async function loadExistingFeature(options: FeatureOptions): Promise<FeatureState> {
  const feature = selectFeature(options);
  const state = await loadFeature(feature, options);
  if (state.source || isStored(feature, feature.progressFile) || Object.values(state.lost).includes(true)) return state;
  throw new XError("feature-not-found", "has no contract and no progress", {
    file: feature.folder,
    hint: missingFeatureHint(options, feature),
  });
}

export function lostProgressFindings({ feature, lost }: FeatureState): Finding[] {
  const message = "the progress file is gone, so its last committed version was used";
  return lost.progress ? [finding("progress_missing", message, { file: feature.progressFile })] : [];
}

/** What a new approval is added to. Call with the feature's lock held. Deleting the file does not start it afresh. */
export function approvalToExtend({ feature, approval, lost }: FeatureState): ApprovalFile {
  return (lost.approval ? approval : readApproval(feature)) ?? emptyApproval(feature);
}
