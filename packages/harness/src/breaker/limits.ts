import { listOf } from "@x/core/text";
import { PRESETS, effectiveGovernor } from "../contract/governor.js";
import type { Governor } from "../contract/model.js";
import { countDiffLines } from "../feature/changes.js";
import type { FeatureState } from "../feature/load.js";
import { finding, type Finding } from "../rules.js";
import { SCOPE_GATE, filesAwaitingApproval } from "./scope.js";

/** The limits in force, and how the changes in the project stand against them. */
export interface Limits {
  governor: Governor;
  changedFiles: number | null;
  diffLines: number | null;
  outOfScope: string[];
  /** The files behind each human gate that is waiting. */
  gates: Map<string, string[]>;
  findings: Finding[];
}

/** A limit that was approved holds even when the contract has since raised it. */
function bindingGovernor({ source, approval, progress }: FeatureState): Governor {
  const governor = source ? effectiveGovernor(source.contract) : { ...PRESETS[progress.x_harness?.mode ?? "balanced"] };
  const approved = effectiveGovernor(approval?.approvals.at(-1)?.contract);
  for (const key of Object.keys(governor) as (keyof Governor)[]) {
    if ((approved[key] ?? Infinity) < (governor[key] ?? Infinity)) governor[key] = approved[key];
  }
  return governor;
}

export async function measureLimits(state: FeatureState): Promise<Limits> {
  const { feature, source, changes } = state;
  const governor = bindingGovernor(state);
  const { awaiting: gates, undated } = await filesAwaitingApproval(state);
  const outOfScope = gates.get(SCOPE_GATE) ?? [];
  gates.delete(SCOPE_GATE);

  const findings = [...changes.findings];
  if (source && !changes.files) {
    const message =
      "git cannot list the changed files, so the file scope, the diff size and the human gates were not checked";
    findings.push(finding("limits_unchecked", message, { file: feature.contractFile }));
  }
  if (undated.length > 0) {
    const message = `this checkout is newer than the approval, so it cannot tell who wrote ${listOf(undated)}, which git ignores`;
    findings.push(
      finding("limits_unchecked", message, {
        file: undated[0],
        severity: "info",
        hint: "Run the gate where the work was done too.",
      }),
    );
  }
  if (outOfScope.length > 0) {
    findings.push(
      finding("scope_violation", `changed outside the contract's file scope: ${listOf(outOfScope)}`, {
        file: outOfScope[0],
      }),
    );
  }
  const diffLines = changes.files ? await countDiffLines(feature.root, changes) : null;
  return { governor, changedFiles: changes.files?.length ?? null, diffLines, outOfScope, gates, findings };
}
