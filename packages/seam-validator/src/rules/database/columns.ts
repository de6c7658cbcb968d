// The columns and members that a query names, and the constants that it gives them.
import type { Place } from "@x/core/facts";
import { SYSTEM_COLUMN, type ColumnUse, type MemberFact, type ModelFact, type Query } from "@x/schema-extract/facts";
import { foldName, nearestName } from "../../names.js";
import { MESSAGES, REASONS, USERS } from "../../report/database-wording.js";
import { inGap, type Doubt, type Mismatch } from "../../verdict/mismatch.js";
import { columnOf, hasColumn, type Database, type Stored } from "./database.js";
import { dialectDrift, dialectNamedIn } from "./dialects.js";
import { missedByCase } from "./letter-case.js";
import { formerColumn, inDatabase, missingColumn, withDoubts } from "./missing.js";
import { isComputed, rowsOf } from "./sources.js";
import { refusedNull, refusedValues, storedColumns } from "./values.js";

/** Whether the server supplies the column. SQLite's full-text and vector tables, whose columns have no type, have more. */
function isHidden({ table, name }: Stored, column: string): boolean {
  const isVirtual = table?.columns.every(({ type }) => type === null) === true;
  return (
    SYSTEM_COLUMN.test(column) ||
    (isVirtual && ["rank", "docid", "distance", "k", name.toLowerCase()].includes(column.toLowerCase()))
  );
}

/** Whether an ORM adds the column itself. Its model has the finding that says so. */
function isAddedByOrm(database: Database, { name }: Stored, column: string): boolean {
  return database
    .modelsOf(name)
    .some(
      ({ selfMigration, members }) =>
        selfMigration?.addsColumns && members.some((member) => member.column?.toLowerCase() === column.toLowerCase()),
    );
}

export function missingMember(
  database: Database,
  models: readonly ModelFact[],
  member: string,
  place: Place,
): Mismatch[] {
  const [model] = models;
  if (!model) return [];
  const suggestion = nearestName(
    member,
    model.members.flatMap(({ name, kind }) => (kind === "method" ? [] : name)),
  );
  const incomplete = models.find((candidate) => candidate.incomplete)?.incomplete;
  const table = model.table ?? model.name;
  return [
    {
      rule: "column-missing",
      subject: `${table}.${member}`,
      message: MESSAGES.memberMissing(model.name, member, suggestion),
      place,
      evidence: inDatabase(model.members.find(({ name }) => name === suggestion)?.place ?? model.place),
      suggestion,
      doubts: incomplete ? [inGap(database.gapOf(incomplete, { of: "table", table }))] : [],
    },
  ];
}

function checkValues(candidates: readonly Stored[], column: string, use: ColumnUse, member?: MemberFact): Mismatch[] {
  const { role, values = [], place } = use;
  if (values.length === 0) return [];
  const having = candidates.filter((stored) => hasColumn(stored, column));
  const found = storedColumns(having, column);
  // Of joined tables that both have the column, the query does not say which it means.
  if (found.length < having.length || having.some(({ name }) => name !== having[0]?.name)) return [];
  const user = { phrase: role === "write" ? USERS.write : USERS.filter, place };
  const doubts: Doubt[] = [];
  // PostgreSQL refuses even to compare an enum with another word.
  const fails =
    role === "write" ||
    found.every(({ stored, column: { allowed } }) => stored.history?.dialect === "postgres" && allowed?.by === "enum");
  if (!fails) doubts.push({ id: "only-compared", reason: REASONS.onlyCompared });
  // Prisma's `IN_PROGRESS @map("in progress")` is written by its name.
  const isConverted = member !== undefined && member.storage !== "text" && member.storage !== "integer";
  if (isConverted) doubts.push({ id: "value-converted", reason: REASONS.valueConverted });
  const stored = new Set(found.flatMap(({ column: { allowed } }) => allowed?.values.map(foldName) ?? []));
  const given = isConverted ? values.filter((value) => !stored.has(foldName(String(value)))) : values;
  return [
    ...refusedValues(found, given, user).map((mismatch) => withDoubts(mismatch, doubts)),
    // An ORM may put its own default in the place of a null.
    ...(role === "write" && values.includes(null) && !member ? refusedNull(found, user) : []),
  ];
}

/** Why the query, as it is finally run, may have a column that its tables lack. */
function runTimeDoubts(database: Database, query: Query, { name, doubts = [] }: ColumnUse): Doubt[] {
  const all = [...query.doubts, ...doubts];
  const mayBeSupplied =
    all.includes("run-time-sql") ||
    (all.includes("may-be-joined") && database.tables.some((stored) => hasColumn(stored, name)));
  return mayBeSupplied ? [{ id: "run-time-sql", reason: REASONS.runTimeSql }] : [];
}

export function checkColumn(database: Database, query: Query, use: ColumnUse): Mismatch[] {
  const { naming = "column", place } = use;
  const rows = use.sources.flatMap((source) => rowsOf(database, source) ?? []);
  if (rows.length === 0 || rows.length < use.sources.length) return [];
  const candidates = rows.flatMap(({ tables }) => tables);
  const models = rows.flatMap((found) => found.models);

  // The members of an embedded value are listed as `address.city`.
  const embedding = `${use.name}.`;
  const isMeant = ({ name }: MemberFact): boolean => name === use.name || name.startsWith(embedding);
  const member = naming === "column" ? undefined : models.map(({ members }) => members.find(isMeant)).find(Boolean);
  if (member)
    return member.kind === "column" && member.name === use.name && member.column !== undefined
      ? checkValues(candidates, member.column, use, member)
      : [];
  const doubts = runTimeDoubts(database, query, use);
  if (naming === "member")
    return use.open
      ? []
      : missingMember(database, models, use.name, place).map((mismatch) => withDoubts(mismatch, doubts));

  const respelt =
    query.isRespelt &&
    candidates.flatMap(({ columns }) => columns).find((column) => foldName(column) === foldName(use.name));
  const name = respelt || use.name;
  const user = { phrase: USERS.query, place };
  const meant =
    naming === "column" && !use.open ? missedByCase(query, use, candidates, ({ columns }) => columns) : undefined;
  const holder = meant === undefined ? undefined : candidates.find((stored) => hasColumn(stored, meant));
  if (holder && meant !== undefined) {
    const subject = `${holder.name}.${name}`;
    const message = MESSAGES.caseDiffers(subject, meant, use.spelling === "quoted");
    const evidence = inDatabase(columnOf(holder, meant)?.place ?? holder.place);
    return [{ rule: "column-missing", subject, message, place, evidence, suggestion: meant, doubts }];
  }
  if (candidates.some((stored) => hasColumn(stored, name))) {
    const oneDialect: Doubt[] = query.doubts.includes("names-dialect")
      ? [{ id: "one-dialect", reason: REASONS.oneDialect }]
      : [];
    const drift = use.open ? [] : dialectDrift(candidates, name, user, dialectNamedIn(place.file));
    return [
      ...drift.map((mismatch) => withDoubts(mismatch, [...doubts, ...oneDialect])),
      ...(use.open ? [] : checkValues(candidates, name, use)),
    ];
  }
  const isSupplied = (stored: Stored): boolean =>
    isHidden(stored, name) ||
    isComputed(stored, name) ||
    isAddedByOrm(database, stored, name) ||
    (query.doubts.includes("beside-ddl") && formerColumn(stored, name) !== undefined);
  if (use.open || rows.some(({ tables }) => tables.length === 0) || candidates.some(isSupplied)) return [];
  return [withDoubts(missingColumn(database, candidates, name, user), doubts)];
}
