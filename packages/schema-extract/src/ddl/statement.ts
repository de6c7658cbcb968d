import type { SqlToken } from "@x/syntax/sql";
import { dropRelation } from "../catalog/changes.js";
import { alterTable } from "./alter-table.js";
import { createTable, selectInto } from "./create-table.js";
import { createView } from "./create-view.js";
import { Cursor, HOLE, NotUnderstood, flatten, keySet } from "./cursor.js";
import { alterIndex, createIndex, dropIndexes } from "./indexes.js";
import { alterSchema, createPolicy, dropSchemas, setPragma, setSearchPath, useDatabase } from "./other-objects.js";
import { renameTables } from "./rename.js";
import { alterFunction, createFunction, createTrigger, dropFunctions, dropTrigger } from "./routines.js";
import { alterType, createDomain, createType, dropTypes, forgetEnumValues } from "./types.js";
import type { Session } from "./session.js";
import { TEMPORARY_SCHEMA } from "../catalog/catalog.js";

type Handler = (session: Session, cursor: Cursor, modifiers: ReadonlySet<string>) => void;

function dropRelations(session: Session, cursor: Cursor): void {
  cursor.eat("IF", "EXISTS");
  for (const item of cursor.parts()) {
    const name = item.qualifiedName();
    const relation = session.catalog.find(name);
    if (relation) dropRelation(session.catalog, relation, session.place(cursor));
    else session.catalog.externalTables.delete(session.catalog.key(session.catalog.qualify(name)));
  }
}

function alterView(session: Session, cursor: Cursor): void {
  if (cursor.dialect === "postgres") alterTable(session, cursor);
  else createView(session, cursor, new Set(["REPLACE"]));
}

const HANDLERS = new Map<string, Handler>([
  ["CREATE TABLE", createTable],
  ["CREATE VIEW", createView],
  ["CREATE INDEX", createIndex],
  ["CREATE TYPE", createType],
  ["CREATE DOMAIN", createDomain],
  ["CREATE FUNCTION", createFunction],
  ["CREATE PROCEDURE", createFunction],
  ["CREATE TRIGGER", createTrigger],
  ["CREATE POLICY", createPolicy],
  ["ALTER FUNCTION", alterFunction],
  ["ALTER TABLE", alterTable],
  ["ALTER VIEW", alterView],
  ["ALTER INDEX", alterIndex],
  ["ALTER SCHEMA", alterSchema],
  ["ALTER TYPE", alterType],
  ["DROP TABLE", dropRelations],
  ["DROP VIEW", dropRelations],
  ["DROP INDEX", dropIndexes],
  ["DROP SCHEMA", dropSchemas],
  ["DROP TYPE", dropTypes],
  ["DROP DOMAIN", dropTypes],
  ["DROP FUNCTION", dropFunctions],
  ["DROP PROCEDURE", dropFunctions],
  ["DROP TRIGGER", dropTrigger],
  ["RENAME TABLE", renameTables],
]);

const QUOTED_LENGTH = 60;
const MAINTENANCE_VERBS = keySet(
  "TRUNCATE LOCK UNLOCK ANALYZE OPTIMIZE REINDEX CHECK CHECKSUM REPAIR FLUSH SHOW EXPLAIN LOAD CACHE",
);

const OBJECTS = keySet(`
  TABLE VIEW INDEX SCHEMA TYPE DOMAIN FUNCTION PROCEDURE PROC ROUTINE TRIGGER EVENT SEQUENCE EXTENSION POLICY RULE ROLE USER
  GROUP LOGIN DATABASE PUBLICATION SUBSCRIPTION AGGREGATE OPERATOR CAST COLLATION STATISTICS SERVER WRAPPER TABLESPACE LANGUAGE
  SEARCH PRIVILEGES SYSTEM SYNONYM CATALOG AUTHORIZATION OWNED CONVERSION METHOD PARTITION ASSEMBLY KEY CERTIFICATE QUEUE
  SERVICE CONTRACT OBJECT SESSION PACKAGE STOPLIST ALIAS`);

/** Reads `CREATE OR REPLACE TEMP VIEW` and the like. `object` is undefined when it is of no known kind. */
export function readStatementHead(cursor: Cursor): {
  verb: string;
  object: string | undefined;
  modifiers: Set<string>;
} {
  const verb = cursor.next().key;
  const words = cursor.until(({ key }) => key === "(" || (OBJECTS.has(key) && cursor.key(-1) !== "="));
  const modifiers = new Set(words.map(({ key }) => (key === "ALTER" ? "REPLACE" : key)));
  const object = cursor.done || cursor.sees("(") ? undefined : cursor.next().key;
  return { verb, object, modifiers };
}

