// Where an agent's work began.
import { ifGitWorks } from "@x/core/revision";
import { filesBetween, snapshotOfFiles, snapshotOfHead, type Snapshot } from "../history/snapshot.js";
import type { HookEvent } from "./event.js";
import { recall, remember } from "./memory.js";

export interface Work {
  base: Snapshot;
  now: Snapshot;
  /** From the top of the checkout. */
  changed: string[];
}

/** What the user changed before a prompt is not the agent's work. A turn that was interrupted keeps its base. */
export async function beginTurn(root: string, event: HookEvent): Promise<void> {
  if (event.session === undefined || recall(root, event).isWorking) return;
  remember(root, event, { base: await ifGitWorks(root, () => snapshotOfFiles(root)) });
}

/** An agent that has just entered a worktree has no base there yet. */
export async function noteToolCall(root: string, event: HookEvent): Promise<void> {
  const { base, isWorking } = recall(root, event);
  if (event.session === undefined || isWorking) return;
  remember(root, event, { base: base ?? (await ifGitWorks(root, () => snapshotOfFiles(root))), isWorking: true });
}

/** The agent's own base is tried first, then its session's, then HEAD. */
export async function workOf(root: string, event: HookEvent): Promise<Work> {
  const now = await snapshotOfFiles(root);
  const base = recall(root, event).base ?? recall(root, { session: event.session }).base;
  const changed = base && (await ifGitWorks(root, () => filesBetween(root, base, now)));
  if (base && changed) return { base, now, changed };
  const head = now.commit === undefined ? await snapshotOfHead(root) : { commit: now.commit, tree: now.commit };
  return { base: head, now, changed: await filesBetween(root, head, now) };
}

/** What was left broken has been told to the user, and is not held against the next turn. */
export function endTurn(root: string, event: HookEvent, { now }: Work): void {
  remember(root, event, { base: now, isWorking: false });
}
