export const PLAN_TOOL = "ExitPlanMode";
export const EDITING_TOOLS: readonly string[] = ["Write", "Edit", "MultiEdit"];
const ACTING_TOOLS = ["Bash", "PowerShell", "Monitor", ...EDITING_TOOLS, "NotebookEdit", "Agent", "Task"];

/** The events that the hook needs, each with its matcher. */
export const SUBSCRIPTIONS: readonly { event: string; matcher?: string }[] = [
  { event: "UserPromptSubmit" },
  { event: "SubagentStart" },
  { event: "PreToolUse", matcher: [...ACTING_TOOLS, PLAN_TOOL].join("|") },
  { event: "PostToolUse", matcher: EDITING_TOOLS.join("|") },
  { event: "Stop" },
  { event: "SubagentStop" },
];
