// What Knex and Kysely have in common: common table expressions, and plugins that respell names.
import { groupBy } from "@x/core/collections";
import { summaryOf, type Call, type Project } from "@x/syntax";
import type { QueryFacts } from "../facts/queries.js";
import type { QueryInput } from "./reader.js";
import type { SqlBuilder } from "./sql-builder.js";
import { Trace, placeOfCall, textsOf, type ChainReader } from "./trace.js";

/** Whether any source file of the project names one of these. */
function isNamed(project: Project, names: readonly string[]): boolean {
  const { workspace } = project;
  const scripts = workspace.list().filter((file) => /\.[cm]?[jt]sx?$/.test(file));
  return workspace.search(scripts, new RegExp(names.join("|"))).some((path) => {
    const file = project.file(path);
    return file !== undefined && names.some((name) => summaryOf(file).names.has(name));
  });
}

/** `respellers` are the library's ways to turn `createdAt` into `created_at`. */
export async function readBuilders(
  { project, files, dialect }: QueryInput,
  reader: ChainReader<SqlBuilder>,
  respellers: readonly string[],
): Promise<QueryFacts> {
  const declared: { file: string; name: string }[] = [];
  const noteCommonTable = (call: Call): void => {
    if (!/^with(Recursive|(Not)?Materialized)?$/.test(call.name)) return;
    for (const text of textsOf(call.args[0]))
      declared.push({ file: placeOfCall(call).file, name: text.replace(/\s*\(.*/s, "") });
  };
  const { states: builders, gaps } = await Trace.chains<SqlBuilder>(project, files, {
    start: (call, trace) => (noteCommonTable(call), reader.start(call, trace)),
    step: (builder, call, trace) => (noteCommonTable(call), reader.step?.(builder, call, trace) ?? false),
    escape: (builder, declaration) => builder.handTo(declaration),
  });
  const byFile = groupBy(declared, ({ file }) => file);
  const isRespelt = (builders.length > 0 && isNamed(project, respellers)) || undefined;
  const queries = builders
    .filter(({ isNested, hasSource }) => hasSource && !isNested)
    .map((builder) => {
      const commonTables = new Set(byFile.get(builder.query.place.file)?.map(({ name }) => name));
      return { ...builder.toQuery({ dialect, commonTables }), isRespelt };
    });
  return { queries, gaps };
}
