import { records, stringOf } from "../parsed-values.js";
import type { RunResults, TestResult } from "./model.js";

const FAILED = /^(Failed|Error|Timeout|Aborted)$/;

/** The results that `dotnet test --logger trx` writes. */
export function trxResults(document: Record<string, unknown>): RunResults {
  const [run = {}] = records(document.TestRun);
  const definitions = records(run.TestDefinitions).flatMap(({ UnitTest }) => records(UnitTest));
  const methods = new Map(definitions.map((test) => [test["@id"], records(test.TestMethod)[0]]));
  const tests = records(run.Results)
    .flatMap(({ UnitTestResult }) => records(UnitTestResult))
    .map((result): TestResult => {
      const container = stringOf(methods.get(result["@testId"])?.["@className"]).split(",")[0] ?? "";
      const outcome = stringOf(result["@outcome"]);
      return {
        name: stringOf(result["@testName"]).replace(`${container}.`, container ? "" : "."),
        suites: [],
        container,
        status: outcome === "Passed" ? "passed" : FAILED.test(outcome) ? "failed" : "skipped",
      };
    });
  // When the test host crashes, only the summary says so.
  return { tests, hasFailed: FAILED.test(stringOf(records(run.ResultSummary)[0]?.["@outcome"])) };
}
