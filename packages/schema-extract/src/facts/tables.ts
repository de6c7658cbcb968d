// What a database provides. Names are as it stores them, with the schema in front only outside the default one.
import type { Place } from "@x/core/facts";

export type Dialect = "postgres" | "mysql" | "sqlite" | "mssql";

/** Why something may hold more, or less, than is listed. */
export interface Incomplete {
  reason: string;
  file: string;
  line?: number;
}

/** The family of a type, in SQL or in code: `varchar(20)` and `String` are both `text`. */
export type StorageClass =
  | "text"
  | "integer"
  | "decimal"
  | "boolean"
  | "uuid"
  | "temporal"
  | "json"
  | "binary"
  | "enum"
  | "array";

/** The only values that a column takes, NULL apart. */
export interface AllowedValues {
  /** Numbers are given as text. */
  values: string[];
  by: "check" | "enum";
  /** The statement that last changed the list. */
  place: Place;
}

export interface ColumnFact {
  name: string;
  /** As declared, in lower case, as in `varchar(255)`. Null when the source does not say. */
  type: string | null;
  /** Absent for a type of no known family. */
  storage?: StorageClass;
  nullable: boolean;
  primaryKey: boolean;
  /** The SQL of its default. A default whose value the source does not show is `…`. */
  default?: string;
  /** The database fills it: from a counter, or from other columns. */
  generated?: "identity" | "computed";
  allowed?: AllowedValues;
  /** The statement that gave the column its name. */
  place: Place;
  /** The members that map it, as in `User.email`. */
  properties?: string[];
}

export interface IndexFact {
  name: string;
  /** The key, in order. An expression is given as its SQL text. */
  columns: string[];
  unique: boolean;
  place: Place;
}

/** One column pair of a foreign key. */
export interface ForeignKeyFact {
  /** The constraint's name, which the pairs of a composite key share. Absent for a key that only a model implies. */
  name?: string;
  column: string;
  targetTable: string;
  /** Absent when the key names no column and the target's primary key is unknown. */
  targetColumn?: string;
}

/** A column or table that a migration dropped or renamed, and whose name has not been used again. */
export interface FormerFact {
  name: string;
  /** Its name today. Absent when it is gone. */
  renamedTo?: string;
  place: Place;
}

export interface TableFact {
  place: Place;
  columns: ColumnFact[];
  /** With those behind UNIQUE constraints, but not the primary key. */
  indexes: IndexFact[];
  foreignKeys: ForeignKeyFact[];
  /** The files that create or alter the table, in the order they run. */
  changedIn: string[];
  formerColumns: FormerFact[];
  /** A trigger that runs before or instead of an INSERT, and so may fill any column. */
  insertTrigger?: Place;
  /** Statements alter it before one creates it, so they ran in another order if at all. Their words are in lower case. */
  alteredEarly?: { words: string[]; place: Place };
  /** No migration creates the table, so it is described as its models imply. */
  fromModels?: true;
  /** A statement that touches the table could not be followed, so anything said of its columns may be out of date. */
  incomplete?: Incomplete;
  /** It may be defined in several ways, and lists the columns of them all. What it does not list, it does not have. */
  uncertain?: Incomplete;
}

export interface ViewFact {
  /** Null when the query does not show them all. */
  columns: string[] | null;
  materialized: boolean;
  place: Place;
}

/** A stored function or procedure. Each overload is listed. */
export interface FunctionFact {
  name: string;
  /** Those that a caller gives, in order. One with no name can only be given by position. */
  parameters: { name?: string; optional: boolean }[];
  place: Place;
}

/** One sequence of migrations, replayed into a catalog of its own. */
export interface HistoryFact {
  /** The folder, or the file when the history is a single script. */
  path: string;
  /** As in `flyway` or `prisma`. `plain` is SQL that belongs to no known tool, and `application` is DDL in the program's code. */
  tool: string;
  dialect: Dialect;
  /** In the order they run. */
  files: string[];
  /** Those of `files` that are the program's code. Unlike a migration's, their queries are for today's schema. */
  programFiles: string[];
  /** By name. Look one up with `Object.hasOwn`, since a table may be called `constructor`. */
  tables: Record<string, TableFact>;
  views: Record<string, ViewFact>;
  functions: FunctionFact[];
  formerTables: FormerFact[];
  /** Tables that the history alters or refers to but never creates. They exist, with unknown columns. */
  externalTables: string[];
  /** By external table, the words of the statements that alter it, in lower case. Any column that they add is among them. */
  externalWords?: Record<string, string[]>;
  /** The history may create tables and functions that are not listed. */
  incomplete?: Incomplete;
}
