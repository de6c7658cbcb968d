import type { Incomplete } from "../facts/tables.js";

/** As in `typeorm`, `jpa` or `prisma`. `typescript` is a plain class that no ORM stores. */
export type OrmName = string;

/** A member of a model. One that maps several columns is listed once for each. */
export interface PropertyInfo {
  /** The members of an embedded value follow it, as `address.city`. */
  name: string;
  /** `ignored` is a field that is not stored. */
  kind: "column" | "relation" | "embedded" | "method" | "ignored";
  /** For a relation, the foreign key column that it owns. */
  column?: string;
  /** Set when `column` is not in the model's own table. */
  table?: string;
  /** The model that a relation leads to, or the type that is embedded. */
  target?: string;
  /** The table that holds a many-to-many relation. */
  joinTable?: string;
  /** As written in the source language. */
  type?: string;
  /** The ORM adds it, so the source has no such member. */
  implicit?: true;
  /** Why `column` or `table` may not be the real name. */
  guess?: string;
  /** `file:line`. */
  sourceFile: string;
}

export interface ModelInfo {
  name: string;
  orm: OrmName;
  /** What it maps. A `join-table` is implied by a relation and has no class. `none` is a query's result. */
  kind: "table" | "join-table" | "view" | "collection" | "none";
  /** The name of the table, view or collection. Null for `none`. */
  table: string | null;
  /** Why `table` may not be the real name. */
  guess?: string;
  /** The `path` of the migration history that creates its tables. Absent when no history does. */
  history?: string;
  /** `file:line`. */
  sourceFile: string;
  /** Inherited members included. */
  properties: PropertyInfo[];
  /** Set when it may have members that are not listed. */
  incomplete?: Incomplete;
}
