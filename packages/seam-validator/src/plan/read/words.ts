import { foldName, foldSingular, wordsOf } from "../../names.js";
import type { Catalog, KnownTable } from "../../schema/catalog.js";
import type { PlanItem } from "./items.js";
import type { Span } from "./mention.js";
import { codeSpanAt } from "./wording.js";

/** A word, an identifier or a dotted chain of them. */
export interface Word extends Span {
  text: string;
  /** It has a code span to itself, or begins one as `due_at timestamptz` does. */
  isQuoted: boolean;
  isCalled: boolean;
  isInString: boolean;
  /** It is passed to a call, or fills a segment of a path. */
  isArgument: boolean;
}

/** A table, and how a text spells it. `isPlain` is an English word that may mean something else. */
export interface NamedTable {
  table: KnownTable;
  word: Word;
  isPlain: boolean;
}

const WORD = /(?<![\w/.@$#-])[A-Za-z_]\w*(?:"?(?:\??\.|#)"?[A-Za-z_]\w*)*(?:(?<=_)\*)?(?![\w@*]|-\w|(?<!\.\w+)\/)/g;
export const TABLE_NOUN: RegExp = /^(tables?|entity|entities|models?|repository)$/i;

export const isSnakeCase = (name: string): boolean => /^[a-z][a-z\d]*(_[a-z\d]+)+$/.test(name);
/** `due_at`, `dueAt` or `DueAt`: no word of English. */
export const isCompound = (name: string): boolean =>
  isSnakeCase(name) || /^[A-Za-z][a-z\d]+([A-Z][a-z\d]+)+$/.test(name);

/** The words of a plan's items, and the tables among them. */
export class Vocabulary {
  private readonly words = new Map<PlanItem, Word[]>();
  private readonly named = new Map<PlanItem, NamedTable[]>();
  private readonly tables = new Map<string, KnownTable | undefined>();
  private readonly byColumn = new Map<string, KnownTable[]>();

  /** `planned` are the tables that only the plan's code defines, and `extensions` those that the project's files have. */
  constructor(
    readonly catalog: Catalog,
    private readonly planned: readonly KnownTable[],
    readonly extensions: ReadonlySet<string>,
  ) {
    for (const table of [...catalog.tables, ...planned.filter(({ name }) => !catalog.table(name))]) {
      const names = [...table.columns, ...table.models.flatMap(({ properties }) => properties.map(({ name }) => name))];
      for (const name of new Set(names.map(foldName))) this.byColumn.set(name, [...this.holders(name), table]);
    }
  }

  table(name: string): KnownTable | undefined {
    if (!this.tables.has(name))
      this.tables.set(
        name,
        name.length > 100
          ? undefined
          : (this.catalog.table(name) ?? this.planned.find((table) => foldSingular(table.name) === foldSingular(name))),
      );
    return this.tables.get(name);
  }

  /** The tables that have a column, or a model's property, of this name. */
  holders(name: string): KnownTable[] {
    return this.byColumn.get(foldName(name)) ?? [];
  }

  wordsIn(item: PlanItem): Word[] {
    const { text } = item;
    const words =
      this.words.get(item) ??
      [...text.matchAll(WORD)].map(({ 0: found, index: start }): Word => {
        const end = start + found.length;
        const span = codeSpanAt(item, start);
        return {
          text: found.replaceAll('"', "").replaceAll("?", "").replaceAll("#", "."),
          start,
          end,
          isQuoted: span !== undefined && start - span.start <= (found.includes('"') ? 2 : 1),
          isArgument:
            text.endsWith("/{", start) ||
            (span !== undefined && /\w\([^(){}]*$/.test(text.slice(Math.max(span.start, start - 200), start))),
          isCalled: text[end] === "(" || text[end] === "<",
          // Outside code, double quotes after a space only set a name off.
          isInString:
            !found.includes('"') &&
            (text[start - 1] === "'" ||
              (text[start - 1] === '"' &&
                (item.kind === "code" ||
                  span !== undefined ||
                  /[(=:[]\s*$/.test(text.slice(Math.max(0, start - 4), start - 1))))),
        };
      });
    this.words.set(item, words);
    return words;
  }

  /** The tables that an item names, alone or at the head of a chain. */
  tablesIn(item: PlanItem): NamedTable[] {
    const words = item.kind === "code" ? [] : this.wordsIn(item);
    const named =
      this.named.get(item) ??
      words.flatMap((word, index): NamedTable[] => {
        const parts = word.text.split(".");
        const [previous, next] = [words[index - 1], words[index + 1]];
        const hasNoun = [previous, next].some((other) => other && TABLE_NOUN.test(other.text));
        // "The user sessions table".
        const twoWords =
          hasNoun && previous?.end === word.start - 1 ? this.table(`${previous.text}_${word.text}`) : undefined;
        const table = twoWords ?? parts.map((part) => this.table(part)).find(Boolean);
        if (!table) return [];
        const isPlain = !(hasNoun || word.isQuoted || isCompound(word.text)) || parts.length > 1;
        return [{ table, word: twoWords || parts.length > 1 ? { ...word, text: table.name } : word, isPlain }];
      });
    this.named.set(item, named);
    return named;
  }
}

const WEAK_WORDS = new Set(["at", "id", "is", "by", "on", "to", "of", "in", "has", "date", "time", "count"]);

/** The column that shares half of a name's main words, by their stems: `shipping_date` is near `shipped_at`. */
export function nearColumn(table: KnownTable, name: string): string | undefined {
  const stems = (text: string): string[] =>
    wordsOf(text)
      .filter((word) => !WEAK_WORDS.has(word) && foldSingular(word) !== foldSingular(table.name))
      .map((word) => foldSingular(word).slice(0, 5));
  const wanted = stems(name);
  const mapped = table.models.flatMap(({ properties }) =>
    properties.flatMap(({ name: spelt, column }) => (column === undefined ? [] : [{ spelt, column }])),
  );
  const scored = [...table.columns.map((column) => ({ spelt: column, column })), ...mapped].map(({ spelt, column }) => {
    const offered = stems(spelt);
    const shared = wanted.filter((stem) => offered.includes(stem)).length;
    // `statusFilter` is a variable, not a slip for `status`.
    const isVariable = wordsOf(spelt).length === 1 && wanted.length > 1;
    return { column, score: isVariable ? 0 : shared / Math.max(wanted.length, offered.length, 1) };
  });
  const [best] = scored.sort((a, b) => b.score - a.score);
  return best && best.score >= 0.5 ? best.column : undefined;
}
