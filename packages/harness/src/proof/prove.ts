import { checkExamined, type CheckOptions } from "../check/check.js";
import type { CheckReport } from "../check/report.js";
import { selectFeature } from "../feature/select.js";
import { examineFeature, type Examination } from "../integrity/examine.js";
import { hasErrors, type Finding } from "../rules.js";
import { judgeProof } from "./judge.js";
import type { Proof } from "./model.js";

export type ProveOptions = Omit<CheckOptions, "criteria">;

export interface ProveResult {
  ok: boolean;
  slug: string;
  /** The criteria as they stand now. */
  check: CheckReport;
  /** Null when the check failed, which leaves nothing to prove. */
  proof: Proof | null;
  diagnostics: Finding[];
}

export async function proveChecked(
  examination: Examination,
  check: CheckReport,
  options: ProveOptions,
): Promise<{ proof: Proof | null; findings: Finding[] }> {
  if (!check.ok) return { proof: null, findings: [] };
  return judgeProof(examination, [...check.checks, ...check.static_checks], { ...options, runsCommands: true });
}

/** Checks a contract, and then that its criteria fail without the change. The commands run with the caller's rights. */
export async function proveFeature(options: ProveOptions = {}): Promise<ProveResult> {
  const examination = await examineFeature(selectFeature(options), options);
  const check = await checkExamined(examination, { ...options, criteria: undefined });
  const { proof, findings } = await proveChecked(examination, check, options);
  const diagnostics = [...check.diagnostics, ...findings];
  return { ok: !hasErrors(diagnostics), slug: check.slug, check, proof, diagnostics };
}
