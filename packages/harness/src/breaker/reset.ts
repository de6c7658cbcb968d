import type { FeatureOptions } from "../store/feature.js";
import { loadExistingFeature } from "../feature/load.js";
import { withFeatureLock } from "../store/lock.js";
import { readProgress, writeProgress } from "../feature/progress.js";
import { measureLimits } from "./limits.js";
import { statusOf, type FeatureStatus } from "./permission.js";
import { afterReset } from "./transitions.js";

export interface ResetOptions extends FeatureOptions {
  /** Kept with the counters that the reset clears. */
  reason?: string;
}

export interface ResetResult extends FeatureStatus {
  /** False when the breaker had not stopped the work. Nothing changes then. */
  reset: boolean;
}

const CLEARED_BY_RESET = /^(circuit_open|.*_reached)$/;

/** Half-opens a breaker that has stopped the work: the next success closes it, and the next error opens it again. */
export async function resetBreaker(options: ResetOptions = {}): Promise<ResetResult> {
  const state = await loadExistingFeature(options);
  const { feature } = state;
  const limits = await measureLimits(state);
  return withFeatureLock(feature, options.signal, () => {
    const before = readProgress(feature, state.progress);
    const status = statusOf(feature, before, limits);
    if (!status.diagnostics.some(({ ruleId }) => CLEARED_BY_RESET.test(ruleId))) return { reset: false, ...status };
    const after = afterReset(before, options.reason, new Date().toISOString());
    writeProgress(feature, after);
    return { reset: true, ...statusOf(feature, after, limits) };
  });
}
