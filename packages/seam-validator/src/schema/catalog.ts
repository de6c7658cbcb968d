import type {
  FormerName,
  HistoryInfo,
  Incomplete,
  ModelInfo,
  SchemaInventory,
  TableInfo,
  ViewInfo,
} from "@x/schema-extract";
import { foldName, foldSingular, nearestName } from "../names.js";
import { placeOf } from "../place.js";

/** A table or view that exists. */
export interface KnownTable {
  name: string;
  columns: string[];
  /** `file:line`. */
  place: string;
  /** Absent for a view, and for a table that the migrations use but do not create. */
  info?: TableInfo;
  models: ModelInfo[];
  /** Why it may have columns beyond `columns`. */
  incomplete?: string;
}

/** `other` is a member of a model that is no column, such as a relation or a method. */
export type Member = { kind: "column"; column: string } | { kind: "other"; target?: string };

const ROLE_SUFFIX = /(?<=.)_?(repository|repo|dao|entity|model|table|schema|record|row)$/i;
const DEFAULT_SCHEMA = /^(public|dbo|main)\./i;

const because = ({ reason, file, line }: Incomplete): string => `${reason} (${placeOf(file, line)})`;

/** The tables of one schema, found by any of the names that a plan or a model may use for them. */
export class Catalog {
  readonly tables: KnownTable[];
  /** Why there may be tables beyond `tables`. */
  readonly incomplete: string | undefined;
  /** Those whose table is not among `tables`. */
  private readonly modelsWithoutTable: ModelInfo[];
  private readonly formerTables: FormerName[];
  /** In order of preference: as stored, folded, by model, in the singular, and without the schema. */
  private readonly indexes: { key: (name: string) => string; tables: Map<string, KnownTable> }[];

  constructor(
    tables: Record<string, TableInfo>,
    views: Record<string, ViewInfo>,
    models: readonly ModelInfo[],
    histories: readonly HistoryInfo[],
    unreadModel?: Incomplete,
  ) {
    const modelsByTable = new Map<string, ModelInfo[]>();
    for (const model of models) {
      const key = (model.table ?? "").replace(DEFAULT_SCHEMA, "").toLowerCase();
      modelsByTable.set(key, [...(modelsByTable.get(key) ?? []), model]);
    }
    const modelsOf = (name: string): ModelInfo[] => modelsByTable.get(name.toLowerCase()) ?? [];
    const external = histories.flatMap(({ externalTables, path }) => externalTables.map((name) => ({ name, path })));
    this.tables = [
      ...Object.entries(tables).map(([name, info]): KnownTable => {
        const doubt =
          info.incomplete ??
          (info.fromModels ? modelsOf(name).find((model) => model.incomplete)?.incomplete : undefined);
        return {
          name,
          columns: info.columns,
          place: placeOf(info.sourceFile, info.line),
          info,
          models: modelsOf(name),
          incomplete: doubt && because(doubt),
        };
      }),
      ...Object.entries(views).map(([name, { columns, sourceFile, line }]) => ({
        name,
        columns: columns ?? [],
        place: placeOf(sourceFile, line),
        models: modelsOf(name),
        incomplete: columns ? undefined : "it is a view whose query does not show all its columns",
      })),
      ...external.map(({ name, path }) => ({
        name,
        columns: [],
        place: path,
        models: modelsOf(name),
        incomplete: "the migrations use it but do not create it",
      })),
    ];
    const doubt = histories.find((history) => history.incomplete)?.incomplete ?? unreadModel;
    this.incomplete = doubt && because(doubt);
    this.formerTables = histories.flatMap(({ formerTables }) => formerTables);

    const index = (
      key: (name: string) => string,
      names: (table: KnownTable) => string[],
    ): Catalog["indexes"][number] => ({
      key,
      tables: new Map(
        this.tables.toReversed().flatMap((table) => names(table).map((name) => [key(name), table] as const)),
      ),
    });
    const modelNames = (table: KnownTable): string[] => table.models.map(({ name }) => name);
    this.indexes = [
      index(String, ({ name }) => [name]),
      index(foldName, ({ name }) => [name]),
      index(foldName, modelNames),
      index(foldSingular, (table) => [table.name, ...modelNames(table).map((name) => name.replace(ROLE_SUFFIX, ""))]),
      index(foldSingular, ({ name }) => [name.replace(/^.*\./, "")]),
    ];
    this.modelsWithoutTable = models.filter(
      ({ table, history }) =>
        table && !this.table(table) && (!history || histories.some(({ path }) => path === history)),
    );
  }

