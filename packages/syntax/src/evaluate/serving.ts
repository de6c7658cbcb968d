// What differs while a request is served. Other requests may have changed what outlives it, and a list that is filled
// from unknown data may have any length. Neither may rule out a branch, or make an object seem to be known in full.
import { memoizeWeakly } from "@x/core/collections";
import type { SourceFile } from "../tree.js";
import { visit } from "../query.js";
import type { Machine } from "./machine.js";
import { alternatives, isNullish, opaque, type ListValue, type Value } from "./value.js";

const MAX_ESCAPE_DEPTH = 6;

/** From now on its items only stand for what it holds: none, or any number of each. */
export function asSample(items: ListValue): ListValue {
  if (items.open && !items.isSample) items.items.push(opaque("item", { parent: items }));
  items.open = items.isSample = true;
  return items;
}

/** A member that still has the kind of value that state starts with, as `null`, `false` and `[]` are. */
export function asState(name: string, value: Value): Value {
  if (value.kind === "list" && value.items.length === 0) value.open = true;
  if (value.kind === "object") value.isState = true;
  if (value.kind !== "literal" || (typeof value.value === "string" && value.value !== "")) return value;
  return opaque(name, { fallback: isNullish(value) ? undefined : value });
}

/** The names of the members that a file assigns to, as `status` in `job.status = "done"`. */
export const assignedMembers: (file: SourceFile) => ReadonlySet<string> = memoizeWeakly((file: SourceFile) => {
  const names = new Set<string>();
  visit(file.body, (node) => {
    if (node.kind === "assign" && node.target.kind === "member") names.add(node.target.name);
  });
  return names;
});

/** Code that is not followed has the value, and may add to each object in it. What is shared is in doubt already. */
export function escape(value: Value, depth = 0): void {
  for (const option of depth > MAX_ESCAPE_DEPTH ? [] : alternatives(value)) {
    if (option.kind === "list") for (const item of option.items) escape(item, depth + 1);
    if (option.kind !== "object" || option.slots.isShared) continue;
    option.open = true;
    for (const member of option.slots.known()) escape(member, depth + 1);
  }
}

/** A write to `items[index]` or to what `items.find(…)` gave may be to any object in `items`. */
export function escapeHolderOf(target: Value): void {
  for (let step of alternatives(target)) {
    const isUnknown = step.kind === "opaque";
    while (step.kind === "opaque" && (step.call ?? step.parent)) step = step.call?.callee ?? step.parent ?? step;
    if (isUnknown) escape(step);
  }
}

/** Runs work that may not happen at all, such as a callback. */
export function perhaps<T>({ journal }: Machine, work: () => T): T | undefined {
  return journal.fork<T | undefined>([work, () => undefined])[0];
}
