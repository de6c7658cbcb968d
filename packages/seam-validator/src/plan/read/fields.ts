// The fields that a plan sends and reads, and the calls that it describes without a URL. Prose is loose about both.
import type { PlanItem } from "./items.js";
import type { DescribedCall, FieldMention, Span } from "./mention.js";
import { codeSpanAt, mentionAt, wordingAround } from "./wording.js";

/** The last of these before a name says which way it travels. */
const SIDE =
  /\b(?:(response(?: body)?|respond\w*|return\w*|answers?|display\w*|show\w*|render\w*)|body|payload|send\w*|submit\w*|accepts?)\b|(?<=§|\/\w+) with\b|(→)/gi;
/** One level of nesting, and neither a placeholder nor a segment of a path. */
const BRACES = /(?<![/$\w(])\{(?:[^{}]|\{[^{}]*\}){1,1000}\}(?!\/)/g;
const KEY = /(?:^|[,;])\s*["'`]?([A-Za-z_]\w*)["'`]?\??\s*(?=[:,;]|$)/g;
const QUOTED_NAME = /`(?![A-Z]+`)([A-Za-z]\w*(?:\??\.[a-z]\w*)*)`/g;
const POSSESSIVE = /\b(?:display|show|render)s? (?:the|each) ([a-z]+)'s ([a-z]+)(?=[.,]|$| (?:and|in|on|next)\b)/gi;
/** An error's body is not the response's type, and what a hook or a function returns is not the response. */
const NOT_THE_RESPONSE = /\b[45]\d\d\b|\b(hook|error|fail\w*|quer(y|ies)|params?)\b|\buse[A-Z]|\w\(/;
const DESCRIBED =
  /\b(?:call|fetch|load|request|poll|hit)(?:s|es|ing)?\b[^.;:|\n]{0,60}?\b(?:endpoint|the (?:backend|server|API)(?= (?:to|for)\b|[.,]|$))/i;
const CLIENT_FUNCTION = /(?<=\b(?:[Cc]alls?|[Uu]ses?) `?)(?:fetch|load|login|logout)[A-Z]\w*\(\)/;

function sideOf(item: PlanItem, span: Span): FieldMention["side"] | undefined {
  const { before } = wordingAround(item, span);
  if (
    NOT_THE_RESPONSE.test(before) ||
    NOT_THE_RESPONSE.test(item.text.slice(codeSpanAt(item, span.start)?.start ?? span.start, span.start))
  )
    return undefined;
  const cue = [...before.matchAll(SIDE)].at(-1);
  return cue && before.length - cue.index < 60 ? ((cue[1] ?? cue[2]) ? "response" : "request") : undefined;
}

export function readFields(item: PlanItem): FieldMention[] {
  if (item.kind === "code") return [];
  const field = ({ 0: found, index }: RegExpExecArray, subject: string): FieldMention[] => {
    const span = { start: index, end: index + found.length };
    const side = found.includes("'s ") ? "response" : sideOf(item, span);
    const [holder, ...path] = subject.replaceAll("?", "").split(".");
    if (!side || holder === undefined) return [];
    return [
      {
        ...mentionAt(item, span, "loose"),
        subject,
        side,
        ...(path.length > 0 ? { holder, path } : { path: [holder] }),
      },
    ];
  };
  const isField = ({ 0: found, 1: name = "", index }: RegExpExecArray): boolean => {
    const { before, after } = wordingAround(item, { start: index, end: index + found.length });
    return (
      name.includes(".") ||
      /^(,? (and )?§)* (fields?|propert)/.test(after) ||
      /(§|\/\w+) with (§,? (and )?)*$/.test(before)
    );
  };
  return [
    ...[...item.text.matchAll(BRACES)].flatMap((braces) => {
      const flat = braces[0].slice(1, -1).replace(/\{[^{}]*\}|\[[^[\]]*\]|<[^<>]*>|: *("[^"]*"|'[^']*')/g, "");
      return [...flat.matchAll(KEY)].flatMap(([, key = ""]) => field(braces, key));
    }),
    ...[...item.text.matchAll(QUOTED_NAME)].filter(isField).flatMap((name) => field(name, name[1] ?? "")),
    ...[...item.text.matchAll(POSSESSIVE)].flatMap((phrase) => field(phrase, `${phrase[1]}.${phrase[2]}`)),
  ];
}

export function readDescribedCall(item: PlanItem): DescribedCall[] {
  const named = item.kind === "code" ? null : CLIENT_FUNCTION.exec(item.text);
  const found = named ?? (item.kind === "code" ? null : DESCRIBED.exec(item.text));
  if (!found) return [];
  const subject = named?.[0] ?? item.text.replaceAll("\n", " ").slice(0, 100);
  return [{ ...mentionAt(item, { start: found.index, end: found.index + found[0].length }, "loose"), subject }];
}
