import { excludes, lists } from "../collections/index.js";
import type { Catalog, Section } from "../model/catalog.js";
import type { Agent } from "../model/dsl.js";
import { describeUnknownId } from "../model/ids.js";

export interface Permission {
  allowed: boolean;
  /** The part of the DSL that decides it, in a sentence. */
  reason: string;
}

const allow = (reason: string): Permission => ({ allowed: true, reason });
const deny = (reason: string): Permission => ({ allowed: false, reason });

/** Denies when either id is unknown, and otherwise lets `decide` answer. */
function ask(
  catalog: Catalog,
  agentId: string,
  kind: Section,
  id: string,
  decide: (agent: Agent) => Permission,
): Permission {
  const agent = catalog.agents.get(agentId);
  if (agent && catalog[kind].has(id)) return decide(agent);
  const { message, hint } = agent
    ? describeUnknownId(catalog, kind, id)
    : describeUnknownId(catalog, "agents", agentId);
  return deny(`${message}. ${hint}`);
}

function listed(agentId: string, key: keyof Agent, list: string[], id: string): Permission {
  const where = `\`agents.${agentId}.${key}\``;
  return lists(list, id) ? allow(`${where} lists \`${id}\`.`) : deny(`${where} does not list \`${id}\`.`);
}

export function mayInvokeAgent(catalog: Catalog, agentId: string, target: string): Permission {
  return ask(catalog, agentId, "agents", target, (agent) =>
    listed(agentId, "can_invoke_agents", agent.can_invoke_agents, target),
  );
}

export function mayRunTool(catalog: Catalog, agentId: string, tool: string): Permission {
  return ask(catalog, agentId, "tools", tool, (agent) => {
    const held = listed(agentId, "can_execute_tools", agent.can_execute_tools, tool);
    const refused = held.allowed && excludes(catalog.tools.get(tool)?.invokable_by ?? [], agentId);
    return refused ? deny(`\`tools.${tool}.invokable_by\` does not list \`${agentId}\`.`) : held;
  });
}

export function mayWriteArtifact(catalog: Catalog, agentId: string, artifact: string): Permission {
  return ask(catalog, agentId, "artifacts", artifact, (agent) => {
    if (agent.mode === "read-only") return deny(`\`${agentId}\` is read-only.`);
    const granted = listed(agentId, "can_write_artifacts", agent.can_write_artifacts, artifact);
    if (granted.allowed) return granted;
    if (lists(agent.own_artifacts, artifact)) return allow(`\`${agentId}\` owns \`${artifact}\`.`);
    const { owner, producers = [], editors = [] } = catalog.artifacts.get(artifact) ?? {};
    if ([owner, ...producers, ...editors].includes(agentId))
      return allow(`\`artifacts.${artifact}\` names \`${agentId}\` as its owner, a producer or an editor.`);
    // Without a write list, the steps of its tasks are all that the DSL says about what an agent writes.
    const tasks = agent.can_write_artifacts.length === 0 ? catalog.tasksWriting(artifact) : [];
    const task = tasks.find((id) => catalog.tasks.get(id)?.target_agent === agentId);
    return task === undefined
      ? granted
      : allow(`A step of \`${task}\`, which \`${agentId}\` runs, produces \`${artifact}\`.`);
  });
}
