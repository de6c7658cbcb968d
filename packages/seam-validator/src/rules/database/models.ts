// Each model against the migrations: its table, and the name, type, nullability and values of each column.
import type { MemberFact, ModelFact, StorageClass } from "@x/schema-extract/facts";
import { CAUSES, MESSAGES, REASONS, USERS } from "../../report/database-wording.js";
import { inGap, type Doubt, type Mismatch } from "../../verdict/mismatch.js";
import { hasColumn, isSystemTable, mapsTable, type Database } from "./database.js";
import { areSiblings, dialectDrift, dialectNamedIn } from "./dialects.js";
import { formerTable, inDatabase, missingColumn, missingTable, withDoubts } from "./missing.js";
import { gapDoubts, isRequired, refusedValues, storedColumns, triggerDoubts, type StoredColumn } from "./values.js";

/** No driver converts between these, in either direction. Text is left out, since it can spell anything. */
const NEVER_CONVERTED = ["uuid integer", "uuid decimal", "uuid boolean", "uuid temporal", "boolean temporal"];
/** MySQL and SQL Server keep flags in integers, but PostgreSQL has no such cast. */
const NOT_IN_POSTGRES = ["boolean integer", "temporal integer"];

function cannotHold({ stored, column }: StoredColumn, storage: StorageClass | undefined): boolean {
  const dialect = stored.history?.dialect;
  // SQLite stores any value in any column.
  const pairs = dialect === "sqlite" ? [] : [...NEVER_CONVERTED, ...(dialect === "postgres" ? NOT_IN_POSTGRES : [])];
  return pairs.includes(`${storage} ${column.storage}`) || pairs.includes(`${column.storage} ${storage}`);
}

const guessed = (guess: string | undefined): Doubt[] =>
  guess === undefined ? [] : [{ id: "name-guessed", reason: guess }];

function unlessSelfMigrating(mismatch: Mismatch, { selfMigration }: ModelFact): Mismatch {
  if (!selfMigration || (mismatch.rule !== "table-missing" && !selfMigration.addsColumns)) return mismatch;
  const cause = { subject: selfMigration.by, message: CAUSES.selfMigrating(selfMigration.by) };
  return {
    ...withDoubts(mismatch, [{ id: "self-migrating", reason: REASONS.selfMigrating(selfMigration.place) }]),
    cause,
  };
}

/** Where the column needs a value: in every history, or in one dialect of a schema that has several. */
function requiredIn(found: readonly StoredColumn[]): StoredColumn | undefined {
  return found.find(
    (candidate) =>
      isRequired(candidate) &&
      found.every((other) => isRequired(other) || areSiblings(candidate.stored.history, other.stored.history)),
  );
}

function checkStorage(model: ModelFact, member: MemberFact, found: readonly StoredColumn[]): Mismatch[] {
  const [first] = found;
  if (!first) return [];
  const [table, column] = [first.stored.name, first.column.name];
  const about = {
    subject: `${table}.${column}`,
    place: member.place,
    evidence: inDatabase(first.column.place),
    doubts: gapDoubts(found),
  };
  const mismatches = refusedValues(found, member.enumValues ?? [], {
    phrase: USERS.enumMember(model.name, member.name),
    place: member.place,
  });
  if (found.every((candidate) => cannotHold(candidate, member.storage))) {
    const message = MESSAGES.typeDiffers(
      model.name,
      member.name,
      member.type ?? member.storage ?? "",
      table,
      column,
      first.column.type ?? "",
    );
    mismatches.push({ ...about, rule: "column-type", message });
  }
  const isOptional =
    member.nullable === true && member.kind === "column" && !member.implicit && !first.column.primaryKey;
  const refusing = requiredIn(found);
  if (isOptional && refusing && triggerDoubts(found).length === 0)
    mismatches.push({
      ...about,
      evidence: inDatabase(refusing.column.place),
      rule: "column-nullable",
      message: MESSAGES.memberOptional(model.name, member.name, table, column),
    });
  return mismatches;
}

function checkMember(database: Database, model: ModelFact, member: MemberFact): Mismatch[] {
  const { column, place } = member;
  const table = member.table ?? model.table ?? "";
  const candidates = database.migrated(table);
  if (column === undefined || candidates.length === 0) return [];
  const user = { phrase: USERS.member(model.name, member.name), place };
  if (!candidates.some((stored) => hasColumn(stored, column)))
    return [unlessSelfMigrating(missingColumn(database, candidates, column, user), model)];
  // Where several models map one table, each may be for one dialect.
  const dialect = dialectNamedIn(model.name) ?? dialectNamedIn(model.place.file);
  const isForAll = database.modelsOf(table).length === 1;
  const drift = dialect || isForAll ? dialectDrift(candidates, column, user, dialect) : [];
  const inDialect = candidates.filter(({ history }) => history?.dialect === (dialect ?? history?.dialect));
  return [
    ...drift.map((mismatch) => unlessSelfMigrating(mismatch, model)),
    ...checkStorage(model, member, storedColumns(inDialect, column)),
  ];
}

function checkModel(database: Database, model: ModelFact): Mismatch[] {
  const name = model.table ?? "";
  const candidates = database.migrated(name);
  if (candidates.some(({ isExternal }) => !isExternal))
    return model.members.flatMap((member) =>
      checkMember(database, model, member).map((mismatch) =>
        withDoubts(mismatch, guessed(member.guess ?? model.guess)),
      ),
    );
  if (isSystemTable(name)) return [];
  const missing = missingTable(database, name, { phrase: USERS.model(model.name), place: model.place }, model.managed);
  // One finding for the table says as much as one for each of its columns.
  const gap = candidates[0]?.gap;
  if (gap) return [{ ...missing, suggestion: undefined, evidence: inDatabase(gap.place), doubts: [inGap(gap)] }];
  const wasDropped = formerTable(database, name) !== undefined;
  if (model.presumed && !wasDropped)
    return [withDoubts(missing, [{ id: "presumed-model", reason: REASONS.presumedModel }])];
  if (model.selfMigration || model.history !== undefined || wasDropped)
    return [unlessSelfMigrating(withDoubts(missing, guessed(model.guess)), model)];
  const cause = { subject: `${model.orm} models`, message: CAUSES.unmigratedModels(model.orm) };
  return [{ ...withDoubts(missing, [{ id: "unmigrated-models", reason: REASONS.unmigratedModels }]), cause }];
}

/** With no migrations, the models are the schema, and there is nothing to hold them to. */
export function checkModels(database: Database): Mismatch[] {
  return database.histories.length === 0
    ? []
    : database.models.filter(mapsTable).flatMap((model) => checkModel(database, model));
}
