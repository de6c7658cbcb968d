// A plan's DDL as a history of migrations, which the schema extractor replays.
import { groupBy, unique } from "@x/core/collections";
import type { PlanItem } from "../read/items.js";

export interface Statement {
  item: PlanItem;
  /** Its offset in the item. */
  start: number;
  text: string;
  /** In lower case, without quotes. */
  table: string;
  /** The table as the statement spells it. */
  spelt: string;
  isAlter: boolean;
}

export const DDL_FOLDER: string = "plan-ddl/migrations";

/** A statement runs to its semicolon, or to the end of the string that holds it. */
const DDL = /\b(CREATE|ALTER) TABLE\s+(?:IF (?:NOT )?EXISTS\s+)?(?:ONLY\s+)?([\w."[\]]+)((?:[^;`']|'[^'\n;]*')*)/gi;
const GIVEN_UP = /\b(?:RENAME\s+(?:COLUMN\s+)?(?="?\w+"?\s+TO\b)|DROP\s+COLUMN\s+(?:IF EXISTS\s+)?)("?\w+"?)/gi;
const ADDED = /\b(?:ADD\s+(?:COLUMN\s+)?(?:IF NOT EXISTS\s+)?|TO\s+)("?\w+"?)/gi;

const columnsIn = (text: string, clause: RegExp): string[] =>
  [...text.matchAll(clause)].map(([, column = ""]) => column);

/** Those that are written out in full, less a rollback: one that takes away a column that the plan has just added. */
export function readStatements(texts: readonly { item: PlanItem; sql: string; offset: number }[]): Statement[] {
  const added = new Set<string>();
  return texts.flatMap(({ item, sql, offset }) =>
    [...sql.matchAll(DDL)].flatMap(({ 0: text, 1: verb = "", 2: spelt = "", 3: rest = "", index }) => {
      const table = spelt.replaceAll('"', "").toLowerCase();
      const isRollback = columnsIn(rest, GIVEN_UP).some((column) => added.has(`${table} ${column}`));
      if (rest.trim() === "" || rest.includes("...") || isRollback) return [];
      for (const column of columnsIn(rest, ADDED)) added.add(`${table} ${column}`);
      return [{ item, start: offset + index, text, table, spelt, isAlter: verb.toUpperCase() === "ALTER" }];
    }),
  );
}

/** Each statement is a file. A table that the plan only alters is stood in for, so that what it gains and loses shows. */
export function asMigrations(statements: readonly Statement[]): {
  overlay: Record<string, string>;
  migrations: Map<string, Statement>;
} {
  const standIns = [...groupBy(statements, ({ table }) => table).values()]
    .filter((steps) => steps.every(({ isAlter }) => isAlter))
    .map((steps) => {
      const columns = unique(["stand_in", ...steps.flatMap(({ text }) => columnsIn(text, GIVEN_UP))]);
      return `CREATE TABLE ${steps[0]?.spelt} (${columns.map((column) => `${column} int`).join(", ")});`;
    });
  const migrations = new Map(statements.map((statement, index) => [`${DDL_FOLDER}/${index + 1}_step.sql`, statement]));
  const steps = [...migrations].map(([file, { text }]) => [file, `${text};`] as const);
  return { overlay: { [`${DDL_FOLDER}/0_before.sql`]: standIns.join("\n"), ...Object.fromEntries(steps) }, migrations };
}
