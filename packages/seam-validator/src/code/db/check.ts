import type { Diagnostic } from "@x/core";
import type { Workspace } from "@x/core/files";
import type { SchemaInventory } from "@x/schema-extract";
import { placeOf } from "../../place.js";
import type { Judged } from "../judged.js";
import { Declared } from "./declared.js";
import { literalQueries } from "./literal-sql.js";
import { checkModels, mapsTable } from "./models.js";
import { checkQuery, type Database } from "./queries.js";
import { Schemas } from "./schemas.js";

export interface DatabaseOutcome {
  findings: Judged[];
  models: number;
  queries: number;
  /** The files of those models and queries. */
  files: string[];
  diagnostics: Diagnostic[];
}

const SELF_MIGRATING =
  /\.AutoMigrate\(|^[ \t]*[^/*#\n]*(\bsynchronize:\s*true\b|(ddl-auto|hbm2ddl\.auto)\s*[=:]\s*(update|create))/m;

/** Where the project lets its ORM change the schema, which then need not match the migrations. */
function selfMigration(workspace: Workspace, files: readonly string[]): string | undefined {
  for (const file of files.filter((own) => /\.(go|[cm]?[jt]s)$|(^|\/)application\.(properties|ya?ml)$/.test(own))) {
    const text = workspace.read(file) ?? "";
    const found = /AutoMigrate|synchronize|ddl/.test(text) ? SELF_MIGRATING.exec(text) : null;
    // Of two configurations, the one that turns it off is for production.
    if (found && !/^[ \t]*synchronize:\s*false\b/m.test(text))
      return placeOf(file, text.slice(0, found.index).split("\n").length);
  }
  return undefined;
}

/** The models and literal SQL among `files`, against the replayed migrations. */
export async function checkDatabase(
  inventory: SchemaInventory,
  workspace: Workspace,
  files: readonly string[],
): Promise<DatabaseOutcome> {
  const migrations = new Set(inventory.histories.flatMap((history) => history.files));
  const code = files.filter((file) => !migrations.has(file));
  const models = inventory.models.filter(mapsTable);
  const diagnostics: Diagnostic[] = [];
  const queries = await literalQueries(workspace, code, diagnostics);
  const dialects = [...new Set(inventory.histories.map(({ dialect }) => dialect))];
  const database: Database = {
    schemas: new Schemas(inventory),
    declared: new Declared(
      workspace,
      code,
      inventory.histories.every(({ tool, path }) => tool === "plain" && !/migrat/i.test(path)),
    ),
    dialect: dialects.length === 1 ? dialects[0] : undefined,
    modelNames: new Set(models.map(({ name }) => name)),
  };
  const findings = [
    ...checkModels(database, models, models.length > 0 ? selfMigration(workspace, files) : undefined),
    ...queries.flatMap((query) => checkQuery(database, query)),
  ];
  return {
    findings,
    diagnostics,
    models: models.length,
    queries: queries.length,
    files: [...models.map(({ sourceFile }) => sourceFile), ...queries.map(({ file }) => file)],
  };
}
