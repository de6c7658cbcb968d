// The files of a project as they lie on disk. Each is listed and read once.
import type { Dirent, Stats } from "node:fs";
import { resolve } from "node:path";
import { memoize } from "../collections.js";
import { XError } from "../errors.js";
import { ignoredTrackedFiles } from "../git-index.js";
import type { Diagnostic } from "../index.js";
import { finished, type Steps } from "../steps.js";
import { readText } from "../text.js";
import { assertReadable } from "./confine.js";
import { foldersAbove, parentOf, statIfPresent } from "./paths.js";
import { isOutsideProduct } from "./product-code.js";
import { walking } from "./walk.js";

/** Where a workspace's files come from. Paths are root-relative. */
export interface FileSource {
  /** Every file below a folder, tests too, less the folders that are never entered. */
  list(folder: string): string[];
  /** Does the work of `list` ahead of it. */
  listing(folder: string): Steps<unknown>;
  read(file: string): string | undefined;
  kind(path: string): "file" | "folder" | undefined;
  stamp(file: string): string | undefined;
  /** Throws when a path that the user named may not be read. */
  assertNamed(path: string, given: string): void;
  /** Why a file or folder could not be read, by its path. */
  failures: ReadonlyMap<string, Diagnostic>;
}

/** Some file systems keep times to two seconds, so a second change within them may not show. */
const CLOCK_STEP_MS = 2000;
/** No file system takes one of these for any name but itself in another case. */
const PLAIN_NAME = /^[\w$@+()[\].-]*[\w)\]]$/;
const MAX_SOURCE_BYTES = 64 * 2 ** 20;

export const NO_FILES: FileSource = {
  list: () => [],
  *listing() {},
  read: () => undefined,
  kind: () => undefined,
  stamp: () => undefined,
  assertNamed: () => undefined,
  failures: new Map(),
};

/** Whether a walk from `from` would come to a file, were it not for git's ignore rules. */
export function isWalked(file: string, from: string): boolean {
  const prefix = from === "." ? "" : `${from}/`;
  const entered = foldersAbove(file).filter((folder) => folder.length > prefix.length && !/(^|\/)\.\.?$/.test(folder));
  return file.startsWith(prefix) && !entered.some((folder) => isOutsideProduct(folder, []));
}

interface Walk {
  /** The files that the walk came to. */
  walked: string[];
  links: string[];
  /** With broken links, and with what git tracks in spite of an ignore rule. */
  files: string[];
}

/** The text of each file, with the stamp that it had when it was read. */
export type StampedTexts = Map<string, { stamp: string; text: string }>;

/** `kept` holds what an earlier run read, and takes what this one does. */
export function diskFiles(root: string, kept?: StampedTexts): FileSource {
  // Resolving is slow, and a listed path needs none.
  const pathOf = (file: string): string =>
    /^\w[^.:]*(\.[^.:]+)*$/.test(file) ? `${root}/${file}` : resolve(root, file);
  const failures = new Map<string, Diagnostic>();
  const brokenLinks = new Set<string>();
  const fail = ({ code, reason, file = ".", hint }: XError): void =>
    void failures.set(file, { ruleId: code, severity: "warning", message: `${file} ${reason}`, file, hint });

  const settledBefore = Date.now() - CLOCK_STEP_MS;
  const stamp = memoize((file: string): string | undefined => {
    const stats = statIfPresent(pathOf(file));
    const isSettled = stats && Math.max(stats.mtimeMs, stats.ctimeMs) < settledBefore;
    return isSettled ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : undefined;
  });

  // Resolving imports asks after thousands of paths, most of which the walk has seen, or seen to be absent.
  const listed = new Map<string, readonly Dirent[]>();
  const namesakesIn = memoize((entries: readonly Dirent[]) => {
    const byName = new Map<string, Dirent>();
    for (const entry of entries) byName.set(entry.name.toLowerCase(), entry);
    return byName;
  });
  const entryAt = (path: string): Dirent | Stats | undefined => {
    const [folder, name] = [parentOf(path), path.slice(path.lastIndexOf("/") + 1)];
    if (path.startsWith("/") || !PLAIN_NAME.test(name)) return statIfPresent(pathOf(path));
    const entries = listed.get(folder);
    if (!entries && folder !== "." && kind(folder) !== "folder") return undefined;
    const entry = entries && namesakesIn(entries).get(name.toLowerCase());
    if (entries && !entry) return undefined;
    // Some file systems take a name in another case, or another form of its accents.
    return entry?.name === name && !entry.isSymbolicLink() ? entry : statIfPresent(pathOf(path));
  };
  const kind: FileSource["kind"] = memoize((path: string) => {
    const found = entryAt(path);
    return found?.isFile() ? "file" : found?.isDirectory() ? "folder" : undefined;
  });

  const walks = new Map<string, Walk>();
  function* listing(from: string): Steps<Walk> {
    const known = walks.get(from);
    if (known) return known;
    const ignored = new Set<string>();
    const links: string[] = [];
    const files = yield* walking(root, {
      from,
      gitignore: true,
      skipFolder: isOutsideProduct,
      onError: fail,
      onFolder: (folder, entries) => listed.set(folder, entries),
      onIgnored: (path) => ignored.add(path),
      onLink(path, resolves) {
        links.push(path);
        if (!resolves) brokenLinks.add(path);
      },
    });
    yield;
    const isHidden = (file: string): boolean => [file, ...foldersAbove(file)].some((path) => ignored.has(path));
    const tracked = ignored.size > 0 ? ignoredTrackedFiles(root) : [];
    const restored = tracked.filter((file) => isHidden(file) && isWalked(file, from) && kind(file) === "file");
    // A broken link is listed, so that it is reported if it is of a kind that something reads.
    const all = [...files, ...links.filter((link) => brokenLinks.has(link)), ...restored];
    const walk = { walked: files, links, files: all };
    walks.set(from, walk);
    return walk;
  }

  const list = (from: string): string[] => {
    if (kind(from) !== "folder") return [];
    const isBelow = (path: string): boolean => path.startsWith(`${from}/`);
    const whole = from === "." ? undefined : walks.get(".");
    // A folder that the root's walk entered need not be walked again, unless a link in it leads to what was listed elsewhere.
    return whole?.walked.some(isBelow) && !whole.links.some(isBelow)
      ? whole.files.filter(isBelow)
      : finished(listing(from)).files;
  };

  const read = memoize((file: string) => {
    try {
      const now = kept && stamp(file);
      const known = kept?.get(file);
      if (known && known.stamp === now) return known.text;
      const text = readText(pathOf(file), file, MAX_SOURCE_BYTES);
      if (now !== undefined) kept?.set(file, { stamp: now, text });
      return text;
    } catch (error) {
      if (!(error instanceof XError)) throw error;
      if (error.code !== "path-not-found") fail(error);
      else if (brokenLinks.has(file))
        fail(new XError("link-broken", "is a link to nothing", { file, hint: "Restore its target, or remove it." }));
      return undefined;
    }
  });

  return {
    list,
    listing,
    read,
    kind,
    stamp,
    failures,
    assertNamed: (path, given) => assertReadable(pathOf(path), given),
  };
}
