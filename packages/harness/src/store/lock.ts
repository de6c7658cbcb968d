import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { XError, systemErrorCode } from "@x/core/errors";
import { withLock } from "@x/core/lock";
import type { Feature } from "./feature.js";

const LOCK = { staleMs: 5000, giveUpMs: 60_000 };

/** Runs a read-modify-write of the feature's files while no other writer can. */
export async function withFeatureLock<T>(feature: Feature, signal: AbortSignal | undefined, work: () => T): Promise<T> {
  const { planRoot: root, folder } = feature;
  const file = `${folder}/.harness.lock`;
  try {
    mkdirSync(join(root, folder), { recursive: true });
  } catch (cause) {
    const hint = "Check the path and its permissions.";
    throw new XError("file-unwritable", `cannot be written: ${systemErrorCode(cause)}`, { file: folder, hint, cause });
  }
  try {
    return await withLock(join(root, file), { ...LOCK, signal }, work);
  } catch (error) {
    if (!(error instanceof XError) || error.file !== join(root, file)) throw error;
    const { code, reason, hint } = error;
    throw new XError(code === "lock-held" ? "feature-locked" : code, reason, { file, hint, cause: error });
  }
}
