import type { FactCache } from "@x/seam-validator";
import type { Call } from "./tool.js";

const MAX_PROJECTS = 4;
const caches = new Map<string, FactCache>();

/** What the server remembers of a project, so that a check after an edit reads only what changed. */
export async function factsOf({ run: { root } }: Call): Promise<FactCache> {
  const cache = caches.get(root) ?? new (await import("@x/seam-validator")).FactCache();
  caches.delete(root);
  caches.set(root, cache);
  for (const oldest of [...caches.keys()].slice(0, -MAX_PROJECTS)) caches.delete(oldest);
  return cache;
}
