import { gatedThemes } from "../contract/themes.js";
import type { FeatureState } from "../feature/load.js";
import { readProgress, writeProgress } from "../feature/progress.js";
import { withFeatureLock } from "../store/lock.js";
import { finding, type Finding } from "../rules.js";
import { measureLimits } from "./limits.js";
import { statusOf } from "./permission.js";

/** What, beyond its criteria, keeps a feature from closing. A spent budget does not: it only ends further attempts. */
export async function closingFindings(state: FeatureState): Promise<Finding[]> {
  const { feature, source, progress, approval, changes } = state;
  const status = statusOf(feature, progress, await measureLimits(state));
  const findings = status.diagnostics.filter(
    (found) => !found.ruleId.endsWith("_reached") && !changes.findings.includes(found),
  );
  if (gatedThemes(source?.contract).has("publish") && !approval?.gates?.some(({ id }) => id === "publish")) {
    findings.push(finding("human_gate_pending", "waiting for a person: publish", source?.placeOfKey("human_gate")));
  }
  if (!status.ready_for_done_gate)
    findings.push(finding("not_ready_to_close", "ready_for_done_gate is not true", { file: feature.progressFile }));
  return findings;
}

/** Notes the first pass of the close gate. A status alone does not make the Stop hook take a feature for finished. */
export async function recordClosing(state: FeatureState, signal: AbortSignal | undefined): Promise<void> {
  const { feature } = state;
  if (state.progress.x_harness?.closed_at !== undefined) return;
  await withFeatureLock(feature, signal, () => {
    const progress = readProgress(feature, state.progress);
    writeProgress(feature, { ...progress, x_harness: { ...progress.x_harness, closed_at: new Date().toISOString() } });
  });
}
