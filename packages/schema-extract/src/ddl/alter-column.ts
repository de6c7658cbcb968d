// The actions of ALTER TABLE that work on one column.
import { addColumn, columnInFamily, dropColumn, dropRelation, renameColumns } from "../catalog/changes.js";
import { primaryKeyOf, type Column, type Relation } from "../catalog/relation.js";
import { readColumnDefinition, readType, type ColumnDefinition } from "./column-definition.js";
import type { Constraint } from "./constraints.js";
import type { Cursor } from "./cursor.js";
import type { Session } from "./session.js";

/** H2 gives a column's whole definition again, with no keyword before the type. */
const H2_TYPE = /^(\w*(CHAR|INT|TEXT|LOB|BINARY)|INTEGER|ENUM|BOOLEAN|DECIMAL|DOUBLE|DATETIME|TIMESTAMP|UUID)$/;

function move(session: Session, table: Relation, column: Column, after: ColumnDefinition["after"]): void {
  if (after === undefined) return;
  const others = table.columns.filter((other) => other !== column);
  const previous = after === null ? -1 : others.findIndex(({ name }) => session.catalog.same(name, after));
  if (after === null || previous >= 0) table.columns = others.toSpliced(previous + 1, 0, column);
}

function existingColumn(
  session: Session,
  table: Relation,
  name: string,
  cursor: Cursor,
  ifExists: boolean,
): Column | undefined {
  return ifExists ? session.catalog.column(table, name) : session.columns(table, [name], cursor)?.[0];
}

/** Returns the column's constraints, which the caller applies once every column is there. */
export function addColumnAction(session: Session, table: Relation, cursor: Cursor, ifNotExists: boolean): Constraint[] {
  const { catalog } = session;
  const { column, constraints, after } = readColumnDefinition(session, cursor);
  if (catalog.column(table, column.name)) {
    if (!ifNotExists) session.conflict(`Table ${catalog.display(table)} already has a column ${column.name}.`, cursor);
    return [];
  }
  addColumn(catalog, table, column);
  move(session, table, column, after);
  return constraints;
}

export function dropColumnAction(session: Session, table: Relation, cursor: Cursor, ifExists: boolean): void {
  const column = existingColumn(session, table, cursor.name(), cursor, ifExists);
  if (!column) return;
  const place = session.place(cursor);
  if (cursor.sees("CASCADE"))
    for (const [view, used] of table.readers) if (used.includes(column)) dropRelation(session.catalog, view, place);
  dropColumn(session.catalog, table, column.name, place, session.sparesChildren);
}

export function renameColumnAction(session: Session, table: Relation, from: string, to: string, cursor: Cursor): void {
  const { catalog } = session;
  if (!catalog.same(from, to) && catalog.column(table, to))
    return session.conflict(`Table ${catalog.display(table)} already has a column ${to}.`, cursor);
  const place = session.place(cursor);
  if (session.columns(table, [from], cursor)) renameColumns(catalog, table, [{ from, to, place }]);
  else if (table.incomplete && session.tolerance === 0)
    addColumn(catalog, table, { name: to, type: null, nullable: true, place });
}

/** MySQL's CHANGE and MODIFY, and T-SQL's and libSQL's ALTER COLUMN, which give the whole definition again. */
export function redefineColumn(session: Session, table: Relation, cursor: Cursor, renames: boolean): Constraint[] {
  const ifExists = cursor.eat("IF", "EXISTS");
  const oldName = renames ? cursor.name() : undefined;
  if (cursor.dialect === "sqlite") cursor.eat("TO");
  const { column: wanted, constraints, after } = readColumnDefinition(session, cursor);
  const column = existingColumn(session, table, oldName ?? wanted.name, cursor, ifExists);
  if (!column) return [];
  if (column.name !== wanted.name)
    renameColumns(session.catalog, table, [{ from: column.name, to: wanted.name, place: wanted.place }]);
  column.type = wanted.type;
  column.typePlace = wanted.place;
  // In T-SQL a default is a constraint of its own, which stays.
  if (cursor.dialect !== "mssql") Object.assign(column, { default: wanted.default, generated: wanted.generated });
  column.nullable = wanted.nullable && !primaryKeyOf(table)?.keys.includes(column);
  move(session, table, column, after);
  return constraints;
}

export function alterColumnAction(session: Session, table: Relation, cursor: Cursor): void {
  if (cursor.dialect === "mssql") {
    if (cursor.key(1) !== "ADD" && cursor.key(1) !== "DROP") redefineColumn(session, table, cursor, false);
    return;
  }
  if (H2_TYPE.test(cursor.key(1))) return void redefineColumn(session, table, cursor, false);
  const name = cursor.name();
  // H2's form, found in scripts written for its PostgreSQL and MySQL modes.
  if (cursor.eat("RENAME", "TO")) return renameColumnAction(session, table, name, cursor.name(), cursor);
  let change: Partial<Column>;
  if (cursor.eat("SET", "NOT", "NULL")) change = { nullable: false };
  else if (cursor.eat("DROP", "NOT", "NULL")) change = { nullable: true };
  else if (cursor.eat("TYPE") || cursor.eat("SET", "DATA", "TYPE"))
    change = { type: readType(cursor), typePlace: session.place(cursor) };
  else if (cursor.eat("SET", "DEFAULT")) change = { default: session.defaultOf(cursor.rest()) };
  else if (cursor.eat("DROP", "DEFAULT")) change = { default: undefined };
  else if (cursor.eat("ADD", "GENERATED")) change = { generated: "identity" };
  else if (cursor.eat("DROP", "IDENTITY") || cursor.eat("DROP", "EXPRESSION"))
    change = { generated: undefined, computedFrom: undefined };
  else if (cursor.eatAny("SET", "DROP", "ADD", "RESET", "RESTART", "OPTIONS")) return;
  else cursor.fail("a change to the column");
  if (!session.columns(table, [name], cursor)) return;
  for (const [member, column] of columnInFamily(session.catalog, table, name)) {
    if (member !== table && session.sparesChildren) continue;
    // A serial's counter is its default.
    if ("default" in change && column.type?.includes("serial")) column.generated = undefined;
    Object.assign(column, change);
  }
}
