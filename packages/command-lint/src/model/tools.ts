// Claude Code's built-in tools. The list changes with every release, so a name that is not here is never an error.
export const TAKE_SPECIFIER: readonly string[] =
  "Agent Bash Edit Glob Grep LSP Monitor MultiEdit NotebookEdit PowerShell Read Skill Task WebFetch Workflow Write SlashCommand".split(
    " ",
  );
const PLAIN =
  `Artifact AskUserQuestion CronCreate CronDelete CronList EndConversation EnterPlanMode EnterWorktree ExitPlanMode ExitWorktree
  ListAgents ListMcpResourcesTool PushNotification ReadMcpResourceTool RemoteTrigger ReportFindings ScheduleWakeup SendMessage
  SendUserFile ShareOnboardingGuide TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate TodoWrite ToolSearch WaitForMcpServers
  WebSearch`.split(/\s+/);
const FORMER = ["LS", "NotebookRead", "KillShell", "BashOutput"];

export const BUILT_IN_TOOLS: readonly string[] = [...TAKE_SPECIFIER, ...PLAIN, ...FORMER];
