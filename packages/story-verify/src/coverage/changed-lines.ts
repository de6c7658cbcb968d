import { ascending, sumCounts, type ReportedFile, type Span } from "./model.js";

/** A file's data for the given lines alone. A report with totals but no lines cannot be narrowed, and is judged whole. */
export function narrowed(file: ReportedFile, lines: ReadonlySet<number>): ReportedFile {
  const spans = file.spans();
  if (spans.line.length === 0) return file;
  const changedIn = ({ from, to }: Span): number[] =>
    (from === to ? [from] : [...lines]).filter((line) => line >= from && line <= to && lines.has(line));
  const [line = [], branch = []] = [spans.line, spans.branch].map((all) =>
    all.filter((span) => changedIn(span).length > 0),
  );
  const missed = (kept: Span[]): number[] =>
    ascending(kept.filter(({ covered, total }) => covered < total).flatMap(changedIn));
  return {
    ...file,
    line: sumCounts(line),
    branch: sumCounts(branch),
    uncoveredLines: missed(line),
    uncoveredBranchLines: missed(branch),
  };
}
