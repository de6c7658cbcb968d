import { XError } from "@x/core/errors";
import { isRecord } from "@x/core/json";

/** The fields that are read of what Claude Code gives a hook. */
export interface HookEvent {
  name: string;
  cwd?: string;
  session?: string;
  /** Set inside a subagent. */
  agentId?: string;
  agentType?: string;
  tool?: string;
  /** The file that the tool wrote, or that holds the plan it presents. */
  file?: string;
  plan?: string;
  /** The agent is going on only because a Stop hook sent it back. */
  isRetry: boolean;
  /** Other agents of the session are still at work. */
  hasRunningAgents: boolean;
  /** As it came, for the packages that read it themselves. */
  raw: unknown;
}

const AGENT_TASKS = ["subagent", "teammate", "workflow"];

const textAt = (record: unknown, key: string): string | undefined =>
  isRecord(record) && typeof record[key] === "string" ? record[key] : undefined;

export function readEvent(raw: unknown): HookEvent {
  const name = textAt(raw, "hook_event_name");
  if (!isRecord(raw) || name === undefined) {
    const hint = "Claude Code runs this command; `x-contracts setup` installs it.";
    throw new XError("hook-input-invalid", "has no `hook_event_name`", { file: "the hook's input", hint });
  }
  const tasks: unknown[] = Array.isArray(raw.background_tasks) ? raw.background_tasks : [];
  return {
    name,
    cwd: textAt(raw, "cwd"),
    session: textAt(raw, "session_id"),
    agentId: textAt(raw, "agent_id"),
    agentType: textAt(raw, "agent_type"),
    tool: textAt(raw, "tool_name"),
    file: textAt(raw.tool_input, "file_path") ?? textAt(raw.tool_input, "planFilePath"),
    plan: textAt(raw.tool_input, "plan"),
    isRetry: raw.stop_hook_active === true,
    hasRunningAgents: tasks.some(
      (task) => AGENT_TASKS.includes(textAt(task, "type") ?? "") && textAt(task, "status") === "running",
    ),
    raw,
  };
}
