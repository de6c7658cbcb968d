import { lists } from "../../collections/index.js";
import { unknownIds } from "../../model/ids.js";
import { addTo } from "../../validate/permissions.js";
import { asRule } from "../../findings/as-rule.js";
import type { LintRule } from "./rule.js";

const rule = "validation-executor-no-context";

export const validationExecutorNoContext: LintRule = function* ({ catalog }) {
  for (const [id, { executor_type: type, executor }] of catalog.validations) {
    if (!executor) continue;
    if (type === "tool") yield* asRule(rule, unknownIds(catalog, "tools", executor, ["validations", id, "executor"]));
    const performed = type === "agent" ? catalog.agents.get(executor)?.can_perform_validations : undefined;
    if (!performed || lists(performed, id)) continue;
    const message = `\`${executor}\` executes \`${id}\` but does not list it, so its prompt leaves it out`;
    const hint = addTo(executor, "can_perform_validations");
    yield { rule, at: ["agents", executor, "can_perform_validations"], message, hint };
  }
};
