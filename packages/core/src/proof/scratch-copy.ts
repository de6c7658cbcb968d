import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  realpathSync,
  renameSync,
  lstatSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, posix } from "node:path";
import { XError, systemErrorCode } from "../errors.js";
import { permitReads } from "../files/confine.js";
import { foldersAbove, relativePath, resolveInside } from "../files/paths.js";
import { changedFiles, type ChangedFile } from "../git.js";
import { runProcess } from "../process.js";
import { checkoutTop, gitEntries, ignoredEntries } from "../revision.js";
import { copyPaths, isSmallerThan, type Mirror } from "./copy-tree.js";
import { NO_REPOSITORY, copyEnvironment } from "./environment.js";
import { isCachePath, isDependencyPath, isGeneratedPath, isMeansOfTesting } from "./file-roles.js";

export interface ScratchCopy {
  /** The project's root within the copy. */
  root: string;
  /** For every command that runs there. */
  env: NodeJS.ProcessEnv;
  /** Makes the copy equal to the checkout, but with these files as they were at the base. What a run left is removed. */
  layOut(reverted: readonly ChangedFile[]): Promise<void>;
}

export interface ScratchOptions {
  root: string;
  /** A commit. */
  base: string;
  /** The files under proof. What was built from them is left out of the copy. */
  changes: readonly ChangedFile[];
  signal?: AbortSignal;
}

/** Paths from the top of the checkout. */
interface Contents {
  files: string[];
  /** Copied once: builds generate code into them, which must not reach the user's. */
  nodeModules: string[];
  /** Linked: they can be gigabytes, and their scripts hold absolute paths. */
  virtualEnvironments: string[];
}

const MAX_IGNORED_BYTES = 256 * 2 ** 20;
const PATHS_PER_CALL = 200;
const REMOVE = { recursive: true, force: true, maxRetries: 3 };
const INLINE_RUST_TESTS = /^#\[cfg\(test\)\]\s*(?:pub )?mod \w+ \{$.*?^\}$/gms;

function topOf(root: string): string {
  const top = checkoutTop(root);
  if (top !== undefined) return top;
  throw new XError("git-failed", "is not in a git repository", { file: root, hint: "A proof needs the history." });
}

/** What has changed in the whole checkout since `base`, less tests and what runs them. Paths are relative to `root`. */
export async function productChanges(root: string, base: string): Promise<ChangedFile[]> {
  const top = topOf(root);
  const realRoot = realpathSync(root);
  const isSubmodule = ({ file, status }: ChangedFile): boolean =>
    status !== "deleted" && Boolean(lstatSync(join(top, file), { throwIfNoEntry: false })?.isDirectory());
  return (await changedFiles(top, base))
    .filter((change) => !isSubmodule(change))
    .map(({ file, status }) => ({ file: relativePath(realRoot, join(top, file)), status }))
    .filter(({ file }) => !isMeansOfTesting(file) && !isDependencyPath(file) && !isCachePath(file));
}

async function contentsOf(top: string, changed: readonly string[]): Promise<Contents> {
  const [visible, ignored] = await Promise.all([
    gitEntries(top, ["ls-files", "--cached", "--others", "--exclude-standard", "-z"]),
    ignoredEntries(top),
  ]);
  const unslashed = (entry: string): string => entry.replace(/\/$/, "");
  // Python's environments ignore themselves, so git may name each of their entries.
  const environments = [...new Set([...visible, ...ignored].flatMap((entry) => foldersAbove(entry)))].filter(
    (folder) => folder !== "." && existsSync(join(top, folder, "pyvenv.cfg")),
  );
  const nodeModules = new Set<string>();
  const isSetApart = (path: string): boolean => {
    if (environments.some((folder) => `${path}/`.startsWith(`${folder}/`))) return true;
    const folder = /^(.*?\/)??node_modules(?=\/|$)/.exec(path)?.[0];
    if (folder) nodeModules.add(folder);
    return folder !== undefined;
  };
  const changedFolders = new Set(changed.flatMap((file) => foldersAbove(file)));
  const isWanted = (path: string): boolean => {
    if (isCachePath(path) || (isGeneratedPath(path) && changedFolders.has(posix.dirname(path)))) return false;
    return isDependencyPath(path) || basename(path) === "vendor" || isSmallerThan(join(top, path), MAX_IGNORED_BYTES);
  };
  const files = [
    ...visible
      .filter((entry) => !(entry.endsWith("/") && isCachePath(entry)))
      .map(unslashed)
      .filter((path) => !isSetApart(path)),
    ...ignored.map(unslashed).filter((path) => !isSetApart(path) && isWanted(path)),
  ];
  return { files: [...new Set(files)], nodeModules: [...nodeModules], virtualEnvironments: environments };
}

async function git(cwd: string, args: readonly string[], env: NodeJS.ProcessEnv = {}): Promise<void> {
  const settings = ["-c", "core.splitIndex=false", "-c", "core.fsmonitor=false"];
  const { exitCode, stderr } = await runProcess("git", [...settings, ...args], {
    cwd,
    env: { ...NO_REPOSITORY, ...env },
  });
  if (exitCode !== 0) throw new Error(`git ${args[0]}: ${stderr.trim().split("\n")[0]}`);
}

