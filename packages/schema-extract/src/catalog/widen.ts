// Makes one table stand for two definitions of it, of which either may be the real one.
import { storageOfSqlType } from "../facts/storage.js";
import type { Catalog } from "./catalog.js";
import type { Column, Relation } from "./relation.js";

type Definition = Pick<Relation, "columns" | "checks" | "incomplete">;

const listsOf = ({ checks }: Definition, column: Column): Relation["checks"][number]["lists"] =>
  checks.flatMap(({ lists }) => lists.filter((list) => list.column === column));

/** Has the table accept whatever `other` would. Returns the columns that it gained, and those that `other` lacks. */
export function widen(catalog: Catalog, table: Relation, other: Definition): { gained: Column[]; extra: Column[] } {
  const extra = table.columns.filter(({ name }) => !catalog.named(other.columns, name));
  for (const column of extra) column.nullable = true;
  const gained: Column[] = [];
  for (const theirs of other.columns) {
    const column = catalog.column(table, theirs.name);
    if (!column) gained.push({ ...theirs, nullable: true, dropped: undefined });
    if (!column || column === theirs) continue;
    column.nullable ||= theirs.nullable;
    column.default ??= theirs.default;
    column.generated ??= theirs.generated;
    const isAlike =
      storageOfSqlType(column.type) === storageOfSqlType(theirs.type) && !column.type?.startsWith("enum(");
    if (!isAlike && column.type !== theirs.type) column.type = null;
    const allowed = listsOf(other, theirs).flatMap(({ values }) => values);
    for (const list of listsOf(table, column)) list.values = [...new Set([...list.values, ...allowed])];
    if (allowed.length === 0)
      for (const check of table.checks) check.lists = check.lists.filter((list) => list.column !== column);
  }
  table.columns.push(...gained);
  table.incomplete ??= other.incomplete;
  return { gained, extra };
}
