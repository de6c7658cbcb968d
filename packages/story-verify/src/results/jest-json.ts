import { records, stringOf } from "../parsed-values.js";
import type { RunResults, TestResult } from "./model.js";

/** What `jest --json` and `vitest --reporter=json` write. */
export function jestResults(document: Record<string, unknown>): RunResults {
  const results = records(document.testResults).flatMap((suite): TestResult[] => {
    const file = stringOf(suite.name);
    const tests = records(suite.assertionResults).map(({ title, ancestorTitles, status, tags }): TestResult => ({
      name: stringOf(title),
      suites: [ancestorTitles].flat().map(stringOf).filter(Boolean),
      container: "",
      file,
      status: status === "passed" || status === "failed" ? status : "skipped",
      tags: [tags].flat().map(stringOf).filter(Boolean),
    }));
    // A file that cannot be loaded fails with no failing test.
    const failedAlone = suite.status === "failed" && tests.every(({ status }) => status !== "failed");
    return failedAlone ? [...tests, { name: file, suites: [], container: "", file, status: "failed" }] : tests;
  });
  return {
    tests: results,
    hasFailed: document.wasInterrupted === true || (document.success === false && results.length > 0),
  };
}
