import { renameRelation } from "../catalog/changes.js";
import { renameIndex } from "../catalog/keys.js";
import type { QualifiedName, Relation } from "../catalog/relation.js";
import { renameColumnAction } from "./alter-column.js";
import { nameFromPath, type Cursor } from "./cursor.js";
import type { Session } from "./session.js";

export function moveRelation(session: Session, relation: Relation, to: QualifiedName, cursor: Cursor): void {
  const { catalog } = session;
  const name = { schema: to.schema ?? relation.schema, name: to.name };
  const holder = catalog.find(name);
  if (holder && holder !== relation) return session.conflict(`Table ${catalog.display(name)} already exists.`, cursor);
  renameRelation(catalog, relation, name, session.place(cursor), !session.legacyRename || session.enforcesForeignKeys);
}

/** A table made elsewhere takes a name, under which later statements will look for it. */
export function renameExternalTable({ catalog }: Session, from: QualifiedName, to: QualifiedName): void {
  const name = catalog.qualify({ schema: to.schema ?? from.schema, name: to.name });
  const former = catalog.externalTables.get(catalog.key(catalog.qualify(from)));
  if (!former) return;
  catalog.externalTables.delete(catalog.key(former));
  catalog.externalTables.set(catalog.key(name), { ...former, ...name });
}

/** Renames an index or a constraint of the table. */
function renamePart({ catalog }: Session, table: Relation, from: string, to: string, indexOnly: boolean): void {
  const foreignKey = indexOnly ? undefined : catalog.foreignKey(table, from);
  const index = catalog.index(table, from);
  if (foreignKey) {
    foreignKey.name = to;
    catalog.noteForeignKey(table, foreignKey);
  } else if (index) renameIndex(catalog, table, index, to);
  else Object.assign(catalog.named(table.checks, from) ?? {}, { name: to });
}

/** What follows RENAME in ALTER TABLE. */
export function renameAction(session: Session, table: Relation, cursor: Cursor): void {
  const isMysql = cursor.dialect === "mysql";
  if (cursor.eatAny("TO", "AS") || (isMysql && !cursor.holds("TO")))
    return moveRelation(session, table, cursor.qualifiedName(), cursor);
  const kind = isMysql ? cursor.eatAny("COLUMN", "INDEX", "KEY") : cursor.eatAny("COLUMN", "CONSTRAINT");
  const from = cursor.name();
  cursor.expect("TO");
  if (kind === undefined || kind === "COLUMN") renameColumnAction(session, table, from, cursor.name(), cursor);
  else renamePart(session, table, from, cursor.name(), kind !== "CONSTRAINT");
}

/** MySQL's RENAME TABLE. */
export function renameTables(session: Session, cursor: Cursor): void {
  const ifExists = cursor.eat("IF", "EXISTS");
  for (const item of cursor.parts()) {
    const from = item.qualifiedName();
    const table = session.tableToChange(from, item, ifExists);
    item.expect("TO");
    if (table) moveRelation(session, table, item.qualifiedName(), item);
    else renameExternalTable(session, from, item.qualifiedName());
  }
}

/** T-SQL's `sp_rename`. The new name is taken as it is, brackets and all. */
export function renameObject(session: Session, path: string[], to: string, kind: string, cursor: Cursor): void {
  const { catalog } = session;
  const name = nameFromPath(path);
  const relation = kind === "COLUMN" || kind === "INDEX" ? undefined : catalog.find(name);
  if (relation) return moveRelation(session, session.touch(relation), { name: to }, cursor);
  const owner = path.length > 1 ? catalog.find(nameFromPath(path.slice(0, -1))) : undefined;
  if (owner && (kind === "COLUMN" || (kind === "" && catalog.column(owner, name.name))))
    return renameColumnAction(session, session.touch(owner), name.name, to, cursor);
  for (const table of owner ? [owner] : catalog.tablesWithPart(name))
    renamePart(session, session.touch(table), name.name, to, kind === "INDEX");
}
