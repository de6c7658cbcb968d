import type { Finding } from "../../findings/index.js";
import type { Path } from "../../yaml/node.js";
import type { LintRule } from "./rule.js";

const rule = "yaml-reserved-key-safety";
const BOOLEAN_IN_YAML_1_1 = /^(on|off|yes|no|true|false|y|n)$/i;

export const yamlReservedKeySafety: LintRule = function* ({ catalog }) {
  const warn = (at: Path, hint: string): Finding => {
    return { rule, at, onKey: true, message: `YAML 1.1 tools read the key \`${at.at(-1)}\` as a boolean`, hint };
  };
  for (const { step, at } of catalog.workflowSteps) {
    if (step.type !== "decision") continue;
    if (step.routing_key === undefined) yield warn([...at, "on"], "Rename it to `routing_key`.");
    for (const branch of Object.keys(step.branches).filter((key) => BOOLEAN_IN_YAML_1_1.test(key)))
      yield warn([...at, "branches", branch], "Give the branch another name, such as `pass`.");
  }
};
