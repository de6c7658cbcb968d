import { groupBy } from "@x/core/collections";
import { methodName, type TestResult } from "../results/model.js";
import type { Scenario } from "../story/model.js";
import type { MatchRule } from "../types.js";
import { scenarioMatcher, type MatchSettings } from "./match-rules.js";
import { wordsOf } from "./words.js";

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

/** Gives as many scenarios as possible a test of their own. */
function shareOut(choices: ReadonlyMap<number, readonly Match[]>): Map<number, Match> {
  const holders = new Map<string, { scenario: number; match: Match }>();
  const claim = (scenario: number, tried: Set<string>): boolean =>
    (choices.get(scenario) ?? []).some((match) => {
      const key = identity(match.test);
      if (tried.has(key)) return false;
      tried.add(key);
      const holder = holders.get(key);
      if (holder && !claim(holder.scenario, tried)) return false;
      holders.set(key, { scenario, match });
      return true;
    });
  for (const scenario of choices.keys()) claim(scenario, new Set());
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

/** For each scenario, the sound tests that meet it, the best first; or else a matching test that is not sound. */
export function assignTests(
  scenarios: readonly Scenario[],
  tests: readonly TestResult[],
  settings: MatchSettings,
): Match[][] {
  const matchesOf = scenarioMatcher(scenarios, settings);
  const matches = scenarios.map((): Match[] => []);
  for (const test of tests) {
    const found = matchesOf(test);
    const isSpokenFor = found.some(({ rule }) => rule !== "phrase");
    for (const { scenario, rule, bySuite } of found)
      if (!(rule === "phrase" && isSpokenFor)) matches[scenario]?.push({ test, rule, bySuite });
  }

  const titles = scenarios.map(({ title }) => wordsOf(title).join(" "));
  const byTitle = groupBy(titles, (title) => title);
  const contested = new Map<number, Match[]>();
  const chosen = matches.map((found, index) => {
    const candidates = eligible(found);
    const sound = candidates.filter(({ test }) => isSound(test));
    const [best] = sound;
    const hasTwin = (byTitle.get(titles[index] ?? "")?.length ?? 0) > 1;
    if (best?.rule === "phrase" || (best?.rule === "title" && (hasTwin || best.bySuite))) contested.set(index, sound);
    return best ? sound : candidates.slice(0, 1);
  });
  const shared = shareOut(contested);
  return chosen.map((found, index) => {
    if (!contested.has(index)) return found;
    const share = shared.get(index);
    return share ? [share, ...found.filter((match) => match !== share)] : [];
  });
}
