import { records, stringOf } from "../parsed-values.js";
import type { TestResult } from "./model.js";

type Element = Record<string, unknown>;

function statusOf(testcase: Element): TestResult["status"] {
  // pytest leaves a case with no name when it is interrupted.
  if (!("@name" in testcase)) return "failed";
  const declared = stringOf(testcase["@status"]).toLowerCase();
  if ("failure" in testcase || "error" in testcase || /^(fail|error)/.test(declared)) return "failed";
  return "skipped" in testcase || /^(skip|notrun|disabled|pending|undefined)/.test(declared) ? "skipped" : "passed";
}

function toResult(testcase: Element, suites: readonly string[]): TestResult {
  // Node's runner calls every class "test", and nests a suite for each `describe`.
  const container = stringOf(testcase["@classname"]).replace(/^test$/, "");
  return {
    name: stringOf(testcase["@name"]),
    suites: container === "" ? suites.filter(Boolean) : [],
    container,
    file: stringOf(testcase["@file"]) || undefined,
    status: statusOf(testcase),
  };
}

/** Counts in headers can be wrong, so only the test cases are read. */
export function junitResults(element: Element, suites: readonly string[] = []): TestResult[] {
  const name = suites.at(-1) ?? "";
  const suiteFailure: TestResult[] =
    "error" in element || "failure" in element ? [{ name, suites: [], container: "", status: "failed" }] : [];
  return [
    ...suiteFailure,
    ...records([element.testcase].flat().map((testcase) => (testcase === "" ? {} : testcase))).map((testcase) =>
      toResult(testcase, suites),
    ),
    ...records(element.testsuites).flatMap((child) => junitResults(child, suites)),
    ...records(element.testsuite).flatMap((child) => junitResults(child, [...suites, stringOf(child["@name"])])),
  ];
}
