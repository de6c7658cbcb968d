// Which database each of a program's statements is for.
import { groupBy, unique } from "@x/core/collections";
import { summaryOf, type SourceFile } from "@x/syntax";
import { wordsIn } from "../code-migrations/program.js";
import type { Dialect } from "../facts/tables.js";
import { dialectInPath, dialectNamed, dialectShown } from "../source/dialect.js";
import type { ApplicationDdl, Change } from "./find.js";
import { tableKey } from "./statements.js";

export interface DialectDdl {
  /** Absent when nothing shows it. */
  dialect: Dialect | undefined;
  routines: Change[][];
}

const DRIVERS: readonly [Dialect, RegExp][] = [
  ["sqlite", /sqlite|libsql|^sql\.js$/i],
  ["postgres", /postgres|psycopg|npgsql|asyncpg|pglite|neondatabase|(^|\/)(pg|pgx|pq|pg-promise)(\/|$)/i],
  ["mysql", /mysql|mariadb/i],
  ["mssql", /mssql|sqlserver|\bSqlClient|^tedious$/i],
];

const only = <T>(items: Iterable<T | undefined>): T | undefined => {
  const [first, second] = unique(items);
  return second === undefined ? first : undefined;
};

const driversAmong = (modules: Iterable<string>): Dialect[] =>
  [...modules].flatMap((module) => DRIVERS.find(([, driver]) => driver.test(module))?.[0] ?? []);

const importedBy = (file: SourceFile | undefined): Dialect[] => driversAmong(file ? summaryOf(file).imports : []);

/** As `migratePostgres` and `store/sqlite/schema.go` name it. */
function namedBy({ names, place }: Change): Dialect | undefined {
  return names.map((name) => only(wordsIn(name).map(dialectNamed))).findLast(Boolean) ?? dialectInPath(place.file);
}

/** One schema, unless there are two drivers or a table is created for two databases. Then a statement that shows no dialect is for each. */
export function byDialect({ routines, files }: ApplicationDdl, dependencies: ReadonlySet<string>): DialectDdl[] {
  const changes = routines.flat();
  const fileAt = new Map(files.map((file) => [file.path, file]));
  const dialects = new Map<Change, Dialect | undefined>();
  for (const neighbours of groupBy(changes, ({ writtenIn, place }) => writtenIn ?? place.file).values()) {
    const shown = neighbours.map(({ text }) => dialectShown([text]));
    const around = shown.some(Boolean) ? only(shown) : only(importedBy(fileAt.get(neighbours[0]?.place.file ?? "")));
    for (const [index, change] of neighbours.entries()) dialects.set(change, namedBy(change) ?? shown[index] ?? around);
  }
  const created = groupBy(
    changes.filter(({ action }) => action === "create"),
    ({ table }) => tableKey(table),
  );
  const rivals = [
    ...[...created.values()].map((definitions) => unique(definitions.map((change) => dialects.get(change)))),
    unique(changes.map(({ place }) => only(importedBy(fileAt.get(place.file))))),
  ];
  const several = unique(rivals.filter(({ length }) => length > 1).flat());
  if (several.length === 0) {
    const dialect =
      only(files.flatMap(importedBy)) ??
      dialectShown(
        changes.map(({ text }) => text),
        only(driversAmong(dependencies)),
      ) ??
      only(changes.map(namedBy));
    return [{ dialect, routines }];
  }
  const isFor = (change: Change, dialect: Dialect): boolean =>
    dialects.get(change) === dialect || !several.some((other) => other === dialects.get(change));
  return several.map((dialect) => ({
    dialect,
    routines: routines.map((routine) => routine.filter((change) => isFor(change, dialect))),
  }));
}
