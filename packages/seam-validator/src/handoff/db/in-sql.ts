import type { Span } from "../../plan/wording.js";
import { SYSTEM_COLUMN, readSql } from "@x/schema-extract/facts";
import type { SchemaMention } from "./mention.js";

const SYSTEM_TABLE = /^(pg_|information_schema\.|sqlite_|sys\.)/i;
const BRACKETED_NAME = /\[\w+\]\.|\b(from|join|into|update)\s+\[/i;

const withoutDefaultSchema = (table: string): string => table.replace(/^(public|dbo|main)\./i, "");

/** `spanAt` places an offset of the SQL in the plan's item. JPQL is read too. */
export function sqlMentions(sql: string, spanAt: (offset: number) => Span): SchemaMention[] {
  const plain = sql
    .replace(/(?<=\bjoin\s)fetch\b/gi, (word) => " ".repeat(word.length))
    .replace(/<[\w-]+>/g, (placeholder) => "?".padEnd(placeholder.length));
  const { tables, columns } = readSql(plain, BRACKETED_NAME.test(sql) ? "mssql" : undefined);
  // JPQL joins a relation of an alias, `l.book`, where SQL would have a schema and a table.
  const aliases = new Set(
    [...plain.matchAll(/\b(?:from|join)\s+[\w.]+\s+(?:as\s+)?(\w+)/gi)].map(([, alias]) => alias),
  );
  const isUnlisted = (table: string): boolean =>
    SYSTEM_TABLE.test(table) || (table.includes(".") && aliases.has(table.split(".")[0]));
  return [
    ...tables.map(({ name, offset }) => ({
      ...spanAt(offset),
      tables: [withoutDefaultSchema(name)],
      optional: isUnlisted(name),
    })),
    ...columns.map(({ name, tables: owners, open, offset }) => ({
      ...spanAt(offset),
      tables: owners.map(withoutDefaultSchema),
      column: name,
      optional: open || SYSTEM_COLUMN.test(name) || owners.some(isUnlisted),
    })),
  ];
}
