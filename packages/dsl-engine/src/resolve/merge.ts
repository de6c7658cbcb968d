import { didYouMean, nameSome, type Report } from "../findings/index.js";
import { SECTIONS } from "../model/catalog.js";
import { entryAt, mapNode, without, type MapNode, type Node, type Path } from "../yaml/node.js";
import { OPERATOR_NAMES, applyOperator, operatorsIn } from "./operators.js";

/** The DSL's sections that hold entities by id. */
export const ENTITY_SECTIONS: readonly string[] = [...SECTIONS, "imports", "components", "extensions"];

function mergeMaps(base: MapNode, overlay: MapNode, at: Path, report: Report): MapNode {
  const entries = new Map(base.entries);
  for (const [key, entry] of overlay.entries) {
    const merged = mergeValue(base.entries.get(key)?.node, entry.node, [...at, key], report);
    entries.set(key, entryAt(entry, merged));
  }
  return mapNode(overlay, entries);
}

function operate(base: Node | undefined, holder: MapNode, at: Path, report: Report): Node {
  const names = operatorsIn(holder);
  if (names.length > 1) {
    const hint = "Use one operator, or apply the second in another `extends` layer.";
    report({ rule: "merge-invalid", at, mark: holder, message: `${nameSome(names)} cannot share one map`, hint });
  }
  return applyOperator(base, holder, names[0] ?? "", at, report);
}

/** A misspelt operator over a list would otherwise show up only as a list that turned into a map. */
function reportMisspeltOperator(overlay: MapNode, at: Path, report: Report): boolean {
  const [[key, mark] = []] = overlay.entries;
  if (overlay.entries.size !== 1 || !key?.startsWith("$")) return false;
  const hint = didYouMean(key, OPERATOR_NAMES) ?? `The operators are ${nameSome(OPERATOR_NAMES)}.`;
  report({ rule: "merge-invalid", at, mark, message: `\`${key}\` is not a merge operator`, hint });
  return true;
}

/** Lays a value over the base's: maps merge, operators act, and anything else replaces. */
export function mergeValue(base: Node | undefined, overlay: Node, at: Path, report: Report): Node {
  if (overlay.kind !== "map") return overlay;
  const operators = operatorsIn(overlay);
  if (operators.length === 0) {
    if (base?.kind === "list" && reportMisspeltOperator(overlay, at, report)) return base;
    return base?.kind === "map" ? mergeMaps(base, overlay, at, report) : overlay;
  }
  const dropped = [...without(overlay, ...operators).entries.keys()];
  if (dropped.length > 0) {
    const message = `${nameSome(dropped)} has no effect beside \`${operators[0]}\``;
    report({ rule: "ignored-keys", at, mark: overlay, message, hint: "Move it into the operand, or remove it." });
  }
  return operate(base, overlay, at, report);
}

/** As `mergeValue`, but an operator may stand beside ids: it acts first, and then they merge. */
export function mergeSection(base: Node | undefined, overlay: Node, at: Path, report: Report): Node {
  if (overlay.kind !== "map") return overlay;
  const operators = operatorsIn(overlay);
  const start = base?.kind === "map" ? base : mapNode(overlay);
  const operated = operators.length > 0 ? operate(start, overlay, at, report) : start;
  return operated.kind === "map" ? mergeMaps(operated, without(overlay, ...operators), at, report) : operated;
}

export type KeyMerger = (base: Node | undefined, overlay: Node, at: Path, report: Report) => Node;

/** Merges two whole documents. A top-level key with no merger is replaced. */
export function mergeDocuments(
  base: MapNode,
  overlay: MapNode,
  mergers: ReadonlyMap<string, KeyMerger>,
  report: Report,
): MapNode {
  const entries = new Map(base.entries);
  for (const [key, entry] of overlay.entries) {
    const merged = mergers.get(key)?.(base.entries.get(key)?.node, entry.node, [key], report);
    entries.set(key, merged ? entryAt(entry, merged) : entry);
  }
  return mapNode(overlay, entries);
}
