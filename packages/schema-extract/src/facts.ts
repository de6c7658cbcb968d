// `@x/schema-extract/facts`: for the packages of this repository, and no part of the public surface.
export type * from "./facts/models.js";
export { entryOf } from "./facts/records.js";
export type * from "./facts/schema.js";
export { storageOfSqlType } from "./facts/storage.js";
export type * from "./facts/tables.js";
export { readSchema, type ReadSchemaOptions } from "./read-schema.js";
