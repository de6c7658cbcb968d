// A column that one dialect's history has and its sibling lacks.
import type { Dialect, HistoryFact } from "@x/schema-extract/facts";
import { wordsOf } from "../../names.js";
import { MESSAGES } from "../../report/database-wording.js";
import { inGap, type Mismatch } from "../../verdict/mismatch.js";
import { columnOf, hasColumn, type Stored } from "./database.js";
import { inDatabase, type User } from "./missing.js";

const NAMES: [Dialect, RegExp][] = [
  ["postgres", /postgre|\bp(g|gx|sql|gsql)\b/],
  ["mysql", /my ?sql|maria/],
  ["sqlite", /sq ?lite/],
  ["mssql", /ms ?sql|sql ?server/],
];

/** The dialect that a path or a name is for, as `store/sqlite/users.go` or `usersPostgres`. */
export function dialectNamedIn(text: string): Dialect | undefined {
  const words = wordsOf(text.replace(/SQLite/g, "Sqlite")).join(" ");
  return NAMES.find(([, name]) => name.test(words))?.[0];
}

/** Whether two histories are one schema in two dialects: their paths differ in one part, which names a dialect. */
export function areSiblings(first: HistoryFact | undefined, second: HistoryFact | undefined): boolean {
  // A program that holds the DDL of each database in its own code holds the queries for each too.
  if (!first || !second || (first.tool === "application" && first.path === second.path)) return false;
  const [left, right] = [first.path.split("/"), second.path.split("/")];
  const differing = left.flatMap((part, index) => (part === right[index] ? [] : [`${part} ${right[index]}`]));
  return (
    first.dialect !== second.dialect &&
    left.length === right.length &&
    differing.length <= 1 &&
    differing.every(dialectNamedIn)
  );
}

/** `only` is the dialect that the use is for, where it is not for all. */
export function dialectDrift(
  candidates: readonly Stored[],
  column: string,
  { phrase, place }: User,
  only: Dialect | undefined,
): Mismatch[] {
  const having = candidates.filter((stored) => hasColumn(stored, column));
  return candidates.flatMap((lacking): Mismatch[] => {
    const { history, name, gap } = lacking;
    if (!history || (only ?? history.dialect) !== history.dialect) return [];
    if (having.some((stored) => stored.name !== name || stored.history?.dialect === history.dialect)) return [];
    const sibling = having.find((stored) => areSiblings(stored.history, history));
    if (!sibling?.history) return [];
    return [
      {
        rule: "dialect-drift",
        subject: `${name}.${column}`,
        message: MESSAGES.dialectLacks(phrase, name, column, sibling.history.dialect, history.dialect, history.path),
        place,
        evidence: inDatabase(columnOf(sibling, column)?.place ?? sibling.place),
        doubts: gap ? [inGap(gap)] : [],
      },
    ];
  });
}
