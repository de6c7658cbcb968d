import type { Diagnostic, Severity } from "@x/core";

/** Every finding. An error's id begins with its gate, which is also the prefix of its message. */
const RULES = {
  "story/files-from-git": "info",
  "story/epic-mismatch": "warning",
  "story/path-unresolved": "warning",
  "story/unlisted-change": "info",
  "story/file-unreadable": "warning",
  "test/no-build-tool": "error",
  "test/none-ran": "error",
  "test/file-missing": "error",
  "test/results-missing": "error",
  "test/results-unreadable": "error",
  "test/run-crashed": "error",
  "test/results-stale": "error",
  "test/file-not-run": "error",
  "test/command-changed": "error",
  "test/others-failed": "error",
  "test/failed-before": "warning",
  "test/file-unconfirmed": "warning",
  "test/results-ignored": "warning",
  "test/option-ignored": "warning",
  "coverage/below-threshold": "error",
  "coverage/report-missing": "error",
  "coverage/report-unreadable": "error",
  "coverage/report-stale": "error",
  "coverage/no-data": "error",
  "coverage/no-branch-data": "error",
  "coverage/nothing-measurable": "error",
  "coverage/bar-lowered": "error",
  "coverage/new-lines-hidden": "error",
  "coverage/lines-hidden": "warning",
  "coverage/lines-excused": "info",
  "coverage/old-lines": "info",
  "coverage/lines-only": "info",
  "consistency/constructor-arity": "error",
  "consistency/return-type": "error",
  "consistency/error-shape": "error",
  "consistency/unparsed": "warning",
  "consistency/ignored": "info",
  "consistency/nothing-comparable": "info",
  "smoke/layer-failed": "error",
  "smoke/runner-absent": "error",
  "smoke/bar-lowered": "error",
  "smoke/advisory-failed": "warning",
  "ac/no-test": "error",
  "ac/no-scenarios": "error",
  "ac/unparseable": "error",
  "ac/scenario-removed": "error",
  "ac/scenario-reworded": "warning",
  "ac/unproved": "error",
  "ac/proof-impossible": "error",
  "ac/proved-by-loading": "info",
} as const satisfies Record<string, Severity>;

export type Place = Pick<Diagnostic, "file" | "line">;

export function finding(ruleId: keyof typeof RULES, text: string, details: Place & { hint?: string } = {}): Diagnostic {
  const { file, line, hint } = details;
  return {
    ruleId,
    severity: RULES[ruleId],
    message: `${ruleId.slice(0, ruleId.indexOf("/"))}: ${text}`,
    ...(file !== undefined && { file }),
    ...(line !== undefined && { line }),
    ...(hint !== undefined && { hint }),
  };
}

export function isFailure({ severity }: Diagnostic): boolean {
  return severity === "error";
}
