// What an ORM expects of a database.
import type { Place } from "@x/core/facts";
import type { Incomplete, StorageClass } from "./tables.js";

/** A member of a model. One that maps several columns is listed once for each. */
export interface MemberFact {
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
  /** What the ORM reads from and writes to the column. Absent when unknown, as under a converter. */
  storage?: StorageClass;
  /** Absent when the model does not say, as for a Java field with no annotation. */
  nullable?: boolean;
  /** The values that the ORM writes for an enum, or that a CHECK of the model's lists. */
  enumValues?: string[];
  /** The ORM adds it, so the source has no such member. */
  implicit?: true;
  /** Why `column` or `table` may not be the real name. */
  guess?: string;
  place: Place;
}

/** A setting or call by which an ORM brings the database up to its models, with no migration. */
export interface SelfMigration {
  /** As in `synchronize` or `AutoMigrate`. */
  by: string;
  /** Whether it also adds columns to the tables that exist. `create_all` only adds tables. */
  addsColumns: boolean;
  place: Place;
}

export interface ModelFact {
  name: string;
  /** The name of its stack. */
  orm: string;
  /** What it maps. A `join-table` is implied by a relation and has no class. `none` is a query's result. */
  kind: "table" | "join-table" | "view" | "collection" | "none";
  /** The name of the table, view or collection. Null for `none`. */
  table: string | null;
  /** Why `table` may not be the real name. */
  guess?: string;
  /** It only looks like a model, as any Go struct with an id may, so it may have no table. */
  presumed?: true;
  /** It is a class in a models folder that no ORM stores, so no migration has to match it. */
  unmapped?: true;
  /** Its ORM's migrations make the table of every such model, even where they also use tables that others make. */
  managed?: true;
  selfMigration?: SelfMigration;
  /** The `path` of the migration history that creates its tables. Absent when no history does. */
  history?: string;
  place: Place;
  /** Inherited members included. */
  members: MemberFact[];
  /** It may have members that are not listed. */
  incomplete?: Incomplete;
}
