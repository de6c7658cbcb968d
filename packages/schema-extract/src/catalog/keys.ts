// Adding, renaming and dropping indexes and foreign keys, with what each server does on the side.
import type { Catalog } from "./catalog.js";
import { keyNames, type Column, type ForeignKey, type Index, type Relation } from "./relation.js";
import type { Place } from "@x/core/facts";
import { defaultForeignKeyName, defaultIndexName } from "./server-names.js";

export type NewIndex = Omit<Index, "name"> & { name?: string };
export type NewForeignKey = Omit<ForeignKey, "name"> & { name?: string };

function startsWith(keys: Index["keys"], prefix: Index["keys"]): boolean {
  return prefix.every((key, position) => keys[position] === key);
}

export function sameKeys(a: Index["keys"], b: Index["keys"]): boolean {
  return a.length === b.length && startsWith(a, b);
}

export function indexOn(columns: Column[], role: Index["role"], place: Place): NewIndex {
  const labels = columns.map(({ name }) => name);
  return {
    role,
    unique: role === "primary" || role === "constraint",
    keys: [...columns],
    uses: columns,
    calls: [],
    labels,
    place,
  };
}

function partitionsOf(table: Relation): Relation[] {
  return table.partitioned ? [...table.children] : [];
}

function counterparts(catalog: Catalog, table: Relation, columns: readonly Column[]): Column[] {
  return columns.flatMap(({ name }) => catalog.column(table, name) ?? []);
}

/** The same index over another table's columns, still to be named. */
export function copyOfIndex(catalog: Catalog, table: Relation, index: Index): NewIndex {
  const keys = index.keys.map((key) => (typeof key === "string" ? key : (catalog.column(table, key.name) ?? key.name)));
  return { ...index, name: undefined, parent: undefined, keys, uses: counterparts(catalog, table, index.uses) };
}

export function addIndex(catalog: Catalog, table: Relation, wanted: NewIndex, toPartitions = true): Index {
  table.indexes = table.indexes.filter(({ role, keys }) => role !== "implicit" || !startsWith(wanted.keys, keys));
  const index = { ...wanted, name: wanted.name ?? defaultIndexName(catalog, table, wanted) };
  table.indexes.push(index);
  catalog.noteIndex(table, index);
  if (index.role === "primary") for (const key of index.keys) if (typeof key !== "string") key.nullable = false;
  if (toPartitions) for (const partition of partitionsOf(table)) extendIndex(catalog, partition, index);
  return index;
}

function extendIndex(catalog: Catalog, partition: Relation, parent: Index): void {
  const copy = copyOfIndex(catalog, partition, parent);
  const existing = partition.indexes.find(
    (index) =>
      !index.parent &&
      index.unique === copy.unique &&
      sameKeys(index.keys, copy.keys) &&
      sameKeys(index.uses, copy.uses),
  );
  (existing ?? addIndex(catalog, partition, copy)).parent = parent;
}

function extendForeignKey(catalog: Catalog, partition: Relation, parent: ForeignKey, place: Place): void {
  const columns = counterparts(catalog, partition, parent.columns);
  const existing = partition.foreignKeys.find(
    (candidate) => sameKeys(candidate.columns, columns) && catalog.key(candidate.target) === catalog.key(parent.target),
  );
  if (existing) existing.parent = parent;
  else addForeignKey(catalog, partition, { ...parent, columns, parent }, place);
}

export function attachPartition(catalog: Catalog, table: Relation, partition: Relation, place: Place): void {
  table.children.add(partition);
  for (const index of table.indexes) extendIndex(catalog, partition, index);
  for (const foreignKey of table.foreignKeys) extendForeignKey(catalog, partition, foreignKey, place);
}

export function addForeignKey(catalog: Catalog, table: Relation, wanted: NewForeignKey, place: Place): void {
  const foreignKey = { ...wanted, name: wanted.name ?? defaultForeignKeyName(catalog, table, wanted.columns) };
  table.foreignKeys.push(foreignKey);
  catalog.noteForeignKey(table, foreignKey);
  for (const partition of partitionsOf(table)) extendForeignKey(catalog, partition, foreignKey, place);
}

/** MySQL needs an index that starts with a foreign key's columns, and makes one when the table has none. */
export function addImplicitIndex(catalog: Catalog, table: Relation, wanted: NewIndex): void {
  const serves = ({ keys, role }: Index): boolean =>
    startsWith(keys, wanted.keys) && (role !== "implicit" || keys.length > wanted.keys.length);
  if (!table.indexes.some(serves)) addIndex(catalog, table, wanted);
}

/** Whether an index made for a foreign key can give way to a declared one. */
export function isRedundant(table: Relation, { role, keys }: Index): boolean {
  return (
    role === "implicit" && table.indexes.some((other) => other.role !== "implicit" && startsWith(other.keys, keys))
  );
}

export function renameIndex(catalog: Catalog, table: Relation, index: Index, name: string): void {
  index.name = name;
  if (index.role === "implicit") index.role = "index";
  catalog.noteIndex(table, index);
}

export function dropForeignKey(table: Relation, foreignKey: ForeignKey): void {
  table.foreignKeys = table.foreignKeys.filter((other) => other !== foreignKey);
  for (const partition of partitionsOf(table))
    for (const part of partition.foreignKeys) if (part.parent === foreignKey) dropForeignKey(partition, part);
}

export function dropIndex(catalog: Catalog, table: Relation, index: Index, cascade = false): void {
  const covers = (candidate: Index, columns: string[]): boolean =>
    candidate.unique && keyNames(candidate).toSorted().join() === columns.toSorted().join();
  for (const { table: referrer, foreignKey } of cascade ? catalog.referencesTo(table) : []) {
    const relied = foreignKey.index ?? table.indexes.find((candidate) => covers(candidate, foreignKey.targetColumns));
    if (relied === index) dropForeignKey(referrer, foreignKey);
  }
  table.indexes = table.indexes.filter((other) => other !== index);
  for (const partition of partitionsOf(table))
    for (const part of partition.indexes) if (part.parent === index) dropIndex(catalog, partition, part);
}
