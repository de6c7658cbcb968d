import type { Dialect } from "../facts/tables.js";

const LARGE_SCRIPT = 2 ** 20;
const INSERT_OF_VALUES = /^INSERT INTO [^']{1,2000}?VALUES ?\(/i;

function isWholeInsert(line: string, dialect: Dialect): boolean {
  if (!line.endsWith(");") || !INSERT_OF_VALUES.test(line)) return false;
  const quotes = (dialect === "mysql" ? line.replace(/\\./g, "") : line).replace(/[^']+/g, "");
  return quotes.length % 2 === 0;
}

/**
 * A dump's rows say nothing of its schema, and as tokens take many times their size. In a large script, each run of
 * one-line INSERTs is cut to a stand-in statement and blank lines, so that lines keep their numbers.
 */
export function withoutBulkRows(text: string, dialect: Dialect): string {
  if (text.length < LARGE_SCRIPT) return text;
  let isInRun = false;
  return text.replace(/[^\n]+/g, (line) => {
    const wasInRun = isInRun;
    isInRun = isWholeInsert(line, dialect);
    return !isInRun ? line : wasInRun ? "" : "SELECT 1;";
  });
}
