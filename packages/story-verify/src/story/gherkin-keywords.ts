import { dialects, type Dialect } from "@cucumber/gherkin";
import { groupBy, lazy } from "@x/core/collections";
import { foldAccents } from "./markdown.js";

export interface ScenarioLine {
  title: string;
  /** As in the `2` of `Scenario 2: ...`. */
  label?: string;
  /** The languages that have its keyword. */
  languages: Dialect[];
  /** Whether the keyword, like `Example`, is also an everyday word that may open a line of prose. */
  everyday: boolean;
}

const fold = (text: string): string => foldAccents(text).toLowerCase();

const LANGUAGES_BY_KEYWORD = groupBy(
  Object.values(dialects).flatMap((dialect) =>
    [...dialect.scenario, ...dialect.scenarioOutline].map((keyword) => ({ keyword: fold(keyword), dialect })),
  ),
  ({ keyword }) => keyword,
);
const UNMISTAKABLE = /(s[ckz]?|c)enar|сценар|σεναρ|场景|場景|シナリオ/;
const LABEL = /^(.+?)\s+#?([\p{L}]{0,4}-?\d[\d.a-z-]*)(\s+\([^)]*\))?$/u;

function withoutEmphasis(title: string, opened: string): string {
  if (opened === "") return title.trim();
  return (title.startsWith(opened) ? title.slice(opened.length) : title.replace(opened, "")).trim();
}

/** Reads `Scenario: title` in any language of Gherkin, with the emphasis and numbering that Markdown authors add. */
export function scenarioLine(text: string): ScenarioLine | undefined {
  const match = /^(?:\[[ xX]\] )?(?:@\S{1,80} +){0,9}(\*\*|__|\*|)([^:：*]{1,60})(\*{0,2})[:：]/.exec(text);
  if (!match) return undefined;
  const [whole, opened = "", head = "", closed] = match;
  const labelled = LABEL.exec(head.trim());
  const keyword = fold(labelled?.[1] ?? head.trim());
  const languages = LANGUAGES_BY_KEYWORD.get(keyword)?.map(({ dialect }) => dialect);
  if (!languages) return undefined;
  const title = withoutEmphasis(text.slice(whole.length), closed ? "" : opened);
  return { title, label: labelled?.[2], languages, everyday: !UNMISTAKABLE.test(keyword) };
}

/** Each run of letters beyond ASCII is one mark, as it is when it was not decoded. */
const skeletonOf = (text: string): string => text.toLowerCase().replace(/\P{ASCII}+/gu, "\uFFFD");
const SKELETONS = lazy(
  () =>
    new Set(
      Object.values(dialects).flatMap((dialect) => [...dialect.scenario, ...dialect.scenarioOutline].map(skeletonOf)),
    ),
);

/** Whether the line opens with a scenario's keyword in another encoding than UTF-8, which would hide that scenario. */
export function hasGarbledKeyword(line: string): boolean {
  if (!line.includes("\uFFFD")) return false;
  const head = /^[\s#*_>.\d-]*(?:@\S+ +)*([^:*]{1,60})\**:/.exec(line)?.[1]?.trim() ?? "";
  return head.includes("\uFFFD") && SKELETONS().has(skeletonOf(LABEL.exec(head)?.[1] ?? head));
}

/** Whether the line opens with Given, When or Then in one of the languages. */
export function isStep(text: string, languages: readonly Dialect[]): boolean {
  const line = fold(text.slice(0, 60).replace(/[*_]/g, "").trimStart());
  return languages.some(({ given, when, then }) =>
    [...given, ...when, ...then].some((keyword) => keyword !== "* " && line.startsWith(fold(keyword))),
  );
}

/** The tags that open a line, without their `@`. */
export function leadingTags(text: string): string[] {
  const words = text.replaceAll("`", "").split(/\s+/);
  const end = words.findIndex((word) => !word.startsWith("@"));
  return words.slice(0, end === -1 ? undefined : end).map((word) => word.slice(1));
}