function dispatch(session: Session, cursor: Cursor): void {
  if (cursor.eat("USE")) return useDatabase(session, cursor);
  if (cursor.eat("PRAGMA")) return setPragma(session, cursor);
  if (cursor.eatAny("SET", "RESET")) {
    cursor.eatAny("LOCAL", "SESSION");
    return cursor.dialect === "postgres" && cursor.eatAny("SEARCH_PATH", "SCHEMA")
      ? setSearchPath(session, cursor)
      : undefined;
  }
  if (cursor.sees("SELECT") || cursor.sees("WITH"))
    return cursor.dialect === "mysql" ? undefined : selectInto(session, cursor);
  if (cursor.holds("PG_ENUM")) return forgetEnumValues(session);
  if (cursor.sees("IMPORT", "FOREIGN")) throw new NotUnderstood("the tables come from another server", cursor.peek());
  if (!["CREATE", "ALTER", "DROP", "RENAME"].includes(cursor.key())) {
    const namesTable = cursor.key(1) === "TABLE" || cursor.key(1) === "INDEX";
    return namesTable && !MAINTENANCE_VERBS.has(cursor.key()) ? cursor.fail("CREATE, ALTER or DROP") : undefined;
  }
  const { verb, object, modifiers } = readStatementHead(cursor);
  if (object === undefined) throw new NotUnderstood("its kind of object is not known", cursor.tokens[1]);
  // T-SQL's full-text index has no name, and is no index of the table.
  if (cursor.dialect !== "mssql" || !modifiers.has("FULLTEXT"))
    HANDLERS.get(`${verb} ${object}`)?.(session, cursor, modifiers);
}

/** A table or index statement that begins in the middle of another, as when a `;` is missing. */
function buriedStatement(tokens: readonly SqlToken[]): number {
  if (
    ["GRANT", "REVOKE", "DENY", "SHOW", "EXPLAIN"].includes(tokens[0]?.key ?? "") ||
    tokens[1]?.key === "PUBLICATION" ||
    tokens[1]?.key === "EXTENSION"
  )
    return -1;
  return tokens.findIndex(({ key }, position) => {
    if (position === 0 || (key !== "CREATE" && key !== "ALTER" && key !== "DROP")) return false;
    const object = tokens[position + 1]?.key;
    return object === "TABLE" || (key === "CREATE" && (object === "INDEX" || object === "UNIQUE"));
  });
}

/** The start of a statement, for a message. */
export function quoteStatement(session: Session, tokens: readonly SqlToken[]): string {
  const text = session.source.textOf(tokens).replaceAll(HOLE, "…");
  return text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}…` : text;
}

function reportFailure(session: Session, tokens: readonly SqlToken[], error: NotUnderstood): void {
  // A temporary table is never listed, so it only has to pass the doubt on to its copies.
  const isTemporary = session.subject?.schema === TEMPORARY_SCHEMA;
  const place = session.source.place(error.token ?? tokens[0]);
  const head = quoteStatement(session, tokens);
  const isDynamic = flatten(tokens).some((token) => token.text.includes(HOLE));
  const reason = isDynamic
    ? `part of "${head}" is known only at run time`
    : `"${head}" is not understood: ${error.message}`;
  if (!isTemporary)
    session.report(
      isDynamic ? "sql-dynamic" : "sql-not-understood",
      `${reason.charAt(0).toUpperCase()}${reason.slice(1)}.`,
      place,
    );
  const { subject } = session;
  if (subject) session.markIncomplete({ reason, ...place }, [subject]);
  const mayNameTable = subject
    ? tokens.some(({ key }) => key === "RENAME") && isDynamic
    : tokens[0]?.key !== "DROP" && !tokens.some(({ key }) => key === "INDEX");
  if (mayNameTable) session.markIncomplete({ reason, ...place });
}

/** Runs one step of reading a statement, and reports it if it is not understood. */
export function attempt(session: Session, tokens: readonly SqlToken[], read: (cursor: Cursor) => void): void {
  session.subject = undefined;
  try {
    read(new Cursor(tokens, session.catalog.dialect));
  } catch (error) {
    if (!(error instanceof NotUnderstood)) throw error;
    reportFailure(session, tokens, error);
  }
}

/** Notes the function or trigger whose definition starts with these tokens. */
export function declareRoutine(session: Session, header: readonly SqlToken[]): void {
  attempt(session, header, (cursor) => dispatch(session, cursor));
}

/** Applies one plain statement to the catalog. Those that cannot change tables are passed over. */
export function applyStatement(session: Session, statement: readonly SqlToken[]): void {
  for (let rest = statement; rest.length > 0;) {
    const end = buriedStatement(rest);
    attempt(session, end < 0 ? rest : rest.slice(0, end), (cursor) => dispatch(session, cursor));
    rest = end < 0 ? [] : rest.slice(end);
  }
}
