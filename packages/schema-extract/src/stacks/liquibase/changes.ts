// Liquibase's change types.
import type { Place } from "@x/core/facts";
import type { ColumnSpec, KeySpec } from "../../code-migrations/database.js";
import { childrenNamed, type Element } from "./document.js";
import type { Reader } from "./reader.js";

/** These change nothing that the inventory lists. */
const UNLISTED =
  /^(insert|update|delete|load\w*Data|comment|validCheckSum|rollback|preConditions|modifySql|tagDatabase|empty|output|\w+(Sequence|Remarks|Procedure|Function|Trigger|CheckConstraint))$/;

function defaultOf(reader: Reader, { attributes }: Element): string | undefined {
  const [key, value] = [...attributes].find(([name]) => /^defaultValue(?!ConstraintName)/.test(name)) ?? [];
  const text = value && reader.expand(value);
  return key === "defaultValue" ? `'${(text ?? "").replaceAll("'", "''")}'` : text;
}

function columnSpec(reader: Reader, column: Element): ColumnSpec {
  return {
    name: reader.name(column, "name") ?? "",
    type: reader.text(column, "type"),
    nullable: !childrenNamed(column, "constraints").some(
      (constraints) => reader.text(constraints, "nullable") === "false",
    ),
    default: defaultOf(reader, column),
    generated: reader.flag(column, "autoIncrement") ? "identity" : undefined,
    place: { file: reader.file, line: column.line },
  };
}

