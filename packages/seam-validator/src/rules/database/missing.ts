// A table or a column that is not there, whoever uses it.
import type { Place } from "@x/core/facts";
import type { FormerFact, LooseDdl } from "@x/schema-extract/facts";
import { foldName, nearestName } from "../../names.js";
import { CAUSES, MESSAGES, REASONS } from "../../report/database-wording.js";
import { inGap, type Doubt, type Mismatch } from "../../verdict/mismatch.js";
import { columnOf, hasColumn, type Database, type Stored } from "./database.js";

/** Who uses a name, and where. */
export interface User {
  /** Opens the message. */
  phrase: string;
  place: Place;
}

export const inDatabase = (place: Place | undefined): Mismatch["evidence"] => place && { layer: "db", place };

export function formerTable({ histories }: Database, name: string): FormerFact | undefined {
  return histories
    .flatMap(({ formerTables }) => formerTables)
    .find((former) => former.name.toLowerCase() === name.toLowerCase());
}

export function formerColumn({ table }: Stored, name: string): FormerFact | undefined {
  return table?.formerColumns.find((former) => foldName(former.name) === foldName(name));
}

/** Why the migrations may not show every table and function. */
export function historyDoubts({ unread, lateStart }: Database, isTheirsToMake: boolean = false): Doubt[] {
  const gap = unread ?? (isTheirsToMake ? undefined : lateStart);
  return gap ? [inGap(gap)] : [];
}

/** Whether DDL outside the migrations may create the table, or add the column to one of the tables. */
function looseDdlDoubts({ looseDdl }: Database, tables: readonly string[], column?: string): Doubt[] {
  const mayBe = (written: string | undefined, name: string): boolean =>
    written === undefined || written.toLowerCase() === name.replace(/^.*\./, "").toLowerCase();
  const ddl = looseDdl.find(
    (loose) =>
      loose.source !== "types" &&
      loose.creates === (column === undefined ? "table" : "column") &&
      tables.some((table) => mayBe(loose.table, table)) &&
      mayBe(loose.column, column ?? ""),
  );
  return ddl ? [{ id: "loose-ddl", reason: REASONS.looseDdl(ddl.place) }] : [];
}

export function missingTable(
  database: Database,
  name: string,
  { phrase, place }: User,
  isManaged: boolean = false,
): Mismatch {
  const former = formerTable(database, name);
  const others = database.tables.filter(
    (stored) => stored.name !== name && (stored.history ?? database.histories.length === 0),
  );
  const suggestion = former
    ? former.renamedTo
    : nearestName(
        name,
        others.map((stored) => stored.name),
      );
  return {
    rule: "table-missing",
    subject: name,
    message: MESSAGES.tableMissing(phrase, name, former, database.histories.length > 0),
    place,
    evidence: inDatabase(former?.place ?? others.find((stored) => stored.name === suggestion)?.place),
    suggestion,
    doubts: [...historyDoubts(database, isManaged || former !== undefined), ...looseDdlDoubts(database, [name])],
  };
}

/**
 * Where the migrations are seen to be partial, generated types that list a name show that the live database has it.
 * They must list `current` too, which the migrations give: types that are older than those show nothing.
 */
export function unlessInTypes(
  database: Database,
  mismatch: Mismatch,
  owner: string,
  names: readonly string[],
  current: readonly string[],
): Mismatch {
  const listed = database.looseDdl.filter(
    ({ source, table }) => source === "types" && table === owner.replace(/^.*\./, ""),
  );
  const find = (name: string): LooseDdl | undefined => listed.find(({ column }) => column === name);
  const first = find(names[0] ?? "");
  if (!first || !database.lateStart || ![...names, ...current].every(find)) return mismatch;
  const cause = { subject: first.place.file, message: CAUSES.generatedTypes(first.place.file) };
  return { ...withDoubts(mismatch, [{ id: "generated-types", reason: REASONS.generatedTypes(first.place) }]), cause };
}

/** Why a column that none of these lists may exist all the same. */
function columnDoubts(candidates: readonly Stored[], column: string): Doubt[] {
  // A history that only alters another's table adds no column that it does not name. A plain script may be an old copy.
  const isCreated = (name: string): boolean =>
    candidates.some((stored) => stored.name === name && !stored.isExternal && stored.history?.tool !== "plain");
  const gap = candidates.find(
    (stored) => stored.gap && !(stored.mentions?.includes(column.toLowerCase()) === false && isCreated(stored.name)),
  )?.gap;
  const early = candidates
    .flatMap(({ table }) => table?.alteredEarly ?? [])
    .find(({ words }) => words.includes(column.toLowerCase()));
  return gap ? [inGap(gap)] : early ? [{ id: "out-of-order", reason: REASONS.outOfOrder(early.place) }] : [];
}

/** `candidates` is not empty. The one to blame is the first that once had the column, or has a near one. */
export function missingColumn(
  database: Database,
  candidates: readonly Stored[],
  column: string,
  { phrase, place }: User,
): Mismatch {
  const options = candidates.map((stored) => {
    const former = formerColumn(stored, column);
    return { stored, former, nearest: former ? former.renamedTo : nearestName(column, stored.columns) };
  });
  const { stored, former, nearest } =
    options.find((option) => option.former ?? option.nearest) ?? (options[0] as (typeof options)[number]);
  const elsewhere = [...new Set(database.tables.filter((other) => hasColumn(other, column)).map(({ name }) => name))];
  const absence = { former, nearest, elsewhere, columns: stored.columns, isFromModels: !stored.history };
  const mismatch: Mismatch = {
    rule: "column-missing",
    subject: `${stored.name}.${column}`,
    message: MESSAGES.columnMissing(phrase, stored.name, column, absence),
    place,
    evidence: inDatabase(former?.place ?? columnOf(stored, nearest ?? "")?.place ?? stored.place),
    suggestion: nearest,
    doubts: [
      ...columnDoubts(candidates, column),
      ...looseDdlDoubts(
        database,
        candidates.map(({ name }) => name),
        column,
      ),
    ],
  };
  return former || mismatch.doubts.length > 0
    ? mismatch
    : unlessInTypes(database, mismatch, stored.name, [column], stored.columns);
}

export function withDoubts(mismatch: Mismatch, doubts: readonly Doubt[]): Mismatch {
  return { ...mismatch, doubts: [...mismatch.doubts, ...doubts] };
}
