import { listOf } from "@x/core/text";
import { isReached } from "../contract/governor.js";
import type { Governor } from "../contract/model.js";
import type { Feature } from "../store/feature.js";
import { tokensUsed, type CircuitState, type FeatureProgress } from "../feature/progress.js";
import { finding, type Finding } from "../rules.js";
import type { Limits } from "./limits.js";

export type StopReason =
  | "human_gate_pending"
  | "circuit_open"
  | "max_steps_reached"
  | "error_streak_limit_reached"
  | "cost_ceiling_reached"
  | "runtime_limit_reached"
  | "max_changed_files_exceeded"
  | "max_diff_lines_exceeded";

export interface FeatureStatus {
  /** Whether the agent may make another attempt. */
  allowed: boolean;
  reason: StopReason | null;
  slug: string;
  status: string;
  circuit_state: CircuitState;
  ready_for_done_gate: boolean;
  last_error: string | null;
  pending_gates: string[];
  governor: Governor;
  /** What has been used of each limit; null when it cannot be measured. */
  used: Governor;
  diagnostics: Finding[];
}

function usage(progress: FeatureProgress, { changedFiles, diffLines }: Limits): Governor {
  const started = Date.parse(String(progress.budget?.run_started_at));
  return {
    max_steps: progress.iterations,
    error_streak_limit: progress.consecutive_errors,
    cost_ceiling_tokens: tokensUsed(progress),
    max_runtime_minutes: Number.isNaN(started) ? null : Math.max(Math.floor((Date.now() - started) / 60_000), 0),
    max_changed_files: changedFiles,
    max_diff_lines: diffLines,
  };
}

export function pendingGates(progress: FeatureProgress, { gates }: Limits): string[] {
  return [...new Set([...(progress.pending_gates ?? []), ...gates.keys()])];
}

/** Decides whether work may go on. Every reason to stop is a finding, and the first one is `reason`. */
export function statusOf(
  { slug, progressFile: file }: Feature,
  progress: FeatureProgress,
  limits: Limits,
): FeatureStatus {
  const { governor, gates } = limits;
  const used = usage(progress, limits);
  const pending_gates = pendingGates(progress, limits);
  const error = progress.last_error ?? null;
  const last_error = error === null || typeof error === "string" ? error : JSON.stringify(error);

  const waiting = pending_gates.map((id) => (gates.has(id) ? `${id} (${listOf(gates.get(id) ?? [])})` : id));
  const reached = (key: keyof Governor, unit: string): string | false =>
    isReached(used[key] ?? 0, governor[key]) && `${used[key]} ${unit}, and the limit is ${governor[key]}`;
  const exceeded = (key: keyof Governor, unit: string): string | false =>
    used[key] !== governor[key] && reached(key, unit);
  const candidates: [StopReason, string | false][] = [
    [
      "human_gate_pending",
      (waiting.length > 0 || progress.status === "human_gate") &&
        `waiting for a person: ${waiting.join(", ") || "human_gate"}`,
    ],
    ["circuit_open", progress.circuit_state === "OPEN" && `the circuit is open${last_error ? `: ${last_error}` : ""}`],
    ["max_steps_reached", reached("max_steps", "steps were taken")],
    ["error_streak_limit_reached", reached("error_streak_limit", "errors came in a row")],
    ["cost_ceiling_reached", reached("cost_ceiling_tokens", "tokens were used")],
    ["runtime_limit_reached", reached("max_runtime_minutes", "minutes have passed")],
    ["max_changed_files_exceeded", exceeded("max_changed_files", "files have changed")],
    ["max_diff_lines_exceeded", exceeded("max_diff_lines", "lines have changed")],
  ];
  const stops = candidates.flatMap(([reason, message]) => (message ? { reason, message } : []));
  return {
    allowed: stops.length === 0,
    reason: stops[0]?.reason ?? null,
    slug,
    status: progress.status,
    circuit_state: progress.circuit_state,
    ready_for_done_gate: progress.ready_for_done_gate === true,
    last_error,
    pending_gates,
    governor,
    used,
    diagnostics: [...stops.map(({ reason, message }) => finding(reason, message, { file })), ...limits.findings],
  };
}
