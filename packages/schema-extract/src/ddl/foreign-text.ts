// Text in a script that is not SQL, such as a Markdown fence, a merge marker or a terminal's colour codes.
import type { SqlToken } from "@x/syntax/sql";
import { HOLE, keySet } from "./cursor.js";
import type { Session } from "./session.js";
import { applyStatement, quoteStatement } from "./statement.js";

/** The words that start a statement in PostgreSQL, MySQL or SQLite. H2's and Oracle's scripts pass for theirs. */
const VERBS = keySet(`
  ABORT ALTER ANALYSE ANALYZE ATTACH BEGIN CACHE CALL CHANGE CHECK CHECKPOINT CHECKSUM CLOSE CLUSTER COMMENT COMMIT COPY CREATE
  DEALLOCATE DECLARE DELETE DELIMITER DESC DESCRIBE DETACH DISCARD DO DROP END EXEC EXECUTE EXIT EXPLAIN FETCH FLUSH GO GRANT HANDLER
  IMPORT INSERT INSTALL LISTEN LOAD LOCK MERGE MOVE NOTIFY OPTIMIZE PRAGMA PREPARE PURGE QUIT REASSIGN REFRESH REINDEX RELEASE RENAME
  REPAIR REPLACE RESET REVOKE ROLLBACK SAVEPOINT SECURITY SELECT SET SHOW SIGNAL START TABLE TRUNCATE UNINSTALL UNLISTEN UNLOCK
  UPDATE UPSERT USE VACUUM VALUES WITH XA (`);
const MERGE_MARKER = /^(<{7}|>{7}|={7})( |$)/m;

export function startsLikeSql(tokens: readonly SqlToken[]): boolean {
  const [first] = tokens;
  // What is never closed, and what is known only at run time, have reports of their own.
  return !first || VERBS.has(first.key) || first.unterminated === true || first.text.includes(HOLE);
}

/** The server would refuse the statement, so nothing is sure of the tables that it names. What follows the junk is still read. */
export function applyForeignText(session: Session, tokens: readonly SqlToken[]): void {
  const { source } = session;
  const place = source.place(tokens[0]);
  const text = source.script.text.slice(tokens[0]?.start, tokens.at(-1)?.end);
  const reason = MERGE_MARKER.test(text)
    ? "it holds a merge conflict"
    : `"${quoteStatement(session, tokens)}" is not SQL`;
  session.report("sql-not-understood", `A statement is not read: ${reason}.`, place, place.file);
  session.tolerance++;
  const start = tokens.findIndex(({ key }) => key === "CREATE" || key === "ALTER" || key === "DROP");
  if (start > 0) applyStatement(session, tokens.slice(start));
  session.tolerance--;
  // A colour code runs into the next word, as in `[32mloans`.
  session.doubtTablesIn(`${text} ${text.replace(/\[[\d;]*m/g, " ")}`, { reason, ...place });
}
