import type { SqlToken } from "@x/syntax/sql";
import { disinherit } from "../catalog/changes.js";
import { attachPartition, dropForeignKey, dropIndex, renameIndex } from "../catalog/keys.js";
import { primaryKeyOf, type Relation } from "../catalog/relation.js";
import { addColumnAction, alterColumnAction, dropColumnAction, redefineColumn } from "./alter-column.js";
import { applyConstraints } from "./apply-constraints.js";
import { dropCheck } from "./checks.js";
import { readConstraints, startsConstraint, type Constraint } from "./constraints.js";
import { HOLE, NotUnderstood, keySet, type Cursor } from "./cursor.js";
import { moveRelation, renameAction, renameExternalTable } from "./rename.js";
import type { Session } from "./session.js";
import { renameTogether } from "./simultaneous-renames.js";

/** Actions that leave the columns, indexes and keys as they are. */
const NEUTRAL_ACTIONS = keySet(`
  OWNER ENABLE DISABLE FORCE NO SET RESET CLUSTER REPLICA VALIDATE OF NOT OPTIONS ENGINE DEFAULT CHARACTER CHARSET COLLATE
  CONVERT COMMENT AUTO_INCREMENT ALGORITHM LOCK ROW_FORMAT KEY_BLOCK_SIZE ORDER PARTITION REORGANIZE COALESCE TRUNCATE
  EXCHANGE ANALYZE OPTIMIZE REBUILD REPAIR REMOVE DISCARD IMPORT TABLESPACE MAX_ROWS MIN_ROWS AVG_ROW_LENGTH PACK_KEYS
  STATS_PERSISTENT STATS_AUTO_RECALC STATS_SAMPLE_PAGES COMPRESSION ENCRYPTION CHECKSUM CHECK NOCHECK SWITCH WITHOUT`);

function isNeutral(action: Cursor): boolean {
  if (action.sees("SET", "SCHEMA") || action.sees("NO", "INHERIT")) return false;
  if (action.sees("ALTER", "CONSTRAINT")) return true;
  const isMysqlOption = ["ADD", "DROP", "ALTER"].includes(action.key()) && action.key(1) === "PARTITION";
  return (
    NEUTRAL_ACTIONS.has(action.key()) ||
    (action.dialect === "mysql" && (isMysqlOption || action.sees("ALTER", "INDEX") || action.sees("ALTER", "CHECK")))
  );
}

/** The actions of one statement. In T-SQL one verb governs a whole list, so it is repeated for each item. */
function splitActions(cursor: Cursor): Cursor[] {
  // So it does in H2's `DROP COLUMN a, b`.
  const isList = cursor.sees("DROP", "COLUMN") && cursor.key(3) === "," && (cursor.peek(5)?.key ?? ",") === ",";
  if (cursor.dialect !== "mssql" && !isList) return cursor.parts();
  if (cursor.eat("WITH")) cursor.next();
  if (!cursor.sees("ADD") && !cursor.sees("DROP")) return [cursor.over(cursor.rest())];
  const verb = cursor.next();
  let noun = cursor.tokens.slice(0, 0);
  return cursor.parts().map((item) => {
    if (verb.key === "DROP" && (item.sees("COLUMN") || item.sees("CONSTRAINT"))) noun = [item.next()];
    return cursor.over([{ ...verb, start: item.tokens[0]?.start ?? verb.start }, ...noun, ...item.rest()]);
  });
}

function wordsIn(tokens: readonly SqlToken[]): string[] {
  return tokens.flatMap(({ text, children }) => (children ? wordsIn(children) : text.toLowerCase()));
}

/** The usual way to drop a constraint that the server named is to look the name up. Whichever it is, the columns stay. */
function dropUnknownKey(session: Session, table: Relation, cursor: Cursor): void {
  for (const check of table.checks) check.lists = [];
  session.report(
    "constraint-unknown",
    `Which constraint of ${table.name} is dropped is known only at run time.`,
    session.place(cursor),
  );
}

