import { XError } from "@x/core/errors";
import { relativePath } from "@x/core/files";
import { extractSchema, type SchemaInventory } from "@x/schema-extract";
import { splitPlace } from "../../place.js";
import { isInside, projectFolders, type Checkout } from "../checkout.js";
import { rebaseDiagnostics, type CheckedSeam, type UncheckedSeam } from "../seam.js";
import { checkDatabase } from "./check.js";

export interface DatabaseSeam extends CheckedSeam {
  migrationFolders: string[];
  models: number;
  queries: number;
}

const NO_MIGRATIONS = "no migrations were found";
/** The extractor's own comparisons, which this check makes with more care. */
const SUPERSEDED = new Set(["model-mismatch", "table-clash"]);

/** `dbFolder` is absolute. Without it, the migrations may lie anywhere in the backend's project. */
export async function examineDatabase(
  backend: Checkout,
  dbFolder: string | undefined,
  isBackendNamed: boolean,
): Promise<DatabaseSeam | UncheckedSeam> {
  const { workspace, source, rebase } = backend;
  const db = dbFolder === undefined ? undefined : relativePath(workspace.root, dbFolder);
  let inventory: SchemaInventory;
  try {
    inventory = await extractSchema({ ...source, paths: db === undefined ? ["."] : [db, backend.path] });
  } catch (error) {
    if (!(error instanceof XError) || error.code !== "no-sources") throw error;
    return { reason: typeof error.cause === "string" ? error.cause : NO_MIGRATIONS };
  }
  const histories = inventory.histories.filter(
    ({ path }) => db === undefined || isInside(path, db) || isInside(db, path),
  );
  if (histories.length === 0) {
    const unread = inventory.diagnostics.find(({ ruleId }) => ruleId === "migration-unread");
    return { reason: unread?.message.replace(/^.*?: |\.$/g, "") ?? NO_MIGRATIONS };
  }

  // A schema file, such as Prisma's, lies beside the migrations.
  const modelFolders = db === undefined ? [backend.path] : [db, backend.path];
  const models = inventory.models.filter(({ sourceFile }) =>
    modelFolders.some((folder) => isInside(splitPlace(sourceFile).file, folder)),
  );
  const outcome = await checkDatabase({ ...inventory, histories, models }, workspace, workspace.list([backend.path]));
  if (outcome.models + outcome.queries === 0) return { reason: "the backend has no ORM model or literal SQL" };
  return {
    findings: outcome.findings.map((own) => ({
      ...own,
      location: rebase(own.location),
      dbArtifact: own.dbArtifact && rebase(own.dbArtifact),
    })),
    migrationFolders: histories.map(({ path }) => rebase(path)),
    backendFolders: isBackendNamed ? [rebase(backend.path)] : projectFolders(workspace, outcome.files),
    models: outcome.models,
    queries: outcome.queries,
    diagnostics: rebaseDiagnostics(
      [...inventory.diagnostics.filter(({ ruleId }) => !SUPERSEDED.has(ruleId)), ...outcome.diagnostics],
      backend,
    ),
  };
}
