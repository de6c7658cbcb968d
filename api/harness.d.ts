// @x/harness

export interface ApproveGateOptions extends FeatureOptions {
  gate: string;
  reason?: string;
}

export interface ApproveGateResult {
  slug: string;
  gate: string;
  files: string[];
  pending_gates: string[];
}

export interface ApproveOptions extends FeatureOptions {
  waive?: readonly string[];
  reason?: string;
  prd?: string;
}

export interface ApproveResult {
  ok: boolean;
  slug: string;
  file: string;
  criteria: string[];
  waived: string[];
  accepted: string[];
  diagnostics: Finding[];
}

export type AuditCategory = (typeof CATEGORIES)[number];

export interface AuditFinding {
  category: AuditCategory;
  severity: AuditSeverity;
  message: string;
  file: string;
  line: number;
  snippet: string;
}

export interface AuditOptions extends RunOptions {
  categories?: readonly AuditCategory[];
  changed?: boolean;
  since?: string;
  strict?: boolean;
  save?: boolean;
}

export interface AuditReport {
  generator: string;
  root: string;
  scanned_files: number;
  categories: AuditCategory[];
  scope: "full" | "changed";
  total: number;
  by_severity: Record<AuditSeverity, number>;
  by_category: Record<AuditCategory, number>;
  ok: boolean;
  findings: AuditFinding[];
  skipped: {
    file: string;
    line?: number;
    reason: string;
  }[];
}

export type AuditSeverity = "HIGH" | "MED" | "LOW";

export interface BaseResult {
  id: string;
  without_change: "failed" | "passed" | "unknown";
  detail: string;
}

export interface CheckOptions extends FeatureOptions {
  criteria?: readonly string[];
  timeoutMs?: number;
  strict?: boolean;
  prd?: string;
  save?: boolean;
}

export interface CheckReport {
  ok: boolean;
  slug: string;
  checked_at: string;
  strict: boolean;
  criteria_total: number;
  executable_total: number;
  passed: number;
  failed: number;
  skipped_no_verification: number;
  todo_placeholders: string[];
  placeholder_errors: {
    id: string;
    message: string;
  }[];
  static_total: number;
  static_passed: number;
  static_failed: number;
  strict_errors: string[];
  integrity: {
    ok: boolean;
    is_runtime_feature: boolean;
    runtime_signals: RuntimeSignalName[];
    errors: Issue[];
    warnings: Issue[];
  };
  checks: CommandCheck[];
  static_checks: StaticCheck[];
  judged: string[];
  contract_digest: string;
  diagnostics: Finding[];
}

export type Classification = "micro" | "small" | "medium";

export interface CommandCheck {
  id: string;
  command: string;
  exitCode: number | null;
  durationMs: number;
  stdout: string;
  stderr: string;
  timedOut: boolean;
  ok: boolean;
  signature: string | null;
  advisory: boolean;
  reason: RuleId | null;
  tests: TestCounts | null;
}

export interface Contract {
  feature: string;
  contract_mode?: string;
  governor: Partial<Governor>;
  criteria?: Criterion[];
  allowed_files?: string[];
  forbidden_files?: string[];
  human_gate?: {
    required_for: Theme[];
    themes?: {
      name: Theme;
      paths: string[];
    }[];
  };
}

export interface Criterion {
  id: string;
  description?: unknown;
  assertion?: unknown;
  binary?: boolean;
  verification?: string;
  files?: string[];
  must_match?: string[];
  must_not_match?: string[];
}

export type { Diagnostic };

export interface FeatureOptions extends RunOptions {
  slug?: string;
  plansDir?: string;
  since?: string;
  workTree?: string;
}

export interface FeatureStatus {
  allowed: boolean;
  reason: StopReason | null;
  slug: string;
  status: string;
  circuit_state: CircuitState;
  ready_for_done_gate: boolean;
  last_error: string | null;
  pending_gates: string[];
  governor: Governor;
  used: Governor;
  diagnostics: Finding[];
}

export interface Finding extends Diagnostic {
  ruleId: RuleId;
  criterion?: string;
}

export interface GateOptions extends FeatureOptions {
  stage?: Stage;
  timeoutMs?: number;
  strict?: boolean;
  prd?: string;
  save?: boolean;
}

export interface GateResult {
  ok: boolean;
  status: "passed" | "failed" | "skipped";
  slug: string;
  has_contract: boolean;
  runtime: {
    is_runtime_feature: boolean;
    signals: RuntimeSignalName[];
  };
  errors: Issue[];
  warnings: Issue[];
  stage: Stage;
  deferred: string[];
  static_checks: StaticCheck[];
  check: CheckReport | null;
  proof: Proof | null;
  diagnostics: Finding[];
}