  /** The schema as these histories leave it, with the tables that only models describe. With none, the whole inventory. */
  static of(inventory: SchemaInventory, histories: readonly HistoryInfo[] = inventory.histories): Catalog {
    const modelOnly = Object.entries({ ...inventory.collections, ...inventory.tables }).filter(
      ([, table]) => table.fromModels,
    );
    const merged = <T>(pick: (history: HistoryInfo) => Record<string, T>): [string, T][] =>
      histories.toReversed().flatMap((history) => Object.entries(pick(history)));
    const views =
      histories.length === inventory.histories.length
        ? inventory.views
        : Object.fromEntries(merged((history) => history.views));
    // With no migrations, a model or a migration that was not read may make the table that seems to be missing.
    const unread =
      histories.length > 0
        ? undefined
        : inventory.diagnostics.find(({ ruleId }) =>
            /^(model-(unresolved|name-unknown)|migration-unread)$/.test(ruleId),
          );
    return new Catalog(
      Object.fromEntries([...modelOnly, ...merged(({ tables }) => tables)]),
      views,
      inventory.models,
      histories,
      unread && {
        reason: unread.message.replace(/\.$/, "").replace(/^A/, "a"),
        file: unread.file ?? ".",
        line: unread.line,
      },
    );
  }

  /** By its own name in any convention, or that of its model or repository. */
  table(name: string): KnownTable | undefined {
    const bare = name.replace(DEFAULT_SCHEMA, "");
    for (const spelling of [bare, bare.replace(ROLE_SUFFIX, "").replace(/^I(?=[A-Z][a-z])/, "")]) {
      for (const { key, tables } of this.indexes) {
        const table = tables.get(key(spelling));
        if (table) return table;
      }
    }
    return undefined;
  }

  /** A column by its name in any convention or by the property that maps it, or else another member of a model. */
  member(table: KnownTable, name: string): Member | undefined {
    const columnOf = (candidate: KnownTable | undefined, wanted: string): string | undefined =>
      candidate?.columns.find((column) => column === wanted) ??
      candidate?.columns.find((column) => foldName(column) === foldName(wanted));
    const direct = columnOf(table, name);
    if (direct !== undefined) return { kind: "column", column: direct };
    for (const property of this.properties(table, name)) {
      if (property.kind !== "column") return { kind: "other", target: property.target };
      const column = columnOf(
        property.table === undefined ? table : this.table(property.table),
        property.column ?? name,
      );
      if (column !== undefined) return { kind: "column", column };
      if (property.guess !== undefined) return { kind: "other" };
    }
    if (table.models.length > 0) return undefined;
    // With no model to ask, `booking.room` is the relation behind `room_id`, and `room.bookings` the other end of it.
    const key = table.info?.foreignKeys.find(({ column }) => foldName(column) === `${foldName(name)}id`);
    if (key) return { kind: "other", target: key.references.replace(/\.[^.]*$/, "") };
    // `cart.items` is in `cart_items`, and `tag.posts` goes through `post_tags`.
    const [tableName, other] = [foldSingular(table.name), foldSingular(name)];
    const linking = name.endsWith("s") ? [`${tableName}_${name}`, `${other}_${tableName}`] : [];
    const child = [name, ...linking]
      .map((spelling) => this.table(spelling))
      .find((found) => found?.info?.foreignKeys.some(({ references }) => references.startsWith(`${table.name}.`)));
    return child && { kind: "other", target: (this.table(name) ?? child).name };
  }

  properties(table: KnownTable, name: string): ModelInfo["properties"] {
    return table.models.flatMap(({ properties }) =>
      properties.filter((property) => foldName(property.name) === foldName(name)),
    );
  }

  /** The model of this name, or over a table of this name, when nothing creates its table. */
  modelWithoutTable(name: string): ModelInfo | undefined {
    const wanted = foldSingular(name.replace(ROLE_SUFFIX, ""));
    return this.modelsWithoutTable.find((model) =>
      [model.name.replace(ROLE_SUFFIX, ""), model.table ?? ""].some((candidate) => foldSingular(candidate) === wanted),
    );
  }

  formerTable(name: string): FormerName | undefined {
    return this.formerTables.find((former) => foldSingular(former.name) === foldSingular(name));
  }

  nearestTable(name: string): KnownTable | undefined {
    const nearest =
      this.formerTable(name)?.renamedTo ??
      nearestName(
        name,
        this.tables.map((table) => table.name),
      );
    return nearest === undefined ? undefined : this.table(nearest);
  }
}
