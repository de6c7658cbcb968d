// Joins a program's DDL to the history that it continues, or makes it a history of its own.
import { HOLE } from "../ddl/cursor.js";
import type { HistoryFact } from "../facts/tables.js";
import type { CodeStep, FoundHistory, MigrationHistory, Sequel, UnreadStep } from "../history/history.js";
import { unread } from "../migrations/tools/tool.js";
import type { Mapping } from "../models/mapping.js";
import { detectDialect } from "../source/dialect.js";
import { sharedDepth, type Sources } from "../source/sources.js";
import { closingStep } from "./builders.js";
import { byDialect, type DialectDdl } from "./dialects.js";
import { findApplicationDdl, isNumbered, type Candidates, type Change } from "./find.js";
import { ApplicationReplay } from "./replay.js";
import { hasUnknownName, tableKey } from "./statements.js";

const bare = (name: string): string => name.slice(name.lastIndexOf(".") + 1).toLowerCase();

const createdBy = (changes: readonly Change[]): Set<string | undefined> =>
  new Set(
    changes.flatMap(({ action, table }) =>
      action === "create" && !table?.name.includes(HOLE) ? [tableKey(table)] : [],
    ),
  );

function stepsOf(routines: readonly Change[][], followsTool: boolean): CodeStep[] {
  const files = [...new Set(routines.flat().map(({ place }) => place.file))];
  // The routines wait for each other's tables, so one step runs them all. The others only list their files.
  return files.map((file, index) => ({
    file,
    isProgram: !isNumbered(file),
    run: (session, runSql) => {
      if (index === 0) new ApplicationReplay(session, runSql, followsTool).run(routines);
    },
  }));
}

/** The deepest folder that holds all the files, or the file if it is alone. */
function commonPath(files: readonly string[]): string {
  const [first = "."] = files;
  const depth = Math.min(...files.map((file) => sharedDepth(file, first)));
  return first.split("/").slice(0, depth).join("/") || ".";
}

/** With no migrations, the models are the schema. What the program adds to their tables is added to them. */
function leaveToModels(routines: readonly Change[][], mappings: readonly Mapping[]): Change[][] {
  const created = createdBy(routines.flat());
  const models = mappings.flatMap((mapping) =>
    mapping.models
      .filter(
        ({ table }) =>
          table?.kind === "table" && (mapping.selfMigrations.length > 0 || !created.has(bare(table.name.text))),
      )
      .map((model) => ({ model, mapping })),
  );
  const isMapped = (table: Change["table"]): boolean =>
    models.some(({ model }) => bare(model.table?.name.text ?? "") === tableKey(table));
  // `pets_new` only serves to rebuild `pets`.
  const scratch = new Set(
    routines
      .flat()
      .flatMap(({ action, table, makes }) => (action === "rename" && isMapped(makes) ? [tableKey(table)] : [])),
  );
  const isLeft = (change: Change): boolean => {
    if (scratch.has(tableKey(change.table)) && !isMapped(change.table)) return true;
    const owners = models.filter(
      ({ model }) => bare(model.table?.name.text ?? "") === tableKey(change.makes ?? change.table),
    );
    for (const { model, mapping } of owners) {
      const { table } = model;
      const { place } = change;
      if (hasUnknownName(change))
        mapping.unresolved(model, "the application adds a column that is named at run time", place);
      for (const name of change.columns.filter((column) => !column.includes(HOLE))) {
        if (!table || table.columns.some((column) => column.name.text.toLowerCase() === name.toLowerCase())) continue;
        const columns = [table.addColumn({ text: name }, { nullable: true, place })];
        model.properties.push({ name, kind: "column", columns, implicit: true, place });
      }
    }
    return owners.length > 0;
  };
  return routines.map((routine) => routine.filter((change) => !isLeft(change)));
}

function standalone(
  { dialect, routines: all }: DialectDdl,
  gaps: readonly UnreadStep[],
  mappings: readonly Mapping[],
): FoundHistory | undefined {
  const routines = leaveToModels(all, mappings);
  const changes = routines.flat();
  const first = changes.find((change) => createdBy([change]).size > 0);
  if (!first) return undefined;
  const isWhole =
    routines.some((routine) => createdBy(routine).size > 1) || changes.some(({ place }) => isNumbered(place.file));
  return {
    path: commonPath([...new Set(changes.map(({ place }) => place.file))]),
    tool: "application",
    dialect: dialect ?? detectDialect(changes.map(({ text }) => text)),
    steps: [...stepsOf(routines, false), ...gaps, closingStep(first.place, () => isWhole)],
    madeByModels: mappings.flatMap(({ tables }) => tables.map(({ name }) => name.text)),
  };
}

function continuing(
  host: MigrationHistory,
  replayed: HistoryFact,
  routines: readonly Change[][],
  gaps: readonly UnreadStep[],
): FoundHistory {
  // The migrations may in turn alter what the program creates before it runs them.
  const needed = new Set<string | undefined>(replayed.externalTables.map(bare));
  const comesFirst = ({ action, table }: Change): boolean => action === "create" && needed.has(tableKey(table));
  const before = routines.map((routine) => routine.filter(comesFirst));
  const after = routines.map((routine) => routine.filter((change) => !comesFirst(change)));
  const isScript = host.tool === "plain" && !/migrat/i.test(host.path);
  return {
    ...host,
    dialect: replayed.dialect,
    startsFromDump: host.startsFromDump === true || before.flat().length > 0,
    steps: [...stepsOf(before, false), ...host.steps, ...stepsOf(after, !isScript), ...gaps],
  };
}

/** The DDL of one package, once for each database that it is written for. */
export async function applicationSequels(
  sources: Sources,
  home: string,
  candidates: Candidates,
  mappings: readonly Mapping[],
): Promise<Sequel[]> {
  const { workspace } = sources;
  const found = await findApplicationDdl(await sources.scanner(), candidates);
  const gaps = found.unread.flatMap((cause) => unread(workspace, cause));
  if (found.routines.length === 0) return [];
  return byDialect(found, workspace.packageOf(home).dependencies).map((ddl): Sequel => {
    const touched = new Set(ddl.routines.flat().map(({ table }) => tableKey(table)));
    const overlap = ({ tables, externalTables }: HistoryFact): number =>
      [...Object.keys(tables), ...externalTables].filter((name) => touched.has(bare(name))).length;
    return {
      hostsAmong(histories) {
        const isNear = ({ path }: HistoryFact): boolean => [home, "."].includes(sources.homeOf(path));
        const alike = histories.filter(
          (history) =>
            (history.tool !== "application" || isNear(history)) && history.dialect === (ddl.dialect ?? history.dialect),
        );
        // A plain script that shows no dialect was only taken for PostgreSQL's, and migrations in code may serve several.
        const scripts = histories.filter(
          (history) =>
            isNear(history) &&
            (history.tool === "plain" ||
              (history.tool !== "application" && !history.files.some((file) => file.endsWith(".sql")))),
        );
        const sharing = (alike.length > 0 ? alike : scripts).filter((history) => overlap(history) > 0);
        const near = sharing.filter(isNear);
        if (sharing.length > 0)
          return near.length > 0
            ? near
            : sharing.filter(
                (history) => overlap(history) * 2 >= touched.size || createdBy(ddl.routines.flat()).size === 0,
              );
        return alike.filter(isNear).slice(0, 1);
      },
      after: (host, replayed) => continuing(host, replayed, ddl.routines, gaps),
      alone: () => standalone(ddl, gaps, mappings),
    };
  });
}
