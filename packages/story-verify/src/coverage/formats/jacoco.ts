import type { Counts } from "../../types.js";
import {
  LineTally,
  checkedCounts,
  requiredNumber,
  type Attributes,
  type ReportedFile,
  type XmlFormat,
} from "../model.js";

const CLASS_END = "</class>";
/** Of a line's five attributes, one is never read, and two most often say that it has no branch. */
const IDLE_ATTRIBUTES = / mi="\d+"| mb="0" cb="0"/g;

function counter({ covered, missed }: Attributes): Counts {
  const hit = requiredNumber(covered, "a counter's `covered`");
  return checkedCounts(hit, hit + requiredNumber(missed, "a counter's `missed`"));
}

/** Classes and their methods are most of a report, and parsing them would be most of the work. */
function withoutClasses(piece: string): string {
  let kept = "";
  let from = 0;
  for (let end = piece.indexOf(CLASS_END); end !== -1; end = piece.indexOf(CLASS_END, from)) {
    const span = piece.slice(from, end);
    const start = span.lastIndexOf("<class ");
    // With no start, the class began in an earlier piece, and the parser must see it end.
    kept += start === -1 ? span + CLASS_END : span.slice(0, start);
    from = end + CLASS_END.length;
  }
  return kept + piece.slice(from);
}

/** Four numbers to a line, which keeps a large report small: its number, instructions run, and branches taken and missed. */
function spansOf(rows: readonly number[]): ReturnType<ReportedFile["spans"]> {
  const tally = new LineTally();
  for (let at = 0; at < rows.length; at += 4) {
    const [line = 0, instructions = 0, taken = 0, missed = 0] = rows.slice(at, at + 4);
    tally.addLine(line, instructions > 0);
    if (taken + missed > 0) tally.addBranches(line, { covered: taken, total: taken + missed });
  }
  return tally.toFile("").spans();
}

/** Only `sourcefile` counters are read: those of classes count a line twice when an inner class shares it. */
export function jacoco(root: Attributes): XmlFormat {
  const files: ReportedFile[] = [];
  const groups: string[] = [];
  let folder = "";
  let rows: number[] = [];
  let file: ReportedFile | undefined;

  return {
    open(name, attributes) {
      if (file && name === "line") {
        rows.push(Number(attributes.nr), Number(attributes.ci), Number(attributes.cb ?? 0), Number(attributes.mb ?? 0));
        if (attributes.ci === "0") file.uncoveredLines.push(Number(attributes.nr));
        if (Number(attributes.mb) > 0) file.uncoveredBranchLines.push(Number(attributes.nr));
      } else if (file && name === "counter") {
        if (attributes.type === "LINE") file.line = counter(attributes);
        else if (attributes.type === "BRANCH") file.branch = counter(attributes);
      } else if (name === "sourcefile") {
        const ofFile: number[] = [];
        rows = ofFile;
        file = {
          spans: () => spansOf(ofFile),
          path: [folder, attributes.name].filter(Boolean).join("/"),
          line: { covered: 0, total: 0 },
          branch: { covered: 0, total: 0 },
          uncoveredLines: [],
          uncoveredBranchLines: [],
          group: groups.at(-1),
        };
        files.push(file);
      } else if (name === "package") folder = attributes.name ?? "";
      else if (name === "group") groups.push(attributes.name ?? "");
    },
    close(name) {
      if (name === "sourcefile") file = undefined;
      else if (name === "group") groups.pop();
    },
    prune: (piece) => withoutClasses(piece).replace(IDLE_ATTRIBUTES, ""),
    // JaCoCo leaves out a counter of nothing. Pester borrows the format and never counts branches.
    finish: () => ({ format: "jacoco", files, measuresBranches: !root.name?.startsWith("Pester") }),
  };
}
