// What a plan shows of the work that it means to do, apart from the names that it marks as new.
import { posix } from "node:path";
import { groupBy, unique } from "@x/core/collections";
import type { Workspace } from "@x/core/files";
import { foldName, wordsOf } from "../../names.js";
import type { PlanItem } from "./items.js";
import { buildsRoutes } from "./requests.js";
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

/** What a plan shows of work on routes, apart from naming them. */
export interface RouteWork {
  /** It says that it builds routes. */
  isStated: boolean;
  /** It names a file of routes or is not in English, so it may build some without saying so in words that are known. */
  isPossible: boolean;
  /** The source files that it names and that do not exist. */
  newFiles: string[];
}

const ROUTE_FILE = /(controller|route[rs]?|handler|endpoint|urls|views)s?(\/|\.(?![jt]sx))/i;
export const SCHEMA_FILE: RegExp = /schema|models?\b|entit(y|ies)|migrat|alembic|\.sql$/i;
const SCHEMA_NOUN = /\b(columns?|tables?|migrations?|schemas?|entit(y|ies)|models?)\b/i;
const OTHER_NOUN = /\b(response|request|payload|props?|interface|types?|computed|derived)\b|dto\b/i;
const DECLARATION =
  /\b([a-z]\w*)\??: ([A-Z][\w.]*)|\b([a-z]\w*)(?: \})? = (?:await )?(req(?:uest)?\.|use[A-Z]|getServerSession|auth\()|(?<=\(|, )(?:([A-Z]\w+) ([a-z]\w*)|([a-z]\w*) \*([\w.]+))(?=[,)])/g;

/** The cues are English. Text is taken for another language when few of its words are English's commonest. */
function isEnglish(items: readonly PlanItem[]): boolean {
  const words = items.flatMap(({ kind, text }) => (kind === "code" ? [] : wordsOf(text.replace(/`[^`]*`/g, ""))));
  const common = new Set(["the", "and", "to", "of", "for", "with", "from", "is", "add", "when"]);
  const foreign = words.filter((word) => word > "z".repeat(20));
  return (
    foreign.length * 10 <= words.length &&
    (words.length < 100 || words.filter((word) => common.has(word)).length * 50 >= words.length)
  );
}

/**
 * Whether a plan's files may reach a layer, which has files of this `kind` and at these `places`. If they are several
 * and all far from it, "add the route" or "add a table" is about a page.
 */
function mayTouch(files: readonly string[], kind: RegExp, places: readonly string[]): boolean {
  const folders = unique(places.map((place) => `/${posix.dirname(place)}`));
  const isNear = (file: string): boolean =>
    kind.test(file) || folders.some((folder) => folder.endsWith(`/${posix.dirname(file)}`));
  return files.length < 3 || folders.length === 0 || files.some(isNear);
}

/** `files` are those that the plan names, and `places` those of the project's routes. */
export function readRouteWork(
  workspace: Workspace,
  items: readonly PlanItem[],
  files: readonly string[],
  places: readonly string[],
): RouteWork {
  const isNear = mayTouch(files, ROUTE_FILE, places);
  return {
    isStated: isNear && items.some(({ kind, text }) => kind !== "code" && buildsRoutes(text)),
    isPossible: files.some((file) => ROUTE_FILE.test(file)) || (isNear && !isEnglish(items)),
    newFiles: files.filter((file) => workspace.kind(file) === undefined),
  };
}

/** `schemaCode` is the plan's code for models and migrations, and `files` are those that it names. */
export function readSchemaWork(
  vocabulary: Vocabulary,
  items: readonly PlanItem[],
  schemaCode: readonly string[],
  files: readonly string[],
): SchemaWork {
  const isNear = mayTouch(
    files,
    SCHEMA_FILE,
    vocabulary.catalog.tables.map(({ place }) => place),
  );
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
    isStated: (isNear && changesSchema.size > 0) || schemaCode.length > 0,
    isPossible: isNear && !isEnglish(items),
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
