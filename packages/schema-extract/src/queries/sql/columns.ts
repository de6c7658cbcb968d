import type { SqlToken } from "@x/syntax/sql";
import { addColumn, type Reading, type Scope, type Usage } from "./reading.js";
import { isName, isPlainName } from "./tokens.js";
import { valueAt } from "./values.js";

/** Far more than a real query joins. Beyond it, trying each name against each source would take quadratic time. */
const MOST_SOURCES = 256;

/** What SET assigns to is a column of the target, even when it is spelt like a keyword. */
export function readAssignments(reading: Reading, tokens: SqlToken[], target: string, scope: Scope): void {
  const start = tokens.findIndex(({ key }, index) => key === "SET" || (key === "UPDATE" && index > 0));
  const tables =
    tokens[0]?.key === "UPDATE"
      ? [target, ...[...scope.sources.values()].filter((table) => table !== undefined)]
      : [target];
  for (const [index, token] of tokens.entries()) {
    if (
      start === -1 ||
      index <= start ||
      !isName(token) ||
      tokens[index + 1]?.key !== "=" ||
      !/^(SET|UPDATE|,)$/.test(tokens[index - 1]?.key ?? "")
    )
      continue;
    reading.consumed.add(token);
    // Only MySQL's multi-table UPDATE, which joins before SET, may assign to another table.
    const isJoined = tokens.slice(0, start).some(({ key }) => key === "JOIN" || key === ",");
    addColumn(reading, token, isJoined ? tables : [target], { role: "write", values: valueAt(tokens, index + 2) });
  }
}

/** A name after AS, or right after the end of an expression, is an alias. So is the `total` of T-SQL's `SELECT total = 1`. */
export function readOutputAliases(reading: Reading, tokens: SqlToken[], scope: Scope): void {
  const outputs =
    reading.dialect === "mssql" && tokens[0]?.key === "SELECT" ? tokens.findIndex(({ key }) => key === "FROM") : 0;
  for (const [index, token] of tokens.entries()) {
    const previous = tokens[index - 1];
    if (token.kind === "string" && (previous?.key === "AS" || isPlainName(previous)))
      scope.aliases.add(token.text.toLowerCase());
    if (!isName(token) || !previous || reading.consumed.has(token)) continue;
    const followsExpression =
      isPlainName(previous) ||
      /^(group|string|number|parameter)$/.test(previous.kind) ||
      /^(\]|END|NULL|TRUE|FALSE|CURRENT_(DATE|TIME|TIMESTAMP))$/.test(previous.key) ||
      tokens[index - 2]?.key === "." ||
      tokens[index - 2]?.key === "::";
    const isModifier = /^(TOP|ON)$/.test(tokens[index - 2]?.key ?? "") && !isName(previous);
    const isAlias =
      previous.key === "AS" ||
      previous.key === "WINDOW" ||
      (index < outputs && /^(SELECT|,)$/.test(previous.key) && tokens[index + 1]?.key === "=") ||
      (followsExpression && !isModifier && isPlainName(token) && !/^[.(]$/.test(tokens[index + 1]?.key ?? ""));
    if (!isAlias) continue;
    scope.aliases.add(token.text.toLowerCase());
    reading.consumed.add(token);
  }
}

/** PostgreSQL names an output after the function that gives it, so `ORDER BY count` may mean `count(*)`. */
export function readSortedCalls(reading: Reading, tokens: SqlToken[]): void {
  const start = tokens.findIndex(({ key }) => key === "BY");
  if (start === -1) return;
  const called = new Set(
    tokens.filter((_, index) => index < start && tokens[index + 1]?.kind === "group").map(({ key }) => key),
  );
  for (const token of tokens.slice(start))
    if (token.kind === "word" && called.has(token.key)) reading.consumed.add(token);
}

export function readColumn(reading: Reading, parts: SqlToken[], scope: Scope, usage: Usage): void {
  const [column, qualifier] = parts.toReversed();
  const scopes: Scope[] = [];
  for (let outer: Scope | undefined = scope; outer; outer = outer.parent) scopes.push(outer);
  if (!column) return;
  const key = (qualifier ?? column).text.toLowerCase();
  if (qualifier) {
    const table = scopes.find(({ sources }) => sources.has(key))?.sources.get(key);
    if (table !== undefined) addColumn(reading, column, [table], usage);
  } else if (scopes.some(({ sources }) => sources.size > MOST_SOURCES)) addColumn(reading, column, [], usage, true);
  else if (isPlainName(column) && !scopes.some(({ sources, aliases }) => sources.has(key) || aliases.has(key))) {
    const sources = scopes.flatMap((outer) => [...outer.sources.values()]);
    addColumn(
      reading,
      column,
      sources.filter((table) => table !== undefined),
      usage,
      sources.length === 0 || sources.includes(undefined),
    );
  }
}
