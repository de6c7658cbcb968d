import { groupBy, memoize } from "@x/core/collections";
import { stem } from "../file-kinds.js";
import { methodName, withoutParameters, type TestResult } from "../results/model.js";
import type { Scenario } from "../story/model.js";
import type { MatchRule } from "../types.js";
import { citationReader, type Citations } from "./ids.js";
import { indexTitles, titleKey } from "./titles.js";
import { squashed, wordsOf } from "./words.js";

export type TestNames = Omit<TestResult, "status">;

export interface MatchSettings {
  storyId: string;
  /** The story's own test files, in which an id such as `AC1` needs no story beside it. */
  storyTests?: ReadonlySet<string>;
  /** Tests by scenario title, from the config file. */
  mapping?: ReadonlyMap<string, string>;
  /** Turns the phrase rule off. */
  strict?: boolean;
}

export interface RuleMatch {
  /** For a title, the first scenario that has it. */
  scenario: number;
  rule: MatchRule;
  /** It holds only through the block or class around the test. */
  bySuite: boolean;
}

/** The ways to refer to a test: `CartTest#addsItem`, `cart.test.ts > adds an item`, or just its name. */
function referencesTo({ container, suites, name, file = "", displayNames = [] }: TestNames): string[] {
  const outers = [container, file, stem(file)].flatMap((outer) => [outer, `${outer} ${suites.join(" ")}`]);
  return [name, methodName(name), ...displayNames].flatMap((inner) =>
    outers.flatMap((outer) => {
      const { text, edges } = squashed(`${outer} ${inner}`);
      const lastStart = text.length - squashed(inner).text.length;
      return [...edges].filter((start) => start <= lastStart).map((start) => text.slice(start));
    }),
  );
}

/** The test that the config or a tag names for a scenario. No other rule then applies to it. */
export function mappedTest({ title, tags }: Scenario, { mapping }: MatchSettings): string | undefined {
  return mapping?.get(title) ?? tags.find((tag) => tag.startsWith("test:"))?.slice("test:".length);
}

/** Returns a function that gives the scenarios that a test matches, each by its strongest rule. */
export function scenarioMatcher(
  scenarios: readonly Scenario[],
  settings: MatchSettings,
): (test: TestNames) => RuleMatch[] {
  const titles = indexTitles(scenarios);
  // Classes, files and tags recur from test to test.
  const citationsIn = memoize(citationReader(scenarios, settings.storyId));
  const references = scenarios.flatMap((each, scenario) => {
    const written = mappedTest(each, settings);
    return written === undefined ? [] : { scenario, reference: squashed(written).text };
  });
  const byReference = groupBy(references, ({ reference }) => reference);
  const mapped = new Set(references.map(({ scenario }) => scenario));
  const twins = groupBy(scenarios, titleKey);
  const hasTwin = scenarios.map((scenario) => twins.get(titleKey(scenario))?.length !== 1);

  const byId = (test: TestNames, suites: readonly string[]): RuleMatch[] => {
    const { name, container, file = "", displayNames = [], tags = [], notes = "", suiteNotes = "" } = test;
    const onTest = [name, ...displayNames, ...tags, notes].map(citationsIn);
    const onSuite = [...suites, container, stem(file), suiteNotes, test.fileNotes ?? ""].map(citationsIn);
    const all = [...onTest, ...onSuite];
    const namesStory = all.some(({ namesOurStory }) => namesOurStory);
    // Stories share test files, and each has an AC1. A new test is ours even in a suite that an earlier story began.
    const isStoryTest = (bySuite: boolean): boolean =>
      Boolean(settings.storyTests?.has(file)) &&
      test.age !== "old" &&
      !(test.age === "new" && !bySuite ? onTest : all).some(({ namesAnotherStory }) => namesAnotherStory);
    const counted = (texts: Citations[], bySuite: boolean): RuleMatch[] =>
      texts
        .flatMap(({ cited }) => cited)
        .filter(({ story, mayStandAlone }) =>
          story ? story === "ours" : namesStory || (mayStandAlone && isStoryTest(bySuite)),
        )
        .map(({ scenario }) => ({ scenario, rule: "tag", bySuite }));
    const cited = counted(onTest, false);
    return cited.length > 0 ? cited : counted(onSuite, true);
  };

  return (test) => {
    const matches = new Map<number, RuleMatch>();
    for (const reference of mapped.size > 0 ? referencesTo(test) : [])
      for (const { scenario } of byReference.get(reference) ?? [])
        matches.set(scenario, { scenario, rule: "mapping", bySuite: false });
    // A title is also the twins', whatever else the first of them has.
    const ofTwins = new Map<number, RuleMatch>();
    const add = (match: RuleMatch): void => {
      if (match.rule === "title" && hasTwin[match.scenario]) ofTwins.set(match.scenario, match);
      else if (!mapped.has(match.scenario) && !matches.has(match.scenario)) matches.set(match.scenario, match);
    };

    // A top-level class is named after the code under test. Only a nested one describes a case.
    const suites = [...test.suites, ...test.container.split(/[$+]/).slice(1)];
    const addByWords = (rule: MatchRule, testName: string, find: (name: string[]) => number[]): void => {
      const names = [testName, ...(test.displayNames ?? [])];
      // JUnit reporters of JavaScript join the blocks to the name.
      const inner = names.map((name) => wordsOf(name.split(" > ").at(-1) ?? name));
      const outer = [wordsOf([...suites, testName].join(" ")), ...names.slice(1).map(wordsOf)];
      const inWhole = outer.flatMap(find);
      const inName = inner.flatMap(find);
      // A title of one word is never the whole of a name that has its suites before it.
      for (const scenario of [...inWhole, ...inName.filter((each) => !scenarios[each]?.title.trim().includes(" "))])
        if (!outer.some((name) => titles.isNegated(scenario, name)))
          add({ scenario, rule, bySuite: !inName.includes(scenario) });
    };
    byId(test, suites).forEach(add);
    const reported = withoutParameters(test.name);
    // A row of `it.each` may be named by a whole title. A few words in its values are only data.
    addByWords("title", reported, (name) => titles.byTitle(name));
    if (!settings.strict) addByWords("phrase", test.wording ?? reported, (name) => titles.byPhrase(name));
    return [...matches.values(), ...ofTwins.values()];
  };
}
