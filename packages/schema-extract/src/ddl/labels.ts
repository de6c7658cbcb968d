import type { SqlToken } from "@x/syntax/sql";
import type { Dialect } from "../facts/tables.js";
import { isName, keySet, splitAt, storedName } from "./cursor.js";

const LITERAL_WORDS = keySet("NULL TRUE FALSE");
const CALL_SUFFIXES = keySet("OVER FILTER WITHIN");
const TYPE_LABELS = new Map(
  Object.entries({
    int: "int4",
    integer: "int4",
    bigint: "int8",
    smallint: "int2",
    boolean: "bool",
    decimal: "numeric",
  }),
);

function castLabel(value: readonly SqlToken[], type: readonly SqlToken[], dialect: Dialect): string | undefined {
  const inner = expressionLabel(value, dialect);
  if (inner !== undefined && inner !== "case") return inner;
  const isOperation = [...value, ...type].some(({ kind, key }) => kind === "symbol" && !"[].::".includes(key));
  const name = isOperation ? undefined : type[0]?.text.toLowerCase();
  return name && (TYPE_LABELS.get(name) ?? name);
}

/** The name that PostgreSQL gives to an expression with no alias: that of its column, function or type. */
export function expressionLabel(tokens: readonly SqlToken[], dialect: Dialect): string | undefined {
  const [first, second] = tokens;
  if (!first) return undefined;
  if (first.key === "CASE") return "case";
  const cast = tokens.findIndex(({ key }) => key === "::");
  if (cast > 0) {
    const type = tokens.slice(tokens.findLastIndex(({ key }) => key === "::") + 1);
    const hasOperator = type.some(({ kind, key }) => kind === "symbol" && !"[].".includes(key));
    return hasOperator ? undefined : castLabel(tokens.slice(0, cast), type, dialect);
  }
  if (first.key === "CAST" && second?.children) {
    const [value = [], type = []] = splitAt(second.children, "AS");
    return castLabel(value, type, dialect);
  }
  if (first.children) {
    if (second?.key === ".") return expressionLabel(tokens.slice(2), dialect);
    if (second) return undefined;
    if (first.children[0]?.key !== "SELECT") return expressionLabel(first.children, dialect);
    return expressionLabel(splitAt(first.children.slice(1), "FROM")[0] ?? [], dialect);
  }
  if (!isName(first) || LITERAL_WORDS.has(first.key)) return undefined;
  if (second?.key === ".") return expressionLabel(tokens.slice(2), dialect);
  const after = tokens[second?.key === "(" ? 2 : 1];
  if (after && !CALL_SUFFIXES.has(after.key) && after.key !== "[" && after.key !== "COLLATE") return undefined;
  return first.key === "TRIM" && second ? "btrim" : storedName(first, dialect);
}