/** What a column refers to, given as `table(column)` or in separate attributes. */
function referenceOf(reader: Reader, from: Element): KeySpec["references"] {
  const [, schema, name, columns] =
    /^(?:([^.(]+)\.)?([^(\s]+)\s*(?:\((.*)\))?/.exec(reader.text(from, "references")?.replace(/["`]/g, "") ?? "") ?? [];
  if (name !== undefined)
    return { table: { schema, name: reader.stored(name) }, columns: columns ? [reader.stored(columns.trim())] : [] };
  const table = reader.table(from, "referencedTableName", "referencedTableSchemaName");
  return table.name === "" ? undefined : { table, columns: reader.names(from, "referencedColumnNames") };
}

/** The keys that columns declare. Columns of the primary key, or under one constraint name, share a key. */
function keysOf(reader: Reader, columns: readonly Element[]): KeySpec[] {
  const keys: KeySpec[] = [];
  for (const column of columns) {
    const { name: columnName, place } = columnSpec(reader, column);
    for (const constraints of childrenNamed(column, "constraints")) {
      const add = (kind: KeySpec["kind"], nameKey: string, references?: KeySpec["references"]): void => {
        const name = reader.name(constraints, nameKey);
        const shared = keys.find(
          (key) => key.kind === kind && (kind === "primary" || (name !== undefined && key.name === name)),
        );
        if (shared && !references) shared.columns.push(columnName);
        else keys.push({ kind, name, columns: [columnName], references, place });
      };
      const references = referenceOf(reader, constraints);
      if (reader.flag(constraints, "primaryKey")) add("primary", "primaryKeyName");
      if (reader.flag(constraints, "unique")) add("unique", "uniqueConstraintName");
      if (references) add("foreign", "foreignKeyName", references);
    }
  }
  return keys;
}

export function applyChange(reader: Reader, change: Element): void {
  const { database } = reader;
  const place: Place = { file: reader.file, line: change.line };
  const name = (key: string): string => reader.name(change, key) ?? "";
  const table = reader.table(change);
  const base = reader.table(change, "baseTableName", "baseTableSchemaName");
  const columns = childrenNamed(change, "column");
  const specs = UNLISTED.test(change.name) ? [] : columns.map((column) => columnSpec(reader, column));
  const key = (kind: KeySpec["kind"], columnsKey = "columnNames"): KeySpec => ({
    kind,
    name: reader.name(change, "constraintName"),
    columns: reader.names(change, columnsKey),
    place,
  });
  switch (change.name) {
    case "sql":
    case "sqlFile": {
      const delimiter = change.attributes.get("endDelimiter")?.replace(/^\\n|\\s\*|\$$/g, "");
      const lines = reader.expand(change.text).split("\n");
      return database.execute(
        lines
          .map((line) =>
            line.trim() === delimiter
              ? ";"
              : delimiter && /^\W+$/.test(delimiter) && line.trimEnd().endsWith(delimiter)
                ? `${line.trimEnd().slice(0, -delimiter.length)};`
                : line,
          )
          .join("\n"),
        place,
      );
    }
    case "createTable":
      if (table.name === "") return database.unread("its createTable has no tableName", place);
      return database.createTable(table, specs, keysOf(reader, columns), place);
    case "dropTable":
      return database.drop("TABLE", table, place);
    case "renameTable":
      return database.renameTable(reader.table(change, "oldTableName"), reader.table(change, "newTableName"), place);
    case "createView":
      return database.createView(
        reader.table(change, "viewName"),
        /^\s*select\b/i.test(change.text) ? reader.expand(change.text) : undefined,
        [],
        false,
        place,
      );
    case "dropView":
      return database.drop("VIEW", reader.table(change, "viewName"), place);
    case "renameView":
      return database.renameTable(reader.table(change, "oldViewName"), reader.table(change, "newViewName"), place);
    case "addColumn":
      for (const spec of specs) database.addColumn(table, spec);
      return keysOf(reader, columns).forEach((columnKey) => database.addKey(table, columnKey));
    case "dropColumn":
      return [...reader.names(change, "columnName"), ...specs.map((spec) => spec.name)].forEach((dropped) =>
        database.dropColumn(table, dropped, place),
      );
    case "renameColumn":
      return database.renameColumn(table, name("oldColumnName"), name("newColumnName"), place);
    case "modifyDataType":
      return database.changeColumn(table, {
        name: name("columnName"),
        type: reader.text(change, "newDataType"),
        place,
      });
    case "addNotNullConstraint":
    case "dropNotNullConstraint":
      return database.changeColumn(table, {
        name: name("columnName"),
        nullable: change.name.startsWith("drop"),
        place,
      });
    case "addDefaultValue":
    case "dropDefaultValue":
      return database.changeColumn(table, { name: name("columnName"), default: defaultOf(reader, change), place });
    case "addAutoIncrement":
      return database.changeColumn(table, { name: name("columnName"), generated: "identity", place });
    case "dropCheckConstraint":
      return database.dropCheck(table, name("constraintName"));
    case "addPrimaryKey":
      return database.addKey(table, key("primary"));
    case "dropPrimaryKey":
      return database.dropKey(table, "index", undefined, place);
    case "addUniqueConstraint":
      return database.addKey(table, key("unique"));
    case "dropUniqueConstraint":
      return database.dropKey(table, "index", name("constraintName"), place);
    case "addForeignKeyConstraint":
      return database.addKey(base, { ...key("foreign", "baseColumnNames"), references: referenceOf(reader, change) });
    case "dropForeignKeyConstraint":
      return database.dropKey(base, "foreign", name("constraintName"), place);
    case "dropAllForeignKeyConstraints":
      return database
        .find(base)
        ?.foreignKeys.map((foreignKey) => foreignKey.name)
        .forEach((keyName) => database.dropKey(base, "foreign", keyName, place));
    case "createIndex":
      return database.addKey(table, {
        kind: reader.flag(change, "unique") ? "unique index" : "index",
        name: reader.name(change, "indexName"),
        columns: specs.map((spec) => spec.name),
        place,
      });
    case "dropIndex":
      return database.dropKey(
        database.catalog.findIndex({ schema: table.schema, name: name("indexName") })?.table ?? table,
        "index",
        name("indexName"),
        place,
      );
    default:
      if (UNLISTED.test(change.name)) return;
      database.unread(`the change ${change.name} is not known`, place);
      if (table.name !== "") database.unread(`the change ${change.name} is not known`, place, table);
  }
}
