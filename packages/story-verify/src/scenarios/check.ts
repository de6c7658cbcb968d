import type { Diagnostic } from "@x/core";
import { testLabel, type TestResult } from "../results/model.js";
import { finding } from "../rules.js";
import type { Scenario, Story } from "../story/model.js";
import type { ScenarioResult } from "../types.js";
import { assignTests, isSound, type Match } from "./assign.js";
import { suggester } from "./candidates.js";
import type { MatchSettings } from "./match-rules.js";

/** Why a story yields no scenario, if it yields none. */
export function scenarioListFindings({ scenarios, unparseable, file }: Story): Diagnostic[] {
  if (unparseable) return [finding("ac/unparseable", "gherkin block unparseable", unparseable)];
  if (scenarios.length > 0) return [];
  const hint = "Add an Acceptance Criteria section with Scenario: lines or a list of criteria.";
  return [finding("ac/no-scenarios", "no scenarios found", { file, hint })];
}

function toResult(scenario: string, match: Match | undefined): ScenarioResult {
  if (!match || !isSound(match.test)) return { scenario, hasTest: false };
  const { test, rule } = match;
  return { scenario, hasTest: true, test: testLabel(test), ...(test.file && { testFile: test.file }), matchedBy: rule };
}

/** Holds each scenario against the tests that ran. */
export function checkScenarios(
  story: Story,
  tests: readonly TestResult[],
  settings: MatchSettings,
): { results: ScenarioResult[]; diagnostics: Diagnostic[] } {
  const matches = assignTests(story.scenarios, tests, settings).map(([best]) => best);
  const taken = new Set(matches.map((match) => match?.test));
  let suggest: ((title: string) => TestResult[]) | undefined;

  const hintFor = ({ title, tags }: Scenario, index: number): string => {
    const match = matches[index];
    if (match)
      return `${testLabel(match.test)} matches it, but ${match.test.flaw && match.test.status === "passed" ? `is ${match.test.flaw}` : "was skipped"}.`;
    const mapped = settings.mapping?.get(title);
    if (mapped !== undefined) return `It is mapped to ${mapped}, but no such test ran.`;
    suggest ??= suggester(tests.filter((test) => !taken.has(test)));
    const [nearest] = suggest(title);
    const id = tags.find((tag) => /^(ac|req)\D*\d/i.test(tag)) ?? `AC-${index + 1}`;
    const advice = `Put the title in a test's name, or "${id}" in the name or a comment of a test that the story lists. Elsewhere, write "${story.id} ${id}".`;
    return nearest ? `${advice} The nearest test is ${testLabel(nearest)}.` : advice;
  };

  const results = story.scenarios.map(({ title }, index) => toResult(title, matches[index]));
  const untested = story.scenarios.flatMap((scenario, index) =>
    results[index]?.hasTest
      ? []
      : finding("ac/no-test", `'${scenario.title}' has no test`, { ...scenario, hint: hintFor(scenario, index) }),
  );
  return { results, diagnostics: [...scenarioListFindings(story), ...untested] };
}
