import type { Span } from "../model/project.js";

/** The line that holds an offset, without its line break. */
export function lineAround(text: string, offset: number): Span {
  const end = text.indexOf("\n", offset);
  return { start: offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1, end: end === -1 ? text.length : end };
}

function fencedBlocks(text: string): Span[] {
  const blocks: Span[] = [];
  let open: { start: number; fence: string } | undefined;
  for (const match of text.matchAll(/^[ \t>]*(?:(?:[-*+]|\d+\.) +)?(`{3,}|~{3,})(.*)/gm)) {
    const [line, fence = "", info = ""] = match;
    if (!open) {
      if (!info.includes("`")) open = { start: match.index, fence };
    } else if (fence.startsWith(open.fence) && info.trim() === "") {
      blocks.push({ start: open.start, end: match.index + line.length });
      open = undefined;
    }
  }
  return open ? [...blocks, { start: open.start, end: text.length }] : blocks;
}

/** Tests whether offsets lie in any of some sorted, separate spans, which are found on first use. */
function spanTest(find: () => Span[]): (offset: number) => boolean {
  let spans: Span[] | undefined;
  return (offset) => {
    spans ??= find();
    let low = 0;
    let high = spans.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((spans[middle]?.end ?? 0) <= offset) low = middle + 1;
      else high = middle;
    }
    return (spans[low]?.start ?? Infinity) <= offset;
  };
}

/** A code span is taken to end on its own line, and within this many characters. */
const SPAN_REACH = 2000;

function inSpan(text: string, offset: number): boolean {
  const nearby = text.slice(Math.max(offset - SPAN_REACH, 0), offset);
  let open: string | undefined;
  for (const run of nearby.slice(nearby.lastIndexOf("\n") + 1).match(/`+/g) ?? []) {
    open = open === undefined ? run : open === run ? undefined : open;
  }
  return (
    open !== undefined &&
    text
      .slice(offset, offset + SPAN_REACH)
      .split("\n", 1)[0]
      ?.includes(open) === true
  );
}

export interface CodeMap {
  inFence(offset: number): boolean;
  /** In a fenced block or an inline span. */
  inCode(offset: number): boolean;
}

/** Where a Markdown text has code. A full parser would cost many times the whole run, and would hide what lies inside XML-like tags. */
export function codeMap(text: string): CodeMap {
  const inFence = spanTest(() => fencedBlocks(text));
  return { inFence, inCode: (offset) => inSpan(text, offset) || inFence(offset) };
}
