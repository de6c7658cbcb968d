import { excludes, lists } from "../collections/index.js";
import { nameSome, type Finding } from "../findings/index.js";
import type { Catalog } from "../model/catalog.js";
import type { Agent } from "../model/dsl.js";
import type { RuleId } from "../findings/rule-ids.js";
import type { Path } from "../yaml/node.js";

const fault = "shared";

export function* unreturnableResults({ tasks, agents }: Catalog): Generator<Finding> {
  for (const [id, { target_agent: agentId, result_handoff: handoff }] of tasks) {
    const agent = agents.get(agentId);
    if (!agent || handoff === undefined || lists(agent.can_return_handoffs, handoff)) continue;
    yield {
      rule: "result-handoff-not-returnable",
      at: ["tasks", id, "result_handoff"],
      fault,
      message: `\`${agentId}\` runs \`${id}\` but may not return \`${handoff}\``,
      hint: addTo(agentId, "can_return_handoffs"),
    };
  }
}

export function addTo(agentId: string, list: keyof Agent): string {
  return `Add it to \`agents.${agentId}.${list}\`.`;
}

/** An agent with no read list may read anything. */
function unreadable(catalog: Catalog, agentId: string, artifact: string, rule: RuleId, at: Path): Finding[] {
  if (!excludes(catalog.agents.get(agentId)?.can_read_artifacts ?? [], artifact)) return [];
  const message = `\`${agentId}\` may not read \`${artifact}\``;
  return [{ rule, at, fault, message, hint: addTo(agentId, "can_read_artifacts") }];
}

export function* unreadableInputs(catalog: Catalog): Generator<Finding> {
  for (const [id, task] of catalog.tasks) {
    for (const [index, artifact] of task.input_artifacts.entries()) {
      const at = ["tasks", id, "input_artifacts", index];
      yield* unreadable(catalog, task.target_agent, artifact, "input-artifact-not-readable", at);
    }
  }
}

export function* unreadablePrerequisites(catalog: Catalog): Generator<Finding> {
  for (const [id, { prerequisites = [] }] of catalog.agents) {
    for (const [index, { target }] of prerequisites.entries())
      yield* unreadable(catalog, id, target, "prerequisite-not-readable", [
        "agents",
        id,
        "prerequisites",
        index,
        "target",
      ]);
  }
}

export function* readOnlyWriters({ agents }: Catalog): Generator<Finding> {
  for (const [id, { mode, can_write_artifacts: writes }] of agents) {
    if (mode !== "read-only" || writes.length === 0) continue;
    yield {
      rule: "readonly-agent-has-writes",
      at: ["agents", id, "can_write_artifacts"],
      fault,
      message: `\`${id}\` is read-only but may write ${nameSome(writes)}`,
      hint: "Empty the list, or set `mode: read-write`.",
    };
  }
}

function* artifactAccess(catalog: Catalog): Generator<Finding> {
  for (const [id, { owner, required_validations: required }] of catalog.artifacts) {
    if (owner) yield* unreadable(catalog, owner, id, "artifact-owner-no-read", ["artifacts", id, "owner"]);
    for (const [index, name] of required.entries()) {
      const { executor_type: type, executor = "" } = catalog.validations.get(name) ?? {};
      if (type !== "tool" || catalog.tools.get(executor)?.invokable_by.length !== 0) continue;
      yield {
        rule: "validation-executor-unreachable",
        at: ["artifacts", id, "required_validations", index],
        path: 3,
        message: `\`${name}\` is run by the tool \`${executor}\`, which no agent may invoke`,
        hint: `List an agent in \`tools.${executor}.invokable_by\`.`,
      };
    }
  }
}

/** Work that an agent is given but has no permission for. */
export function checkPermissions(catalog: Catalog): Finding[] {
  const checks = [artifactAccess, unreturnableResults, unreadableInputs, readOnlyWriters, unreadablePrerequisites];
  return checks.flatMap((check) => [...check(catalog)]);
}
