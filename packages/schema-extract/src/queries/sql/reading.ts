import type { SqlDialect, SqlToken } from "@x/syntax/sql";
import type { ColumnRole, Spelling } from "../../facts/queries.js";

export interface TableReference {
  /** With its schema, if the query gives one. */
  name: string;
  spelling: Spelling;
  offset: number;
}

/** How a statement uses a column. */
export interface Usage {
  role: ColumnRole;
  /** The constants and parameters that are written to it, or that it must equal. */
  values: SqlToken[];
}

export interface ColumnReference extends Usage {
  name: string;
  spelling: Spelling;
  /** The tables that it may belong to, nearest first. */
  tables: string[];
  /** It may also come from a subquery, a function or a table that is not named. */
  open: boolean;
  /** The query itself says which table it is in. */
  qualified: boolean;
  offset: number;
}

export interface InsertReference {
  table: string;
  columns: string[];
  /** No part of the list is added at run time. */
  closed: boolean;
  offset: number;
}

export interface SqlReferences {
  tables: TableReference[];
  columns: ColumnReference[];
  inserts: InsertReference[];
}

export interface Scope {
  /** By alias or name, in lower case. Undefined for a source that is no table. */
  sources: Map<string, string | undefined>;
  /** Names that the query itself gives to outputs and windows. */
  aliases: Set<string>;
  commonTables: Set<string>;
  parent?: Scope;
}

/** What has been found so far. */
export interface Reading extends SqlReferences {
  sql: string;
  dialect: SqlDialect | undefined;
  /** Tokens that name a source or a target, and are no expression. */
  consumed: Set<SqlToken>;
}

export const spellingOf = (token: SqlToken | undefined): Spelling => (token?.kind === "quoted" ? "quoted" : "bare");

/** With `open`, the query does not say which table it is in. */
export function addColumn(reading: Reading, token: SqlToken, tables: string[], usage: Usage, open?: boolean): void {
  reading.columns.push({
    ...usage,
    name: token.text,
    spelling: spellingOf(token),
    tables: [...new Set(tables)],
    open: open ?? false,
    qualified: open === undefined,
    offset: token.start,
  });
}
