export type { Diagnostic, Progress, RunOptions, Severity } from "@x/core";
export { XError } from "@x/core/errors";
export { assertCommandContract } from "./assert.js";
export { buildGraph } from "./graph/build.js";
export { explainFile } from "./graph/explain.js";
export { graphToMermaid } from "./graph/mermaid.js";
export { lintCommands } from "./lint.js";
export type { RuleId } from "./model/rule-ids.js";
export type {
  BrokenLink,
  CommandGraph,
  CommandLintConfig,
  ExplainOptions,
  Explanation,
  FileKind,
  GraphEdge,
  GraphEntry,
  GraphNode,
  GraphOptions,
  LintDiagnostic,
  LintOptions,
  LintResult,
  LintSummary,
  Preset,
  ProjectOptions,
  RuleLevels,
} from "./model/public-types.js";
