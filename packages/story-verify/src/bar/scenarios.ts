import type { Diagnostic } from "@x/core";
import { groupBy } from "@x/core/collections";
import { finding } from "../rules.js";
import { significant, wordsOf } from "../scenarios/words.js";
import { baseName, type Baseline } from "../story/baseline.js";
import type { Scenario, Story } from "../story/model.js";
import { scenariosIn } from "../story/read-story.js";

/** Those of `scenarios` that `others` lack. A title that stands twice must stand twice in both. */
function missingFrom(others: readonly Scenario[], scenarios: readonly Scenario[]): Scenario[] {
  const keyOf = ({ title }: Scenario): string => wordsOf(title).join(" ");
  const left = groupBy(others, keyOf);
  return scenarios.filter((scenario) => !left.get(keyOf(scenario))?.pop());
}

function sharesMostWords(before: Scenario, after: Scenario): boolean {
  const words = significant(wordsOf(before.title));
  const kept = new Set(wordsOf(after.title));
  return words.filter((word) => kept.has(word)).length * 2 > words.length;
}

/** A scenario that the story had at the base must still be there. One that was reworded is pointed out. */
export async function removedScenarios(story: Story, baseline: Baseline): Promise<Diagnostic[]> {
  const changed = [...baseline.changes.keys()].filter((file) => story.isScenarioDocument(file));
  const before: Scenario[] = [];
  for (const file of changed) before.push(...scenariosIn(file, (await baseline.oldText(file)) ?? "").scenarios);
  const now = story.scenarios.filter(({ file }) => changed.includes(file));
  const added = new Set(missingFrom(before, now));
  return missingFrom(now, before).map((gone) => {
    const successor = [...added].find((scenario) => sharesMostWords(gone, scenario));
    if (!successor) {
      return finding("ac/scenario-removed", `'${gone.title}' was removed since ${baseName(baseline)}`, {
        file: gone.file,
        hint: "Restore it. If it is no longer wanted, remove it in a change of its own, before the base.",
      });
    }
    added.delete(successor);
    const message = `'${gone.title}' became '${successor.title}' since ${baseName(baseline)}`;
    return finding("ac/scenario-reworded", message, { ...successor, hint: "Check that it asks no less." });
  });
}
