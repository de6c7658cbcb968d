// Edits that leave every other byte of a JSON file alone. The parser's own `modify` reformats the lines around an edit.
import { XError } from "@x/core/errors";
import { isRecord, jsonPosition, parseJson } from "@x/core/json";
import { findNodeAtLocation, parseTree, type JSONPath, type Node } from "jsonc-parser";

export const EMPTY_JSON = "{}\n";

const endOf = ({ offset, length }: Node): number => offset + length;

function nodeAt(text: string, path: JSONPath): Node | undefined {
  const tree = parseTree(text);
  return tree && findNodeAtLocation(tree, path);
}

/** The map at a path, which is empty when the path is absent. Throws when the file has something else there. */
export function mapAt(text: string, file: string, path: readonly string[]): Record<string, unknown> {
  const value = path.length === 0 ? parseJson(text, file) : mapAt(text, file, path.slice(0, -1))[path.at(-1) ?? ""];
  if (value === undefined || isRecord(value)) return value ?? {};
  throw wrongShape(text, file, path, "a map");
}

export function wrongShape(text: string, file: string, path: readonly string[], wanted: string): XError {
  const name = path.length > 0 ? `\`${path.join(".")}\`` : "the file";
  const hint = "Correct it, and run `x-contracts setup` again.";
  return new XError("config-invalid", `${name} must be ${wanted}`, { file, ...jsonPosition(text, path), hint });
}

function insert(text: string, holder: Node, label: string, value: unknown): string {
  const last = holder.children?.at(-1);
  if (last && !text.slice(holder.offset, last.offset).includes("\n"))
    return `${text.slice(0, endOf(last))}, ${label}${JSON.stringify(value)}${text.slice(endOf(last))}`;
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const margin = /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", holder.offset) + 1))?.[0] ?? "";
  const entry = `\n${label}${JSON.stringify(value, null, step)}`.replaceAll("\n", `\n${margin}${step}`);
  return last
    ? `${text.slice(0, endOf(last))},${entry}${text.slice(endOf(last))}`
    : `${text.slice(0, holder.offset + 1)}${entry}\n${margin}${text.slice(endOf(holder) - 1)}`;
}

/** Adds a key that is absent, with the maps above it. */
export function addKey(text: string, path: readonly string[], value: unknown): string {
  const [above, key = ""] = [path.slice(0, -1), path.at(-1)];
  const holder = nodeAt(text, above);
  return holder ? insert(text, holder, `${JSON.stringify(key)}: `, value) : addKey(text, above, { [key]: value });
}

export function addItem(text: string, path: readonly string[], value: unknown): string {
  const list = nodeAt(text, [...path]);
  return list ? insert(text, list, "", value) : addKey(text, path, [value]);
}

/** Removes a key or an item, and the lists and maps that held nothing else. */
export function removeAt(text: string, path: JSONPath): string {
  const value = nodeAt(text, path);
  const entry = value?.parent?.type === "property" ? value.parent : value;
  const siblings = entry?.parent?.children;
  if (!entry || !siblings) return text;
  const [previous, next] = [siblings[siblings.indexOf(entry) - 1], siblings[siblings.indexOf(entry) + 1]];
  if (previous) return text.slice(0, endOf(previous)) + text.slice(endOf(entry));
  if (next) return text.slice(0, entry.offset) + text.slice(next.offset);
  return path.length > 1 ? removeAt(text, path.slice(0, -1)) : EMPTY_JSON;
}
