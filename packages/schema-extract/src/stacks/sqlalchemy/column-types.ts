// SQLAlchemy's column types, and those that it infers from Python's.
import { argumentOf, constructionOf, libraryOf, stringOf, visit } from "@x/syntax";
import type { Call, PythonClasses, Value } from "@x/syntax";
import { allKnown, enumMembers, type EnumMember } from "../../source/python-enums.js";
import { flagOf, textOf } from "../../source/values.js";

export interface EnumType {
  /** The name of its type in PostgreSQL. */
  name?: string;
  /** Absent when some are known only at run time. */
  values?: string[];
  /** The values of the Python class's members, which a query may give in place of their labels. */
  memberValues?: (string | undefined)[];
  /** Whether it is an enum of the database, where that has them. */
  isNative: boolean;
  /** Whether it comes with a CHECK where it is not native. */
  isChecked: boolean;
}

export interface ColumnType {
  /** In standard SQL. Absent when it is not known. */
  sql?: string;
  enum?: EnumType;
  /** A `TypeDecorator` may store its values as anything. */
  isConverted?: boolean;
}

/** A type that is named in upper case, such as `JSONB`, is that type of SQL. */
const GENERIC_TYPES = new Map(
  Object.entries({
    String: "varchar",
    Unicode: "varchar",
    AutoString: "varchar",
    Text: "text",
    UnicodeText: "text",
    Integer: "integer",
    SmallInteger: "smallint",
    BigInteger: "bigint",
    Numeric: "numeric",
    Float: "float",
    Double: "double precision",
    Boolean: "boolean",
    Date: "date",
    Time: "time",
    DateTime: "timestamp",
    Interval: "interval",
    LargeBinary: "blob",
    Uuid: "uuid",
    GUID: "uuid",
  }),
);

const PYTHON_TYPES = new Map(
  Object.entries({
    str: "varchar",
    EmailStr: "varchar",
    int: "integer",
    float: "float",
    Decimal: "numeric",
    bool: "boolean",
    bytes: "blob",
    date: "date",
    time: "time",
    datetime: "timestamp",
    timedelta: "interval",
    UUID: "uuid",
  }),
);

/** The labels of an enumeration are its names, unless `values_callable` is the usual `[member.value for member in type]`. */
function labelsOf(members: EnumMember[], picker: Value | undefined): string[] | undefined {
  if (!picker) return members.map(({ name }) => name);
  const read = new Set<string>();
  if (picker.kind === "function")
    visit([picker], (node) => {
      if (node.kind === "member") read.add(node.name);
    });
  return [...read].sort().join() === "map,value" ? allKnown(members.map(({ value }) => textOf(value))) : undefined;
}

function enumType(classes: PythonClasses, call: Call): EnumType {
  const [first] = call.args;
  const type = first?.kind === "type" ? first : undefined;
  const members = type && enumMembers(classes, type);
  return {
    name: stringOf(argumentOf(call, "name")) ?? type?.declaration.name.toLowerCase(),
    values: members ? labelsOf(members, argumentOf(call, "values_callable")) : allKnown(call.args.map(stringOf)),
    memberValues: members?.map(({ value }) => textOf(value)),
    isNative: !call.named.has("native_enum") || flagOf(call.named.get("native_enum")) === true,
    isChecked: flagOf(argumentOf(call, "create_constraint")) === true,
  };
}

function sizedType(name: string, call: Call | undefined): string | undefined {
  const sql =
    GENERIC_TYPES.get(name) ?? (name === name.toUpperCase() ? name.toLowerCase().replace("_", " ") : undefined);
  if (sql === undefined || !call) return sql;
  if (sql === "timestamp") return flagOf(argumentOf(call, "timezone", 0)) ? "timestamp with time zone" : sql;
  const sizes = [argumentOf(call, "length") ?? argumentOf(call, "precision", 0), argumentOf(call, "scale", 1)];
  const numbers = sizes.flatMap((size) =>
    size?.kind === "literal" && typeof size.value === "number" ? size.value : [],
  );
  return numbers.length > 0 ? `${sql}(${numbers.join(",")})` : sql;
}

/** The type that a class or an instance of one stands for. `dialect` is SQLAlchemy's name for it, and picks among variants. */
export function columnType(classes: PythonClasses, value: Value | undefined, dialect?: string): ColumnType {
  if (value?.kind !== "opaque") return value ? { isConverted: true } : {};
  const call = constructionOf(value);
  if (call?.name === "with_variant") {
    if (dialect === undefined) return { ...columnType(classes, call.receiver), isConverted: true };
    const isChosen = call.args.slice(1).some((name) => stringOf(name) === dialect);
    return columnType(classes, isChosen ? call.args[0] : call.receiver, dialect);
  }
  if (call?.name === "as_mutable") return columnType(classes, call.args[0], dialect);
  if (libraryOf(value) !== undefined && !/^(flask_)?sql(alchemy|model)$/.test(libraryOf(value) ?? ""))
    return { isConverted: true };
  if (call && value.name.toLowerCase() === "enum") return { enum: enumType(classes, call) };
  if (value.name !== "ARRAY") return { sql: sizedType(value.name, call) };
  return { sql: `${columnType(classes, call && argumentOf(call, "item_type", 0), dialect).sql ?? "text"}[]` };
}

/** The type that an annotation implies. */
export function impliedType(classes: PythonClasses, annotated: Value): ColumnType {
  if (annotated.kind === "opaque") return { sql: PYTHON_TYPES.get(annotated.name) };
  const members = annotated.kind === "type" ? enumMembers(classes, annotated) : undefined;
  if (annotated.kind !== "type" || !members) return {};
  const name = annotated.declaration.name.toLowerCase();
  const memberValues = members.map(({ value }) => textOf(value));
  return { enum: { name, values: labelsOf(members, undefined), memberValues, isNative: true, isChecked: false } };
}
