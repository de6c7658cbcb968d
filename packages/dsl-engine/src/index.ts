export type { Diagnostic, Progress, RunOptions, Severity, SourceOptions } from "@x/core";
export { XError } from "@x/core/errors";
export { lintDsl, resolveDsl, scoreDsl, validateDsl } from "./api/analyze.js";
export type { ResolveOptions, ScoreOptions, StrictOptions } from "./api/analyze.js";
export { loadContracts, type Contracts, type HandoffProblem, type HandoffVerdict } from "./api/contracts.js";
export type { DslResult, TeamResults } from "./api/result.js";
export type { GuardedAction, GuardrailMatch, GuardrailVerdict, UncheckedGuardrail } from "./guard/guardrails.js";
export type { Permission } from "./guard/permissions.js";
export type { DslDiagnostic } from "./findings/index.js";
export type { Dsl } from "./model/dsl.js";
export type { DslOptions } from "./project/config.js";
export type { Score, ScoreDimension } from "./reports/score.js";
export {
  buildNavigationIndex,
  measureArtifactCoverage,
  type CoverageOptions,
  type NavigationOptions,
} from "./api/artifacts.js";
export { guardToolCall, type GuardOptions, type GuardResult } from "./api/guard.js";
export { initTeam, type InitResult } from "./api/init.js";
export { checkDsl, generateOutputs, type GenerateOptions, type GenerateResult } from "./api/outputs.js";
export type { FileChange } from "./output/compare.js";
export type { ArtifactCoverage } from "./reports/artifact-coverage.js";
export type { NavigationIndex } from "./reports/navigation-index.js";
