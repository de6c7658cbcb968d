// Adding, renaming and dropping tables and columns, with everything that depends on them.
import { TEMPORARY_SCHEMA, type Catalog } from "./catalog.js";
import { dropForeignKey, isRedundant } from "./keys.js";
import type { Column, QualifiedName, Relation } from "./relation.js";
import type { Place } from "@x/core/facts";
import { SQLITE_AUTOINDEX } from "./server-names.js";

function retireName(catalog: Catalog, relation: Relation, place: Place): void {
  catalog.remove(relation);
  if (relation.kind === "table" && relation.schema !== TEMPORARY_SCHEMA)
    catalog.formerTables.set(catalog.key(relation), { name: catalog.display(relation), bearer: relation, place });
}

export function dropRelation(catalog: Catalog, relation: Relation, place: Place): void {
  if (!catalog.has(relation)) return;
  // PostgreSQL refuses the drop unless what depends on the table goes too. The others leave it dangling.
  const cascades = catalog.dialect === "postgres";
  if (cascades) for (const { table, foreignKey } of catalog.referencesTo(relation)) dropForeignKey(table, foreignKey);
  retireName(catalog, relation, place);
  if (cascades)
    for (const other of [...relation.children, ...relation.readers.keys()]) dropRelation(catalog, other, place);
}

export function renameRelation(
  catalog: Catalog,
  relation: Relation,
  to: Required<QualifiedName>,
  place: Place,
  moveReferences = true,
): void {
  for (const { table, foreignKey } of moveReferences ? catalog.referencesTo(relation) : []) {
    foreignKey.target = to;
    catalog.noteForeignKey(table, foreignKey);
  }
  const swapPrefix = (part: { name: string }, prefix: (table: string) => string): void => {
    const old = prefix(relation.name);
    if (part.name.startsWith(old)) part.name = prefix(to.name) + part.name.slice(old.length);
  };
  if (catalog.dialect === "sqlite")
    for (const index of relation.indexes) swapPrefix(index, (table) => `${SQLITE_AUTOINDEX}${table}_`);
  if (catalog.dialect === "mysql")
    for (const foreignKey of relation.foreignKeys) swapPrefix(foreignKey, (table) => `${table}_ibfk_`);
  retireName(catalog, relation, place);
  Object.assign(relation, to);
  relation.changedIn.add(place.file);
  createRelation(catalog, relation);
}

/** Adds a relation. One that takes a former table's name is that table rebuilt, and keeps its past. */
export function createRelation(catalog: Catalog, relation: Relation): void {
  const earlier = catalog.formerTables.get(catalog.key(relation));
  catalog.add(relation);
  if (!earlier || earlier.bearer === relation) return;
  const { changedIn, formerColumns, columns } = earlier.bearer;
  relation.changedIn = new Set([...changedIn, ...relation.changedIn]);
  const replaced = columns.map(
    (bearer) => [catalog.fold(bearer.name), { name: bearer.name, bearer, place: earlier.place }] as const,
  );
  relation.formerColumns = new Map([...formerColumns, ...replaced, ...relation.formerColumns]);
}

/** A table with its partitions and heirs, each paired with its column of this name. */
export function columnInFamily(catalog: Catalog, table: Relation, name: string): [Relation, Column][] {
  const family = new Set([table]);
  for (const member of family) for (const child of member.children) family.add(child);
  return [...family].flatMap((member): [Relation, Column][] => {
    const column = catalog.column(member, name);
    return column ? [[member, column]] : [];
  });
}

export function addColumn(catalog: Catalog, table: Relation, column: Column): void {
  table.columns.push(column);
  for (const child of table.children)
    if (!catalog.column(child, column.name)) addColumn(catalog, child, { ...column, isInherited: true });
}

interface ColumnRename {
  from: string;
  to: string;
  place: Place;
}

/** Every old name is looked up before any changes. */
export function renameColumns(catalog: Catalog, owner: Relation, renames: readonly ColumnRename[]): void {
  const found = renames.flatMap((rename) =>
    columnInFamily(catalog, owner, rename.from).map(([table, column]) => ({ ...rename, table, column })),
  );
  const renamed = (name: string): string => renames.find(({ from }) => catalog.same(name, from))?.to ?? name;
  for (const table of new Set(found.map((entry) => entry.table)))
    for (const { foreignKey } of catalog.referencesTo(table))
      foreignKey.targetColumns = foreignKey.targetColumns.map(renamed);
  for (const { table, column, from, to, place } of found) {
    table.formerColumns.set(catalog.fold(from), { name: column.name, bearer: column, place });
    column.name = to;
    column.place = place;
  }
}

const parentsOf = (catalog: Catalog, table: Relation): Relation[] =>
  catalog.relations().filter(({ children }) => children.has(table));

/** Ends an inheritance or detaches a partition. The columns that only this parent gave become the child's. */
export function disinherit(catalog: Catalog, parent: Relation, child: Relation): void {
  parent.children.delete(child);
  const others = parentsOf(catalog, child);
  for (const column of child.columns) column.isInherited &&= others.some((other) => catalog.column(other, column.name));
}

/** A child keeps the column if it declares it too, if another parent has it, or under `ALTER TABLE ONLY`. */
function dropFromChildren(catalog: Catalog, parent: Relation, name: string, place: Place, isOnly: boolean): void {
  for (const child of parent.children) {
    const column = catalog.column(child, name);
    if (!column) continue;
    if (isOnly) column.isInherited = false;
    const isOrphan = column.isInherited && !parentsOf(catalog, child).some((other) => catalog.column(other, name));
    if (parent.partitioned || isOrphan) dropColumn(catalog, child, name, place);
  }
}

export function dropColumn(catalog: Catalog, table: Relation, name: string, place: Place, isOnly = false): void {
  const column = catalog.column(table, name);
  if (!column) return;
  table.columns = table.columns.filter((other) => other !== column);
  column.dropped = true;
  table.formerColumns.set(catalog.fold(name), { name: column.name, bearer: column, place });
  table.foreignKeys = table.foreignKeys.filter(({ columns }) => !columns.includes(column));
  table.checks = table.checks.filter(({ uses }) => !uses.includes(column));
  if (catalog.dialect === "mysql") {
    for (const index of table.indexes) index.keys = index.keys.filter((key) => key !== column);
    table.indexes = table.indexes.filter((index) => index.keys.length > 0 && !isRedundant(table, index));
  } else table.indexes = table.indexes.filter(({ uses }) => !uses.includes(column));
  if (catalog.dialect !== "postgres") return;
  for (const { table: referrer, foreignKey } of catalog.referencesTo(table))
    if (foreignKey.targetColumns.includes(name)) dropForeignKey(referrer, foreignKey);
  // The server refuses the drop unless it cascades to the columns that are computed from this one.
  for (const computed of table.columns.filter(({ computedFrom }) => computedFrom?.includes(column)))
    dropColumn(catalog, table, computed.name, place);
  dropFromChildren(catalog, table, name, place, isOnly);
}
