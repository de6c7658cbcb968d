import { lazy, unique } from "@x/core/collections";
import { groupByEach } from "../collections/index.js";
import type { Dsl, ExecutionStep, Task, WorkflowStep } from "./dsl.js";

export const SECTIONS = [
  "agents",
  "tasks",
  "artifacts",
  "tools",
  "validations",
  "handoff_types",
  "workflow",
  "policies",
  "guardrails",
  "guardrail_policies",
] as const;
export type Section = (typeof SECTIONS)[number];

/** The sections whose entities a guardrail can cover, and which can name guardrails themselves. */
export const GUARDED_SECTIONS = ["agents", "tasks", "tools", "artifacts"] as const;
export type GuardedSection = (typeof GUARDED_SECTIONS)[number];

type Entities = { readonly [S in Section]: ReadonlyMap<string, Dsl[S][string]> };
/** From an id to the ids, in the DSL's order, of the entities that point at it. */
type Lookup = (id: string) => readonly string[];

export interface PlacedExecutionStep {
  taskId: string;
  task: Task;
  step: ExecutionStep;
  at: ["tasks", string, "execution_steps", number];
}

export interface PlacedWorkflowStep {
  workflowId: string;
  step: WorkflowStep;
  at: ["workflow", string, "steps", number];
}

/** The DSL with its reverse links. Each is built once, on first use, which keeps every check and template linear. */
export interface Catalog extends Entities {
  readonly dsl: Dsl;
  readonly executionSteps: readonly PlacedExecutionStep[];
  readonly workflowSteps: readonly PlacedWorkflowStep[];
  /** Whether a task or a workflow step runs the validation. */
  isWired(validation: string): boolean;
  tasksOfAgent: Lookup;
  tasksDelegableBy: Lookup;
  tasksOfWorkflow: Lookup;
  tasksUsingHandoff: Lookup;
  tasksWriting: Lookup;
  toolsTouching: Lookup;
  validationsOfArtifact: Lookup;
  validationsRunByTool: Lookup;
  agentsRunning: Lookup;
  agentsOwning: Lookup;
  agentsWriting: Lookup;
  agentsReading: Lookup;
  policiesNaming: Lookup;
  guardrailsScoping: Readonly<Record<GuardedSection, Lookup>>;
  /** The known ones among the ids, once each, in the DSL's order. */
  inOrder(section: Section, ids: Iterable<string | undefined>): string[];
}

function invert<T>(entities: ReadonlyMap<string, T>, linksOf: (entity: T) => Iterable<string | undefined>): Lookup {
  const groups = lazy(() => groupByEach(entities.keys(), (id) => linksOf(entities.get(id) as T)));
  return (id) => groups().get(id) ?? [];
}

export function createCatalog(dsl: Dsl): Catalog {
  const bySection = <T>(build: (section: Section) => T): Record<Section, T> =>
    Object.fromEntries(SECTIONS.map((section) => [section, build(section)])) as Record<Section, T>;
  const entities = bySection((section) => new Map<string, unknown>(Object.entries(dsl[section]))) as Entities;
  const ranks = bySection((section) =>
    lazy(() => new Map([...entities[section].keys()].map((id, rank) => [id, rank]))),
  );
  const { agents, tasks, tools, validations, guardrails } = entities;

  const workflowSteps = [...entities.workflow].flatMap(([workflowId, { steps }]) =>
    steps.map((step, index): PlacedWorkflowStep => ({
      workflowId,
      step,
      at: ["workflow", workflowId, "steps", index],
    })),
  );
  const wired = new Set([
    ...[...tasks.values()].flatMap((task) => task.validations),
    ...workflowSteps.flatMap(({ step }) => (step.type === "validation" ? step.validation : [])),
  ]);
  const scoping = (section: GuardedSection): Lookup => invert(guardrails, ({ scope }) => scope[section] ?? []);

  return {
    ...entities,
    dsl,
    workflowSteps,
    executionSteps: [...tasks].flatMap(([taskId, task]) =>
      (task.execution_steps ?? []).map((step, index): PlacedExecutionStep => ({
        taskId,
        task,
        step,
        at: ["tasks", taskId, "execution_steps", index],
      })),
    ),
    isWired: (validation) => wired.has(validation),
    tasksOfAgent: invert(tasks, (task) => [task.target_agent]),
    tasksDelegableBy: invert(tasks, (task) => task.allowed_from_agents),
    tasksOfWorkflow: invert(tasks, (task) => [task.workflow]),
    tasksUsingHandoff: invert(tasks, (task) => [task.invocation_handoff, task.result_handoff]),
    tasksWriting: invert(tasks, (task) => artifactsWrittenBy(task, entities)),
    toolsTouching: invert(tools, (tool) => [...tool.input_artifacts, ...tool.output_artifacts]),
    validationsOfArtifact: invert(validations, (validation) => [validation.target_artifact]),
    validationsRunByTool: invert(validations, (check) => (check.executor_type === "tool" ? [check.executor] : [])),
    agentsRunning: invert(agents, (agent) => agent.can_execute_tools),
    agentsOwning: invert(agents, (agent) => agent.own_artifacts),
    agentsWriting: invert(agents, (agent) => agent.can_write_artifacts),
    agentsReading: invert(agents, (agent) => agent.can_read_artifacts),
    policiesNaming: invert(entities.guardrail_policies, ({ rules }) => rules.map((rule) => rule.guardrail)),
    guardrailsScoping: {
      agents: scoping("agents"),
      tasks: scoping("tasks"),
      tools: scoping("tools"),
      artifacts: scoping("artifacts"),
    },
    inOrder(section, ids) {
      const rank = ranks[section]();
      return unique(ids)
        .filter((id) => rank.has(id))
        .sort((a, b) => (rank.get(a) ?? 0) - (rank.get(b) ?? 0));
    },
  };
}

/** What a task's steps produce, and what its agent may write. */
export function artifactsWrittenBy(task: Task, { agents }: Pick<Catalog, "agents">): string[] {
  const produced = (task.execution_steps ?? []).map((step) => step.produces_artifact);
  return unique([...produced, ...(agents.get(task.target_agent)?.can_write_artifacts ?? [])]);
}

/** Whether the entity names a guardrail, or a guardrail's scope names the entity. */
export function isGuarded(catalog: Catalog, section: GuardedSection, id: string): boolean {
  return Boolean(catalog[section].get(id)?.guardrails?.length) || catalog.guardrailsScoping[section](id).length > 0;
}

export function isDelegation(step: WorkflowStep): step is Extract<WorkflowStep, { type: "delegate" | "handoff" }> {
  return step.type === "delegate" || step.type === "handoff";
}

/** The tasks of a workflow: its own, and those that its steps and retries run. */
export function tasksInWorkflow(catalog: Catalog, workflowId: string): string[] {
  const run = (catalog.workflow.get(workflowId)?.steps ?? [])
    .filter(isDelegation)
    .flatMap(({ task, retry }) => (task === undefined ? [] : [task, retry?.fix_task, retry?.revalidate_task]));
  return catalog.inOrder("tasks", [...catalog.tasksOfWorkflow(workflowId), ...run]);
}
