import type { RunOptions } from "@x/core";
import type { LocatedDiagnostic } from "@x/core/report";

export type CheckName = "seams" | "plans" | "agent-files" | "dsl" | "contract";

export interface CheckOptions extends RunOptions {
  /** Report only what was not there when HEAD branched from this ref. */
  since?: string;
  /** Check what is staged, and report only what HEAD does not have. */
  staged?: boolean;
  /** Plans to hold against the project: Markdown files, or the folders of features. */
  plans?: readonly string[];
  /** Warnings fail too. */
  strict?: boolean;
}

export interface CheckDiagnostic extends LocatedDiagnostic {
  check: CheckName;
  /** For a seam, the table, column or request that it is about. */
  subject?: string;
  /** Every `file:line`, when a seam's finding stands for several. */
  locations?: string[];
}

export interface CheckSummary {
  check: CheckName;
  /** `failed` could not run. */
  status: "checked" | "not-applicable" | "failed";
  /** What was checked, or why nothing was. */
  detail: string;
}

export interface CheckResult {
  /** False when there is an error or, with `strict`, a warning. A check that could not run is an error. */
  ok: boolean;
  checks: CheckSummary[];
  diagnostics: CheckDiagnostic[];
}
