import type { SqlToken } from "@x/syntax/sql";
import {
  addForeignKey,
  addImplicitIndex,
  addIndex,
  indexOn,
  renameIndex,
  sameKeys,
  type NewIndex,
} from "../catalog/keys.js";
import { keyNames, primaryKeyOf, type Column, type Relation } from "../catalog/relation.js";
import { isRowId } from "../catalog/server-names.js";
import { applyCheck, columnsNamedIn } from "./checks.js";
import type { Constraint, ForeignKeyClause, IndexClause, ValueClause } from "./constraints.js";
import { flatten, isName, storedName } from "./cursor.js";
import { expressionLabel } from "./labels.js";
import type { Session } from "./session.js";

/** The token that names a key's column, unless the key is an expression. */
function keyColumn(session: Session, key: readonly SqlToken[]): SqlToken | undefined {
  const [first, second] = key;
  const { dialect } = session.catalog;
  if (first?.children) return first.children.length === 1 ? keyColumn(session, first.children) : undefined;
  if (first?.key === "TRUE" || first?.key === "FALSE") return undefined;
  const isPrefixLength = dialect === "mysql" && second?.key === "(";
  const isPlain = !second || isName(second) || isPrefixLength;
  return isPlain && (isName(first) || (dialect === "sqlite" && first?.kind === "string")) ? first : undefined;
}

function resolveIndex(session: Session, table: Relation, clause: IndexClause): NewIndex | undefined {
  const { catalog, source } = session;
  const { role, unique, cursor, tail } = clause;
  const nameOf = (token: SqlToken): string => storedName(token, catalog.dialect);
  const keys: (Column | string)[] = [];
  const labels: string[] = [];
  const expressions: SqlToken[] = [];
  for (const key of clause.keys) {
    const token = keyColumn(session, key);
    const column = token && session.columns(table, [nameOf(token)], cursor)?.[0];
    if (token && !column && !table.incomplete) return undefined;
    const expression = key.slice(0, key.findIndex((each) => each.key === "(") + 1 || undefined);
    keys.push(column ?? source.textOf(expression));
    labels.push(column?.name ?? expressionLabel(expression, catalog.dialect) ?? "expr");
    if (!column) flatten(expression, expressions);
  }
  const included = flatten(tail[tail.findIndex(({ key }) => key === "INCLUDE") + 1 || -1]?.children ?? []).filter(
    isName,
  );
  const where = tail.findIndex(({ key }) => key === "WHERE");
  if (where >= 0) flatten(tail.slice(where + 1), expressions);
  const isCall = (position: number): boolean => expressions[position + 1]?.key === "(";
  const mentioned = expressions.filter(
    (token, position) => isName(token) && !isCall(position) && expressions[position - 1]?.key !== "::",
  );
  const isServerNamed =
    catalog.dialect === "sqlite" ? role !== "index" : catalog.dialect === "mysql" && role === "primary";
  return {
    name: isServerNamed ? undefined : clause.name,
    role,
    unique,
    keys,
    uses: [
      ...keys.filter((key) => typeof key !== "string"),
      ...[...included, ...mentioned].flatMap((token) => catalog.column(table, nameOf(token)) ?? []),
    ],
    calls: expressions.filter((token, position) => isName(token) && isCall(position)).map(nameOf),
    labels: [...labels, ...included.map(nameOf)],
    place: session.place(cursor),
  };
}

function adoptIndex(session: Session, table: Relation, clause: IndexClause, name: string): void {
  const index = session.catalog.index(table, name);
  if (!index) return session.conflict(`Index ${name} does not exist.`, clause.cursor);
  renameIndex(session.catalog, table, index, clause.name ?? name);
  index.role = clause.role;
  if (index.role === "primary") for (const column of index.uses) column.nullable = false;
}

function isFree(session: Session, table: Relation, { name, role }: NewIndex, clause: IndexClause): boolean {
  const { catalog } = session;
  if (role === "primary" && primaryKeyOf(table)) {
    session.conflict(`Table ${catalog.display(table)} already has a primary key.`, clause.cursor);
    return false;
  }
  if (name === undefined) return true;
  const isPerTable = catalog.dialect === "mysql" || catalog.dialect === "mssql";
  const holder = isPerTable ? catalog.index(table, name) : catalog.findIndex({ schema: table.schema, name })?.index;
  if (!holder || holder.role === "implicit") return true;
  if (!clause.ifNotExists) session.conflict(`Index ${name} already exists.`, clause.cursor);
  return false;
}

