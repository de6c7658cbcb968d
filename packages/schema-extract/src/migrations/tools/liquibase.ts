import type { Dialect } from "../../facts/tables.js";
import { dialectNamed } from "../../source/dialect.js";
import { wholeFile, type MigrationTool } from "./tool.js";

const FORMATTED_SQL = /^\s*--\s*liquibase formatted sql/i;

/** Whether a `dbms` list, such as `mysql, h2` or `!oracle`, includes the dialect. */
export function isForDialect(dbms: string | undefined, dialect: Dialect): boolean {
  const names = dbms?.trim().split(/\s*,\s*/) ?? ["all"];
  const isExcluded = names.some((name) => name.startsWith("!") && dialectNamed(name.slice(1)) === dialect);
  return !isExcluded && names.some((name) => name === "all" || name.startsWith("!") || dialectNamed(name) === dialect);
}

/** Formatted SQL without its rollbacks and its changesets for other databases. A changeset needs no closing `;`. */
export function changesetsFor(text: string, dialect: Dialect): string {
  if (!FORMATTED_SQL.test(text)) return text;
  let applies = true;
  const lines = text.split("\n").map((line) => {
    if (!/^\s*--\s*changeset\b/i.test(line)) return applies ? line : "";
    applies = isForDialect(/\bdbms:"?([^\s"]+)/i.exec(line)?.[1], dialect);
    return dialect === "mssql" ? "GO" : ";";
  });
  return lines.join("\n");
}

/** Formatted SQL files that no changelog names run in the order of their names. */
export const liquibase: MigrationTool = {
  read: ({ files }) =>
    files.some(({ text }) => FORMATTED_SQL.test(text)) ? { tool: "liquibase", steps: files.map(wholeFile) } : undefined,
};
