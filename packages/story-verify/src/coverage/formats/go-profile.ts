import { groupBy } from "@x/core/collections";
import { MalformedReport, ascending, sumCounts, type ParsedReport, type ReportedFile } from "../model.js";

interface Block {
  path: string;
  from: number;
  to: number;
  statements: number;
  covered: boolean;
}

const MAX_BLOCK_LINES = 100_000;

function linesOf({ from, to }: Block): number[] {
  return Array.from({ length: Math.min(to - from + 1, MAX_BLOCK_LINES) }, (_, offset) => from + offset);
}

function toFile(path: string, blocks: readonly Block[]): ReportedFile {
  return {
    path,
    line: sumCounts(
      blocks.map(({ statements, covered }) => ({ covered: covered ? statements : 0, total: statements })),
    ),
    branch: { covered: 0, total: 0 },
    uncoveredLines: ascending(blocks.filter(({ covered, statements }) => !covered && statements > 0).flatMap(linesOf)),
    uncoveredBranchLines: [],
    spans: () => ({
      line: blocks.map(({ from, to, statements, covered }) => ({
        from,
        to,
        covered: covered ? statements : 0,
        total: statements,
      })),
      branch: [],
    }),
  };
}

export function goProfile(text: string): ParsedReport {
  // Each test binary lists every block that it was built with, so blocks recur.
  const blocks = new Map<string, Block>();
  for (const [index, row] of text.split("\n").entries()) {
    if (/^\s*(mode:|$)/.test(row)) continue;
    const match = /^((.+):(\d+)\.\d+,(\d+)\.\d+) (\d+) (\d+)$/.exec(row.trim());
    if (!match) throw new MalformedReport(`line ${index + 1} is not a block of a Go profile`);
    const [, key = "", path = "", from, to, statements, hits] = match;
    const covered = Number(hits) > 0 || blocks.get(key)?.covered === true;
    blocks.set(key, { path, from: Number(from), to: Number(to), statements: Number(statements), covered });
  }
  const files = [...groupBy(blocks.values(), ({ path }) => path)].map(([path, ofFile]) => toFile(path, ofFile));
  return { format: "go-coverprofile", files, measuresBranches: false };
}
