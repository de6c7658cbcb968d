// The public inventory, printed from the facts.
import { uniqueBy } from "@x/core/collections";
import { formatPlace } from "@x/core/facts";
import type { MemberFact, ModelFact } from "../facts/models.js";
import { compact } from "../facts/records.js";
import type { SchemaFacts } from "../facts/schema.js";
import type { FormerFact, HistoryFact, TableFact, ViewFact } from "../facts/tables.js";
import type { ModelInfo, PropertyInfo } from "./models.js";
import type { FormerName, HistoryInfo, SchemaInventory, TableInfo, ViewInfo } from "./schema.js";

function printEach<Fact, Info>(facts: Record<string, Fact>, print: (fact: Fact) => Info): Record<string, Info> {
  return Object.fromEntries(Object.entries(facts).map(([name, fact]) => [name, print(fact)]));
}

const printFormer = ({ place, ...former }: FormerFact): FormerName => ({ ...former, sourceFile: formatPlace(place) });

function printTable({ place, columns, indexes, foreignKeys, ...table }: TableFact): TableInfo {
  const pairs = foreignKeys.map(({ column, targetTable, targetColumn }) => ({
    column,
    references: targetColumn === undefined ? targetTable : `${targetTable}.${targetColumn}`,
  }));
  return compact({
    columns: columns.map(({ name }) => name),
    indexes: indexes.map(({ name }) => name),
    foreignKeys: uniqueBy(pairs, (pair) => `${pair.column}\0${pair.references}`),
    sourceFile: place.file,
    line: place.line,
    columnDetails: columns.map(({ name, type, nullable, primaryKey, place, properties }) =>
      compact({ name, type, nullable, primaryKey, sourceFile: formatPlace(place), properties }),
    ),
    indexDetails: indexes.map(({ place, ...index }) => ({ ...index, sourceFile: formatPlace(place) })),
    changedIn: table.changedIn,
    formerColumns: table.formerColumns.map(printFormer),
    fromModels: table.fromModels,
    incomplete: table.incomplete,
    uncertain: table.uncertain,
  });
}

const printView = ({ place, ...view }: ViewFact): ViewInfo => ({ ...view, sourceFile: place.file, line: place.line });

function printHistory({ path, tool, dialect, files, ...history }: HistoryFact): HistoryInfo {
  return compact({
    path,
    tool,
    dialect,
    files,
    tables: printEach(history.tables, printTable),
    views: printEach(history.views, printView),
    formerTables: history.formerTables.map(printFormer),
    externalTables: history.externalTables,
    incomplete: history.incomplete,
  });
}

function printMember({
  name,
  kind,
  column,
  table,
  target,
  joinTable,
  type,
  implicit,
  guess,
  place,
}: MemberFact): PropertyInfo {
  return compact({
    name,
    kind,
    column,
    table,
    target,
    joinTable,
    type,
    implicit,
    guess,
    sourceFile: formatPlace(place),
  });
}

function printModel({ name, orm, kind, table, guess, history, place, members, incomplete }: ModelFact): ModelInfo {
  const properties = members.map(printMember);
  return compact({ name, orm, kind, table, guess, history, sourceFile: formatPlace(place), properties, incomplete });
}

export function printInventory({
  tables,
  views,
  collections,
  histories,
  models,
  diagnostics,
}: SchemaFacts): SchemaInventory {
  const hasSql = Object.keys(tables).length > 0;
  return {
    tables: printEach(hasSql ? tables : collections, printTable),
    views: printEach(views, printView),
    collections: printEach(hasSql ? collections : {}, printTable),
    histories: histories.map(printHistory),
    models: models.map(printModel),
    diagnostics,
  };
}
