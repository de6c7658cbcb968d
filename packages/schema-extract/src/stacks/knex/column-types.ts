import { stringOf, type Value } from "@x/syntax";
import type { Dialect } from "../../facts/tables.js";
import { flagOf, option, textOf } from "../../source/values.js";

/** The type that Knex writes for a method. `other` is for the dialects not listed. */
const TYPES = new Map<string, Partial<Record<Dialect | "other", string>>>([
  ["increments", { postgres: "serial", mysql: "int unsigned", sqlite: "integer", mssql: "int" }],
  ["bigincrements", { postgres: "bigserial", mysql: "bigint unsigned", sqlite: "integer", mssql: "bigint" }],
  ["integer", { mysql: "int", mssql: "int" }],
  ["biginteger", { other: "bigint" }],
  ["string", { mssql: "nvarchar", other: "varchar" }],
  ["text", { mssql: "nvarchar(max)" }],
  ["boolean", { mssql: "bit" }],
  ["bool", { mssql: "bit", other: "boolean" }],
  ["float", { postgres: "real" }],
  ["double", { postgres: "double precision", sqlite: "float", mssql: "float" }],
  ["decimal", { sqlite: "float" }],
  ["datetime", { postgres: "timestamptz", mssql: "datetime2" }],
  ["timestamp", { postgres: "timestamptz", sqlite: "datetime", mssql: "datetime2" }],
  ["binary", { postgres: "bytea", mssql: "varbinary(max)", other: "blob" }],
  ["json", { mssql: "nvarchar(max)" }],
  ["jsonb", { mysql: "json", sqlite: "json", mssql: "nvarchar(max)" }],
  ["uuid", { mysql: "char(36)", sqlite: "char(36)", mssql: "uniqueidentifier" }],
  ["enu", { mysql: "enum", mssql: "nvarchar(100)", other: "text" }],
  ["enum", { mssql: "nvarchar(100)", postgres: "text", sqlite: "text" }],
  ["specifictype", {}],
  ..."tinyint smallint mediumint int bigint real bit serial date time year geometry geography point char varchar tinytext mediumtext longtext varbinary tinyblob mediumblob blob longblob set"
    .split(" ")
    .map((name) => [name, {}] as const),
]);

export const isColumnMethod = (method: string): boolean => TYPES.has(method.toLowerCase());

export function columnType(method: string, [, first, second]: Value[], dialect: Dialect): string | undefined {
  const key = method.toLowerCase();
  if (key === "specifictype") return stringOf(first);
  if (flagOf(option(second, "useNative")) && dialect === "postgres") return stringOf(option(second, "enumName"));
  const type = TYPES.get(key)?.[dialect] ?? TYPES.get(key)?.other ?? key;
  if (key === "string" || key === "varchar") return `${type}(${textOf(first) ?? 255})`;
  if (type === "decimal") return `decimal(${textOf(first) ?? 8},${textOf(second) ?? 2})`;
  if (key === "text" && dialect === "mysql") return stringOf(first) ?? type;
  return type === "timestamptz" && (flagOf(option(first, "useTz")) === false || flagOf(first) === true)
    ? "timestamp"
    : type;
}
