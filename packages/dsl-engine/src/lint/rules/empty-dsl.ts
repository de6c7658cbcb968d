import { SECTIONS } from "../../model/catalog.js";
import type { LintRule } from "./rule.js";

export const emptyDsl: LintRule = function* ({ catalog }) {
  if (SECTIONS.some((section) => catalog[section].size > 0)) return;
  const message = "the DSL defines no entity, so there was nothing to check";
  yield { rule: "empty-dsl", at: ["agents"], message, hint: "Add `agents`, or a `$ref` to the files that hold them." };
};
