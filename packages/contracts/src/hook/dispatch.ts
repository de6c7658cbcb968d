import { dirname, resolve } from "node:path";
import type { RunOptions } from "@x/core";
import { resolveRoot } from "@x/core/files";
import { rootAt } from "@x/core/worktree";
import { hasDsl, type CheckInput } from "../check/checks.js";
import { describeFailure } from "../check/failure.js";
import { cacheFolder } from "../history/state-folder.js";
import type { HookAnswer } from "./answer.js";
import { beginTurn, noteToolCall } from "./base.js";
import { reviewEdit } from "./edit.js";
import { readEvent, type HookEvent } from "./event.js";
import { guardCall } from "./guard.js";
import { reviewPresentedPlan } from "./plan.js";
import { reviewStop } from "./stop.js";
import { EDITING_TOOLS, PLAN_TOOL } from "./subscriptions.js";

export interface HookOptions extends RunOptions {
  /** The JSON that Claude Code gives a hook, parsed. Its `cwd` is the default root. */
  event: unknown;
  /** Whether the commands of a feature's contract may run when the agent stops. */
  allowCommands?: boolean;
}

async function answerEvent(event: HookEvent, options: HookOptions): Promise<HookAnswer | undefined> {
  const { signal, onProgress, allowCommands = false } = options;
  const home = resolveRoot(options.root ?? event.cwd);
  const inputAt = (folder: string): CheckInput => {
    const root = rootAt(home, folder);
    return { root, signal, onProgress, cache: cacheFolder(root) };
  };
  const cwd = resolve(home, event.cwd ?? ".");
  switch (event.name) {
    case "SessionStart":
    case "UserPromptSubmit":
    case "SubagentStart":
      await beginTurn(rootAt(home, cwd), event);
      return undefined;
    case "PreToolUse":
      if (event.tool === PLAN_TOOL) return reviewPresentedPlan(event, inputAt(cwd));
      await noteToolCall(rootAt(home, cwd), event);
      return hasDsl(home) ? guardCall(event, { root: home, signal }) : undefined;
    case "PostToolUse": {
      if (event.file === undefined || !EDITING_TOOLS.includes(event.tool ?? "")) return undefined;
      const file = resolve(cwd, event.file);
      // A plan in the user's home folder is about the worktree that the agent stands in.
      return reviewEdit(file, inputAt(rootAt(home, dirname(file)) === home ? cwd : dirname(file)));
    }
    case "Stop":
    case "SubagentStop":
      return reviewStop(event, { ...inputAt(cwd), home, allowCommands });
    default:
      return undefined;
  }
}

/**
 * Answers one hook event of Claude Code. Undefined is silence. What could not be checked is told to the user,
 * and never blocks. Throws `hook-input-invalid` for anything that is not an event.
 */
export async function answerHook(options: HookOptions): Promise<HookAnswer | undefined> {
  const event = readEvent(options.event);
  try {
    return await answerEvent(event, options);
  } catch (error) {
    options.signal?.throwIfAborted();
    return { systemMessage: `x-contracts could not check this step: ${describeFailure(error)}` };
  }
}
