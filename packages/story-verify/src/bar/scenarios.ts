import type { Diagnostic } from "@x/core";
import { groupBy } from "@x/core/collections";
import { finding } from "../rules.js";
import { titleKey } from "../scenarios/titles.js";
import { significant, wordsOf } from "../scenarios/words.js";
import { baseName, type Baseline } from "../story/baseline.js";
import type { Scenario, Story } from "../story/model.js";
import { scenariosIn } from "../story/read-story.js";

/** Those of `scenarios` that `others` lack. A title that stands twice must stand twice in both. */
function missingFrom(others: readonly Scenario[], scenarios: readonly Scenario[]): Scenario[] {
  const left = groupBy(others, titleKey);
  return scenarios.filter((scenario) => !left.get(titleKey(scenario))?.pop());
}

/** Returns a function that takes, from the added scenarios, the first that has most of a lost one's words. */
function successorFinder(added: readonly Scenario[]): (gone: Scenario) => Scenario | undefined {
  const unclaimed = new Map(added.map((scenario) => [scenario, new Set(wordsOf(scenario.title))]));
  return (gone) => {
    const words = significant(wordsOf(gone.title));
    for (const [scenario, kept] of unclaimed) {
      if (words.filter((word) => kept.has(word)).length * 2 <= words.length) continue;
      unclaimed.delete(scenario);
      return scenario;
    }
    return undefined;
  };
}

/** A scenario that the story had at the base must still be there. One that was reworded is pointed out. */
export async function removedScenarios(story: Story, baseline: Baseline): Promise<Diagnostic[]> {
  const changed = [...baseline.changes.keys()].filter((file) => story.isScenarioDocument(file));
  const before: Scenario[] = [];
  for (const file of changed) before.push(...scenariosIn(file, (await baseline.oldText(file)) ?? "").scenarios);
  const now = story.scenarios.filter(({ file }) => changed.includes(file));
  const successorOf = successorFinder(missingFrom(before, now));
  return missingFrom(now, before).map((gone) => {
    const successor = successorOf(gone);
    if (!successor) {
      return finding("ac/scenario-removed", `'${gone.title}' was removed since ${baseName(baseline)}`, {
        file: gone.file,
        hint: "Restore it. If it is no longer wanted, remove it in a change of its own, before the base.",
      });
    }
    const message = `'${gone.title}' became '${successor.title}' since ${baseName(baseline)}`;
    return finding("ac/scenario-reworded", message, { ...successor, hint: "Check that it asks no less." });
  });
}
