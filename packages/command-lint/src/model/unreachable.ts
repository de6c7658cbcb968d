import type { Project } from "./project.js";
import { groupBySource, traverse } from "./traverse.js";

/** The files that ought to be loaded, and that no command, agent or skill leads to. */
export function unreachableFiles({ loaders, references, mustBeReached }: Project): string[] {
  const reached = traverse(loaders, groupBySource(references));
  return mustBeReached.filter((file) => !reached.has(file));
}
