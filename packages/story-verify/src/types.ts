import type { Diagnostic, RunOptions } from "@x/core";

export interface Counts {
  covered: number;
  total: number;
}

export type CoverageFormat =
  | "jacoco"
  | "cobertura"
  | "clover"
  | "lcov"
  | "istanbul-json"
  | "go-coverprofile"
  | "llvm-cov-json"
  | "codecov-json";

export interface FileCoverage {
  path: string;
  /** Statements, for a Go profile. */
  line: Counts;
  /** Null when branches were not measured. */
  branch: Counts | null;
  uncoveredLines: number[];
  /** Lines with a branch that was never taken. */
  uncoveredBranchLines: number[];
}

export interface CoverageSummary {
  format: CoverageFormat;
  line: Counts;
  branch: Counts | null;
  /** By the path that the report gives. */
  files: Pick<FileCoverage, "path" | "line" | "branch">[];
}

export interface CoverageOptions extends RunOptions {
  /** The report's path, relative to the root. */
  report: string;
}

/** Names a story: by its path, or by its two ids. */
export interface StoryOptions extends RunOptions {
  /** A Markdown or `.feature` file, or a folder of OpenSpec, spec-kit or Kiro. */
  story?: string;
  /** As in `story-0049-0014`. */
  storyId?: string;
  /** As in `0049` or `49`. */
  epicId?: string;
  /** A git ref, from which the work started. Default: HEAD. Code changed since then is part of the story. */
  since?: string;
  /** The config file. Default: `x-story-verify.config.json` in the root, if there is one. */
  config?: string;
}

/** The whole of the story's source files, or their lines that changed since the base. */
export type CoverageScope = "files" | "changes";

/** What `x-story-verify.config.json` holds. */
export interface StoryConfig {
  thresholds?: { line?: number; branch?: number };
  coverageScope?: CoverageScope;
  prove?: boolean;
  /** Globs of changed files that are not taken into a story that leaves them out. */
  ignore?: string[];
  testCommand?: string | string[];
  timeoutSeconds?: number;
  projectConfig?: string;
  smoke?: { enabled?: boolean; command?: string | string[] };
  /** Tests by story id, then by scenario title. */
  scenarios?: Record<string, Record<string, string>>;
}

export interface VerifyOptions extends StoryOptions {
  /** A whole percentage. Default: 95. */
  lineThreshold?: number;
  /** A whole percentage. Default: 90. */
  branchThreshold?: number;
  /** Default: `files`. */
  coverageScope?: CoverageScope;
  /** Runs the tests again in a scratch copy, where each scenario's must fail without the change. */
  prove?: boolean;
  /** Files, folders or globs that an earlier step wrote. With this or `testResults`, no test is run. */
  coverageReports?: readonly string[];
  testResults?: readonly string[];
  /** Replaces the build tool's command: a program with its arguments, or a line for the shell. */
  testCommand?: string | readonly string[];
  /** The limit on each command. Default: 1800. */
  timeoutSeconds?: number;
  parallelTests?: boolean;
  strictConsistency?: boolean;
  strictScenarios?: boolean;
  /** The YAML file whose `testing.smoke_tests` turns the smoke gate on. */
  projectConfig?: string;
  /** Receives what the build tool prints, as it prints it. */
  onOutput?: (text: string) => void;
}

export type MatchRule = "mapping" | "tag" | "title" | "phrase";

/** How a test fares without the change. `failed` and `not-loaded` are proof. */
export type ProofOutcome = "failed" | "not-loaded" | "passed" | "unknown";

export interface ScenarioResult {
  scenario: string;
  /** Whether a matching test ran and passed, and is neither empty nor expected to fail. */
  hasTest: boolean;
  test?: string;
  testFile?: string;
  matchedBy?: MatchRule;
  /** With `prove`. */
  withoutChange?: ProofOutcome;
}

export interface CoverageDelta {
  line: number;
  branch: number;
  lineThreshold: number;
  branchThreshold: number;
  lineDelta: number;
  branchDelta: number;
  /** By file. Present when coverage fails. */
  uncoveredLines?: Record<string, number[]>;
  /** By file, the lines with a branch that was never taken. Present when coverage fails. */
  uncoveredBranchLines?: Record<string, number[]>;
}

/** The envelope. */
export interface StoryVerdict {
  passed: boolean;
  coverageDelta: CoverageDelta;
  /** Each begins with `test:`, `coverage:`, `consistency:`, `smoke:` or `ac:`. */
  failures: string[];
  acCheckResults: ScenarioResult[];
  tests: { passed: number; skipped: number };
  /** The story's source files that have coverage data. */
  files: Pick<FileCoverage, "path" | "line" | "branch">[];
  /** Each failure as an error with its place and next step, and the warnings and notes. */
  diagnostics: Diagnostic[];
}

export interface StoryExplanation {
  story: string;
  /** The id by which tags and the config file name the story. */
  id: string;
  scenarios: { title: string; file: string; line: number; suggestions: { test: string; file: string }[] }[];
  files: { listed: string; resolved: string[]; status: "found" | "missing" | "ambiguous" | "deleted" }[];
  diagnostics: Diagnostic[];
}
