// CHECK constraints, and the lists of values that they allow.
import type { SqlToken } from "@x/syntax/sql";
import type { Catalog } from "../catalog/catalog.js";
import type { Check, Column, Relation } from "../catalog/relation.js";
import { defaultCheckName } from "../catalog/server-names.js";
import type { CheckClause } from "./constraints.js";
import { HOLE, flatten, isName, splitAt, storedName } from "./cursor.js";
import type { Session } from "./session.js";

export interface ValueList {
  column: SqlToken;
  values: string[];
}

/** The tokens less casts and needless parentheses: `((kind)::text)` is `kind`. */
function bare(tokens: readonly SqlToken[]): readonly SqlToken[] {
  const start = tokens[0]?.key === "ARRAY" ? tokens.findIndex(({ key }) => key === "]") : 0;
  const cast = tokens.findIndex(({ key }, position) => key === "::" && position > start);
  const uncast = cast < 0 ? tokens : tokens.slice(0, cast);
  return uncast.length === 1 && uncast[0]?.children ? bare(uncast[0].children) : uncast;
}

function literalOf(tokens: readonly SqlToken[]): string | undefined {
  const [first, second, third] = bare(tokens);
  if (first?.key === "-" && second?.kind === "number" && !third) return `-${second.text}`;
  const isLiteral = !second && (first?.kind === "string" || first?.kind === "number") && !first.text.includes(HOLE);
  return isLiteral ? first.text : undefined;
}

/** The literals of a list. Undefined when any item is something else, NULL included, which lets every value pass. */
export function literalsOf(tokens: readonly SqlToken[]): string[] | undefined {
  const values = splitAt(tokens).map(literalOf);
  return values.every((value) => value !== undefined) ? values : undefined;
}

/** `kind IN ('a', 'b')`, `kind = 'a'`, or `kind = ANY (ARRAY['a', 'b'])` as pg_dump writes it. */
function comparison(tokens: readonly SqlToken[]): ValueList | undefined {
  const operator = tokens.findIndex(({ key }) => key === "IN" || key === "=");
  const left = tokens.slice(0, operator);
  const [column, more] = bare(left);
  if (operator < 0 || !column || more || !isName(column) || left.some(({ key }) => key === "NOT")) return undefined;
  const right = tokens.slice(operator + 1);
  const array = right[0]?.key === "ANY" && right.length === 2 ? bare(right.slice(1)) : [];
  const isList = tokens[operator]?.key === "IN" && right.length === 1;
  const items = array[0]?.key === "ARRAY" ? array.slice(2, -1) : isList ? right[0]?.children : right;
  const values = items && literalsOf(items);
  return values?.length ? { column, values } : undefined;
}

function withoutParentheses(tokens: readonly SqlToken[]): readonly SqlToken[] {
  return tokens.length === 1 && tokens[0]?.children ? withoutParentheses(tokens[0].children) : tokens;
}

/** The lists that a condition certainly imposes. `a IS NULL OR a IN (1, 2)` imposes one; `a = 1 OR b = 2` none. */
export function valueLists(condition: readonly SqlToken[]): ValueList[] {
  const tokens = withoutParentheses(condition);
  if (tokens.some(({ key }) => key === "CASE" || key === "XOR" || key === "||")) return [];
  const options = splitAt(tokens, "OR").map(withoutParentheses);
  if (options.length === 1) {
    const parts = splitAt(tokens, "AND");
    return parts.length > 1 ? parts.flatMap(valueLists) : [comparison(tokens) ?? []].flat();
  }
  const lists = options.map((option): ValueList | undefined => {
    const [column, is, nothing, more] = option;
    const isNullTest = column && is?.key === "IS" && nothing?.key === "NULL" && !more;
    return isNullTest ? { column, values: [] } : valueLists(option)[0];
  });
  const column = lists[0]?.column;
  const isOneColumn = column && lists.every((list) => list?.column.text === column.text);
  return isOneColumn ? [{ column, values: lists.flatMap((list) => list?.values ?? []) }] : [];
}

export function columnsNamedIn(catalog: Catalog, table: Relation, tokens: readonly SqlToken[]): Column[] {
  const names = flatten(tokens).filter((token, position, all) => isName(token) && all[position + 1]?.key !== "(");
  return [...new Set(names.flatMap((token) => catalog.column(table, storedName(token, catalog.dialect)) ?? []))];
}

export function applyCheck(session: Session, table: Relation, { name, condition, cursor }: CheckClause): void {
  const { catalog } = session;
  const uses = columnsNamedIn(catalog, table, condition);
  const lists = valueLists(condition).flatMap(({ column: token, values }) =>
    columnsNamedIn(catalog, table, [token]).map((column) => ({ column, values })),
  );
  const check: Check = {
    name: name ?? defaultCheckName(catalog, table, uses),
    isServerNamed: name === undefined,
    uses,
    lists,
    place: session.place(cursor),
  };
  // The server would refuse a second of one name, so the first was dropped by a step that could not be followed.
  table.checks = [...table.checks.filter((other) => !catalog.same(other.name, check.name)), check];
}

/** Drops a CHECK or a T-SQL DEFAULT constraint. An unknown name may be the one that the server gave to any unnamed CHECK. */
export function dropCheck(catalog: Catalog, table: Relation, name: string, ifExists: boolean): void {
  const check = catalog.named(table.checks, name);
  if (check?.defaultOf) check.defaultOf.default = undefined;
  if (check) table.checks = table.checks.filter((other) => other !== check);
  else if (!ifExists || catalog.dialect !== "postgres")
    for (const other of table.checks) if (other.isServerNamed) other.lists = [];
}
