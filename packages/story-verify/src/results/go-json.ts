import { groupBy } from "@x/core/collections";
import { isRecord } from "@x/core/json";
import { stringOf } from "../parsed-values.js";
import type { TestResult } from "./model.js";

const STATUSES = new Map<unknown, TestResult["status"]>([
  ["pass", "passed"],
  ["fail", "failed"],
  ["skip", "skipped"],
]);

function events(output: string): Record<string, unknown>[] {
  return output.split("\n").flatMap((line) => {
    try {
      const event: unknown = line.startsWith("{") ? JSON.parse(line) : undefined;
      return isRecord(event) ? [event] : [];
    } catch {
      // A test may print anything between the events.
      return [];
    }
  });
}

/** The event stream of `go test -json`. */
export function goResults(output: string): TestResult[] {
  const results = new Map<string, TestResult>();
  for (const { Action, Package, Test } of events(output)) {
    const container = stringOf(Package);
    const path = stringOf(Test).split("/");
    const key = `${container} ${stringOf(Test)}`;
    // What starts and never ends has crashed, or the stream was cut.
    const status = Action === "run" || Action === "start" ? "failed" : STATUSES.get(Action);
    if (!status) continue;
    if (Test === undefined && status !== "failed") results.delete(key);
    else results.set(key, { name: path.at(-1) || container, suites: path.slice(0, -1), container, status });
  }
  const keyOf = (container: string, path: readonly string[]): string => `${container} ${path.join("/")}`;
  const tests = [...results.values()];
  const subtests = groupBy(tests, ({ container, suites }) => keyOf(container, suites));
  // Go passes a test whose subtests were all skipped, though nothing ran.
  const ranNothing = ({ container, suites, name, status }: TestResult): boolean =>
    status === "skipped" ||
    (status === "passed" && (subtests.get(keyOf(container, [...suites, name]))?.every(ranNothing) ?? false));
  return tests.map((test) => (ranNothing(test) ? { ...test, status: "skipped" } : test));
}

/** The text that `go test` would have printed without `-json`. */
export function goOutput(output: string): string {
  return events(output)
    .map(({ Output }) => stringOf(Output))
    .join("");
}
