// The tables, models and relations that a query names.
import { posix } from "node:path";
import type { Query, TableUse } from "@x/schema-extract/facts";
import { nearestName } from "../../names.js";
import { CAUSES, MESSAGES, REASONS, USERS } from "../../report/database-wording.js";
import { inGap, type Doubt, type Mismatch } from "../../verdict/mismatch.js";
import { missingMember } from "./columns.js";
import { hasColumn, isSystemTable, type Database } from "./database.js";
import { missedByCase } from "./letter-case.js";
import { formerTable, inDatabase, missingTable, withDoubts } from "./missing.js";
import { areJoined, isComputed, keyTarget, rowsOf } from "./sources.js";

/** The folders whose code is seen to use this database. */
export type UsersOfDatabase = ReadonlySet<string>;

function checkTableName(
  database: Database,
  query: Query,
  name: string,
  use: TableUse,
  folders: UsersOfDatabase,
): Mismatch[] {
  if (isSystemTable(name)) return [];
  const found = database.find(name);
  if (found.length > 0) {
    const meant = missedByCase(query, { ...use, name }, found, (stored) => [stored.name]);
    if (meant === undefined || query.doubts.includes("presumed-client")) return [];
    const message = MESSAGES.caseDiffers(name, meant, use.spelling === "quoted");
    return [
      {
        rule: "table-missing",
        subject: name,
        message,
        place: use.place,
        evidence: inDatabase(found[0]?.place),
        suggestion: meant,
        doubts: [],
      },
    ];
  }
  const missing = missingTable(database, name, { phrase: USERS.query, place: use.place });
  const doubted = (doubt: Doubt, subject: string, message: string): Mismatch[] => [
    { ...withDoubts(missing, [doubt]), cause: { subject, message } },
  ];
  const wasDropped = formerTable(database, name) !== undefined;
  if (wasDropped) return query.doubts.includes("beside-ddl") ? [] : [missing];
  if (query.doubts.includes("presumed-client"))
    return [withDoubts(missing, [{ id: "presumed-client", reason: REASONS.presumedClient }])];

  const schema = /^(.*)\./.exec(name)?.[1];
  if (schema !== undefined && !/^(public|dbo|main)$/i.test(schema) && !database.hasSchema(schema))
    return doubted(
      { id: "other-schema", reason: REASONS.otherSchema(schema) },
      `${schema}.*`,
      CAUSES.otherSchema(schema),
    );
  if (database.histories.length === 0)
    return doubted({ id: "no-migrations", reason: REASONS.noMigrations }, "tables with no model", CAUSES.noMigrations);
  const folder = posix.dirname(use.place.file);
  // A client is made for one database, but a string may be sent to any.
  if (query.reader !== "sql" || folders.has(folder) || missing.doubts.length > 0) return [missing];
  return doubted(
    { id: "other-database", reason: REASONS.otherDatabase },
    `queries in ${folder}`,
    CAUSES.otherDatabase(folder),
  );
}

function checkRelation(database: Database, query: Query, use: TableUse, folders: UsersOfDatabase): Mismatch[] {
  const { through = [], place } = use;
  const relation = through.at(-1) ?? "";
  const owner = rowsOf(database, { ...use, through: through.slice(0, -1) });
  if (!owner) return [];
  if (owner.models.length > 0)
    return owner.models.some(({ members }) => members.some(({ name }) => name === relation))
      ? []
      : missingMember(database, owner.models, relation, place);
  const [from] = owner.tables;
  if (
    !from ||
    owner.tables.some((stored) => keyTarget(database, stored, relation) !== undefined || isComputed(stored, relation))
  )
    return [];
  const targets = database.find(relation);
  if (owner.tables.some((stored) => targets.some((target) => areJoined(database, stored, target)))) return [];
  const isColumn = owner.tables.some((stored) => hasColumn(stored, relation));
  if (targets.length === 0 && !isColumn) {
    // The name may also be that of a key which was not read.
    const doubts = owner.tables.flatMap(({ gap }) => (gap ? [inGap(gap)] : []));
    return checkTableName(database, query, relation, use, folders).map((mismatch) => withDoubts(mismatch, doubts));
  }
  if (!from.table) return [];
  const gap = from.gap ?? database.unread;
  const message = MESSAGES.relationMissing(from.name, relation);
  return [
    {
      rule: "relation-missing",
      subject: `${from.name}.${relation}`,
      message,
      place,
      evidence: inDatabase(from.place),
      doubts: gap ? [inGap(gap)] : [],
    },
  ];
}

export function checkTable(database: Database, query: Query, use: TableUse, folders: UsersOfDatabase): Mismatch[] {
  const { kind, name, through = [], place } = use;
  if (through.length > 0) return checkRelation(database, query, use, folders);
  if (kind === "table") return checkTableName(database, query, name, use, folders);
  if (database.modelsNamed(use).length > 0) return [];
  const suggestion = nearestName(
    name,
    database.models.map((model) => model.name),
  );
  const evidence = inDatabase(database.models.find((model) => model.name === suggestion)?.place);
  const doubts = database.unread ? [inGap(database.unread)] : [];
  return [
    { rule: "table-missing", subject: name, message: MESSAGES.modelMissing(name), place, evidence, suggestion, doubts },
  ];
}
