import type { Finding } from "../../findings/index.js";
import type { Path } from "../../yaml/node.js";
import type { LintRule } from "./rule.js";
import { repeats } from "./merge-integrity.js";

function duplicates(at: Path, key: string, values: (string | undefined)[] = []): Finding[] {
  return repeats(values).map((index) => ({
    rule: "duplicate-id",
    at: [...at, index, key],
    message: `\`${values[index]}\` is in this list twice`,
    hint: "Rename or remove one: whatever looks it up finds only the first.",
  }));
}

export const duplicateId: LintRule = function* ({ catalog }) {
  const ids = (items: { id?: string }[] = []): (string | undefined)[] => items.map(({ id }) => id);
  for (const [id, task] of catalog.tasks)
    yield* duplicates(["tasks", id, "execution_steps"], "id", ids(task.execution_steps));
  for (const section of ["agents", "tasks"] as const)
    for (const [id, { rules }] of catalog[section]) yield* duplicates([section, id, "rules"], "id", ids(rules));
  for (const [id, { rules }] of catalog.guardrail_policies) {
    const guardrails = rules.map(({ guardrail }) => guardrail);
    yield* duplicates(["guardrail_policies", id, "rules"], "guardrail", guardrails);
  }
};
