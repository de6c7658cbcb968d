// @x/schema-extract

export interface ColumnInfo {
  name: string;
  type: string | null;
  nullable: boolean;
  primaryKey: boolean;
  sourceFile: string;
  properties?: string[];
}

export type { Diagnostic };

export type Dialect = "postgres" | "mysql" | "sqlite" | "mssql";

export interface ExtractSchemaOptions extends SourceOptions {
  paths?: readonly string[];
  from?: "migrations" | "models";
  dialect?: Dialect;
  defaultSchema?: string;
}

export interface ForeignKeyInfo {
  column: string;
  references: string;
}

export interface FormerName {
  name: string;
  renamedTo?: string;
  sourceFile: string;
}

export interface HistoryInfo {
  path: string;
  tool: string;
  dialect: Dialect;
  files: string[];
  tables: Record<string, TableInfo>;
  views: Record<string, ViewInfo>;
  formerTables: FormerName[];
  externalTables: string[];
  incomplete?: Incomplete;
}

export interface Incomplete {
  reason: string;
  file: string;
  line?: number;
}

export interface IndexInfo {
  name: string;
  columns: string[];
  unique: boolean;
  sourceFile: string;
}

export interface ModelInfo {
  name: string;
  orm: OrmName;
  kind: "table" | "join-table" | "view" | "collection" | "none";
  table: string | null;
  guess?: string;
  history?: string;
  sourceFile: string;
  properties: PropertyInfo[];
  incomplete?: Incomplete;
}

export type OrmName = string;

export type { Progress };

export interface PropertyInfo {
  name: string;
  kind: "column" | "relation" | "embedded" | "method" | "ignored";
  column?: string;
  table?: string;
  target?: string;
  joinTable?: string;
  type?: string;
  implicit?: true;
  guess?: string;
  sourceFile: string;
}

export type { RunOptions };

export interface SchemaInventory {
  tables: Record<string, TableInfo>;
  views: Record<string, ViewInfo>;
  collections: Record<string, TableInfo>;
  histories: HistoryInfo[];
  models: ModelInfo[];
  diagnostics: Diagnostic[];
}

export type { Severity };

export type { SourceOptions };

export interface TableInfo {
  columns: string[];
  indexes: string[];
  foreignKeys: ForeignKeyInfo[];
  sourceFile: string;
  line: number;
  columnDetails: ColumnInfo[];
  indexDetails: IndexInfo[];
  changedIn: string[];
  formerColumns: FormerName[];
  fromModels?: true;
  incomplete?: Incomplete;
  uncertain?: Incomplete;
}

export interface ViewInfo {
  columns: string[] | null;
  materialized: boolean;
  sourceFile: string;
  line: number;
}

export { XError };

export function extractSchema(options?: ExtractSchemaOptions): Promise<SchemaInventory>;

export function toMermaid({ tables }: Pick<SchemaInventory, "tables">): string;

// @x/schema-extract/package.json
