// What a plan shows of the work that it means to do, apart from the names that it marks as new.
import { groupBy } from "@x/core/collections";
import { foldName, wordsOf } from "../../names.js";
import type { PlanItem } from "./items.js";
import { builds } from "./wording.js";
import { isCompound, type Vocabulary } from "./words.js";

export interface SchemaWork {
  /** It says that it changes the schema. */
  isStated: boolean;
  /** It is not in English, so it may change the schema without saying so in words that are known. */
  isPossible: boolean;
  /** Folded names that stand alone in a step that changes the schema, or are in code for a model or a migration. */
  declared: Set<string>;
  /** Folded names that it adds to a response, a request or a type. */
  otherNames: Set<string>;
  /** Every name in its fences, but not as a member of something. */
  codeNames: Set<string>;
  /** What it declares each variable as: a type, or where the value comes from. */
  variables: Map<string, string[]>;
}

const SCHEMA_NOUN = /\b(columns?|tables?|migrations?|schemas?|entit(y|ies)|models?)\b/i;
const OTHER_NOUN = /\b(response|request|payload|props?|interface|types?|computed|derived)\b|dto\b/i;
const DECLARATION =
  /\b([a-z]\w*)\??: ([A-Z][\w.]*)|\b([a-z]\w*)(?: \})? = (?:await )?(req(?:uest)?\.|use[A-Z]|getServerSession|auth\()|(?<=\(|, )(?:([A-Z]\w+) ([a-z]\w*)|([a-z]\w*) \*([\w.]+))(?=[,)])/g;

/** The cues are English. Text is taken for another language when few of its words are English's commonest. */
export function isEnglish(items: readonly PlanItem[]): boolean {
  const words = items.flatMap(({ kind, text }) => (kind === "code" ? [] : wordsOf(text.replace(/`[^`]*`/g, ""))));
  const common = new Set(["the", "and", "to", "of", "for", "with", "from", "is", "add", "when"]);
  const foreign = words.filter((word) => word > "z".repeat(20));
  return (
    foreign.length * 10 <= words.length &&
    (words.length < 100 || words.filter((word) => common.has(word)).length * 50 >= words.length)
  );
}

/** `schemaCode` is the plan's code for models and migrations. */
export function readSchemaWork(
  vocabulary: Vocabulary,
  items: readonly PlanItem[],
  schemaCode: readonly string[],
): SchemaWork {
  const prose = items.filter(({ kind }) => kind !== "code");
  const changesSchema = new Set(prose.filter(({ text }) => builds(text, SCHEMA_NOUN)));
  const addsToOther = prose.filter(({ text }) => builds(text, OTHER_NOUN) && !SCHEMA_NOUN.test(text));
  const addsField = prose.filter(({ text }) => builds(text, /\b(fields?|propert(y|ies))\b/) && !OTHER_NOUN.test(text));
  const steps = items.filter(
    (item) =>
      [item, ...item.leads, ...item.headings.slice(0, 1)].some(
        (other) => changesSchema.has(other) && other !== items[0],
      ) || changesSchema.has(item),
  );
  const namesIn = (chosen: readonly PlanItem[]): string[] =>
    chosen.flatMap((item) =>
      vocabulary
        .wordsIn(item)
        .flatMap(({ text, isQuoted, start }) =>
          !text.includes(".") && (isQuoted || start === 0 || isCompound(text)) ? [foldName(text)] : [],
        ),
    );
  const declarations = items.flatMap(({ text }) =>
    [...text.matchAll(DECLARATION)].map(([, typed, type, assigned, source, javaType, javaName, goName, goType]) => ({
      name: typed ?? assigned ?? javaName ?? goName ?? "",
      type: type ?? source ?? javaType ?? goType?.replace(/^(models?|entity|domain|db)\./, "") ?? "",
    })),
  );
  return {
    isStated: changesSchema.size + schemaCode.length > 0,
    isPossible: !isEnglish(items),
    declared: new Set([
      ...namesIn([...steps.filter(({ kind }) => kind !== "code"), ...addsField]),
      ...schemaCode.flatMap((code) => code.match(/\w+/g) ?? []).map(foldName),
    ]),
    otherNames: new Set(namesIn(addsToOther)),
    codeNames: new Set(
      items.flatMap((item) =>
        item.kind === "code" ? vocabulary.wordsIn(item).map(({ text }) => text.split(".")[0] ?? "") : [],
      ),
    ),
    variables: new Map(
      [...groupBy(declarations, ({ name }) => name)].map(([name, all]) => [name, all.map(({ type }) => type)]),
    ),
  };
}
