import { groupBy } from "@x/core/collections";

interface Link {
  from: string;
  to: string;
}

export function groupBySource<T extends Link>(links: readonly T[]): Map<string, T[]> {
  return groupBy(links, ({ from }) => from);
}

/** Every file that the starts reach, with the last link of a shortest route to it. A start has none. */
export function traverse<T extends Link>(
  starts: readonly string[],
  linksFrom: ReadonlyMap<string, readonly T[]>,
): Map<string, T | undefined> {
  const reached = new Map<string, T | undefined>(starts.map((file) => [file, undefined]));
  // A map is iterated in the order of insertion, so it is its own queue.
  for (const file of reached.keys()) {
    for (const link of linksFrom.get(file) ?? []) if (!reached.has(link.to)) reached.set(link.to, link);
  }
  return reached;
}
