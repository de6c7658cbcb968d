import { compareText } from "@x/core/text";
import type { Section } from "../model/catalog.js";
import type { Agent, Behavior, Task } from "../model/dsl.js";
import { effectsOf } from "../project/effects.js";
import type { Relations, WithId } from "./relations.js";

function mergedBehavior(agent: Agent, tasks: readonly Task[]): object {
  const all: Behavior[] = [agent, ...tasks];
  const rules = [...(agent.rules ?? [])];
  for (const task of tasks) {
    const earlier = rules.map(({ id }) => id);
    for (const rule of task.rules ?? []) {
      const index = rule.id === undefined ? -1 : earlier.indexOf(rule.id);
      rules[index === -1 ? rules.length : index] = rule;
    }
  }
  return {
    responsibilities: all.flatMap((each) => each.responsibilities ?? []),
    constraints: all.flatMap((each) => each.constraints ?? []),
    rules,
    anti_patterns: all.flatMap((each) => each.anti_patterns ?? []),
    escalation_criteria: all.flatMap((each) => each.escalation_criteria ?? []),
    execution_steps: tasks.flatMap((task) => task.execution_steps ?? []),
    completion_criteria: tasks.flatMap((task) => task.completion_criteria ?? []),
  };
}

function delegationView(task: WithId<Task>, relations: Relations): object {
  const keysOf = (handoff: string | undefined): string[] =>
    relations.payload(handoff)?.fields.map(({ name }) => name) ?? [];
  const { id, description, target_agent, workflow, input_artifacts, invocation_handoff, result_handoff, model_class } =
    task;
  return {
    id,
    description,
    target_agent,
    workflow,
    input_artifacts,
    invocation_handoff,
    invocation_payload_keys: keysOf(invocation_handoff),
    result_handoff,
    result_payload_keys: keysOf(result_handoff),
    ...(model_class && { model_class }),
  };
}

type HandoffUse = readonly [handoffId: string | undefined, taskId?: string];

function handoffViews(role: "producer" | "consumer", uses: HandoffUse[], relations: Relations): object[] {
  const distinct = new Map(uses.map((use) => [use.join("\0"), use]));
  return [...distinct.values()].flatMap(([handoffId = "", taskId]) => {
    const payload = relations.payload(handoffId);
    const description = relations.catalog.handoff_types.get(handoffId)?.description;
    return payload ? { handoffId, role, taskId, description, ...payload } : [];
  });
}

function effectiveEffects(agent: Agent, { catalog, team }: Relations): object {
  const derived = effectsOf(agent.can_execute_tools, catalog, team.contracts);
  const { effects: override } = agent;
  return override?.length
    ? { derived, override, effective: override.toSorted(compareText) }
    : { derived, effective: derived };
}

export function agentContext(id: string, agent: Agent, relations: Relations): object {
  const { catalog } = relations;
  const received = relations.tasks(catalog.tasksOfAgent(id));
  const delegable = relations.tasks(catalog.tasksDelegableBy(id));
  const invocations = (tasks: WithId<Task>[]): HandoffUse[] => tasks.map((task) => [task.invocation_handoff, task.id]);
  const results = (tasks: WithId<Task>[]): HandoffUse[] => tasks.map((task) => [task.result_handoff, task.id]);
  const produced = [
    ...results(received),
    ...invocations(delegable),
    ...agent.can_return_handoffs.map((name): HandoffUse => [name]),
  ];
  const consumed = [...invocations(received), ...results(delegable)];
  const handoffs = catalog.inOrder(
    "handoff_types",
    [...produced, ...consumed].map(([name]) => name),
  );
  const related = (section: Section, ids: string[]): object => relations.pick(section, catalog.inOrder(section, ids));
  return {
    tasks: received,
    receivableTasks: received,
    delegatableTasks: delegable.map((task) => delegationView(task, relations)),
    relatedArtifacts: related("artifacts", [...agent.can_read_artifacts, ...agent.can_write_artifacts]),
    relatedTools: related("tools", agent.can_execute_tools),
    relatedHandoffTypes: relations.pick("handoff_types", handoffs),
    resolvedHandoffTypes: Object.fromEntries(handoffs.map((name) => [name, relations.payload(name)?.resolvedSchema])),
    producerHandoffs: handoffViews("producer", produced, relations),
    consumerHandoffs: handoffViews("consumer", consumed, relations),
    effectiveEffects: effectiveEffects(agent, relations),
    mergedBehavior: mergedBehavior(agent, received),
    relatedGuardrails: relations.guardrails("agents", id),
    relatedValidations: relations.validations(agent.can_perform_validations),
  };
}
