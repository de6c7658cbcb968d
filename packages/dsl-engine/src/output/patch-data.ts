import { isDeepStrictEqual } from "node:util";
import { unique } from "@x/core/collections";
import { isRecord } from "@x/core/json";
import { groupByEach, lookUp } from "../collections/index.js";
import { formatPath } from "../findings/index.js";

/** Sets the value at a path, which may be one past the end of a list. Undefined removes a list item. */
export interface Edit {
  path: (string | number)[];
  value: unknown;
}

function listEdits(existing: unknown[], patch: unknown[], path: Edit["path"], mergeKey: string | undefined): Edit[] {
  const keyOf = (item: unknown): string | undefined =>
    mergeKey !== undefined && isRecord(item) ? JSON.stringify(lookUp(item, mergeKey)) : undefined;
  // Several items may share a key, such as two checks of one guardrail. They are matched up in order.
  const places = groupByEach(existing.keys(), (index) => [keyOf(existing[index])]);
  const edits: Edit[] = [];
  let end = existing.length;
  for (const item of patch) {
    const key = keyOf(item);
    const index =
      key === undefined
        ? existing.findIndex((other) => isDeepStrictEqual(other, item))
        : (places.get(key)?.shift() ?? -1);
    if (index === -1) edits.push({ path: [...path, end++], value: item });
    else if (!isDeepStrictEqual(existing[index], item)) edits.push({ path: [...path, index], value: item });
  }
  const surplus = unique(patch.map(keyOf)).flatMap((key) => places.get(key) ?? []);
  return [...edits, ...surplus.sort((a, b) => b - a).map((index) => ({ path: [...path, index], value: undefined }))];
}

/** The least that makes `existing` hold `patch`: maps merge, lists gain what they lack, and scalars are replaced. */
export function editsFor(existing: unknown, patch: unknown, mergeKey?: string, path: Edit["path"] = []): Edit[] {
  if (Array.isArray(existing) && Array.isArray(patch)) return listEdits(existing, patch, path, mergeKey);
  if (isRecord(existing) && isRecord(patch))
    return Object.entries(patch).flatMap(([key, value]) =>
      editsFor(lookUp(existing, key), value, mergeKey, [...path, key]),
    );
  if (typeof existing === "object" && existing !== null && Object.keys(existing).length > 0) {
    const where = path.length > 0 ? `\`${formatPath(path)}\`` : "the file";
    throw new Error(
      `${where} holds a ${Array.isArray(existing) ? "list" : "map"}, which the patch would replace with another kind of value`,
    );
  }
  return isDeepStrictEqual(existing, patch) ? [] : [{ path, value: patch }];
}
