import type { Counts, CoverageFormat, FileCoverage } from "../types.js";

/** What was counted on a run of lines. */
export interface Span extends Counts {
  from: number;
  to: number;
}

export interface ReportedFile extends FileCoverage {
  branch: Counts;
  /** Where the counts come from. Made on demand, since few of a report's files are a story's. */
  spans(this: void): { line: Span[]; branch: Span[] };
  /** The JaCoCo group, which is usually a module's name. */
  group?: string;
}

export interface ParsedReport {
  format: CoverageFormat;
  files: ReportedFile[];
  measuresBranches: boolean;
  /** The folders that the report says its paths are relative to. */
  sourceRoots?: string[];
}

/** Thrown by a format, which does not know the report's name. */
export class MalformedReport extends Error {}

export function sumCounts(counts: readonly Counts[]): Counts {
  return counts.reduce((sum, { covered, total }) => ({ covered: sum.covered + covered, total: sum.total + total }), {
    covered: 0,
    total: 0,
  });
}

/** A number that the report must hold. `NaN` would otherwise pass for "not covered", or for nothing at all. */
export function requiredNumber(value: unknown, what: string): number {
  const number = typeof value === "string" && value.trim() !== "" ? Number(value) : value;
  if (typeof number === "number" && !Number.isNaN(number)) return number;
  throw new MalformedReport(`${what} is not a number`);
}

export function checkedCounts(covered: number, total: number): Counts {
  if (Number.isInteger(covered) && Number.isInteger(total) && covered >= 0 && covered <= total)
    return { covered, total };
  throw new MalformedReport(`${covered} of ${total} is not a possible count`);
}

export function ascending(lines: Iterable<number>): number[] {
  return [...new Set(lines)].sort((a, b) => a - b);
}

/** Gathers one file's lines, for formats that may give a line more than once. */
export class LineTally {
  private readonly lines = new Map<number, boolean>();
  private readonly branches = new Map<number, Counts>();
  private readonly ends = new Map<number, number>();

  /** `end` is the last line of a statement that takes several. */
  addLine(line: number, covered: boolean, end: number = line): void {
    if (!covered && end > line) this.ends.set(line, Math.max(end, this.ends.get(line) ?? 0));
    this.lines.set(line, covered || this.lines.get(line) === true);
  }

  /** Which arms two sightings of a line took is unknown, so the better sighting stands. */
  addBranches(line: number, { covered, total }: Counts): void {
    const known = this.branches.get(line) ?? { covered: 0, total: 0 };
    this.branches.set(line, { covered: Math.max(covered, known.covered), total: Math.max(total, known.total) });
  }

  /** Adds one more arm to those of the line. */
  addArm(line: number, taken: boolean): void {
    const known = this.branches.get(line) ?? { covered: 0, total: 0 };
    this.branches.set(line, { covered: known.covered + Number(taken), total: known.total + 1 });
  }

  toFile(path: string): ReportedFile {
    const uncoveredLines = ascending([...this.lines].filter(([, covered]) => !covered).map(([line]) => line));
    const partial = [...this.branches].filter(([, { covered, total }]) => covered < total);
    return {
      path,
      line: { covered: this.lines.size - uncoveredLines.length, total: this.lines.size },
      branch: sumCounts([...this.branches.values()]),
      uncoveredLines,
      uncoveredBranchLines: ascending(partial.map(([line]) => line)),
      spans: () => ({
        // That a long statement ran says little of the code inside it, but none of one that never ran did.
        line: [...this.lines].map(([from, covered]) => {
          const end = covered ? from : (this.ends.get(from) ?? from);
          let to = from;
          while (to < end && !this.lines.has(to + 1)) to++;
          return { from, to, covered: Number(covered), total: 1 };
        }),
        branch: [...this.branches].map(([from, counts]) => ({ from, to: from, ...counts })),
      }),
    };
  }
}

export type Attributes = Readonly<Record<string, string | undefined>>;

/** An XML format, fed element by element so that a report of any size fits in memory. */
export interface XmlFormat {
  open(name: string, attributes: Attributes, parent: string | undefined): void;
  close(name: string): void;
  text?(text: string, parent: string | undefined): void;
  /** Drops whole elements that the format never reads from a piece of a streamed report. */
  prune?(piece: string): string;
  finish(): ParsedReport;
}
