// @x/story-verify

export interface Counts {
  covered: number;
  total: number;
}

export interface CoverageDelta {
  line: number;
  branch: number;
  lineThreshold: number;
  branchThreshold: number;
  lineDelta: number;
  branchDelta: number;
  uncoveredLines?: Record<string, number[]>;
  uncoveredBranchLines?: Record<string, number[]>;
}

export type CoverageFormat = "jacoco" | "cobertura" | "clover" | "lcov" | "istanbul-json" | "go-coverprofile" | "llvm-cov-json" | "codecov-json";

export interface CoverageOptions extends RunOptions {
  report: string;
}

export type CoverageScope = "files" | "changes";

export interface CoverageSummary {
  format: CoverageFormat;
  line: Counts;
  branch: Counts | null;
  files: Pick<FileCoverage, "path" | "line" | "branch">[];
}

export type { Diagnostic };

export type MatchRule = "mapping" | "tag" | "title" | "phrase";

export type { Progress };

export type ProofOutcome = "failed" | "not-loaded" | "passed" | "unknown";

export type { RunOptions };

export interface ScenarioResult {
  scenario: string;
  hasTest: boolean;
  test?: string;
  testFile?: string;
  matchedBy?: MatchRule;
  withoutChange?: ProofOutcome;
}

export type { Severity };

export interface StoryConfig {
  thresholds?: {
    line?: number;
    branch?: number;
  };
  coverageScope?: CoverageScope;
  prove?: boolean;
  ignore?: string[];
  testCommand?: string | string[];
  timeoutSeconds?: number;
  projectConfig?: string;
  smoke?: {
    enabled?: boolean;
    command?: string | string[];
  };
  scenarios?: Record<string, Record<string, string>>;
}

export interface StoryExplanation {
  story: string;
  id: string;
  scenarios: {
    title: string;
    file: string;
    line: number;
    suggestions: {
      test: string;
      file: string;
    }[];
  }[];
  files: {
    listed: string;
    resolved: string[];
    status: "found" | "missing" | "ambiguous" | "deleted";
  }[];
  diagnostics: Diagnostic[];
}

export interface StoryOptions extends RunOptions {
  story?: string;
  storyId?: string;
  epicId?: string;
  since?: string;
  config?: string;
}

export interface StoryVerdict {
  passed: boolean;
  coverageDelta: CoverageDelta;
  failures: string[];
  acCheckResults: ScenarioResult[];
  tests: {
    passed: number;
    skipped: number;
  };
  files: Pick<FileCoverage, "path" | "line" | "branch">[];
  diagnostics: Diagnostic[];
}

export interface VerifyOptions extends StoryOptions {
  lineThreshold?: number;
  branchThreshold?: number;
  coverageScope?: CoverageScope;
  prove?: boolean;
  coverageReports?: readonly string[];
  testResults?: readonly string[];
  testCommand?: string | readonly string[];
  timeoutSeconds?: number;
  parallelTests?: boolean;
  strictConsistency?: boolean;
  strictScenarios?: boolean;
  projectConfig?: string;
  onOutput?: (text: string) => void;
}

export { XError };

export function explainStory(options: StoryOptions): Promise<StoryExplanation>;

export function formatVerdict(verdict: StoryVerdict): string;

export function readCoverage({ root, report, signal }: CoverageOptions): Promise<CoverageSummary>;

export function verifyStory(options: VerifyOptions): Promise<StoryVerdict>;

// Not exported, but part of the signatures above

interface FileCoverage {
  path: string;
  line: Counts;
  branch: Counts | null;
  uncoveredLines: number[];
  uncoveredBranchLines: number[];
}

// @x/story-verify/schemas/config.schema.json
// @x/story-verify/package.json
