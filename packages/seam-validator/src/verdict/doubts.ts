// The doubt table: the reasons why something that looks wrong may be right. The pages in docs/seam-validator have an example of each.
export interface DoubtKind {
  /** The most that a finding with this doubt can be. A note is counted, and not reported. */
  level: "warning" | "note";
  /** How a user can remove the doubt. */
  remedy: string;
  /** It is about what the use does, so that the use having matched before does not settle it. */
  outlastsHistory?: true;
}

const IGNORE_OR_USES = "List it after `uses` or `ignore` in a `seams` fence.";

export const DOUBTS = {
  "in-gap": { level: "warning", remedy: "Make the part that was not read readable, or check the use by hand." },

  // Database to backend
  "name-guessed": { level: "warning", remedy: "Write the name in the model as a constant." },
  "self-migrating": { level: "warning", remedy: "Write the migration, and turn the ORM's own schema changes off." },
  "presumed-model": { level: "note", remedy: "Give the type a `TableName` method or an ORM tag." },
  "unmigrated-models": {
    level: "warning",
    remedy: "Add their migrations, or name one service with --db and --backend.",
  },
  "no-migrations": { level: "warning", remedy: "Add a model for the table, or a dump of the schema." },
  "other-schema": { level: "warning", remedy: "Add the migrations of that schema, or a dump of it." },
  "other-database": {
    level: "warning",
    remedy: "Add the migrations of that database, or list the folder under `ignore`.",
  },
  "run-time-sql": { level: "warning", remedy: "Write the column with its table, as `orders.total`." },
  "presumed-client": {
    level: "warning",
    remedy: "Import the client from the file that makes it, or declare its type.",
  },
  "loose-ddl": { level: "warning", remedy: "Move the statement into a migration." },
  "generated-types": { level: "warning", remedy: "Write the missing migration, as `supabase db pull` does." },
  "out-of-order": {
    level: "warning",
    remedy: "Rename that migration so that it sorts later: on a new database it fails.",
  },
  "beside-ddl": { level: "warning", remedy: "Move the change of schema into a migration." },
  "one-dialect": { level: "note", remedy: "Keep each dialect's queries in a file or folder that is named after it." },
  "only-compared": {
    level: "warning",
    remedy: "Remove the comparison, or add the value in a migration.",
    outlastsHistory: true,
  },
  "value-converted": { level: "warning", remedy: "Use the enum's member in place of a string." },
  "insert-trigger": { level: "note", remedy: "Give the column a default, or a value in the insert." },

  // Backend to frontend
  "run-time-url": {
    level: "warning",
    remedy: "Write the path out, or name the helper that sends it under `wrappers`.",
  },
  "may-be-page": { level: "warning", remedy: "If it wants data and not the page, correct its path." },
  "unlikely-form": {
    level: "warning",
    remedy: "Write each form of the call out, or remove the one that is never used.",
  },
  "base-unknown": {
    level: "warning",
    remedy: "Give the client's base path as `basePath`, or as a wrapper's `prefix`.",
  },
  "word-as-id": { level: "warning", remedy: "Add the route, or accept this if a row has that id." },
  "shape-open": { level: "warning", remedy: "Correct the name, or declare the handler's type.", outlastsHistory: true },
  "fallback-read": { level: "warning", remedy: "Read the name that the server sends.", outlastsHistory: true },
  "other-shape": { level: "warning", remedy: "Correct the names, or declare the type of the response in the client." },
  "declared-only": { level: "warning", remedy: "Correct the name in the client's type.", outlastsHistory: true },
  "extra-key": { level: "warning", remedy: "Correct the key, or stop sending it.", outlastsHistory: true },

  // Plans
  "plan-removes": { level: "warning", remedy: IGNORE_OR_USES },
  "plan-negates": { level: "warning", remedy: IGNORE_OR_USES },
  "plan-defers": { level: "warning", remedy: IGNORE_OR_USES },
  "plan-hedges": { level: "warning", remedy: IGNORE_OR_USES },
  "plan-probes": { level: "warning", remedy: IGNORE_OR_USES },
  "may-be-planned": { level: "warning", remedy: "List it after `creates` or `uses` in a `seams` fence." },
  "nothing-built": { level: "warning", remedy: "Check the root, and that the project's stack is a supported one." },
  "table-not-new": { level: "warning", remedy: IGNORE_OR_USES },
  "loose-tie": { level: "warning", remedy: "Write it as table.column." },
  "path-not-called": { level: "warning", remedy: "Write the method before the path." },
  "short-form": { level: "warning", remedy: "Write the whole path." },
  "other-service": { level: "warning", remedy: "Write the other service's host before the path." },
  "field-in-plan": { level: "warning", remedy: "Correct the field, or add it to the type." },
  "example-path": { level: "note", remedy: IGNORE_OR_USES },
  "other-kind": { level: "note", remedy: IGNORE_OR_USES },
  "name-in-code": { level: "note", remedy: IGNORE_OR_USES },
  "weak-tie": { level: "note", remedy: IGNORE_OR_USES },
} as const satisfies Record<string, DoubtKind>;

export type DoubtId = keyof typeof DOUBTS;
