import { formatPath, nameSome, type Finding } from "../../findings/index.js";
import type { RuleId } from "../../findings/rule-ids.js";
import { child, nodeAt, type Path } from "../../yaml/node.js";
import type { LintRule } from "./rule.js";

const PERMISSION_FIELDS = ["can_invoke_agents", "can_execute_tools", "can_perform_validations"];
const TASK_FIELDS = [
  "allowed_from_agents",
  "input_artifacts",
  "invocation_handoff",
  "result_handoff",
  "validations",
  "responsibilities",
  "completion_criteria",
  "execution_steps",
];
const STEP_FIELDS = new Map([
  ["delegate", ["task", "from_agent"]],
  ["gate", ["gate_kind"]],
  ["decision", ["branches"]],
]);

/** Fields that the schema lets a DSL leave out, though it means little without them. */
export const explicitFields: LintRule = function* ({ root, catalog }) {
  const lacks = (rule: RuleId, at: Path, fields: readonly string[], hint: string): Finding[] => {
    const node = nodeAt(root, at);
    const missing = fields.filter((field) => !child(node, field));
    if (missing.length === 0) return [];
    return [{ rule, at, message: `\`${formatPath(at)}\` does not set ${nameSome(missing, fields.length)}`, hint }];
  };
  const incomplete = (at: Path, ...fields: string[]): Finding[] => lacks("incomplete-entry", at, fields, "Fill it in.");
  const orEmpty = "Set each, to `[]` where a list is meant to be empty.";

  for (const id of catalog.agents.keys())
    yield* lacks("agent-permissions-explicit", ["agents", id], PERMISSION_FIELDS, orEmpty);
  for (const id of catalog.tasks.keys()) yield* lacks("task-fields-complete", ["tasks", id], TASK_FIELDS, orEmpty);
  for (const section of ["agents", "tasks"] as const) {
    for (const [id, { rules = [] }] of catalog[section])
      for (const index of rules.keys())
        yield* incomplete([section, id, "rules", index], "id", "description", "severity");
  }
  for (const { at } of catalog.executionSteps) yield* incomplete(at, "id", "action");
  for (const id of catalog.workflow.keys()) yield* incomplete(["workflow", id], "steps");
  for (const { step, at } of catalog.workflowSteps) yield* incomplete(at, ...(STEP_FIELDS.get(step.type) ?? []));
  for (const [id, { rules }] of catalog.guardrail_policies)
    for (const index of rules.keys())
      yield* incomplete(["guardrail_policies", id, "rules", index], "severity", "action");
};
