import { didYouMean, nameSome, type Report } from "../findings/index.js";
import { child, markAt, nodeAt, textOf, withChild, without, type MapNode, type Node } from "../yaml/node.js";
import { ENTITY_SECTIONS, mergeValue } from "./merge.js";
import { deriveFromSiblings } from "./siblings.js";

const sourceOf = (entity: Node): string | undefined => textOf(nodeAt(entity, ["$clone", "from"]));

function checkClone(section: MapNode, name: string, id: string, report: Report): void {
  const entity = child(section, id);
  const clone = child(entity, "$clone");
  if (entity?.kind !== "map" || !clone) return;
  const at = [name, id];
  const from = sourceOf(entity);
  if (from === undefined || clone.kind !== "map" || without(clone, "from", "merge").entries.size > 0) {
    const message = "`$clone` takes `from` and, if wanted, `merge`";
    report({ rule: "clone-invalid", at, mark: clone, message, hint: "Write `$clone: { from: <id>, merge: {} }`." });
  } else if (!section.entries.has(from)) {
    const hint = didYouMean(from, section.entries.keys()) ?? `Name another entry of \`${name}\`.`;
    const message = `\`$clone\` names \`${from}\`, which is not in \`${name}\``;
    report({ rule: "clone-invalid", at, mark: markAt(clone, ["from"]), message, hint });
  }
  const dropped = [...without(entity, "$clone").entries.keys()];
  if (dropped.length > 0) {
    const message = `${nameSome(dropped)} has no effect beside \`$clone\``;
    report({ rule: "ignored-keys", at, mark: entity, message, hint: "Move it under `$clone.merge`." });
  }
}

function cloneSection(section: MapNode, name: string, report: Report): MapNode {
  for (const id of section.entries.keys()) checkClone(section, name, id, report);
  return deriveFromSiblings(section, {
    parentOf: sourceOf,
    derive(id, entity, parent) {
      const changes = nodeAt(entity, ["$clone", "merge"]);
      return changes ? mergeValue(parent, changes, [name, id], report) : parent;
    },
    onCycle([id = "", ...rest]) {
      const message = `\`$clone\` forms a cycle: ${[id, ...rest].join(" -> ")}`;
      const mark = markAt(section, [id, "$clone", "from"]);
      report({ rule: "clone-invalid", at: [name, id], mark, message, hint: "Write one of these out in full." });
    },
  });
}

/** Turns each `{ $clone: { from, merge } }` into a changed copy of its sibling. */
export function applyClones(root: MapNode, report: Report): MapNode {
  return ENTITY_SECTIONS.reduce((document, name) => {
    const section = child(document, name);
    const hasClones =
      section?.kind === "map" && [...section.entries.values()].some(({ node }) => child(node, "$clone"));
    return hasClones ? withChild(document, name, cloneSection(section, name, report)) : document;
  }, root);
}
