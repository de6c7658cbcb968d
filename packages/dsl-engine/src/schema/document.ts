import type { Finding } from "../findings/index.js";
import validateDsl from "../generated/dsl.js";
import type { Catalog } from "../model/catalog.js";
import { operatorsIn } from "../resolve/operators.js";
import { child, markAt, nodeAt, type MapNode, type Node, type Path } from "../yaml/node.js";
import { explainSchemaProblems } from "./explain.js";

/** The nearest map on the path that still holds a merge operator or a `$clone`. */
function leftoverDirective(root: Node, at: Path): { at: Path; name: string } | undefined {
  for (let length = at.length; length >= Math.max(at.length - 1, 0); length--) {
    const node = nodeAt(root, at.slice(0, length));
    const name = operatorsIn(node)[0] ?? (child(node, "$clone") && "$clone");
    if (name) return { at: at.slice(0, length), name };
  }
  return undefined;
}

function* structureFindings(root: MapNode, document: unknown): Generator<Finding> {
  const explained = new Set<string>();
  for (const { keyword, ...problem } of explainSchemaProblems(validateDsl, document, root)) {
    // Loading has checked the version of each file.
    if (problem.at.length === 1 && problem.at[0] === "version") continue;
    const leftover = leftoverDirective(root, problem.at);
    if (leftover) {
      const { at, name } = leftover;
      if (explained.has(at.join("\0"))) continue;
      explained.add(at.join("\0"));
      const hint =
        "An operator changes a value of the base that `extends` names. Check the id, or write the value out.";
      const mark = markAt(root, [...at, name], true);
      yield {
        rule: "schema-validation",
        at,
        mark,
        path: at.join("."),
        message: `\`${name}\` has nothing to act on here`,
        hint,
      };
    } else if (keyword !== "additionalProperties") {
      yield { rule: "schema-validation", ...problem, path: problem.at.join(".") };
    } else {
      const hint = problem.at.at(-1) === "<<" ? "YAML merge keys are not read. Use `$clone` or `$refs`." : problem.hint;
      yield { rule: "unknown-property", ...problem, hint };
    }
  }
}

/** The shape of every entity, and the rules between keys that a schema words badly. */
export function* checkSchema(root: MapNode, document: unknown, catalog: Catalog): Generator<Finding> {
  yield* structureFindings(root, document);
  for (const { step, at } of catalog.workflowSteps) {
    if (step.type !== "decision" || step.on !== undefined || step.routing_key !== undefined) continue;
    const hint = "Add `routing_key`, as in `review-result.verdict`.";
    yield { rule: "decision-missing-routing-key", at, message: "the decision does not say what it branches on", hint };
  }
  for (const [id, tool] of catalog.tools) {
    if (!tool.cli_contract || !tool.component_contract) continue;
    const message = `the tool \`${id}\` has both \`cli_contract\` and \`component_contract\``;
    yield { rule: "tool-contract-mutual-exclusion", at: ["tools", id], message, hint: "Keep one of them." };
  }
}
