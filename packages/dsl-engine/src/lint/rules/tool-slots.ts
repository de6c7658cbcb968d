import { lists } from "../../collections/index.js";
import { didYouMean, type Finding } from "../../findings/index.js";
import type { Tool } from "../../model/dsl.js";
import type { Team } from "../../project/team.js";
import { boundSlots } from "../../project/tool-contracts.js";
import { addTo } from "../../validate/permissions.js";
import type { LintRule } from "./rule.js";

function* bindingFindings(id: string, tool: Tool, { catalog, contracts }: Team): Generator<Finding> {
  const declared = contracts(tool)?.declared;
  for (const { slot, artifact, direction } of boundSlots(tool, contracts) ?? []) {
    const at = ["tools", id, "artifact_bindings", slot];
    if (!declared?.has(slot)) {
      const hint = didYouMean(slot, declared?.keys() ?? []) ?? "Declare it under the contract's `artifact_slots`.";
      yield {
        rule: "slot-declaration-exists",
        at,
        onKey: true,
        message: `${tool.cli_contract} has no slot \`${slot}\``,
        hint,
      };
    }
    for (const agentId of direction === "write" ? tool.invokable_by : []) {
      const agent = catalog.agents.get(agentId);
      if (agent && (lists(agent.can_write_artifacts, artifact) || lists(agent.own_artifacts, artifact))) continue;
      const message = `\`${id}\` writes \`${artifact}\`, which its user \`${agentId}\` may not write`;
      yield { rule: "binding-direction-match", at, message, hint: addTo(agentId, "can_write_artifacts") };
    }
  }
}

/** Compares each tool's `artifact_bindings` with the slots of its CLI or component contract. */
export const toolSlots: LintRule = function* (team) {
  for (const [id, tool] of team.catalog.tools) {
    const { failure, declared, used } = team.contracts(tool) ?? {};
    if (failure) {
      yield {
        rule: "contract-unreadable",
        at: ["tools", id, tool.cli_contract ? "cli_contract" : "component_contract"],
        message: `the slots of \`${id}\` were not checked: ${failure}`,
        hint: "The path is relative to the project's root.",
      };
    }
    const needed = tool.cli_contract ? declared && used : declared;
    for (const slot of needed?.keys() ?? []) {
      if (Object.hasOwn(tool.artifact_bindings, slot)) continue;
      yield {
        rule: tool.cli_contract ? "binding-completeness" : "component-contract-binding",
        at: ["tools", id, "artifact_bindings"],
        message: `\`${id}\` binds no artifact to the slot \`${slot}\``,
        hint: "Add the slot to `artifact_bindings`.",
      };
    }
    yield* bindingFindings(id, tool, team);
  }
};
