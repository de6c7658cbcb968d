import type { Diagnostic } from "@x/core";
import type { Workspace } from "@x/core/files";
import {
  Project,
  findArgument,
  languageOf,
  simpleName,
  visit,
  type Annotation,
  type Expression,
  type SourceFile,
} from "@x/syntax";
import { spelling } from "../../plan/snippet.js";
import { isSql } from "../../sql/is-sql.js";
import { readQueries } from "../../sql/references.js";

export interface LiteralQuery {
  /** With `${name}` for each part known only at run time. */
  text: string;
  file: string;
  line: number;
  /** It is kept in a variable, where more may be added to it. */
  mayGrow: boolean;
}

const MAY_HOLD_SQL =
  /["'`]\s*(--\s+\w|select\s|insert\s|update\s+\S+\s|delete\s+from\s|with\s+\w+\s+as\b|with\s+recursive\b)/i;
/** These run against the schema of their day, or are no part of the product. */
const NOT_LIVE =
  /(^|\/)[\w-]*(migrat\w*|alembic|revisions(?=\/.*versions\/)|upgrades?|seeds?|seeders?|scripts|examples?|docs?)(\/|[\w.-]*\.\w+$)/i;
const OTHER_ENGINE =
  /click_?house|bigquery|cassandra|duckdb|athena|snowflake|redshift|influx|cosmos|couchbase|soql|hogql/i;
const CLICKHOUSE_CALL =
  /\b(to(StartOf\w+|Date(Time)?|U?Int\d+)|formatDateTime|arg(Max|Min)|(count|sum)If|uniq(Exact)?)\(/;
const NATIVE_ANNOTATION = /^(Select|Insert|Update|Delete|SqlQuery|SqlUpdate|SqlBatch|NativeQuery)$/;
const NO_CONSTANTS: ReadonlyMap<string, Expression> = new Map();

/** Capitalised like a sentence, "Select a file from the list" is prose. */
const isQuery = (text: string): boolean => isSql(text) && !/^\s*[A-Z][a-z]/.test(text);

function firstLine(expression: Expression): number {
  return expression.kind === "binary" ? firstLine(expression.left) : "line" in expression ? expression.line : 1;
}

/** Spring Data's `@Query` is JPQL, which names entities, unless it says otherwise. */
function annotatedSql(annotation: Annotation, { text }: SourceFile): Expression[] {
  const name = simpleName(annotation.name);
  const isNative =
    NATIVE_ANNOTATION.test(name) ||
    (name === "Query" &&
      (findArgument(annotation, "nativeQuery") !== undefined || /springframework\.data\.(jdbc|r2dbc)/.test(text)));
  const sql = isNative ? findArgument(annotation, "value", 0) : undefined;
  return sql ? [sql] : [];
}

function queriesIn(file: SourceFile): LiteralQuery[] {
  const queries: LiteralQuery[] = [];
  const passed = new Set<Expression>();
  const annotated = file.types.flatMap(({ methods }) =>
    methods.flatMap(({ annotations }) => annotations.flatMap((own) => annotatedSql(own, file))),
  );
  annotated.forEach((own) => passed.add(own));
  visit(
    [
      ...file.body,
      ...file.types.filter(({ owner }) => owner).map((declaration) => ({ kind: "class" as const, declaration })),
      ...annotated,
    ],
    (node) => {
      if (node.kind === "function") return !OTHER_ENGINE.test(node.declaration.name);
      if (node.kind === "call") {
        const name = node.callee.kind === "member" ? node.callee.name : "";
        // A builder adds to what it is given; JPA's createQuery takes JPQL.
        if (!/^(append|Append(Line)?|WriteString|format|Sprintf|Raw|concat)$/.test(name))
          node.args.forEach(({ value }) => passed.add(value));
        return !(name === "createQuery" && /persistence|hibernate/.test(file.text));
      }
      if (node.kind !== "literal" && node.kind !== "template" && node.kind !== "binary") return true;
      const text = spelling(node, NO_CONSTANTS);
      if (text === undefined || !isQuery(text)) return true;
      queries.push({
        text,
        file: file.path,
        line: firstLine(node),
        mayGrow: !passed.has(node) && !(node.kind === "template" && node.tag),
      });
      return false;
    },
  );
  return queries;
}

/** Less those for ClickHouse, and those of the same file that read their tables, whose names a migration may use too. */
function withoutClickHouse(queries: LiteralQuery[]): LiteralQuery[] {
  const tablesOf = ({ text }: LiteralQuery): string[] => readQueries(text).tables.map(({ name }) => name);
  const foreign = new Set(queries.filter(({ text }) => CLICKHOUSE_CALL.test(text)).flatMap(tablesOf));
  return foreign.size === 0 ? queries : queries.filter((query) => !tablesOf(query).some((name) => foreign.has(name)));
}

/** Each starts at a `-- name:` line, and need not end in a semicolon. */
function namedQueries(file: string, source: string): LiteralQuery[] {
  let nextLine = 1;
  return source.split(/^(?=-- ?name: )/m).flatMap((text) => {
    const line = nextLine;
    nextLine += text.split("\n").length - 1;
    return /^-- ?name: /.test(text) ? [{ text, file, line, mayGrow: false }] : [];
  });
}

/** The queries written out in source files, in MyBatis's mappers, and in files of named queries such as sqlc's. */
export async function literalQueries(
  workspace: Workspace,
  files: readonly string[],
  diagnostics: Diagnostic[],
): Promise<LiteralQuery[]> {
  const live = files.filter((file) => !NOT_LIVE.test(file) && !OTHER_ENGINE.test(file));
  const named = live
    .filter((file) => file.endsWith(".sql"))
    .flatMap((file) => namedQueries(file, workspace.read(file) ?? ""));
  const isGenerated = (text: string): boolean => text.startsWith("// Code generated by sqlc") && named.length > 0;
  const sources = live.filter(
    (file) =>
      languageOf(file) && MAY_HOLD_SQL.test(workspace.read(file) ?? "") && !isGenerated(workspace.read(file) ?? ""),
  );
  const queries = [...named];
  for (const file of live.filter(
    (own) => own.endsWith(".xml") && /<mapper\s+namespace\b/.test(workspace.read(own) ?? ""),
  ))
    queries.push(...(await import("./mybatis.js")).mapperQueries(file, workspace.read(file) ?? "", diagnostics));
  if (sources.length === 0) return queries;
  const project = await Project.open(workspace);
  for (const [index, path] of sources.entries()) {
    await workspace.step("reading queries", index, sources.length);
    const file = project.file(path);
    if (file) queries.push(...withoutClickHouse(queriesIn(file)));
  }
  return queries;
}
