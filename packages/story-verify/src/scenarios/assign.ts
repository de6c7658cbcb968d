import { groupBy } from "@x/core/collections";
import { methodName, type TestResult } from "../results/model.js";
import type { Scenario } from "../story/model.js";
import type { MatchRule } from "../types.js";
import { mappedTest, scenarioMatcher, type MatchSettings } from "./match-rules.js";
import { titleKey } from "./titles.js";

export interface Match {
  test: TestResult;
  rule: MatchRule;
  bySuite: boolean;
}

const STRENGTH: readonly MatchRule[] = ["mapping", "tag", "title", "phrase"];

/** Whether a test ran, passed, and could have failed. */
export function isSound({ status, flaw }: TestResult): boolean {
  return status === "passed" && flaw === undefined;
}

/** The cases of a parameterised method are one test. */
function identity({ container, file, suites, name }: TestResult): string {
  return JSON.stringify([container, file, suites, methodName(name)]);
}

/** Gives as many scenarios as possible a test of their own. Twins share one list of choices. */
function shareOut(choices: ReadonlyMap<number, readonly Match[]>): Map<number, Match> {
  const holders = new Map<string, { scenario: number; match: Match }>();
  // A test that is held stays held, so the search for a free one goes on where it stopped.
  const searched = new Map<readonly Match[], number>();
  const firstFree = (list: readonly Match[]): Match | undefined => {
    let at = searched.get(list) ?? 0;
    for (let match = list[at]; match && holders.has(identity(match.test)); match = list[at]) at++;
    searched.set(list, at);
    return list[at];
  };
  const claim = (scenario: number, tried: Set<readonly Match[]>): boolean => {
    const list = choices.get(scenario) ?? [];
    if (tried.has(list)) return false;
    tried.add(list);
    const isYielded = ({ test }: Match): boolean => claim(holders.get(identity(test))?.scenario ?? scenario, tried);
    const match = firstFree(list) ?? list.find(isYielded);
    if (match) holders.set(identity(match.test), { scenario, match });
    return match !== undefined;
  };
  // Lists that led nowhere still lead nowhere until a claim succeeds.
  let tried = new Set<readonly Match[]>();
  for (const scenario of choices.keys()) if (claim(scenario, tried)) tried = new Set();
  return new Map([...holders.values()].map(({ scenario, match }) => [scenario, match]));
}

/** A neighbour or a look-alike cannot stand in for the scenario's own test when that one was skipped. */
function eligible(found: readonly Match[]): Match[] {
  const isStrong = ({ rule }: Match): boolean => rule !== "phrase";
  const direct = found.filter(({ bySuite }) => !bySuite);
  const unsound = direct.some(({ test }) => isSound(test)) ? [] : direct;
  const tiers = [direct.filter(isStrong), unsound, found.filter(isStrong), found];
  const tier = tiers.find((each) => each.length > 0) ?? [];
  return tier.toSorted((a, b) => STRENGTH.indexOf(a.rule) - STRENGTH.indexOf(b.rule));
}

/** The sound tests among the matches, the best first; or else one that is not sound. */
function usable(found: readonly Match[]): Match[] {
  const candidates = eligible(found);
  const sound = candidates.filter(({ test }) => isSound(test));
  return sound.length > 0 ? sound : candidates.slice(0, 1);
}

/** For each scenario, the sound tests that meet it, the best first; or else a matching test that is not sound. */
export function assignTests(
  scenarios: readonly Scenario[],
  tests: readonly TestResult[],
  settings: MatchSettings,
): Match[][] {
  const matchesOf = scenarioMatcher(scenarios, settings);
  const titles = scenarios.map(titleKey);
  const twins = groupBy(titles, (title) => title);
  const hasTwin = (scenario: number): boolean => twins.get(titles[scenario] ?? "")?.length !== 1;
  const matches = scenarios.map((): Match[] => []);
  const ofTwins: (Match & { title: string | undefined })[] = [];
  for (const test of tests) {
    const found = matchesOf(test);
    const isSpokenFor = found.some(({ rule }) => rule !== "phrase");
    for (const { scenario, rule, bySuite } of found) {
      if (rule === "title" && hasTwin(scenario)) ofTwins.push({ test, rule, bySuite, title: titles[scenario] });
      else if (!(rule === "phrase" && isSpokenFor)) matches[scenario]?.push({ test, rule, bySuite });
    }
  }

  const byTitle = new Map([...groupBy(ofTwins, ({ title }) => title)].map(([title, found]) => [title, usable(found)]));
  const contested = new Map<number, Match[]>();
  const chosen = scenarios.map((scenario, index) => {
    const cited = usable(matches[index] ?? []);
    const found =
      cited.length > 0 || mappedTest(scenario, settings) !== undefined ? cited : (byTitle.get(titles[index]) ?? []);
    const [best] = found;
    const isShared = best?.rule === "phrase" || (best?.rule === "title" && (hasTwin(index) || best.bySuite));
    if (isShared && isSound(best.test)) contested.set(index, found);
    return found;
  });
  const shared = shareOut(contested);
  const held = new Set([...shared.values()].map(({ test }) => test));
  return chosen.map((found, index) => {
    if (!contested.has(index)) return found;
    const share = shared.get(index);
    // Another scenario's test cannot prove this one.
    return share ? [share, ...(hasTwin(index) ? [] : found.filter(({ test }) => !held.has(test)))] : [];
  });
}
