import { statSync } from "node:fs";
import type { LockOptions } from "proper-lockfile";
import { XError, systemErrorCode } from "./errors.js";

export interface LockSettings {
  /** A lock whose holder has been silent for this long was left by a process that was killed. */
  staleMs: number;
  /** Default: no limit. */
  giveUpMs?: number;
  signal?: AbortSignal;
  /** Called about twice a second while another process holds the lock. */
  onWait?: () => void;
}

type Release = () => Promise<void>;

/** The library's retries cannot be cancelled, so they come in short rounds. */
const ROUND = { retries: 8, minTimeout: 10, maxTimeout: 80, randomize: true };
const NEVER_STALE = 2 ** 31;

async function tryRound(path: string, staleMs: number): Promise<Release> {
  // Loaded late because it listens for signals, which readers have no use for.
  const { default: lockfile } = await import("proper-lockfile");
  const lock = (lockfilePath: string, options: LockOptions): Promise<Release> =>
    lockfile.lock(lockfilePath, { lockfilePath, realpath: false, update: 1000, onCompromised: () => {}, ...options });
  const age = Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Date.now());
  if (age < staleMs) return lock(path, { stale: NEVER_STALE, retries: ROUND });
  // Two waiters that both clear a stale lock would both go on to hold it, so they take turns.
  const endTurn = await lock(`${path}.takeover`, { stale: staleMs, retries: ROUND });
  try {
    return await lock(path, { stale: staleMs });
  } finally {
    await endTurn();
  }
}

async function acquire(path: string, { staleMs, giveUpMs = Infinity, signal, onWait }: LockSettings): Promise<Release> {
  const deadline = performance.now() + giveUpMs;
  while (performance.now() < deadline) {
    signal?.throwIfAborted();
    try {
      return await tryRound(path, staleMs);
    } catch (cause) {
      const code = systemErrorCode(cause);
      if (code !== "ELOCKED") {
        const hint = "Check the path and its permissions.";
        throw new XError("file-unwritable", `cannot be written: ${code ?? String(cause)}`, { file: path, hint, cause });
      }
      onWait?.();
    }
  }
  const hint = "Try again, or remove it if no other run is under way.";
  throw new XError("lock-held", "is held by another process", { file: path, hint });
}

/** Runs `work` while no other process holds the lock, a folder at `path`. Throws `lock-held` or `file-unwritable`. */
export async function withLock<T>(path: string, settings: LockSettings, work: () => T | Promise<T>): Promise<T> {
  const release = await acquire(path, settings);
  try {
    return await work();
  } finally {
    // It rejects only if the lock was lost already.
    await release().catch(() => {});
  }
}
