import type { StorageClass } from "./tables.js";

/** Finds a name among lists of names separated by spaces. */
export function storageTable(names: Partial<Record<StorageClass, string>>): ReadonlyMap<string, StorageClass> {
  return new Map(
    Object.entries(names).flatMap(([storage, list]) =>
      list.split(/\s+/).map((name) => [name, storage as StorageClass]),
    ),
  );
}

const SQL_TYPES = storageTable({
  text: "text varchar char character nvarchar nchar ntext citext tinytext mediumtext longtext clob bpchar varchar2 string",
  integer: "int integer bigint smallint tinyint mediumint int2 int4 int8 serial bigserial smallserial serial4 serial8",
  decimal: "decimal numeric real float float4 float8 double money smallmoney",
  boolean: "boolean bool",
  uuid: "uuid uniqueidentifier",
  temporal: "timestamp timestamptz date datetime datetime2 smalldatetime datetimeoffset time timetz",
  json: "json jsonb",
  binary: "bytea blob binary varbinary tinyblob mediumblob longblob",
  enum: "enum",
});

/** The family of an SQL type: `character varying(20)` is `text`. */
export function storageOfSqlType(type: string | null | undefined): StorageClass | undefined {
  if (!type) return undefined;
  if (/\]$| array$/.test(type)) return "array";
  if (type === "tinyint(1)") return "boolean";
  return SQL_TYPES.get(type.replace(/^pg_catalog\./, "").split(/[( ]/)[0] ?? "");
}
