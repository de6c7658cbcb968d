import { KEBAB_CASE } from "../../model/ids.js";
import type { LintRule } from "./rule.js";

const CASED_SECTIONS = [
  ["agents", "agent-key-casing"],
  ["tasks", "task-key-casing"],
  ["artifacts", "artifact-key-casing"],
  ["tools", "tool-key-casing"],
  ["validations", "validation-key-casing"],
  ["handoff_types", "handoff-type-key-casing"],
  ["policies", "policy-key-casing"],
] as const;

export const keyCasing: LintRule = ({ catalog }) =>
  CASED_SECTIONS.flatMap(([section, rule]) =>
    [...catalog[section].keys()]
      .filter((id) => !KEBAB_CASE.test(id))
      .map((id) => ({
        rule,
        at: [section, id],
        message: `the id \`${id}\` is not in kebab case`,
        hint: "Start with a letter, and use lower-case letters, digits and single hyphens.",
      })),
  );
