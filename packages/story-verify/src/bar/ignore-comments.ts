import type { Diagnostic } from "@x/core";
import type { Project } from "../project.js";
import { finding } from "../rules.js";
import type { Baseline } from "../story/baseline.js";

/** The lines, from 1, that one comment or attribute hides from coverage. */
interface Hidden {
  from: number;
  to: number;
  hasReason: boolean;
}

const DIRECTIVE = new RegExp(
  [
    String.raw`(?<=(?://|/\*+)\s*)(?:(?:v8|c8|istanbul) ignore (?:next(?: \d+)?|if|else|start|file)|node:coverage (?:disable|ignore next(?: \d+)?))\b`,
    String.raw`(?<=#.*)\bpragma[: ] *no *(?:cover|branch)\b`,
    String.raw`(?<=(?://|/\*|#).*)\bLCOV_EXCL_(?:BR_)?(?:LINE|START)\b`,
    String.raw`(?<=^\s*\[[\w., ]*)ExcludeFromCodeCoverage\w*`,
    String.raw`(?<=^\s*#!?\[.*)coverage\(off\)`,
    String.raw`(?<=^\s*)@(?:[\w.]+\.)?\w*Generated\w*`,
  ].join("|"),
  "i",
);
const MAY_HIDE = /ignore|node:coverage|pragma|LCOV_EXCL|ExcludeFromCode|coverage\(off|@\S*Generated/i;
const RANGE_END = /(v8|c8|istanbul) ignore (stop|end)|node:coverage enable|LCOV_EXCL_(BR_)?STOP/;
const ONLY_A_REMARK = /^\s*(\/\/|\/\*.*\*\/\s*$|#|@|\[|$)/;
/** Words that speak to other tools. */
const NO_REASON = /@preserve|\bnoqa\b(: *[\w, ]+)?|\btype: *ignore\S*|\bpylint: *\S+|Justification/g;

/** The last line of the statement that starts at an index, going by indentation. */
function statementEnd(lines: readonly string[], start: number): number {
  const depth = (lines[start] ?? "").search(/\S/);
  let end = start;
  for (let at = start + 1; at < lines.length; at++) {
    const line = lines[at] ?? "";
    if (line.trim() === "") continue;
    if (line.search(/\S/) <= depth && !(line.search(/\S/) === depth && /^\s*([{)]|} else)/.test(line))) break;
    end = at;
  }
  return end;
}

function reachOf(lines: readonly string[], index: number, directive: string): [from: number, to: number] {
  if (directive.endsWith("file") || lines[index]?.startsWith("#![")) return [0, lines.length];
  if (/(start|disable)$/i.test(directive)) {
    const stop = lines.findIndex((line, at) => at > index && RANGE_END.test(line));
    return [index, stop === -1 ? lines.length : stop];
  }
  let start = index;
  while (start < lines.length - 1 && ONLY_A_REMARK.test(lines[start] ?? "")) start++;
  return [index, Math.max(statementEnd(lines, start), index + Number(/\d+$/.exec(directive)?.[0] ?? 0))];
}

function hiddenRanges(text: string): Hidden[] {
  if (!MAY_HIDE.test(text)) return [];
  const lines = text.split("\n");
  return lines.flatMap((line, index) => {
    const match = MAY_HIDE.test(line) ? DIRECTIVE.exec(line.slice(0, 500)) : null;
    if (!match) return [];
    const [from, to] = reachOf(lines, index, match[0]);
    const remark = line.slice(match.index + match[0].length).split("*/")[0] ?? "";
    return { from: from + 1, to: to + 1, hasReason: /\p{L}{2}/u.test(remark.replace(NO_REASON, "")) };
  });
}

/** A comment that hides new lines from coverage must say why. */
export async function ignoreComments(
  project: Project,
  sources: readonly string[],
  baseline: Baseline | undefined,
): Promise<Diagnostic[]> {
  const hint = "Test these lines, or give the reason in the same comment, as in `v8 ignore next -- needs Windows`.";
  const findings: Diagnostic[] = [];
  for (const file of sources) {
    const ranges = hiddenRanges(project.read(file));
    const unexplained = ranges.find(({ hasReason }) => !hasReason);
    if (ranges.length === 0) continue;
    // With no ref to go by, work that is already committed cannot be told from old code.
    if (!baseline || (baseline.ref === undefined && !baseline.changes.has(file))) {
      const message = `${file} hides lines from coverage with no reason given`;
      if (unexplained) findings.push(finding("coverage/lines-hidden", message, { file, line: unexplained.from, hint }));
      continue;
    }
    const newLines = [...(await baseline.newLines(file))];
    for (const { from, to, hasReason } of ranges) {
      if (!newLines.some((line) => line >= from && line <= to)) continue;
      const message = `new lines of ${file} are hidden from coverage`;
      findings.push(
        hasReason
          ? finding("coverage/lines-excused", `${message}, with a reason`, { file, line: from })
          : finding("coverage/new-lines-hidden", `${message} with no reason given`, { file, line: from, hint }),
      );
    }
  }
  return findings;
}
