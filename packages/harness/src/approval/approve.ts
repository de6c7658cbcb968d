import { XError } from "@x/core/errors";
import { runGit } from "@x/core/git";
import { ifGitWorks } from "@x/core/revision";
import { RUNTIME_GATES, idKey } from "../contract/model.js";
import { approvalToExtend } from "../feature/load.js";
import type { FeatureOptions } from "../store/feature.js";
import { withFeatureLock } from "../store/lock.js";
import { readProgress, writeProgress } from "../feature/progress.js";
import { selectFeature } from "../feature/select.js";
import { examineFeature, type Examination } from "../integrity/examine.js";
import { PROOF_WAIVER, claimsOf } from "../proof/claims.js";
import { hasErrors, type Finding } from "../rules.js";
import { writeApproval } from "../feature/approval-file.js";

export interface ApproveOptions extends FeatureOptions {
  /**
   * Runtime gates that the feature leaves out on purpose, as in `RG-migrate`; acceptance criteria that need no proof; or
   * `proof`, for work that changes no behaviour. Needs a reason.
   */
  waive?: readonly string[];
  /** Why. Also needed to accept a contract that asks less than the one approved before. */
  reason?: string;
  /** A requirements document that the criteria must cover. */
  prd?: string;
}

export interface ApproveResult {
  /** False when the contract has errors. Nothing is written then. */
  ok: boolean;
  slug: string;
  file: string;
  /** The ids of the criteria approved. */
  criteria: string[];
  waived: string[];
  /** The weakenings that this approval accepted. */
  accepted: string[];
  diagnostics: Finding[];
}

function waiverIds(waive: readonly string[], examination: Examination): string[] {
  const known = [
    ...new Set([...RUNTIME_GATES, PROOF_WAIVER, ...claimsOf(examination).map(({ waiverId }) => waiverId)]),
  ];
  return waive.map((given) => {
    const id = known.find((each) => idKey(each) === idKey(given));
    if (id) return id;
    throw new XError("usage", `${given} cannot be waived`, { hint: `Waive one of ${known.join(", ")}.` });
  });
}

/** Records the contract as a person has approved it, so that any later weakening is an error. */
export async function approveContract(options: ApproveOptions = {}): Promise<ApproveResult> {
  const reason = options.reason?.trim() || undefined;
  if (options.waive?.length && !reason)
    throw new XError("usage", "a waiver needs a reason", { hint: "Add --reason <text>." });
  const feature = selectFeature(options);
  const examination = await examineFeature(feature, options);
  const { source, scripts, findings, requirements } = examination;
  const waived = waiverIds(options.waive ?? [], examination);

  // The reason for a waiver speaks for that waiver alone.
  const isAccepted = ({ ruleId, criterion = "" }: Finding): boolean =>
    ruleId === "contract_weakened" &&
    reason !== undefined &&
    (waived.length === 0 || RUNTIME_GATES.some((id) => waived.includes(id) && idKey(id) === idKey(criterion)));
  const isSettled = ({ ruleId, criterion = "" }: Finding): boolean =>
    ruleId === "approval_missing" ||
    ruleId === "progress_missing" ||
    ruleId === "script_changed" ||
    (ruleId === "runtime_gate_omitted" && waived.includes(criterion));
  const diagnostics = findings.filter((each) => !isAccepted(each) && !isSettled(each));
  const result = { slug: feature.slug, file: feature.approvalFile };
  if (hasErrors(diagnostics)) return { ok: false, ...result, criteria: [], waived: [], accepted: [], diagnostics };

  const head = await ifGitWorks(feature.root, () => runGit(feature.root, ["rev-parse", "--verify", "HEAD"]));
  await withFeatureLock(feature, options.signal, () => {
    const approved_at = new Date().toISOString();
    const progress = readProgress(feature, examination.progress);
    const stored = approvalToExtend(examination);
    const approval = {
      approved_at,
      commit: head?.trim() ?? null,
      reason,
      contract: source.contract,
      scripts: Object.fromEntries(scripts),
      prd: requirements?.file,
    };
    writeApproval(feature, {
      ...stored,
      approvals: [...stored.approvals, approval],
      waivers: [...(stored.waivers ?? []), ...waived.map((id) => ({ id, reason: reason ?? "", approved_at }))],
    });
    writeProgress(feature, { ...progress, x_harness: { ...progress.x_harness, approved_at, closed_at: undefined } });
  });
  const accepted = findings.filter(isAccepted).map(({ message }) => message);
  return { ok: true, ...result, criteria: source.criteria.map(({ id }) => id), waived, accepted, diagnostics };
}
