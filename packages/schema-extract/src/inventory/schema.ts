import type { Diagnostic } from "@x/core";
import type { Dialect, Incomplete } from "../facts/tables.js";
import type { ModelInfo } from "./models.js";

export interface ColumnInfo {
  name: string;
  /** As declared, in lower case, as in `varchar(255)`. Null when the source does not say. */
  type: string | null;
  nullable: boolean;
  primaryKey: boolean;
  /** `file:line` of the statement that gave the column its name. */
  sourceFile: string;
  /** The members that map it, as in `User.email`. */
  properties?: string[];
}

export interface IndexInfo {
  name: string;
  /** The key, in order. An expression is given as its SQL text. */
  columns: string[];
  unique: boolean;
  /** `file:line`. */
  sourceFile: string;
}

/** One column pair of a foreign key. */
export interface ForeignKeyInfo {
  column: string;
  /** `table.column`, or the table alone when the key names no column and that table's primary key is unknown. */
  references: string;
}

/** A column or table that a migration dropped or renamed, and whose name has not been used again. */
export interface FormerName {
  name: string;
  /** Its name today. Absent when it is gone. */
  renamedTo?: string;
  /** `file:line` of the drop or rename. */
  sourceFile: string;
}

export interface TableInfo {
  columns: string[];
  /** With those behind UNIQUE constraints, but not the primary key. */
  indexes: string[];
  foreignKeys: ForeignKeyInfo[];
  /** The file that creates the table. */
  sourceFile: string;
  line: number;
  columnDetails: ColumnInfo[];
  indexDetails: IndexInfo[];
  /** The files that create or alter the table, in the order they run. */
  changedIn: string[];
  formerColumns: FormerName[];
  /** Set when no migration creates the table, so it is described as its models imply. */
  fromModels?: true;
  /** Set when a statement that touches the table could not be followed. */
  incomplete?: Incomplete;
  /** Set when it may be defined in several ways. It lists the columns of them all. */
  uncertain?: Incomplete;
}

export interface ViewInfo {
  /** Null when the query does not show them all. */
  columns: string[] | null;
  materialized: boolean;
  sourceFile: string;
  line: number;
}

/** One sequence of migrations, replayed into a catalog of its own. */
export interface HistoryInfo {
  /** The folder, or the file when the history is a single script. */
  path: string;
  /** As in `flyway` or `prisma`. `plain` is SQL that belongs to no known tool. */
  tool: string;
  dialect: Dialect;
  /** In the order they run. */
  files: string[];
  tables: Record<string, TableInfo>;
  views: Record<string, ViewInfo>;
  formerTables: FormerName[];
  /** Tables that the history alters or refers to but never creates. They exist, with unknown columns. */
  externalTables: string[];
  /** Set when the history may create tables that are not listed. */
  incomplete?: Incomplete;
}

/** Names are as the database stores them, with the schema in front only outside the default one. */
export interface SchemaInventory {
  /** The union of the histories' tables. On a clash, the first history by path wins. */
  tables: Record<string, TableInfo>;
  views: Record<string, ViewInfo>;
  /** MongoDB's collections, when the project has SQL tables too. Otherwise they are in `tables`. */
  collections: Record<string, TableInfo>;
  histories: HistoryInfo[];
  models: ModelInfo[];
  diagnostics: Diagnostic[];
}
