import { mermaidText } from "@x/core/report";
import type { ColumnInfo, SchemaInventory, TableInfo } from "../inventory/schema.js";

/** Mermaid takes only a word, in any script, for a type or a column, and reads PK, FK and UK as keys. */
function word(text: string): string {
  const plain = text.replace(/(?:[^\w()[\]\u00C0-\uFFFF]|[^\p{L}\p{N}\p{M}\w()[\]])+/gu, "_");
  return /^[A-Za-z_\u00C0-\uFFFF]/.test(plain) && !/^(PK|FK|UK)\b/i.test(plain) ? plain : `_${plain}`;
}

function isUnique({ columnDetails, indexDetails }: TableInfo, column: ColumnInfo): boolean {
  const isWholeKey = column.primaryKey && columnDetails.filter(({ primaryKey }) => primaryKey).length === 1;
  return (
    isWholeKey ||
    indexDetails.some(({ unique, columns }) => unique && columns.length === 1 && columns[0] === column.name)
  );
}

function attribute(table: TableInfo, column: ColumnInfo, taken: Set<string>): string {
  const { name, type, primaryKey } = column;
  let shown = word(name);
  // `a b` and `a-b` are two columns.
  for (let count = 2; shown !== name && taken.has(shown); count++) shown = `${word(name)}_${count}`;
  taken.add(shown);
  const isForeign = table.foreignKeys.some((key) => key.column === name);
  const keys = [primaryKey && "PK", isForeign && "FK", !primaryKey && isUnique(table, column) && "UK"].filter(Boolean);
  const realName = shown === name ? "" : `"${mermaidText(name)}"`;
  return `    ${[word(type ?? "unknown"), shown, keys.join(", "), realName].filter(Boolean).join(" ")}`;
}

/** An entity-relationship diagram of the tables, in Mermaid's syntax. */
export function toMermaid({ tables }: Pick<SchemaInventory, "tables">): string {
  const entity = (name: string): string => `"${mermaidText(name)}"`;
  const targetOf = (references: string): string => {
    // Both the table's name and the column's may hold a dot.
    for (let end = references.length; end > 0; end = references.lastIndexOf(".", end - 1))
      if (Object.hasOwn(tables, references.slice(0, end))) return references.slice(0, end);
    return references.replace(/\.[^.]*$/, "");
  };
  const entries = Object.entries(tables);
  const entities = entries.flatMap(([name, table]) => {
    const taken = new Set(table.columns);
    return [`  ${entity(name)} {`, ...table.columnDetails.map((column) => attribute(table, column, taken)), "  }"];
  });
  const relationships = entries.flatMap(([name, table]) =>
    table.foreignKeys.map(({ column, references }) => {
      const details = table.columnDetails.find((each) => each.name === column);
      const line = `${details?.nullable === false ? "||" : "|o"}--${details && isUnique(table, details) ? "o|" : "o{"}`;
      return `  ${entity(targetOf(references))} ${line} ${entity(name)} : "${mermaidText(column)}"`;
    }),
  );
  return `${["erDiagram", ...entities, ...relationships].join("\n")}\n`;
}
