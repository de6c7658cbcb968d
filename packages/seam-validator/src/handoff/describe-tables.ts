import { markdownCode } from "@x/core/report";
import type { ColumnInfo } from "@x/schema-extract";
import type { SchemaFacts } from "@x/schema-extract/facts";
import { foldName } from "../names.js";
import type { KnownTable } from "../schema/catalog.js";
import { describeValues } from "./describe-values.js";

function columnLine(schema: SchemaFacts, table: KnownTable, column: ColumnInfo, isNew: boolean): string {
  const references =
    table.info?.foreignKeys
      .filter((key) => key.column === column.name)
      .map((key) => `references ${markdownCode(key.references)}`) ?? [];
  const properties =
    column.properties
      ?.filter((property) => foldName(property.replace(/^[^.]*\./, "")) !== foldName(column.name))
      .map((property) => `mapped by ${markdownCode(property)}`) ?? [];
  const facts = [
    column.type,
    column.primaryKey ? "primary key" : column.nullable ? "nullable" : "not null",
    ...describeValues(schema, table, column.name),
    ...references,
    ...properties,
    isNew && `new in ${column.sourceFile}`,
  ];
  return `- ${markdownCode(column.name)}: ${facts.filter(Boolean).join(", ")}`;
}

/** The verified tables, as Markdown for the next agent. `isOwn` tells whether a `file:line` is in an artifact. */
export function describeTables(
  schema: SchemaFacts,
  tables: readonly KnownTable[],
  isOwn: (place: string) => boolean,
): string[] {
  if (tables.length === 0) return ["Verified database schema: the artifacts change no table, and the plan names none."];
  const sections = tables.flatMap((table) => {
    const { info, models, place } = table;
    // A file of models holds old tables along with new ones.
    const isOwnTable = isOwn(place);
    const isNew = isOwnTable && !info?.fromModels;
    const mapped = models
      .filter(({ kind }) => kind !== "join-table")
      .map(({ name, sourceFile }) => `; model ${markdownCode(name)}, ${sourceFile}`);
    const indexes =
      info?.indexDetails.map(
        ({ name, columns, unique }) =>
          `${markdownCode(name)} (${unique ? "unique: " : ""}${columns.map(markdownCode).join(", ")})`,
      ) ?? [];
    const gone = info?.formerColumns.filter(({ sourceFile }) => isOwn(sourceFile)) ?? [];
    return [
      "",
      `${isNew ? "New table" : "Table"} ${markdownCode(table.name)} (${place}${mapped.join("")})`,
      ...(info?.columnDetails.map((column) =>
        columnLine(schema, table, column, !isOwnTable && isOwn(column.sourceFile)),
      ) ?? table.columns.map((column) => `- ${markdownCode(column)}`)),
      ...(indexes.length > 0 ? [`- Indexes: ${indexes.join(", ")}`] : []),
      ...gone.map(
        ({ name, renamedTo, sourceFile }) =>
          `- Gone: ${markdownCode(name)}, ${renamedTo === undefined ? "dropped" : `renamed to ${markdownCode(renamedTo)}`} in ${sourceFile}`,
      ),
      ...(table.incomplete === undefined ? [] : [`- It may have more columns: ${table.incomplete}`]),
    ];
  });
  return ["Verified database schema: the tables that the artifacts change or the plan uses.", ...sections];
}
