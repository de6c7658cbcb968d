import { readInput, type Session } from "@x/core/cli";
import { XError } from "@x/core/errors";
import { parseJson } from "@x/core/json";
import { formatJson, terminalText } from "@x/core/report";
import { guardToolCall, type GuardResult } from "../api/guard.js";
import { reasonOf } from "../findings/index.js";
import { textAt } from "../guard/tool-call.js";
import { libraryOptions, type CommonFlags } from "./options.js";

export interface GuardFlags extends CommonFlags {
  agent?: string;
  state?: string;
  onError: "ask" | "block" | "allow";
}

/** Claude Code's exit codes: 2 blocks the call and shows standard error to the model; 1 only tells the user. */
const BLOCK = 2;
const FAILED = 1;
const EVENT = "PreToolUse";

/** It never answers `allow`, which would skip Claude Code's own permission prompts. */
function answer(session: Session, fields: Record<string, string>, systemMessage?: string): void {
  session.print(formatJson({ systemMessage, hookSpecificOutput: { hookEventName: EVENT, ...fields } }));
}

function fail(session: Session, { onError }: GuardFlags, reason: string): void {
  const message = `x-dsl-engine could not check this call against the guardrails: ${reason}`;
  session.printError(terminalText(`${message}\n`));
  if (onError === "ask") answer(session, { permissionDecision: "ask", permissionDecisionReason: message });
  else process.exitCode = onError === "block" ? BLOCK : FAILED;
}

function respond(session: Session, { blocks, warnings, notes }: GuardResult): void {
  const context = [...warnings, ...notes].join("\n");
  if (blocks.length > 0) {
    session.printError(terminalText(`${blocks.join("\n")}\n`));
    process.exitCode = BLOCK;
  } else if (context) answer(session, { additionalContext: context }, warnings.join("\n") || undefined);
}

/** Answers one PreToolUse call of Claude Code, which arrives as JSON on standard input. */
export async function runGuard(session: Session, flags: GuardFlags): Promise<void> {
  try {
    const { name, text } = await readInput("-");
    const call = parseJson(text, name);
    const root = flags.root ?? (process.env.CLAUDE_PROJECT_DIR || textAt(call, "cwd"));
    const { agent, state } = flags;
    respond(session, await guardToolCall({ ...libraryOptions(flags, session), root, call, agent, state }));
  } catch (error) {
    fail(
      session,
      flags,
      [reasonOf(error), error instanceof XError ? error.hint : undefined].filter(Boolean).join(". "),
    );
  }
}
