// Brings the database from the tables of one state to those of the next, as Django's schema editor does.
import type { Place } from "@x/core/facts";
import { keyNames, type QualifiedName } from "../../catalog/relation.js";
import type { Database } from "../../code-migrations/database.js";
import { HOLE } from "../../ddl/cursor.js";
import type { ColumnPlan, IndexPlan, TablePlan } from "./tables.js";

function sameIndex(a: IndexPlan, b: IndexPlan): boolean {
  const sameColumns =
    a.columns.length === b.columns.length &&
    a.columns.every((column, at) => column.identity === b.columns[at]?.identity);
  return sameColumns && a.unique === b.unique && a.isNamed === b.isNamed && (!a.isNamed || a.name === b.name);
}

export class SchemaEditor {
  constructor(
    private readonly database: Database,
    private readonly place: Place,
  ) {}

  private addIndex(table: QualifiedName, { name, columns, unique }: IndexPlan): void {
    if (this.database.catalog.findIndex({ ...table, name })) return;
    this.database.addKey(table, {
      kind: unique ? "unique index" : "index",
      name,
      columns: columns.map((column) => column.name),
      place: this.place,
    });
  }

  /** A rename leaves an index with the name that it was made under, so it is found by its columns. */
  private dropIndex(table: QualifiedName, { name, columns, unique, isNamed }: IndexPlan): void {
    const names = columns.map((column) => column.name).join();
    const found = this.database
      .find(table)
      ?.indexes.find((index) =>
        isNamed
          ? index.name === name
          : index.role !== "primary" && index.unique === unique && keyNames(index).join() === names,
      );
    if (found) this.database.dropKey(table, "index", found.name, this.place);
  }

  private addForeignKey(table: QualifiedName, { name, references }: ColumnPlan): void {
    if (!references) return;
    const target = { table: references.table, columns: [references.column] };
    this.database.addKey(table, { kind: "foreign", columns: [name], references: target, place: this.place });
  }

  private replaceChecks(table: QualifiedName, before: ColumnPlan | undefined, after: ColumnPlan): void {
    const { database } = this;
    for (const check of before?.checks ?? []) if (!after.checks?.includes(check)) database.dropCheck(table, check.name);
    for (const check of after.checks ?? []) {
      // A change of type has taken the column's lists away.
      if (before?.checks?.includes(check) && before.type === after.type) continue;
      const condition = `${database.quote(after.name)} IN ${database.literals(check.values)}`;
      database.alter(table, `ADD CONSTRAINT ${database.quote(check.name)} CHECK (${condition})`, this.place);
    }
  }

  private alterColumn(table: QualifiedName, before: ColumnPlan, after: ColumnPlan): void {
    const { database, place } = this;
    const { name, type, nullable } = after;
    database.renameColumn(table, before.name, name, place);
    // Only what differs is changed, so that what `RunSQL` did to the column stays.
    const change = {
      ...(type !== before.type && { type: type ?? HOLE }),
      ...(nullable !== before.nullable && { nullable }),
      ...(after.default !== before.default && { default: after.default }),
    };
    if (Object.keys(change).length > 0) database.changeColumn(table, { name, place, ...change });
    if (after.references?.identity === before.references?.identity) return;
    const key = database.find(table)?.foreignKeys.find(({ columns }) => columns[0]?.name === name);
    if (key) database.dropKey(table, "foreign", key.name, place);
    this.addForeignKey(table, after);
  }

  private create({ name, columns, indexes }: TablePlan): void {
    const { database, place } = this;
    const key = columns.filter(({ primaryKey }) => primaryKey).map((column) => column.name);
    database.createTable(name, columns, key.length > 0 ? [{ kind: "primary", columns: key, place }] : [], place);
    for (const index of indexes) this.addIndex(name, index);
    for (const column of columns) {
      this.addForeignKey(name, column);
      this.replaceChecks(name, undefined, column);
    }
  }

  private alter(before: TablePlan, after: TablePlan): void {
    const { database, place } = this;
    const { name } = after;
    const keyOf = ({ columns }: TablePlan): ColumnPlan | undefined => columns.find(({ primaryKey }) => primaryKey);
    database.renameTable(before.name, name, place);
    for (const index of before.indexes)
      if (!after.indexes.some((other) => sameIndex(index, other))) this.dropIndex(name, index);
    for (const column of before.columns)
      if (!after.columns.some(({ identity }) => identity === column.identity))
        database.dropColumn(name, column.name, place);
    for (const column of after.columns) {
      const earlier = before.columns.find(({ identity }) => identity === column.identity);
      if (earlier) this.alterColumn(name, earlier, column);
      else database.addColumn(name, column);
      if (!earlier) this.addForeignKey(name, column);
      this.replaceChecks(name, earlier, column);
    }
    for (const index of after.indexes)
      if (!before.indexes.some((other) => sameIndex(index, other))) this.addIndex(name, index);
    const key = after.columns.findLast(({ primaryKey }) => primaryKey);
    if (!key || key.identity === keyOf(before)?.identity) return;
    database.dropKey(name, "index", undefined, place);
    database.addKey(name, { kind: "primary", columns: [key.name], place });
  }

  migrate(before: readonly TablePlan[], after: readonly TablePlan[]): void {
    for (const table of before.toReversed())
      if (!after.some(({ identity }) => identity === table.identity))
        this.database.drop("TABLE", table.name, this.place);
    for (const table of after) {
      const earlier = before.find(({ identity }) => identity === table.identity);
      if (earlier) this.alter(earlier, table);
      else this.create(table);
    }
  }
}
