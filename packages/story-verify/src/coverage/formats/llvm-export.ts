import { isRecord } from "@x/core/json";
import { records, stringOf } from "../../parsed-values.js";
import type { Counts } from "../../types.js";
import { LineTally, ascending, checkedCounts, requiredNumber, type ParsedReport, type ReportedFile } from "../model.js";

function summaryCounts(summary: unknown): Counts {
  const { covered, count } = isRecord(summary) ? summary : {};
  return checkedCounts(requiredNumber(covered, "a summary's `covered`"), requiredNumber(count, "a summary's `count`"));
}

function rows(value: unknown): unknown[][] {
  return Array.isArray(value) ? value.filter((row): row is unknown[] => Array.isArray(row)) : [];
}

function toFile({ filename, summary, segments, branches }: Record<string, unknown>): ReportedFile {
  const totals = isRecord(summary) ? summary : {};
  // A segment is [line, column, count, hasCount, isRegionEntry], and a branch is [line, _, _, _, trueCount, falseCount].
  const regions = rows(segments).filter(([, , , hasCount, isEntry]) => hasCount && isEntry);
  const reached = new Set(regions.filter(([, , count]) => count !== 0).map(([line]) => line));
  const partial = rows(branches).filter((branch) => branch[4] === 0 || branch[5] === 0);
  const spans = (): ReturnType<ReportedFile["spans"]> => {
    const tally = new LineTally();
    for (const [line] of regions) tally.addLine(Number(line), reached.has(line));
    for (const branch of rows(branches))
      for (const hits of branch.slice(4, 6)) tally.addArm(Number(branch[0]), hits !== 0);
    return tally.toFile("").spans();
  };
  return {
    spans,
    path: stringOf(filename),
    line: summaryCounts(totals.lines),
    branch: totals.branches === undefined ? { covered: 0, total: 0 } : summaryCounts(totals.branches),
    uncoveredLines: ascending(regions.filter(([line]) => !reached.has(line)).map(([line]) => Number(line))),
    uncoveredBranchLines: ascending(partial.map(([line]) => Number(line))),
  };
}

export function llvmExport(document: Record<string, unknown>): ParsedReport {
  const files = records(document.data).flatMap((unit) => records(unit.files).map(toFile));
  return { format: "llvm-cov-json", files, measuresBranches: files.some(({ branch }) => branch.total > 0) };
}
