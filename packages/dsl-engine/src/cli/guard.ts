import { resolve } from "node:path";
import { readInput, type Session } from "@x/core/cli";
import { XError } from "@x/core/errors";
import { isRecord, parseJson } from "@x/core/json";
import { formatJson, terminalText } from "@x/core/report";
import { guardOf, loadOneTeam } from "../api/contracts.js";
import type { GuardedAction, GuardrailVerdict } from "../embed/guardrails.js";
import { reasonOf } from "../findings/index.js";
import type { GuardrailAction } from "../model/dsl.js";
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

const textAt = (record: unknown, key: string): string | undefined =>
  isRecord(record) && typeof record[key] === "string" ? record[key] : undefined;

function invalidInput(reason: string): XError {
  return new XError("hook-input-invalid", reason, { file: "standard input", hint: `Run this as a ${EVENT} hook.` });
}

/** What a tool call would do. Undefined for a tool that neither runs a command nor writes a file. */
function actionOf(call: unknown): GuardedAction | undefined {
  const tool = textAt(call, "tool_name");
  if (!isRecord(call) || tool === undefined) throw invalidInput("has no `tool_name`");
  const input = call.tool_input;
  if (tool === "Bash" || tool === "PowerShell") {
    const command = textAt(input, "command");
    if (command === undefined) throw invalidInput("has no `tool_input.command`");
    return { command };
  }
  if (!["Write", "Edit", "MultiEdit", "NotebookEdit"].includes(tool)) return undefined;
  const path = textAt(input, "file_path") ?? textAt(input, "notebook_path");
  if (path === undefined || !isRecord(input)) throw invalidInput("has no `tool_input.file_path`");
  const edits: unknown[] = Array.isArray(input.edits) ? input.edits : [input];
  const content = edits.map(
    (edit) => textAt(edit, "content") ?? textAt(edit, "new_string") ?? textAt(edit, "new_source") ?? "",
  );
  const cwd = textAt(call, "cwd");
  return { file: cwd === undefined ? path : resolve(cwd, path), content: content.join("\n") };
}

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

function respond(session: Session, flags: GuardFlags, { decision, matches, unchecked }: GuardrailVerdict): void {
  const describe = (...actions: GuardrailAction[]): string =>
    matches
      .filter(({ action }) => actions.includes(action))
      .map(({ guardrail, message, file, line }) => `Guardrail ${guardrail}: ${message} (${file}:${line})`)
      .join("\n");
  const broken = unchecked.find(({ cause, action }) => cause === "invalid-pattern" && action === "block");
  const notes = describe("warn", "info");
  if (decision === "block") {
    session.printError(terminalText(`${describe("block")}\n`));
    process.exitCode = BLOCK;
  } else if (broken) fail(session, flags, broken.reason);
  else if (notes) answer(session, { additionalContext: notes }, describe("warn") || undefined);
}

/** Answers one PreToolUse call of Claude Code, which arrives as JSON on standard input. */
export async function runGuard(session: Session, flags: GuardFlags): Promise<void> {
  try {
    const { name, text } = await readInput("-");
    const call = parseJson(text, name);
    const action = actionOf(call);
    if (!action) return;
    const root = flags.root ?? (process.env.CLAUDE_PROJECT_DIR || textAt(call, "cwd"));
    const team = await loadOneTeam({ ...libraryOptions(flags, session), root });
    const agent = flags.agent ?? textAt(call, "agent_type");
    respond(session, flags, guardOf(team)({ ...action, agent, state: flags.state }));
  } catch (error) {
    fail(
      session,
      flags,
      [reasonOf(error), error instanceof XError ? error.hint : undefined].filter(Boolean).join(". "),
    );
  }
}
