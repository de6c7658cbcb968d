import { createHash } from "node:crypto";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { RunOptions } from "@x/core";
import { withLock } from "@x/core/lock";

/** Long enough that parsing a large report, which stalls the holder's heartbeat, does not look like its death. */
const STALE_MS = 30_000;

/** Runs of one build take turns, since they share its output folders and could read each other's reports. */
export function withBuildLock<T>(folder: string, options: RunOptions, work: () => Promise<T>): Promise<T> {
  const name = `x-story-verify-${createHash("sha256").update(folder).digest("hex").slice(0, 16)}.lock`;
  const onWait = (): void => options.onProgress?.({ phase: "waiting for another run in this project" });
  return withLock(join(tmpdir(), name), { staleMs: STALE_MS, signal: options.signal, onWait }, work);
}
