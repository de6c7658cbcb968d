import { resolve } from "node:path";
import { XError } from "@x/core/errors";
import { isRecord } from "@x/core/json";
import { readShell, type ShellEffects } from "./shell.js";
import type { Write } from "./written-files.js";

export const COMMAND_TOOLS: readonly string[] = ["Bash", "PowerShell", "Monitor"];
export const FILE_TOOLS: readonly string[] = ["Write", "Edit", "MultiEdit", "NotebookEdit"];
export const AGENT_TOOLS: readonly string[] = ["Agent", "Task"];

/** What a call of a tool would do. */
export interface Effects extends ShellEffects {
  /** The subagent that it would start. */
  invokes?: string;
}

export const textAt = (record: unknown, key: string): string | undefined =>
  isRecord(record) && typeof record[key] === "string" ? record[key] : undefined;

function invalidInput(reason: string): XError {
  return new XError("hook-input-invalid", reason, { file: "standard input", hint: "Run this as a PreToolUse hook." });
}

function writeOf(tool: string, input: unknown, cwd: string): Write {
  const path = textAt(input, "file_path") ?? textAt(input, "notebook_path");
  if (path === undefined || !isRecord(input)) throw invalidInput("has no `tool_input.file_path`");
  const edits: unknown[] = Array.isArray(input.edits) ? input.edits : [input];
  const newText = (edit: unknown): string =>
    textAt(edit, "content") ?? textAt(edit, "new_string") ?? textAt(edit, "new_source") ?? "";
  const apply = (text: string, edit: unknown): string =>
    tool === "Write" ? newText(edit) : text.replaceAll(textAt(edit, "old_string") ?? "", () => newText(edit));
  return {
    file: resolve(cwd, path),
    content: edits.map(newText).join("\n"),
    result: (before) => edits.reduce(apply, before),
  };
}

/** PowerShell is near enough to a POSIX shell for this, once its line continuations and backslashes are put right. */
function asPosix(command: string): string {
  return command.replace(/`\r?\n/g, " ").replaceAll("\\", "\\\\");
}

/** Undefined for a call that neither runs a command, writes a file nor starts a subagent. */
export function effectsOf(call: unknown, root: string): Effects | undefined {
  const tool = textAt(call, "tool_name");
  if (!isRecord(call) || tool === undefined) throw invalidInput("has no `tool_name`");
  const input = call.tool_input;
  const cwd = resolve(textAt(call, "cwd") ?? root);
  if (FILE_TOOLS.includes(tool)) return { commands: [], writes: [writeOf(tool, input, cwd)] };
  if (AGENT_TOOLS.includes(tool))
    return { commands: [], writes: [], invokes: textAt(input, "subagent_type") ?? "general-purpose" };
  // An MCP server's shell takes a `command` too. Monitor may watch a socket in place of one.
  const command = textAt(input, "command");
  if (command !== undefined) return readShell(tool === "PowerShell" ? asPosix(command) : command, cwd, root);
  if (tool === "Bash" || tool === "PowerShell") throw invalidInput("has no `tool_input.command`");
  return undefined;
}
