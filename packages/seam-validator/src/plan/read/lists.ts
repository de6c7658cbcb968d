// Lists of a table's columns: between commas, or one to a bullet or a row.
import { groupBy } from "@x/core/collections";
import type { KnownTable } from "../../schema/catalog.js";
import type { PlanItem } from "./items.js";
import type { Grade, SchemaMention } from "./mention.js";
import { mentionAt, wordingAround } from "./wording.js";
import { isCompound, nearColumn, type NamedTable, type Vocabulary, type Word } from "./words.js";

interface Entry {
  item: PlanItem;
  word: Word;
}

interface List {
  entries: Entry[];
  /** The table that it follows directly, as in `orders (id, status)`. */
  opener?: NamedTable;
}

/** A list after one of these is of something that only resembles a row. */
const NOT_A_ROW =
  /\b(respon\w+|requests?|returns?|body|payload|props?|params?|json|csv|render\w*|display\w*|show\w*|forms?|interface|type)\b|dto/i;
/** Between a table and its columns: `orders (`, `orders` table has: `, `orders` with columns `, `orders.{`. */
const OPENS =
  /^`?(?: (?:table|entity|model))?(?: ?[(（]| \| |\.\{|(?: has)?[:：]|(?: has| with)(?: the)? (?:columns|fields):?)[ `]*$/i;
