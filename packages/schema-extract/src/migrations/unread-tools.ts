// Migrations that are recognised but not read. They are reported, so that what they create is not taken to be absent.
import { posix } from "node:path";
import type { Diagnostic } from "@x/core";
import { groupBy } from "@x/core/collections";
import type { HistoryFact, Incomplete, TableFact } from "../facts/tables.js";
import { finding } from "../facts/rules.js";
import type { Sources } from "../source/sources.js";
import type { MigrationHistory } from "./history.js";

const CANDIDATE = /(migrat\w*|versions)\/(.*\/)?[^/]*\d[^/]*\.(py|[cm]?[jt]s|rb|php|exs|go|rs|cs)$/i;
const SIGNS: readonly [tool: string, sign: RegExp][] = [
  ["Alembic", /^down_revision\b/m],
  ["Django", /\(migrations\.Migration\)/],
  ["Rails", /\bActiveRecord::Migration\b/],
  ["Laravel", /\bIlluminate\\Database\\Migrations\b/],
  ["Doctrine", /\bDoctrine\\Migrations\b/],
  ["Ecto", /\buse Ecto\.Migration\b/],
  ["Sequelize", /\bqueryInterface\b/],
  ["Kysely", /["']kysely["']/],
  ["MikroORM", /@mikro-orm\/migrations["']/],
  ["Lucid", /@adonisjs\/lucid|@ioc:Adonis\/Lucid/],
  ["node-pg-migrate", /\bpgm\.\w+\(/],
  ["db-migrate", /\bdb\.(runSql|createTable|addColumn)\(/],
  ["FluentMigrator", /\busing FluentMigrator\b/],
  ["SeaORM", /\bsea_orm_migration\b/],
  ["Go", /\bgoose\.AddMigration|\b[gx]ormigrate\.Migration\b/],
];

export interface UnreadHistory extends Incomplete {
  /** Every word in its files, in lower case. */
  words: Set<string>;
}

export function findUnreadHistories(
  { workspace }: Sources,
  paths: readonly string[],
  found: readonly MigrationHistory[],
): UnreadHistory[] {
  const known = new Set(found.flatMap(({ steps }) => steps.map(({ file }) => file)));
  const migrations = workspace.list(paths).flatMap((file) => {
    const text = CANDIDATE.test(file) && !known.has(file) ? (workspace.read(file) ?? "") : "";
    const [tool] = (text !== "" && SIGNS.find(([, sign]) => sign.test(text))) || [];
    return tool ? [{ file, text, reason: `the ${tool} migrations in ${posix.dirname(file)} are not read` }] : [];
  });
  return [...groupBy(migrations, ({ reason }) => reason)].map(([reason, members]) => ({
    reason,
    file: members[0]?.file ?? ".",
    words: new Set(members.flatMap(({ text }) => text.toLowerCase().split(/\W+/))),
  }));
}

export function reportUnread({ reason, file }: UnreadHistory): Diagnostic {
  return finding("migration-unread", `A schema may have more than is listed: ${reason}.`, { file });
}

/** They may go on from a plain script or from a history of their own package, and may be ahead of the models. */
export function doubtBeside(
  schema: { histories: HistoryFact[]; tables: Record<string, TableFact> },
  { words, ...incomplete }: UnreadHistory,
  sources: Sources,
): void {
  const histories = schema.histories.filter(
    ({ tool, path }) => tool === "plain" || sources.homeOf(path) === sources.homeOf(incomplete.file),
  );
  const tables: [string, TableFact][] = [
    ...histories.flatMap((history) => Object.entries(history.tables)),
    ...Object.entries(schema.tables).filter(([, { fromModels }]) => fromModels),
  ];
  for (const history of histories) history.incomplete ??= incomplete;
  for (const [name, table] of tables) {
    // Django names a table after its app and its model.
    const spellings = [name.replace(/^.*\./, ""), name.replace(/^.*_/, "")];
    if (spellings.some((own) => words.has(own.toLowerCase()))) table.incomplete ??= incomplete;
  }
}
