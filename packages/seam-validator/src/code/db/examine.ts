// Gathers the schema and the queries of a project, and hands them to the database rules.
import type { Gap, GapKind } from "@x/core/facts";
import { relativePath } from "@x/core/files";
import { paced } from "@x/core/steps";
import { readLooseDdl, readQueries, type Query, type SchemaFacts } from "@x/schema-extract/facts";
import { Database, mapsTable } from "../../rules/database/database.js";
import { checkModels } from "../../rules/database/models.js";
import { checkableQueries, checkingQueries } from "../../rules/database/queries.js";
import { isInside, projectFolders, rebased, type Checkout } from "../checkout.js";
import type { CheckedSeam, UncheckedSeam } from "../seam.js";
import { schemaOf } from "../../workspace.js";

export interface DatabaseSeam extends CheckedSeam {
  migrationFolders: string[];
  models: number;
  queries: number;
}

const NO_MIGRATIONS = "no migrations were found";
/** The extractor's comparisons, which the rules make with more care. */
const SUPERSEDED = new Set(["model-mismatch", "table-clash"]);

const WHY_UNCHECKED = new Set<GapKind>([
  "stack-unread",
  "migration-unread",
  "file-unread",
  "model-unread",
  "uses-unread",
  "seam-lost",
]);

/** Queries with nothing to hold them to are no pass. */
function lostSchema(queries: readonly Query[]): Gap[] {
  const first = queries.find(({ doubts }) => !doubts.includes("presumed-client"));
  if (!first) return [];
  const dump = first.reader === "supabase" ? "supabase db pull" : "pg_dump --schema-only";
  const hint = `Commit the schema as SQL, as \`${dump}\` writes it, or name its folder with --db.`;
  return [
    {
      kind: "seam-lost",
      scope: { of: "tables" },
      reason: `${NO_MIGRATIONS} for the backend's queries`,
      place: first.place,
      hint,
    },
  ];
}

/** The histories in the database's folder, and the models there or in the backend. */
function within(schema: SchemaFacts, db: string | undefined, { workspace, path: backend }: Checkout): SchemaFacts {
  const histories = schema.histories.filter(({ path }) => db === undefined || isInside(path, db) || isInside(db, path));
  // A schema file, such as Prisma's, lies beside the migrations.
  const models = schema.models.filter(
    ({ place }) => isInside(place.file, backend) || (db !== undefined && isInside(place.file, db)),
  );
  // A maintainer's script that declares models of its own keeps a database of its own.
  const ofProduct = models.filter(({ place }) => !workspace.isAside(place.file));
  return { ...schema, histories, models: ofProduct.length > 0 ? ofProduct : models };
}

function withoutMigrations({ gaps }: SchemaFacts, backend: Checkout): UncheckedSeam {
  const unread = gaps.filter(({ kind }) => WHY_UNCHECKED.has(kind));
  return { reason: unread[0]?.reason ?? NO_MIGRATIONS, gaps: rebased(unread, backend) };
}

/** `dbFolder` is absolute. Without it, the migrations may lie anywhere in the backend's project. */
export function examineDatabase(
  backend: Checkout,
  dbFolder: string | undefined,
  isBackendNamed: boolean,
): Promise<DatabaseSeam | UncheckedSeam> {
  const { workspace, path, rebase } = backend;
  const db = dbFolder === undefined ? undefined : relativePath(workspace.root, dbFolder);
  return workspace.unit(`database ${JSON.stringify([path, rebase("."), db, isBackendNamed])}`, (view) =>
    checkDatabase({ ...backend, workspace: view }, db, isBackendNamed),
  );
}

async function checkDatabase(
  backend: Checkout,
  db: string | undefined,
  isBackendNamed: boolean,
): Promise<DatabaseSeam | UncheckedSeam> {
  const { workspace, rebase } = backend;
  const schema = within(await schemaOf(workspace, db === undefined ? ["."] : [db, backend.path]), db, backend);
  const { histories } = schema;
  const hasSchema = histories.length > 0 || schema.models.some(({ unmapped }) => !unmapped);
  if (!hasSchema && schema.gaps.some(({ kind }) => kind === "stack-unread")) return withoutMigrations(schema, backend);

  // A program that creates its own tables also queries them, often in the same file.
  const migrations = new Set(
    histories.flatMap(({ files, programFiles }) => files.filter((file) => !programFiles.includes(file))),
  );
  const code = workspace.list([backend.path]).filter((file) => !migrations.has(file));
  const replayed = new Set(histories.flatMap(({ files }) => files));
  const loose = code.filter((file) => !replayed.has(file));
  const database = new Database(
    schema,
    await workspace.unit(`loose ddl ${JSON.stringify(loose)}`, (view) => readLooseDdl(view, loose)),
  );
  const [dialect, ...otherDialects] = new Set(histories.map((history) => history.dialect));
  const restricted = database.tables.flatMap(({ table }) => table?.columns.filter(({ allowed }) => allowed) ?? []);
  const restrictedColumns = new Set(restricted.map(({ name }) => name.toLowerCase()));
  const options = {
    models: schema.models,
    dialect: otherDialects.length === 0 ? dialect : undefined,
    restrictedColumns,
  };
  const key = JSON.stringify([code, { ...options, restrictedColumns: [...restrictedColumns] }]);
  const used = await workspace.unit(`queries ${key}`, (view) => readQueries(view, code, options));
  const queries = checkableQueries(database, used.queries);
  if (!hasSchema) return withoutMigrations({ ...schema, gaps: [...schema.gaps, ...lostSchema(queries)] }, backend);
  const models = histories.length === 0 ? [] : schema.models.filter(mapsTable);
  if (models.length + queries.length === 0)
    return histories.length === 0
      ? withoutMigrations(schema, backend)
      : {
          ...withoutMigrations({ ...schema, gaps: [...schema.gaps, ...used.gaps] }, backend),
          reason: "no model or query was found in the backend",
        };

  await workspace.pause();
  const ofModels = checkModels(database);
  const mismatches = [...ofModels, ...(await paced(checkingQueries(database, queries), workspace))];
  const files = [...models, ...queries].map(({ place }) => place.file);
  return {
    ...rebased({ mismatches, gaps: [...schema.gaps, ...used.gaps] }, backend),
    migrationFolders: histories.map(({ path }) => rebase(path)),
    backendFolders: isBackendNamed ? [rebase(backend.path)] : projectFolders(workspace, files),
    models: models.length,
    // A helper is read once for each caller, and is still one query.
    queries: new Set(
      queries.map(({ place, reader }, index) => (reader === "sql" ? index : `${place.file}:${place.line}`)),
    ).size,
    diagnostics: rebased(
      schema.diagnostics.filter(({ ruleId }) => !SUPERSEDED.has(ruleId)),
      backend,
    ),
  };
}
