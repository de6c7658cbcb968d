// What a cache holds: the result of each unit, with all that it learnt from the workspace.

/** Files are indexes into `Store.files`, since thousands of units name the same ones. */
export interface Inputs {
  read: Uint32Array;
  /** By the pattern's flags and source. An edit matters to a search only if it changes whether a file matches. */
  searches: Map<string, { matched: Uint32Array; missed: Uint32Array }>;
  /** By the same key, what the pattern captured in each file, as JSON. */
  captures: Map<string, { files: Uint32Array; texts: string[] }>;
  /** The units that it started, each with the id of the entry that answered. */
  units: Map<string, string>;
  /** What was asked about the project's layout, and a digest of each answer. */
  answers: Map<string, string>;
}

/** The project as one run saw it. */
export interface Snapshot {
  /** The hash of each file's text. */
  hashes: Map<number, string>;
  /** What was read on behalf of all units, such as the tsconfig files that say where imports lead. */
  shared: Inputs;
  /** The answers of each `lookup`. They hold while `shared` does. */
  lookups: Map<string, Map<string, unknown>>;
}

export interface Entry extends Inputs {
  /** Tells it from the unit's other entries, past and present. */
  id: string;
  snapshot: Snapshot;
  /** Serialised on disk, where it is read only if it holds. In memory all runs share it, and none may change it. */
  value: unknown;
  /** The number of the run that last used it. */
  run: number;
}

export interface Store {
  /** Of the build that wrote it, and the project's root. */
  version: string;
  runs: number;
  files: string[];
  /** A file whose stamp is unchanged need not be read to know its hash. */
  stamps: Map<number, { stamp: string; hash: string }>;
  units: Map<string, Entry[]>;
}

export function emptyStore(version: string): Store {
  return { version, runs: 0, files: [], stamps: new Map(), units: new Map() };
}
