import type { LintRule } from "./rule.js";

export const semanticValidationPhaseCoverage: LintRule = function* ({ catalog }) {
  const order = catalog.dsl.system.default_workflow_order;
  const reviewsMeaning = (workflow: string): boolean =>
    [
      ...catalog.tasksOfWorkflow(workflow).flatMap((task) => catalog.tasks.get(task)?.validations ?? []),
      ...(catalog.workflow.get(workflow)?.steps ?? []).flatMap((step) =>
        step.type === "validation" ? step.validation : [],
      ),
    ].some((id) => ["semantic", "fidelity"].includes(catalog.validations.get(id)?.kind ?? ""));
  const first = order.findIndex(reviewsMeaning);
  if (first < Math.ceil(order.length / 2) || first === -1) return;
  yield {
    rule: "semantic-validation-phase-coverage",
    at: ["validations"],
    message: `no semantic or fidelity validation runs before \`${order[first]}\`, in the second half of the work`,
    hint: "Run one in an early workflow, where a misunderstanding costs least.",
  };
};
