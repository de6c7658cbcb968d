import { excludes, lists } from "../../collections/index.js";
import type { Finding } from "../../findings/index.js";
import type { Catalog } from "../../model/catalog.js";
import { addTo } from "../../validate/permissions.js";
import type { LintRule } from "./rule.js";

const rule = "tool-execution";

export function* stepToolsNotHeld({ executionSteps, agents }: Catalog): Generator<Finding> {
  for (const { task, step, at } of executionSteps) {
    const held = agents.get(task.target_agent)?.can_execute_tools;
    if (!held || !step.uses_tool || lists(held, step.uses_tool)) continue;
    const message = `the step uses \`${step.uses_tool}\`, which \`${task.target_agent}\` may not run`;
    const hint = addTo(task.target_agent, "can_execute_tools");
    yield { rule, at: [...at, "uses_tool"], path: 3, fault: "shared", message, hint };
  }
}

export const toolExecution: LintRule = function* ({ catalog }) {
  const { agents, tools, validations } = catalog;
  const severity = "warning";
  for (const [id, agent] of agents) {
    for (const [index, tool] of agent.can_execute_tools.entries()) {
      if (!excludes(tools.get(tool)?.invokable_by ?? [], id)) continue;
      const message = `\`${id}\` may run \`${tool}\`, but that tool's \`invokable_by\` leaves it out`;
      yield {
        rule,
        severity,
        at: ["agents", id, "can_execute_tools", index],
        path: 3,
        message,
        hint: "Make the two agree.",
      };
    }
  }
  for (const [id, tool] of tools) {
    for (const [index, agentId] of tool.invokable_by.entries()) {
      const held = agents.get(agentId)?.can_execute_tools;
      if (!held || lists(held, id)) continue;
      const message = `\`${id}\` is invokable by \`${agentId}\`, which does not list it`;
      const hint = addTo(agentId, "can_execute_tools");
      yield { rule, severity, at: ["tools", id, "invokable_by", index], path: 3, message, hint };
    }
  }
  yield* stepToolsNotHeld(catalog);
  for (const [id, { executor_type: type, executor }] of validations) {
    if (type !== "tool" || !executor || catalog.agentsRunning(executor).length > 0) continue;
    const message = `no agent may run \`${executor}\`, the tool behind \`${id}\``;
    const hint = "Add it to an agent's `can_execute_tools`.";
    yield { rule, at: ["validations", id, "executor"], path: 2, fault: "shared", message, hint };
  }
};
