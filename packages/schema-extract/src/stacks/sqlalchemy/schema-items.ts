// The columns, keys and checks that a `Table`, a model or an Alembic operation is given.
import { argumentOf, constructionOf, dottedName, findArgument, stringOf, type Call, type Value } from "@x/syntax";
import type { Place } from "@x/core/facts";
import type { KeySpec } from "../../code-migrations/database.js";
import { holedText, holedTexts, optionalText, tableName } from "../../code-migrations/script.js";
import { HOLE } from "../../ddl/cursor.js";
import { flagOf, itemsOf, placeOf } from "../../source/values.js";

export interface ColumnItem {
  kind: "column";
  /** Absent in a model, where it goes by the name of its attribute. */
  name?: string;
  /** The name under which `table.c` has it. */
  key?: string;
  type?: Value;
  /** Absent when it is left to the default. */
  nullable?: boolean;
  primaryKey: boolean;
  unique: boolean;
  index: boolean;
  serverDefault?: Value;
  /** SQLAlchemy gives it a value when an insert does not. */
  hasDefault: boolean;
  generated?: "identity" | "computed";
  /** Keys have no columns here, since they are on this one. */
  constraints: Constraint[];
  place: Place;
}

export interface KeyItem extends KeySpec {
  /** The target of a foreign key that is written as `Owner.id`. */
  attribute?: string;
}

export type Constraint = KeyItem | { kind: "check"; name?: string; sql: string; place: Place };

export type SchemaItem = ColumnItem | Constraint | { kind: "unknown" | "other" };

/** Calls that give back their argument as SQL. */
const SQL_WRAPPERS = new Set(["text", "DDL", "literal_column", "column", "f", "conv", "quoted_name"]);

/** The string inside `text("...")`, `op.f("...")` or `text("...").bindparams(...)`. */
export function unwrapped(value: Value | undefined): Value | undefined {
  const call = value?.kind === "opaque" ? value.call : undefined;
  if (call && ["bindparams", "execution_options", "columns"].includes(call.name)) return unwrapped(call.receiver);
  return call && SQL_WRAPPERS.has(call.name) ? unwrapped(call.args[0]) : value;
}

export const nameOf = (value: Value | undefined): string | undefined => optionalText(unwrapped(value));

export const namesOf = (values: Value[]): string[] => values.map((value) => holedText(unwrapped(value)));

/** The target of `ForeignKey("billing.users.id")`, or of several of those in one table. */
export function referenceTo(targets: string[]): NonNullable<KeySpec["references"]> {
  const [first = HOLE] = targets;
  return {
    table: tableName(first.includes(".") ? first.slice(0, first.lastIndexOf(".")) : first),
    columns: targets
      .filter((target) => target.includes("."))
      .map((target) => target.slice(target.lastIndexOf(".") + 1)),
  };
}

function constraintOf(call: Call): Constraint | undefined {
  const { args } = call;
  const place = placeOf(call.context, call.line);
  const name = nameOf(argumentOf(call, "name"));
  switch (call.name) {
    case "PrimaryKeyConstraint":
      return { kind: "primary", name, columns: namesOf(args), place };
    case "UniqueConstraint":
      return { kind: "unique", name, columns: namesOf(args), place };
    case "Index": {
      const kind = flagOf(argumentOf(call, "unique")) ? "unique index" : "index";
      return { kind, name: nameOf(args[0]), columns: namesOf(args.slice(1)), place };
    }
    case "ForeignKey": {
      const references = referenceTo([holedText(argumentOf(call, "column", 0))]);
      const written = findArgument(call.node, "column", 0);
      return { kind: "foreign", name, columns: [], references, attribute: written && dottedName(written), place };
    }
    case "ForeignKeyConstraint": {
      const references = referenceTo(holedTexts(argumentOf(call, "refcolumns", 1)));
      return { kind: "foreign", name, columns: namesOf(itemsOf(argumentOf(call, "columns", 0))), references, place };
    }
    case "CheckConstraint":
      return {
        kind: "check",
        name: nameOf(argumentOf(call, "name", 1)),
        sql: holedText(unwrapped(argumentOf(call, "sqltext", 0))),
        place,
      };
    default:
      return undefined;
  }
}

/** `Column("name", type, *items, **options)`, where the name and the type may be left out, or the same of `mapped_column`. */
export function columnItem(call: Call): ColumnItem {
  const [first] = call.args;
  // A name that is known only at run time is a variable, where a type would be a class or come from a library.
  const isVariable = first?.kind === "opaque" && !first.module && !/^[A-Z]/.test(first.name);
  const isNamed = first?.kind === "literal" || first?.kind === "text" || isVariable;
  const rest = call.args.slice(isNamed ? 1 : 0).map((value) => ({ value, made: constructionOf(value) }));
  const has = (name: string): boolean => rest.some(({ made }) => made?.name === name);
  const constraints = rest.flatMap(({ made }) => (made && constraintOf(made)) ?? []);
  const [type] = rest.filter(
    ({ made }) => !made || !(constraintOf(made) ?? ["Identity", "Computed", "Sequence"].includes(made.name)),
  );
  const option = (name: string): boolean | undefined => flagOf(argumentOf(call, name));
  return {
    kind: "column",
    name: nameOf(isNamed ? first : argumentOf(call, "name")),
    key: stringOf(argumentOf(call, "key")),
    type: argumentOf(call, "type_") ?? type?.value,
    nullable: option("nullable"),
    primaryKey: option("primary_key") === true,
    unique: option("unique") === true,
    index: option("index") === true,
    serverDefault: argumentOf(call, "server_default"),
    hasDefault:
      ["default", "insert_default", "default_factory"].some((name) => argumentOf(call, name)) || has("Sequence"),
    generated: has("Computed") ? "computed" : has("Identity") || option("autoincrement") ? "identity" : undefined,
    constraints,
    place: placeOf(call.context, call.line),
  };
}

export function schemaItem(value: Value): SchemaItem {
  const call = constructionOf(value);
  if (call?.name === "Column" || call?.name === "mapped_column") return columnItem(call);
  if (call?.name === "ExcludeConstraint") return { kind: "other" };
  return (call && constraintOf(call)) ?? { kind: "unknown" };
}

/** The keys and checks that the options of a column make. */
export function constraintsOn(column: ColumnItem, name: string, table: string): Constraint[] {
  const { place, index, unique } = column;
  const declared = column.constraints.map((item) => (item.kind === "check" ? item : { ...item, columns: [name] }));
  if (index)
    return [
      ...declared,
      { kind: unique ? "unique index" : "index", name: `ix_${table}_${name}`, columns: [name], place },
    ];
  return unique ? [...declared, { kind: "unique", columns: [name], place }] : declared;
}
