// PostgreSQL's enum types and domains.
import { dropColumn, dropRelation } from "../catalog/changes.js";
import type { Column, Relation, UserType } from "../catalog/relation.js";
import { literalsOf } from "./checks.js";
import { readType } from "./column-definition.js";
import { HOLE, type Cursor } from "./cursor.js";
import type { Session } from "./session.js";

function columnsOfType({ catalog }: Session, type: string): [Relation, Column][] {
  const isOfType = (column: Column): boolean =>
    column.type?.includes(type) === true && column.type.replace(/^.*\.|\[.*$/g, "") === type;
  return catalog
    .relations()
    .flatMap((table) => table.columns.filter(isOfType).map((column): [Relation, Column] => [table, column]));
}

const isNamedAtRunTime = (cursor: Cursor): boolean =>
  [0, 2].some((ahead) => cursor.peek(ahead)?.kind !== "string" && cursor.peek(ahead)?.text.includes(HOLE));

/** After a change that could not be followed, no enum's values are known. */
export function forgetEnumValues({ catalog }: Session): void {
  for (const type of catalog.types.values()) type.values = undefined;
}

export function createType(session: Session, cursor: Cursor): void {
  const { catalog } = session;
  if (!cursor.holds("ENUM") || isNamedAtRunTime(cursor)) return;
  cursor.eat("IF", "NOT", "EXISTS");
  const name = catalog.qualify(cursor.qualifiedName());
  if (!cursor.eat("AS", "ENUM")) return;
  const values = literalsOf(cursor.peek()?.children ?? []);
  // Of two guarded definitions either may have run first, so the values of both may be allowed.
  const earlier = catalog.types.get(catalog.key(name))?.values ?? [];
  const type: UserType = { ...name, base: "enum", place: session.place(cursor) };
  catalog.types.set(catalog.key(name), { ...type, values: values && [...new Set([...earlier, ...values])] });
}

export function createDomain(session: Session, cursor: Cursor): void {
  const { catalog } = session;
  if (isNamedAtRunTime(cursor)) return;
  const name = catalog.qualify(cursor.qualifiedName());
  cursor.eat("AS");
  const base = readType(cursor);
  catalog.types.set(catalog.key(name), {
    ...name,
    base,
    hasDefault: cursor.holds("DEFAULT"),
    place: session.place(cursor),
  });
}

export function dropTypes(session: Session, cursor: Cursor): void {
  const { catalog } = session;
  const cascades = cursor.holds("CASCADE");
  cursor.eat("IF", "EXISTS");
  if (!cascades && isNamedAtRunTime(cursor)) return;
  const place = session.place(cursor);
  for (const item of cursor.parts()) {
    const name = item.qualifiedName();
    const type = catalog.findType(name);
    if (type) catalog.types.delete(catalog.key(type));
    for (const [table, column] of cascades ? columnsOfType(session, name.name) : []) {
      if (table.kind === "table") dropColumn(catalog, session.touch(table), column.name, place);
      else dropRelation(catalog, table, place);
    }
  }
}

function changeValues(type: UserType, cursor: Cursor): void {
  const isRename = cursor.sees("RENAME");
  const [first, second] = cursor.rest().filter(({ kind }) => kind === "string");
  const added = isRename ? second : first;
  if (!added || added.text.includes(HOLE)) type.values = undefined;
  else type.values &&= [...new Set([...type.values.filter((value) => !isRename || value !== first?.text), added.text])];
}

export function alterType(session: Session, cursor: Cursor): void {
  const { catalog } = session;
  if (cursor.holds("VALUE") && isNamedAtRunTime(cursor)) return forgetEnumValues(session);
  if (!cursor.holds("RENAME") && !cursor.holds("VALUE")) return;
  const name = cursor.qualifiedName();
  const type = catalog.findType(name);
  if (type && cursor.key(1) === "VALUE") {
    type.place = session.place(cursor);
    return changeValues(type, cursor);
  }
  if (!cursor.eat("RENAME", "TO")) return;
  const to = cursor.name();
  for (const [, column] of columnsOfType(session, name.name))
    column.type &&= column.type.replace(/[^.[]+(?=\[|$)/, () => to);
  if (!type) return;
  catalog.types.delete(catalog.key(type));
  type.name = to;
  catalog.types.set(catalog.key(type), type);
}
