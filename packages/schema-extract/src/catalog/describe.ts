import type { Place } from "@x/core/facts";
import { compareText } from "@x/core/text";
import { nestSql, tokenizeSql } from "@x/syntax/sql";
import { compact, sortedRecord } from "../facts/records.js";
import { storageOfSqlType } from "../facts/storage.js";
import type { AllowedValues, ColumnFact, ForeignKeyFact, HistoryFact, TableFact, ViewFact } from "../facts/tables.js";
import { TEMPORARY_SCHEMA, type Catalog } from "./catalog.js";
import { keyNames, primaryKeyOf, type Column, type ForeignKey, type Relation, type UserType } from "./relation.js";
import { isRowId } from "./server-names.js";

function columnPairs(catalog: Catalog, { name, columns, target, targetColumns }: ForeignKey): ForeignKeyFact[] {
  const table = catalog.find(target);
  const primaryKey = table && primaryKeyOf(table);
  const names = targetColumns.length === 0 && primaryKey ? keyNames(primaryKey) : targetColumns;
  const targetTable = catalog.display(table ?? target);
  return columns.map((column, position) => {
    const written = names[position];
    const targetColumn = written && ((table && catalog.column(table, written)?.name) ?? written);
    return compact({ name, column: column.name, targetTable, targetColumn });
  });
}

function userTypeOf(catalog: Catalog, table: Relation, { type }: Column): UserType | undefined {
  if (type === null || catalog.types.size === 0) return undefined;
  const [name = "", schema] = type.split(".").toReversed();
  return catalog.findType({ schema: schema ?? table.schema, name }) ?? catalog.findType({ schema, name });
}

/** What its enum type and every CHECK on it allow. */
function allowedValues(table: Relation, column: Column, userType: UserType | undefined): AllowedValues | undefined {
  const inline = column.type?.startsWith("enum(") ? nestSql(tokenizeSql(column.type))[1]?.children : undefined;
  const members = inline?.flatMap(({ kind, text }) => (kind === "symbol" ? [] : [text])) ?? userType?.values;
  const lists = table.checks.flatMap(({ lists, place }) =>
    lists.filter((list) => list.column === column).map(({ values }): AllowedValues => ({ values, by: "check", place })),
  );
  if (members)
    lists.unshift({ values: members, by: "enum", place: userType?.place ?? column.typePlace ?? column.place });
  const [narrowest] = lists.toSorted((a, b) => a.values.length - b.values.length);
  const isInAll = (value: string): boolean => lists.every(({ values }) => values.includes(value));
  return narrowest && { ...narrowest, values: narrowest.values.filter(isInAll) };
}

function describeColumn(catalog: Catalog, table: Relation, column: Column): ColumnFact {
  const primaryKey = primaryKeyOf(table);
  const isKey = primaryKey?.keys.includes(column) === true;
  const userType = userTypeOf(catalog, table, column);
  const isCounter = isKey && !table.withoutRowId && isRowId(catalog, primaryKey);
  return compact({
    name: column.name,
    type: column.type,
    storage: storageOfSqlType(userType ? userType.base : column.type),
    nullable: column.nullable,
    primaryKey: isKey,
    default: column.default ?? (userType?.hasDefault ? "…" : undefined),
    generated: isCounter ? "identity" : column.generated,
    allowed: allowedValues(table, column, userType),
    place: column.place,
  });
}

function describeTable(catalog: Catalog, table: Relation): TableFact {
  // A rebuilt table has new columns, so there a renamed one is followed by its last name.
  const survives = (column: Column): boolean =>
    table.columns.includes(column) || (!column.dropped && catalog.column(table, column.name) !== undefined);
  return compact({
    place: table.place,
    columns: table.columns.map((column) => describeColumn(catalog, table, column)),
    indexes: table.indexes
      .filter(({ role }) => role !== "primary")
      .map((index) => ({ name: index.name, columns: keyNames(index), unique: index.unique, place: index.place })),
    foreignKeys: table.foreignKeys.flatMap((foreignKey) => columnPairs(catalog, foreignKey)),
    changedIn: [...table.changedIn],
    formerColumns: [...table.formerColumns.values()]
      .filter(({ name }) => !catalog.column(table, name))
      .map(({ name, bearer, place }) =>
        compact({ name, renamedTo: survives(bearer) ? bearer.name : undefined, place }),
      ),
    alteredEarly: table.alteredEarly,
    insertTrigger: [...table.insertTriggers.values()][0],
    incomplete: table.incomplete,
    uncertain: table.uncertain,
  });
}

function describeView({ columns, incomplete, kind, place }: Relation): ViewFact {
  return {
    columns: incomplete ? null : columns.map(({ name }) => name),
    materialized: kind === "materialized view",
    place,
  };
}

/** The tables that statements use and none creates, each with a place that uses it. */
export function externalTablesOf(catalog: Catalog): Map<string, Place> {
  const targets = catalog
    .relations()
    .filter(({ schema }) => schema !== TEMPORARY_SCHEMA)
    .flatMap(({ foreignKeys, place }) => foreignKeys.map(({ target }) => ({ ...target, place })));
  const external = [...targets, ...catalog.externalTables.values()].filter(
    (name) =>
      !catalog.find(name) &&
      !catalog.formerTables.has(catalog.key(name)) &&
      !catalog.presumedTables.has(catalog.key(name)),
  );
  return new Map(external.map((name) => [catalog.display(name), name.place]));
}

/** The catalog as plain data. */
export function describeCatalog(
  catalog: Catalog,
): Pick<HistoryFact, "tables" | "views" | "functions" | "formerTables" | "externalTables" | "externalWords"> {
  const lasting = catalog.relations().filter(({ schema }) => schema !== TEMPORARY_SCHEMA);
  const tables = lasting.filter(({ kind }) => kind === "table");
  const views = lasting.filter(({ kind }) => kind !== "table");
  return {
    tables: sortedRecord(tables.map((table) => [catalog.display(table), describeTable(catalog, table)])),
    views: sortedRecord(views.map((view) => [catalog.display(view), describeView(view)])),
    functions: catalog.functions.map((stored) => ({
      name: catalog.display(stored),
      parameters: stored.parameters.map(({ name, optional }) => compact({ name, optional })),
      place: stored.place,
    })),
    formerTables: [...catalog.formerTables.values()].map(({ name, bearer, place }) => {
      const successor = catalog.display(bearer) === name ? undefined : catalog.find(bearer);
      return compact({ name, renamedTo: successor && catalog.display(successor), place });
    }),
    externalWords: sortedRecord(
      [...catalog.externalTables.values()].map((table) => [catalog.display(table), table.words ?? []]),
    ),
    externalTables: [...externalTablesOf(catalog).keys()].sort(compareText),
  };
}
