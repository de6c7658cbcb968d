import type { Diagnostic, Severity } from "@x/core";

const error = (hint: string) => ({ severity: "error" as Severity, hint });
const warning = (hint: string) => ({ severity: "warning" as Severity, hint });
const info = (hint: string) => ({ severity: "info" as Severity, hint });

/** Every rule, with its usual severity and next step. */
const RULES = {
  contract_invalid_json: error("Correct the JSON at that position."),
  contract_schema_invalid: error("Correct that field."),
  no_contract: info("Check the slug, or write a contract with `x-harness init`."),
  contract_missing: error("Restore it from git. A feature that was dropped needs no gate."),
  no_criteria: error("Add a criterion for each acceptance criterion."),
  nothing_checked: error("Give at least one scored criterion a `verification` command or patterns."),
  duplicate_id: error("Give each criterion an id of its own."),
  duplicate_verification: error("Merge them into one criterion that cites every acceptance criterion it proves."),
  todo_placeholder: error("Replace the draft with a real criterion."),
  hollow_verification: error("Run the real check, and let its exit status be the command's."),
  exit_status_ignored: warning("Let the check's own exit status decide."),
  unverified_criterion: warning("Add a `verification` command or patterns, or set `binary` to false."),
  invalid_path: error("Name one file, in full, from the project's root."),
  empty_allowed_files: warning("List the files that may change, or remove the key."),
  pattern_invalid: error("Write it as a JavaScript regular expression with no slashes or flags."),
  prd_missing: error("Restore it, or have a person run `x-harness approve --prd <file>` with its new place."),
  ac_range: error("Cite each acceptance criterion by its whole id."),
  ac_unknown: error("Cite an id that the requirements define."),
  ac_uncited: error("Cite it in the `description` or `assertion` of the criterion that proves it."),
  criterion_untraced: warning("Cite the acceptance criterion that it proves."),

  missing_runtime_contract: error("Run `x-harness init --add-missing` and complete the RG- criteria."),
  unattributed_runtime_churn: warning("If the change belongs to this feature, give it a contract with RG- criteria."),
  missing_runtime_gate: error("Add RG-build, RG-migrate, RG-boot and RG-smoke, each binary and with its own command."),
  runtime_gate_omitted: warning("Add it, or record why not with `x-harness approve --waive <id> --reason <text>`."),
  baseline_unavailable: warning("Fetch the full history, or pass --since <ref>."),

  contract_weakened: error("Restore it. Only a person should accept the change, with `x-harness approve --reason`."),
  approval_missing: error("Restore the file, or have a person run `x-harness approve` again."),
  progress_missing: warning("Restore it from git."),
  script_changed: warning("Review the script. `x-harness approve` accepts it."),

  command_failed: error("Fix the work until the command passes."),
  command_timed_out: error("Make the command end by itself, or raise --timeout."),
  no_tests_ran: error("Correct the filter, or write and enable the tests."),
  tests_failed: error("Fix the tests, and whatever hides their exit status."),
  tests_unconfirmed: warning("Let the test runner print its summary, or name its report in the command."),
  static_criteria_failed: error("Fix the files until the criterion holds."),
  match_only_in_comment: warning("Check that the code itself does what the criterion says."),
  pattern_not_regex: warning("Escape the special characters with a backslash."),
  pattern_matches_anything: warning("Match something that only the finished work contains."),
  harness_check_failed: error("Fix the findings above."),

  unproved: error("Add a criterion that fails without the change."),
  proof_inconclusive: error(
    "Make the command pass in a fresh copy of the project: let it build what it needs, and use relative paths.",
  ),
  proof_base_missing: error(
    "Pass --since <ref> with the commit before the work, or run `x-harness approve` in git before the work starts.",
  ),

  verdict_refused: error("Run `x-harness check` in full and make it pass first."),
  check_outdated: warning("Run `x-harness check` again."),
  scope_violation: error("Undo the change, or have a person run `x-harness approve --gate scope`."),
  human_gate_pending: error("A person must review it and run `x-harness approve --gate <id>`."),
  circuit_open: error("A person must look at the cause and run `x-harness reset`."),
  max_steps_reached: error("A person may grant another run with `x-harness reset`."),
  error_streak_limit_reached: error("A person must look at the cause and run `x-harness reset`."),
  cost_ceiling_reached: error("A person may grant another run with `x-harness reset`."),
  runtime_limit_reached: error("A person may grant another run with `x-harness reset`."),
  max_changed_files_exceeded: error("Make the change smaller, or have a person raise the limit."),
  max_diff_lines_exceeded: error("Make the change smaller, or have a person raise the limit."),
  cost_ceiling_near: warning("Finish soon, or have a person raise the ceiling."),
  limits_unchecked: warning("Work in a git repository."),
  not_ready_to_close: error("Record a passing verdict or a success with `x-harness record`."),
};

export type RuleId = keyof typeof RULES;

export interface Finding extends Diagnostic {
  ruleId: RuleId;
  /** The id of the criterion concerned. */
  criterion?: string;
}

export function finding(ruleId: RuleId, message: string, details: Partial<Finding> = {}): Finding {
  const { severity, hint } = RULES[ruleId];
  return { ruleId, severity, message, ...details, hint: details.hint ?? hint };
}

export function hasErrors(findings: readonly Diagnostic[]): boolean {
  return findings.some(({ severity }) => severity === "error");
}

/** A finding in aioson's shape. */
export interface Issue {
  code: RuleId;
  message: string;
}

export function issues(findings: readonly Finding[]): { errors: Issue[]; warnings: Issue[] } {
  const ofSeverity = (wanted: Severity): Issue[] =>
    findings.filter(({ severity }) => severity === wanted).map(({ ruleId, message }) => ({ code: ruleId, message }));
  return { errors: ofSeverity("error"), warnings: ofSeverity("warning") };
}
