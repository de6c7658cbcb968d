import type { Diagnostic } from "@x/core";
import { unique } from "@x/core/collections";
import { countOf } from "@x/core/text";
import type { Project } from "../project.js";
import { finding, isFailure } from "../rules.js";
import type { Scope } from "../runners/runner.js";
import type { VerifyOptions } from "../types.js";
import { USUAL_REPORTS, USUAL_RESULTS, expandPath, findArtifacts } from "../runners/artifacts.js";
import { loadReports, loadResults } from "./load.js";
import type { Evidence } from "./model.js";
import { failIfTestsFailed } from "./suite-failure.js";

interface Found {
  fresh: string[];
  stale: string[];
  /** The given paths that name nothing. */
  absent: string[];
}

const RERUN = "Run the tests again, after the last change.";

function find(project: Project, given: readonly string[], usual: readonly string[], changedAt: number): Found {
  const expanded = given.map((path) => expandPath(project, path));
  const files = given.length > 0 ? unique(expanded.flat()) : findArtifacts(project, ".", usual);
  const isFresh = (file: string): boolean => (project.stat(file)?.mtimeMs ?? 0) >= changedAt;
  return {
    fresh: files.filter(isFresh),
    stale: files.filter((file) => !isFresh(file)),
    absent: given.filter((_, index) => expanded[index]?.length === 0),
  };
}

function resultFindings({ fresh, stale, absent }: Found, newest: string): Diagnostic[] {
  const hint = "Pass --test-results with the JUnit XML, TRX, Jest or Vitest JSON, or Go or Cargo output.";
  if (absent.length > 0)
    return absent.map((path) => finding("test/results-missing", `results not found (${path})`, { hint }));
  const [file] = stale;
  if (file === undefined)
    return fresh.length > 0 ? [] : [finding("test/results-missing", "results not found", { hint })];
  // Result folders keep the files of earlier runs, so some stale ones among fresh ones are normal.
  return fresh.length > 0
    ? [
        finding("test/results-ignored", `ignored ${countOf(stale.length, "result file")} older than ${newest}`, {
          file,
        }),
      ]
    : [finding("test/results-stale", `results stale (older than ${newest})`, { file, hint: RERUN })];
}

function reportFindings({ fresh, stale, absent }: Found, newest: string, wereNamed: boolean): Diagnostic[] {
  const missing = (file?: string): Diagnostic =>
    finding("coverage/report-missing", "report not generated", {
      file,
      hint: "Pass --coverage-report with the path of a report that the test run wrote.",
    });
  if (absent.length > 0) return absent.map(missing);
  if (fresh.length + stale.length === 0) return [missing()];
  if (fresh.length > 0 && !wereNamed) return [];
  return stale.map((file) =>
    finding("coverage/report-stale", `report stale (older than ${newest})`, { file, hint: RERUN }),
  );
}

/** Takes what an earlier step wrote, as long as it is no older than the story's code. */
export async function readEarlierRun(project: Project, scope: Scope, options: VerifyOptions): Promise<Evidence> {
  const { coverageReports = [], testResults = [], signal } = options;
  const modified = (file: string): number => project.stat(file)?.mtimeMs ?? 0;
  const [newest = ""] = [...scope.sources, ...scope.tests].sort((a, b) => modified(b) - modified(a));
  const changedAt = newest ? modified(newest) : 0;

  const resultFiles = find(project, testResults, USUAL_RESULTS, changedAt);
  const results = loadResults(project, resultFiles.fresh);
  failIfTestsFailed(results.tests);
  const diagnostics = [...resultFindings(resultFiles, newest), ...results.diagnostics];
  if (!diagnostics.some(isFailure) && !results.tests.some(({ status }) => status === "passed")) {
    const hint = "The results hold no test that passed. Check their format, and the filter of the run.";
    diagnostics.push(finding("test/none-ran", "no tests ran", { file: resultFiles.fresh[0], hint }));
  }

  const reportFiles = find(project, coverageReports, USUAL_REPORTS, changedAt);
  const coverage = await loadReports(project, reportFiles.fresh, { signal });
  return {
    tests: results.tests,
    reports: coverage.reports,
    diagnostics: [
      ...diagnostics,
      ...reportFindings(reportFiles, newest, coverageReports.length > 0),
      ...coverage.diagnostics,
    ],
  };
}
