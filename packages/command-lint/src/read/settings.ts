import { XError } from "@x/core/errors";
import { isRecord, parseJson } from "@x/core/json";
import { parseTree, type Node } from "jsonc-parser";
import type { Component } from "../model/project.js";
import type { RuleId } from "../model/rule-ids.js";
import type { Setting } from "../model/setting.js";
import type { Reader } from "./reader.js";

/** No rule looks deeper than the arguments of a hook in a marketplace's entry. */
const MAX_DEPTH = 10;

function settingOf(reader: Reader, node: Node, place: Omit<Setting, "children">, depth: number): Setting {
  const { file, value } = place;
  const children = new Map<string, Setting>();
  const parts = depth < MAX_DEPTH ? (node.children ?? []) : [];
  // Of two equal keys the last counts, so the parts are read from the end.
  for (const [index, part] of [...parts.entries()].reverse()) {
    const [name, held = part] = part.type === "property" ? (part.children ?? []) : [];
    const step = String(name ? name.value : index);
    if (children.has(step)) {
      const message = `\`${step}\` is set again further down, so this value is lost`;
      // JSON has no comments, and people repeat a key such as "//" in their place.
      if (/^[a-z]/i.test(step) && !/comment/i.test(step))
        reader.problems.push({ ruleId: "key-duplicate", file, at: part.offset, message, hint: "Merge the two." });
      continue;
    }
    const inner = {
      file,
      at: part.offset,
      key: name ? step : place.key,
      value: (value as Record<string, unknown>)[step],
    };
    children.set(step, settingOf(reader, held, inner, depth + 1));
  }
  return { ...place, children: new Map([...children].reverse()) };
}

/** Reads a file that must hold one object of strict JSON. A fault is reported under `ruleId`. */
export function readJsonSettings(reader: Reader, file: string, ruleId: RuleId): Setting | undefined {
  const text = reader.read(file);
  if (text === undefined) return undefined;
  // Claude Code takes an empty settings file for one that sets nothing.
  if (ruleId === "settings-invalid" && text.trim() === "") return undefined;
  try {
    const value = parseJson(text, file);
    const tree = isRecord(value) ? parseTree(text) : undefined;
    if (tree) return settingOf(reader, tree, { file, at: tree.offset, key: "", value }, 0);
    reader.problems.push({ ruleId, file, message: "the file is not a JSON object", hint: "Put its keys in `{ }`." });
  } catch (error) {
    if (!(error instanceof XError || error instanceof RangeError)) throw error;
    const { line = 1, column = 1, reason = "is nested too deeply" } = error instanceof XError ? error : {};
    const hint = "Correct the JSON at that position. Claude Code allows no comment and no trailing comma.";
    reader.problems.push({ ruleId, file, at: { line, column }, message: `the file ${reason}`, hint });
  }
  return undefined;
}

/** A field of frontmatter. Its keys and texts are found in the order in which they are written. */
export function frontmatterSetting({ file, text, frontmatter }: Component, key: string): Setting | undefined {
  const field = frontmatter.fields.get(key);
  if (!field || field.value === null) return undefined;
  const source = text.slice(field.span.start, field.span.end);
  const shared = new Map<object, Setting["children"]>();
  let searched = 0;
  const find = (word: unknown): number => {
    const found = typeof word === "string" ? source.indexOf(word, searched) : -1;
    if (found !== -1) searched = found + String(word).length;
    return field.span.start + (found === -1 ? searched : found);
  };
  const locate = (name: string, value: unknown, isItem: boolean): Setting => {
    const at = isItem ? find(value) : find(`${name}:`);
    if (typeof value !== "object" || value === null) return { file, at, key: name, value, children: new Map() };
    // An alias is the very object of its anchor, and is not walked again.
    const known = shared.get(value);
    if (known) return { file, at, key: name, value, children: known };
    const children = new Map<string, Setting>();
    shared.set(value, children);
    const isList = Array.isArray(value);
    for (const [step, inner] of Object.entries(value)) children.set(step, locate(isList ? name : step, inner, isList));
    return { file, at: isItem ? ([...children.values()][0]?.at ?? at) : at, key: name, value, children };
  };
  return locate(key, field.value, false);
}
