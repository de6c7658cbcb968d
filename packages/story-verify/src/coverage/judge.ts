import type { Diagnostic } from "@x/core";
import { finding, type Place } from "../rules.js";
import type { Counts, CoverageDelta, FileCoverage } from "../types.js";
import { sumCounts } from "./model.js";

export interface Thresholds {
  line: number;
  branch: number;
}

function meets({ covered, total }: Counts, threshold: number): boolean {
  return covered * 100 >= threshold * total;
}

/** The percentage in tenths. Rounded, unless rounding would show a failure as a pass. */
export function tenths(counts: Counts | undefined, threshold: number): number {
  if (!counts) return 0;
  if (counts.total === 0) return 1000;
  const rounded = Math.round((counts.covered * 1000) / counts.total);
  return meets(counts, threshold) ? rounded : Math.min(rounded, threshold * 10 - 1);
}

/** What was not measured is undefined. */
function totalsOf(files: readonly FileCoverage[]): Partial<Record<keyof Thresholds, Counts>> {
  const line = sumCounts(files.map((file) => file.line));
  if (line.total === 0) return {};
  const branches = files.flatMap(({ branch }) => branch ?? []);
  return { line, branch: branches.length > 0 ? sumCounts(branches) : undefined };
}

/** Go and stable Rust have no tool that counts branches. */
function cannotMeasureBranches({ path, branch }: FileCoverage): boolean {
  return !branch && /\.(go|rs)$/.test(path);
}

export function coverageDelta(files: readonly FileCoverage[], given: Thresholds, failed: boolean): CoverageDelta {
  const thresholds = files.length > 0 && files.every(cannotMeasureBranches) ? { ...given, branch: 0 } : given;
  const totals = totalsOf(files);
  const line = tenths(totals.line, thresholds.line);
  const branch = tenths(totals.branch, thresholds.branch);
  const byFile = (key: "uncoveredLines" | "uncoveredBranchLines"): Record<string, number[]> =>
    Object.fromEntries(files.filter((file) => file[key].length > 0).map((file) => [file.path, file[key]]));
  return {
    line: line / 10,
    branch: branch / 10,
    lineThreshold: thresholds.line,
    branchThreshold: thresholds.branch,
    lineDelta: (line - thresholds.line * 10) / 10,
    branchDelta: (branch - thresholds.branch * 10) / 10,
    ...(failed && { uncoveredLines: byFile("uncoveredLines"), uncoveredBranchLines: byFile("uncoveredBranchLines") }),
  };
}

/** The first gap in the file that has the most. */
function worstPlace(files: readonly FileCoverage[], metric: keyof Thresholds): Place {
  const missed = (file: FileCoverage): number => (file[metric]?.total ?? 0) - (file[metric]?.covered ?? 0);
  const [worst] = files.toSorted((a, b) => missed(b) - missed(a));
  return { file: worst?.path, line: (metric === "line" ? worst?.uncoveredLines : worst?.uncoveredBranchLines)?.[0] };
}

/** Compares exact counts with the thresholds. */
export function judgeCoverage(files: readonly FileCoverage[], thresholds: Thresholds): Diagnostic[] {
  const totals = totalsOf(files);
  const findings = (["line", "branch"] as const).flatMap((metric) => {
    const counts = totals[metric];
    const threshold = thresholds[metric];
    if (!counts || meets(counts, threshold)) return [];
    const needed = Math.ceil((threshold * counts.total) / 100) - counts.covered;
    const shown = (tenths(counts, threshold) / 10).toFixed(1);
    return finding("coverage/below-threshold", `${metric} ${shown} < ${threshold}`, {
      ...worstPlace(files, metric),
      hint: `${counts.covered} of ${counts.total} are covered. Add tests that reach ${needed} more.`,
    });
  });
  const unmeasured = files.find((file) => !file.branch && !cannotMeasureBranches(file));
  if (unmeasured && thresholds.branch > 0) {
    findings.push(
      finding("coverage/no-branch-data", "branch data unavailable", {
        file: unmeasured.path,
        hint: "Turn branch coverage on, or pass --coverage-threshold-branch 0.",
      }),
    );
  }
  const linesOnly = files.find(cannotMeasureBranches);
  if (linesOnly && thresholds.branch > 0)
    findings.push(
      finding("coverage/lines-only", "Go and stable Rust measure no branches, so lines alone decide", {
        file: linesOnly.path,
      }),
    );
  return findings;
}
