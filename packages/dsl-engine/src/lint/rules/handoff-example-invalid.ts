import { reasonOf, type Finding } from "../../findings/index.js";
import { typedPath } from "../../schema/explain.js";
import { nodeAt } from "../../yaml/node.js";
import type { LintRule } from "./rule.js";

const rule = "handoff-example-invalid";

export const handoffExampleInvalid: LintRule = async ({ catalog, root, schemas }) => {
  const findings: Finding[] = [];
  for (const [id, { schema, example }] of catalog.handoff_types) {
    if (!example) continue;
    const at = ["handoff_types", id, "example"];
    const compiler = await schemas();
    try {
      for (const { path, message, hint } of compiler.check(schema, example)) {
        findings.push({
          rule,
          at: [...at, ...typedPath(nodeAt(root, at), path)],
          message: `the example of \`${id}\` breaks its schema: ${message}`,
          hint: hint ?? "Correct the example: agents copy it.",
        });
      }
    } catch (error) {
      const message = `the example of \`${id}\` was not checked: ${reasonOf(error)}`;
      findings.push({ rule, at, message, hint: "Correct the schema." });
    }
  }
  return findings;
};
