import { groupBy } from "@x/core/collections";
import { stem } from "../file-kinds.js";
import type { Scenario } from "../story/model.js";
import type { MatchRule } from "../types.js";
import type { DeclaredTest } from "../test-source/declared-tests.js";
import { scenarioMatcher, type MatchSettings } from "./match-rules.js";
import { occurrences, significant, squashed, wordsOf } from "./words.js";

/** A test in the source whose name would match a scenario. */
export interface Candidate extends DeclaredTest {
  /** The scenario's index. Absent for a test that names only the story. */
  scenario?: number;
  rule: MatchRule;
}

const MAX_SUGGESTIONS = 3;
/** Enough of a word that "rejects" and "rejected" count as one. */
const STEM_LENGTH = 5;
/** A word that more tests have says little, and counting them all for each scenario would be quadratic. */
const MAX_TESTS_PER_STEM = 50;

export function findCandidates(
  scenarios: readonly Scenario[],
  declared: readonly DeclaredTest[],
  settings: MatchSettings,
): Candidate[] {
  const matchesOf = scenarioMatcher(scenarios, settings);
  const storyId = squashed(settings.storyId).text;
  return declared.flatMap(({ name, file }) => {
    const matches = matchesOf({ name, file, container: stem(file), suites: [] });
    const matched = matches.map(({ scenario, rule }): Candidate => ({ name, file, scenario, rule }));
    // The story's tag may be on a class or a block, and the scenario's on a test within it.
    const namesStory = /\d/.test(storyId) && /\d/.test(name) && occurrences(squashed(name), storyId).length > 0;
    return matched.length === 0 && namesStory ? [{ name, file, rule: "tag" }] : matched;
  });
}

/** Returns a function from a title to the tests that share most of its words. They are hints, never proof. */
export function suggester<T extends { name: string }>(tests: readonly T[]): (title: string) => T[] {
  const stems = (text: string): Set<string> =>
    new Set(significant(wordsOf(text)).map((word) => word.slice(0, STEM_LENGTH)));
  const testsByStem = groupBy(
    tests.flatMap((test) => [...stems(test.name)].map((word) => ({ word, test }))),
    ({ word }) => word,
  );
  return (title) => {
    const wanted = stems(title);
    const hits = groupBy(
      [...wanted].flatMap((word) => testsByStem.get(word)?.slice(0, MAX_TESTS_PER_STEM) ?? []),
      ({ test }) => test,
    );
    return [...hits]
      .filter(([, shared]) => shared.length >= Math.max(Math.min(2, wanted.size), wanted.size * 0.4))
      .sort(([a, inA], [b, inB]) => inB.length - inA.length || a.name.length - b.name.length)
      .slice(0, MAX_SUGGESTIONS)
      .map(([test]) => test);
  };
}
