import type { Mode } from "../contract/model.js";
import validateProgress from "../generated/progress.js";
import type { Feature } from "../store/feature.js";
import { parseStored, readIfPresent, updateJson } from "../store/json-file.js";

export type CircuitState = "CLOSED" | "OPEN" | "HALF_OPEN";

export interface FailureSignature {
  signature?: unknown;
  criterion_id?: unknown;
  recorded_at?: unknown;
  /** Tells apart failures whose signature is the same only because standard error was empty. */
  output_digest?: unknown;
}

/** progress.json with the breaker's keys made regular. Unknown keys ride along. */
export interface FeatureProgress {
  [key: string]: unknown;
  status: string;
  circuit_state: CircuitState;
  iterations: number;
  consecutive_errors: number;
  pending_gates?: string[] | null;
  failure_signatures?: FailureSignature[] | null;
  budget?: {
    tokens_estimated?: number | string | null;
    warned_80?: unknown;
    run_started_at?: unknown;
    run_id?: unknown;
  } | null;
  x_harness?: {
    runtime?: boolean;
    mode?: Mode;
    prd?: string;
    approved_at?: string;
    closed_at?: string;
    counted_check?: string;
    scope_violations?: number;
    resets?: unknown[];
  };
}

function initialProgress(slug: string): FeatureProgress {
  return {
    feature: slug,
    phase: 1,
    status: "in_progress",
    completed_steps: [],
    last_error: null,
    session_count: 1,
    last_updated: new Date().toISOString(),
    circuit_state: "CLOSED",
    iterations: 0,
    consecutive_errors: 0,
    ready_for_done_gate: false,
  };
}

function circuitState({ circuit_state: state, status, circuit_open }: Record<string, unknown>): CircuitState {
  if (typeof state === "string") return state.toUpperCase().replace("-", "_") as CircuitState;
  return status === "circuit_open" || circuit_open === true ? "OPEN" : "CLOSED";
}

/** An absent file reads as `fallback`, or a fresh start. One that cannot be understood throws: it may hide an open breaker. */
export function readProgress({ planRoot, slug, progressFile }: Feature, fallback?: FeatureProgress): FeatureProgress {
  const text = readIfPresent(planRoot, progressFile);
  return text === undefined ? (fallback ?? initialProgress(slug)) : parseProgress(text, progressFile);
}

export function parseProgress(text: string, file: string): FeatureProgress {
  const stored = parseStored(text, file, validateProgress, "progress-invalid") as Record<string, unknown>;
  return {
    ...stored,
    status: typeof stored.status === "string" ? stored.status : "in_progress",
    circuit_state: circuitState(stored),
    iterations: Number(stored.iterations ?? 0),
    consecutive_errors: Number(stored.consecutive_errors ?? 0),
  };
}

/** Call with the feature's lock held. */
export function writeProgress({ planRoot, progressFile }: Feature, progress: FeatureProgress): void {
  updateJson(planRoot, progressFile, progress);
}

export function tokensUsed({ budget }: FeatureProgress): number {
  return Number(budget?.tokens_estimated ?? 0);
}
