import { resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { lazy, memoize, memoizeWeakly } from "../collections.js";
import { XError } from "../errors.js";
import type { Diagnostic, RunOptions, SourceOptions } from "../index.js";
import { paced } from "../steps.js";
import { compareText } from "../text.js";
import { diskFiles, NO_FILES, type FileSource, type StampedTexts } from "./disk.js";
import { overlaid, type Overlay } from "./overlay.js";
import { dependenciesIn, findPackages, type Package } from "./packages.js";
import { parentOf, relativePath, resolveRoot } from "./paths.js";
import { isAside, withoutTests } from "./product-code.js";

export type Captures = readonly (readonly string[])[];

export type Lookup<T> = (question: string) => T;

/** A project's own code, on disk, in memory or both, for the length of one run. All paths are root-relative with `/`. */
export interface Workspace {
  readonly root: string;
  /** One warning for each file or folder that could not be read. */
  readonly diagnostics: readonly Diagnostic[];
  /**
   * The files at or below the paths, sorted, less dependencies, build output, tests and what git ignores.
   * A file given by name is always listed. Throws `path-not-found`.
   */
  list(paths?: readonly string[]): string[];
  /** Lists the whole project with pauses, so that no later `list` holds the event loop. */
  listAhead(): Promise<void>;
  /** A file's text, or undefined (with a diagnostic, if the file exists) when it cannot be read. */
  read(file: string): string | undefined;
  kind(path: string): "file" | "folder" | undefined;
  /** Changes whenever the file does, and needs no read. Undefined for a file in memory, and one that has only just changed. */
  stamp(file: string): string | undefined;
  /** The files whose text matches. Use it to skip parsing, and never as evidence: a comment matches too. */
  search(files: readonly string[], pattern: RegExp): string[];
  /** The groups of each match of a global pattern, empty where one took no part. A unit depends on those, and not on the rest. */
  captures(file: string, pattern: RegExp): Captures;
  /** What `compute` makes of a file's text. It runs once for each file and `key`, and must depend on nothing else. */
  perFile<T>(file: string, key: string, compute: (text: string) => T): T | undefined;
  /** The root, and each folder with a manifest. */
  packages(): Package[];
  /** The nearest package at or above a path. */
  packageOf(path: string): Package;
  /** Whether a file lies in a package's `examples`, `docs`, `scripts` or the like, and so is not part of what runs. */
  isAside(file: string): boolean;
  /** The same project with some files changed. What was parsed from the others is shared. */
  overlay(files: Overlay): Workspace;
  /**
   * A piece of work whose result a cache may keep. `compute` must return plain data that depends only on `key` and on what it
   * reads through `view`, where it may start other units. A long part of a key is digested once, however many keys have it.
   */
  unit<T>(key: string | readonly string[], compute: (view: Workspace) => T | Promise<T>): Promise<T>;
  /**
   * A function that all units share, and whose answers a cache may keep. They must be plain data that depends only on what it
   * reads through `view`. A change to any of that reruns every unit, so it suits what is seldom edited, such as settings.
   */
  lookup<T>(key: string, create: (view: Workspace) => Lookup<T>): Lookup<T>;
  /** Call during long work: lets other tasks run now and then, and throws once the run is aborted. */
  pause(): Promise<void>;
  /** Reports progress, and pauses. */
  step(phase: string, done: number, total: number): Promise<void>;
}

/** What was computed from a file, for as long as its text stays the same. */
interface Computed {
  text: string;
  values: Map<string, unknown>;
}

type Derived = Map<string, Computed>;

/** What a host keeps between runs on one project, so that a file which has not changed is neither read nor parsed again. */
export interface KeptFiles {
  texts: StampedTexts;
  derived: Derived;
}

const YIELD_EVERY_MS = 20;
/** For one file. Some patterns are made of the project's names, so a host would gather answers without end. */
const MAX_VALUES = 500;
const distinctSorted = (files: string[]): string[] => [...new Set(files)].sort(compareText);
const capturesKey = memoizeWeakly((pattern: RegExp) => `captures ${pattern}`);
const capturesIn = (text: string, pattern: RegExp): Captures =>
  Array.from(text.matchAll(pattern), (match) => match.slice(1).map((group: string | undefined) => group ?? ""));

type Pacing = Pick<Workspace, "step" | "pause">;

function pacing({ onProgress, signal }: RunOptions): Pacing {
  let lastYield = performance.now();
  const pause = async (): Promise<void> => {
    if (performance.now() - lastYield > YIELD_EVERY_MS) {
      await setImmediate();
      lastYield = performance.now();
    }
    signal?.throwIfAborted();
  };
  return { pause, step: async (phase, done, total) => (onProgress?.({ phase, done, total }), pause()) };
}

function workspaceOver(
  source: FileSource,
  root: string,
  pacer: Pacing,
  inherited: Derived[],
  kept?: Derived,
): Workspace {
  const derived: Derived = new Map();
  const listFolder = memoize((from: string) => withoutTests(distinctSorted(source.list(from)), from));

  const listPath = (given: string): string[] => {
    const path = relativePath(root, given);
    source.assertNamed(path, given);
    const kind = source.kind(path);
    if (kind) return kind === "file" ? [path] : listFolder(path);
    const hint = "Check the path and the root it is relative to.";
    throw new XError("path-not-found", "no such file or folder", { file: given, hint });
  };

  const adopt = (file: string, text: string): Computed => {
    const known = inherited.map((other) => other.get(file)).find((other) => other?.text === text);
    const computed = known && known.values.size < MAX_VALUES ? known : { text, values: new Map<string, unknown>() };
    derived.set(file, computed);
    kept?.set(file, computed);
    return computed;
  };

  const perFile = <T>(file: string, key: string, compute: (text: string) => T): T | undefined => {
    const text = source.read(file);
    if (text === undefined) return undefined;
    const { values } = derived.get(file) ?? adopt(file, text);
    const known = values.get(key);
    if (known !== undefined || values.has(key)) return known as T;
    const value = compute(text);
    values.set(key, value);
    return value;
  };

  const packages = lazy(() =>
    findPackages(listFolder("."), (file) => perFile(file, "dependencies", (text) => dependenciesIn(file, text)) ?? []),
  );

  const packageOf: Workspace["packageOf"] = memoize(
    (path: string) => packages().get(path) ?? packageOf(parentOf(path)),
  );
  const isFolderAside: (folder: string) => boolean = memoize(
    (folder: string) =>
      folder !== "." && (isAside(folder, packages().has(parentOf(folder))) || isFolderAside(parentOf(folder))),
  );

  const lookups = new Map<string, Lookup<unknown>>();

  const workspace: Workspace = {
    root,
    get diagnostics() {
      return [...source.failures.values()];
    },
    list: (paths = ["."]) =>
      paths.length === 1 ? listPath(paths[0] as string).slice() : distinctSorted(paths.flatMap(listPath)),
    async listAhead() {
      await paced(source.listing("."), pacer);
      const files = listFolder(".");
      if (kept && kept.size > files.length) for (const file of kept.keys()) if (!source.kind(file)) kept.delete(file);
      await pacer.step("listing files", files.length, files.length);
    },
    read: (file) => source.read(file),
    kind: (path) => source.kind(path),
    stamp: (file) => source.stamp(file),
    search(files, pattern) {
      const matches = (text: string | undefined): boolean => text !== undefined && text.search(pattern) !== -1;
      // One run seldom repeats a search, so the answers are kept only where another run may ask.
      if (inherited.length === 0) return files.filter((file) => matches(source.read(file)));
      const key = String(pattern);
      return files.filter((file) => perFile(file, key, matches));
    },
    captures: (file, pattern) => perFile(file, capturesKey(pattern), (text) => capturesIn(text, pattern)) ?? [],
    perFile,
    packages: () => [...packages().values()],
    packageOf,
    isAside: (file) => isFolderAside(parentOf(file)),
    overlay: (files) => workspaceOver(overlaid(source, root, files), root, pacer, [derived, ...inherited]),
    unit: async (_, compute) => compute(workspace),
    lookup<T>(key: string, create: (view: Workspace) => Lookup<T>) {
      if (!lookups.has(key)) lookups.set(key, memoize(create(workspace)));
      return lookups.get(key) as Lookup<T>;
    },
    ...pacer,
  };
  return workspace;
}

/** Opens the workspace that all the readers of one run share. */
export function openSourceTree(options: SourceOptions, kept?: KeptFiles): Workspace {
  const onDisk = options.root !== undefined || options.files === undefined;
  const root = onDisk ? resolveRoot(options.root) : resolve(".");
  const stored = onDisk ? diskFiles(root, kept?.texts) : NO_FILES;
  const source = options.files ? overlaid(stored, root, options.files) : stored;
  return workspaceOver(source, root, pacing(options), kept ? [kept.derived] : [], kept?.derived);
}
