import { applyEdits } from "../model/edits.js";
import type { Field, Frontmatter, Span } from "../model/project.js";
import { parseYaml, quoteEdits } from "./yaml.js";

type Entry = Omit<Field, "value">;

const OPENING = /^[ \t]*---[ \t]*(\n|$)/;
const CLOSING = /^---[ \t]*$/m;
const LATE_OPENING = /^---[ \t]*\n(?:name|description|allowed-tools|argument-hint):/m;
const KEY = /^(["']?)([\w$][\w$. -]*)\1[ \t]*:(?:[ \t]+|$)/gm;
const PROSE_KEYS = new Set(["description", "when_to_use"]);

/** Finds where the top-level keys stand, which the YAML library does not tell. */
function locateEntries(text: string, block: Span): Entry[] {
  const keys = [...text.slice(block.start, block.end).matchAll(KEY)];
  return keys.map((match, index) => {
    const span = {
      start: block.start + match.index,
      end: block.start + (keys[index + 1]?.index ?? block.end - block.start),
    };
    const start = span.start + match[0].length;
    const [first = "", ...rest] = text.slice(start, span.end).split("\n");
    const isInline = first.trim() !== "" && rest.every((line) => /^\s*(#|$)/.test(line));
    return {
      key: (match[2] ?? "").trim(),
      span,
      inline: isInline ? { start, end: start + first.trimEnd().length } : undefined,
    };
  });
}

/** Whether a line is plain text that YAML chokes on. A broken list or an unclosed quote is a different mistake. */
function lacksQuotes(text: string, { key, span, inline }: Entry): boolean {
  if (!inline) return false;
  if (text.slice(inline.start, inline.end) === "*") return true;
  const first = text.charAt(inline.start);
  const meantAsText =
    key === "argument-hint"
      ? !/^["'][^"']*$/.test(text.slice(inline.start, inline.end))
      : PROSE_KEYS.has(key)
        ? !/["'|>]/.test(first)
        : /[^"'|>[{&*!-]/.test(first);
  return meantAsText && "error" in parseYaml(text.slice(span.start, inline.end));
}

function offsetOf(text: string, block: Span, { line, column }: { line: number; column: number }): number {
  const lines = text.slice(block.start, block.end - 1).split("\n");
  // An error at the end of the block belongs to its last line, not to the closing `---`.
  const index = Math.min(line, lines.length - 1);
  const lineStart = lines.slice(0, index).reduce((sum, { length }) => sum + length + 1, block.start);
  return lineStart + Math.min(column, lines[index]?.length ?? 0);
}

/** Parsers notice an unclosed quote or a stray line only further down. This finds the line to blame. */
function blame(
  text: string,
  entries: readonly Entry[],
  noticed: { at: number; cause: string },
): { at: number; cause: string } {
  const isBroken = (start: number, end: number): boolean => "error" in parseYaml(text.slice(start, end));
  // An entry that uses an alias cannot be parsed alone.
  const standsAlone = ({ span }: Entry): boolean => !/\s\*\w/.test(text.slice(span.start, span.end));
  const culprit = entries.find(
    (entry) =>
      entry.span.start <= noticed.at &&
      !entry.needsQuotes &&
      standsAlone(entry) &&
      isBroken(entry.span.start, entry.span.end),
  );
  if (!culprit) return noticed;
  const { start, end } = culprit.span;
  const stray = /\n[^\s#\]}-]/.exec(text.slice(start, end));
  if (stray && !isBroken(start, start + stray.index)) {
    return { at: start + stray.index + 1, cause: "this line is not a field, nor indented under one" };
  }
  return noticed.at >= end ? { at: start, cause: `the value of \`${culprit.key}\` is never closed` } : noticed;
}

/** Text pasted from a web page has these where YAML needs a space, and they cannot be seen. */
function noBreakSpace(text: string, { start, end }: Span): { at: number; cause: string } | undefined {
  const match = /^(?:[\w-]+:| *-?)\u00a0/m.exec(text.slice(start, end));
  return match
    ? { at: start + match.index + match[0].length - 1, cause: "a no-break space stands for a space" }
    : undefined;
}

function readBlock(text: string, block: Span): Pick<Frontmatter, "fields" | "fault"> {
  const entries = locateEntries(text, block);
  let parsed = parseYaml(text.slice(block.start, block.end));
  if ("error" in parsed) {
    for (const entry of entries) entry.needsQuotes = lacksQuotes(text, entry);
    const quotes = entries.flatMap(({ needsQuotes, inline }) =>
      needsQuotes && inline ? quoteEdits(text, inline) : [],
    );
    parsed = parseYaml(applyEdits(text.slice(0, block.end), quotes).slice(block.start));
  }
  const fields = new Map<string, Field>();
  if ("error" in parsed) {
    const { at, cause } =
      noBreakSpace(text, block) ?? blame(text, entries, { at: offsetOf(text, block, parsed), cause: parsed.error });
    const hint = "Correct the YAML. Text of several lines goes under `key: |`, with every line indented.";
    return {
      fields,
      fault: {
        at,
        reason: `is not valid YAML: ${cause}`,
        hint,
      },
    };
  }
  const mapping = parsed.value ?? {};
  if (typeof mapping !== "object" || Array.isArray(mapping)) {
    return {
      fields,
      fault: {
        at: block.start,
        reason: "is not a map of fields",
        hint: "Write one `key: value` a line, with a space after the colon.",
      },
    };
  }
  const places = new Map(entries.map((entry) => [entry.key, entry]));
  for (const [key, value] of Object.entries(mapping)) fields.set(key, { key, span: block, ...places.get(key), value });
  return { fields };
}

export function readFrontmatter(text: string): Frontmatter {
  const unreadable = (at: number, reason: string, hint: string): Frontmatter => ({
    present: true,
    fields: new Map(),
    bodyStart: 0,
    fault: { at, reason, hint },
  });
  const start = OPENING.exec(text)?.[0].length;
  if (start === undefined) {
    const late = LATE_OPENING.exec(text)?.index;
    return late !== undefined &&
      text
        .slice(0, late)
        .replace(/<!--[^]*?-->/g, "")
        .trim() === ""
      ? unreadable(
          late,
          "does not start on line 1, so it is read as ordinary text",
          "Move what stands above the opening `---` below the block.",
        )
      : { present: false, fields: new Map(), bodyStart: 0 };
  }
  const closing = CLOSING.exec(text.slice(start));
  if (!closing) return unreadable(0, "is never closed", "End it with a line of `---`.");
  const end = start + closing.index;
  return { present: true, bodyStart: end + closing[0].length, ...readBlock(text, { start, end }) };
}

/** A field's text, trimmed. Undefined when it is absent, blank or not text. */
export function textField({ fields }: Frontmatter, key: string): string | undefined {
  const value = fields.get(key)?.value;
  return (typeof value === "string" && value.trim()) || undefined;
}
