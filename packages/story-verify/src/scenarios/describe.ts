import { unique } from "@x/core/collections";
import type { Project } from "../project.js";
import { describeTests } from "../results/describe.js";
import type { TestResult } from "../results/model.js";
import { addSourceFacts } from "../results/source-facts.js";
import type { Story } from "../story/model.js";
import { mayCiteIds } from "./ids.js";
import { scenarioMatcher, type MatchSettings } from "./match-rules.js";

export interface DescribeSettings extends MatchSettings {
  /** The files that may bear on the story. */
  likely: readonly string[];
  /** Those in which a name seems to match a scenario. */
  matching: readonly string[];
}

/** Gives results their files, and reads the source of those files alone in which a scenario may be met. */
export async function describeForStory(
  project: Project,
  { scenarios, baseline }: Story,
  results: readonly TestResult[],
  settings: DescribeSettings,
): Promise<TestResult[]> {
  const tests = await describeTests(project, results, settings);
  const matchesOf = scenarioMatcher(scenarios, settings);
  const ran = new Set(tests.map(({ file }) => file));
  const citing = [...(settings.storyTests ?? [])].filter((file) => ran.has(file) && mayCiteIds(project.read(file)));
  const files = unique([...citing, ...tests.filter((test) => matchesOf(test).length > 0).map(({ file }) => file)]);
  return addSourceFacts(project, tests, files, async (file) =>
    citing.includes(file) && baseline?.changes.get(file) === "modified"
      ? { lines: await baseline.newLines(file), areComplete: baseline.ref !== undefined }
      : undefined,
  );
}
