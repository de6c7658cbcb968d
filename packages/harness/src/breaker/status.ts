import type { FeatureOptions } from "../store/feature.js";
import { loadExistingFeature } from "../feature/load.js";
import { measureLimits } from "./limits.js";
import { statusOf, type FeatureStatus } from "./permission.js";

/** Says whether the agent may make another attempt. Changes nothing. */
export async function featureStatus(options: FeatureOptions = {}): Promise<FeatureStatus> {
  const state = await loadExistingFeature(options);
  return statusOf(state.feature, state.progress, await measureLimits(state));
}
