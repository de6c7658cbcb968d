import { tenths } from "../coverage/judge.js";
import type { Counts } from "../types.js";

/** As in `94.9% (1899/2000)`. Rounded as the verdict is, and with no threshold rounded down. */
export function countsText(counts: Counts | null, threshold?: number): string {
  if (!counts) return "not measured";
  const { covered, total } = counts;
  const shown = threshold === undefined ? Math.floor((covered * 1000) / total) : tenths(counts, threshold);
  return total === 0 ? "none" : `${(shown / 10).toFixed(1)}% (${covered}/${total})`;
}

/** As in `3-5, 9`. */
export function rangesText(lines: readonly number[]): string {
  const starts = lines.filter((line, index) => lines[index - 1] !== line - 1);
  const ends = lines.filter((line, index) => lines[index + 1] !== line + 1);
  return starts.map((start, index) => (start === ends[index] ? start : `${start}-${ends[index]}`)).join(", ");
}
