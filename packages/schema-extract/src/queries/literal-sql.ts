// Reads the SQL that is written out in source files, in MyBatis's mappers, and in files of named queries such as sqlc's.
import type { Gap } from "@x/core/facts";

import { searchMany } from "@x/core/files";
import { languageOf, summaryOf } from "@x/syntax";
import type { SqlDialect } from "@x/syntax/sql";
import { OTHER_ENGINE } from "../source/dialect.js";
import { FieldConstants } from "./field-constants.js";
import { boundValues } from "./bound-values.js";
import type { Query, QueryFacts, RowSource } from "../facts/queries.js";
import type { Sources } from "../source/sources.js";
import { sqlIn, type FileSql, type SqlString } from "./sql-strings.js";
import { mayBeProse } from "./sql/prose.js";
import { sqlQuery, type SqlText } from "./sql/query.js";

export interface LiteralSqlOptions {
  dialect?: SqlDialect;
  /** The names of the columns that admit only some values. A parameter is traced to its constants only for these. */
  restrictedColumns?: ReadonlySet<string>;
}

/** What a string with a query starts with. One of words alone, as "Select a file" is, is a label unless it has a `from`. */
const MAY_HOLD_SQL =
  /["'`]\s*(--\s+\w|(\/\*[^*]*\*\/\s*)?select\s(?![a-z ]*[a-z][.…]*["'`]\s*[^\s+])|select\s[a-z ]*\bfrom\s|insert\s|update\s+\S+\s(?=[^]{0,300}?set\b)|delete\s+from\s|with\s+\w+(\s+as\b|\s*\()|with\s+recursive\b|create\s+temp)/i;
const CLICKHOUSE_CALL =
  /\b(to(StartOf\w+|Date(Time)?|U?Int\d+)|formatDateTime|arg(Max|Min)|(count|sum)If|uniq(Exact)?)\(/;
const NAMED_QUERY = /^-- ?name: /m;

/** Each starts at a `-- name:` line, and need not end in a semicolon. */
function namedQueries(file: string, source: string): SqlText[] {
  let nextLine = 1;
  return source.split(/^(?=-- ?name: )/m).flatMap((text) => {
    const line = nextLine;
    nextLine += text.split("\n").length - 1;
    return NAMED_QUERY.test(text) ? [{ text, place: { file, line } }] : [];
  });
}

/** Leaves out the tables that are none of the schema's, and the words that are no names. */
function without(query: Query, tables: ReadonlySet<string>, markers: ReadonlySet<string> = new Set()): Query {
  const isKept = ({ name }: RowSource): boolean => !tables.has(name.toLowerCase()) && !markers.has(name.toLowerCase());
  return {
    ...query,
    tables: query.tables.filter(isKept),
    columns: query.columns.filter(({ name, sources }) => !markers.has(name.toLowerCase()) && sources.every(isKept)),
    inserts: query.inserts.filter(
      ({ target, keys }) => isKept(target) && !keys.some((key) => markers.has(key.toLowerCase())),
    ),
  };
}

/** As in `if (driver === "sqlite")` or `usePostgres()`. */
function namesDialect(context: SqlString["context"]): boolean {
  if (context.kind === "file") return false;
  const { names, strings } = summaryOf(context);
  return [...names, ...strings].some((word) => /^\w*(sqlite|postgres|mysql|mssql)\w*$/i.test(word));
}

function queriesOf({ strings, commonTables, markers, migrating }: FileSql, dialect: SqlDialect | undefined): Query[] {
  const read = strings.map((written) => ({ written, query: sqlQuery(written, dialect) }));
  const tablesOf = (query: Query): string[] => query.tables.map(({ name }) => name);
  // ClickHouse's tables may have the names of migrated ones.
  const foreign = new Set(
    read.flatMap(({ written, query }) => (CLICKHOUSE_CALL.test(written.text) ? tablesOf(query) : [])),
  );
  return read
    .filter(({ query }) => !tablesOf(query).some((name) => foreign.has(name)))
    .map(({ written, query }) => ({
      ...without(query, commonTables, markers),
      doubts: [
        ...(migrating.has(written.context) ? ["beside-ddl" as const] : []),
        ...(mayBeProse(written.text) ? ["may-be-prose" as const] : []),
        ...(namesDialect(written.context) ? ["names-dialect" as const] : []),
      ],
    }));
}

export async function readLiteralSql(
  from: Sources,
  given: readonly string[],
  options: LiteralSqlOptions,
): Promise<QueryFacts> {
  const { workspace } = from;
  const { dialect, restrictedColumns = new Set() } = options;
  const files = given.filter((file) => !OTHER_ENGINE.test(file));
  const search = (extension: string, pattern: RegExp): string[] =>
    workspace.search(
      files.filter((file) => file.endsWith(extension)),
      pattern,
    );
  const gaps: Gap[] = [];
  const named = search(".sql", NAMED_QUERY).flatMap((file) => namedQueries(file, workspace.read(file) ?? ""));
  const texts = [...named];
  for (const file of search(".xml", /<mapper\s+namespace\b/))
    texts.push(...(await import("./mybatis.js")).mapperQueries(file, workspace.read(file) ?? "", gaps));
  const queries = texts.map((text) => sqlQuery(text, dialect));

  const sources = await searchMany(workspace, files.filter(languageOf), MAY_HOLD_SQL);
  if (sources.length === 0) return { queries, gaps };
  const goFiles = files.filter((file) => file.endsWith(".go"));
  const key = JSON.stringify([dialect, [...restrictedColumns], goFiles, named.length > 0]);
  const written = await from.readEach(["sql", key], sources, async (file, project) => {
    const found = sqlIn(file);
    // sqlc copies each named query into the code that it generates.
    if (named.length > 0) found.strings = found.strings.filter(({ text }) => !NAMED_QUERY.test(text));
    const temporary = [...found.temporaryTables];
    const read = queriesOf(found, dialect);
    const writesRestricted = read.some(({ columns }) =>
      columns.some(({ name, role }) => role === "write" && restrictedColumns.has(name.toLowerCase())),
    );
    if (!writesRestricted) return { read, temporary };
    const boundTo = await boundValues(project, file, new FieldConstants(project, goFiles), restrictedColumns);
    const strings = found.strings.map((string) => ({ ...string, ...boundTo(string.text) }));
    return { read: queriesOf({ ...found, strings }, dialect), temporary };
  });
  const temporaryTables = new Set(written.flatMap(({ temporary }) => temporary));
  const all = [...queries, ...written.flatMap(({ read }) => read)];
  return { queries: temporaryTables.size > 0 ? all.map((query) => without(query, temporaryTables)) : all, gaps };
}
