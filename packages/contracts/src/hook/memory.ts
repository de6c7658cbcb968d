// What the hook knows of one agent between its events. It may be lost at any time, and the hook then compares with HEAD.
import { readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { writeFileAtomic } from "@x/core/files";
import { isRecord } from "@x/core/json";
import type { Snapshot } from "../history/snapshot.js";
import { stateFolder } from "../history/state-folder.js";
import type { HookEvent } from "./event.js";

export interface Memory {
  /** The files when the agent's work began. */
  base?: Snapshot;
  /** Whether the agent has called a tool since then. */
  isWorking?: boolean;
  /** The blockers for which each plan was sent back, since the last one that reached the user. */
  refusedPlans?: string[];
}

export type Actor = Pick<HookEvent, "session" | "agentId">;

/** git prunes a snapshot after the same two weeks. */
const MAX_AGE_MS = 14 * 24 * 3600 * 1000;

function fileOf(root: string, { session, agentId = "" }: Actor): string | undefined {
  const folder = stateFolder(root);
  if (folder === undefined || session === undefined) return undefined;
  return join(folder, "agents", `${`${session}_${agentId}`.replace(/[^\w-]/g, "_").slice(-200)}.json`);
}

const isObjectName = (value: unknown): value is string => typeof value === "string" && /^[\da-f]{40,64}$/.test(value);

export function recall(root: string, actor: Actor): Memory {
  const file = fileOf(root, actor);
  let stored: unknown;
  try {
    stored = file === undefined ? undefined : JSON.parse(readFileSync(file, "utf8"));
  } catch {
    return {};
  }
  const { base, isWorking, refusedPlans } = isRecord(stored) ? stored : {};
  const { commit, tree } = isRecord(base) ? base : {};
  return {
    base: isObjectName(tree) ? { commit: isObjectName(commit) ? commit : undefined, tree } : undefined,
    isWorking: isWorking === true,
    refusedPlans: Array.isArray(refusedPlans) ? refusedPlans.map(String) : undefined,
  };
}

/** Whether the change could be stored. */
export function remember(root: string, actor: Actor, change: Memory): boolean {
  const file = fileOf(root, actor);
  if (file === undefined) return false;
  const folder = dirname(file);
  try {
    writeFileAtomic(folder, file, JSON.stringify({ ...recall(root, actor), ...change }));
    for (const other of readdirSync(folder).map((name) => join(folder, name))) {
      const written = statSync(other, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
      if (Date.now() - written > MAX_AGE_MS) rmSync(other, { force: true });
    }
    return true;
  } catch {
    return false;
  }
}
