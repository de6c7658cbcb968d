// Runs work on a workspace whose units are answered from a cache where nothing that they read has changed.
import { resolve } from "node:path";
import { deserialize, serialize } from "node:v8";
import { memoize } from "../collections.js";
import type { Workspace } from "../files/workspace.js";
import { Recording } from "./recording.js";
import { digest, Revision } from "./revision.js";
import { loadStore, saveStore, type FactCache } from "./storage.js";
import type { Entry, Store } from "./store.js";

/** One for the project as it is, and one for the base of `--since`. */
const ENTRIES_PER_UNIT = 2;
const KEPT_FOR_RUNS = 10;
const MAX_KEY_PART = 200;

/** How a unit's result is kept. */
interface Codec {
  write(result: unknown): unknown;
  read(kept: unknown): unknown;
}

const AS_BYTES: Codec = { write: serialize, read: (kept) => deserialize(kept as Uint8Array) as unknown };
const AS_IT_IS: Codec = { write: (result) => result, read: (kept) => kept };

class Session {
  private readonly revisions: Revision[] = [];
  private readonly ids: Map<string, number>;
  /** How many units had no entry that held. */
  computed = 0;

  constructor(
    private readonly store: Store,
    private readonly codec: Codec,
  ) {
    this.ids = new Map(store.files.map((file, id) => [file, id]));
  }

  private readonly idOf = (file: string): number => {
    if (!this.ids.has(file)) this.ids.set(file, this.store.files.push(file) - 1);
    return this.ids.get(file) as number;
  };

  private readonly shortened = memoize((part: string) => (part.length > MAX_KEY_PART ? digest(part) : part));

  cached(workspace: Workspace): Workspace {
    const revision = new Revision(workspace, this.store, this.idOf);
    this.revisions.push(revision);

    const lookup: Workspace["lookup"] = (key, create) => revision.lookup(key, create);

    /** The view of the unit that `own` records, or of the whole run. What it is asked while a unit of its own runs is shared. */
    const viewFor = (own?: Recording): Workspace => {
      let running = 0;
      const unit: Workspace["unit"] = async (name, compute) => {
        type Result = Awaited<ReturnType<typeof compute>>;
        const key = typeof name === "string" ? this.shortened(name) : name.map(this.shortened).join("\0");
        const stored = revision.find(key);
        const id = stored?.id ?? `${this.store.runs} ${++this.computed}`;
        own?.units.set(key, id);
        if (stored) return this.codec.read(stored.value) as Result;
        const recording = new Recording();
        running++;
        try {
          const result = await compute(viewFor(recording));
          const value = this.codec.write(result);
          revision.entries.set(key, { ...recording.toInputs(this.idOf, revision.answer), id, value });
          return result;
        } finally {
          running--;
        }
      };
      const view = revision.shared.over(workspace, () => running > 0);
      return Object.assign(own?.over(view) ?? view, { unit, lookup });
    };
    const overlay: Workspace["overlay"] = (files) => this.cached(workspace.overlay(files));
    return Object.assign(viewFor(), { overlay });
  }

  /** The store with this run's entries first. */
  finish(): Store {
    const run = this.store.runs + 1;
    const units = new Map<string, Entry[]>();
    const add = (key: string, entry: Entry): void => {
      const entries = units.get(key) ?? [];
      const isNew = entries.every(({ id }) => id !== entry.id);
      if (isNew && entries.length < ENTRIES_PER_UNIT && entry.run > run - KEPT_FOR_RUNS)
        units.set(key, [...entries, entry]);
    };
    for (const revision of this.revisions.filter(({ entries }) => entries.size > 0)) {
      const snapshot = revision.snapshot();
      for (const [key, entry] of revision.entries) add(key, { ...entry, snapshot, run });
    }
    for (const [key, entries] of this.store.units) for (const entry of entries) add(key, entry);
    return { ...this.store, runs: run, units };
  }
}

/** `cache` is a folder, relative to the root, or a cache in memory. `build` identifies the code that computes the units. */
export async function withCache<T>(
  workspace: Workspace,
  cache: string | FactCache | undefined,
  build: string,
  work: (workspace: Workspace) => Promise<T>,
): Promise<T> {
  if (cache === undefined) return work(workspace);
  const place = typeof cache === "string" ? resolve(workspace.root, cache) : cache;
  const store = loadStore(place, workspace.root, build);
  // Another run may be using the same store in memory.
  const copy = { ...store, files: [...store.files], stamps: new Map(store.stamps) };
  const session = new Session(copy, typeof cache === "string" ? AS_BYTES : AS_IT_IS);
  const result = await work(session.cached(workspace));
  if (session.computed > 0 || typeof cache !== "string") saveStore(place, workspace.root, session.finish());
  // The caller may change what it gets, and parts of that are the cache's own.
  return typeof cache === "string" ? result : structuredClone(result);
}
