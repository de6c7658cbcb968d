import type { TestDefinition } from "../test-source/model.js";

export interface TestResult {
  name: string;
  /** The `describe` blocks around it, outermost first. */
  suites: string[];
  /** Its class, module or package, as the runner gives it. */
  container: string;
  file?: string;
  status: "passed" | "failed" | "skipped";
  /** From the source, for runners that report only method names. */
  displayNames?: string[];
  tags?: string[];
  flaw?: TestDefinition["flaw"];
  /** Its name without the values that the runner filled in. */
  wording?: string;
  notes?: string;
  suiteNotes?: string;
  /** The comments with which its file opens. */
  fileNotes?: string;
  /** In a file that the story changed, whether the story wrote it. Absent where git cannot tell. */
  age?: "new" | "old";
}

/** The name by which reports show a test. */
export function testLabel({ container, suites, name }: TestResult): string {
  const path = [...suites, name].join(" > ");
  return container && container !== name ? `${container}#${path}` : path;
}

/** The name without the arguments and case numbers that runners append to a method's. */
export function methodName(name: string): string {
  return /^([\p{L}\p{N}_$.]+)[([{]/u.exec(name)?.[1] ?? name;
}

/** The name without the values of its parameters. JUnit 5 names a case by nothing else, as in `[1] 10, 20`. */
export function withoutParameters(name: string): string {
  return /^\[\d+\] /.test(name) ? "" : (/^([\p{L}\p{N}_$.]+)[([{].*[)\]}]$/su.exec(name)?.[1] ?? name);
}

/** What one file of results holds. */
export interface RunResults {
  tests: TestResult[];
  /** Its summary says that the run failed or was aborted, which it may do with no failing test. */
  hasFailed?: boolean;
}
