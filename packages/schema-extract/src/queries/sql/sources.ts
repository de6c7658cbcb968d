import type { SqlToken } from "@x/syntax/sql";
import { addColumn, spellingOf, type Reading, type Scope } from "./reading.js";
import { dottedAt, isName, isPlainName, isQuery } from "./tokens.js";
import { insertedRows, listItems, valueAt } from "./values.js";

const ENDS_FROM =
  /^(WHERE|GROUP|ORDER|HAVING|LIMIT|OFFSET|FETCH|WINDOW|RETURNING|SET|FOR|VALUES|SELECT|CONFLICT|DUPLICATE)$/;

/** `list` holds the columns, and `rest` is what follows it. */
function readInsert(reading: Reading, table: string, list: SqlToken, rest: SqlToken[]): void {
  const items = listItems(list);
  const names = items.flatMap(([name, ...more]) =>
    isName(name) && more.length === 0 && !name.text.includes("$") ? [name.text] : [],
  );
  const closed = names.length === items.length;
  const rows = closed ? insertedRows(rest).filter((row) => row.length === items.length) : [];
  for (const [position, item] of items.entries()) {
    const values = rows.flatMap((row) => valueAt(row[position] ?? [], 0));
    for (const column of item.filter(isName)) addColumn(reading, column, [table], { role: "write", values });
  }
  reading.inserts.push({ table, columns: names, closed, offset: list.start });
}

function readSource(
  reading: Reading,
  tokens: SqlToken[],
  from: number,
  scope: Scope,
  isInsert: boolean = false,
): string | undefined {
  let at = from;
  while (/^(ONLY|LATERAL|OR|IGNORE|REPLACE|LOW_PRIORITY)$/.test(tokens[at]?.key ?? "")) at++;
  const first = tokens[at];
  if (!first) return undefined;
  const parts = dottedAt(tokens, at);
  at += Math.max(1, 2 * parts.length - 1);
  const name = parts.map(({ text }) => text).join(".");
  const group = tokens[at]?.kind === "group" ? tokens[at++] : undefined;
  const isBuilt = tokens[at]?.start === parts.at(-1)?.end && tokens[at]?.kind === "parameter";
  const isTable =
    parts.length > 0 &&
    (isInsert || !group) &&
    !isBuilt &&
    first.key !== "DUAL" &&
    !scope.commonTables.has(name.toLowerCase());
  if (first.kind === "group" && !isQuery(first) && first.children?.[0]?.key !== "VALUES")
    readSources(reading, first.children ?? [], scope, true);
  if (tokens[at]?.key === "AS") at++;
  const alias = isPlainName(tokens[at]) ? tokens[at] : undefined;
  const renamed = alias && tokens[at + 1]?.kind === "group" ? tokens[at + 1] : undefined;
  for (const token of [...parts, alias, renamed]) if (token) reading.consumed.add(token);
  if (isTable) reading.tables.push({ name, spelling: spellingOf(parts.at(-1)), offset: first.start });
  const key = (alias ?? parts.at(-1))?.text.toLowerCase() ?? `(${first.start})`;
  // Optional parts of a query may give one alias to different tables.
  const isReused =
    alias !== undefined &&
    scope.sources.has(key) &&
    ![key, name.toLowerCase()].includes(scope.sources.get(key)?.toLowerCase() ?? "");
  // After `AS l(a, b)`, the columns go by other names.
  const keepsNames = isInsert || !renamed;
  scope.sources.set(key, isTable && keepsNames && !isReused ? name : undefined);

  const listed = isInsert ? (group ?? renamed) : undefined;
  if (listed && !isQuery(listed)) {
    reading.consumed.add(listed);
    if (isTable) readInsert(reading, name, listed, tokens.slice(tokens.indexOf(listed) + 1));
  }
  return isTable ? name : undefined;
}

/** Finds every source, and returns the table that is written. */
export function readSources(
  reading: Reading,
  tokens: SqlToken[],
  scope: Scope,
  startsInFrom: boolean = false,
): string | undefined {
  let inFrom = startsInFrom;
  let target: string | undefined;
  if (startsInFrom) readSource(reading, tokens, 0, scope);
  for (const [index, { key }] of tokens.entries()) {
    const isTarget = (key === "UPDATE" && index === 0) || (key === "INTO" && tokens[0]?.key !== "SELECT");
    const startsFrom =
      (key === "FROM" && tokens[index - 1]?.key !== "DISTINCT") ||
      (key === "USING" && tokens[index + 1]?.kind !== "group");
    if (startsFrom || key === "UPDATE" || ENDS_FROM.test(key)) inFrom = startsFrom || (key === "UPDATE" && index === 0);
    if (!isTarget && !startsFrom && !/^(JOIN|APPLY)$/.test(key) && !(inFrom && key === ",")) continue;
    const table = readSource(reading, tokens, index + 1, scope, key === "INTO");
    if (isTarget) target = table;
  }
  // T-SQL's `UPDATE u SET ... FROM users u` names its target by the alias.
  const aliased = target === undefined ? undefined : scope.sources.get(target.toLowerCase());
  if (aliased !== undefined && aliased !== target)
    reading.tables = reading.tables.filter(({ name }) => name !== target);
  if (target !== undefined)
    for (const row of ["excluded", "inserted", "deleted"]) scope.sources.set(row, aliased ?? target);
  return aliased ?? target;
}
