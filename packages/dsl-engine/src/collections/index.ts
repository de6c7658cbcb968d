import { memoizeWeakly } from "@x/core/collections";

/** A record's own value, so that an id such as `constructor` finds nothing inherited. */
export function lookUp<T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return record !== undefined && Object.hasOwn(record, key) ? record[key] : undefined;
}

/** Assigns a key that may be `__proto__`. */
export function setValue<T>(record: Record<string, T>, key: string, value: T): void {
  if (key !== "__proto__") record[key] = value;
  else Object.defineProperty(record, key, { value, enumerable: true, writable: true, configurable: true });
}

/** Files each item, once, under each of its keys. */
export function groupByEach<T>(
  items: Iterable<T>,
  keysOf: (item: T) => Iterable<string | undefined>,
): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    for (const key of keysOf(item)) {
      if (key === undefined) continue;
      const group = groups.get(key);
      if (!group) groups.set(key, [item]);
      else if (group.at(-1) !== item) group.push(item);
    }
  }
  return groups;
}

const SHORT_LIST = 16;
const setOf = memoizeWeakly((list: readonly string[]) => new Set(list));

/** `list.includes(id)` in constant time: one lead agent may list thousands of others. */
export function lists(list: readonly string[], id: string): boolean {
  return list.length <= SHORT_LIST ? list.includes(id) : setOf(list).has(id);
}

/** Whether a list that restricts nothing while it is empty leaves the id out. */
export function excludes(list: readonly string[], id: string): boolean {
  return list.length > 0 && !lists(list, id);
}
