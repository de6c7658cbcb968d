import { readdirSync, realpathSync, type Dirent } from "node:fs";
import { join, resolve, sep } from "node:path";
import { XError } from "../errors.js";
import { fileError } from "../file-error.js";
import { finished, type Steps } from "../steps.js";
import { compareText, readText } from "../text.js";
import { assertReadable } from "./confine.js";
import { IgnoreRules } from "./ignore-rules.js";
import { relativePath, statIfPresent } from "./paths.js";

export interface WalkOptions {
  /** The folder to list, relative to the root. It is entered even if it would be skipped. Default: the root. */
  from?: string;
  /** Leaves out what `.gitignore` files in and below the root name. */
  gitignore?: boolean;
  /** Whether to leave out a folder, given its root-relative path and the names that lie beside it. `.git` always is. */
  skipFolder?: (folder: string, siblings: readonly string[]) => boolean;
  /** Whether to follow symbolic links. No folder is entered twice. Default: true. */
  followLinks?: boolean;
  /** Told of each symbolic link that is to be followed, and whether it leads anywhere. */
  onLink?: (path: string, resolves: boolean) => void;
  /** Told of all that lies in each folder that is listed. */
  onFolder?: (folder: string, entries: readonly Dirent[]) => void;
  /** Told of each file and folder that `gitignore` leaves out. */
  onIgnored?: (path: string) => void;
  /** Told of a folder that cannot be read, after which the walk goes on. Without it, the error is thrown. */
  onError?: (error: XError) => void;
}

/** A folder that is yet to be listed. */
interface Stop {
  folder: string;
  inherited: IgnoreRules[];
  knownRealPath?: string;
}

function readIgnoreFile(root: string, folder: string): IgnoreRules[] {
  try {
    return [IgnoreRules.of(folder, readText(join(root, folder, ".gitignore")))];
  } catch {
    return [];
  }
}

/** The deepest file with an opinion decides, as in git. */
function isIgnored(files: readonly IgnoreRules[], path: string): boolean {
  return files.reduceRight<boolean | undefined>((verdict, file) => verdict ?? file.verdictOn(path), undefined) ?? false;
}

function inheritedIgnoreFiles(root: string, from: string): IgnoreRules[] {
  if (from === "." || from.startsWith("..")) return [];
  const parts = from.split("/");
  const files = parts.flatMap((_, depth) => readIgnoreFile(root, parts.slice(0, depth).join("/") || "."));
  // A folder asked for by name is read, so a rule that hides all of it does not apply.
  return files.filter((file) => !file.verdictOn(`${from}/`));
}

/** Lists the regular files below a folder as sorted, root-relative paths. */
export function walk(root: string, options: WalkOptions = {}): string[] {
  return finished(walking(root, options));
}

/** The same, pausing after each folder. */
export function* walking(root: string, options: WalkOptions): Steps<string[]> {
  const { gitignore = false, followLinks = true, skipFolder, onFolder, onLink, onIgnored, onError } = options;
  const from = relativePath(root, options.from ?? ".");
  const found: string[] = [];
  const entered = new Set<string>();
  // Links wait until the end, so that a folder is listed under its own name where it has one.
  const links: Stop[] = [{ folder: from, inherited: gitignore ? inheritedIgnoreFiles(root, from) : [] }];

  /** Lists its files, and gives the folders in it that are no links. */
  const visit = ({ folder, inherited, knownRealPath }: Stop): Stop[] => {
    let entries: Dirent[];
    let real: string;
    try {
      if (knownRealPath === undefined) assertReadable(resolve(root, folder), folder);
      real = knownRealPath ?? realpathSync(resolve(root, folder));
      if (entered.has(real)) return [];
      entered.add(real);
      entries = readdirSync(real, { withFileTypes: true });
    } catch (cause) {
      const error = cause instanceof XError ? cause : fileError("read", folder, cause);
      if (!onError) throw error;
      onError(error);
      return [];
    }
    onFolder?.(folder, entries);
    const names = entries.map(({ name }) => name);
    const ignoreFiles =
      gitignore && names.includes(".gitignore") ? [...inherited, ...readIgnoreFile(root, folder)] : inherited;
    const below: Stop[] = [];
    for (const entry of entries) {
      const path = folder === "." ? entry.name : `${folder}/${entry.name}`;
      const isLink = entry.isSymbolicLink();
      const kind = !isLink ? entry : followLinks ? statIfPresent(join(real, entry.name)) : undefined;
      if (isLink && followLinks && !isIgnored(ignoreFiles, path)) onLink?.(path, kind !== undefined);
      const isFolder = kind?.isDirectory() && entry.name !== ".git" && !skipFolder?.(path, names);
      if (!isFolder && !kind?.isFile()) continue;
      if (isIgnored(ignoreFiles, isFolder ? `${path}/` : path)) onIgnored?.(path);
      else if (!isFolder) found.push(path);
      else {
        // Only a deeper file can have overruled a rule that hides this folder.
        const inner = ignoreFiles.length > 1 ? ignoreFiles.map((file) => file.inside(path)) : ignoreFiles;
        if (isLink) links.push({ folder: path, inherited: inner });
        else
          below.push({
            folder: path,
            inherited: inner,
            knownRealPath: `${real === sep ? "" : real}${sep}${entry.name}`,
          });
      }
    }
    return below;
  };

  for (const start of links) {
    const stack = [start];
    for (let next = stack.pop(); next; next = stack.pop()) {
      for (const stop of visit(next).reverse()) stack.push(stop);
      yield;
    }
  }
  return found.sort(compareText);
}
