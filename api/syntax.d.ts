// @x/syntax/sql

export type SqlDialect = "postgres" | "mysql" | "sqlite" | "mssql";

export interface SqlToken {
  kind: "word" | "quoted" | "string" | "number" | "parameter" | "symbol" | "batch" | "comment" | "group";
  text: string;
  key: string;
  start: number;
  end: number;
  children?: SqlToken[];
  unterminated?: true;
}

export function nestSql(tokens: readonly SqlToken[]): SqlToken[];

export function tokenizeSql(source: string, dialect?: SqlDialect, { withoutRows }?: {
  withoutRows?: boolean | undefined;
}): SqlToken[];

// @x/syntax/grammars/*
// @x/syntax/package.json
