// Tables and columns by their form in text.
import { groupBy } from "@x/core/collections";
import { foldName, isPlural } from "../../names.js";
import type { PlanItem } from "./items.js";
import { readColumnLists } from "./lists.js";
import type { Grade, SchemaMention } from "./mention.js";
import { codeSpanAt, mentionAt, mentionInCode, wordingAround } from "./wording.js";
import { isCompound, isSnakeCase, nearColumn, type NamedTable, type Vocabulary, type Word } from "./words.js";

/** The end of a file's or a module's name, as in `orders.ts` and `orders.service`. */
const FILE_ENDING =
  /^([cm]?[jt]sx?|vue|svelte|java|kts?|cs|go|py|rb|php|rs|dart|swift|sql|prisma|mdx?|json|ya?ml|toml|xml|s?css|\w*html|txt|csv|pdf|png|svg|sh|db|jar|com|org|io|service|controller|module|routes?|router|repository|entity|dto|schema|spec|test|middleware|factory|component)$/;
/** Members of every list, map and string. */
const BUILT_IN = new Set(
  [Array, Map, String].flatMap(({ prototype }) => Object.getOwnPropertyNames(prototype)).concat("Count", "Length"),
);
/** A private member, or a method: `listAll` and `getName`, but not `createTime`. */
const NOT_DATA = /^_|^(get|set|list|find|fetch|create|update|delete|handle|use)(?!Time|Date|At|By$|Id$|Price)[A-Z]/;
const SQL_CLAUSE = /\b(BY|WHERE|SET) `?$/;
const ALIAS = /\b(?:const|let|var) (\w+) = (?:\w+\.)*(\w+);?$/gm;
const MARKUP = /^(tsx|jsx|vue|svelte|html|json|ya?ml|css|sql|prisma|seams|bash|sh|shell|mermaid)$/;

/** The names that a word shares its place with: "§, § and " before it, and ", § and §" after it. */
const RUN_BEFORE = String.raw`(?:§(?:,| and|, and) )*$`;
const RUN_AFTER = String.raw`^(?:(?:,| and|, and) §)*(?: \([^()]*\))?`;
const COLUMN_BEFORE = new RegExp(String.raw`\b(?:(columns?)|fields?|propert(?:y|ies)):? ${RUN_BEFORE}`, "i");
const COLUMN_AFTER = new RegExp(String.raw`${RUN_AFTER} (?:(columns?)|fields?|propert(?:y|ies))\b`, "i");
/** Between a column and its table: "`a` on `t`", "`a` date to the `t`", "`a` column of `t`". */
const COLUMN_TO_TABLE = /^`?(?:(?:,| and) `\w+`)*(?: \([^()]*\)| \w+)? (?:on|of|in|to|from) (?:the |table )?`?$/;
/** Between a table and its column: "`t` on `a`", "`t` where `a`", "in the `t` table, stamp `a`". */
const TABLE_TO_COLUMN =
  /^`?(?: table)?(?: (?:on|by|where|set|→)|'s|, \w+| (?:has|with)(?: an?)?) (?:`\w+`(?:,| and) )*`?$/;
const NEW_TABLE =
  /\b(new|newly created|added an?|created(?: an?| the)?)(?: table:?)? $|^ (?:table that the \w+ agent (?:added|created)|\(new table)/i;

const isCapital = (name: string): boolean => name[0] !== name[0]?.toLowerCase();
const hasCapitals = ({ columns, models }: NamedTable["table"]): boolean =>
  columns.some(isCapital) || models.some(({ properties }) => properties.some(({ name }) => isCapital(name)));

function memberMention(
  vocabulary: Vocabulary,
  item: PlanItem,
  word: Word,
  aliases: ReadonlyMap<string, string>,
): SchemaMention[] {
  const parts = word.text.replace(/^(public|dbo)\./, "").split(".");
  if (FILE_ENDING.test(parts.at(-1) ?? "") || parts.length < (word.isCalled ? 3 : 2)) return [];
  let [head = "", column = "", ...rest] = parts;
  const isFile = vocabulary.extensions.has(parts.at(-1) ?? "");
  const isAlias = aliases.has(head);
  head = aliases.get(head) ?? head;
  let table = vocabulary.table(head);
  if (!table) {
    const isTableLike =
      item.kind !== "code" &&
      !isFile &&
      rest.length === 0 &&
      (isSnakeCase(head) || vocabulary.catalog.modelWithoutTable(head));
    return isTableLike ? [{ ...mentionAt(item, word, "loose"), form: "member", tables: [head], column }] : [];
  }
  // `order.buyer.phone` goes through a relation.
  for (
    let member = vocabulary.catalog.member(table, column);
    member?.kind === "other" && rest.length > Number(word.isCalled);
    member = vocabulary.catalog.member(table, column)
  ) {
    const target = vocabulary.table(member.target ?? "");
    if (!target) break;
    [table, head, column, rest] = [target, target.name, rest[0] ?? "", rest.slice(1)];
  }
  // A capital marks a constant, a type or a package's export, unless the table's own names have one too.
  const isOtherStyle =
    column === column.toUpperCase() || (isCapital(column) && !hasCapitals(table) && !nearColumn(table, column));
  const isRow = !isAlias && !isPlural(head) && head !== table.name && head[0] === head[0]?.toLowerCase();
  const grade: Grade =
    isFile ||
    isOtherStyle ||
    NOT_DATA.test(column) ||
    BUILT_IN.has(column) ||
    rest.length > 0 ||
    /(Repo|Repository|Dao)$/.test(head)
      ? "faint"
      : word.isInString
        ? head === table.name && isSnakeCase(column)
          ? "loose"
          : "faint"
        : item.kind === "code" && isRow
          ? nearColumn(table, column)
            ? "loose"
            : "faint"
          : "firm";
  const mention = item.kind === "code" ? mentionInCode(item, word, grade, "uses") : mentionAt(item, word, grade);
  const saysColumn = item.text
    .slice(word.end, word.end + 9)
    .replace("`", "")
    .startsWith(" column");
  return [{ ...mention, form: isAlias ? "query" : "member", tables: [head], column, saysColumn }];
}

function tableMention(vocabulary: Vocabulary, item: PlanItem, word: Word): SchemaMention[] {
  const name = word.text;
  // The words around a code span are about its first name.
  if (!word.isQuoted && word.isArgument) return [];
  const repository = /^([a-z]\w+)Repository\.\w+$/.exec(name)?.[1];
  if (repository !== undefined) return [{ ...mentionAt(item, word, "loose"), form: "member", tables: [repository] }];
  const { before, after } = wordingAround(item, word);
  const hasNoun = /^ table\b(?! (header|row|cell|view|component))/i.test(after) || /\btable:? $/i.test(before);
  const isCode = word.isQuoted || isSnakeCase(name);
  const isNew = NEW_TABLE.test(before) || NEW_TABLE.test(after);
  const isListed = isNew && isSnakeCase(name) && after.startsWith(" (") && before.includes("created");
  const isKnown = vocabulary.table(name) !== undefined;
  const isTable = hasNoun
    ? isCode || isKnown || (isNew && isPlural(name))
    : after.startsWith(" (new table") || isListed;
  const isModel = word.isQuoted && (isKnown || vocabulary.catalog.modelWithoutTable(name) !== undefined);
  if (name.includes(".") || !(isTable || isModel)) return [];
  return [
    { ...mentionAt(item, word, isTable ? "firm" : "loose"), form: "word", tables: [name], isNew: isTable && isNew },
  ];
}

/** The tables that an item is about: those that it names, or else its lead or its heading does, and those that alone have a column that it names. */
function topicsOf(vocabulary: Vocabulary, item: PlanItem): NamedTable["table"][] {
  const named = [item, ...item.leads, ...item.headings.slice(0, 1)]
    .map((other) => vocabulary.tablesIn(other))
    .find((tables) => tables.length > 0);
  const implied = vocabulary
    .wordsIn(item)
    .map(({ text }) => (isCompound(text) ? vocabulary.holders(text) : []))
    .filter((holders) => holders.length === 1);
  return [...new Set([...(named ?? []).map(({ table }) => table), ...implied.flat()])];
}

function columnMention(
  vocabulary: Vocabulary,
  item: PlanItem,
  word: Word,
  topics: NamedTable["table"][],
): SchemaMention[] {
  const { text: column } = word;
  if (
    word.isCalled ||
    word.isInString ||
    column.includes(".") ||
    vocabulary.table(column) ||
    vocabulary.catalog.formerTable(column)
  )
    return [];
  const { before, after } = wordingAround(item, word);
  // "The `Float` fields" and "every `Float` column" are those of a kind.
  const isKind =
    (/^ (columns|fields|properties)\b/.test(after) && !/(,|\/|\band) ?$/.test(before)) ||
    /\b(every|each)( \w+)? $/.test(before);
  const noun = word.isArgument || isKind ? null : (COLUMN_AFTER.exec(after) ?? COLUMN_BEFORE.exec(before));
  const isColumn = noun?.[1] !== undefined;
  const named = vocabulary.tablesIn(item).filter(({ isPlain }) => !isPlain);
  // "The `orders` table has a `token` column" needs no word between the two.
  const only =
    isColumn && named.length === 1 && named[0] && Math.abs(named[0].word.start - word.start) < 100
      ? named[0]
      : undefined;
  const tied =
    only ??
    vocabulary.tablesIn(item).find(({ word: name, isPlain, table }) => {
      if (Math.abs(name.start - word.start) > 150 || (isPlain && !(name.text === table.name && word.isQuoted)))
        return false;
      if (name.start > word.start) return COLUMN_TO_TABLE.test(item.text.slice(word.end, name.start));
      const between = item.text.slice(name.end, word.start);
      // `orders` → `order_lines` is a relation.
      return TABLE_TO_COLUMN.test(between) && !(between.includes("→") && isPlural(column));
    });
  const mention = (grade: Grade, tables: string[]): SchemaMention[] => [
    { ...mentionAt(item, word, grade), form: "word", tables, column, saysColumn: isColumn && grade === "firm" },
  ];
  const isName = isColumn || isSnakeCase(column) || (noun !== null && word.isQuoted);
  // A plain word may only describe the column, as in "the timestamp column of `orders`".
  if (!word.isQuoted && !isCompound(column))
    return tied && after.startsWith(" column of §") ? mention("loose", [tied.word.text]) : [];
  if (tied && isName && !column.startsWith("idx_")) return mention("firm", [tied.word.text]);
  const holders = vocabulary.holders(column);
  const holder = topics.find((table) => holders.includes(table));
  if (holder) return mention("faint", [holder.name]);

  const near =
    holders.length > 0 ||
    !isCompound(column) ||
    NOT_DATA.test(column) ||
    word.isArgument ||
    (!word.isQuoted && codeSpanAt(item, word.start))
      ? undefined
      : topics.find((table) => (!isCapital(column) || hasCapitals(table)) && nearColumn(table, column));
  if (near) return mention("loose", [near.name]);
  const [topic] = topics;
  if (
    topic &&
    topics.length === 1 &&
    holders.length === 0 &&
    SQL_CLAUSE.test(item.text.slice(Math.max(0, word.start - 12), word.start))
  )
    return mention("loose", [topic.name]);
  return isColumn && !isCapital(column) ? mention("loose", []) : [];
}

function mentionsIn(vocabulary: Vocabulary, item: PlanItem): SchemaMention[] {
  const words = vocabulary.wordsIn(item);
  if (item.kind === "code") {
    if (MARKUP.test(item.language ?? "") || item.text.includes("/>")) return [];
    // `const table = schema.orders` makes `table.total` a column.
    const aliases = new Map(
      [...item.text.matchAll(ALIAS)].flatMap(({ 1: alias = "", 2: name = "" }) =>
        vocabulary.table(name) && isPlural(vocabulary.table(name)?.name ?? "") && !vocabulary.table(alias)
          ? [[alias, name] as const]
          : [],
      ),
    );
    return words.flatMap((word) => memberMention(vocabulary, item, word, aliases));
  }
  const topics = topicsOf(vocabulary, item);
  return words.flatMap((word, index) => {
    const isCode = word.isQuoted || isCompound(word.text);
    const isBeforeNoun = foldName(words[index + 1]?.text ?? "") === "table";
    return [
      ...memberMention(vocabulary, item, word, new Map()),
      ...(isCode || isBeforeNoun || word.isCalled ? tableMention(vocabulary, item, word) : []),
      ...(isCode || words[index + 1]?.text === "column" ? columnMention(vocabulary, item, word, topics) : []),
    ];
  });
}

const STRENGTH: Record<Grade, number> = { exact: 3, firm: 2, loose: 1, faint: 0 };

/** Every table and column that the items name outside queries. Of two readings of one word, the firmer stands. */
export function readNames(vocabulary: Vocabulary, items: readonly PlanItem[]): SchemaMention[] {
  const listed = groupBy(readColumnLists(vocabulary, items), ({ item }) => item);
  return items.flatMap((item) => {
    const readings = groupBy([...(listed.get(item) ?? []), ...mentionsIn(vocabulary, item)], ({ start }) => start);
    return [...readings.values()].flatMap((same) =>
      same.toSorted((a, b) => STRENGTH[b.grade] - STRENGTH[a.grade]).slice(0, 1),
    );
  });
}
