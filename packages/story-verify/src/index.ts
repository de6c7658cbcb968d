export type { Diagnostic, Progress, RunOptions, Severity } from "@x/core";
export { XError } from "@x/core/errors";
export { readCoverage } from "./coverage/summarize.js";
export { explainStory } from "./explain.js";
export { formatVerdict } from "./report/verdict.js";
export type {
  Counts,
  CoverageDelta,
  CoverageFormat,
  CoverageOptions,
  CoverageScope,
  CoverageSummary,
  MatchRule,
  ProofOutcome,
  ScenarioResult,
  StoryConfig,
  StoryExplanation,
  StoryOptions,
  StoryVerdict,
  VerifyOptions,
} from "./types.js";
export { verifyStory } from "./verify.js";
