import type { RunOptions } from "@x/core";
import { describeFailure } from "../check/failure.js";
import { permission, type HookAnswer } from "./answer.js";
import type { HookEvent } from "./event.js";

/** Holds a tool call against the DSL. When that cannot be done, the user decides. */
export async function guardCall(event: HookEvent, options: RunOptions): Promise<HookAnswer | undefined> {
  try {
    const { guardToolCall } = await import("@x/dsl-engine");
    const { blocks, warnings, notes } = await guardToolCall({ ...options, call: event.raw });
    if (blocks.length > 0) return permission("deny", blocks.join("\n"));
    if (warnings.length + notes.length === 0) return undefined;
    return {
      ...(warnings.length > 0 && { systemMessage: warnings.join("\n") }),
      hookSpecificOutput: { hookEventName: event.name, additionalContext: [...warnings, ...notes].join("\n") },
    };
  } catch (error) {
    options.signal?.throwIfAborted();
    return permission("ask", `x-contracts could not check this call against the guardrails: ${describeFailure(error)}`);
  }
}
