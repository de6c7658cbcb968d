// Follows a query's source, through its relations, to the tables and models that give its rows.
import type { ModelFact, RowSource } from "@x/schema-extract/facts";
import { hasColumn, isSystemTable, type Database, type Stored } from "./database.js";

export interface Rows {
  /** The table in each history that has it. Empty for a model that maps none. */
  tables: Stored[];
  /** Empty when the query names a table. */
  models: ModelFact[];
}

const linksTo = ({ table }: Stored, target: string): boolean =>
  table?.foreignKeys.some(({ targetTable }) => targetTable === target) === true;

/** Whether a foreign key joins two tables, in either direction or through a third. A view's keys are not known. */
export function areJoined(database: Database, first: Stored, second: Stored): boolean {
  if (!first.table || !second.table || first.gap || second.gap) return true;
  const isJunction = (stored: Stored): boolean => linksTo(stored, first.name) && linksTo(stored, second.name);
  return linksTo(first, second.name) || linksTo(second, first.name) || database.tables.some(isJunction);
}

/** PostgREST lets a function of a row stand for a column or a relation. */
export function isComputed({ history }: Stored, name: string): boolean {
  return history?.functions.some((known) => known.name === name && known.parameters.length === 1) === true;
}

/** The table at the other end of the foreign key with this column or this name. */
export function keyTarget(database: Database, from: Stored, relation: string): string | undefined {
  const outgoing = from.table?.foreignKeys.find(({ column, name }) => column === relation || name === relation);
  const isIncoming = ({ table }: Stored): boolean =>
    table?.foreignKeys.some(({ name, targetTable }) => name === relation && targetTable === from.name) === true;
  return outgoing?.targetTable ?? database.tables.find(isIncoming)?.name;
}

function follow(database: Database, { tables, models }: Rows, relation: string): Rows | undefined {
  if (models.length > 0) {
    const targets = models.flatMap(({ members, place }) => {
      const target = members.find(({ name, kind }) => name === relation && kind === "relation")?.target;
      return target === undefined ? [] : database.modelsNamed({ name: target, declaredIn: place.file });
    });
    return ofModels(database, targets);
  }
  const [target] = tables.flatMap((stored) => keyTarget(database, stored, relation) ?? []);
  if (target !== undefined) return ofTable(database, target);
  const isOther = tables.some(
    (stored) => isComputed(stored, relation) || (hasColumn(stored, relation) && !stored.table),
  );
  return isOther ? undefined : ofTable(database, relation);
}

function ofTable(database: Database, name: string): Rows | undefined {
  const tables = database.find(name);
  // A project's stand-in for a server's table need not have all its columns.
  return tables.length === 0 || (isSystemTable(name) && !name.includes(".")) ? undefined : { tables, models: [] };
}

function ofModels(database: Database, models: ModelFact[]): Rows | undefined {
  const tables = models.flatMap(({ table, kind }) =>
    table === null || kind === "collection" ? [] : database.find(table),
  );
  return models.length === 0 ? undefined : { tables, models };
}

/** Undefined when the source, or a relation on the way, is not known. */
export function rowsOf(database: Database, source: RowSource): Rows | undefined {
  let rows =
    source.kind === "table" ? ofTable(database, source.name) : ofModels(database, database.modelsNamed(source));
  for (const relation of source.through ?? []) rows = rows && follow(database, rows, relation);
  return rows;
}
