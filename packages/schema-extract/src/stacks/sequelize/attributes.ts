// An attribute's definition, which Sequelize's models and migrations share.
import type { Evaluator, Value } from "@x/syntax";
import inflection from "inflection";
import { holedText } from "../../code-migrations/script.js";
import type { Dialect } from "../../facts/tables.js";
import { enumValuesOf, flagOf, isAbsent, itemsOf, option, textOf } from "../../source/values.js";

export interface DataType {
  /** As in `STRING`. */
  name: string;
  args: Value[];
}

export interface Attribute {
  /** Absent when it is not one of `DataTypes`. */
  type?: DataType;
  /** A type that is given as SQL. */
  sql?: string;
  enumValues?: string[];
  nullable: boolean;
  primaryKey: boolean;
  autoIncrement: boolean;
  defaultValue?: Value;
  /** The name of the column, where that is not the attribute's. */
  field?: Value;
  unique?: Value;
  references?: Value;
}

/** The SQL of each type, as `other` and for the dialects that differ. */
const SQL_TYPES = new Map<string, Partial<Record<Dialect | "other", string>>>([
  ["STRING", { mssql: "nvarchar", other: "varchar" }],
  ["BOOLEAN", { postgres: "boolean", mssql: "bit", other: "tinyint(1)" }],
  ["DATE", { postgres: "timestamp with time zone", mssql: "datetimeoffset", other: "datetime" }],
  ["DATEONLY", { other: "date" }],
  ["DOUBLE", { other: "double precision" }],
  ["UUID", { mysql: "char(36)", mssql: "char(36)" }],
  ["BLOB", { postgres: "bytea", mssql: "varbinary(max)" }],
  ["ENUM", { mssql: "varchar(255)", other: "text" }],
]);

/** `DataTypes.STRING(20)`, less what follows it, such as `.UNSIGNED`. */
export function dataTypeOf(value: Value | undefined): DataType | undefined {
  if (value?.kind !== "opaque" || !/^[A-Z][A-Z\d]+$/.test(value.name)) return undefined;
  if (/^(UNSIGNED|ZEROFILL|BINARY)$/.test(value.name)) return dataTypeOf(value.parent);
  return { name: value.name, args: value.call?.args ?? [] };
}

export function attributeOf(evaluator: Evaluator, definition: Value): Attribute {
  const written = definition.kind === "object" ? option(definition, "type") : definition;
  const type = dataTypeOf(written);
  const [first] = type?.args ?? [];
  const listed =
    option(definition, "values") ?? option(first, "values") ?? (first?.kind === "list" ? first : undefined);
  const values = listed ?? { kind: "list", items: type?.args ?? [], open: false };
  const primaryKey = flagOf(option(definition, "primaryKey")) === true;
  return {
    type,
    sql: textOf(written),
    enumValues: type?.name === "ENUM" ? enumValuesOf(evaluator, values) : undefined,
    nullable: flagOf(option(definition, "allowNull")) !== false && !primaryKey,
    primaryKey,
    autoIncrement: flagOf(option(definition, "autoIncrement")) === true,
    defaultValue: option(definition, "defaultValue"),
    field: option(definition, "field"),
    unique: flagOf(option(definition, "unique")) === false ? undefined : option(definition, "unique"),
    references: option(definition, "references"),
  };
}

export function sqlTypeOf({ type, sql }: Pick<Attribute, "type" | "sql">, dialect: Dialect): string | undefined {
  if (!type) return sql;
  const { name, args } = type;
  if (name === "ARRAY") return `${sqlTypeOf({ type: dataTypeOf(args[0]) }, dialect) ?? "text"}[]`;
  const base = SQL_TYPES.get(name)?.[dialect] ?? SQL_TYPES.get(name)?.other ?? name.toLowerCase();
  const sizes = /^(STRING|CHAR|DECIMAL)$/.test(name) ? args.flatMap((arg) => textOf(arg) ?? []) : [];
  if (sizes.length > 0) return `${base}(${sizes.join(",")})`;
  return name === "STRING" || name === "CHAR" ? `${base}(255)` : base;
}

/** The columns of an index or a constraint. One that is an expression has a hole. */
export function fieldsOf(fields: Value | undefined): string[] {
  return itemsOf(fields).map((field) => holedText(option(field, "name") ?? option(field, "attribute") ?? field));
}

export function indexName(table: string, fields: readonly string[], given: Value | undefined): string {
  return isAbsent(given) ? inflection.underscore(`${table}_${fields.join("_")}`) : holedText(given);
}
