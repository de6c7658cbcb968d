import { lists } from "../../collections/index.js";
import { nameSome, type Finding } from "../../findings/index.js";
import { effectsOf } from "../../project/effects.js";
import { unknownIds } from "../../model/ids.js";
import type { Team } from "../../project/team.js";
import { boundSlots, type Direction } from "../../project/tool-contracts.js";
import { addTo } from "../../validate/permissions.js";
import type { Path } from "../../yaml/node.js";
import { asRule } from "../../findings/as-rule.js";
import type { LintRule } from "./rule.js";

const rule = "artifact-dataflow";

/** The artifacts that any agent, task or tool reads, and those that any writes. */
function flows({ catalog, contracts }: Team): Record<Direction, Set<string | undefined>> {
  const agents = [...catalog.agents.values()];
  const tools = [...catalog.tools.values()];
  const slots = tools.flatMap((tool) => boundSlots(tool, contracts) ?? []);
  const bound = (wanted: Direction): string[] =>
    slots.filter(({ direction }) => direction === wanted).map(({ artifact }) => artifact);
  return {
    read: new Set([
      ...agents.flatMap((agent) => agent.can_read_artifacts),
      ...[...catalog.tasks.values()].flatMap((task) => task.input_artifacts),
      ...catalog.executionSteps.map(({ step }) => step.reads_artifact),
      ...tools.flatMap((tool) => tool.input_artifacts),
      ...bound("read"),
    ]),
    write: new Set([
      ...agents.flatMap((agent) => agent.can_write_artifacts),
      ...catalog.executionSteps.map(({ step }) => step.produces_artifact),
      ...tools.flatMap((tool) => tool.output_artifacts),
      ...bound("write"),
    ]),
  };
}

function* excessEffects({ catalog, contracts }: Team): Generator<Finding> {
  const toolsOf = (agent: string): string[] => catalog.agents.get(agent)?.can_execute_tools ?? [];
  const excess = (at: Path, effects: string[], tools: (string | undefined)[]): Finding[] => {
    const derived = effectsOf(tools, catalog, contracts);
    const extra = effects.filter((effect) => !lists(derived, effect));
    const hint = "`effects` can only narrow what the tools do. Remove it, or add it to a tool.";
    return extra.length > 0
      ? [{ rule, at, message: `no tool of \`${at[1]}\` has the effect ${nameSome(extra)}`, hint }]
      : [];
  };
  for (const [id, { effects }] of catalog.agents)
    if (effects) yield* excess(["agents", id, "effects"], effects, toolsOf(id));
  for (const [id, { effects, target_agent: agent, execution_steps: steps = [] }] of catalog.tasks) {
    if (effects)
      yield* excess(["tasks", id, "effects"], effects, [...toolsOf(agent), ...steps.map((step) => step.uses_tool)]);
  }
}

export const artifactDataflow: LintRule = function* (team) {
  const { catalog } = team;
  const { read, write } = flows(team);
  const severity = "warning";
  for (const [id, artifact] of catalog.artifacts) {
    const at = ["artifacts", id];
    if (!write.has(id) && artifact.producers.length + artifact.editors.length === 0) {
      const hint = "Add it to an agent's `can_write_artifacts` or a tool's `output_artifacts`.";
      yield { rule, severity, at, message: `nothing produces \`${id}\``, hint };
    }
    if (!read.has(id) && artifact.consumers.length === 0) {
      const hint = "Add it to an agent's `can_read_artifacts` or a task's `input_artifacts`.";
      yield { rule, severity, at, message: `nothing consumes \`${id}\``, hint };
    }
    yield* asRule(rule, unknownIds(catalog, "artifacts", artifact.derived_from, [...at, "derived_from"]), { path: 3 });
    for (const [index, consumer] of artifact.consumers.entries()) {
      const holders = [catalog.agentsReading(id), catalog.agentsWriting(id), catalog.agentsOwning(id)];
      if (!catalog.agents.has(consumer) || holders.some((agents) => lists(agents, consumer))) continue;
      const message = `\`${consumer}\` consumes \`${id}\` but has no access to it`;
      yield { rule, at: [...at, "consumers", index], path: 3, message, hint: addTo(consumer, "can_read_artifacts") };
    }
  }
  yield* excessEffects(team);
};
