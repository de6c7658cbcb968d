import { isDeepStrictEqual } from "node:util";
import { isRecord } from "@x/core/json";
import { lookUp } from "../collections/index.js";
import { formatPath } from "../findings/index.js";
import type { PatchMemory } from "./patch-memory.js";

/** Sets the value at a path, which may be one past the end of a list. Undefined removes a list item. */
export interface Edit {
  path: (string | number)[];
  value: unknown;
}

export interface PatchContext {
  memory: PatchMemory;
  mergeKey?: string;
}

/** Whether a value has all that `part` has, as an item does that the user added to. */
function holds(value: unknown, part: unknown): boolean {
  if (Array.isArray(value) && Array.isArray(part))
    return part.every((item) => value.some((other) => holds(other, item)));
  if (isRecord(value) && isRecord(part))
    return Object.entries(part).every(([key, inner]) => holds(lookUp(value, key), inner));
  return isDeepStrictEqual(value, part);
}

/** An item replaces one with its key only if the patch wrote that one. Any other item stays. */
function listEdits(
  existing: unknown[],
  patch: unknown[],
  path: Edit["path"],
  { memory, mergeKey }: PatchContext,
): Edit[] {
  const keyOf = (item: unknown): string | undefined =>
    mergeKey !== undefined && isRecord(item) ? JSON.stringify(lookUp(item, mergeKey)) : undefined;
  const isStale = (item: unknown): boolean =>
    keyOf(item) !== undefined && memory.wrote(path, item) && !patch.some((wanted) => isDeepStrictEqual(item, wanted));
  const stale = new Set([...existing.keys()].filter((index) => isStale(existing[index])));
  const staying = existing.filter((_, index) => !stale.has(index));
  const edits: Edit[] = [];
  let end = existing.length;
  for (const item of patch) {
    const key = keyOf(item);
    if (staying.some((other) => (key === undefined ? isDeepStrictEqual(other, item) : holds(other, item)))) continue;
    const earlier = [...stale].find((index) => key !== undefined && keyOf(existing[index]) === key);
    edits.push({ path: [...path, earlier ?? end++], value: item });
    if (earlier !== undefined) stale.delete(earlier);
    else if (key !== undefined && staying.some((other) => keyOf(other) === key && !memory.wrote(path, other)))
      memory.sharedKeys.push(`\`${formatPath(path)}\` already had an item whose \`${mergeKey}\` is ${key}`);
  }
  return [...edits, ...[...stale].reverse().map((index) => ({ path: [...path, index], value: undefined }))];
}

/** Notes each value of a patch, so that a later version of the patch may replace it. */
export function remember(patch: unknown, memory: PatchMemory, path: Edit["path"] = []): void {
  if (isRecord(patch)) for (const [key, value] of Object.entries(patch)) remember(value, memory, [...path, key]);
  else for (const value of Array.isArray(patch) ? patch : [patch]) memory.write(path, value);
}

/** The least that makes `existing` hold `patch`: maps merge, lists gain what they lack, and scalars are replaced. */
export function editsFor(existing: unknown, patch: unknown, context: PatchContext, path: Edit["path"] = []): Edit[] {
  if (Array.isArray(existing) && Array.isArray(patch)) return listEdits(existing, patch, path, context);
  if (isRecord(existing) && isRecord(patch))
    return Object.entries(patch).flatMap(([key, value]) =>
      editsFor(lookUp(existing, key), value, context, [...path, key]),
    );
  if (typeof existing === "object" && existing !== null && Object.keys(existing).length > 0) {
    const where = path.length > 0 ? `\`${formatPath(path)}\`` : "the file";
    throw new Error(
      `${where} holds a ${Array.isArray(existing) ? "list" : "map"}, which the patch would replace with another kind of value`,
    );
  }
  if (isDeepStrictEqual(existing, patch)) return [];
  if (existing !== undefined && typeof existing !== "object") context.memory.replace(path, existing);
  return [{ path, value: patch }];
}
