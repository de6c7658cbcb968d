// Works out the columns that a query returns, for views and for CREATE TABLE AS.
import type { SqlToken } from "@x/syntax/sql";
import type { Catalog } from "../catalog/catalog.js";
import { Cursor, HOLE, isName, keySet, splitAt, storedName } from "./cursor.js";
import { expressionLabel } from "./labels.js";

export interface QueryColumn {
  name: string;
  type: string | null;
  nullable?: boolean;
}

/** Undefined when some cannot be known. */
type Columns = readonly QueryColumn[] | undefined;
type CommonTables = ReadonlyMap<string, Columns>;

interface FromItem {
  alias: string | undefined;
  columns: Columns;
}

const ENDS_FROM = keySet("WHERE GROUP HAVING WINDOW ORDER LIMIT OFFSET FETCH UNION INTERSECT EXCEPT WITH");
const JOIN_WORDS = keySet("JOIN APPLY INNER LEFT RIGHT FULL OUTER CROSS NATURAL STRAIGHT_JOIN ON USING ,");
const NOT_AN_ALIAS = keySet("END NULL TRUE FALSE ISNULL NOTNULL PRECISION VARYING ZONE");
const TAKES_OPERAND = keySet("AND OR NOT IS LIKE ILIKE IN COLLATE OVER ZONE FROM BETWEEN");

function renamed(columns: Columns, names: readonly string[]): Columns {
  return columns?.map((column, position) => ({ ...column, name: names[position] ?? column.name }));
}

function readFromItem(catalog: Catalog, cursor: Cursor, common: CommonTables): FromItem[] {
  cursor.eatAny("LATERAL", "ONLY");
  const inner = cursor.peek()?.children;
  let item: FromItem;
  if (inner) {
    cursor.next();
    const isJoin =
      !["SELECT", "WITH", "VALUES"].includes(inner[0]?.key ?? "") && inner.some(({ key }) => key === "JOIN");
    if (isJoin) return readFrom(catalog, cursor.over(inner), common).items;
    item = { alias: undefined, columns: queryColumns(catalog, inner, common) };
  } else if (cursor.peek()?.kind === "parameter") item = { alias: cursor.next().text, columns: undefined };
  else {
    const name = cursor.qualifiedName();
    const relation = cursor.eat("(") ? undefined : catalog.find(name);
    const stored = relation?.incomplete ? undefined : relation?.columns;
    const key = catalog.fold(name.name);
    item = { alias: name.name, columns: !name.schema && common.has(key) ? common.get(key) : stored };
  }
  if (cursor.eat("AS") || (isName(cursor.peek()) && !JOIN_WORDS.has(cursor.key()))) item.alias = cursor.name();
  if (catalog.dialect !== "mssql" && cursor.sees("(")) item.columns = renamed(item.columns, cursor.names());
  return [item];
}

function allColumns(items: readonly Pick<FromItem, "columns">[]): Columns {
  const all: QueryColumn[] = [];
  for (const { columns } of items) {
    if (!columns) return undefined;
    all.push(...columns);
  }
  return all;
}

/** The columns of a join. Those that it is made on appear once, and first except in SQLite. */
function joined(catalog: Catalog, left: Columns, right: Columns, on: readonly string[]): Columns {
  if (!left || !right) return undefined;
  if (on.length === 0) return left.concat(right);
  const isShared = ({ name }: QueryColumn): boolean =>
    on.some((other) => catalog.same(other, name)) && catalog.named(left, name) !== undefined;
  const isUnshared = (column: QueryColumn): boolean => !isShared(column);
  const leading = catalog.dialect === "sqlite" ? left : [...left.filter(isShared), ...left.filter(isUnshared)];
  return [...leading, ...right.filter(isUnshared)];
}

/** The items of a FROM clause, and what `*` stands for. */
function readFrom(catalog: Catalog, cursor: Cursor, common: CommonTables): { items: FromItem[]; star: Columns } {
  const items: FromItem[] = [];
  let star: Columns = [];
  let isNatural = false;
  while (!cursor.done) {
    const added = readFromItem(catalog, cursor, common);

    const right = allColumns(added);
    const using = cursor.eat("USING") ? cursor.names() : [];
    star = joined(catalog, star, right, isNatural ? (right ?? []).map(({ name }) => name) : using);
    items.push(...added);
    const between = cursor.until(
      ({ key }) => key === "," || key === "JOIN" || key === "APPLY" || key === "STRAIGHT_JOIN",
    );
    isNatural = between.some(({ key }) => key === "NATURAL");
    if (!cursor.done) cursor.next();
  }
  return { items, star };
}

