import { XError } from "@x/core/errors";
import { closingFindings, recordClosing } from "../breaker/closing.js";
import { checkExamined } from "../check/check.js";
import { contractFindings, type CheckReport } from "../check/report.js";
import { runStatics } from "../check/run-criteria.js";
import { isScored, kindOf } from "../contract/model.js";
import { ContractError } from "../contract/read.js";
import { isStored, type FeatureOptions } from "../store/feature.js";
import { loadFeature, lostProgressFindings, type FeatureState } from "../feature/load.js";
import {
  describeSignals,
  runtimeSignals,
  type RuntimeSignal,
  type RuntimeSignalName,
} from "../feature/runtime-signals.js";
import { assertNotMistyped, missingFeatureHint, selectFeature } from "../feature/select.js";
import { examineContract } from "../integrity/examine.js";
import { judgeProof } from "../proof/judge.js";
import type { Proof } from "../proof/model.js";
import { proveChecked } from "../proof/prove.js";
import { finding, hasErrors, issues, type Finding, type Issue } from "../rules.js";
import type { StaticCheck } from "../static/evaluate.js";

export type Stage = "dev" | "qa" | "close";

export interface GateOptions extends FeatureOptions {
  /**
   * `dev` runs none of the contract's commands and writes nothing. `qa`, the default, runs the full check.
   * `close` also needs proof that the criteria fail without the change, a recorded success, a closed breaker and every human gate passed.
   */
  stage?: Stage;
  /** For each command. Default: 300000. */
  timeoutMs?: number;
  /** As for a check (always so for a runtime feature), and also fails on no contract. */
  strict?: boolean;
  /** A requirements document that the criteria must cover. Default: the one given to `approve` or `init`. */
  prd?: string;
  /** Whether a full check writes last-check-output.json, and a pass of `close` is noted in the progress. Default: true. */
  save?: boolean;
}

export interface GateResult {
  /** Also true when the gate was skipped. */
  ok: boolean;
  /** `skipped` when there was no contract to check. */
  status: "passed" | "failed" | "skipped";
  slug: string;
  has_contract: boolean;
  runtime: { is_runtime_feature: boolean; signals: RuntimeSignalName[] };
  errors: Issue[];
  warnings: Issue[];
  stage: Stage;
  /** The ids of the scored commands that this stage did not run. */
  deferred: string[];
  static_checks: StaticCheck[];
  /** The full check, at the stages that run it. */
  check: CheckReport | null;
  /** At the close stage, once the check has passed. */
  proof: Proof | null;
  /** Every finding, with its place and next step. */
  diagnostics: Finding[];
}

type Outcome = Pick<GateResult, "has_contract" | "diagnostics"> &
  Partial<Pick<GateResult, "deferred" | "static_checks" | "check" | "proof">> & { signals: RuntimeSignal[] };

async function withoutContract(state: FeatureState, stage: Stage, options: GateOptions): Promise<Outcome> {
  const { feature, approval, progress, lost } = state;
  const file = feature.contractFile;
  const signals = runtimeSignals(state);
  const attributedSignals = signals.filter(({ attributed }) => attributed);
  const found = (): Finding => {
    if (approval?.approvals.length || progress.x_harness?.approved_at) {
      return finding("contract_weakened", "since approval, the contract was deleted", { file });
    }
    if (lost.contract)
      return finding("contract_missing", "the contract is in git's history, but was deleted", { file });
    if (attributedSignals.length > 0)
      return finding(
        "missing_runtime_contract",
        `a runtime feature (${describeSignals(attributedSignals)}) has no contract`,
        {
          file,
        },
      );
    assertNotMistyped(options, feature);
    const needsContract = Boolean(options.strict) || options.prd !== undefined;
    if (signals.length > 0 && !needsContract)
      return finding("unattributed_runtime_churn", `git shows runtime changes (${describeSignals(signals)})`, { file });
    return finding("no_contract", "there is no contract and no runtime surface, so nothing was checked", {
      file,
      hint: missingFeatureHint(options, feature),
      ...(needsContract && { severity: "error" }),
    });
  };
  // A deleted contract says enough about the files that went with it.
  const isProgressLost = lost.progress && !lost.contract;
  const diagnostics = [found(), ...(isProgressLost ? lostProgressFindings(state) : [])];
  // A small feature has progress alone, and its breaker still counts.
  if (stage === "close" && (isStored(feature, feature.progressFile) || isProgressLost))
    diagnostics.push(...(await closingFindings(state)));
  return { has_contract: false, signals: attributedSignals, diagnostics };
}

async function decide(state: FeatureState, stage: Stage, options: GateOptions): Promise<Outcome> {
  if (!state.source) return withoutContract(state, stage, options);
  const examination = await examineContract(state, state.source, options.prd);
  const { signals } = examination;
  const { criteria } = state.source;
  const strict = Boolean(options.strict) || signals.length > 0;
  if (stage === "dev") {
    const { staticChecks, findings } = await runStatics(examination, criteria, options);
    const deferred = criteria
      .filter((criterion) => isScored(criterion) && kindOf(criterion) === "command")
      .map(({ id }) => id);
    const atBase = await judgeProof(examination, staticChecks, { runsCommands: false });
    const diagnostics = [...contractFindings(examination, criteria, strict), ...findings, ...atBase.findings];
    return { has_contract: true, signals, deferred, static_checks: staticChecks, diagnostics };
  }
  const check = await checkExamined(examination, { ...options, criteria: undefined, strict });
  const summary = check.ok
    ? []
    : [finding("harness_check_failed", "the full check failed", { file: state.feature.contractFile })];
  const outcome = { has_contract: true, signals, check, static_checks: check.static_checks };
  if (stage === "qa") {
    const atBase = await judgeProof(examination, check.static_checks, { runsCommands: false });
    return { ...outcome, diagnostics: [...check.diagnostics, ...summary, ...atBase.findings] };
  }
  const { proof, findings } = await proveChecked(examination, check, options);
  const diagnostics = [...check.diagnostics, ...summary, ...findings, ...(await closingFindings(state))];
  if (!hasErrors(diagnostics) && options.save !== false) await recordClosing(state, options.signal);
  return { ...outcome, proof, diagnostics };
}

/** Decides whether a feature may leave a stage. A contract that cannot be read fails the gate rather than throwing. */
export async function gateFeature(options: GateOptions = {}): Promise<GateResult> {
  const { stage = "qa" } = options;
  // A misspelt `dev` must not fall through to a stage that runs commands.
  if (!["dev", "qa", "close"].includes(stage))
    throw new XError("usage", `${stage} is not a stage`, { hint: "Use dev, qa or close." });
  const feature = selectFeature(options);
  let outcome: Outcome;
  try {
    outcome = await decide(await loadFeature(feature, options), stage, options);
  } catch (error) {
    if (!(error instanceof ContractError)) throw error;
    outcome = { has_contract: true, signals: [], diagnostics: error.findings };
  }
  const { has_contract, signals, deferred = [], static_checks = [], check = null, proof = null, diagnostics } = outcome;
  const runtime = { is_runtime_feature: signals.length > 0, signals: signals.map(({ name }) => name) };
  const ok = !hasErrors(diagnostics);
  return {
    ok,
    status: !ok ? "failed" : has_contract ? "passed" : "skipped",
    slug: feature.slug,
    has_contract,
    runtime,
    ...issues(diagnostics),
    stage,
    deferred,
    static_checks,
    check,
    proof,
    diagnostics,
  };
}
