// Reads keys and indexes as they are written, before their names are looked up.
import type { SqlToken } from "@x/syntax/sql";
import type { Index, QualifiedName } from "../catalog/relation.js";
import { isName, keySet, type Cursor } from "./cursor.js";

export interface IndexClause {
  kind: "index";
  name?: string;
  role: Index["role"];
  unique: boolean;
  /** One item for each key. */
  keys: (readonly SqlToken[])[];
  /** What follows the keys: INCLUDE, WHERE and options. */
  tail: readonly SqlToken[];
  ifNotExists?: boolean;
  /** PostgreSQL's `USING INDEX`: the index that becomes the constraint. */
  adopts?: string;
  cursor: Cursor;
}

export interface ForeignKeyClause {
  kind: "foreign key";
  name?: string;
  indexName?: string;
  columns: string[];
  target: QualifiedName;
  targetColumns: string[];
  cursor: Cursor;
}

export interface CheckClause {
  kind: "check";
  name?: string;
  condition: readonly SqlToken[];
  cursor: Cursor;
}

/** A default that is given as a constraint, as T-SQL does, or the expression of a computed column. */
export interface ValueClause {
  kind: "default" | "computed";
  name?: string;
  column: string;
  expression: readonly SqlToken[];
  cursor: Cursor;
}

export type Constraint = IndexClause | ForeignKeyClause | CheckClause | ValueClause | { kind: "other"; name?: string };

const CONSTRAINT_KINDS = keySet("PRIMARY UNIQUE FOREIGN CHECK");
const MYSQL_INDEX_KINDS = keySet("KEY INDEX FULLTEXT SPATIAL");

/** Whether an item of a table's definition is a constraint or an index rather than a column. */
export function startsConstraint(cursor: Cursor): boolean {
  const key = cursor.key();
  if (key === "CONSTRAINT" || CONSTRAINT_KINDS.has(key)) return true;
  if (cursor.sees("PERIOD", "FOR")) return true;
  if (cursor.dialect === "mysql") return MYSQL_INDEX_KINDS.has(key) || cursor.sees("VECTOR", "INDEX");
  if (cursor.dialect === "mssql") return key === "INDEX" || key === "DEFAULT";
  return cursor.sees("EXCLUDE", "USING") || cursor.sees("EXCLUDE", "(") || cursor.sees("NOT", "NULL");
}

export function readReference(cursor: Cursor): Pick<ForeignKeyClause, "target" | "targetColumns"> {
  return { target: cursor.qualifiedName(), targetColumns: cursor.sees("(") ? cursor.names() : [] };
}

/** What follows CHECK. MySQL keeps one that is NOT ENFORCED, and ignores it. */
export function readCheck(cursor: Cursor): CheckClause {
  const condition = cursor.sees("(") ? [cursor.next()] : [];
  return { kind: "check", condition: cursor.eat("NOT", "ENFORCED") ? [] : condition, cursor };
}

function readForeignKey(cursor: Cursor, name: string | undefined): ForeignKeyClause {
  cursor.eat("IF", "NOT", "EXISTS");
  const indexName = cursor.sees("(") ? undefined : cursor.name();
  const columns = cursor.names();
  cursor.expect("REFERENCES");
  return { kind: "foreign key", name, indexName, columns, ...readReference(cursor), cursor };
}

function readIndex(cursor: Cursor, constraintName: string | undefined): IndexClause {
  const kind = cursor.next().key;
  const isPrimary = kind === "PRIMARY";
  if (kind !== "KEY" && kind !== "INDEX") cursor.eatAny("KEY", "INDEX");
  const ifNotExists = cursor.eat("IF", "NOT", "EXISTS");
  const takesName = cursor.dialect === "mysql" || kind === "INDEX";
  const indexName = takesName && isName(cursor.peek()) && !cursor.sees("USING") ? cursor.name() : undefined;
  const unique = isPrimary || kind === "UNIQUE" || cursor.eat("UNIQUE");
  const role = isPrimary ? "primary" : kind === "UNIQUE" || kind === "EXCLUDE" ? "constraint" : "index";
  const clause = { kind: "index", name: indexName ?? constraintName, role, unique, ifNotExists, cursor } as const;
  if (cursor.eat("USING", "INDEX")) return { ...clause, keys: [], tail: [], adopts: cursor.name() };
  cursor.until(({ key }) => key === "(");
  const keys = cursor.done && kind === "INDEX" ? [] : cursor.list().map(({ tokens }) => tokens);
  return { ...clause, keys, tail: cursor.until(({ key }) => cursor.dialect === "sqlite" && isNextConstraint(key)) };
}

function isNextConstraint(key: string): boolean {
  return key === "CONSTRAINT" || CONSTRAINT_KINDS.has(key);
}

function readConstraint(cursor: Cursor): Constraint {
  const isNamed = cursor.eat("CONSTRAINT") && !CONSTRAINT_KINDS.has(cursor.key());
  const name = isNamed ? cursor.name() : undefined;
  if (cursor.eat("FOREIGN", "KEY")) return readForeignKey(cursor, name);
  if (cursor.eat("CHECK")) return { ...readCheck(cursor), name };
  if (cursor.eat("DEFAULT")) {
    const expression = cursor.until(({ key }) => key === "FOR");
    return cursor.eat("FOR")
      ? { kind: "default", name, column: cursor.name(), expression, cursor }
      : { kind: "other", name };
  }
  if (cursor.eatAny("PERIOD", "NOT")) return { kind: "other", name };
  if (!startsConstraint(cursor) || cursor.sees("FOREIGN")) cursor.fail("a kind of constraint");
  return readIndex(cursor, name);
}

/** The constraints in one item of a table's definition. SQLite needs no commas between them. */
export function readConstraints(cursor: Cursor): Constraint[] {
  const constraints: Constraint[] = [];
  while (!cursor.done) {
    constraints.push(readConstraint(cursor));
    cursor.until(({ key }) => cursor.dialect === "sqlite" && isNextConstraint(key));
  }
  return constraints;
}
