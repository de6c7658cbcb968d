// Models and their tables as plain data.
import type { MemberFact, ModelFact } from "../facts/models.js";
import { compact } from "../facts/records.js";
import { storageOfSqlType } from "../facts/storage.js";
import type { ColumnFact, TableFact } from "../facts/tables.js";
import type { Column, Model, Property, Table } from "./mapping.js";
import type { NamedOrm } from "./read.js";

export type TableNamer = (table: Table) => string;

export function tableNamer(defaultSchema: string | undefined): TableNamer {
  const defaults = defaultSchema === undefined ? ["public", "dbo", "main"] : [defaultSchema.toLowerCase()];
  return ({ schema, name }) =>
    !schema || defaults.includes(schema.toLowerCase()) ? name.text : `${schema}.${name.text}`;
}

const storageOf = ({ storage, type, enumValues }: Column): ColumnFact["storage"] =>
  storage ?? (enumValues ? "enum" : storageOfSqlType(type));

/** The values that an enum and a CHECK both admit. */
function valuesOf({ enumValues, checkedValues }: Column): string[] | undefined {
  return enumValues?.filter((value) => checkedValues?.includes(value) ?? true) ?? checkedValues;
}

function describeColumn(column: Column): ColumnFact {
  const { name, type, nullable, primaryKey = false, hasDefault, checkedValues, place } = column;
  const values = valuesOf(column);
  const by = storageOf(column) === "enum" ? ("enum" as const) : checkedValues && ("check" as const);
  return compact({
    name: name.text,
    type: type ?? null,
    storage: storageOf(column),
    nullable: nullable && !primaryKey,
    primaryKey,
    default: hasDefault ? "…" : undefined,
    allowed: values && by && { values, by, place },
    place,
  });
}

/** One table, from every model's view of it. */
export function describeTable(parts: readonly [Table, ...Table[]], nameOf: TableNamer): TableFact {
  const distinct = <T>(items: T[], keyOf: (item: T) => string): T[] => {
    const seen = new Set<string>();
    return items.filter((item) => !seen.has(keyOf(item)) && seen.add(keyOf(item)));
  };
  const [{ place, name }] = parts;
  const columns = distinct(
    parts.flatMap((part) => part.columns),
    (column) => column.name.text,
  );
  const indexes = distinct(
    parts.flatMap((part) => part.indexes),
    (index) => index.name,
  );
  const foreignKeys = parts.flatMap((part) =>
    part.foreignKeys.map(({ column, target }) => ({
      column: column.name.text,
      targetTable: nameOf(target.table),
      targetColumn: target.name.text,
    })),
  );
  const guessed = [{ name, place }, ...columns].find((part) => part.name.guess !== undefined);
  const incomplete =
    parts.find((part) => part.incomplete)?.incomplete ??
    (guessed && { reason: `the name ${guessed.name.text} is a guess: ${guessed.name.guess}`, ...guessed.place });
  return compact({
    place,
    columns: columns.map(describeColumn),
    indexes,
    foreignKeys: distinct(foreignKeys, (key) => Object.values(key).join("\0")),
    changedIn: [...new Set([place, ...columns.map((column) => column.place)].map(({ file }) => file))],
    formerColumns: [],
    fromModels: true as const,
    incomplete,
  });
}

function describeMember(property: Property, home: Table | undefined, orm: NamedOrm, nameOf: TableNamer): MemberFact[] {
  const { name, kind, target, type, joinTable, implicit, place } = property;
  const columns: (Column | undefined)[] = property.columns?.length ? property.columns : [undefined];
  return columns.map((column) => {
    const elsewhere = column && column.table !== home ? column.table : undefined;
    const stored = kind === "column" ? column : undefined;
    const isNullable = stored && stored.nullable && !stored.primaryKey;
    return compact({
      name,
      kind,
      column: column?.name.text,
      table: elsewhere && nameOf(elsewhere),
      target,
      joinTable: joinTable && nameOf(joinTable),
      type,
      storage: stored && storageOf(stored),
      nullable: isNullable && (orm.nullableByDefault || stored.isNullIncidental) ? undefined : isNullable,
      enumValues: stored && valuesOf(stored),
      implicit: implicit || undefined,
      guess: column?.name.guess ?? elsewhere?.name.guess,
      place,
    });
  });
}

export function describeModel(
  { name, table, place, properties, incomplete }: Model,
  orm: NamedOrm,
  context: Pick<ModelFact, "history" | "selfMigration">,
  nameOf: TableNamer,
): ModelFact {
  return compact({
    name,
    orm: orm.name,
    kind: table?.kind ?? "none",
    table: table ? nameOf(table) : null,
    guess: table?.name.guess,
    presumed: orm.presumesModels || table?.isPresumed ? true : undefined,
    unmapped: orm.isLastResort ? true : undefined,
    managed: orm.managesTables && table?.name.guess === undefined ? true : undefined,
    ...context,
    place,
    members: properties.flatMap((property) => describeMember(property, table, orm, nameOf)),
    incomplete,
  });
}

/** The model that stands for a table with no class of its own. */
export function joinTableModel(table: Table): Model {
  const { name, place, columns, incomplete } = table;
  const properties = columns.map((column): Property => ({
    name: column.name.text,
    kind: "column",
    columns: [column],
    implicit: true,
    place: column.place,
  }));
  return { name: name.text, place, table, properties, incomplete };
}
