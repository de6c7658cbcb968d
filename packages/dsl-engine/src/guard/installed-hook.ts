import { XError } from "@x/core/errors";
import { isRecord, parseJson } from "@x/core/json";
import { AGENT_TOOLS, COMMAND_TOOLS, FILE_TOOLS, textAt } from "./tool-call.js";

export const SHARED_SETTINGS = ".claude/settings.json";
export const LOCAL_SETTINGS = ".claude/settings.local.json";
export const GUARDED_TOOLS: readonly string[] = [...COMMAND_TOOLS, ...FILE_TOOLS, ...AGENT_TOOLS];

const RUNS_GUARD = /x-dsl-engine(\.js)?["']?\s.*\bguard\b|x-contracts(\.js)?["']?\s+hook\b/;

const listAt = (record: unknown, key: string): unknown[] =>
  isRecord(record) && Array.isArray(record[key]) ? record[key] : [];

function matches(matcher: string, tool: string): boolean {
  if (matcher === "" || matcher === "*") return true;
  if (/^[\w\s,|-]+$/.test(matcher)) return matcher.split(/\s*[|,]\s*/).includes(tool);
  try {
    return new RegExp(matcher).test(tool);
  } catch {
    return false;
  }
}

/** Claude Code skips a file that is not JSON. */
function settingsIn(text: string): unknown {
  try {
    return parseJson(text, "settings");
  } catch (error) {
    if (error instanceof XError) return undefined;
    throw error;
  }
}

/** The tools whose calls reach the guard, given the texts of settings files. Later files win. */
export function toolsGuardedBy(texts: readonly string[]): string[] {
  const files = texts.map(settingsIn).filter(isRecord);
  if (files.findLast((settings) => "disableAllHooks" in settings)?.disableAllHooks === true) return [];
  const runsGuard = (handler: unknown): boolean =>
    RUNS_GUARD.test([textAt(handler, "command"), ...listAt(handler, "args")].join(" "));
  const groups = files
    .flatMap(({ hooks }) => listAt(hooks, "PreToolUse"))
    .filter((group) => listAt(group, "hooks").some(runsGuard));
  return GUARDED_TOOLS.filter((tool) => groups.some((group) => matches(textAt(group, "matcher") ?? "", tool)));
}
