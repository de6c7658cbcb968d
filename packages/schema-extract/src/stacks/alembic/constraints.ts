// The operations that take a CHECK, or the values of an enum, away. A list that outlived its constraint would refuse good rows.
import { argumentOf, stringOf, type Call } from "@x/syntax";
import type { Place } from "@x/core/facts";
import type { QualifiedName } from "../../catalog/relation.js";
import type { Database } from "../../code-migrations/database.js";
import { stringsOf } from "../../source/values.js";

/** A naming convention may have made `kinds` into `ck_pets_kinds`. A name that fits no check may be that of any. */
export function dropCheck(database: Database, table: QualifiedName, name: string): void {
  const checks = database.find(table)?.checks ?? [];
  const alike = checks.filter((check) => name.endsWith(`_${check.name}`) || check.name.endsWith(`_${name}`));
  const [found, other] = checks.some((check) => check.name === name) ? [{ name }] : alike;
  if (found && !other) database.dropCheck(table, found.name);
  else for (const check of checks) check.lists = [];
}

/** Whether a batch on SQLite does this operation by copying the table, which leaves out its unnamed checks. */
export function copiesTable(batch: Call, operation: string): boolean {
  return (
    stringOf(argumentOf(batch, "recreate", 2)) === "always" ||
    !["add_column", "create_index", "drop_index", "f", "execute"].includes(operation)
  );
}

export function dropUnnamedChecks(database: Database, table: QualifiedName): void {
  for (const check of database.find(table)?.checks ?? []) if (check.isServerNamed) check.lists = [];
}

/** `op.sync_enum_values(schema, name, values, columns)`, of alembic-postgresql-enum. */
export function syncEnum({ catalog }: Database, call: Call, place: Place): void {
  const name = stringOf(argumentOf(call, "enum_name", 1));
  const values = name === undefined ? undefined : stringsOf(argumentOf(call, "new_values", 2));
  for (const type of catalog.types.values())
    if (type.name === (name ?? type.name)) Object.assign(type, { values, place });
}
