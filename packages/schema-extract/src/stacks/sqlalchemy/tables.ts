// Fills the tables of a mapping from schema items. Foreign keys wait until every table is known.
import { argumentOf, fileOf, stringOf, type Call, type PythonClasses, type Value } from "@x/syntax";
import type { Place } from "@x/core/facts";
import { nestSql, tokenizeSql } from "@x/syntax/sql";
import { valueLists } from "../../ddl/checks.js";
import { HOLE } from "../../ddl/cursor.js";
import { storageOfSqlType } from "../../facts/storage.js";
import { Table, addForeignKey, type Column, type Mapping } from "../../models/mapping.js";
import type { Sources } from "../../source/sources.js";
import { placeOf } from "../../source/values.js";
import { columnType, type ColumnType } from "./column-types.js";
import { constraintsOn, schemaItem, type ColumnItem, type Constraint, type KeyItem } from "./schema-items.js";

/** The call behind a value that `Table("name", metadata, ...)` or `db.Table("name", ...)` made. */
export function tableCall(value: Value | undefined): Call | undefined {
  const call = value?.kind === "opaque" && value.name === "Table" ? value.call : undefined;
  if (!call || value?.kind !== "opaque") return undefined;
  // A name with no module came with `import *`.
  const modules =
    value.module === undefined ? fileOf(call.context).imports.map(({ module }) => module) : [value.module];
  return modules.some((module) => /^(flask_)?sql(alchemy|model)\b/.test(module)) ? call : undefined;
}

/** The arguments of a `Table` after its name and its metadata, which Flask-SQLAlchemy lets be left out. */
export function tableItems({ args }: Call): Value[] {
  const [, second] = args;
  return args.slice(second && schemaItem(second).kind !== "unknown" ? 1 : 2);
}

function addCheck(table: Table, condition: string): void {
  for (const { column: name, values } of valueLists(nestSql(tokenizeSql(condition)))) {
    const column = table.column(name.text);
    if (column) column.checkedValues = values.filter((value) => column.checkedValues?.includes(value) ?? true);
  }
}

export class TableBuilder {
  private readonly declared = new Map<Call, Table>();
  private readonly foreignKeys: { table: Table; key: KeyItem }[] = [];

  constructor(
    private readonly mapping: Mapping,
    private readonly classes: PythonClasses,
  ) {}

  addColumn(table: Table, name: string, item: ColumnItem, type: ColumnType, place: Place): Column {
    const { primaryKey, serverDefault, generated, nullable } = item;
    const hasDefault = item.hasDefault || serverDefault !== undefined || generated !== undefined;
    const text = name.includes(HOLE)
      ? this.mapping.guess(name.replaceAll(HOLE, "?"), "it is known only at run time", place)
      : { text: name };
    const column = table.addColumn(text, {
      type: type.enum ? (type.enum.name ?? "enum") : type.sql,
      storage: type.isConverted ? undefined : type.enum ? "enum" : storageOfSqlType(type.sql),
      enumValues: type.enum?.values,
      nullable: !primaryKey && (nullable ?? true),
      isNullIncidental: nullable === undefined || hasDefault,
      primaryKey,
      hasDefault,
      place,
    });
    for (const constraint of constraintsOn(item, name, table.name.text)) this.addConstraint(table, constraint);
    return column;
  }

  private addConstraint(table: Table, constraint: Constraint): void {
    if (constraint.kind === "check") return addCheck(table, constraint.sql);
    const { kind, columns, name = `${table.name.text}_${columns.join("_")}_key`, place } = constraint;
    if (kind === "foreign") this.foreignKeys.push({ table, key: constraint });
    else if (kind === "primary")
      for (const column of columns.flatMap((text) => table.column(text) ?? [])) column.primaryKey = true;
    else if (![name, ...columns].some((text) => text.includes(HOLE)))
      table.addIndex({ name, columns, unique: kind !== "index", place });
  }

  /** Whether all of them were understood. */
  addItems(table: Table, values: Value[]): boolean {
    const items = values.map(schemaItem);
    for (const item of items) {
      if (item.kind !== "column") continue;
      const type = columnType(this.classes, item.type);
      this.addColumn(table, item.name ?? HOLE, item, type, item.place);
    }
    for (const item of items) if (item.kind !== "column" && "place" in item) this.addConstraint(table, item);
    return items.every(({ kind }) => kind !== "unknown");
  }

  /** The table that a call of `Table` declares. */
  declare(call: Call): Table {
    const { mapping } = this;
    const known = this.declared.get(call);
    if (known) return known;
    const place = placeOf(call.context, call.line);
    const text = stringOf(call.args[0]);
    const name =
      text === undefined ? mapping.guess("?", "the table's name is known only at run time", place) : { text };
    const table = mapping.addTable(name, place, { kind: "join-table", schema: stringOf(argumentOf(call, "schema")) });
    this.declared.set(call, table);
    const isReflected = call.named.has("autoload_with") || call.named.has("autoload");
    if (!this.addItems(table, tableItems(call)) || isReflected)
      mapping.unresolved(
        { name: name.text, place, table, properties: [] },
        "some of its columns are known only at run time",
        place,
      );
    return table;
  }

  /** The columns that a foreign key refers to. Those of a table that no model has are stand-ins. */
  private targetsOf({ references, attribute, place }: KeyItem, sources: Sources): Column[] {
    const { models, tables } = this.mapping;
    const nearest = <T extends { place: Place }>(candidates: T[]): T | undefined =>
      sources.closest(
        candidates.map((found) => ({ found, file: found.place.file })),
        place.file,
      )[0]?.found;
    if (!references || references.table.name.includes(HOLE)) {
      const [model, member] = attribute?.split(".").slice(-2) ?? [];
      return (
        nearest(models.filter(({ name }) => name === model))?.properties.find(({ name }) => name === member)?.columns ??
        []
      );
    }
    const { name: text, schema } = references.table;
    const table =
      nearest(tables.filter(({ name }) => name.text === text)) ?? Object.assign(new Table({ text }, place), { schema });
    return references.columns.map(
      (name) => table.column(name) ?? { name: { text: name }, table, nullable: false, place },
    );
  }

  linkForeignKeys(sources: Sources): void {
    for (const { table, key } of this.foreignKeys) {
      for (const [index, target] of this.targetsOf(key, sources).entries()) {
        const column = table.column(key.columns[index] ?? "");
        if (!column) continue;
        column.type ??= target.type;
        addForeignKey(column, target);
      }
    }
  }
}
