/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Each item once, in order, and none that is undefined. */
export function unique<T>(items: Iterable<T | undefined>): T[] {
  return [...new Set(items)].filter((item) => item !== undefined);
}

/** One item for each key: the last, in the place of the first. Without `keyOf`, items are compared as JSON. */
export function uniqueBy<T>(items: readonly T[], keyOf: (item: T) => unknown = JSON.stringify): T[] {
  if (items.length < 2) return items.slice();
  const byKey = new Map<unknown, T>();
  for (const item of items) byKey.set(keyOf(item), item);
  return [...byKey.values()];
}

/** Computes on first use. */
export function lazy<T>(compute: () => T): () => T {
  let held: { value: T } | undefined;
  return () => (held ??= { value: compute() }).value;
}

interface Results<Key, Result> {
  get(key: Key): Result | undefined;
  has(key: Key): boolean;
  set(key: Key, result: Result): unknown;
}

/** Computes once for each key. */
export function memoize<Key, Result>(
  compute: (key: Key) => Result,
  results: Results<Key, Result> = new Map<Key, Result>(),
): (key: Key) => Result {
  return (key) => {
    const known = results.get(key);
    if (known !== undefined || results.has(key)) return known as Result;
    const result = compute(key);
    results.set(key, result);
    return result;
  };
}

/** The same, keeping each result only as long as its key lives. For a function that outlives one run. */
export function memoizeWeakly<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  return memoize(compute, new WeakMap<Key, Result>());
}
