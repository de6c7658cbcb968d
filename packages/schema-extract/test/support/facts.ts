import { openSourceTree } from "@x/core/files";
import { readSchema, type ColumnFact, type ReadSchemaOptions, type SchemaFacts } from "@x/schema-extract/facts";

export const factsOf = (files: Record<string, string>, options: ReadSchemaOptions = {}) =>
  readSchema(openSourceTree({ files }), options);

/** A column as `name storage =default generated (values)`. */
export const columnLine = ({ name, storage, default: fallback, generated, allowed }: ColumnFact) =>
  [name, storage, fallback && `=${fallback}`, generated, allowed && `(${allowed.values.join()})`]
    .filter(Boolean)
    .join(" ");

/** Each table's column names, with `?` in front when it is incomplete. */
export const columnsOf = ({ tables }: Pick<SchemaFacts, "tables">) =>
  Object.fromEntries(
    Object.entries(tables).map(([name, { columns, incomplete }]) => [
      name,
      (incomplete ? "? " : "") + columns.map((column) => column.name).join(" "),
    ]),
  );

export const gapsOf = ({ gaps }: SchemaFacts) =>
  gaps.map(
    ({ kind, scope, place }) => `${kind} ${place.file}:${place.line} ${"table" in scope ? scope.table : scope.of}`,
  );
