// CREATE, ALTER and DROP INDEX.
import { dropIndex, renameIndex } from "../catalog/keys.js";
import type { QualifiedName, Relation } from "../catalog/relation.js";
import { applyIndex } from "./apply-constraints.js";
import { nameFromPath, type Cursor } from "./cursor.js";
import type { Session } from "./session.js";

export function createIndex(session: Session, cursor: Cursor, modifiers: ReadonlySet<string>): void {
  const { catalog } = session;
  cursor.eat("CONCURRENTLY");
  const ifNotExists = cursor.eat("IF", "NOT", "EXISTS");
  const nameTokens = cursor.until(({ key }) => key === "ON");
  cursor.expect("ON");
  const only = cursor.eat("ONLY");
  const table = session.tableToChange(cursor.qualifiedName(), cursor);
  if (!table) return;
  const name = nameTokens.length > 0 ? cursor.over(nameTokens).qualifiedName().name : undefined;
  if (cursor.eat("USING")) cursor.next();
  const keys = modifiers.has("COLUMNSTORE") && !cursor.sees("(") ? [] : cursor.list().map(({ tokens }) => tokens);
  const tail = cursor.rest();
  const existing = name === undefined ? undefined : catalog.index(table, name);
  const replaces = modifiers.has("REPLACE") || /DROP_EXISTING(?! ?= ?OFF)/i.test(session.source.textOf(tail));
  if (existing && replaces) dropIndex(catalog, table, existing);
  const unique = modifiers.has("UNIQUE");
  applyIndex(session, table, { kind: "index", name, role: "index", unique, keys, tail, ifNotExists, cursor }, !only);
}

function reportMissing(session: Session, { name }: QualifiedName, cursor: Cursor): void {
  // It may belong to a table that is created elsewhere.
  if (session.catalog.externalTables.size === 0) session.conflict(`Index ${name} does not exist.`, cursor);
}

export function alterIndex(session: Session, cursor: Cursor): void {
  const { catalog } = session;
  const ifExists = cursor.eat("IF", "EXISTS");
  if (!cursor.holds("RENAME") && !cursor.holds("ATTACH")) return;
  const name = cursor.qualifiedName();
  const found = catalog.findIndex(name);
  if (!found) return ifExists ? undefined : reportMissing(session, name, cursor);
  if (cursor.eat("RENAME", "TO")) renameIndex(catalog, session.touch(found.table), found.index, cursor.name());
  else if (cursor.eat("ATTACH", "PARTITION")) {
    const part = catalog.findIndex(cursor.qualifiedName());
    if (part) part.index.parent = found.index;
  }
}

export function dropIndexes(session: Session, cursor: Cursor): void {
  const { catalog } = session;
  cursor.eat("CONCURRENTLY");
  const ifExists = cursor.eat("IF", "EXISTS");
  const cascade = cursor.holds("CASCADE");
  for (const item of cursor.parts()) {
    const path = item.path();
    const name = nameFromPath(path);
    let table: Relation | undefined;
    if (item.eat("ON")) table = session.tableToChange(item.qualifiedName(), item, ifExists);
    else if (catalog.dialect === "mssql" && path.length > 1) table = catalog.find(nameFromPath(path.slice(0, -1)));
    else table = catalog.findIndex(name)?.table;
    const index = table && catalog.index(table, name.name);
    if (table && index) dropIndex(catalog, session.touch(table), index, cascade);
    else if (!ifExists) reportMissing(session, name, item);
  }
}
