import type { Scenario } from "../story/model.js";
import { occurrences, squashed, wholeWordRuns } from "./words.js";

/** What a test's name or comment says about scenario ids. */
export interface Citations {
  /** The scenarios that it cites. `story` says whose id stands before the citation, if any does. */
  cited: { scenario: number; story: "ours" | "another" | undefined; mayStandAlone: boolean }[];
  namesOurStory: boolean;
  namesAnotherStory: boolean;
}

const NUMBER = String.raw`\d+(?:[._]\d+)*`;
/** In `AC 1, 2 items remain` the 2 is no id. */
const NEXT_NUMBER = String.raw`(?: ?[,&/+] ?| and |, and )(?:#${NUMBER}|\d+\.${NUMBER}|\d+(?!\d| (?!and\b)[a-z]))`;
const MENTION = new RegExp(
  String.raw`(?<![a-z])(?:story[\s_#:-]{0,2}(?<story>\d+(?:[._-]\d+)*)|feature: (?<feature>[\w-]+), property` +
    String.raw`|(?<label>ac|ca|gk|scenario|cenario|req(?:uirement)?)s?[\s_:#*-]{0,4}(?<numbers>${NUMBER}(?:${NEXT_NUMBER})*))`,
  "gi",
);
const NUMBERED_TAG = /^(ac|ca|gk|req(?:uirement)?)?[\s#-]*(\d+(?:\.\d+)*)$/i;

const plainNumber = (number: string): string => number.split(/[._-]/).map(Number).join(".");
const kindOf = (label: string): string => (/^req/i.test(label) ? "req" : label.toLowerCase());

/** Whether a text is worth reading for ids. */
export function mayCiteIds(text: string): boolean {
  return /(ac|ca|gk|scenario|cenario|req(uirement)?)s?[\s_:#*-]{0,4}\d/i.test(text);
}

/** Returns a function that reads the ids in a text: `AC1`, `AC #1, #2`, `Requirements 6.1`, or a scenario's own tag. */
export function citationReader(scenarios: readonly Scenario[], storyId: string): (text: string) => Citations {
  const holders = new Map<string, number>();
  for (const tag of scenarios.flatMap(({ tags }) => [...new Set(tags)])) holders.set(tag, (holders.get(tag) ?? 0) + 1);
  const byNumber = new Map<string, { scenario: number; label: string }>();
  const byTag = new Map<string, number>();
  for (const [scenario, { tags }] of scenarios.entries()) {
    const ids = tags.filter((tag) => /^(?!test:).*\d$/.test(tag) && holders.get(tag) === 1);
    const numbered = ids.map((id) => NUMBERED_TAG.exec(id)).filter((match) => match !== null);
    for (const [, label = "ac", number = ""] of numbered)
      byNumber.set(plainNumber(number), { scenario, label: kindOf(label) });
    // A scenario that carries a number of its own goes by that, not by its place.
    const place = String(scenario + 1);
    if (numbered.length === 0 && !byNumber.has(place)) byNumber.set(place, { scenario, label: "ac" });
    for (const id of ids.filter((each) => !NUMBERED_TAG.test(each))) byTag.set(squashed(id).text, scenario);
  }
  const ourNumber = /^story-([\d.-]+)$/.exec(storyId)?.[1];
  const ourName = squashed(storyId).text;
  const isOurNumber = (number: string): boolean =>
    ourNumber !== undefined &&
    (plainNumber(number) === plainNumber(ourNumber) || number === ourNumber.replace("-", ""));

  /** In `test_ac1_404_is_returned`, the id ends before the 404. */
  const lookUp = (number: string): ReturnType<typeof byNumber.get> =>
    byNumber.get(plainNumber(number)) ?? (number.includes("_") ? lookUp(number.replace(/_[^_]*$/, "")) : undefined);

  return (text) => {
    const citations: Citations = { cited: [], namesOurStory: false, namesAnotherStory: false };
    let story: "ours" | "another" | undefined;
    for (const { groups = {} } of text.replace(/(?<=[a-z])(?=[A-Z])/g, " ").matchAll(MENTION)) {
      const { label = "", numbers, feature } = groups;
      if (feature !== undefined) story = squashed(feature).text === ourName ? "ours" : "another";
      // "User Story 1" is a part of a specification, which has no number itself.
      else if (groups.story !== undefined && (ourNumber !== undefined || /\D/.test(groups.story)))
        story = isOurNumber(groups.story) ? "ours" : "another";
      citations.namesOurStory ||= story === "ours";
      citations.namesAnotherStory ||= story === "another";
      for (const number of numbers?.match(new RegExp(NUMBER, "g")) ?? []) {
        const found = lookUp(number);
        const kind = kindOf(label);
        if (!found || (kind === "req" && found.label !== "req")) continue;
        citations.cited.push({ scenario: found.scenario, story, mayStandAlone: kind === "ac" || kind === found.label });
      }
    }
    if (ourNumber !== undefined && byTag.size === 0) return citations;
    const words = squashed(text);
    citations.namesOurStory ||= ourNumber === undefined && occurrences(words, ourName).length > 0;
    for (const [run, , end] of byTag.size > 0 ? wholeWordRuns(words, 60) : []) {
      const scenario = byTag.get(run);
      if (scenario !== undefined && words.text[end] !== ".")
        citations.cited.push({ scenario, story: undefined, mayStandAlone: true });
    }
    return citations;
  };
}
