import { schemaProblems, type SchemaProblem, type SchemaValidator } from "@x/core/json";
import type { Finding } from "../findings/index.js";
import { child, isNull, kindName, nodeAt, type Node, type Path } from "../yaml/node.js";

/** A problem of shape, before it is given a rule. */
export interface ShapeProblem extends Pick<Finding, "at" | "message" | "hint" | "onKey"> {
  keyword: string;
}

/** Turns the list indexes in a path into numbers. */
export function typedPath(root: Node | undefined, keys: readonly string[]): Path {
  let node = root;
  return keys.map((key) => {
    const step = node?.kind === "list" ? Number(key) : key;
    node = child(node, key);
    return step;
  });
}

const TYPE_NAMES = new Map([
  ["object", "a map"],
  ["array", "a list"],
  ["string", "text"],
  ["boolean", "true or false"],
  ["integer", "a whole number"],
  ["number", "a number"],
]);

function explainType(problem: SchemaProblem, node: Node): Pick<Finding, "message" | "hint"> {
  const [, subject, types = ""] = /^(.*) must be ([a-z,]+)$/s.exec(problem.message) ?? [];
  const wanted = types.split(",").map((type) => TYPE_NAMES.get(type) ?? type);
  const message = `${subject} must be ${wanted.join(" or ")}, not ${kindName(node)}`;
  if (isNull(node)) return { message, hint: "Give it a value, or remove the key." };
  if (types === "string")
    return { message, hint: node.kind === "map" ? "Quote text that holds `: `." : "Put the text in quotes." };
  return { message, hint: types === "array" ? "Start each item with `- `, even a single one." : undefined };
}

/** Schema problems in the words of YAML, each with the path of its node. */
export function explainSchemaProblems(validate: SchemaValidator, value: unknown, root: Node): ShapeProblem[] {
  const problems = schemaProblems(validate, value).map((problem): ShapeProblem => {
    const { keyword, message, hint } = problem;
    const at = typedPath(root, problem.path);
    const node = nodeAt(root, at);
    if (keyword === "type" && node) return { keyword, at, ...explainType(problem, node) };
    const missing = keyword === "required" ? /([^.`]+)` is required$/.exec(message)?.[1] : undefined;
    if (missing !== undefined) return { keyword, at: [...at, missing], message, hint: `Add \`${missing}\`.` };
    return { keyword, at, message, hint, onKey: keyword === "additionalProperties" };
  });
  // A misspelt key is one fault, though it also leaves a required key out.
  const misspelt = new Set(
    problems.filter(({ onKey }) => onKey).map(({ at, hint }) => `${at.slice(0, -1).join(".")} ${hint}`),
  );
  const byMessage = new Map(problems.map((problem) => [problem.message, problem]));
  return [...byMessage.values()].filter(
    ({ keyword, at }) =>
      keyword !== "required" || !misspelt.has(`${at.slice(0, -1).join(".")} Did you mean \`${at.at(-1)}\`?`),
  );
}
