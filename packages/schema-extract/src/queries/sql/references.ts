import { nestSql, tokenizeSql, type SqlDialect, type SqlToken } from "@x/syntax/sql";
import { readAssignments, readColumn, readOutputAliases, readSortedCalls } from "./columns.js";
import type { ColumnRole } from "../../facts/queries.js";
import type { Reading, Scope, SqlReferences } from "./reading.js";
import { readSources } from "./sources.js";
import { dottedAt, isName, isQuery } from "./tokens.js";
import { comparedValues } from "./values.js";

/** Before a name, these make it something other than a column. */
const NOT_BEFORE_COLUMN = /^(AS|::|:|@|#|\$|%|\{|CHARSET|COLLATE|OVER|WINDOW|CONSTRAINT|OF|INDEX|USING|INTO)$/;
/** Their first argument is a unit or a type. */
const UNIT_FUNCTIONS = /^(EXTRACT|DATE(ADD|DIFF(_BIG)?|PART|NAME|TRUNC)|TIMESTAMP(DIFF|ADD)|(TRY_)?CONVERT)$/;
/** What these put in parentheses is a hint, or names indexes or partitions. */
const BEFORE_HINT = /^(INDEX|WITH|OPTION|PARTITION)$/;
const JSON_CLAUSE = /^(ABSENT|RETURNING|FORMAT|WITH|WITHOUT|PASSING|COLUMNS|DEFAULT|ERROR|EMPTY|KEEP|OMIT|ON)$/;

function readQuery(reading: Reading, tokens: SqlToken[], parent?: Scope): void {
  const outer: Scope = {
    sources: new Map(),
    aliases: new Set(),
    commonTables: new Set(parent?.commonTables),
    parent,
  };
  let part: SqlToken[] = [];
  for (const token of [...readCommonTables(reading, tokens, outer), undefined]) {
    if (token && !/^(UNION|EXCEPT|INTERSECT)$/.test(token.key)) part.push(token);
    else {
      // A trailing ORDER BY may name the outputs of any part, so the aliases are shared.
      readStatement(reading, part, { ...outer, sources: new Map() });
      if (token) part.filter(isName).forEach(({ text }) => outer.aliases.add(text.toLowerCase()));
      part = [];
    }
  }
}

/** Reads a leading WITH, and returns what follows it. */
function readCommonTables(reading: Reading, tokens: SqlToken[], scope: Scope): SqlToken[] {
  if (tokens[0]?.key !== "WITH") return tokens;
  const end = tokens.findIndex(({ key }) => /^(SELECT|INSERT|UPDATE|DELETE)$/.test(key));
  const clause = end === -1 ? tokens : tokens.slice(0, end);
  for (const [index, token] of clause.entries()) {
    if (isName(token) && /^(WITH|RECURSIVE|,)$/.test(clause[index - 1]?.key ?? ""))
      scope.commonTables.add(token.text.toLowerCase());
  }
  for (const group of clause.filter(isQuery)) readQuery(reading, group.children ?? [], scope);
  return tokens.slice(clause.length);
}

function readStatement(reading: Reading, tokens: SqlToken[], scope: Scope): void {
  const target = readSources(reading, tokens, scope);
  if (target !== undefined) readAssignments(reading, tokens, target, scope);
  readOutputAliases(reading, tokens, scope);
  readSortedCalls(reading, tokens);
  readExpressions(reading, tokens, scope);
}

/** MySQL reads `"open"` as a string, and so does SQLite when no column has that name. */
function mayBeString({ sql, dialect }: Reading, token: SqlToken, isValue: boolean): boolean {
  return sql[token.start] === '"' && dialect !== "postgres" && (dialect === "mysql" || isValue);
}

/** The tokens of a call's arguments that may be columns. SQL/JSON and SQL/XML have clauses of their own after them. */
function argumentsOf(callee: string, tokens: SqlToken[]): SqlToken[] {
  if (/^XML(ELEMENT|PARSE|PI|ROOT|SERIALIZE|EXISTS|TABLE)$/.test(callee)) return [];
  const clause = /^JSON(_\w+)?$/.test(callee)
    ? tokens.findIndex(({ key }, index) => index > 0 && tokens[index - 1]?.key !== "," && JSON_CLAUSE.test(key))
    : -1;
  return tokens.slice(UNIT_FUNCTIONS.test(callee) ? 1 : 0, clause === -1 ? undefined : clause);
}

/** As in `IS JSON OBJECT` and `IS NOT NORMALIZED`. */
function isPredicate(tokens: SqlToken[], index: number): boolean {
  const before = tokens
    .slice(Math.max(0, index - 6), index)
    .map(({ key }) => key)
    .join(" ");
  return (
    /\bIS( NOT)?( NFK?[CD]| JSON( \w+)?( WITH(OUT)?( UNIQUE)?)?)?$/.test(before) && !/ (AND|OR|THEN)$/.test(before)
  );
}

function readExpressions(reading: Reading, tokens: SqlToken[], scope: Scope, outerRole?: ColumnRole): void {
  let role = outerRole ?? "read";
  for (let index = 0; index < tokens.length; index++) {
    const [previous, token] = [tokens[index - 1], tokens[index]];
    if (/^(WHERE|ON|HAVING)$/.test(previous?.key ?? "")) role = "filter";
    else if (/^(SELECT|BY|SET|RETURNING)$/.test(previous?.key ?? "")) role = "read";
    if (previous?.key === "FOR" && /^(JSON|XML)$/.test(token?.key ?? "")) return;
    if (!token || reading.consumed.has(token) || tokens[index - 2]?.key === "INDEXED") continue;
    if (token.kind === "group" && isQuery(token)) readQuery(reading, token.children ?? [], scope);
    else if (token.kind === "group" && !BEFORE_HINT.test(previous?.key ?? "")) {
      const inner = argumentsOf(previous?.key ?? "", token.children ?? []);
      readOutputAliases(reading, inner, scope);
      readExpressions(reading, inner, scope, role);
    }
    const parts = dottedAt(tokens, index);
    if (parts.length === 0) continue;
    index += 2 * parts.length - 2;
    const next = tokens[index + 1];
    const isGlued =
      (next?.kind === "parameter" && next.start === parts.at(-1)?.end) ||
      (previous?.kind === "parameter" && previous.end === token.start);
    if (
      isGlued ||
      isPredicate(tokens, index) ||
      /^([.(]|=>|:=)$/.test(next?.key ?? "") ||
      next?.kind === "string" ||
      previous?.key === "." ||
      NOT_BEFORE_COLUMN.test(previous?.key ?? "")
    )
      continue;
    const isValue = outerRole !== undefined || /^(=|<>|!=|\|\||LIKE|THEN|ELSE)$/.test(previous?.key ?? "");
    if (parts.length === 1 && mayBeString(reading, token, isValue)) continue;
    const values = role === "filter" ? comparedValues(previous, tokens, index + 1) : [];
    readColumn(reading, parts, scope, { role, values });
  }
}

/** The tables and columns that the queries in a text use. Other statements are passed over. Write an unknown part as `${}`. */
export function readSql(sql: string, dialect?: SqlDialect): SqlReferences {
  const reading: Reading = { sql, dialect, tables: [], columns: [], inserts: [], consumed: new Set() };
  let statement: SqlToken[] = [];
  for (const token of [...nestSql(tokenizeSql(sql, dialect)), undefined]) {
    if (token && token.key !== ";") statement.push(token);
    else {
      if (/^(SELECT|WITH|INSERT|UPDATE|DELETE)$/.test(statement[0]?.key ?? "")) readQuery(reading, statement);
      statement = [];
    }
  }
  // A hole may lie within quotes, and the tokenizer takes the `$` of `name${}` for a part of the name.
  const isWhole = ({ name }: { name: string }): boolean => !/\$(\{|$)|^_+$/.test(name);
  const columns = reading.columns.filter((use) => isWhole(use) && use.tables.every((name) => isWhole({ name })));
  return {
    tables: reading.tables.filter(isWhole),
    columns: columns.sort((a, b) => a.offset - b.offset),
    inserts: reading.inserts.filter(({ table }) => isWhole({ name: table })),
  };
}
