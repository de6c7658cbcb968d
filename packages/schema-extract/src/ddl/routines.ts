// Stored functions and triggers, as far as their callers and INSERTs depend on them.
import type { SqlToken } from "@x/syntax/sql";
import type { QualifiedName, StoredFunction } from "../catalog/relation.js";
import { readType } from "./column-definition.js";
import { HOLE, isName, keySet, splitAt, storedName, type Cursor } from "./cursor.js";
import type { Session } from "./session.js";

/** Words that go on a type, so that `double precision` is a type and `size bigint` a name and a type. */
const CONTINUES_TYPE = keySet("PRECISION VARYING WITH WITHOUT ARRAY DEFAULT");
const TYPE_ALIASES = new Map(
  Object.entries({
    int: "integer",
    int4: "integer",
    int8: "bigint",
    int2: "smallint",
    bool: "boolean",
    varchar: "character varying",
    timestamptz: "timestamp with time zone",
    timestamp: "timestamp without time zone",
    float: "double precision",
    float8: "double precision",
    float4: "real",
    decimal: "numeric",
  }),
);

/** The parameters that a caller gives. Types are spelt one way, since they tell overloads apart. */
function readParameters(cursor: Cursor, list: readonly SqlToken[]): StoredFunction["parameters"] {
  return splitAt(list).flatMap((tokens) => {
    const end = tokens.findIndex(({ key }) => key === "DEFAULT" || key === "=");
    const item = cursor.over(end < 0 ? tokens : tokens.slice(0, end));
    const mode = item.eatAny("IN", "OUT", "INOUT", "VARIADIC");
    const first = item.peek();
    if (mode === "OUT" || !first) return [];
    const isNamed = isName(item.peek(1)) && !CONTINUES_TYPE.has(item.key(1));
    const name = isNamed ? storedName(item.next(), cursor.dialect) : undefined;
    const written = (readType(item) ?? "").replace(/^\w+\.|\(.*\)/g, "");
    const type = written.replace(/^\w+(?=\[|$)/, (word) => TYPE_ALIASES.get(word) ?? word);
    return [{ name, type, optional: end >= 0 || mode === "VARIADIC" }];
  });
}

const signatureOf = (parameters: StoredFunction["parameters"]): string => parameters.map(({ type }) => type).join();

const hasUnknownName = (cursor: Cursor): boolean =>
  !isName(cursor.peek()) || [0, 2].some((ahead) => cursor.peek(ahead)?.text.includes(HOLE));

/** The overloads that `name` or `name(types)` means. */
function functionsNamed({ catalog }: Session, name: QualifiedName, cursor: Cursor): StoredFunction[] {
  const key = catalog.key(catalog.qualify(name));
  const list = cursor.sees("(") ? cursor.next().children : undefined;
  const signature = list && signatureOf(readParameters(cursor, list));
  return catalog.functions.filter(
    (stored) =>
      catalog.key(stored) === key && (signature === undefined || signatureOf(stored.parameters) === signature),
  );
}

export function createFunction(session: Session, cursor: Cursor): void {
  const { catalog } = session;
  cursor.eat("IF", "NOT", "EXISTS");
  if (hasUnknownName(cursor)) return;
  const name = cursor.qualifiedName();
  const parameters = readParameters(cursor, cursor.peek()?.children ?? []);
  const replaced = functionsNamed(session, name, cursor);
  catalog.functions = catalog.functions.filter((stored) => !replaced.includes(stored));
  catalog.functions.push({ ...catalog.qualify(name), parameters, place: session.place(cursor) });
}

export function alterFunction(session: Session, cursor: Cursor): void {
  if (hasUnknownName(cursor)) return;
  const overloads = functionsNamed(session, cursor.qualifiedName(), cursor);
  const change = cursor.eat("RENAME", "TO")
    ? { name: cursor.name() }
    : cursor.eat("SET", "SCHEMA") && { schema: cursor.name() };
  for (const stored of overloads) Object.assign(stored, change);
}

/** A cascading drop of a function takes the indexes that call it. */
export function dropFunctions(session: Session, cursor: Cursor): void {
  const { catalog } = session;
  const cascades = cursor.holds("CASCADE");
  cursor.eat("IF", "EXISTS");
  for (const item of cursor.parts().filter((part) => !hasUnknownName(part))) {
    const name = item.qualifiedName();
    const dropped = functionsNamed(session, name, item);
    catalog.functions = catalog.functions.filter((stored) => !dropped.includes(stored));
    for (const table of cascades ? catalog.relations() : [])
      table.indexes = table.indexes.filter(({ calls }) => !calls.includes(name.name));
  }
}

export function createTrigger(session: Session, cursor: Cursor): void {
  const { catalog } = session;
  cursor.eat("IF", "NOT", "EXISTS");
  const name = hasUnknownName(cursor) ? "" : cursor.qualifiedName().name;
  const events = cursor.until(({ key }) => key === "ON");
  // T-SQL gives the events after the table.
  const keys = (cursor.dialect === "mssql" ? cursor.tokens : events).map(({ key }) => key);
  if (!cursor.eat("ON") || !keys.includes("INSERT") || !(keys.includes("BEFORE") || keys.includes("INSTEAD"))) return;
  // A table that is chosen at run time, as by a loop over all tables, may be any.
  const tables = hasUnknownName(cursor) ? catalog.relations() : [catalog.find(cursor.qualifiedName()) ?? []].flat();
  for (const table of tables) table.insertTriggers.set(catalog.fold(name), session.place(cursor));
}

export function dropTrigger({ catalog }: Session, cursor: Cursor): void {
  cursor.eat("IF", "EXISTS");
  if (hasUnknownName(cursor)) return;
  const { name } = cursor.qualifiedName();
  if (cursor.eat("ON") && hasUnknownName(cursor)) return;
  const tables = cursor.key(-1) === "ON" ? [catalog.find(cursor.qualifiedName()) ?? []].flat() : catalog.relations();
  for (const table of tables) table.insertTriggers.delete(catalog.fold(name));
}