function dropAction(session: Session, table: Relation, cursor: Cursor): void {
  const { catalog } = session;
  const hasIndexWords = cursor.dialect === "mysql" || cursor.dialect === "mssql";
  if (cursor.eat("PERIOD", "FOR")) return;
  if (cursor.eat("PRIMARY", "KEY")) {
    const primaryKey = primaryKeyOf(table);
    return primaryKey && dropIndex(catalog, table, primaryKey);
  }
  const kind =
    (cursor.eat("FOREIGN", "KEY") ? "FOREIGN KEY" : undefined) ??
    (hasIndexWords ? cursor.eatAny("INDEX", "KEY") : undefined) ??
    (cursor.dialect === "mysql" && cursor.eat("CHECK") ? "CONSTRAINT" : undefined) ??
    cursor.eatAny("CONSTRAINT", "COLUMN") ??
    (cursor.dialect === "mssql" ? "CONSTRAINT" : "COLUMN");
  const ifExists = cursor.eat("IF", "EXISTS");
  if (kind === "COLUMN") return dropColumnAction(session, table, cursor, ifExists);
  if (cursor.peek()?.text.includes(HOLE)) return dropUnknownKey(session, table, cursor);
  const name = cursor.name();
  const isIndex = kind === "INDEX" || kind === "KEY";
  const foreignKey = isIndex ? undefined : catalog.foreignKey(table, name);
  const index = kind === "FOREIGN KEY" ? undefined : catalog.index(table, name);
  if (foreignKey) dropForeignKey(table, foreignKey);
  else if (index && (isIndex || index.role !== "index" || cursor.dialect === "mysql"))
    dropIndex(catalog, table, index, cursor.sees("CASCADE"));
  // An unknown constraint may be a CHECK that the server named, so it is no conflict.
  else if (kind === "CONSTRAINT") dropCheck(catalog, table, name, ifExists);
  else if (!ifExists) session.conflict(`${isIndex ? "Index" : "Foreign key"} ${name} does not exist.`, cursor);
}

function addAction(session: Session, table: Relation, cursor: Cursor): Constraint[] {
  if (!cursor.eat("COLUMN") && startsConstraint(cursor)) return readConstraints(cursor);
  const ifNotExists = cursor.eat("IF", "NOT", "EXISTS");
  return (cursor.sees("(") ? cursor.list() : [cursor]).flatMap((item) =>
    startsConstraint(item) ? readConstraints(item) : addColumnAction(session, table, item, ifNotExists),
  );
}

function changeFamily(session: Session, table: Relation, cursor: Cursor): void {
  const verb = cursor.next().key;
  cursor.eatAny("PARTITION", "INHERIT");
  // A partition named at run time changes nothing in its parent.
  if (verb !== "INHERIT" && cursor.peek(cursor.key(1) === "." ? 2 : 0)?.text.includes(HOLE)) return;
  const other = session.catalog.find(cursor.qualifiedName());
  if (!other) return;
  if (verb === "ATTACH") attachPartition(session.catalog, table, other, session.place(cursor));
  else if (verb === "DETACH") disinherit(session.catalog, table, other);
  else if (verb === "INHERIT") other.children.add(table);
  else disinherit(session.catalog, other, table);
}

/** Returns the constraints that the action adds. */
function runAction(session: Session, table: Relation, action: Cursor): Constraint[] {
  if (["ATTACH", "DETACH", "INHERIT", "NO"].includes(action.key())) {
    changeFamily(session, table, action);
    return [];
  }
  const verb =
    action.eatAny("ADD", "DROP", "ALTER", "CHANGE", "MODIFY", "RENAME") ??
    (action.eat("SET", "SCHEMA") ? "SET" : action.fail("an action"));
  if (verb === "ADD") return addAction(session, table, action);
  if (verb === "DROP") dropAction(session, table, action);
  else if (verb === "RENAME") renameAction(session, table, action);
  else if (verb === "SET") moveRelation(session, table, { schema: action.name(), name: table.name }, action);
  else {
    action.eat("COLUMN");
    const isLibsql = action.dialect === "sqlite" && action.key(1) === "TO";
    if (verb !== "ALTER" || isLibsql) return redefineColumn(session, table, action, verb === "CHANGE" || isLibsql);
    alterColumnAction(session, table, action);
  }
  return [];
}

