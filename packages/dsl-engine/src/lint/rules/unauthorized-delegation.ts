import { lists } from "../../collections/index.js";
import { isDelegation } from "../../model/catalog.js";
import type { Path } from "../../yaml/node.js";
import type { LintRule } from "./rule.js";

export const unauthorizedDelegation: LintRule = function* ({ catalog }) {
  for (const { step, at } of catalog.workflowSteps) {
    if (!isDelegation(step) && step.type !== "evaluate") continue;
    const from = step.from_agent;
    if (from === undefined || !catalog.agents.has(from)) continue;
    const retry = step.type === "evaluate" ? undefined : step.retry;
    const delegated: [string | undefined, Path][] = [
      [step.task, ["from_agent"]],
      [retry?.fix_task, ["retry", "fix_task"]],
      [retry?.revalidate_task, ["retry", "revalidate_task"]],
    ];
    const reported = new Set<string>();
    for (const [id = "", path] of delegated) {
      const task = catalog.tasks.get(id);
      if (!task || reported.has(id) || task.target_agent === from || lists(task.allowed_from_agents, from)) continue;
      reported.add(id);
      yield {
        rule: "unauthorized-delegation",
        at: [...at, ...path],
        message: `\`${from}\` delegates \`${id}\` but is not among its \`allowed_from_agents\``,
        hint: `Add the agent to \`tasks.${id}.allowed_from_agents\`, or let an allowed one delegate.`,
      };
    }
  }
};
