// `@x/schema-extract/facts`: for the packages of this repository, and no part of the public surface.
export type * from "./facts/models.js";
export { entryOf } from "./facts/records.js";
export type * from "./facts/schema.js";
export { storageOfSqlType } from "./facts/storage.js";
export type * from "./facts/tables.js";
export { readSchema, type ReadSchemaOptions } from "./read-schema.js";
export type * from "./facts/queries.js";
export { readLooseDdl } from "./queries/loose-ddl.js";
export { isSql } from "./queries/sql/is-sql.js";
export { SYSTEM_COLUMN } from "./queries/sql/keywords.js";
export { sqlQuery } from "./queries/sql/query.js";
export { readSql } from "./queries/sql/references.js";
export { readQueries, type ReadQueriesOptions } from "./read-queries.js";
export { printInventory } from "./inventory/print.js";
