// @x/contracts

export interface CheckDiagnostic extends LocatedDiagnostic {
  check: CheckName;
  subject?: string;
  locations?: string[];
}

export type CheckName = "seams" | "plans" | "agent-files" | "dsl" | "contract";

export interface CheckOptions extends RunOptions {
  since?: string;
  staged?: boolean;
  plans?: readonly string[];
  strict?: boolean;
}

export interface CheckResult {
  ok: boolean;
  checks: CheckSummary[];
  diagnostics: CheckDiagnostic[];
}

export interface CheckSummary {
  check: CheckName;
  status: "checked" | "not-applicable" | "failed";
  detail: string;
}

export type { Diagnostic };

export interface HookAnswer {
  decision?: "block";
  reason?: string;
  systemMessage?: string;
  hookSpecificOutput?: {
    hookEventName: string;
    permissionDecision?: "deny" | "ask";
    permissionDecisionReason?: string;
    additionalContext?: string;
  };
}

export interface HookOptions extends RunOptions {
  event: unknown;
  allowCommands?: boolean;
}

export type { Progress };

export type { RunOptions };

export interface SetupChange {
  file: string;
  action: "created" | "updated" | "deleted" | "unchanged" | "kept";
  added?: string;
  note?: string;
}

export interface SetupOptions extends RunOptions {
  allowCommands?: boolean;
  github?: boolean;
  preCommit?: boolean;
  dryRun?: boolean;
  remove?: boolean;
}

export interface SetupResult {
  ok: boolean;
  changes: SetupChange[];
  tests: SetupTest[];
}

export interface SetupTest {
  name: string;
  ok: boolean;
  cause?: string;
}

export type { Severity };

export { XError };

export function answerHook(options: HookOptions): Promise<HookAnswer | undefined>;

export function checkProject(options?: CheckOptions): Promise<CheckResult>;

export function setUpProject(options?: SetupOptions): Promise<SetupResult>;

// @x/contracts/package.json
