// Where a cache is kept. One that is missing, damaged or another build's counts as empty.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { XError } from "../errors.js";
import type { KeptFiles } from "../files/workspace.js";
import { writeFileAtomic } from "../files/write.js";
import { emptyStore, type Store } from "./store.js";

const MAX_BYTES = 128 * 2 ** 20;
const MAX_FILES = 200_000;
const CHECKSUM_BYTES = 20;

const checksum = (bytes: Uint8Array | string): Buffer => createHash("sha1").update(bytes).digest();

/** Keeps facts in memory between calls, for a host that checks one project again and again. */
export class FactCache {
  /** @internal */
  store: Store | undefined;
  /** @internal */
  readonly files: KeptFiles = { texts: new Map(), derived: new Map() };
}

/** Each project has a file of its own, so that worktrees can share a folder. */
const fileOf = (root: string): string => `facts/${checksum(root).toString("hex").slice(0, 16)}.bin`;

function readStore(folder: string, root: string): Store | undefined {
  try {
    const bytes = readFileSync(join(folder, fileOf(root)));
    const body = bytes.subarray(CHECKSUM_BYTES);
    return checksum(body).equals(bytes.subarray(0, CHECKSUM_BYTES)) ? (deserialize(body) as Store) : undefined;
  } catch {
    return undefined;
  }
}

export function loadStore(cache: string | FactCache, root: string, build: string): Store {
  const version = `${build} ${root}`;
  const store = typeof cache === "string" ? readStore(cache, root) : cache.store;
  return store?.version === version && store.files.length < MAX_FILES ? store : emptyStore(version);
}

/** Of two processes that write at once, one wins whole. */
export function saveStore(cache: string | FactCache, root: string, store: Store): void {
  if (typeof cache !== "string") {
    cache.store = store;
    return;
  }
  const body = serialize(store);
  try {
    if (!existsSync(join(cache, "facts/.gitignore"))) writeFileAtomic(cache, "facts/.gitignore", "*\n");
    if (body.length <= MAX_BYTES) writeFileAtomic(cache, fileOf(root), Buffer.concat([checksum(body), body]));
  } catch (error) {
    // A cache that cannot be written only makes the next run slower.
    if (!(error instanceof XError)) throw error;
  }
}
