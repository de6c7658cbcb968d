import { dottedName, visit, type CallExpression, type Expression } from "@x/syntax";
import { lineAt, type PlanItem } from "../../plan/items.js";
import { constantsOf, offsetOfLine, spelling, type Snippet } from "../../plan/snippet.js";
import { isSql } from "@x/schema-extract/facts";
import type { Span } from "../../plan/wording.js";
import type { Catalog, KnownTable } from "../../schema/catalog.js";
import { dottedMention } from "./dotted.js";
import { sqlMentions } from "./in-sql.js";
import type { SchemaMention } from "./mention.js";
import { chainSource, conditionMentions } from "./query-chains.js";

/** Methods whose object arguments are keyed by columns, and those whose arguments are options. */
const TAKES_COLUMNS =
  /^(find\w*By(OrFail)?|countBy|existsBy|create|save|insert\w*|update\w*|upsert|delete\w*|softDelete|restore|increment|decrement|where|andWhere|values|set|filter(_by)?|get)$/;
const TAKES_OPTIONS = /^(find\w*|count\w*|exists?|aggregate|groupBy|createMany)$/;
const COLUMN_OPTIONS =
  /^(where|order|orderBy|select|data|relations|include|omit|create|update|cursor|columns|with|AND|OR|NOT)$/;

/** In a component, `order.badge` is a field of a response. */
const COMPONENT_LANGUAGE = /^([jt]sx|vue|svelte)$/;

/** Whether words split into members of a table, as `order_id_sku` does. */
function isJoined(catalog: Catalog, table: KnownTable, words: readonly string[]): boolean {
  const ends = [0];
  for (let end = 1; end <= words.length; end++)
    if (ends.some((start) => catalog.member(table, words.slice(start, end).join("_")))) ends.push(end);
  return ends.at(-1) === words.length;
}

function keyMentions(
  catalog: Catalog,
  table: KnownTable,
  owner: string,
  value: Expression,
  span: Span,
  isOptions: boolean,
): SchemaMention[] {
  if (value.kind === "array")
    return value.items.flatMap((item) => keyMentions(catalog, table, owner, item, span, isOptions));
  if (value.kind !== "object") return [];
  const hasOptions =
    isOptions || value.properties.some(({ key }) => key === "where" || (key === "data" && !catalog.member(table, key)));
  return value.properties.flatMap(({ key, value: inner }): SchemaMention[] => {
    if (typeof key !== "string") return [];
    const member = catalog.member(table, key);
    if (key === "select" && hasOptions && inner.kind === "array") {
      return inner.items.flatMap((own) =>
        own.kind === "literal" && /^\w+$/.test(String(own.value))
          ? [{ ...span, tables: [owner], column: String(own.value) }]
          : [],
      );
    }
    if (COLUMN_OPTIONS.test(key) && (hasOptions || /^[A-Z]+$/.test(key)))
      return keyMentions(catalog, table, owner, inner, span, false);
    // Prisma names a compound key by joining its fields with underscores.
    const isCompound = key.includes("_") && isJoined(catalog, table, key.split("_"));
    if (hasOptions && !member) return [];
    return [{ ...span, tables: [owner], column: key, optional: isCompound || /^[$_]/.test(key) }];
  });
}

/** `repository.find({ where: { column } })` and its kin. */
function ormMentions(catalog: Catalog, call: CallExpression, span: Span): SchemaMention[] {
  const { callee } = call;
  const source = chainSource(catalog, call);
  const table = source && catalog.table(source.table);
  if (callee.kind !== "member" || !table) return [];
  const conditions = conditionMentions(source, call, span);
  const takesColumns = TAKES_COLUMNS.test(callee.name);
  if (conditions.length > 0 || !(takesColumns || TAKES_OPTIONS.test(callee.name))) return conditions;
  const isDocument = table.models.some(({ orm }) => orm === "mongoose");
  return call.args
    .slice(0, isDocument ? 1 : 2)
    .flatMap(({ value }) => keyMentions(catalog, table, source.table, value, span, !takesColumns && !isDocument));
}

export function snippetMentions(catalog: Catalog, item: PlanItem, snippet: Snippet): SchemaMention[] {
  const mentions: SchemaMention[] = [];
  const constants = constantsOf(snippet);
  const addChain = (expression: Expression, isCall: boolean): boolean => {
    const chain = expression.kind === "member" ? dottedName(expression) : undefined;
    if (chain === undefined || expression.kind !== "member") return false;
    // The parser makes a member of two words side by side, as in a Prisma model that is fenced as TypeScript.
    if (!item.text.includes(`.${expression.name}`)) return true;
    const mention = dottedMention(catalog, chain.split("."), offsetOfLine(item, snippet, expression.line), { isCall });
    // In code, an unknown name before a dot is a variable.
    if (mention && (mention.column === undefined || catalog.table(mention.tables[0] ?? "")))
      mentions.push({ ...mention, optional: mention.optional || COMPONENT_LANGUAGE.test(item.language ?? "") });
    return true;
  };
  const called = new Set<Expression>();
  visit(snippet.body, (node) => {
    if (node.kind === "call") {
      called.add(node.callee);
      mentions.push(...ormMentions(catalog, node, offsetOfLine(item, snippet, node.line)));
    }
    if (node.kind === "member") return !addChain(node, called.has(node));
    if (node.kind !== "literal" && node.kind !== "template") return true;
    const text = spelling(node, constants) ?? "";
    const query = { text, line: node.line };
    if (isSql(text))
      mentions.push(...sqlMentions(text, (offset) => offsetOfLine(item, snippet, lineAt(query, offset))));
    return true;
  });
  return mentions;
}
