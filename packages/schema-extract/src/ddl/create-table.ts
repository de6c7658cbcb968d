import type { SqlToken } from "@x/syntax/sql";
import { TEMPORARY_SCHEMA } from "../catalog/catalog.js";
import { createRelation, dropRelation } from "../catalog/changes.js";
import { addIndex, attachPartition, copyOfIndex } from "../catalog/keys.js";
import { newRelation, type Relation } from "../catalog/relation.js";
import { applyConstraints } from "./apply-constraints.js";
import { readColumnDefinition } from "./column-definition.js";
import { readConstraints, startsConstraint, type Constraint } from "./constraints.js";
import { NotUnderstood, keySet, type Cursor } from "./cursor.js";
import { queryColumns, type QueryColumn } from "./query.js";
import type { Session } from "./session.js";

const OUTER_JOINS = keySet("LEFT RIGHT FULL OUTER UNION");
const STARTS_QUERY = keySet("SELECT WITH VALUES TABLE");

function startsQuery(token: SqlToken | undefined): boolean {
  return token?.children ? startsQuery(token.children[0]) : STARTS_QUERY.has(token?.key ?? "");
}

/** Gives the table the columns of the one named next, and returns that one. */
function copyColumns(session: Session, table: Relation, cursor: Cursor, isInherited = true): Relation {
  const { catalog } = session;
  const name = cursor.qualifiedName();
  const model = catalog.find(name);
  if (!model) throw new NotUnderstood(`the columns of ${name.name} are not known`, cursor.tokens[0]);
  if (model.incomplete) table.incomplete ??= model.incomplete;
  for (const column of model.columns) {
    const merged = catalog.column(table, column.name);
    if (merged) merged.nullable &&= column.nullable;
    else table.columns.push({ ...column, isInherited });
  }
  return model;
}

/** Reads what follows LIKE, and returns the step that copies the indexes. */
function readLike(session: Session, table: Relation, cursor: Cursor): () => void {
  const { catalog } = session;
  const model = copyColumns(session, table, cursor, false);
  const isMysql = catalog.dialect === "mysql";
  let withIndexes = isMysql;
  for (let mode; (mode = cursor.eatAny("INCLUDING", "EXCLUDING"));)
    if (["ALL", "INDEXES"].includes(cursor.next().key)) withIndexes = mode === "INCLUDING";
  return () => {
    for (const index of withIndexes ? model.indexes : [])
      addIndex(catalog, table, { ...copyOfIndex(catalog, table, index), name: isMysql ? index.name : undefined });
  };
}

function defineItems(session: Session, table: Relation, items: readonly Cursor[], typed: boolean): void {
  const constraints: Constraint[] = [];
  const copies: (() => void)[] = [];
  let failure: NotUnderstood | undefined;
  for (const item of items) {
    try {
      if (item.dialect !== "sqlite" && item.eat("LIKE")) copies.push(readLike(session, table, item));
      else if (startsConstraint(item)) constraints.push(...readConstraints(item));
      else {
        const { column, constraints: inline } = readColumnDefinition(session, item, typed);
        const inherited = session.catalog.column(table, column.name);
        if (inherited)
          Object.assign(inherited, {
            nullable: inherited.nullable && column.nullable,
            default: column.default ?? inherited.default,
            isInherited: !typed,
          });
        else table.columns.push(column);
        constraints.push(...inline);
      }
    } catch (error) {
      // The other items are still worth having.
      if (!(error instanceof NotUnderstood)) throw error;
      failure ??= error;
    }
  }
  applyConstraints(session, table, constraints);
  for (const copy of copies) copy();
  if (failure) throw failure;
}

/** Gives a new table or view the columns of its query. `names` replace the first of them. */
export function defineByQuery(
  session: Session,
  relation: Relation,
  query: readonly SqlToken[],
  names: readonly string[] = [],
): void {
  const { catalog } = session;
  const columns = queryColumns(catalog, query);
  const all: QueryColumn[] = [
    ...names.map((name, position) => ({ name, type: columns?.[position]?.type ?? null })),
    ...(columns ?? []).slice(names.length),
  ];
  // MySQL and SQL Server carry NOT NULL over, unless an outer join may blank the column.
  const keepsNotNull = ["mysql", "mssql"].includes(catalog.dialect) && !query.some(({ key }) => OUTER_JOINS.has(key));
  for (const { name, type, nullable = true } of all)
    if (!catalog.column(relation, name))
      relation.columns.push({ name, type, nullable: nullable || !keepsNotNull, place: relation.place });
  if (!columns && names.length === 0) throw new NotUnderstood("the columns of its query are not known", query[0]);
}

