import type { PlanItem } from "../../plan/items.js";
import type { SnippetReader } from "../../plan/snippet.js";
import { stanceAt, type Stance } from "../../plan/stance.js";
import { withQuotes, wordingAround, type Span } from "../../plan/wording.js";
import type { Catalog } from "../../schema/catalog.js";
import { isSql } from "@x/schema-extract/facts";
import { listedColumns } from "./column-lists.js";
import { columnsInRuns } from "./column-runs.js";
import { columnMention } from "./columns-in-prose.js";
import { dottedMention } from "./dotted.js";
import { snippetMentions } from "./in-code.js";
import type { SchemaMention } from "./mention.js";
import { namesSomethingElse } from "./other-names.js";
import { sqlMentions } from "./in-sql.js";
import { TIED_AFTER, TIED_BEFORE, callsTableNew, tableMention, type Word } from "./tables-in-prose.js";

export interface ScannedMention extends SchemaMention {
  item: PlanItem;
  stance: Stance;
}

const NAME = String.raw`(?:[\p{L}_][\p{L}\d_]*|"[\p{L}_][\p{L}\d_]*"(?=\.)|(?<=\.)"[\p{L}_][\p{L}\d_]*"|\[\w+\](?=\.)|(?<=\.)\[\w+\])`;
/** Not inside a path, an address, a placeholder or a hyphenated word. The slash of `t.starts_at/ends_at` makes no path. */
const CHAIN = new RegExp(
  String.raw`(?<![\p{L}\d_/\\@$.{-]|\w:)${NAME}(?:(?:\??\.|#)${NAME})*(?:\.\{${NAME}(?:, ?${NAME})*\})?(?![\p{L}\d_@]|(?<=_)[*{<]|[\\-]\w|/\w(?<!\.\w{1,40}(?:_|[A-Z])\w{1,40}/\w)|\.\w)`,
  "gu",
);
/** Chinese, Japanese and Korean put no space after a name. */
const UNSPACED_WORD = /(?<=[a-z\d])[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}]+/giu;
/** A string that is given to a function, as in `t("orders.title")`, unless that builds a query, or one that is compared. */
const KEY_ARGUMENT = /(?<!where|order|orderBy|groupBy|select|join)\(["']$|== ?["']$/i;
const SQL_LANGUAGE = /^(sql|pgsql|psql|plpgsql|postgres(ql)?|mysql|sqlite|tsql|mssql)$/;
const TABLE_TITLE = /^(db )?(table|entity|model)( name)?$/;
const COLUMN_TITLE = /^(db )?columns?( name)?( (used|read|written))?$/;

/** Queries in prose: in a code span, or bare with their keywords in capitals. */
function inlineSql({ text }: PlanItem): SchemaMention[] {
  return [...text.matchAll(/`([^`]+)`|\b(?:SELECT|INSERT INTO|UPDATE|DELETE FROM)\b[^`]*?(?=\.\s|\.?$|;|`)/g)].flatMap(
    ({ 0: whole, 1: code, index }) => {
      const span = { start: index, end: index + whole.length };
      if (!isSql(code ?? whole)) return [];
      // Nothing marks the end of a bare query, so a plain word in it may already be prose again.
      return sqlMentions(code ?? whole, () => span).map((own) => ({
        ...own,
        optional: own.optional || (code === undefined && !(own.column ?? own.tables[0])?.includes("_")),
      }));
    },
  );
}

/** A row with a table in one column and its columns in another. */
function rowMentions({ cells = [], text }: PlanItem): SchemaMention[] {
  const table = cells.find(({ title }) => TABLE_TITLE.test(title))?.text.replaceAll("`", "");
  const columns = cells.find(({ title }) => COLUMN_TITLE.test(title))?.text;
  if (table === undefined || columns === undefined || !/^[\w.]+$/.test(table)) return [];
  const from = text.indexOf(columns, text.indexOf(table) === 0 ? table.length : 0);
  return [...columns.matchAll(/(?<=^|, ?)`?([\p{L}_][\p{L}\d_]*)`?(?=$|,| \()/gu)].map(
    ({ 0: whole, 1: column = "", index }) => ({
      start: from + index,
      end: from + index + whole.length,
      tables: [table],
      column,
      optional: /^(none|all|any)$/i.test(column),
    }),
  );
}

/** The Total column is one of a grid or a board, unless the table spells its own columns so. */
function isHeading(catalog: Catalog, { text }: PlanItem, { start, column = "", tables }: SchemaMention): boolean {
  const hasCapitals = (table: string): boolean => !!catalog.table(table)?.columns.some((own) => /^\p{Lu}/u.test(own));
  return /^\p{Lu}\p{Ll}+$/u.test(column) && text[start] !== "`" && !tables.some(hasCapitals);
}

function proseMentions(
  catalog: Catalog,
  item: PlanItem,
  taken: SchemaMention[],
  inherited: readonly string[],
): SchemaMention[] {
  const { text } = item;
  const isFree = (span: Span, others: readonly Span[]): boolean =>
    !others.some(({ start, end }) => span.start < end && start < span.end);
  const dotted: SchemaMention[] = [];
  const words: Word[] = [];
  for (const { 0: chain, index } of text.replace(UNSPACED_WORD, (word) => " ".repeat(word.length)).matchAll(CHAIN)) {
    const bare = { start: index, end: index + chain.length };
    const span = withQuotes(text, bare);
    const parts = chain.replace(/["[\]?]/g, "").split(/[.#]/);
    const isCall = text[bare.end] === "(";
    if (!isFree(span, taken)) continue;
    if (parts.length === 1) {
      // `bookings(id, note)` lists columns; any other word before a parenthesis is a function.
      if (!isCall || catalog.table(chain))
        words.push({
          name: chain,
          ...span,
          quoted:
            span.start < index ||
            (text[index - 1] === "`" && /^ ?[(=<>]|^ IS /.test(text.slice(bare.end, bare.end + 4))),
        });
      continue;
    }
    const wording = wordingAround(item, span);
    const isKey = KEY_ARGUMENT.test(text.slice(Math.max(0, index - 12), index));
    // `orders.{id, status}` names a column for each word in the braces.
    for (const last of parts
      .at(-1)
      ?.split(/[{}, ]+/)
      .filter(Boolean) ?? []) {
      const mention = dottedMention(catalog, [...parts.slice(0, -1), last], span, { isCall, wording });
      if (mention)
        dotted.push({
          ...mention,
          optional: mention.optional || isKey || namesSomethingElse(wording),
          isNew: /\btable/i.test(wording.before + wording.after) && callsTableNew(wording),
        });
    }
  }

  const namesColumn = ({ end }: Word): boolean => /^ (columns?|fields?)\b/i.test(text.slice(end, end + 10));
  const mayBeTable = (word: Word): boolean =>
    word.quoted ||
    /_|[a-z][A-Z]/.test(word.name) ||
    /^ ?(\(|table|entity|model|collection)/i.test(text.slice(word.end, word.end + 12)) ||
    /table $/i.test(text.slice(Math.max(0, word.start - 6), word.start)) ||
    TIED_AFTER.test(text.slice(word.end, word.end + 16)) ||
    TIED_BEFORE.test(text.slice(Math.max(0, word.start - 16), word.start));
  const candidates = words
    .filter((word) => mayBeTable(word) && !namesColumn(word))
    .flatMap((word) => tableMention(catalog, word, wordingAround(item, word)) ?? []);
  const listed: SchemaMention[] = [];
  // A listed column may be spelt like a table, as `member` is.
  const tables: SchemaMention[] = [];
  for (const table of candidates) {
    if (!isFree(table, listed)) continue;
    tables.push(table);
    listed.push(...listedColumns(catalog, item, table));
  }
  const context = tables.length > 0 ? inherited : [...new Set([...dotted.flatMap((own) => own.tables), ...inherited])];
  const columns = words
    .filter(
      (word) =>
        (word.quoted || /_|[a-z][A-Z]/.test(word.name) || namesColumn(word)) &&
        isFree(word, tables) &&
        isFree(word, listed),
    )
    .flatMap((word) => columnMention(catalog, item, word, tables, context) ?? []);
  const lone = [...listed, ...columns].map((own) => (isHeading(catalog, item, own) ? { ...own, optional: true } : own));
  return [...dotted, ...tables, ...lone];
}

/** A list gives its table to a name that has none, and leaves alone what the sentence has settled. */
function withListed(mentions: SchemaMention[], listed: readonly SchemaMention[]): SchemaMention[] {
  if (listed.length === 0) return mentions;
  const isSettled = ({ tables, column, optional }: SchemaMention): boolean =>
    column !== undefined && tables.length > 0 && !optional;
  const settled = new Set(mentions.filter(isSettled).map(({ end }) => end));
  const added = new Map(listed.filter(({ end }) => !settled.has(end)).map((own) => [own.end, own]));
  return [...mentions.filter(({ end }) => !added.has(end)), ...added.values()];
}

/** Every table and column that a plan or summary names, in order, with what it says of each. */
export function scanSchemaMentions(
  catalog: Catalog,
  items: readonly PlanItem[],
  snippets: SnippetReader,
): ScannedMention[] {
  const tablesOf = new Map<PlanItem, string[]>();
  const inRuns = columnsInRuns(catalog, items);
  return items.flatMap((item) => {
    let mentions = snippets(item).flatMap((snippet) => snippetMentions(catalog, item, snippet));
    if (item.kind !== "code") {
      mentions = [...mentions, ...inlineSql(item), ...rowMentions(item)];
      const inherited = item.leads.map((lead) => tablesOf.get(lead) ?? []).find((tables) => tables.length > 0) ?? [];
      mentions = [...mentions, ...proseMentions(catalog, item, mentions, inherited)];
    } else if (SQL_LANGUAGE.test(item.language ?? "") || (item.language === "" && isSql(item.text))) {
      mentions = sqlMentions(item.text, (offset) => ({ start: offset, end: offset }));
    }
    mentions = withListed(mentions, inRuns.get(item)?.filter((own) => !isHeading(catalog, item, own)) ?? []);
    mentions.sort((a, b) => a.start - b.start);
    tablesOf.set(item, [
      ...new Set(mentions.filter(({ column }) => column === undefined).flatMap(({ tables }) => tables)),
    ]);
    return mentions.map((mention) => ({
      ...mention,
      item,
      stance: stanceAt(item, mention, mentions),
    }));
  });
}