export interface Governor {
  max_steps: number | null;
  error_streak_limit: number | null;
  cost_ceiling_tokens: number | null;
  max_runtime_minutes: number | null;
  max_changed_files: number | null;
  max_diff_lines: number | null;
}

export interface InitOptions extends FeatureOptions {
  slug: string;
  classification?: Classification;
  mode?: Mode;
  prd?: string;
  runtime?: boolean;
  sensitive?: boolean;
  addMissing?: boolean;
  dryRun?: boolean;
}

export interface InitResult {
  ok: true;
  slug: string;
  skipped: boolean;
  path?: string;
  created?: string[];
  dryRun?: true;
  would_create?: string[];
  runtime: {
    is_runtime_feature: boolean;
    signals: RuntimeSignalName[];
  };
  todo_placeholders: string[];
  contract: Contract | null;
}

export interface Issue {
  code: RuleId;
  message: string;
}

export type Mode = "balanced" | "safe" | "builder" | "autopilot";

export type { Progress };

export interface Proof {
  base: string | null;
  claims: ProvedClaim[];
  criteria: BaseResult[];
}

export type ProveOptions = Omit<CheckOptions, "criteria">;

export interface ProveResult {
  ok: boolean;
  slug: string;
  check: CheckReport;
  proof: Proof | null;
  diagnostics: Finding[];
}

export interface ProvedClaim {
  claim: string;
  status: "proved" | "waived" | "unproved";
  proved_by: string[];
}

export interface RecordOptions extends FeatureOptions {
  success?: boolean;
  error?: string;
  verdict?: Verdict | string;
  tokens?: number;
}

export interface RecordResult extends FeatureStatus {
  recorded: "success" | "error" | "tokens" | null;
}

export interface ResetOptions extends FeatureOptions {
  reason?: string;
}

export interface ResetResult extends FeatureStatus {
  reset: boolean;
}

export type RuleId = keyof typeof RULES;

export type { RunOptions };

export type { Severity };

export type Stage = "dev" | "qa" | "close";

export interface StaticCheck {
  id: string;
  kind: "static";
  ok: boolean;
  files: string[];
  missing_files: string[];
  must_match_misses: string[];
  must_not_match_hits: {
    pattern: string;
    file: string;
    line: number;
  }[];
  parse_failures: {
    file: string;
    message: string;
    line?: number;
  }[];
  detail: string | null;
  advisory: boolean;
}

export type StopAnswer = {
  decision: "block";
  reason: string;
} | {
  systemMessage: string;
};

export interface StopOptions extends Omit<GateOptions, "workTree"> {
  event: unknown;
  runCommands: boolean;
}

export type StopReason = "human_gate_pending" | "circuit_open" | "max_steps_reached" | "error_streak_limit_reached" | "cost_ceiling_reached" | "runtime_limit_reached" | "max_changed_files_exceeded" | "max_diff_lines_exceeded";

export interface Verdict {
  overall_score: 0 | 1;
  results?: {
    id: string;
    passed: boolean | null;
    reason?: string | null;
  }[];
}

export { XError };

export function approveContract(options?: ApproveOptions): Promise<ApproveResult>;

export function approveHumanGate(options: ApproveGateOptions): Promise<ApproveGateResult>;

export function auditCode(options?: AuditOptions): Promise<AuditReport>;

export function checkContract(options?: CheckOptions): Promise<CheckReport>;

export function decideStop({ event, runCommands, ...options }: StopOptions): Promise<StopAnswer | undefined>;

export function featureStatus(options?: FeatureOptions): Promise<FeatureStatus>;

export function gateFeature(options?: GateOptions): Promise<GateResult>;

export function initFeature(options: InitOptions): Promise<InitResult>;

export function proveFeature(options?: ProveOptions): Promise<ProveResult>;

export function recordAttempt(options: RecordOptions): Promise<RecordResult>;

export function resetBreaker(options?: ResetOptions): Promise<ResetResult>;

// Not exported, but part of the signatures above

const CATEGORIES: readonly [
  "TODO",
  "ANTI_PATTERN",
  "DEAD_CODE",
  "DUPLICATION"
];

type CircuitState = "CLOSED" | "OPEN" | "HALF_OPEN";