function mayNameColumn(action: Cursor): boolean {
  if (action.eat("ADD")) return !startsConstraint(action);
  return (
    !["DROP", "ALTER", "MODIFY", "ATTACH", "DETACH"].includes(action.key()) &&
    !action.sees("RENAME", "CONSTRAINT") &&
    !action.sees("RENAME", "TO")
  );
}

/** The table is chosen at run time, so any whose name fits may be the one that gains a column. */
function alterUnknownTable(session: Session, cursor: Cursor): void {
  while (cursor.key(1) === "." && cursor.next()) cursor.next();
  const pieces = cursor.next().text.toLowerCase().split(HOLE);
  const actions = splitActions(cursor).filter((action) => !isNeutral(action));
  if (actions.length === 0) return;
  const place = session.place(cursor);
  session.report("sql-dynamic", "The table that this statement alters is chosen at run time.", place);
  const incomplete = { reason: "a table chosen at run time is altered", ...place };
  if (actions.some((action) => action.sees("RENAME", "TO"))) session.markIncomplete(incomplete);
  const fits = ({ kind, name }: Relation): boolean =>
    kind === "table" &&
    name.toLowerCase().startsWith(pieces[0] ?? "") &&
    name.toLowerCase().endsWith(pieces.at(-1) ?? "");
  const tables = session.catalog.relations().filter(fits);
  if (actions.some((action) => action.sees("DROP", "CONSTRAINT")))
    for (const check of tables.flatMap(({ checks }) => checks)) check.lists = [];
  if (actions.some(mayNameColumn)) session.markIncomplete(incomplete, tables);
}

export function alterTable(session: Session, cursor: Cursor): void {
  const { catalog } = session;
  const ifExists = cursor.eat("IF", "EXISTS");
  if (cursor.sees("ALL", "IN")) return;
  session.sparesChildren = cursor.eat("ONLY");
  if (cursor.peek(cursor.key(1) === "." ? 2 : 0)?.text.includes(HOLE)) return alterUnknownTable(session, cursor);
  const name = cursor.qualifiedName();
  cursor.eat("*");
  if (cursor.done && cursor.dialect !== "mysql") cursor.fail("an action");
  if (!ifExists && cursor.holds("SECURITY")) session.noteUse(name, cursor);
  const actions = splitActions(cursor).filter((action) => !isNeutral(action));
  const [first] = actions;
  if (!first) return;
  const index = catalog.dialect === "postgres" ? catalog.findIndex(name) : undefined;
  if (index && first.eat("RENAME", "TO"))
    return renameIndex(catalog, session.touch(index.table), index.index, first.name());
  // Older dumps rename a sequence with ALTER TABLE.
  const table = session.tableToChange(name, cursor, ifExists || name.name.endsWith("_seq"));
  const external = catalog.externalTables.get(catalog.key(catalog.qualify(name)));
  if (external) (external.words ??= []).push(...actions.flatMap(({ tokens }) => wordsIn(tokens)));
  if (!table) return first.eat("RENAME", "TO") ? renameExternalTable(session, name, first.qualifiedName()) : undefined;

  // Whatever the written order, servers drop first, and add keys once the columns are in place.
  const drops = actions.filter((action) => action.sees("DROP"));
  const others = actions.filter((action) => !drops.includes(action));
  const added: Constraint[][] = [];
  let failure: NotUnderstood | undefined;
  const attempt = (action: Cursor): void => {
    try {
      added.push(runAction(session, table, action));
    } catch (error) {
      if (!(error instanceof NotUnderstood)) throw error;
      failure ??= error;
    }
  };
  drops.forEach(attempt);
  (catalog.dialect === "mysql" ? renameTogether(session, table, others) : others).forEach(attempt);
  const all = added.flat();
  if (catalog.dialect !== "postgres") applyConstraints(session, table, all);
  else {
    for (const constraints of added)
      applyConstraints(
        session,
        table,
        constraints.filter(({ kind }) => kind === "index"),
      );
    applyConstraints(
      session,
      table,
      all.filter(({ kind }) => kind !== "index"),
    );
  }
  if (failure) throw failure;
}