function aliasOf(item: readonly SqlToken[]): SqlToken | undefined {
  const [before, last] = [item.at(-2), item.at(-1)];
  if (!before || !last) return undefined;
  if (before.key === "AS") return last;
  const followsOperand = (before.kind !== "symbol" || before.key === "]") && !TAKES_OPERAND.has(before.key);
  return followsOperand && isName(last) && !NOT_AN_ALIAS.has(last.key) ? last : undefined;
}

function itemColumns(catalog: Catalog, item: SqlToken[], from: ReturnType<typeof readFrom>): Columns {
  const { dialect } = catalog;
  const sources = (qualifier: SqlToken | undefined): FromItem[] =>
    from.items.filter(({ alias }) => !qualifier || catalog.same(alias ?? "", storedName(qualifier, dialect)));
  if (item.at(-1)?.key === "*") return item.length === 1 ? from.star : sources(item.at(-3))[0]?.columns;
  const assigned = dialect === "mssql" && item[1]?.key === "=" ? item[0] : undefined;
  const alias = assigned ?? aliasOf(item);
  const value = assigned ? item.slice(2) : alias ? item.slice(0, item.at(-2)?.key === "AS" ? -2 : -1) : item;
  const isColumn = value.every((token, position) => (position % 2 === 0 ? isName(token) : token.key === "."));
  const label = isColumn || dialect === "postgres" ? expressionLabel(value, dialect) : undefined;
  const columnOf = ({ columns = [] }: FromItem): QueryColumn | undefined => catalog.named(columns, label ?? "");
  const owner = isColumn ? sources(value.at(-3)).find(columnOf) : undefined;
  const source = owner && columnOf(owner);
  const name = alias ? storedName(alias, dialect) : label;
  return name === undefined || name.includes(HOLE)
    ? undefined
    : [{ name, type: source?.type ?? null, nullable: source?.nullable }];
}

function readCommonTables(catalog: Catalog, cursor: Cursor, outer: CommonTables): CommonTables {
  const common = new Map(outer);
  cursor.eat("RECURSIVE");
  do {
    const name = cursor.name();
    const names = cursor.sees("(") ? cursor.names() : undefined;
    cursor.until(({ key }) => key === "(");
    const columns = queryColumns(catalog, cursor.next().children ?? [], common);
    common.set(catalog.fold(name), names?.map((each) => ({ name: each, type: null })) ?? columns);
  } while (cursor.eat(","));
  return common;
}

export function queryColumns(catalog: Catalog, tokens: readonly SqlToken[], outer: CommonTables = new Map()): Columns {
  const cursor = new Cursor(tokens, catalog.dialect);
  const common = cursor.eat("WITH") ? readCommonTables(catalog, cursor, outer) : outer;
  if (cursor.sees("(")) return queryColumns(catalog, cursor.next().children ?? [], common);
  if (cursor.eat("TABLE")) return allColumns(readFromItem(catalog, cursor, common));
  if (cursor.eat("VALUES")) return cursor.list().map((_, position) => ({ name: `column${position + 1}`, type: null }));
  if (!cursor.eat("SELECT")) return undefined;
  if (!cursor.eat("DISTINCT", "ON", "(")) cursor.eatAny("DISTINCT", "ALL");
  if (catalog.dialect === "mssql" && cursor.eat("TOP") && cursor.next()) cursor.eat("PERCENT");
  const endsClause = ({ key }: SqlToken): boolean =>
    ENDS_FROM.has(key) && !["AS", ".", "WITHIN"].includes(cursor.key(-1)) && !cursor.sees("WITH", "TIME");
  const list = cursor.until(
    (token) => endsClause(token) || token.key === "INTO" || (token.key === "FROM" && cursor.key(-1) !== "DISTINCT"),
  );
  if (cursor.sees("INTO")) cursor.until((token) => endsClause(token) || token.key === "FROM");
  const from = readFrom(catalog, cursor.over(cursor.eat("FROM") ? cursor.until(endsClause) : []), common);
  const items = splitAt(list).map((item) => ({ columns: itemColumns(catalog, item, from) }));
  return allColumns(items);
}
