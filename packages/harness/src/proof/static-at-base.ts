import { join } from "node:path";
import { textAt } from "@x/core/revision";
import { readText } from "@x/core/text";
import { normalizePath } from "../contract/file-path.js";
import type { Criterion } from "../contract/model.js";
import type { IntegrityContext } from "../integrity/context.js";
import { commentsAndStrings, withoutComments } from "../source/comments.js";
import { compilePattern, matchesAnything, search } from "../static/pattern.js";
import type { BaseResult } from "./model.js";
import { isStatementOfIntent } from "./work.js";

interface Version {
  file: string;
  text: string;
}

/** As in `applyCoupon\(`. Other patterns, such as a route or a message, are rightly met by a string. */
const ASKS_FOR_CALL = /^(\\b)?[a-z_]\w*(\\s\*)?\\\($/;

function withoutStrings({ file, text }: Version): string {
  let kept = "";
  let from = 0;
  for (const span of commentsAndStrings(file, text)) {
    // A template's placeholders are code.
    if (span.text.includes("${")) continue;
    kept += `${text.slice(from, span.start)} `;
    from = span.start + span.text.length;
  }
  return kept + text.slice(from);
}

/** A search that was given up counts as `whenUnknown`, so that it is never the proof. */
function isIn(texts: readonly string[], pattern: string, whenUnknown: boolean): boolean {
  return texts.some((text) => {
    const offset = search(compilePattern(pattern), text);
    return offset === undefined ? whenUnknown : offset >= 0;
  });
}

function codeOf(versions: readonly Version[], pattern: string): string[] {
  return versions.map((version) => {
    const text = withoutComments(version.file, version.text);
    return ASKS_FOR_CALL.test(pattern) ? withoutStrings({ ...version, text }) : text;
  });
}

/** Reads a passing static criterion's files at the base, through git. It runs nothing. */
export async function staticAtBase(context: IntegrityContext, base: string, criterion: Criterion): Promise<BaseResult> {
  const { id, files = [], must_match = [], must_not_match = [] } = criterion;
  const { root } = context.feature;
  const now = files.map(normalizePath).map((file) => ({ file, text: readText(join(root, file), file) }));
  // A file that git ignores is missing from every commit, which shows nothing.
  const isChanged = (file: string): boolean =>
    Boolean(context.changes.files?.includes(file)) && !isStatementOfIntent(context, file);
  const before: Version[] = [];
  for (const { file, text } of now)
    before.push({ file, text: isChanged(file) ? ((await textAt(root, base, file)) ?? "") : text });

  const gained = must_match.find(
    (pattern) =>
      !matchesAnything(compilePattern(pattern)) &&
      isIn(codeOf(now, pattern), pattern, false) &&
      !isIn(codeOf(before, pattern), pattern, true),
  );
  if (gained !== undefined) return { id, without_change: "failed", detail: `${gained} is not in the code` };
  const oldTexts = before.map(({ text }) => text);
  const removed = must_not_match.find((pattern) => isIn(oldTexts, pattern, false));
  if (removed !== undefined) return { id, without_change: "failed", detail: `${removed} is there` };
  const isMetByProse = must_match.some((pattern) => !isIn(oldTexts, pattern, true));
  const detail = isMetByProse ? "finds nothing new but a comment or a string" : "passes without the change";
  return { id, without_change: "passed", detail };
}
