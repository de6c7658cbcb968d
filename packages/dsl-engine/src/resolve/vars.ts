import { lookUp } from "../collections/index.js";
import { didYouMean, type Report } from "../findings/index.js";
import { mapChildren, textOf, type Node } from "../yaml/node.js";

const PLACEHOLDER = /\$\{vars\.([\w-]+)\}/g;

/** Fills `${vars.NAME}` in string values, in one pass. */
export function substituteVars(node: Node, vars: Readonly<Record<string, string>>, report: Report): Node {
  const text = textOf(node);
  if (node.kind !== "scalar") return mapChildren(node, (part) => substituteVars(part, vars, report));
  if (!text?.includes("${vars.")) return node;
  const value = text.replace(PLACEHOLDER, (placeholder, name: string) => {
    const found = lookUp(vars, name);
    if (found !== undefined) return found;
    const hint = didYouMean(name, Object.keys(vars)) ?? "Add it to `vars` in the config.";
    report({ rule: "var-undefined", at: [], mark: node, message: `the variable \`${name}\` is not defined`, hint });
    return placeholder;
  });
  return { ...node, value };
}
