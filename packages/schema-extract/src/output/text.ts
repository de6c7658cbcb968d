import { paint, summarize, terminalText } from "@x/core/report";
import { countOf } from "@x/core/text";
import type { SchemaInventory, TableInfo } from "../inventory/schema.js";
import type { Incomplete } from "../facts/tables.js";

const oneLine = (text: string): string => terminalText(text).replaceAll("\n", "\\n");

function incompleteNote({ reason, file, line }: Incomplete): string {
  return `incomplete: ${reason} (${file}${line === undefined ? "" : `:${line}`})`;
}

function tableRows({ columnDetails, indexDetails, foreignKeys, incomplete }: TableInfo): string[] {
  const widest = (texts: string[]): number =>
    texts.reduce((width, { length }) => Math.max(width, Math.min(length, 40)), 0);
  const nameWidth = widest(columnDetails.map(({ name }) => name));
  const typeWidth = widest(columnDetails.map(({ type }) => type ?? ""));
  const columns = columnDetails.map(({ name, type, nullable, primaryKey }) => {
    const targets = foreignKeys.filter(({ column }) => column === name).map(({ references }) => `-> ${references}`);
    const notes = [primaryKey ? "primary key" : nullable ? "" : "not null", ...targets].filter(Boolean);
    return `${name.padEnd(nameWidth)}  ${(type ?? "").padEnd(typeWidth)}  ${notes.join(" ")}`.trimEnd();
  });
  const indexes = indexDetails.map(
    ({ name, unique, columns: keys }) => `${unique ? "unique " : ""}index ${name} (${keys.join(", ")})`,
  );
  return [...columns, ...indexes, ...(incomplete ? [incompleteNote(incomplete)] : [])];
}

/** The tables and views, then the diagnostics, then what was read. */
export function toText(
  { tables, views, collections, histories, models, diagnostics }: SchemaInventory,
  renderedDiagnostics: string,
  color: boolean,
): string {
  const block = (title: string, { sourceFile, line }: { sourceFile: string; line: number }, rows: string[]): string =>
    `${paint("bold", oneLine(title), color)}  ${paint("dim", oneLine(`${sourceFile}:${line}`), color)}\n${rows.map((row) => `  ${oneLine(row)}\n`).join("")}\n`;
  const sources = histories.map(({ path, tool, dialect, files, incomplete }) =>
    oneLine(
      `${path}: ${tool}, ${dialect}, ${countOf(files.length, "file")}${incomplete ? `; ${incompleteNote(incomplete)}` : ""}`,
    ),
  );
  const orms = [...new Set(models.map(({ orm }) => orm))].map(
    (orm) =>
      `${orm}: ${countOf(models.filter((model) => model.orm === orm && model.kind !== "join-table").length, "model")}`,
  );
  const total = `${countOf(Object.keys(tables).length, "table")}, ${countOf(Object.keys(views).length, "view")}; ${summarize(diagnostics)}`;
  return [
    ...Object.entries(tables).map(([name, table]) => block(name, table, tableRows(table))),
    ...Object.entries(collections).map(([name, table]) => block(`${name} (collection)`, table, tableRows(table))),
    ...Object.entries(views).map(([name, view]) =>
      block(`${name} (${view.materialized ? "materialized " : ""}view)`, view, [
        view.columns?.join(", ") ?? "columns unknown",
      ]),
    ),
    renderedDiagnostics,
    ...[...sources, ...orms, total].map((line) => `${line}\n`),
  ].join("");
}
