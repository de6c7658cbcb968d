import { memoize } from "@x/core/collections";
import { escapeRegExp } from "@x/core/text";
import { lookUp } from "../collections/index.js";
import { reportedPath, type Finding } from "../findings/index.js";
import type { Config } from "../project/config.js";
import { marksAlong, placeOf, type Node, type Source } from "../yaml/node.js";

const IGNORE_COMMENT = /(?:^|\s)#\s*x-dsl-engine-ignore\s+([\w-]+(?:\s*,\s*[\w-]+)*)/;

/** The rules that comments switch off, by line. A comment on a line of its own speaks for the next. */
function commentsIn({ text }: Source): Map<number, string[]> {
  const rules = new Map<number, string[]>();
  if (!text.includes("x-dsl-engine-ignore")) return rules;
  for (const [index, line] of text.split("\n").entries()) {
    const ids = IGNORE_COMMENT.exec(line)?.[1]?.split(/\s*,\s*/);
    const target = index + (line.trimStart().startsWith("#") ? 2 : 1);
    if (ids) rules.set(target, [...(rules.get(target) ?? []), ...ids]);
  }
  return rules;
}

function pathMatcher(pattern: string): RegExp {
  const literal = pattern.split("*").map(escapeRegExp);
  return new RegExp(`^${literal.join(".*")}($|[.[/])`);
}

/** Applies the config's `lint` section and `x-dsl-engine-ignore` comments. */
export function applyLintSettings(findings: readonly Finding[], config: Config, root?: Node): Finding[] {
  const { rules, ignore = [] } = config.settings.lint ?? {};
  const ignored = ignore.map(({ rule, path }) => ({ rule, matcher: pathMatcher(path) }));
  const comments = memoize(commentsIn);
  const isCommentedOut = ({ rule, mark, at, onKey }: Finding): boolean =>
    (mark ? [mark] : root ? marksAlong(root, at, onKey) : []).some(
      (place) => comments(place.source).size > 0 && comments(place.source).get(placeOf(place).line)?.includes(rule),
    );
  return findings.flatMap((finding) => {
    const severity = lookUp(rules, finding.rule);
    if (severity === "off" || isCommentedOut(finding)) return [];
    if (ignored.some(({ rule, matcher }) => rule === finding.rule && matcher.test(reportedPath(finding)))) return [];
    return severity ? { ...finding, severity } : finding;
  });
}
