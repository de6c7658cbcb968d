// Queries against the database.
import { posix } from "node:path";
import { groupBy } from "@x/core/collections";
import type { Steps } from "@x/core/steps";
import type { Query, RowSource, TableUse } from "@x/schema-extract/facts";
import { foldName } from "../../names.js";
import { REASONS } from "../../report/database-wording.js";
import type { Doubt, Mismatch } from "../../verdict/mismatch.js";
import { checkColumn } from "./columns.js";
import type { Database } from "./database.js";
import { checkFunction } from "./functions.js";
import { checkInsert } from "./inserts.js";
import { withDoubts } from "./missing.js";
import { rowsOf } from "./sources.js";
import { checkTable } from "./tables.js";

/** A string over entities, in JPQL or its kin, is the ORM's to translate. */
function isOverEntities(database: Database, { reader, tables }: Query): boolean {
  const isEntity = (use: TableUse): boolean =>
    database.modelsNamed(use).length > 0 && database.find(use.name).every(({ name }) => name !== use.name);
  return reader === "sql" && tables.some(isEntity);
}

function isProse(database: Database, { doubts, tables }: Query): boolean {
  return doubts.includes("may-be-prose") && !tables.some((use) => rowsOf(database, use));
}

/** With the tables as the database spells them, where a plugin turns `userRoles` into `user_roles`. */
function respelt(database: Database, query: Query): Query {
  const respell = <Source extends RowSource>(source: Source): Source => ({
    ...source,
    name: database.tables.find(({ name }) => foldName(name) === foldName(source.name))?.name ?? source.name,
  });
  return {
    ...query,
    tables: query.tables.map(respell),
    columns: query.columns.map((use) => ({ ...use, sources: use.sources.map(respell) })),
    inserts: query.inserts.map((insert) => ({ ...insert, target: respell(insert.target) })),
  };
}

/** The queries that can be held to this database: they name something, and are known to be for a database. */
export function checkableQueries(database: Database, queries: readonly Query[]): Query[] {
  return queries
    .map((query) => (query.isRespelt ? respelt(database, query) : query))
    .filter(
      (query) =>
        query.tables.length + query.columns.length + query.functions.length > 0 &&
        !isOverEntities(database, query) &&
        !isProse(database, query),
    );
}

export function* checkingQueries(database: Database, queries: readonly Query[]): Steps<Mismatch[]> {
  const mismatches: Mismatch[] = [];
  for (const [dialect, group] of groupBy(queries, (query) => query.dialect)) {
    const check = checkerFor(dialect ? database.inDialect(dialect) : database, group);
    for (const query of group) {
      mismatches.push(...check(query));
      yield;
    }
  }
  return mismatches;
}

function checkerFor(database: Database, queries: readonly Query[]): (query: Query) => Mismatch[] {
  const known = queries.filter(({ tables }) => tables.some((use) => rowsOf(database, use)));
  const folders = new Set([...known, ...database.models].map(({ place }) => posix.dirname(place.file)));
  return (query) => {
    const doubts: Doubt[] = query.doubts.includes("beside-ddl")
      ? [{ id: "beside-ddl", reason: REASONS.besideDdl }]
      : [];
    return [
      ...query.tables.flatMap((use) => checkTable(database, query, use, folders)),
      ...query.columns.flatMap((use) => checkColumn(database, query, use)),
      ...query.inserts.flatMap((insert) => checkInsert(database, query, insert)),
      ...query.functions.flatMap((use) => checkFunction(database, query, use)),
    ].map((mismatch) => withDoubts(mismatch, doubts));
  };
}
