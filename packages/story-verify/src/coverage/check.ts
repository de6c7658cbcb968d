import type { Diagnostic } from "@x/core";
import type { Project } from "../project.js";
import { finding, isFailure } from "../rules.js";
import { baseName, type Baseline } from "../story/baseline.js";
import type { CoverageScope, FileCoverage } from "../types.js";
import { attributeCoverage, type LocatedReport } from "./attribute.js";
import { judgeCoverage, type Thresholds } from "./judge.js";

const HINTS = {
  absent: "The report does not have this file. Add a test that loads it, and check that coverage does not exclude it.",
  empty: "The report lists this file with no lines. Remove any pragma that hides it, or compile it with line numbers.",
  ambiguous: "The report's path fits several files of this name. Have it write paths from the project's root.",
};

async function isExecutable(project: Project, file: string): Promise<boolean | undefined> {
  const { hasExecutableCode } = await import("./executable-code.js");
  return hasExecutableCode(project, file);
}

/** The data of the changed lines, for the files that have some that can be measured. */
async function changedCoverage(
  project: Project,
  reports: readonly LocatedReport[],
  sources: readonly string[],
  baseline: Baseline | undefined,
): Promise<FileCoverage[]> {
  const linesByFile = new Map<string, ReadonlySet<number>>();
  for (const file of sources) if (baseline?.changes.has(file)) linesByFile.set(file, await baseline.newLines(file));
  const found = attributeCoverage(project, reports, [...linesByFile.keys()], linesByFile).values();
  return [...found].flatMap((data) => (typeof data !== "string" && data.line.total > 0 ? data : []));
}

/** Scopes the reports to the story's source files and judges them. */
export async function checkCoverage(
  project: Project,
  sources: readonly string[],
  evidence: { reports: LocatedReport[]; diagnostics: Diagnostic[]; selectedNothing?: boolean },
  {
    thresholds,
    coverageScope,
    baseline,
  }: { thresholds: Thresholds; coverageScope?: CoverageScope; baseline?: Baseline },
): Promise<{ files: FileCoverage[]; diagnostics: Diagnostic[] }> {
  const hasReportFailure = evidence.diagnostics.some(({ ruleId }) => ruleId.startsWith("coverage/"));
  if (evidence.selectedNothing || (hasReportFailure && evidence.reports.length === 0))
    return { files: [], diagnostics: [] };

  const judgesChanges = coverageScope === "changes";
  const judged = judgesChanges ? sources.filter((file) => baseline?.changes.has(file)) : sources;
  const whole: FileCoverage[] = [];
  const gaps: Diagnostic[] = [];
  for (const [file, data] of attributeCoverage(project, evidence.reports, judged)) {
    const isListed = typeof data !== "string";
    if (isListed && data.line.total > 0) whole.push(data);
    // Where the source cannot tell, a report that lists the file with no lines is believed.
    else if ((await isExecutable(project, file)) ?? !isListed) {
      const reason = data === "ambiguous" ? " (ambiguous in the report)" : "";
      gaps.push(
        finding("coverage/no-data", `no data for ${file}${reason}`, { file, hint: HINTS[isListed ? "empty" : data] }),
      );
    }
  }
  const changed = (): Promise<FileCoverage[]> => changedCoverage(project, evidence.reports, sources, baseline);
  const files = judgesChanges ? await changed() : whole;
  if (files.length === 0 && gaps.length === 0 && thresholds.line + thresholds.branch > 0) {
    const [what, hint] = judgesChanges
      ? ["changes", "No executable line has changed since the base. If the work is committed, pass --since <git-ref>."]
      : ["files", "The story's files hold no executable code. If that is right, set both thresholds to 0."];
    gaps.push(finding("coverage/nothing-measurable", `nothing measurable in the story's ${what}`, { hint }));
  }
  const findings = judgeCoverage(files, thresholds);
  const shortfall = findings.find(({ ruleId }) => ruleId === "coverage/below-threshold");
  if (shortfall && baseline && !judgesChanges) {
    const ofChanges = await changed();
    if (ofChanges.length > 0 && !judgeCoverage(ofChanges, thresholds).some(isFailure)) {
      const message = `only old lines fall short; those changed since ${baseName(baseline)} meet the thresholds`;
      findings.push(
        finding("coverage/old-lines", message, {
          file: shortfall.file,
          hint: "Pass --coverage-scope changes to judge those alone.",
        }),
      );
    }
  }
  return { files, diagnostics: [...findings, ...gaps] };
}
