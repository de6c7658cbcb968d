import { excludes, lists } from "../../collections/index.js";
import type { Finding } from "../../findings/index.js";
import type { Catalog } from "../../model/catalog.js";
import { addTo, unreadableInputs, unreturnableResults } from "../../validate/permissions.js";
import { asRule } from "../../findings/as-rule.js";
import type { LintRule } from "./rule.js";
import { stepToolsNotHeld } from "./tool-execution.js";

const rule = "task-agent-binding";

function* delegators({ tasks, agents }: Catalog): Generator<Finding> {
  for (const [id, { allowed_from_agents: allowed, target_agent: target }] of tasks) {
    // An unknown target has a finding of its own.
    for (const [index, from] of agents.has(target) ? allowed.entries() : []) {
      const invokable = agents.get(from)?.can_invoke_agents;
      if (!invokable || from === target || lists(invokable, target)) continue;
      const message = `\`${from}\` may delegate \`${id}\` but may not invoke \`${target}\`, who runs it`;
      yield {
        rule,
        at: ["tasks", id, "allowed_from_agents", index],
        path: 3,
        message,
        hint: addTo(from, "can_invoke_agents"),
      };
    }
  }
}

function* stepAccess({ executionSteps, agents, tools }: Catalog): Generator<Finding> {
  for (const { task, step, at } of executionSteps) {
    const agentId = task.target_agent;
    const agent = agents.get(agentId);
    if (!agent) continue;
    if (step.uses_tool && excludes(tools.get(step.uses_tool)?.invokable_by ?? [], agentId)) {
      const message = `the step uses \`${step.uses_tool}\`, whose \`invokable_by\` leaves out \`${agentId}\``;
      const hint = `Add the agent to \`tools.${step.uses_tool}.invokable_by\`.`;
      yield { rule, severity: "warning", at: [...at, "uses_tool"], path: 3, fault: "shared", message, hint };
    }
    for (const [key, list, verb] of [
      ["produces_artifact", "can_write_artifacts", "write"],
      ["reads_artifact", "can_read_artifacts", "read"],
    ] as const) {
      const artifact = step[key];
      if (!artifact || !excludes(agent[list], artifact)) continue;
      const message = `\`${agentId}\` may not ${verb} \`${artifact}\``;
      yield { rule, at: [...at, key], path: 3, fault: "shared", message, hint: addTo(agentId, list) };
    }
  }
}

export const taskAgentBinding: LintRule = function* ({ catalog }) {
  yield* delegators(catalog);
  for (const [id, agent] of catalog.agents) {
    if (agent.dispatch_only || catalog.tasksOfAgent(id).length > 0) continue;
    const hint = "Give it a task, or set `dispatch_only: true`.";
    yield { rule, severity: "warning", at: ["agents", id], message: `no task targets \`${id}\``, hint };
  }
  yield* asRule(rule, [...unreadableInputs(catalog), ...unreturnableResults(catalog), ...stepToolsNotHeld(catalog)], {
    path: 3,
  });
  yield* stepAccess(catalog);
};
