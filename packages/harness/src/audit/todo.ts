import type { AuditedFile, Hit } from "./model.js";

const STUB = String.raw`placeholder (?:implementation|logic|code|for now|until)\b`;
/** The start of a comment's line or sentence. */
const OPENING = String.raw`(?<=(?:^|[.;] )[\s/*#<!@:-]{0,40})`;
/** A mark opens a remark, as in `// TODO retry`. In `// skips a TODO line` the word is only mentioned. */
const IN_COMMENT = [
  new RegExp(String.raw`${OPENING}(?:TODO|FIXME|XXX|HACK)\b|(?<=\s)(?:TODO|FIXME|XXX|HACK)(?=[:(])`, "gm"),
  new RegExp(
    String.raw`\b${STUB}|${OPENING}(?:(?:this is )?(?:just )?(?:a )?placeholder(?=[\s*/>-]*$|:| - )|not (?:yet )?implemented\b)`,
    "gim",
  ),
];
const IN_THROWN_STRING = [/\b(TODO|FIXME|XXX|HACK)\b/g, /\b(placeholder(?=.?$)|not (yet )?implemented\b)/gi];
/** "TODO" alone is data, such as a task's status, and "placeholder" alone is an attribute. */
const IN_STRING = [
  /(?<=^.)(TODO|FIXME|XXX|HACK)(?=[:(]| [a-z])/g,
  new RegExp(String.raw`\b[Nn]ot (yet )?implemented\b|\b${STUB}`, "g"),
];

/** Marks of unfinished work, in comments and strings. A test's strings are its data. */
export function todos({ spans, text: source, isTest }: AuditedFile): Hit[] {
  return spans.flatMap(({ kind, start, text }) => {
    const isThrown = /\b(throw|raise|panic)\b[^\n;]*$/.test(source.slice(Math.max(start - 60, 0), start));
    const marks = kind === "comment" ? IN_COMMENT : isThrown ? IN_THROWN_STRING : isTest ? [] : IN_STRING;
    // What a comment quotes in backticks is an example.
    const searched = kind === "comment" ? text.replace(/`[^`\n]*`/g, (quoted) => "x".repeat(quoted.length)) : text;
    return marks.flatMap((pattern) =>
      [...searched.matchAll(pattern)].map(({ 0: mark, index }): Hit => ({
        severity: "MED",
        message: `unfinished work: ${mark}`,
        offset: start + index,
      })),
    );
  });
}
