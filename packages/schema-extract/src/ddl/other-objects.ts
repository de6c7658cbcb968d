// Schemas and settings, as far as tables depend on them.
import { dropRelation } from "../catalog/changes.js";
import type { Relation } from "../catalog/relation.js";
import { HOLE, storedName, type Cursor } from "./cursor.js";
import { moveRelation } from "./rename.js";
import type { Session } from "./session.js";

function inSchema({ catalog }: Session, schema: string): Relation[] {
  return catalog.relations().filter((relation) => catalog.same(relation.schema, schema));
}

export function dropSchemas(session: Session, cursor: Cursor): void {
  cursor.eat("IF", "EXISTS");
  for (const item of cursor.parts())
    for (const relation of inSchema(session, item.name()))
      dropRelation(session.catalog, relation, session.place(cursor));
}

export function alterSchema(session: Session, cursor: Cursor): void {
  if (!cursor.holds("RENAME") && !cursor.holds("TRANSFER")) return;
  const schema = cursor.name();
  if (cursor.eat("RENAME", "TO")) {
    const to = cursor.name();
    for (const relation of inSchema(session, schema))
      moveRelation(session, relation, { schema: to, name: relation.name }, cursor);
  } else if (cursor.eat("TRANSFER")) {
    cursor.eat("OBJECT", "::");
    const relation = session.catalog.find(cursor.qualifiedName());
    if (relation) moveRelation(session, relation, { schema, name: relation.name }, cursor);
  }
}

export function createPolicy(session: Session, cursor: Cursor): void {
  cursor.until(({ key }) => key === "ON");
  if (cursor.eat("ON") && !cursor.tokens.some(({ text }) => text.includes(HOLE)))
    session.noteUse(cursor.qualifiedName(), cursor);
}

export function setSearchPath({ catalog }: Session, cursor: Cursor): void {
  const schemas = cursor
    .rest()
    .filter(({ kind, key }) => kind !== "symbol" && key !== "TO" && key !== "DEFAULT")
    .map((token) => storedName(token, catalog.dialect))
    .filter((name) => !["", "$user", "pg_catalog"].includes(name) && !name.includes(HOLE));
  catalog.searchPath = schemas.length > 0 ? schemas : [catalog.defaultSchema];
}

/** MySQL's USE. The first database that a script chooses is the default schema. */
export function useDatabase(session: Session, cursor: Cursor): void {
  const { catalog } = session;
  if (catalog.dialect !== "mysql" || cursor.peek()?.text.includes(HOLE)) return;
  const name = cursor.name();
  catalog.database ??= name;
  catalog.searchPath = [catalog.qualify({ schema: name, name }).schema];
}

export function setPragma(session: Session, cursor: Cursor): void {
  const isOn = /^(on|true|yes|1)$/i.test((cursor.peek(1)?.children?.[0] ?? cursor.peek(2))?.text ?? "");
  if (cursor.sees("LEGACY_ALTER_TABLE")) session.legacyRename = isOn;
  if (cursor.sees("FOREIGN_KEYS")) session.enforcesForeignKeys = isOn;
}
