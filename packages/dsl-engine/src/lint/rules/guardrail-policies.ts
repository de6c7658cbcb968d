import { didYouMean } from "../../findings/index.js";
import type { LintRule } from "./rule.js";

export const guardrailNoPolicyRule: LintRule = ({ catalog }) =>
  [...catalog.guardrails.keys()]
    .filter((id) => catalog.policiesNaming(id).length === 0)
    .map((id) => ({
      rule: "guardrail-no-policy-rule",
      at: ["guardrails", id],
      message: `no policy says how \`${id}\` is enforced`,
      hint: "Add a rule for it under `guardrail_policies`.",
    }));

export const policyStates: LintRule = function* ({ catalog }) {
  const { states } = catalog.dsl.system;
  const used = new Set<string>();
  for (const [id, { rules }] of catalog.guardrail_policies) {
    for (const [index, { action }] of rules.entries()) {
      for (const state of typeof action === "object" ? Object.keys(action.when) : []) {
        used.add(state);
        if (states.includes(state)) continue;
        yield {
          rule: "guardrail-policy-action-state-undefined",
          at: ["guardrail_policies", id, "rules", index, "action", "when", state],
          onKey: true,
          message: `\`${state}\` is not in \`system.states\``,
          hint: didYouMean(state, states) ?? "Add it there.",
        };
      }
    }
  }
  for (const [index, state] of states.entries()) {
    if (used.has(state)) continue;
    const message = `no policy rule depends on the state \`${state}\``;
    const hint = "Use it under a rule's `action.when`, or remove it.";
    yield { rule: "system-states-unused", at: ["system", "states", index], path: 2, message, hint };
  }
};
