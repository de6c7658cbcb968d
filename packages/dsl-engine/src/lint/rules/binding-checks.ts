import { reasonOf } from "../../findings/index.js";
import { checksOf, inBinding, matcherRegex } from "../../project/bindings.js";
import type { LintRule } from "./rule.js";

export const guardrailNoBindingCheck: LintRule = (team) => {
  const { loaded } = team.bindings();
  // With no binding the guardrails are prose for prompts, and a binding that failed to load may hold the check.
  if (loaded.length === 0 || loaded.length < team.settings.bindings.length) return [];
  const checked = new Set(loaded.flatMap(checksOf).map(({ guardrail }) => guardrail));
  return [...team.catalog.guardrails.keys()]
    .filter((id) => !checked.has(id))
    .map((id) => ({
      rule: "guardrail-no-binding-check",
      at: ["guardrails", id],
      message: `no binding checks \`${id}\``,
      hint: "Add a check under a binding's `guardrail_impl`.",
    }));
};

export const bindingTargetPathVariable: LintRule = (team) =>
  team.bindings().loaded.flatMap((owner) =>
    Object.entries(owner.binding.outputs ?? {})
      .filter(([, { target }]) => !/\{\w+\}/.test(target))
      .map(([id, { target }]) => ({
        rule: "binding-target-path-variable",
        ...inBinding(owner, ["outputs", id, "target"]),
        message: `the target \`${target}\` uses no path variable, so another project cannot move it`,
        hint: "Name its folder under `paths` in the config, and write `{name}` here.",
      })),
  );

export const matcherRegexInvalid: LintRule = function* (team) {
  for (const { owner, check, path } of team.bindings().loaded.flatMap(checksOf)) {
    if (!check.matcher || check.matcher.type === "file_glob") continue;
    try {
      matcherRegex(check.matcher.pattern);
    } catch (error) {
      const place = inBinding(owner, [...path, "matcher", "pattern"]);
      yield { rule: "matcher-regex-invalid", ...place, message: reasonOf(error), hint: "Use JavaScript's syntax." };
    }
  }
};
