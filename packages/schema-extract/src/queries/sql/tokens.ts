import type { SqlToken } from "@x/syntax/sql";
import { KEYWORDS } from "./keywords.js";

export const isName = (token: SqlToken | undefined): token is SqlToken =>
  token?.kind === "quoted" || token?.kind === "word";

export const isPlainName = (token: SqlToken | undefined): boolean => isName(token) && !KEYWORDS.has(token.key);

export const isQuery = (token: SqlToken): boolean =>
  /^(SELECT|WITH|INSERT|UPDATE|DELETE)$/.test(token.children?.[0]?.key ?? "") ||
  (token.children?.[0]?.kind === "group" && isQuery(token.children[0]));

/** The names of `a.b.c` that starts at an index. */
export function dottedAt(tokens: SqlToken[], from: number): SqlToken[] {
  const parts: SqlToken[] = [];
  for (let at = from; isName(tokens[at]); at += 2) {
    parts.push(...tokens.slice(at, at + 1));
    if (tokens[at + 1]?.key !== ".") break;
  }
  return parts;
}
