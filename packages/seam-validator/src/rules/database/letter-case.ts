// In PostgreSQL `createdAt` and `"createdAt"` are two names.
import type { HistoryFact, Query, Spelling } from "@x/schema-extract/facts";
import type { Stored } from "./database.js";

const POSTGRES_TYPE = /serial|jsonb|timestamptz|with time zone|bytea|^uuid$|\[\]$/;

/** SQL that shows no dialect is replayed as PostgreSQL, and may well be SQLite's, where case does not count. */
function isSurelyPostgres({ dialect, tool, tables }: HistoryFact): boolean {
  if (dialect !== "postgres") return false;
  return (
    tool === "prisma" ||
    Object.values(tables).some(({ columns }) => columns.some(({ type }) => POSTGRES_TYPE.test(type ?? "")))
  );
}

const lastPart = (name: string): string => name.replace(/^.*\./, "");

/** The stored name that a use misses by its case alone. `namesOf` gives a table's own name, or its columns. */
export function missedByCase(
  query: Query,
  { name, spelling }: { name: string; spelling?: Spelling },
  candidates: readonly Stored[],
  namesOf: (stored: Stored) => readonly string[],
): string | undefined {
  if (spelling === undefined || query.isRespelt) return undefined;
  const sought = spelling === "quoted" ? lastPart(name) : lastPart(name).toLowerCase();
  if (candidates.some((stored) => namesOf(stored).includes(sought))) return undefined;
  const names = candidates.flatMap(namesOf).map(lastPart);
  if (names.includes(sought)) return undefined;
  const caseCounts = candidates.every(
    ({ history, gap }) => history && !gap && (query.dialect === "postgres" || isSurelyPostgres(history)),
  );
  return caseCounts ? names.find((stored) => stored.toLowerCase() === sought.toLowerCase()) : undefined;
}
