import { lazy, uniqueBy } from "@x/core/collections";
import type { Gap } from "@x/core/facts";
import { searchMany, type Workspace } from "@x/core/files";
import { gapsOf } from "./facts/gaps.js";
import type { ModelFact } from "./facts/models.js";
import type { QueryFacts } from "./facts/queries.js";
import type { LiteralSqlOptions } from "./queries/literal-sql.js";
import type { QueryInput } from "./queries/reader.js";
import { STACKS } from "./registry.js";
import { Sources } from "./source/sources.js";

export interface ReadQueriesOptions extends LiteralSqlOptions {
  /** From `readSchema`. Queries through an ORM are recognised by them. */
  models?: readonly ModelFact[];
}

/** These run against the schema of their day. */
const MIGRATION_OR_SEED =
  /(^|\/)([\w-]*migrat\w*|alembic|revisions(?=\/.*versions\/)|seeds?|seeders?)(\/|[\w.-]*\.\w+$)/i;
/** SQL in these is run by hand. A browser's `scripts` folder holds none, but may hold a client's queries. */
const RUN_BY_HAND = /(^|\/)(scripts|upgrades?)\/|(^|\/)[\w-]*[-_](upgrades?|seeds?|seeders?)\.\w+$/i;

/** The queries in these files: SQL that is written out, and the calls of each stack that the project uses. */
export async function readQueries(
  workspace: Workspace,
  files: readonly string[],
  options: ReadQueriesOptions = {},
): Promise<QueryFacts> {
  const { models = [], dialect } = options;
  const live = files.filter((file) => !MIGRATION_OR_SEED.test(file) && !workspace.isAside(file));
  const sources = new Sources(workspace);
  const { readLiteralSql } = await import("./queries/literal-sql.js");
  const { unreadLibraries } = await import("./queries/unread-libraries.js");
  const found = [
    await readLiteralSql(
      sources,
      live.filter((file) => !RUN_BY_HAND.test(file)),
      options,
    ),
  ];
  const known = lazy(() => JSON.stringify([models, dialect]));
  for (const { name, enabledBy, queries: reader } of STACKS) {
    const picked = reader
      ? await searchMany(
          workspace,
          live.filter((file) => reader.paths.test(file)),
          reader.mayQuery,
        )
      : [];
    if (!reader || picked.length === 0) continue;
    // A file's path is enough to look for migrations in it, but shows nothing about the calls in other files.
    if (!models.some(({ orm }) => orm === name) && !(await sources.enables({ ...enabledBy, files: undefined }, ["."])))
      continue;
    const readEach: QueryInput["readEach"] = (paths, read) =>
      sources.readEach([`${name} queries`, known()], paths, read);
    const input = { project: await sources.project(), files: picked, models, dialect, readEach };
    found.push(await (await reader.load()).readQueries(input));
  }
  const isLive = new Set(live);
  const unparsed = gapsOf({ histories: [], tables: {} }, sources.diagnostics)
    .filter(({ place }) => isLive.has(place.file))
    .map((gap): Gap => ({ ...gap, scope: { of: "uses" } }));
  return {
    // A helper is read once for each of its callers.
    queries: uniqueBy(found.flatMap(({ queries }) => queries)),
    gaps: uniqueBy([...unparsed, ...(await unreadLibraries(sources, live)), ...found.flatMap(({ gaps }) => gaps)]),
  };
}
