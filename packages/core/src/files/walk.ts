import { readdirSync, realpathSync, type Dirent } from "node:fs";
import { join, resolve } from "node:path";
import ignore, { type Ignore } from "ignore";
import { XError } from "../errors.js";
import { fileError } from "../file-error.js";
import { compareText, readText } from "../text.js";
import { assertReadable } from "./confine.js";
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
  /** Told of each file and folder that `gitignore` leaves out. */
  onIgnored?: (path: string) => void;
  /** Told of a folder that cannot be read, after which the walk goes on. Without it, the error is thrown. */
  onError?: (error: XError) => void;
}

interface IgnoreFile {
  /** The file's folder, as a prefix of root-relative paths. */
  prefix: string;
  rules: Ignore;
}

const IGNORE_OPTIONS = { allowRelativePaths: true, ignorecase: false };

function readIgnoreFile(root: string, folder: string): IgnoreFile[] {
  try {
    const rules = ignore(IGNORE_OPTIONS).add(readText(join(root, folder, ".gitignore")));
    return [{ prefix: folder === "." ? "" : `${folder}/`, rules }];
  } catch {
    return [];
  }
}

/** The deepest file with an opinion decides, as in git. */
function isIgnored(files: readonly IgnoreFile[], path: string): boolean {
  for (const { prefix, rules } of files.toReversed()) {
    const { ignored, unignored } = rules.test(path.slice(prefix.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** The rules for what lies in a folder that is entered. One that hides the whole folder has been overruled. */
function enterFolder(files: readonly IgnoreFile[], folder: string): IgnoreFile[] {
  return files.map((file) => {
    const path = `${folder.slice(file.prefix.length)}/`;
    if (!file.rules.ignores(path)) return file;
    const exception = `!/${path.replace(/[\\*?[\]]/g, "\\$&")}`;
    return { ...file, rules: ignore(IGNORE_OPTIONS).add(file.rules).add(exception) };
  });
}

function inheritedIgnoreFiles(root: string, from: string): IgnoreFile[] {
  if (from === "." || from.startsWith("..")) return [];
  const parts = from.split("/");
  const files = parts.flatMap((_, depth) => readIgnoreFile(root, parts.slice(0, depth).join("/") || "."));
  // A folder asked for by name is read, so a rule that hides all of it does not apply.
  return files.filter((file) => !isIgnored([file], `${from}/`));
}

/** Lists the regular files below a folder as sorted, root-relative paths. */
export function walk(root: string, options: WalkOptions = {}): string[] {
  const { gitignore = false, followLinks = true, skipFolder, onLink, onIgnored, onError } = options;
  const from = relativePath(root, options.from ?? ".");
  const found: string[] = [];
  const entered = new Set<string>();
  // Links wait until the end, so that a folder is listed under its own name where it has one.
  const pending: [string, IgnoreFile[]][] = [[from, gitignore ? inheritedIgnoreFiles(root, from) : []]];

  const visit = (folder: string, inherited: IgnoreFile[], knownRealPath?: string): void => {
    let entries: Dirent[];
    let real: string;
    try {
      if (knownRealPath === undefined) assertReadable(resolve(root, folder), folder);
      real = knownRealPath ?? realpathSync(resolve(root, folder));
      if (entered.has(real)) return;
      entered.add(real);
      entries = readdirSync(real, { withFileTypes: true });
    } catch (cause) {
      const error = cause instanceof XError ? cause : fileError("read", folder, cause);
      if (!onError) throw error;
      return onError(error);
    }
    const names = entries.map(({ name }) => name);
    const ignoreFiles =
      gitignore && names.includes(".gitignore") ? [...inherited, ...readIgnoreFile(root, folder)] : inherited;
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
        const inner = enterFolder(ignoreFiles, path);
        if (isLink) pending.push([path, inner]);
        else visit(path, inner, join(real, entry.name));
      }
    }
  };

  for (const [folder, ignoreFiles] of pending) visit(folder, ignoreFiles);
  return found.sort(compareText);
}
