// What Knex and Kysely have in common: common table expressions, and plugins that respell names.
import { summaryOf, type Call, type Project, type SourceFile } from "@x/syntax";
import { joinedQueries, type QueryFacts } from "../facts/queries.js";
import type { QueryInput } from "./reader.js";
import type { SqlBuilder } from "./sql-builder.js";
import { Trace, textsOf, type ChainReader } from "./trace.js";

interface BuilderReader extends ChainReader<SqlBuilder> {
  /** Whether a chain turned out to be a query. Default: each is. */
  isQuery?(builder: SqlBuilder): boolean;
}

/** Whether any source file of the project names one of these. */
function isNamed(project: Project, names: readonly string[]): boolean {
  const { workspace } = project;
  const scripts = workspace.list().filter((file) => /\.[cm]?[jt]sx?$/.test(file));
  return workspace.search(scripts, new RegExp(names.join("|"))).some((path) => {
    const file = project.file(path);
    return file !== undefined && names.some((name) => summaryOf(file).names.has(name));
  });
}

async function queriesIn(
  file: SourceFile,
  project: Project,
  reader: BuilderReader,
  dialect: QueryInput["dialect"],
): Promise<QueryFacts> {
  const commonTables = new Set<string>();
  const noteCommonTable = (call: Call): void => {
    if (!/^with(Recursive|(Not)?Materialized)?$/.test(call.name)) return;
    for (const text of textsOf(call.args[0])) commonTables.add(text.replace(/\s*\(.*/s, ""));
  };
  const { states: builders, gaps } = await Trace.chains<SqlBuilder>(project, file, {
    start: (call, trace) => (noteCommonTable(call), reader.start(call, trace)),
    step: (builder, call, trace) => (noteCommonTable(call), reader.step?.(builder, call, trace) ?? false),
    escape: (builder, declaration) => builder.handTo(declaration),
  });
  const queries = builders
    .filter((builder) => builder.hasSource && !builder.isNested && (reader.isQuery?.(builder) ?? true))
    .map((builder) => builder.toQuery({ dialect, commonTables }));
  return { queries, gaps };
}

/** `respellers` are the library's ways to turn `createdAt` into `created_at`. */
export async function readBuilders(
  { project, files, dialect, readEach }: QueryInput,
  reader: BuilderReader,
  respellers: readonly string[],
): Promise<QueryFacts> {
  const { queries, gaps } = joinedQueries(await readEach(files, (file, own) => queriesIn(file, own, reader, dialect)));
  const isRespelt = (queries.length > 0 && isNamed(project, respellers)) || undefined;
  return { queries: queries.map((query) => ({ ...query, isRespelt })), gaps };
}
