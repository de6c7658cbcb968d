// Migrations that are recognised but not read. They are reported, so that what they create is not taken to be absent.
import { posix } from "node:path";
import { groupBy } from "@x/core/collections";
import type { Place } from "@x/core/facts";
import type { Summary } from "@x/syntax";
import type { HistoryFact, TableFact } from "../facts/tables.js";
import { sharedDepth, type Sources } from "../source/sources.js";
import type { MigrationHistory } from "./history.js";

const CANDIDATE = /(migrat\w*|versions)\/(.*\/)?[^/]*\d[^/]*\.(py|[cm]?[jt]s|rb|php|exs|go|rs|cs|swift|dart)$/i;

/** Each sign is matched against what a file imports and calls, or, in a language with no parser here, against its text. */
const SIGNS: readonly [tool: string, sign: RegExp][] = [
  ["Alembic", /\balembic\b|\bdown_revision\b/],
  ["Aerich", /\btortoise\b/],
  ["Rails", /\bActiveRecord::Migration\b/],
  ["Sequel", /\bSequel\.migration\b/],
  ["Laravel", /\bIlluminate\\Database\\Migrations\b/],
  ["CodeIgniter", /\bCodeIgniter\\Database\\Migration\b|\bCI_Migration\b/],
  ["Doctrine", /\bDoctrine\\Migrations\b/],
  ["Phinx", /\bPhinx\\Migration\b/],
  ["Yii", /\byii\\db\\Migration\b/],
  ["Ecto", /\buse Ecto\.Migration\b/],
  ["MikroORM", /@mikro-orm\/migrations\b/],
  ["Lucid", /@adonisjs\/lucid|@ioc:Adonis\/Lucid/],
  ["Payload", /@payloadcms\/db-/],
  ["node-pg-migrate", /\bpgm\.\w+/],
  ["db-migrate", /\bdb\.(runSql|createTable|addColumn)\b/],
  ["FluentMigrator", /\bFluentMigrator\b/],
  ["SeaORM", /\bsea_orm_migration\b/],
  ["Go", /\bgoose\.AddMigration|\b[gx]ormigrate\b/],
];

export interface UnreadHistory {
  reason: string;
  place: Place;
  files: string[];
  /** Every word in its code, in lower case. */
  words: Set<string>;
}

/** What a file's code says, less its comments where it can be parsed. */
async function codeOf(sources: Sources, path: string): Promise<{ signs: string; words: string }> {
  const text = sources.workspace.read(path) ?? "";
  if (!SIGNS.some(([, sign]) => sign.test(text))) return { signs: "", words: "" };
  const { summaryOf } = await import("@x/syntax");
  const file = (await sources.project()).file(path);
  if (!file) return { signs: text, words: text };
  const { imports, calls, names, strings }: Summary = summaryOf(file);
  return { signs: [...imports, ...calls, ...names].join(" "), words: [...names, ...strings].join(" ") };
}

/** One entry for each tool in each package. */
export async function findUnreadHistories(
  sources: Sources,
  paths: readonly string[],
  found: readonly MigrationHistory[],
): Promise<UnreadHistory[]> {
  const known = new Set(found.flatMap(({ steps }) => steps.map(({ file }) => file)));
  const migrations: { file: string; tool: string; words: string }[] = [];
  for (const file of sources.workspace.list(paths).filter((path) => CANDIDATE.test(path) && !known.has(path))) {
    const { signs, words } = await codeOf(sources, file);
    const [tool] = SIGNS.find(([, sign]) => sign.test(signs)) ?? [];
    if (tool) migrations.push({ file, tool, words });
  }
  return [...groupBy(migrations, ({ tool, file }) => `${tool} ${sources.homeOf(file)}`).values()].map((members) => {
    const { tool = "", file = "." } = members[0] ?? {};
    const depth = Math.min(...members.map((member) => sharedDepth(posix.dirname(member.file), posix.dirname(file))));
    return {
      reason: `the ${tool} migrations in ${file.split("/").slice(0, depth).join("/") || "."} are not read`,
      place: { file, line: 1 },
      files: members.map((member) => member.file),
      words: new Set(members.flatMap(({ words }) => words.toLowerCase().split(/\W+/))),
    };
  });
}

/** They may go on from a plain script or from a history of their own package, and may be ahead of the models. */
export function doubtBeside(
  schema: { histories: HistoryFact[]; tables: Record<string, TableFact> },
  { words, reason, place }: UnreadHistory,
  sources: Sources,
): void {
  const incomplete = { reason, file: place.file };
  const histories = schema.histories.filter(
    ({ tool, path }) => tool === "plain" || sources.homeOf(path) === sources.homeOf(place.file),
  );
  const tables: [string, TableFact][] = [
    ...histories.flatMap((history) => Object.entries(history.tables)),
    ...Object.entries(schema.tables).filter(([, { fromModels }]) => fromModels),
  ];
  for (const history of histories) history.incomplete ??= incomplete;
  for (const [name, table] of tables) {
    // Django names a table after its app and its model.
    const spellings = [name.replace(/^.*\./, ""), name.replace(/^.*_/, "")];
    if (spellings.some((spelling) => words.has(spelling.toLowerCase()))) table.incomplete ??= incomplete;
  }
}
