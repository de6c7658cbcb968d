// One history in code may be spread over several folders, as when each module keeps its own migrations.
import { posix } from "node:path";
import { compareText } from "@x/core/text";
import type { HistoryFact } from "../facts/tables.js";
import type { FoundHistory, MigrationHistory } from "./history.js";

interface Run {
  source: FoundHistory;
  history: HistoryFact;
}

const orderOf = (step: MigrationHistory["steps"][number]): string | undefined =>
  "run" in step ? step.order : undefined;

/** Whether one folder changes, or refers to, tables that only the other creates. */
function needs({ history }: Run, { history: other }: Run): boolean {
  const isAlike = history.tool === other.tool && history.dialect === other.dialect;
  return isAlike && history.externalTables.some((name) => Object.hasOwn(other.tables, name));
}

/** Joins folders that depend on each other, and replays each such group as one. */
export async function joinSplitHistories<T extends Run>(
  runs: readonly T[],
  replay: (source: MigrationHistory) => Promise<T>,
): Promise<T[]> {
  const isCode = ({ source }: Run): boolean =>
    !source.isLoose && source.steps.every((step) => orderOf(step) !== undefined);
  const groups = new Map(runs.map((run) => [run, [run]]));
  for (const run of runs.filter(isCode)) {
    const others = runs.filter((other) => other !== run && isCode(other) && needs(run, other));
    // Of `mysql` and `mariadb`, the folder of the same name is the one meant.
    const namesakes = others.filter(({ source }) => posix.basename(source.path) === posix.basename(run.source.path));
    for (const other of namesakes.length > 0 ? namesakes : others.slice(0, 1)) {
      const group = [...new Set([...(groups.get(other) ?? []), ...(groups.get(run) ?? [])])];
      for (const member of group) groups.set(member, group);
    }
  }
  const joined: T[] = [];
  for (const group of new Set(groups.values())) {
    const [first, ...rest] = group.toSorted((a, b) => compareText(a.source.path, b.source.path));
    if (!first) continue;
    const steps = [first, ...rest]
      .flatMap(({ source }) => source.steps)
      .sort((a, b) => compareText(orderOf(a) ?? "", orderOf(b) ?? ""));
    joined.push(rest.length === 0 ? first : await replay({ ...first.source, steps }));
  }
  return joined;
}
