// The constants and parameters that a statement writes to a column, or compares it with.
import type { SqlToken } from "@x/syntax/sql";

const ENDS_VALUE =
  /^(,|AND|OR|WHERE|FROM|RETURNING|OUTPUT|ORDER|GROUP|HAVING|LIMIT|FOR|ON|LEFT|RIGHT|INNER|FULL|CROSS|JOIN)$/;

/** What the commas of a group separate. */
export function listItems({ children = [] }: SqlToken): SqlToken[][] {
  const items: SqlToken[][] = [[]];
  for (const token of children) {
    if (token.key === ",") items.push([]);
    else items.at(-1)?.push(token);
  }
  return items.filter((item) => item.length > 0);
}

/** The token at `index` if it is a whole value: `'a'` in `'a'::mood, b`, but nothing in `'a' || b`. */
export function valueAt(tokens: SqlToken[], index: number): SqlToken[] {
  const token = tokens[index];
  const next = tokens[index + (tokens[index + 1]?.key === "::" ? 3 : 1)];
  const isValue = token && (/^(string|number|parameter)$/.test(token.kind) || /^(NULL|TRUE|FALSE)$/.test(token.key));
  return isValue && (next === undefined || ENDS_VALUE.test(next.key)) ? [token] : [];
}

/** The values of `= 'a'` or `IN ('a', 'b')` at `index`, when the column before it is the whole left side. */
export function comparedValues(beforeColumn: SqlToken | undefined, tokens: SqlToken[], index: number): SqlToken[] {
  if (beforeColumn && !/^(WHERE|ON|HAVING|AND|OR)$/.test(beforeColumn.key)) return [];
  const [operator, operand] = [tokens[index], tokens[index + 1]];
  if (operator?.key === "=") return valueAt(tokens, index + 1);
  return operator?.key === "IN" && operand ? listItems(operand).flatMap((item) => valueAt(item, 0)) : [];
}

/** The items of each row, where the tokens begin with `VALUES (…), (…)`. */
export function insertedRows(tokens: SqlToken[]): SqlToken[][][] {
  const rows: SqlToken[][][] = [];
  for (let at = 0; tokens[at]?.key === (at === 0 ? "VALUES" : ","); at += 2) {
    const row = tokens[at + 1];
    if (row?.kind === "group") rows.push(listItems(row));
  }
  return rows;
}