function defineVirtualTable(table: Relation, cursor: Cursor): void {
  const module = cursor.name().toLowerCase();
  if (!/^(fts\d|rtree\w*|vec0)$/.test(module))
    throw new NotUnderstood(`module ${module} decides its columns`, cursor.peek());
  for (const item of cursor.sees("(") ? cursor.list() : []) {
    item.eat("+");
    if (item.key(1) !== "=") table.columns.push({ name: item.name(), type: null, nullable: true, place: table.place });
  }
}

function defineTable(session: Session, table: Relation, cursor: Cursor): void {
  const { catalog } = session;
  if (catalog.dialect === "sqlite" && cursor.eat("USING")) return defineVirtualTable(table, cursor);
  if (cursor.eat("LIKE")) return readLike(session, table, cursor)();
  if (cursor.eat("PARTITION", "OF")) {
    attachPartition(catalog, copyColumns(session, table, cursor), table, table.place);
    table.partitioned = cursor.holds("PARTITION");
    return defineItems(session, table, cursor.sees("(") ? cursor.list() : [], false);
  }
  const items = cursor.sees("(") && !startsQuery(cursor.peek()) ? cursor.list() : undefined;
  if (cursor.eat("INHERITS"))
    for (const parent of cursor.list()) copyColumns(session, table, parent).children.add(table);
  const options = cursor.until(
    (token) => token.key === "SELECT" || (startsQuery(token) && (cursor.key(-1) === "AS" || token.key === "(")),
  );
  table.withoutRowId = options.some(({ key }) => key === "ROWID");
  table.partitioned = catalog.dialect === "postgres" && options[0]?.key === "PARTITION";
  if (cursor.done) return defineItems(session, table, items ?? cursor.over(options).fail("a list of columns"), true);
  if (catalog.dialect !== "mysql")
    return defineByQuery(
      session,
      table,
      cursor.rest(),
      items?.map((item) => item.name()),
    );
  defineItems(session, table, items ?? [], true);
  defineByQuery(session, table, cursor.rest());
}

/** Adds an empty relation of the name that comes next, unless that name is taken. */
export function beginRelation(
  session: Session,
  cursor: Cursor,
  kind: Relation["kind"],
  modifiers: ReadonlySet<string>,
): Relation | undefined {
  const { catalog } = session;
  const ifNotExists = cursor.eat("IF", "NOT", "EXISTS");
  const name = catalog.qualify(cursor.qualifiedName());
  if (modifiers.has("TEMP") || modifiers.has("TEMPORARY")) name.schema = TEMPORARY_SCHEMA;
  const relation = newRelation(kind, name, session.place(cursor));
  const existing = catalog.find(name);
  if (existing && ifNotExists) return undefined;
  if (existing && modifiers.has("REPLACE") && kind === "view") {
    // The views that read it stay.
    return Object.assign(session.touch(existing), { columns: [], place: relation.place, incomplete: undefined });
  }
  if (existing && !modifiers.has("REPLACE") && name.schema !== TEMPORARY_SCHEMA) {
    const reason = `${existing.kind === "table" ? "Table" : "View"} ${catalog.display(existing)} already exists.`;
    session.conflict(reason, cursor);
    if (session.tolerance === 0) session.markIncomplete({ reason, ...relation.place }, [existing]);
    return undefined;
  }
  if (existing) dropRelation(catalog, existing, relation.place);
  createRelation(catalog, relation);
  return session.touch(relation);
}

export function createTable(session: Session, cursor: Cursor, modifiers: ReadonlySet<string>): void {
  const table = beginRelation(session, cursor, "table", modifiers);
  if (table) defineTable(session, table, cursor);
}

/** `SELECT … INTO table`, which creates the table. */
export function selectInto(session: Session, cursor: Cursor): void {
  const into = cursor.over(cursor.tokens);
  into.until(({ key }) => key === "INTO" || key === "INSERT" || key === "MERGE");
  if (!into.eat("INTO") || into.peek()?.kind === "parameter") return;
  const modifier = into.eatAny("TEMP", "TEMPORARY", "UNLOGGED") ?? "";
  into.eat("TABLE");
  const table = beginRelation(session, into, "table", new Set([modifier]));
  if (table) defineByQuery(session, table, cursor.tokens);
}
