export type { Diagnostic, Progress, RunOptions, Severity, SourceOptions } from "@x/core";
export { XError } from "@x/core/errors";
export { extractSchema } from "./extract.js";
export type { ExtractSchemaOptions } from "./inventory/options.js";
export type { Dialect, Incomplete } from "./facts/tables.js";
export type {
  ColumnInfo,
  ForeignKeyInfo,
  FormerName,
  HistoryInfo,
  IndexInfo,
  SchemaInventory,
  TableInfo,
  ViewInfo,
} from "./inventory/schema.js";
export type { ModelInfo, OrmName, PropertyInfo } from "./inventory/models.js";
export { toMermaid } from "./output/mermaid.js";
