// TypeORM's `Table`, `TableColumn`, `TableIndex` and their like, read from options and made from the catalog.
import { constant, stringOf, type Evaluator, type Value } from "@x/syntax";
import { keyNames, type QualifiedName, type Relation } from "../../catalog/relation.js";
import type { Place } from "@x/core/facts";
import { hashedName } from "../../catalog/server-names.js";
import { flagOf, isOpen, itemsOf, keyLine, option, textOf } from "../../source/values.js";
import type { ColumnSpec, Database, KeySpec } from "../../code-migrations/database.js";
import { defaultText, holedText, holedTexts, optionalText, tableName } from "../../code-migrations/script.js";

/** What an argument that is a name, or an object with one, is called. */
export function nameOf(value: Value | undefined): string {
  return holedText(value?.kind === "object" ? option(value, "name") : value);
}

export function tableOf(value: Value | undefined): QualifiedName {
  return tableName(nameOf(value), optionalText(option(value, "schema")));
}

export function columnSpec(value: Value, place: Place): ColumnSpec {
  const type = stringOf(option(value, "type"));
  const size = ["length", "precision", "scale"].flatMap((key) => textOf(option(value, key)) || []);
  const sized =
    type &&
    `${type}${size.length > 0 && !/[( ]/.test(type.replace(/^character /, "")) ? `(${size.join(",")})` : ""}${flagOf(option(value, "isArray")) ? "[]" : ""}`;
  const given = option(value, "default");
  return {
    name: nameOf(value),
    type: sized,
    nullable: flagOf(option(value, "isNullable")) === true,
    // TypeORM takes a string here for SQL.
    default: stringOf(given) ?? defaultText(given),
    generated: option(value, "asExpression")
      ? "computed"
      : flagOf(option(value, "isGenerated"))
        ? "identity"
        : undefined,
    place,
  };
}

export function keySpec(
  { dialect }: Database,
  kind: "index" | "unique" | "foreign",
  table: QualifiedName,
  value: Value | undefined,
  place: Place,
): KeySpec {
  const columns = holedTexts(option(value, "columnNames") ?? (value?.kind === "object" ? undefined : value));
  const prefix = kind === "foreign" ? "FK" : kind === "unique" && dialect !== "mysql" ? "UQ" : "IDX";
  const name =
    optionalText(option(value, "name")) ?? hashedName(prefix, table.name, columns, stringOf(option(value, "where")));
  if (kind !== "foreign")
    return {
      kind: kind === "index" && flagOf(option(value, "isUnique")) ? "unique index" : kind,
      name,
      columns,
      place,
    };
  const target = tableName(
    holedText(option(value, "referencedTableName")),
    optionalText(option(value, "referencedSchema")),
  );
  return {
    kind,
    name,
    columns,
    references: { table: target, columns: holedTexts(option(value, "referencedColumnNames")) },
    place,
  };
}

export function primaryKey(table: QualifiedName, columns: string[], place: Place): KeySpec {
  return { kind: "primary", name: hashedName("PK", table.name, columns), columns, place };
}

/** The keys that columns ask for with `isPrimary` and `isUnique`. */
export function columnKeys(table: QualifiedName, columns: readonly Value[], place: Place): KeySpec[] {
  const flagged = (flag: string): string[] => columns.filter((column) => flagOf(option(column, flag))).map(nameOf);
  const primary = flagged("isPrimary");
  const unique = flagged("isUnique").map((name): KeySpec => ({
    kind: "unique",
    name: hashedName("UQ", table.name, [name]),
    columns: [name],
    place,
  }));
  return [...(primary.length > 0 ? [primaryKey(table, primary, place)] : []), ...unique];
}

export function createTable(database: Database, value: Value | undefined, place: Place, source: string): void {
  const table = tableOf(value);
  const columns = itemsOf(option(value, "columns"));
  const keys = (key: string, kind: "index" | "unique" | "foreign"): KeySpec[] =>
    itemsOf(option(value, key)).map((item) => keySpec(database, kind, table, item, place));
  const specs = columns.map((column) =>
    columnSpec(column, { ...place, line: keyLine(source, nameOf(column), place.line) }),
  );
  database.createTable(
    table,
    specs,
    [
      ...columnKeys(table, columns, place),
      ...keys("uniques", "unique"),
      ...keys("indices", "index"),
      ...keys("foreignKeys", "foreign"),
    ],
    place,
  );
  if (isOpen(option(value, "columns"))) database.unread("not all of its columns are written out", place, table);
}

export function columnValue(evaluator: Evaluator, column: Relation["columns"][number]): Value {
  const { name, type, nullable } = column;
  return evaluator.object({
    name: constant(name),
    type: constant(type),
    isNullable: constant(nullable),
    default: constant(column.default),
  });
}

/** The members of what `getTable` gives. */
export function tableMembers(evaluator: Evaluator, table: Relation): Record<string, Value> {
  const list = (items: Value[]): Value => ({ kind: "list", items, open: table.incomplete !== undefined });
  const key = (name: string, columns: string[], more: Record<string, Value> = {}): Value =>
    evaluator.object({
      name: constant(name),
      columnNames: { kind: "list", items: columns.map(constant), open: false },
      ...more,
    });
  const indexes = (role: string): Value =>
    list(
      table.indexes
        .filter((index) => index.role === role)
        .map((index) => key(index.name, keyNames(index), { isUnique: constant(index.unique) })),
    );
  return {
    name: constant(table.name),
    columns: list(table.columns.map((column) => columnValue(evaluator, column))),
    indices: indexes("index"),
    uniques: indexes("constraint"),
    foreignKeys: list(
      table.foreignKeys.map(({ name, columns, target }) =>
        key(
          name,
          columns.map((column) => column.name),
          { referencedTableName: constant(target.name) },
        ),
      ),
    ),
  };
}