const SEPARATOR = /^[ `?]*(?:[,，、/+] ?(?:and |or )?| and )[ `]*$/;
/** A type or a remark after a name: `id (serial), `, `id: int, `, `id Int`, `. */
const REMARK = /^`?(?: ?\([^()]{0,80}\)|:? (?!and )[\w?[\]]{1,20})/;

function inlineLists(vocabulary: Vocabulary, item: PlanItem): List[] {
  const lists: List[] = [];
  const tables = new Map(vocabulary.tablesIn(item).map((named) => [named.word.start, named]));
  const words = vocabulary.wordsIn(item);
  const taken = new Set<Word>();
  const follower = (index: number, joins: (gap: string) => boolean): number => {
    const from = words[index]?.end ?? 0;
    const found = words
      .slice(index + 1, index + 16)
      .findIndex(({ start, text }) => text !== "and" && text !== "or" && joins(item.text.slice(from, start)));
    return found === -1 ? -1 : index + 1 + found;
  };
  const listFrom = (first: number): Entry[] => {
    const entries: Entry[] = [];
    for (
      let at = first;
      at !== -1;
      at = follower(at, (gap) => SEPARATOR.test(gap) || SEPARATOR.test(gap.replace(REMARK, "")))
    ) {
      const word = words[at];
      if (word) entries.push({ item, word });
    }
    return entries;
  };
  for (const [index, word] of words.entries()) {
    if (taken.has(word)) continue;
    const opener = tables.get(word.start);
    const first = opener ? follower(index, (gap) => OPENS.test(gap)) : -1;
    if (first === -1 && !word.isQuoted && !isCompound(word.text) && vocabulary.holders(word.text).length === 0)
      continue;
    const entries = listFrom(first === -1 ? index : first);
    if (entries.length < 2) continue;
    for (const entry of entries) taken.add(entry.word);
    lists.push({ entries, opener: first === -1 ? undefined : opener });
  }
  return lists;
}

function verticalLists(vocabulary: Vocabulary, items: readonly PlanItem[]): List[] {
  const siblings = groupBy(
    items.filter(({ list }) => list !== undefined),
    ({ file, list }) => `${list} ${file}`,
  );
  const openerOf = (lead: PlanItem | undefined): NamedTable | undefined =>
    lead && vocabulary.tablesIn(lead).find(({ word, isPlain }) => !isPlain && OPENS.test(lead.text.slice(word.end)));
  return [...siblings.values()].map((bullets) => ({
    opener: openerOf(bullets[0]?.leads[0]),
    entries: bullets.flatMap((item) => {
      const [word] = vocabulary.wordsIn(item);
      const standsAlone =
        word && (word.isQuoted || isCompound(word.text) || /^(:| [|(–—-]|$)/.test(item.text.slice(word.end)));
      return word && standsAlone && word.start <= 1 ? [{ item, word }] : [];
    }),
  }));
}

function mentionsOf(vocabulary: Vocabulary, { entries: all, opener }: List): SchemaMention[] {
  const entries = all.filter(({ word }) => !word.isCalled && !word.text.includes("."));
  const [first] = entries;
  if (!first) return [];
  const { item } = first;
  const { before } = wordingAround(item, first.word);
  const introduction = item.leads[0] ?? item.headings[0];
  const nearby = [
    ...vocabulary.tablesIn(item).filter(({ word }) => word.end < first.word.start && word.end > first.word.start - 100),
    ...(introduction && before === "" ? vocabulary.tablesIn(introduction) : []),
  ];
  const hits = groupBy(
    entries.flatMap(({ word }) => vocabulary.holders(word.text)),
    (table) => table,
  );
  const count = (table: KnownTable): number => hits.get(table)?.length ?? 0;
  const most = Math.max(0, ...[...hits.keys()].map(count));
  const anchor = (opener ? [opener] : nearby).find(({ table }) => count(table) === most);
  const table = anchor?.table ?? [...hits.keys()].find((other) => count(other) === most);
  // `orders(id, status)` lists columns, where `Order(buyer, OPEN)` passes arguments.
  const isOpened =
    anchor !== undefined &&
    anchor === opener &&
    (!opener.word.isCalled || (!opener.isPlain && opener.word.text === anchor.table.name));
  const isList = isOpened ? most * 2 >= entries.length : entries.length >= 3 && most * 3 >= entries.length * 2;
  if (!table || !isList) return [];

  const isObject = /(?<!\.)\{\s*$/.test(item.text.slice(Math.max(0, first.word.start - 4), first.word.start));
  const saysRow = !isObject && !NOT_A_ROW.test(before === "" ? (introduction?.text ?? "") : before);
  const isAnswer = isObject || /respon|dto/i.test(before);
  const endsEntry = ({ item: holder, word }: Entry): boolean =>
    /^[`,)）}]|^$/.test(holder.text.slice(word.end, word.end + 1));
  // `orders (optional, see below)` is a remark.
  const isBare = isOpened && entries.every((entry) => endsEntry(entry) || entry.word.isQuoted);
  const isFirm = saysRow && anchor !== undefined && (!anchor.isPlain || (isOpened && anchor.word.text === table.name));
  // `id`, `name` and `created_at` are in most tables, and tie a list to none.
  const isDistinct =
    entries.filter(
      ({ word }) => vocabulary.holders(word.text).length <= 2 && vocabulary.holders(word.text).includes(table),
    ).length >= 2;
  return entries.map(({ item: holder, word }): SchemaMention => {
    const isCode = word.isQuoted || isCompound(word.text);
    const isType =
      vocabulary.table(word.text) !== undefined ||
      (/^[A-Z]/.test(word.text) && !table.columns.some((name) => /^[A-Z]/.test(name)));
    const isBareName = isBare && word.text !== "timestamps";
    const isArgument = word.isArgument && !isOpened;
    const grade: Grade =
      isType || isArgument || !(isCode || isBareName)
        ? "faint"
        : isFirm
          ? "firm"
          : isDistinct || anchor || nearColumn(table, word.text)
            ? "loose"
            : "faint";
    const mention = mentionAt(holder, word, grade);
    return {
      ...mention,
      cues: isAnswer ? [...mention.cues, "other-kind"] : mention.cues,
      intent: mention.intent === "creates" ? "creates" : "describes",
      form: "list",
      tables: [anchor?.word.text ?? table.name],
      column: word.text,
    };
  });
}

/** A list of which two names in three are one table's columns is a list of its columns. */
export function readColumnLists(vocabulary: Vocabulary, items: readonly PlanItem[]): SchemaMention[] {
  const prose = items.filter(({ kind }) => kind !== "code");
  const lists = [...prose.flatMap((item) => inlineLists(vocabulary, item)), ...verticalLists(vocabulary, prose)];
  return lists.flatMap((list) => mentionsOf(vocabulary, list));
}
