import { XError } from "@x/core/errors";
import { filesAwaitingApproval } from "../breaker/scope.js";
import { gatedThemes } from "../contract/themes.js";
import type { FeatureOptions } from "../store/feature.js";
import { approvalToExtend, loadExistingFeature } from "../feature/load.js";
import { withFeatureLock } from "../store/lock.js";
import { readProgress, writeProgress } from "../feature/progress.js";
import { writeApproval } from "../feature/approval-file.js";

export interface ApproveGateOptions extends FeatureOptions {
  /** A theme of the contract's `human_gate`, an id in `pending_gates`, or `scope` for changes outside the file scope. */
  gate: string;
  reason?: string;
}

export interface ApproveGateResult {
  slug: string;
  gate: string;
  /** The changed files that the approval covers. Any other file needs one of its own. */
  files: string[];
  pending_gates: string[];
}

/** Records that a person has passed a human gate. */
export async function approveHumanGate(options: ApproveGateOptions): Promise<ApproveGateResult> {
  const { gate, reason } = options;
  const state = await loadExistingFeature(options);
  const { feature } = state;
  const { awaiting } = await filesAwaitingApproval(state);
  const known = new Set([...awaiting.keys(), ...(state.progress.pending_gates ?? [])]);
  if (gatedThemes(state.source?.contract).has("publish")) known.add("publish");
  // A status set by hand names no gate.
  if (known.size === 0 && state.progress.status === "human_gate") known.add("human_gate");
  if (!known.has(gate)) {
    throw new XError("unknown-gate", `the gate ${gate} is not waiting for approval`, {
      hint: known.size > 0 ? `Waiting: ${[...known].join(", ")}.` : "Nothing is waiting.",
    });
  }
  const files = awaiting.get(gate) ?? [];
  return withFeatureLock(feature, options.signal, () => {
    const approved_at = new Date().toISOString();
    const progress = readProgress(feature, state.progress);
    const stored = approvalToExtend(state);
    writeApproval(feature, { ...stored, gates: [...(stored.gates ?? []), { id: gate, files, reason, approved_at }] });
    const pending_gates = (progress.pending_gates ?? []).filter((id) => id !== gate);
    const resumed = progress.circuit_state === "OPEN" ? "circuit_open" : "in_progress";
    const status = progress.status === "human_gate" && pending_gates.length === 0 ? resumed : progress.status;
    writeProgress(feature, { ...progress, status, pending_gates, last_updated: approved_at });
    return { slug: feature.slug, gate, files, pending_gates };
  });
}
