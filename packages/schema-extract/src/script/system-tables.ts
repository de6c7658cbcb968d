// The servers' own descriptions of the catalog, which migrations query before they change it.
import type { Catalog } from "../catalog/catalog.js";
import { keyNames, type Relation } from "../catalog/relation.js";
import type { Value } from "./values.js";

type Row = Record<string, Value>;
type RowSource = (table: Relation, catalog: Catalog) => Row[];

/** Stands for the number by which the server knows a table. */
export function objectId(catalog: Catalog, table: Relation): string {
  return catalog.display(table);
}

function constraints({ indexes, foreignKeys, checks }: Relation): { name: string; type: string; columns: string[] }[] {
  return [
    ...indexes
      .filter(({ role }) => role === "primary" || role === "constraint")
      .map((index) => ({
        name: index.name,
        type: index.role === "primary" ? "PRIMARY KEY" : "UNIQUE",
        columns: keyNames(index),
      })),
    ...foreignKeys.map(({ name, columns }) => ({
      name,
      type: "FOREIGN KEY",
      columns: columns.map((column) => column.name),
    })),
    ...checks.map(({ name }) => ({ name, type: "CHECK", columns: [] })),
  ];
}

const ifTable = (table: Relation, row: Row): Row[] => (table.kind === "table" ? [row] : []);
const ifView = (table: Relation, row: Row): Row[] => (table.kind === "view" ? [row] : []);

const keyColumns: RowSource = (table) =>
  constraints(table).flatMap(({ name, columns }) => {
    const foreignKey = table.foreignKeys.find((each) => each.name === name);
    const referenced_table_name = foreignKey?.target.name ?? null;
    return columns.map((column_name) => ({ constraint_name: name, column_name, referenced_table_name }));
  });

const objects: RowSource = (table, catalog) => {
  const type = table.kind === "table" ? "U" : "V";
  return [
    { name: table.name, type, xtype: type },
    ...constraints(table).map(({ name }) => ({
      name,
      object_id: name,
      id: name,
      parent_object_id: objectId(catalog, table),
    })),
  ];
};

const SYSTEM_TABLES = new Map(
  Object.entries<RowSource>({
    "information_schema.tables": ({ kind }) => [{ table_type: kind === "table" ? "BASE TABLE" : "VIEW" }],
    "information_schema.views": (table) => ifView(table, {}),
    "information_schema.columns": ({ columns }) =>
      columns.map(({ name, nullable }) => ({ column_name: name, is_nullable: nullable ? "YES" : "NO" })),
    "information_schema.statistics": ({ indexes }) =>
      indexes.flatMap((index) =>
        keyNames(index).map((column_name, position) => ({
          index_name: index.name,
          column_name,
          seq_in_index: position + 1,
          non_unique: Number(!index.unique),
        })),
      ),
    "information_schema.table_constraints": (table) =>
      constraints(table).map(({ name, type }) => ({ constraint_name: name, constraint_type: type })),
    "information_schema.key_column_usage": keyColumns,
    "information_schema.referential_constraints": ({ foreignKeys }) =>
      foreignKeys.map(({ name, target }) => ({ constraint_name: name, referenced_table_name: target.name })),
    pg_tables: (table) => ifTable(table, {}),
    pg_views: (table) => ifView(table, { viewname: table.name }),
    pg_indexes: ({ indexes }) => indexes.map(({ name }) => ({ indexname: name })),
    pg_constraint: (table, catalog) =>
      constraints(table).map(({ name, type }) => ({
        conname: name,
        contype: type.charAt(0).toLowerCase(),
        conrelid: objectId(catalog, table),
      })),
    pg_attribute: (table, catalog) =>
      table.columns.map(({ name, nullable }, position) => ({
        attname: name,
        attrelid: objectId(catalog, table),
        attnum: position + 1,
        attnotnull: Number(!nullable),
        attisdropped: 0,
      })),
    pg_class: (table) => [
      { relname: table.name, relkind: table.partitioned ? "p" : table.kind === "table" ? "r" : table.kind.charAt(0) },
      ...table.indexes.map(({ name }) => ({ relname: name, relkind: "i" })),
    ],
    "sys.tables": (table) => ifTable(table, { name: table.name, type: "U" }),
    "sys.views": (table) => ifView(table, { name: table.name }),
    "sys.objects": objects,
    sysobjects: objects,
    "sys.columns": ({ columns }) => columns.map(({ name, nullable }) => ({ name, is_nullable: Number(nullable) })),
    "sys.indexes": ({ indexes }) => indexes.map(({ name }) => ({ name })),
    "sys.foreign_keys": (table, catalog) =>
      table.foreignKeys.map(({ name }) => ({ name, object_id: name, parent_object_id: objectId(catalog, table) })),
  }),
);

/** The columns that say which table a row is about. Each family of system tables has its own. */
function identity(systemName: string, table: Relation, catalog: Catalog): Row {
  const { name, schema } = table;
  if (systemName.startsWith("pg_")) return { tablename: name, schemaname: schema };
  if (systemName.startsWith("sys"))
    return { object_id: objectId(catalog, table), id: objectId(catalog, table), schema_id: schema };
  return { table_name: name, table_schema: schema, constraint_schema: schema, index_schema: schema };
}

export interface SystemTable {
  identity(table: Relation, catalog: Catalog): Row;
  rows: RowSource;
}

export function systemTable(path: readonly string[]): SystemTable | undefined {
  const parts = path.map((part) => part.toLowerCase());
  for (const name of [parts.slice(-2).join("."), parts.at(-1) ?? ""]) {
    const rows = SYSTEM_TABLES.get(name);
    if (rows) return { rows, identity: (table, catalog) => identity(name, table, catalog) };
  }
  return undefined;
}
