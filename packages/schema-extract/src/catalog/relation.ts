import type { Place } from "@x/core/facts";
import type { Incomplete } from "../facts/tables.js";

export interface QualifiedName {
  schema?: string;
  name: string;
}

export interface Column {
  name: string;
  type: string | null;
  nullable: boolean;
  /** The SQL of its default. */
  default?: string;
  generated?: "identity" | "computed";
  /** The columns that a computed one is made from. */
  computedFrom?: Column[];
  /** It is there only because a parent table has it, and goes when the parents drop it. */
  isInherited?: boolean;
  place: Place;
  /** The statement that last gave it its type, if that is not the one that named it. */
  typePlace?: Place;
  dropped?: true;
}

/** A CHECK constraint, or a DEFAULT constraint that T-SQL names. */
export interface Check {
  name: string;
  isServerNamed: boolean;
  uses: Column[];
  /** The columns that it limits to a list of values. */
  lists: { column: Column; values: string[] }[];
  defaultOf?: Column;
  place: Place;
}

/** An enum type or a domain. */
export interface UserType extends Required<QualifiedName> {
  /** `enum`, or the type that a domain is over. */
  base: string | null;
  /** Absent when a change to them could not be followed. */
  values?: string[];
  hasDefault?: boolean;
  place: Place;
}

export interface StoredFunction extends Required<QualifiedName> {
  parameters: { name: string | undefined; type: string; optional: boolean }[];
  place: Place;
}

export interface Index {
  name: string;
  /** `implicit` is the index that MySQL makes for a foreign key, and drops once another can serve. */
  role: "primary" | "constraint" | "index" | "implicit";
  unique: boolean;
  /** Columns, and the SQL text of expressions. */
  keys: (Column | string)[];
  /** Every column that it needs, in its expressions, INCLUDE and WHERE too. */
  uses: Column[];
  /** The functions that it calls. */
  calls: string[];
  /** What PostgreSQL calls its columns, which copies of it are named after. */
  labels: string[];
  /** The index of a partitioned table that this one is a part of. */
  parent?: Index;
  place: Place;
}

export interface ForeignKey {
  name: string;
  columns: Column[];
  /** By name, since in MySQL and SQLite a key outlives the table that it refers to. */
  target: Required<QualifiedName>;
  /** Empty for the target's primary key. */
  targetColumns: string[];
  /** The primary key that it relies on, when it names no columns. */
  index?: Index;
  parent?: ForeignKey;
}

/** A name no longer in use, and the column or table that bore it. */
export interface Former<T> {
  name: string;
  bearer: T;
  place: Place;
}

export interface Relation {
  kind: "table" | "view" | "materialized view";
  schema: string;
  name: string;
  place: Place;
  columns: Column[];
  indexes: Index[];
  foreignKeys: ForeignKey[];
  checks: Check[];
  /** The triggers that run before or instead of an INSERT, by name. */
  insertTriggers: Map<string, Place>;
  /** Partitions and heirs, which follow changes to the columns. */
  children: Set<Relation>;
  partitioned: boolean;
  withoutRowId?: boolean;
  /** The views that read it, each with the columns that it seems to use. */
  readers: Map<Relation, Column[]>;
  /** What a view reads. */
  sources: Relation[];
  changedIn: Set<string>;
  formerColumns: Map<string, Former<Column>>;
  incomplete?: Incomplete;
  alteredEarly?: { words: string[]; place: Place };
  uncertain?: Incomplete;
}

export function newRelation(kind: Relation["kind"], { schema, name }: Required<QualifiedName>, place: Place): Relation {
  return {
    kind,
    schema,
    name,
    place,
    columns: [],
    indexes: [],
    foreignKeys: [],
    checks: [],
    insertTriggers: new Map(),
    children: new Set(),
    partitioned: false,
    readers: new Map(),
    sources: [],
    changedIn: new Set([place.file]),
    formerColumns: new Map(),
  };
}

export function primaryKeyOf(table: Relation): Index | undefined {
  return table.indexes.find(({ role }) => role === "primary");
}

export function keyNames(index: Index): string[] {
  return index.keys.map((key) => (typeof key === "string" ? key : key.name));
}
