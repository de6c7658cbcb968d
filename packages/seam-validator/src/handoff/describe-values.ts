// What the next agent must know to write a column: whether it needs a value, and which values it takes.
import { formatPlace } from "@x/core/facts";
import { markdownCode } from "@x/core/report";
import { entryOf, type SchemaFacts } from "@x/schema-extract/facts";
import { sqlLiteral } from "../report/database-wording.js";
import { isRequired } from "../rules/database/values.js";
import type { KnownTable } from "../schema/catalog.js";

/** As in "default `'calm'`" and "one of `'calm'`, `'wild'`". */
export function describeValues(schema: SchemaFacts, { name, place }: KnownTable, columnName: string): string[] {
  const sources = [
    ...schema.histories.map((history) => ({ history, table: entryOf(history.tables, name) })),
    { history: undefined, table: entryOf(schema.tables, name) },
  ];
  const { history, table } = sources.find((source) => source.table && formatPlace(source.table.place) === place) ?? {};
  const column = table?.columns.find((candidate) => candidate.name === columnName);
  if (!column) return [];
  const { generated, default: fallback, allowed, storage } = column;
  const values = allowed?.values.map((value) =>
    markdownCode(storage === "integer" || storage === "decimal" ? value : sqlLiteral(value)),
  );
  return [
    isRequired({ stored: { history }, column }) && !table?.insertTrigger && "required on insert",
    generated && "generated",
    !generated && fallback !== undefined && (fallback === "…" ? "has a default" : `default ${markdownCode(fallback)}`),
    values && `one of ${values.join(", ")}`,
  ].filter((fact) => typeof fact === "string");
}