const RULES: {
  contract_invalid_json: {
    severity: Severity;
    hint: string;
  };
  contract_schema_invalid: {
    severity: Severity;
    hint: string;
  };
  no_contract: {
    severity: Severity;
    hint: string;
  };
  contract_missing: {
    severity: Severity;
    hint: string;
  };
  no_criteria: {
    severity: Severity;
    hint: string;
  };
  nothing_checked: {
    severity: Severity;
    hint: string;
  };
  duplicate_id: {
    severity: Severity;
    hint: string;
  };
  duplicate_verification: {
    severity: Severity;
    hint: string;
  };
  todo_placeholder: {
    severity: Severity;
    hint: string;
  };
  hollow_verification: {
    severity: Severity;
    hint: string;
  };
  exit_status_ignored: {
    severity: Severity;
    hint: string;
  };
  unverified_criterion: {
    severity: Severity;
    hint: string;
  };
  invalid_path: {
    severity: Severity;
    hint: string;
  };
  empty_allowed_files: {
    severity: Severity;
    hint: string;
  };
  pattern_invalid: {
    severity: Severity;
    hint: string;
  };
  prd_missing: {
    severity: Severity;
    hint: string;
  };
  ac_range: {
    severity: Severity;
    hint: string;
  };
  ac_unknown: {
    severity: Severity;
    hint: string;
  };
  ac_uncited: {
    severity: Severity;
    hint: string;
  };
  criterion_untraced: {
    severity: Severity;
    hint: string;
  };
  missing_runtime_contract: {
    severity: Severity;
    hint: string;
  };
  unattributed_runtime_churn: {
    severity: Severity;
    hint: string;
  };
  missing_runtime_gate: {
    severity: Severity;
    hint: string;
  };
  runtime_gate_omitted: {
    severity: Severity;
    hint: string;
  };
  baseline_unavailable: {
    severity: Severity;
    hint: string;
  };
  contract_weakened: {
    severity: Severity;
    hint: string;
  };
  approval_missing: {
    severity: Severity;
    hint: string;
  };
  progress_missing: {
    severity: Severity;
    hint: string;
  };
  script_changed: {
    severity: Severity;
    hint: string;
  };
  command_failed: {
    severity: Severity;
    hint: string;
  };
  command_timed_out: {
    severity: Severity;
    hint: string;
  };
  no_tests_ran: {
    severity: Severity;
    hint: string;
  };
  tests_failed: {
    severity: Severity;
    hint: string;
  };
  tests_unconfirmed: {
    severity: Severity;
    hint: string;
  };
  static_criteria_failed: {
    severity: Severity;
    hint: string;
  };
  match_only_in_comment: {
    severity: Severity;
    hint: string;
  };
  pattern_not_regex: {
    severity: Severity;
    hint: string;
  };
  pattern_matches_anything: {
    severity: Severity;
    hint: string;
  };
  harness_check_failed: {
    severity: Severity;
    hint: string;
  };
  unproved: {
    severity: Severity;
    hint: string;
  };
  proof_inconclusive: {
    severity: Severity;
    hint: string;
  };
  proof_base_missing: {
    severity: Severity;
    hint: string;
  };
  verdict_refused: {
    severity: Severity;
    hint: string;
  };
  check_outdated: {
    severity: Severity;
    hint: string;
  };
  scope_violation: {
    severity: Severity;
    hint: string;
  };
  human_gate_pending: {
    severity: Severity;
    hint: string;
  };
  circuit_open: {
    severity: Severity;
    hint: string;
  };
  max_steps_reached: {
    severity: Severity;
    hint: string;
  };
  error_streak_limit_reached: {
    severity: Severity;
    hint: string;
  };
  cost_ceiling_reached: {
    severity: Severity;
    hint: string;
  };
  runtime_limit_reached: {
    severity: Severity;
    hint: string;
  };
  max_changed_files_exceeded: {
    severity: Severity;
    hint: string;
  };
  max_diff_lines_exceeded: {
    severity: Severity;
    hint: string;
  };
  cost_ceiling_near: {
    severity: Severity;
    hint: string;
  };
  limits_unchecked: {
    severity: Severity;
    hint: string;
  };
  not_ready_to_close: {
    severity: Severity;
    hint: string;
  };
};

type RuntimeSignalName = "prototype-manifest" | "prototype-reference" | "migrations" | "manifest" | "declared";

interface TestCounts {
  passed: number;
  failed: number;
}

type Theme = "payment_logic_change" | "auth_permission_change" | "database_destructive_change" | "publish";

// @x/harness/schemas/*
// @x/harness/package.json
