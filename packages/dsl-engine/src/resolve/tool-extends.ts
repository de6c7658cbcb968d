import type { Report } from "../findings/index.js";
import { child, isNull, mapNode, textOf, withChild, type MapNode, type Node } from "../yaml/node.js";
import { deriveFromSiblings } from "./siblings.js";

const INHERITED_WHEN_UNSET = ["kind", "cli_contract", "component_contract", "description", "guardrails"];
const INHERITED_WHEN_EMPTY = ["invokable_by", "input_artifacts", "output_artifacts", "side_effects", "commands"];

const isUnset = (node: Node | undefined): boolean => !node || isNull(node);
const isEmpty = (node: Node | undefined): boolean =>
  isUnset(node) || (node?.kind === "list" && node.items.length === 0);

function inherit(tool: Node, parent: Node): Node {
  if (tool.kind !== "map" || parent.kind !== "map") return tool;
  const [inherited, given] = [parent, tool].map((side) => child(side, "artifact_bindings") ?? mapNode(tool));
  const bound =
    inherited?.kind === "map" && given?.kind === "map"
      ? withChild(tool, "artifact_bindings", mapNode(given, new Map([...inherited.entries, ...given.entries])))
      : tool;
  const entries = new Map(bound.entries);
  for (const key of [...INHERITED_WHEN_UNSET, ...INHERITED_WHEN_EMPTY]) {
    const lacks = INHERITED_WHEN_UNSET.includes(key) ? isUnset : isEmpty;
    const entry = parent.entries.get(key);
    if (entry && !lacks(entry.node) && lacks(child(tool, key))) entries.set(key, entry);
  }
  return mapNode(tool, entries);
}

/** Fills in each tool from the tool that it `extends`. */
export function applyToolInheritance(root: MapNode, report: Report): MapNode {
  const tools = child(root, "tools");
  if (tools?.kind !== "map") return root;
  const derived = deriveFromSiblings(tools, {
    parentOf: (tool) => textOf(child(tool, "extends")),
    derive: (_, tool, parent) => inherit(tool, parent),
    onCycle(ids) {
      const message = `tools extend each other in a cycle: ${ids.join(" -> ")}`;
      report({ rule: "extends-cycle", at: ["tools", ids[0] ?? "", "extends"], message, hint: "Remove one link." });
    },
  });
  return withChild(root, "tools", derived);
}
