import { constants, existsSync, lstatSync, mkdirSync, readdirSync, readlinkSync, symlinkSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { dirname, join, relative, resolve } from "node:path";
import { isInside, statIfPresent } from "../files/paths.js";

/** A checkout and its copy, as real absolute paths. */
export interface Mirror {
  original: string;
  copy: string;
  signal: AbortSignal | undefined;
}

const PARALLEL_COPIES = 32;

/** A link within the checkout, such as a workspace package's, leads into the copy. Any other keeps its destination. */
function copyLink({ original, copy }: Mirror, path: string): void {
  const source = join(original, path);
  const target = resolve(dirname(source), readlinkSync(source));
  const destination = isInside(original, target) ? join(copy, relative(original, target)) : target;
  symlinkSync(destination, join(copy, path), statIfPresent(source)?.isDirectory() ? "junction" : "file");
}

/** Makes the folders and links below a path, and yields the files that are left to copy. */
function* prepare(mirror: Mirror, path: string): Generator<string> {
  const stats = lstatSync(join(mirror.original, path), { throwIfNoEntry: false });
  if (stats?.isSymbolicLink()) copyLink(mirror, path);
  else if (stats?.isFile()) yield path;
  else if (stats?.isDirectory()) {
    mkdirSync(join(mirror.copy, path), { recursive: true });
    // A submodule's `.git` leads back to the user's repository.
    for (const name of readdirSync(join(mirror.original, path)))
      if (name !== ".git") yield* prepare(mirror, join(path, name));
  }
}

/** Copies files and folders, sharing their blocks where the file system can. Nothing in the copy writes through. */
export async function copyPaths(mirror: Mirror, paths: readonly string[]): Promise<void> {
  const { original, copy, signal } = mirror;
  const files = (function* () {
    for (const path of paths) {
      mkdirSync(dirname(join(copy, path)), { recursive: true });
      if (!existsSync(join(copy, path))) yield* prepare(mirror, path);
    }
  })();
  const drain = async (): Promise<void> => {
    for (const file of files) {
      signal?.throwIfAborted();
      await copyFile(join(original, file), join(copy, file), constants.COPYFILE_FICLONE);
    }
  };
  // Every copy must have ended before a failure lets the caller remove the folder.
  const ends = await Promise.allSettled(Array.from({ length: PARALLEL_COPIES }, drain));
  for (const end of ends) if (end.status === "rejected") throw end.reason;
}

/** False also for what cannot be read, such as a database's volume. It stops counting at the limit. */
export function isSmallerThan(path: string, bytes: number): boolean {
  const pending = [path];
  let size = 0;
  try {
    for (const entry of pending) {
      const stats = lstatSync(entry);
      size += Math.max(stats.size, 4096);
      if (size >= bytes) return false;
      if (stats.isDirectory()) for (const name of readdirSync(entry)) pending.push(join(entry, name));
    }
    return true;
  } catch {
    return false;
  }
}