export function applyIndex(session: Session, table: Relation, clause: IndexClause, toPartitions = true): void {
  if (clause.adopts !== undefined) return adoptIndex(session, table, clause, clause.adopts);
  const index = resolveIndex(session, table, clause);
  if (index && isFree(session, table, index, clause)) addIndex(session.catalog, table, index, toPartitions);
}

function applyForeignKey(session: Session, table: Relation, clause: ForeignKeyClause): void {
  const { catalog } = session;
  const { name, cursor } = clause;
  const columns = session.columns(table, clause.columns, cursor);
  if (!columns) return;
  if (name !== undefined && catalog.dialect !== "sqlite" && catalog.foreignKey(table, name))
    return session.conflict(`Constraint ${name} already exists.`, cursor);
  const referenced = catalog.find(clause.target);
  const { schema, name: targetName } = referenced ?? catalog.qualify(clause.target);
  // SQLite looks for the primary key each time; the others settle on its columns now.
  const isBound = clause.targetColumns.length === 0 && catalog.dialect !== "sqlite";
  const index = isBound && referenced ? primaryKeyOf(referenced) : undefined;
  const targetColumns = index ? keyNames(index) : clause.targetColumns;
  addForeignKey(
    catalog,
    table,
    { name, columns, target: { schema, name: targetName }, targetColumns, index },
    session.place(cursor),
  );
}

function applyImplicitIndex(session: Session, table: Relation, clause: ForeignKeyClause): void {
  const columns = session.columns(table, clause.columns, clause.cursor);
  if (!columns) return;
  const index = indexOn(columns, "implicit", session.place(clause.cursor));
  addImplicitIndex(session.catalog, table, { ...index, name: clause.name ?? clause.indexName });
}

function applyValue(session: Session, table: Relation, clause: ValueClause): void {
  const { kind, name, expression, cursor } = clause;
  const column = session.catalog.column(table, clause.column);
  if (!column) return;
  if (kind === "computed") return void (column.computedFrom = columnsNamedIn(session.catalog, table, expression));
  column.default = session.defaultOf(expression);
  if (name !== undefined)
    table.checks.push({
      name,
      isServerNamed: false,
      uses: [column],
      lists: [],
      defaultOf: column,
      place: session.place(cursor),
    });
}

/** In one definition, PostgreSQL and SQLite make one index of constraints over the same columns. */
function mergeRepeats(session: Session, table: Relation, clauses: readonly IndexClause[]): IndexClause[] {
  const kept: { clause: IndexClause; index: NewIndex }[] = [];
  const resolved = clauses.flatMap((clause) => {
    const index = resolveIndex(session, table, clause);
    return index ? [{ clause, index, rowId: isRowId(session.catalog, index) }] : [];
  });
  // With no row id, an INTEGER PRIMARY KEY does get an index, after all the others.
  for (const { clause, index, rowId } of resolved.sort((a, b) => Number(a.rowId) - Number(b.rowId))) {
    const canMerge = index.unique && (!rowId || table.withoutRowId);
    const twin = kept.find((other) => canMerge && other.index.unique && sameKeys(other.index.uses, index.uses));
    if (!twin) kept.push({ clause, index });
    else
      twin.clause = {
        ...twin.clause,
        name: twin.clause.name ?? clause.name,
        role: clause.role === "primary" ? "primary" : twin.clause.role,
      };
  }
  return kept.map(({ clause }) => clause);
}

/** Applies the constraints of one CREATE TABLE, or of one action of an ALTER TABLE, in the server's order. */
export function applyConstraints(session: Session, table: Relation, constraints: readonly Constraint[]): void {
  const { dialect } = session.catalog;
  let indexes = constraints.filter((each) => each.kind === "index");
  const foreignKeys = constraints.filter((each) => each.kind === "foreign key");
  if (dialect === "postgres") indexes.sort((a, b) => Number(b.role === "primary") - Number(a.role === "primary"));
  if (indexes.length > 1 && (dialect === "postgres" || dialect === "sqlite"))
    indexes = mergeRepeats(session, table, indexes);
  for (const clause of indexes) applyIndex(session, table, clause);
  for (const clause of foreignKeys) {
    if (dialect === "mysql") applyImplicitIndex(session, table, clause);
    applyForeignKey(session, table, clause);
  }
  for (const clause of constraints) {
    if (clause.kind === "check") applyCheck(session, table, clause);
    else if (clause.kind === "default" || clause.kind === "computed") applyValue(session, table, clause);
  }
}
