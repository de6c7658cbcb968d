import { memoizeWeakly } from "@x/core/collections";
import { positionFinder } from "@x/core/text";
import { parseMarkdown, type Unclosed } from "./markdown.js";

/** One unit of a plan or summary: a heading, a paragraph, a bullet, a table row or a block of code. */
export interface PlanItem {
  kind: "heading" | "prose" | "row" | "code";
  file: string;
  /** Prose has its emphasis and links removed, and keeps its code spans. A row's cells are joined by ` | `. */
  text: string;
  /** From 1. */
  line: number;
  /** Where a reader finds it, as in `bullet 3`. */
  label: string;
  /** The headings above it, nearest first. */
  headings: PlanItem[];
  /** The bullets that it is nested in and the sentence that introduces it, nearest first. */
  leads: PlanItem[];
  /** The same number for the bullets of one list, or the rows of one table. */
  list?: number;
  /** A fence's language. */
  language?: string;
  /** A row's cells, each with its column's title in lower case. */
  cells?: { title: string; text: string }[];
}

const CODE_SPAN_OR_TEXT = /(`+)([^`][^]{0,2000}?)\1(?!`)|[^`]+|`+/g;

function plainText(text: string): string {
  return text
    .replace(/<\/?code>/g, "`")
    .replace(/<br\s*\/?>/gi, "; ")
    .replace(/\]\([^)\s]{0,500}\)/g, "]")
    .replace(/\*\*([\p{L}\d]+[_.][\w.]+)\*\*/gu, "`$1`")
    .replace(/(?<!\/)\*\*|(?<![\w/.])\*(?=\w)|(?<=[^\W_])\*(?!\w)|\\(?=[_*[\]<>{}|])/g, "")
    .replaceAll("’", "'");
}

function plainProse(source: string): string {
  return (
    source
      .replace(/^\[[ xX]\]\s+/, "")
      // Agents escape a template's backticks inside a code span, although Markdown has no such escape.
      .replaceAll("\\`", '"')
      .replace(CODE_SPAN_OR_TEXT, (run, _ticks, code: string | undefined) =>
        code === undefined ? plainText(run) : `\`${code.replaceAll("`", '"').trim()}\``,
      )
  );
}

export function readItems(text: string, file: string): { items: PlanItem[]; unclosed: Unclosed[] } {
  const items: PlanItem[] = [];
  const { tokens, unclosed, closingTags } = parseMarkdown(text);
  let headings: { item: PlanItem; rank: number }[] = [];
  /** For each open list item, its first paragraph. The top level counts as one. */
  const levels: { lead?: PlanItem; intro?: PlanItem }[] = [{}];
  const lists: number[] = [];
  let [bullet, tagsPassed] = [0, 0];
  let titles: string[] = [];
  let row: { line: number; cells: string[] } | undefined;

  const add = (kind: PlanItem["kind"], content: string, line: number, details: Partial<PlanItem> = {}): PlanItem => {
    const leads = levels.toReversed().flatMap(({ lead, intro }) => [intro, lead]);
    const item = {
      kind,
      file,
      text: content,
      line,
      label: levels.length > 1 ? `bullet ${bullet}` : `line ${line}`,
      headings: headings.map((heading) => heading.item).toReversed(),
      leads: [...new Set(leads)].filter((lead) => lead !== undefined),
      ...details,
    };
    items.push(item);
    return item;
  };

  for (const [index, token] of tokens.entries()) {
    const line = (token.map?.[0] ?? 0) + 1;
    const level = levels.at(-1) ?? {};
    const opener = tokens[index - 1];
    for (; (closingTags[tagsPassed] ?? Infinity) < line - 1; tagsPassed++) {
      headings = headings.filter(({ rank, item }) => rank === 1 && item === items[0]);
      level.intro = undefined;
    }
    if (token.type.endsWith("_list_open") || token.type === "table_open") lists.push(index);
    else if (token.type.endsWith("_list_close") || token.type === "table_close") lists.pop();
    else if (token.type === "list_item_open") {
      if (levels.length === 1) bullet++;
      levels.push({});
    } else if (token.type === "list_item_close") levels.pop();
    else if (token.type === "fence")
      add("code", token.content, line + 1, { language: /^[\w#+-]*/.exec(token.info.trim())?.[0].toLowerCase() });
    else if (token.type === "tr_open") row = { line, cells: [] };
    else if (token.type === "tr_close" && row) {
      const cells = row.cells.map((cell, column) => ({ title: titles[column] ?? "", text: cell }));
      if (opener?.type === "th_close") titles = row.cells.map((cell) => cell.toLowerCase());
      else add("row", row.cells.join(" | "), row.line, { cells, list: lists.at(-1) });
      row = undefined;
    } else if (token.type === "inline" && row) row.cells.push(plainProse(token.content));
    else if (token.type === "inline" && opener?.type === "heading_open") {
      const rank = Number(opener.tag.slice(1));
      level.intro = undefined;
      headings = headings.filter((heading) => heading.rank < rank);
      headings.push({ item: add("heading", plainProse(token.content), line), rank });
    } else if (token.type === "inline") {
      level.intro = undefined;
      const isBullet = levels.length > 1 && !level.lead;
      const item = add("prose", plainProse(token.content), line, isBullet ? { list: lists.at(-1) } : {});
      if (isBullet) level.lead = item;
      // A label such as `**Out of scope**` introduces what follows, as a colon does.
      if (item.text.endsWith(":") || item.text.endsWith("：") || /^\*\*[^*]+\*\*$/.test(token.content))
        level.intro = item;
    }
  }
  return { items, unclosed };
}

const finderOf = memoizeWeakly((item: PlanItem) => positionFinder(item.text));

/** The line of an offset in an item's text. */
export function lineAt(item: PlanItem, offset: number): number {
  return item.line + finderOf(item)(offset).line - 1;
}
