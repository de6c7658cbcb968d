// What is written to a column, or looked for in it, against what the column admits.
import type { ColumnFact, Literal } from "@x/schema-extract/facts";
import { nearestName } from "../../names.js";
import { MESSAGES, REASONS, sqlLiteral } from "../../report/database-wording.js";
import { inGap, type Doubt, type Mismatch } from "../../verdict/mismatch.js";
import { columnOf, type Stored } from "./database.js";
import { inDatabase, type User } from "./missing.js";

/** A column as one history leaves it. */
export interface StoredColumn {
  stored: Stored;
  column: ColumnFact;
}

/** The column in each history that has it. Nothing is known of it where one of them is a view. */
export function storedColumns(candidates: readonly Stored[], name: string): StoredColumn[] {
  return candidates.flatMap((stored) => {
    const column = columnOf(stored, name);
    return column ? [{ stored, column }] : [];
  });
}

export function gapDoubts(found: readonly StoredColumn[]): Doubt[] {
  const gap = found.find(({ stored }) => stored.gap)?.stored.gap;
  return gap ? [inGap(gap)] : [];
}

export function triggerDoubts(found: readonly StoredColumn[]): Doubt[] {
  const trigger = found.find(({ stored }) => stored.table?.insertTrigger)?.stored.table?.insertTrigger;
  return trigger ? [{ id: "insert-trigger", reason: REASONS.trigger(trigger) }] : [];
}

/** Whether a new row must be given a value for it. */
export function isRequired({ stored, column }: { stored: Pick<Stored, "history">; column: ColumnFact }): boolean {
  // SQLite numbers an INTEGER PRIMARY KEY itself, and lets any other primary key be null.
  const isFilled = column.primaryKey && stored.history?.dialect === "sqlite";
  return !column.nullable && column.default === undefined && column.generated === undefined && !isFilled;
}

function refuses({ stored, column: { allowed } }: StoredColumn, value: Literal): boolean {
  if (!allowed || value === null || typeof value === "boolean") return false;
  // MySQL takes a number for a position in its enum.
  if (typeof value === "number")
    return allowed.by === "check" && !allowed.values.some((known) => Number(known) === value);
  const dialect = stored.history?.dialect;
  const fold = (text: string): string => (dialect === "mysql" || dialect === "mssql" ? text.toLowerCase() : text);
  return !allowed.values.some((known) => fold(known) === fold(value));
}

/** One mismatch for all the values that no history admits. */
export function refusedValues(
  found: readonly StoredColumn[],
  values: readonly Literal[],
  { phrase, place }: User,
): Mismatch[] {
  const [first] = found;
  const allowed = first?.column.allowed;
  if (!first || !allowed) return [];
  const [table, column] = [first.stored.name, first.column.name];
  const refused = [...new Set(values)].filter((value) => found.every((candidate) => refuses(candidate, value)));
  if (refused.length === 0) return [];
  return [
    {
      rule: "value-not-allowed",
      subject: `${table}.${column} = ${refused.map(sqlLiteral).join(", ")}`,
      message: MESSAGES.valueNotAllowed(phrase, refused, table, column, allowed),
      place,
      evidence: inDatabase(allowed.place),
      suggestion: nearestName(String(refused[0]), allowed.values),
      doubts: gapDoubts(found),
    },
  ];
}

export function refusedNull(found: readonly StoredColumn[], { place }: User): Mismatch[] {
  // A null asks for the next number, and of MySQL's TIMESTAMP for the time.
  const refusesNull = ({ stored, column }: StoredColumn): boolean =>
    !column.nullable &&
    !column.primaryKey &&
    !column.generated &&
    !(stored.history?.dialect === "mysql" && column.storage === "temporal");
  const [first] = found;
  if (!first || !found.every(refusesNull)) return [];
  const [table, column] = [first.stored.name, first.column.name];
  const doubts = [...gapDoubts(found), ...triggerDoubts(found)];
  return [
    {
      rule: "column-required",
      subject: `${table}.${column}`,
      message: MESSAGES.nullWritten(table, column),
      place,
      evidence: inDatabase(first.column.place),
      doubts,
    },
  ];
}
