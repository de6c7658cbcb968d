// Joins what the models say with what the migrations made. Where both speak, the migrations are the truth.
import type { Diagnostic } from "@x/core";
import { formatPlace } from "@x/core/facts";
import { compareText } from "@x/core/text";
import type { ModelFact, SelfMigration } from "../facts/models.js";
import { entryOf, sortedRecord } from "../facts/records.js";
import type { SchemaFacts } from "../facts/schema.js";
import type { HistoryFact, TableFact } from "../facts/tables.js";
import { finding } from "../facts/rules.js";
import type { Sources } from "../source/sources.js";
import { describeModel, describeTable, joinTableModel, tableNamer, type TableNamer } from "./describe.js";
import type { Model, Table } from "./mapping.js";
import { adoptSpelling, doubtRivals, historyFor } from "./pairing.js";
import type { NamedOrm, OrmMapping } from "./read.js";

/** The models of one ORM in one package. */
interface Group {
  orm: NamedOrm;
  models: Model[];
  tables: Table[];
  history?: HistoryFact;
  selfMigration?: SelfMigration;
}

function groupsOf({ orm, mapping }: OrmMapping, histories: readonly HistoryFact[], sources: Sources): Group[] {
  const groups = new Map<string, Group>();
  const groupOf = ({ place, owner }: Pick<Table, "place"> & { owner?: string }): Group => {
    const key = owner ?? sources.homeOf(place.file);
    const group = groups.get(key) ?? { orm, models: [], tables: [] };
    groups.set(key, group);
    return group;
  };
  for (const model of mapping.models) groupOf(model.table ?? model).models.push(model);
  for (const table of mapping.tables) groupOf(table).tables.push(table);
  for (const [key, group] of groups) {
    const stored = group.tables.filter(({ kind }) => kind !== "collection");
    if (stored.length > 0) group.history = historyFor(stored, sources.homeOf(key), histories, sources);
    const settings = mapping.selfMigrations.map((setting) => ({ file: setting.place.file, setting }));
    const nearest = sources.closest(settings, key).map(({ setting }) => setting);
    group.selfMigration = nearest.find(({ addsColumns }) => addsColumns) ?? nearest[0];
    const modelled = new Set(group.models.map(({ table }) => table));
    group.models.push(
      ...group.tables.filter((table) => table.kind === "join-table" && !modelled.has(table)).map(joinTableModel),
    );
  }
  return [...groups.values()];
}

/** Tells each column which property maps it. */
function addPropertyNames(models: readonly ModelFact[], tables: Record<string, TableFact>): void {
  for (const model of models) {
    for (const { name, column, table = model.table, implicit } of model.members) {
      const details = table === null || implicit ? undefined : entryOf(tables, table)?.columns;
      const found = details?.find((detail) => detail.name === column);
      if (found) found.properties = [...new Set([...(found.properties ?? []), `${model.name}.${name}`])];
    }
  }
}

/** What the models map and a fully known history lacks. */
function mismatches(tables: readonly Table[], history: HistoryFact, nameOf: TableNamer): Diagnostic[] {
  return tables.flatMap((table) => {
    const name = nameOf(table);
    const real = entryOf(history.tables, name);
    const isKnown = table.name.guess === undefined && !history.incomplete && !real?.incomplete;
    if (!isKnown || table.kind === "view" || table.kind === "collection") return [];
    const lacks = (what: string, { place }: Pick<Table, "place">): Diagnostic =>
      finding("model-mismatch", `A model maps ${what}, which ${history.path} does not create.`, place);
    if (real)
      return table.columns
        .filter(
          ({ name: { text, guess } }) => guess === undefined && !real.columns.some((column) => column.name === text),
        )
        .map((column) => lacks(`the column ${name}.${column.name.text}`, column));
    const mayExist = Object.hasOwn(history.views, name) || history.externalTables.includes(name);
    return mayExist ? [] : [lacks(`the table ${name}`, table)];
  });
}

function describeTables(tables: readonly Table[], nameOf: TableNamer): Record<string, TableFact> {
  const byName = new Map<string, [Table, ...Table[]]>();
  for (const table of tables)
    byName.set(nameOf(table), [...(byName.get(nameOf(table)) ?? []), table] as [Table, ...Table[]]);
  return sortedRecord([...byName].map(([name, parts]) => [name, describeTable(parts, nameOf)]));
}

export type Schema = Omit<SchemaFacts, "gaps">;

const columnNames = ({ columns }: TableFact): string => columns.map(({ name }) => name).join();

export function mergeModels(
  migrated: Omit<Schema, "models" | "collections">,
  found: readonly OrmMapping[],
  sources: Sources,
  defaultSchema?: string,
): Schema {
  const { histories } = migrated;
  const nameOf = tableNamer(defaultSchema);
  const groups = found.flatMap((mapped) => groupsOf(mapped, histories, sources));
  for (const { orm, tables, history } of groups) {
    for (const table of tables)
      if (history && table.kind !== "collection") adoptSpelling(table, history, orm.foldsCase === true, nameOf);
  }
  for (const history of histories)
    doubtRivals(
      groups.flatMap((group) => (group.history === history ? group.tables : [])),
      history,
    );
  const diagnostics = [...migrated.diagnostics, ...found.flatMap(({ mapping }) => mapping.diagnostics)];
  const tables = new Map(Object.entries(migrated.tables));
  const views = new Map(Object.entries(migrated.views));
  const collections = new Map<string, TableFact>();
  const models: ModelFact[] = [];

  for (const { orm, history, selfMigration, ...group } of groups) {
    const described = group.models.map((model) =>
      describeModel(
        model,
        orm,
        { selfMigration, history: model.table?.kind === "collection" ? undefined : history?.path },
        nameOf,
      ),
    );
    models.push(...described);
    const add = (into: Map<string, TableFact>, ...kinds: Table["kind"][]): void => {
      const implied = describeTables(
        group.tables.filter(({ kind }) => kinds.includes(kind)),
        nameOf,
      );
      addPropertyNames(described, implied);
      for (const [name, table] of Object.entries(implied)) {
        const first = into.get(name);
        if (!first) into.set(name, table);
        else if (columnNames(first) !== columnNames(table))
          diagnostics.push(
            finding(
              "model-clash",
              `${first.place.file} and ${table.place.file} both have ${name}. The first is listed.`,
              table.place,
            ),
          );
      }
    };
    add(collections, "collection");
    if (history) {
      addPropertyNames(described, history.tables);
      diagnostics.push(...mismatches(group.tables, history, nameOf));
      continue;
    }
    // Beside migrations, a class that only looks like a model is more likely a client's or a query's than a table.
    if (histories.length > 0 && group.tables.every(({ isPresumed, name }) => isPresumed && name.guess !== undefined))
      continue;
    add(tables, "table", "join-table");
    for (const view of group.tables.filter((table) => table.kind === "view" && !views.has(nameOf(table))))
      views.set(nameOf(view), {
        columns: view.incomplete ? null : view.columns.map(({ name }) => name.text),
        materialized: false,
        place: view.place,
      });
  }
  return {
    tables: sortedRecord(tables),
    views: sortedRecord(views),
    collections: sortedRecord(collections),
    histories,
    models: models.sort(
      (a, b) => compareText(a.name, b.name) || compareText(formatPlace(a.place), formatPlace(b.place)),
    ),
    diagnostics,
  };
}
