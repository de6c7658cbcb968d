import { isAbsolute, posix } from "node:path";
import type { Diagnostic } from "@x/core";
import { XError } from "@x/core/errors";
import { readReport } from "../coverage/read-report.js";
import type { Project } from "../project.js";
import { readResults } from "../results/read-results.js";
import { finding } from "../rules.js";
import type { Evidence } from "./model.js";

const isOutside = (path: string): boolean => isAbsolute(path) || path.startsWith("../");

function unreadable(error: unknown, file: string): { reason: string; file?: string; hint?: string } {
  if (!(error instanceof XError)) throw error;
  // The name of a scratch folder would differ from run to run.
  return { reason: error.reason, file: isOutside(file) ? undefined : file, hint: error.hint };
}

/** `buildFolder` stands in for the place of a report that lies outside the project. */
export async function loadReports(
  project: Project,
  files: readonly string[],
  { buildFolder = ".", signal }: { buildFolder?: string; signal?: AbortSignal },
): Promise<Pick<Evidence, "reports" | "diagnostics">> {
  const reports: Evidence["reports"] = [];
  const diagnostics: Diagnostic[] = [];
  for (const file of files) {
    try {
      const report = await readReport(project.root, file, signal);
      reports.push({ ...report, folder: isOutside(file) ? buildFolder : posix.dirname(file) });
    } catch (error) {
      const { reason, ...details } = unreadable(error, file);
      diagnostics.push(finding("coverage/report-unreadable", `report unreadable (${reason})`, details));
    }
  }
  return { reports, diagnostics };
}

export function loadResults(project: Project, files: readonly string[]): Pick<Evidence, "tests" | "diagnostics"> {
  const diagnostics: Diagnostic[] = [];
  const tests = files.flatMap((file) => {
    try {
      const { tests: reported = [], hasFailed } = readResults(project.root, file) ?? {};
      if (hasFailed && !reported.some(({ status }) => status === "failed")) {
        const hint = "Look in the run's log for a crash, an abort or an error outside the tests, and run them again.";
        const details = { file: isOutside(file) ? undefined : file, hint };
        diagnostics.push(finding("test/run-crashed", "the run failed, though no test did", details));
      }
      return reported;
    } catch (error) {
      const { reason, ...details } = unreadable(error, file);
      const hint = "Run the tests again, and let them finish writing their results.";
      diagnostics.push(finding("test/results-unreadable", `results unreadable (${reason})`, { ...details, hint }));
      return [];
    }
  });
  return { tests, diagnostics };
}
