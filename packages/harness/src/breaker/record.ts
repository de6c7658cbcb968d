import { XError } from "@x/core/errors";
import { relativePath } from "@x/core/files";
import { listOf, readText } from "@x/core/text";
import { resolve } from "node:path";
import { isScored } from "../contract/model.js";
import type { FeatureOptions } from "../store/feature.js";
import { loadExistingFeature, type FeatureState } from "../feature/load.js";
import { withFeatureLock } from "../store/lock.js";
import { readProgress, tokensUsed, writeProgress, type FeatureProgress } from "../feature/progress.js";
import { finding, type Finding } from "../rules.js";
import { failuresIn, outdatedCheck, readLastCheck, unprovenBy, type LastCheck } from "./last-check.js";
import { measureLimits, type Limits } from "./limits.js";
import { pendingGates, statusOf, type FeatureStatus } from "./permission.js";
import { afterFailure, afterSpending, afterSuccess } from "./transitions.js";
import { assertVerdict, firstFailure, parseVerdict, type Verdict } from "./verdict.js";

/** Give one of `success`, `error` and `verdict`, or `tokens` alone. */
export interface RecordOptions extends FeatureOptions {
  success?: boolean;
  error?: string;
  /** A reviewer's verdict, or the path of a JSON file that holds one. */
  verdict?: Verdict | string;
  /** The tokens that the attempt used. */
  tokens?: number;
}

export interface RecordResult extends FeatureStatus {
  /** What went into the progress file. A success outside the file scope is an error; a refused verdict is null. */
  recorded: "success" | "error" | "tokens" | null;
}

interface Attempt {
  outcome: "success" | "error" | "tokens";
  message: string;
  endsValidation: boolean;
  tokens: number;
}

function assertOneOutcome({ success, error, verdict, tokens }: RecordOptions): void {
  const given = [success || undefined, error, verdict].filter((outcome) => outcome !== undefined).length;
  if (given > 1 || (given === 0 && tokens === undefined)) {
    throw new XError("usage", "record needs exactly one outcome", {
      hint: "Give --success, --error <message> or --verdict <file>.",
    });
  }
  if (tokens !== undefined && !(Number.isSafeInteger(tokens) && tokens >= 0)) {
    throw new XError("usage", `${tokens} is not a number of tokens`, { hint: "Give a whole number of 0 or more." });
  }
}

function verdictOf(root: string, verdict: Verdict | string): Verdict {
  if (typeof verdict === "string") return parseVerdict(readText(resolve(root, verdict), verdict), verdict);
  assertVerdict(verdict);
  return verdict;
}

/** The attempt that the options describe, or why its verdict cannot be believed. */
function attemptOf(
  options: RecordOptions,
  { feature, source }: FeatureState,
  last: LastCheck | undefined,
): Attempt | string {
  const { success, error, tokens = 0 } = options;
  if (options.verdict === undefined) {
    return {
      outcome: success ? "success" : error === undefined ? "tokens" : "error",
      message: error ?? "",
      endsValidation: false,
      tokens,
    };
  }
  const verdict = verdictOf(feature.root, options.verdict);
  const failure = firstFailure(
    verdict,
    new Set(source?.criteria.filter((criterion) => !isScored(criterion)).map(({ id }) => id)),
  );
  if (verdict.overall_score === 0)
    return { outcome: "error", message: failure ?? "the verdict was 0", endsValidation: true, tokens };
  const objection = failure ? `its own results fail ${failure}` : unprovenBy(last, source);
  return objection ?? { outcome: "success", message: "", endsValidation: true, tokens };
}

function applyAttempt(
  before: FeatureProgress,
  attempt: Attempt,
  limits: Limits,
  last: LastCheck | undefined,
): FeatureProgress {
  const { governor, outOfScope } = limits;
  const now = new Date().toISOString();
  let progress: FeatureProgress = { ...afterSpending(before, governor, attempt.tokens, now), last_updated: now };
  if (attempt.endsValidation && progress.status === "waiting_validation") progress.status = "in_progress";
  if (attempt.outcome === "success") progress = afterSuccess(progress);
  if (attempt.outcome === "error") {
    // Each check is counted once, or two errors recorded after it would look like a repeat.
    const isNew = last?.checked_at !== undefined && last.checked_at !== progress.x_harness?.counted_check;
    if (isNew) progress.x_harness = { ...progress.x_harness, counted_check: last.checked_at };
    const signatures = isNew ? failuresIn(last, now) : [];
    progress = afterFailure(progress, governor, {
      message: attempt.message,
      signatures,
      isScopeViolation: outOfScope.length > 0,
    });
  }
  const pending_gates = pendingGates(progress, limits);
  return pending_gates.length > 0 ? { ...progress, pending_gates, status: "human_gate" } : progress;
}

/** Feeds the outcome of one attempt to the circuit breaker, and says whether another is allowed. */
export async function recordAttempt(options: RecordOptions): Promise<RecordResult> {
  assertOneOutcome(options);
  const state = await loadExistingFeature(options);
  const { feature } = state;
  const last = options.error !== undefined || options.verdict !== undefined ? readLastCheck(feature) : undefined;
  const claimed = attemptOf(options, state, last);
  const limits = await measureLimits(state);
  const result = (progress: FeatureProgress, recorded: RecordResult["recorded"], findings: Finding[]): RecordResult => {
    const status = statusOf(feature, progress, limits);
    return { recorded, ...status, diagnostics: [...findings, ...status.diagnostics] };
  };
  if (typeof claimed === "string") {
    return result(state.progress, null, [
      finding("verdict_refused", `a verdict of 1 is refused: ${claimed}`, { file: feature.lastCheckFile }),
    ]);
  }

  const isOutOfScope = claimed.outcome === "success" && limits.outOfScope.length > 0;
  const attempt: Attempt = isOutOfScope
    ? { ...claimed, outcome: "error", message: `scope_violation: ${listOf(limits.outOfScope)}` }
    : claimed;
  const verdictFile = typeof options.verdict === "string" ? relativePath(feature.root, options.verdict) : undefined;
  const findings =
    attempt.endsValidation && attempt.outcome === "success" ? await outdatedCheck(feature, verdictFile) : [];
  return withFeatureLock(feature, options.signal, () => {
    const before = readProgress(feature, state.progress);
    const after = applyAttempt(before, attempt, limits, last);
    writeProgress(feature, after);
    if (after.budget?.warned_80 && !before.budget?.warned_80) {
      const message = `${tokensUsed(after)} of ${limits.governor.cost_ceiling_tokens} tokens are used`;
      findings.push(finding("cost_ceiling_near", message, { file: feature.progressFile }));
    }
    return result(after, attempt.outcome, findings);
  });
}
