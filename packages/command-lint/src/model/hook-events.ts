// From the hooks reference of Claude Code.
export interface HookEvent {
  /** What a matcher is compared with: a tool's name, any name, one of some words, or nothing. */
  matches: "tool" | "name" | readonly string[] | "nothing";
  /** The types of handler that the event does not run. */
  refuses: readonly string[];
}

const NO_MODEL = ["prompt", "agent"];
const AT_START = [...NO_MODEL, "http"];

const events = (names: string, matches: HookEvent["matches"], refuses: string[] = []): [string, HookEvent][] =>
  names.split(" ").map((name) => [name, { matches, refuses }]);

export const HOOK_EVENTS: ReadonlyMap<string, HookEvent> = new Map([
  ...events("PreToolUse PostToolUse PostToolUseFailure PermissionRequest PermissionDenied", "tool"),
  ...events("UserPromptSubmit PostToolBatch Stop TeammateIdle TaskCreated TaskCompleted", "nothing"),
  ...events("SubagentStop UserPromptExpansion PreModelSwitch PostModelSwitch", "name"),
  ...events("SessionStart", ["startup", "resume", "clear", "compact", "fork"], AT_START),
  ...events("Setup", ["init", "maintenance"], AT_START),
  ...events("PreCompact PostCompact", ["manual", "auto"], NO_MODEL),
  ...events("CwdChanged WorktreeCreate WorktreeRemove MessageDisplay", "nothing", NO_MODEL),
  ...events("SessionEnd Notification SubagentStart ConfigChange DirectoryAdded FileChanged", "name", NO_MODEL),
  ...events("StopFailure InstructionsLoaded Elicitation ElicitationResult", "name", NO_MODEL),
]);
