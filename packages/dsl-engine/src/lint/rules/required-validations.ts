import { lists } from "../../collections/index.js";
import { nameSome } from "../../findings/index.js";
import { artifactsWrittenBy } from "../../model/catalog.js";
import { unknownIds } from "../../model/ids.js";
import { asRule } from "../../findings/as-rule.js";
import type { LintRule } from "./rule.js";

export const requiredValidationWiring: LintRule = function* ({ catalog }) {
  const rule = "artifact-required-validation-wiring";
  for (const [id, { required_validations: required }] of catalog.artifacts) {
    const list = ["artifacts", id, "required_validations"];
    yield* asRule(rule, unknownIds(catalog, "validations", required, list), { path: 2 });
    for (const [index, name] of required.entries()) {
      const target = catalog.validations.get(name)?.target_artifact;
      if (target === undefined) continue;
      const at = [...list, index];
      if (target !== id) {
        const message = `\`${id}\` requires \`${name}\`, which targets \`${target}\``;
        yield { rule, at, path: 2, message, hint: "Correct its `target_artifact`, or require another validation." };
      }
      if (!catalog.isWired(name)) {
        const message = `\`${id}\` requires \`${name}\`, but nothing runs it`;
        yield { rule, severity: "warning", at, path: 2, message, hint: "List it in a task's `validations`." };
      }
    }
  }
};

export const taskOutputValidationCompleteness: LintRule = function* ({ catalog }) {
  for (const [id, task] of catalog.tasks) {
    for (const artifact of artifactsWrittenBy(task, catalog)) {
      const required = catalog.artifacts.get(artifact)?.required_validations ?? [];
      const missing = required.filter((name) => !lists(task.validations, name));
      if (missing.length === 0) continue;
      yield {
        rule: "task-output-validation-completeness",
        at: ["tasks", id, "validations"],
        path: 2,
        message: `\`${id}\` can change \`${artifact}\` without running ${nameSome(missing)}`,
        hint: "Add what is missing to the task's `validations`.",
      };
    }
  }
};
