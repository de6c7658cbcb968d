// Turns SQL text into the facts of a query.
import type { Place } from "@x/core/facts";
import { tokenizeSql, type SqlDialect, type SqlToken } from "@x/syntax/sql";
import {
  emptyQuery,
  type ColumnUse,
  type Literal,
  type Query,
  type QueryDoubt,
  type RowSource,
} from "../../facts/queries.js";
import type { ColumnReference } from "./reading.js";
import { readSql } from "./references.js";

export interface SqlText {
  /** With `${name}` for each part known only at run time. */
  text: string;
  /** Where it begins. */
  place: Place;
  /** For text that was put together from several places. */
  placeAt?: (offset: number) => Place;
  /** It is kept in a variable, where more may be added to it. */
  mayGrow?: boolean;
  /** The constants that a parameter is given, by its position from 0 or by its name. */
  valuesOf?: (parameter: number | string) => Literal[];
  /** The constants that reach a parameter from elsewhere, on their way to a column. */
  storedBy?: (parameter: number | string, column: string) => { value: Literal; place: Place }[];
}

/** Placeholders of the drivers, of sqlc and of string formatting, and MyBatis's tags, which the SQL reader knows only as `${}`. */
const PLACEHOLDER =
  /[$#]?\{\{?[^{}\n]*\}\}?|%\(\w+\)s|%\w{3,}%|%(\[\d+\]|\d+\$)?[sdvq]\b|<\/?\w+(?: \w+=(?:'[^']*'|"[^"]*"))*>|\bsqlc\.\w+ ?\([^()\n]*\)/g;
/** The colon of `:from`, whose name may be any word. */
const NAMED_PARAMETER = /(?<=[\s(,=<>|+-]):(?=[A-Za-z_])/g;
/** A placeholder that is not where a value goes may add a join, and with it columns. */
const CLAUSE_HOLE = /\$\{(?<!([=<>(,']|\b(like|in|limit|offset|and|between|values))\s*\$\{)/i;
const BRACKETED = /[\s.]\[[A-Za-z]\w*\]/;

/** Of the same length, so that offsets still give lines. */
export function withHoles(text: string): string {
  return text
    .replace(NAMED_PARAMETER, "@")
    .replace(PLACEHOLDER, (found) =>
      found.length < 3 ? "?".padEnd(found.length) : `\${${"_".repeat(found.length - 3)}}`,
    );
}

function literalsOf(token: SqlToken, sql: string, { text, valuesOf }: SqlText): Literal[] {
  if (token.kind === "number") return [Number(token.text)];
  if (token.kind === "word") return [token.key === "NULL" ? null : token.key === "TRUE"];
  // A string with a placeholder in it, such as `'%s'`, is no constant.
  const [read, written] = [sql.slice(token.start, token.end), text.slice(token.start, token.end)];
  if (token.kind === "string") return read === written && !read.includes("${") ? [token.text] : [];
  const parameter = valuesOf && parameterOf(token, sql);
  return valuesOf && parameter !== undefined ? valuesOf(parameter) : [];
}

/** The name of a parameter, or its position from 0. */
function parameterOf(token: SqlToken, sql: string): number | string | undefined {
  if (token.kind !== "parameter" || token.text.startsWith("${")) return undefined;
  if (token.text.startsWith("@")) return token.text.slice(1);
  if (token.text !== "?") return Number(token.text.slice(1)) - 1;
  // A part that is added at run time may hold parameters of its own.
  const before = tokenizeSql(sql.slice(0, token.start)).filter(({ kind }) => kind === "parameter");
  return before.every((parameter) => parameter.text === "?") ? before.length : undefined;
}

const tableSource = (name: string): RowSource => ({ kind: "table", name });

/** What the statements of a text use. */
export function sqlQuery(written: SqlText, dialect?: SqlDialect): Query {
  const sql = withHoles(written.text);
  const { tables, columns, inserts } = readSql(sql, dialect ?? (BRACKETED.test(sql) ? "mssql" : undefined));
  const { file, line } = written.place;
  const placeAt =
    written.placeAt ??
    ((offset: number): Place => ({ file, line: line + sql.slice(0, offset).split("\n").length - 1 }));
  const hasHole = CLAUSE_HOLE.test(sql);
  const joinDoubts: QueryDoubt[] = hasHole ? ["run-time-sql"] : written.mayGrow ? ["may-be-joined"] : [];
  const columnUse = (column: ColumnReference): ColumnUse => ({
    name: column.name,
    spelling: column.spelling,
    sources: column.tables.map(tableSource),
    open: column.open || undefined,
    role: column.role,
    values: column.values.flatMap((token) => literalsOf(token, sql, written)),
    place: placeAt(column.offset),
    doubts: column.qualified ? [] : joinDoubts,
  });
  const usesElsewhere = (column: ColumnReference): ColumnUse[] =>
    (column.role === "write" && written.storedBy ? column.values : []).flatMap((token) => {
      const parameter = parameterOf(token, sql);
      const stored = parameter === undefined ? [] : (written.storedBy?.(parameter, column.name) ?? []);
      return stored.map(({ value, place }) => ({ ...columnUse(column), values: [value], place }));
    });
  return {
    ...emptyQuery("sql", written.place),
    tables: tables.map(({ name, spelling, offset }) => ({ ...tableSource(name), spelling, place: placeAt(offset) })),
    columns: [...columns.map(columnUse), ...columns.flatMap(usesElsewhere)],
    inserts: inserts.map(({ table, columns: keys, closed, offset }) => ({
      target: tableSource(table),
      keys,
      closed,
      place: placeAt(offset),
    })),
  };
}
