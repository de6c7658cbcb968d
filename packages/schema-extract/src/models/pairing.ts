// Which migration history a package's models belong to, and how that history spells their names.
import type { HistoryFact } from "../facts/tables.js";
import { entryOf } from "../facts/records.js";
import { sharedDepth, type Sources } from "../source/sources.js";
import type { TableNamer } from "./describe.js";
import type { Name, Table } from "./mapping.js";

const loosely = (name: string): string => name.toLowerCase().replaceAll("_", "");
/** The same for a name and its plural. */
const stemOf = (name: string): string => loosely(name).replace(/(ies|y|e?s|e)$/, "");

const columnsIn = ({ tables, views }: HistoryFact, name: string): string[] =>
  entryOf(tables, name)?.columns.map((column) => column.name) ?? entryOf(views, name)?.columns ?? [];

/** The history that creates most of the tables. One from another package must create at least half of them. */
export function historyFor(
  tables: readonly Table[],
  home: string,
  histories: readonly HistoryFact[],
  sources: Sources,
): HistoryFact | undefined {
  const names = new Set(tables.map(({ name }) => stemOf(name.text)));
  const file = tables[0]?.place.file ?? home;
  const candidates = histories.flatMap((history) => {
    const known = [...Object.keys(history.tables), ...Object.keys(history.views), ...history.externalTables];
    const shared = new Set(
      known.map((name) => stemOf(name.slice(name.indexOf(".") + 1))).filter((name) => names.has(name)),
    ).size;
    const historyHome = sources.homeOf(history.path);
    const isLocal = historyHome === home && (shared > 0 || (known.length > 0 && /migrat/i.test(history.path)));
    const isAbove = historyHome === "." || home.startsWith(`${historyHome}/`);
    const createsMost = shared > 0 && shared * 2 >= names.size;
    // A program may create one table itself and leave the rest to its ORM's tools.
    const fits = history.tool === "application" ? createsMost : isLocal || createsMost || (shared > 0 && isAbove);
    return fits ? [{ history, shared, isLocal, depth: sharedDepth(history.path, file) }] : [];
  });
  const rank = ({ isLocal, shared }: (typeof candidates)[number]): number => Number(isLocal && shared > 0);
  return candidates.sort((a, b) => rank(b) - rank(a) || b.shared - a.shared || b.depth - a.depth)[0]?.history;
}

/** Takes the history's spelling of a name where the database would not tell the two apart, or the name was a guess. */
function adopt(name: Name, known: readonly string[], ignoresCase: boolean): void {
  const sameBy = (key: (text: string) => string): string | undefined =>
    known.find((other) => key(other) === key(name.text));
  const match =
    sameBy(String) ??
    (ignoresCase ? sameBy((text) => text.toLowerCase()) : undefined) ??
    (name.guess === undefined ? undefined : sameBy(loosely));
  if (match !== undefined) Object.assign(name, { text: match, guess: undefined });
}

export function adoptSpelling(table: Table, history: HistoryFact, foldsCase: boolean, nameOf: TableNamer): void {
  const ignoresCase = foldsCase || history.dialect !== "postgres";
  const known = [...Object.keys(history.tables), ...Object.keys(history.views)];
  const full = { ...table.name, text: nameOf(table) };
  adopt(full, known, ignoresCase);
  const plural =
    table.isPresumed && full.guess !== undefined ? known.find((name) => stemOf(name) === stemOf(full.text)) : undefined;
  if (plural !== undefined) Object.assign(full, { text: plural, guess: undefined });
  if (!known.includes(full.text)) {
    // Which schema a connection uses is seldom in the source, so a table that only one schema has is the one.
    const bare = (name: string): string => name.slice(name.indexOf(".") + 1).toLowerCase();
    const namesakes = known.filter(
      (name) => bare(name) === table.name.text.toLowerCase() && name.includes(".") !== full.text.includes("."),
    );
    if (namesakes.length !== 1 && table.isPresumed) table.name.guess ??= "nothing shows that this type has a table";
    if (namesakes.length !== 1) {
      table.name.guess ??= table.excuse;
      return;
    }
    full.text = namesakes[0] ?? full.text;
  }
  Object.assign(table.name, full);
  table.schema = undefined;
  if (Object.hasOwn(history.views, full.text)) table.kind = "view";
  const columns = columnsIn(history, full.text);
  for (const column of table.columns) adopt(column.name, columns, ignoresCase);
}

/** Where one model of a table agrees with the history, another that does not may be a leftover that nothing loads. */
export function doubtRivals(tables: readonly Table[], history: HistoryFact): void {
  const columnsOf = ({ name }: Table): string[] =>
    Object.hasOwn(history.tables, name.text) ? columnsIn(history, name.text) : [];
  const lacking = (table: Table): Name[] =>
    table.columns.map(({ name }) => name).filter(({ text }) => !columnsOf(table).includes(text));
  const agreeing = new Map(
    tables
      .filter((table) => lacking(table).length === 0 && table.columns.length * 2 > columnsOf(table).length)
      .map((table) => [table.name.text, table]),
  );
  for (const table of tables) {
    const rival = agreeing.get(table.name.text);
    if (rival && rival.place.file !== table.place.file)
      for (const name of lacking(table))
        name.guess ??= `this model may be unused, as ${rival.place.file} maps the same table`;
  }
}
