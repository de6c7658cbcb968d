import { memoize, unique } from "@x/core/collections";
import { lists } from "../../collections/index.js";
import { didYouMean, type Finding } from "../../findings/index.js";
import { isDelegation, type Catalog } from "../../model/catalog.js";
import type { Task, WorkflowStep } from "../../model/dsl.js";
import { isKnownId, unknownIds } from "../../model/ids.js";
import { unknownPolicy } from "../../project/active-policy.js";
import { inBinding } from "../../project/bindings.js";
import { SECTION_OF_CONTEXT, inConfig } from "../../project/config.js";
import type { Team } from "../../project/team.js";
import type { Path } from "../../yaml/node.js";
import { asRule } from "../../findings/as-rule.js";
import type { LintRule } from "./rule.js";

/** What a decision's branch may say in place of naming the next step. */
const OUTCOMES = /^(continue|next|proceed|retry|skip|stop|end|done|complete|finish|exit|abort|fail|escalate)$/i;
const BRANCH_TARGETS = ["tasks", "workflow", "order", "validations", "handoff_types", "agents"] as const;

type Dangling = Omit<Finding, "rule">;

/** The names by which `depends_on` may call a step. */
function stepNames(step: WorkflowStep): (string | undefined)[] {
  const subject =
    step.type === "gate"
      ? step.gate_kind
      : step.type === "validation"
        ? step.validation
        : step.type === "team_task"
          ? step.workflow
          : step.type === "decision"
            ? (step.routing_key ?? step.on)
            : step.task;
  return [subject, `${step.type}:${subject}`, step.group];
}

function* unknownDependencies(dependencies: string[] | undefined, known: string[], at: Path): Generator<Dangling> {
  for (const [index, name] of (dependencies ?? []).entries()) {
    if (lists(known, name)) continue;
    const hint = didYouMean(name, known) ?? "Name another step of the same list.";
    yield { at: [...at, "depends_on", index], message: `there is no step \`${name}\` to wait for`, hint };
  }
}

function* inWorkflows(catalog: Catalog): Generator<Dangling> {
  const namesIn = memoize((id: string) => unique(catalog.workflow.get(id)?.steps.flatMap(stepNames) ?? []));
  const unknownTarget = (target: string, at: Path): Dangling[] => {
    if (BRANCH_TARGETS.some((kind) => isKnownId(catalog, kind, target))) return [];
    const hint = didYouMean(target, [...catalog.tasks.keys(), ...catalog.workflow.keys()]);
    return [{ at, message: `\`${target}\` is not a task or a workflow`, hint: hint ?? "Name what runs next." }];
  };
  for (const { workflowId, step, at } of catalog.workflowSteps) {
    if (step.depends_on) yield* unknownDependencies(step.depends_on, namesIn(workflowId), at);
    if (isDelegation(step)) {
      for (const key of ["fix_task", "revalidate_task"] as const)
        yield* unknownIds(catalog, "tasks", step.retry?.[key], [...at, "retry", key]);
    } else if (step.type === "evaluate") {
      yield* unknownIds(catalog, "tasks", step.task, [...at, "task"]);
      for (const key of ["from_agent", "evaluator_agent"] as const)
        yield* unknownIds(catalog, "agents", step[key], [...at, key]);
      yield* unknownTarget(step.loop_to, [...at, "loop_to"]);
    } else if (step.type === "decision") {
      for (const [branch, targets] of Object.entries(step.branches)) {
        for (const [index, target] of targets.entries())
          if (!OUTCOMES.test(target)) yield* unknownTarget(target, [...at, "branches", branch, index]);
      }
    }
  }
  // A DSL may leave `workflow` empty and use the order alone, to name its phases.
  if (catalog.workflow.size > 0)
    yield* unknownIds(catalog, "workflow", catalog.dsl.system.default_workflow_order, [
      "system",
      "default_workflow_order",
    ]);
}

function* inEntities(catalog: Catalog): Generator<Dangling> {
  const idsIn = memoize((task: Task) => unique(task.execution_steps?.map(({ id }) => id) ?? []));
  for (const { task, step, at } of catalog.executionSteps) {
    for (const key of ["reads_artifact", "produces_artifact", "validates_artifact"] as const)
      if (step[key]) yield* unknownIds(catalog, "artifacts", step[key], [...at, key]);
    if (step.uses_tool) yield* unknownIds(catalog, "tools", step.uses_tool, [...at, "uses_tool"]);
    if (step.depends_on) yield* unknownDependencies(step.depends_on, idsIn(task), at);
  }
  for (const [id, tool] of catalog.tools) {
    for (const key of ["input_artifacts", "output_artifacts"] as const)
      yield* unknownIds(catalog, "artifacts", tool[key], ["tools", id, key]);
  }
  for (const [id, policy] of catalog.policies) {
    yield* unknownIds(catalog, "order", policy.when.workflow, ["policies", id, "when", "workflow"]);
    yield* unknownIds(catalog, "validations", policy.requires_validations, ["policies", id, "requires_validations"]);
  }
}

function* inSettings(team: Team): Generator<Dangling> {
  const { catalog, config } = team;
  const policy = unknownPolicy(team);
  if (policy) yield policy;
  for (const owner of team.bindings().loaded) {
    for (const id of Object.keys(owner.binding.guardrail_impl ?? {})) {
      const place = inBinding(owner, ["guardrail_impl", id]);
      yield* unknownIds(catalog, "guardrails", id, place.at).map((unknown) => ({ ...unknown, ...place }));
    }
  }
  // Teams share their renders, so an id may be another team's.
  for (const [index, render] of config.settings.teams ? [] : (config.settings.renders ?? []).entries()) {
    const section = SECTION_OF_CONTEXT.get(render.context);
    const key = render.include ? "include" : "exclude";
    for (const unknown of section ? unknownIds(catalog, section, render[key], ["renders", index, key]) : [])
      yield { ...unknown, ...inConfig(config, unknown.at) };
  }
}

/** Ids that `validate` lets pass although they name nothing. */
export const danglingReference: LintRule = (team) =>
  asRule("dangling-reference", [...inWorkflows(team.catalog), ...inEntities(team.catalog), ...inSettings(team)]);
