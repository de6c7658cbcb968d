import type { ColumnInfo, Incomplete, SchemaInventory, TableInfo } from "@x/schema-extract";
import * as z from "zod";
import { files, paths, unreadable } from "../fields.js";
import { filtered, listDiagnostics, mentions } from "../filters.js";
import { defineTool } from "../tool.js";

const lines = z.array(z.string()).optional();

const table = z.object({
  name: z.string(),
  kind: z.enum(["view", "collection"]).optional(),
  source: z.string(),
  columns: lines.describe("Each as `name type`, then its constraints"),
  indexes: lines,
  formerColumns: lines,
  fromModels: z.boolean().optional().describe("No migration creates it"),
  incomplete: z.string().optional().describe("Why it may have other columns"),
});
type Table = z.output<typeof table>;

function explain({ reason, file, line }: Incomplete): string {
  return `${reason} (${line === undefined ? file : `${file}:${line}`})`;
}

/** A line like SQL's takes a fifth of the room of the inventory's record, and any model reads it. */
function describeColumn(
  { foreignKeys }: TableInfo,
  { name, type, nullable, primaryKey, properties }: ColumnInfo,
): string {
  return [
    name,
    type,
    primaryKey ? "primary key" : !nullable && "not null",
    ...foreignKeys.filter(({ column }) => column === name).map(({ references }) => `references ${references}`),
    properties?.length && `mapped by ${properties.join(", ")}`,
  ]
    .filter(Boolean)
    .join(" ");
}

function describeTable(name: string, info: TableInfo, column: readonly string[] | undefined): Table {
  const isWanted = (candidate: { name: string }): boolean => mentions(candidate.name, column);
  const indexes = info.indexDetails
    .filter(({ columns }) => mentions(columns.join(" "), column))
    .map((index) => `${index.name}${index.unique ? " unique" : ""} (${index.columns.join(", ")})`);
  const former = info.formerColumns
    .filter(isWanted)
    .map((old) => `${old.name} was ${old.renamedTo ? `renamed to ${old.renamedTo}` : "dropped"} at ${old.sourceFile}`);
  return {
    name,
    source: `${info.sourceFile}:${info.line}`,
    columns: info.columnDetails.filter(isWanted).map((described) => describeColumn(info, described)),
    indexes: indexes.length > 0 ? indexes : undefined,
    formerColumns: former.length > 0 ? former : undefined,
    fromModels: info.fromModels,
    incomplete: info.incomplete && explain(info.incomplete),
  };
}

function describeAll({ tables, collections, views }: SchemaInventory, column: readonly string[] | undefined): Table[] {
  return [
    ...Object.entries(tables).map(([name, info]) => describeTable(name, info, column)),
    ...Object.entries(collections).map(([name, info]): Table => ({
      ...describeTable(name, info, column),
      kind: "collection",
    })),
    ...Object.entries(views).map(([name, view]): Table => ({
      name,
      kind: "view",
      source: `${view.sourceFile}:${view.line}`,
      columns: view.columns?.filter((viewColumn) => mentions(viewColumn, column)),
      incomplete: view.columns ? undefined : "its query does not show all of its columns",
    })),
  ];
}

export const extractSchema = defineTool({
  name: "extract_schema",
  title: "Extract the database schema",
  description:
    "Lists the tables and columns that the project's migrations and ORM models really define. Use it before writing a query or a model. In a large project, ask for `namesOnly` first, then for the tables you need.",
  input: {
    table: z.array(z.string()).optional().describe("Lists only the tables whose name holds one of these"),
    column: z.array(z.string()).optional().describe("Lists only the columns whose name holds one of these"),
    namesOnly: z.boolean().optional().describe("Lists the tables' names and nothing else of them"),
    from: z.enum(["migrations", "models"]).optional().describe("Default: both"),
    dialect: z.enum(["postgres", "mysql", "sqlite", "mssql"]).optional().describe("Default: detected"),
    paths,
    files,
  },
  paths: (input) => [...(input.paths ?? []), ...Object.keys(input.files ?? {})],
  head: {
    totals: z.object({ tables: z.number(), models: z.number(), diagnostics: z.number() }),
    histories: z.array(
      z.object({
        path: z.string(),
        tool: z.string(),
        dialect: z.string(),
        incomplete: z.string().optional().describe("Why it may create other tables"),
      }),
    ),
  },
  lists: { names: lines, tables: z.array(table).optional(), diagnostics: unreadable },
  async answer({ table: wanted, column, namesOnly, from, dialect, ...source }, call) {
    const library = await import("@x/schema-extract");
    const inventory = await library.extractSchema({
      ...call.run,
      paths: source.paths,
      files: source.files,
      from,
      dialect,
    });
    const all = describeAll(inventory, column);
    // A table whose columns are not all known may have the one that is wanted.
    const mayHaveColumn = (candidate: Table): boolean =>
      !column?.length || Boolean(candidate.columns?.length || candidate.formerColumns || candidate.incomplete);
    const tables = filtered(
      call,
      "tables",
      all,
      (candidate) => mentions(candidate.name, wanted) && mayHaveColumn(candidate),
    );
    if (column?.length) call.note("Only the columns that match `column` are listed.");
    return {
      totals: { tables: all.length, models: inventory.models.length, diagnostics: inventory.diagnostics.length },
      histories: inventory.histories.map((history) => ({
        ...history,
        incomplete: history.incomplete && explain(history.incomplete),
      })),
      ...(namesOnly ? { names: tables.map(({ name }) => name) } : { tables }),
      diagnostics: listDiagnostics(call, inventory.diagnostics),
    };
  },
});
