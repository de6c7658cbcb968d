import { lazy } from "@x/core/collections";
import { positionFinder, type Position } from "@x/core/text";
import { setValue } from "../collections/index.js";

export interface Source {
  /** Relative to the root. */
  file: string;
  text: string;
  position(offset: number): Position;
}

/** A place in a file. */
export interface Mark {
  source: Source;
  offset: number;
}

export interface ScalarNode extends Mark {
  kind: "scalar";
  value: string | number | boolean | null;
}

export interface ListNode extends Mark {
  kind: "list";
  items: readonly Node[];
}

/** A map's value, marked at its key. */
export interface Entry extends Mark {
  node: Node;
}

export interface MapNode extends Mark {
  kind: "map";
  entries: ReadonlyMap<string, Entry>;
}

/** A value that remembers where it was written. Nodes never change, so references and merges share them freely. */
export type Node = ScalarNode | ListNode | MapNode;

export type Path = readonly (string | number)[];

export function createSource(file: string, text: string): Source {
  const finder = lazy(() => positionFinder(text));
  return { file, text, position: (offset) => finder()(offset) };
}

export function placeOf({ source, offset }: Mark): { file: string } & Position {
  return { file: source.file, ...source.position(offset) };
}

export function mapNode({ source, offset }: Mark, entries: ReadonlyMap<string, Entry> = new Map()): MapNode {
  return { kind: "map", source, offset, entries };
}

export function listNode({ source, offset }: Mark, items: readonly Node[] = []): ListNode {
  return { kind: "list", source, offset, items };
}

export function entryAt({ source, offset }: Mark, node: Node): Entry {
  return { source, offset, node };
}

export function child(node: Node | undefined, key: string | number): Node | undefined {
  if (node?.kind === "map") return node.entries.get(String(key))?.node;
  return node?.kind === "list" ? node.items[Number(key)] : undefined;
}

export function nodeAt(root: Node | undefined, path: Path): Node | undefined {
  return path.reduce(child, root);
}

export function textOf(node: Node | undefined): string | undefined {
  return node?.kind === "scalar" && typeof node.value === "string" ? node.value : undefined;
}

export function isNull(node: Node): boolean {
  return node.kind === "scalar" && node.value === null;
}

export function kindName(node: Node): string {
  if (node.kind !== "scalar") return `a ${node.kind}`;
  return node.value === null ? "an empty value" : `a ${typeof node.value}`;
}

export function withChild(map: MapNode, key: string, node: Node): MapNode {
  return mapNode(map, new Map(map.entries).set(key, entryAt(map.entries.get(key) ?? node, node)));
}

export function without(map: MapNode, ...keys: string[]): MapNode {
  const entries = new Map(map.entries);
  for (const key of keys) entries.delete(key);
  return mapNode(map, entries);
}

/** Applies `change` to each child, and copies the node only if a child changed. */
export function mapChildren(node: Node, change: (child: Node) => Node): Node {
  if (node.kind === "scalar") return node;
  if (node.kind === "list") {
    const items = node.items.map(change);
    return items.every((item, index) => item === node.items[index]) ? node : listNode(node, items);
  }
  let entries: Map<string, Entry> | undefined;
  for (const [key, entry] of node.entries) {
    const changed = change(entry.node);
    if (changed !== entry.node) (entries ??= new Map(node.entries)).set(key, entryAt(entry, changed));
  }
  return entries ? mapNode(node, entries) : node;
}

export function toPlain(node: Node): unknown {
  if (node.kind === "scalar") return node.value;
  if (node.kind === "list") return node.items.map(toPlain);
  const record: Record<string, unknown> = {};
  for (const [key, entry] of node.entries) setValue(record, key, toPlain(entry.node));
  return record;
}

/**
 * Where to point for each step of a path, as far as the path exists. A scalar is shown at its value and a collection at
 * its key, unless the key is in another file. `onKey` asks for the last key itself.
 */
export function marksAlong(root: Node, path: Path, onKey: boolean = false): Mark[] {
  const marks: Mark[] = [];
  let node = root;
  for (const [index, key] of path.entries()) {
    const next = child(node, key);
    if (!next) break;
    const entry = node.kind === "map" ? node.entries.get(String(key)) : undefined;
    const atKey = (onKey && index === path.length - 1) || (next.kind !== "scalar" && entry?.source === next.source);
    marks.push(entry && atKey ? entry : next);
    node = next;
  }
  return marks;
}

export function markAt(root: Node, path: Path, onKey: boolean = false): Mark {
  return marksAlong(root, path, onKey).at(-1) ?? root;
}
