import type { Finding } from "../findings/index.js";
import { GUARDED_SECTIONS, isDelegation, type Catalog } from "../model/catalog.js";
import type { Agent, Artifact, Guardrail, Task } from "../model/dsl.js";
import { unknownIds, type IdKind } from "../model/ids.js";
import type { RuleId } from "../findings/rule-ids.js";
import type { Path } from "../yaml/node.js";

export interface BrokenReference extends Finding {
  id: string;
  kind: IdKind;
  /** The id under which `lint` reports it, if it does. */
  lintRule?: RuleId;
}

/** A field that holds ids, what they name, and the rule under which `lint` reports an unknown one. */
type Field<T> = readonly [key: keyof T & string, kind: IdKind, lintRule?: RuleId];

const AGENT_FIELDS: Field<Agent>[] = [
  ["own_artifacts", "artifacts"],
  ["can_read_artifacts", "artifacts", "agent-can-read-artifacts-ref"],
  ["can_write_artifacts", "artifacts", "agent-can-write-artifacts-ref"],
  ["can_execute_tools", "tools", "agent-can-execute-tools-ref"],
  ["can_perform_validations", "validations", "agent-can-perform-validations-ref"],
  ["can_invoke_agents", "agents", "agent-can-invoke-agents-ref"],
  ["can_return_handoffs", "handoff_types", "agent-can-return-handoffs-ref"],
];
const ARTIFACT_FIELDS: Field<Artifact>[] = [
  ["owner", "agents", "artifact-owner-ref"],
  ["producers", "agents", "artifact-producers-ref"],
  ["editors", "agents", "artifact-editors-ref"],
  ["consumers", "agents", "artifact-consumers-ref"],
  ["required_validations", "validations", "artifact-required-validations-ref"],
];
const TASK_FIELDS: Field<Task>[] = [
  ["target_agent", "agents", "task-target-agent-ref"],
  ["allowed_from_agents", "agents", "task-allowed-from-agents-ref"],
  ["workflow", "order"],
  ["invocation_handoff", "handoff_types", "task-invocation-handoff-ref"],
  ["result_handoff", "handoff_types", "task-result-handoff-ref"],
  ["input_artifacts", "artifacts", "task-input-artifacts-ref"],
  ["validations", "validations", "task-validations-ref"],
];
const SCOPE_FIELDS: Field<Guardrail["scope"]>[] = [
  ...GUARDED_SECTIONS.map((section) => [section, section] as const),
  ["workflows", "order"],
];

class Collector {
  readonly found: BrokenReference[] = [];

  constructor(readonly catalog: Catalog) {}

  check(kind: IdKind, ids: string | string[] | undefined, at: Path, more: Partial<BrokenReference> = {}): void {
    for (const unknown of unknownIds(this.catalog, kind, ids, at))
      this.found.push({ rule: "reference-not-found", kind, path: at.length, ...unknown, ...more });
  }

  fields<T>(holder: T, at: Path, fields: Field<T>[], rule: RuleId = "reference-not-found"): void {
    for (const [key, kind, lintRule] of fields)
      this.check(kind, holder[key] as string | string[] | undefined, [...at, key], { rule, lintRule });
  }
}

function checkEntities(refs: Collector): void {
  const { agents, artifacts, tools, validations, tasks } = refs.catalog;
  for (const [id, agent] of agents) refs.fields(agent, ["agents", id], AGENT_FIELDS);
  for (const [id, artifact] of artifacts) refs.fields(artifact, ["artifacts", id], ARTIFACT_FIELDS);
  for (const [id, tool] of tools) {
    refs.fields(tool, ["tools", id], [["extends", "tools"]], "tool-extends-not-found");
    refs.fields(tool, ["tools", id], [["invokable_by", "agents", "tool-invokable-by-ref"]]);
    for (const [slot, artifact] of Object.entries(tool.artifact_bindings))
      refs.check("artifacts", artifact, ["tools", id, "artifact_bindings", slot], { path: 3 });
  }
  for (const [id, validation] of validations) {
    const at = ["validations", id];
    refs.fields(validation, at, [["target_artifact", "artifacts", "validation-target-artifact-ref"]]);
    if (validation.executor_type === "tool") refs.fields(validation, at, [["executor", "tools"]]);
    if (validation.executor_type === "agent") refs.fields(validation, at, [["executor", "agents"]]);
  }
  for (const [id, task] of tasks) refs.fields(task, ["tasks", id], TASK_FIELDS);
}

function checkWorkflows(refs: Collector): void {
  const { workflow, workflowSteps, dsl } = refs.catalog;
  const lintRule = "workflow-step-refs";
  for (const id of workflow.keys()) refs.check("order", id, ["workflow", id]);
  for (const { step, at } of workflowSteps) {
    if (isDelegation(step)) {
      refs.check("tasks", step.task, [...at, "task"], { lintRule });
      refs.check("agents", step.from_agent, [...at, "from_agent"], { lintRule });
    }
    if (step.type === "gate") refs.fields(step, at, [["gate_kind", "handoff_types", lintRule]]);
    if (step.type === "validation") refs.fields(step, at, [["validation", "validations", lintRule]]);
    if (step.type === "team_task") {
      const rule = dsl.imports ? "team-import-not-found" : "team-task-missing-imports";
      refs.fields(step, at, [["to_team", "imports"]], rule);
      refs.check("handoff_types", step.handoff, [...at, "handoff"]);
      refs.check("handoff_types", step.expects, [...at, "expects"]);
    }
  }
}

function checkGuardrails(refs: Collector): void {
  const { catalog } = refs;
  for (const section of GUARDED_SECTIONS) {
    for (const [id, { guardrails }] of catalog[section])
      refs.check("guardrails", guardrails, [section, id, "guardrails"], { rule: "entity-guardrail-ref-not-found" });
  }
  for (const [id, { scope }] of catalog.guardrails)
    refs.fields(scope, ["guardrails", id, "scope"], SCOPE_FIELDS, "guardrail-scope-ref-not-found");
  for (const [id, { rules }] of catalog.guardrail_policies) {
    for (const [index, rule] of rules.entries())
      refs.fields(
        rule,
        ["guardrail_policies", id, "rules", index],
        [["guardrail", "guardrails"]],
        "guardrail-policy-ref-not-found",
      );
  }
}

function checkTeamInterface(refs: Collector): void {
  const { accepts, exposes } = refs.catalog.dsl.team_interface ?? {};
  for (const [name, accepted] of Object.entries(accepts?.workflows ?? {})) {
    const at = ["team_interface", "accepts", "workflows", name];
    const workflow = accepted.internal_workflow ?? name;
    refs.check("workflow", workflow, [...at, "internal_workflow"], { rule: "team-interface-workflow-not-found" });
    for (const key of ["input_handoff", "output_handoff"] as const)
      refs.fields(accepted, at, [[key, "handoff_types"]], "team-interface-handoff-not-found");
  }
  const rule = "team-interface-artifact-not-found";
  refs.check("artifacts", exposes?.artifacts, ["team_interface", "exposes", "artifacts"], { rule, path: undefined });
}

/** Every id that must name an entity and does not. */
export function brokenReferences(catalog: Catalog): BrokenReference[] {
  const refs = new Collector(catalog);
  for (const check of [checkEntities, checkWorkflows, checkGuardrails, checkTeamInterface]) check(refs);
  return refs.found;
}