/** Gives the copy a repository that borrows the checkout's objects, for builds that ask git for a version. */
async function cloneHistory({ original, copy }: Mirror): Promise<void> {
  await git(original, [
    "clone",
    "--quiet",
    "--mirror",
    "--shared",
    "--origin=origin",
    "--template=",
    ".",
    join(copy, ".git"),
  ]);
  const config = ["config", "--file", join(copy, ".git/config")];
  await git(copy, [...config, "core.bare", "false"]);
  // With no remote, nothing can be pushed back.
  await git(copy, [...config, "--remove-section", "remote.origin"]);
}

/** Writes the base's files through an index of its own. Rust's unit tests lie in the source files, and stay as they are. */
async function revert({ original, copy }: Mirror, index: string, changes: readonly ChangedFile[]): Promise<void> {
  for (const { file } of changes) {
    // A folder on the way may be a link out of the copy.
    resolveInside(copy, posix.dirname(file));
    rmSync(join(copy, file), REMOVE);
  }
  const restored = changes.filter(({ status }) => status !== "added").map(({ file }) => file);
  for (let at = 0; at < restored.length; at += PATHS_PER_CALL) {
    const paths = restored.slice(at, at + PATHS_PER_CALL);
    await git(original, ["checkout-index", "--force", `--prefix=${copy}/`, "--", ...paths], { GIT_INDEX_FILE: index });
  }
  for (const { file } of changes.filter((change) => change.status === "modified" && change.file.endsWith(".rs"))) {
    const tests = readFileSync(join(original, file), "utf8").match(INLINE_RUST_TESTS);
    const path = resolveInside(copy, file);
    if (tests) writeFileSync(path, [readFileSync(path, "utf8").replace(INLINE_RUST_TESTS, ""), ...tests].join("\n"));
  }
}

/** A run that was killed could not remove its copy. */
function removeAbandonedCopies(): void {
  for (const name of readdirSync(tmpdir())) {
    const pid = /^x-proof-(\d+)-\w{6}$/.exec(name)?.[1];
    try {
      if (pid) process.kill(Number(pid), 0);
    } catch (error) {
      if (systemErrorCode(error) === "ESRCH") removeQuietly(join(tmpdir(), name));
    }
  }
}

/** A container may have left files that belong to another user. That must not cost the result. */
function removeQuietly(folder: string): void {
  try {
    rmSync(folder, REMOVE);
  } catch {
    // The system clears its temporary folder in time.
  }
}

async function openCopy(scratch: string, { root, base, changes, signal }: ScratchOptions): Promise<ScratchCopy> {
  const original = topOf(root);
  const prefix = relativePath(original, realpathSync(root));
  const fromTop = (change: ChangedFile): ChangedFile => ({ ...change, file: posix.join(prefix, change.file) });
  const mirror = { original, copy: join(scratch, "tree", basename(original)), signal };
  const { copy } = mirror;
  const contents = await contentsOf(
    original,
    changes.map((change) => fromTop(change).file),
  );
  const index = join(scratch, "base-index");
  await git(original, ["read-tree", base], { GIT_INDEX_FILE: index });
  await copyPaths(mirror, contents.nodeModules);

  const layOut = async (reverted: readonly ChangedFile[]): Promise<void> => {
    const used = join(scratch, "used");
    mkdirSync(copy, { recursive: true });
    renameSync(copy, used);
    mkdirSync(copy);
    for (const folder of contents.nodeModules.filter((each) => existsSync(join(used, each)))) {
      mkdirSync(dirname(join(copy, folder)), { recursive: true });
      renameSync(join(used, folder), join(copy, folder));
    }
    rmSync(used, REMOVE);
    await copyPaths(mirror, [...contents.files, ...contents.nodeModules]);
    for (const folder of contents.virtualEnvironments) {
      mkdirSync(dirname(join(copy, folder)), { recursive: true });
      symlinkSync(join(original, folder), join(copy, folder), "junction");
    }
    await cloneHistory(mirror);
    await git(copy, ["read-tree", "HEAD"]);
    await revert(mirror, index, reverted.map(fromTop));
    mkdirSync(join(copy, prefix), { recursive: true });
  };
  return { root: join(copy, prefix), env: copyEnvironment(mirror, scratch), layOut };
}

/**
 * Lends a copy of the checkout in the temporary folder, in which a change can be taken back and checks run again.
 * The checkout and its index are only read. Throws `copy-failed` when the copy cannot be made.
 */
export async function withScratchCopy<T>(options: ScratchOptions, work: (copy: ScratchCopy) => Promise<T>): Promise<T> {
  const explained = async <Result>(step: () => Result | Promise<Result>): Promise<Result> => {
    try {
      return await step();
    } catch (cause) {
      options.signal?.throwIfAborted();
      const reason = cause instanceof Error ? cause.message : String(cause);
      const hint = "Check that the temporary folder has room, or point TMPDIR at another.";
      throw new XError("copy-failed", `the scratch copy could not be made: ${reason}`, { hint, cause });
    }
  };
  const scratch = await explained(() => {
    removeAbandonedCopies();
    return realpathSync(mkdtempSync(join(tmpdir(), `x-proof-${process.pid}-`)));
  });
  permitReads(scratch);
  try {
    const copy = await explained(() => openCopy(scratch, options));
    return await work({ ...copy, layOut: (reverted) => explained(() => copy.layOut(reverted)) });
  } finally {
    removeQuietly(scratch);
  }
}
