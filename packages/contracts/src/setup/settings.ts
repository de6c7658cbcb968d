import { isRecord } from "@x/core/json";
import { SUBSCRIPTIONS } from "../hook/subscriptions.js";
import { EMPTY_JSON, addItem, mapAt, removeAt, wrongShape } from "./json-edit.js";
import { shellCommand, type Launch } from "./launch.js";
import { readUserFile, type PlannedWrite } from "./user-file.js";

export const SHARED_SETTINGS = ".claude/settings.json";
export const LOCAL_SETTINGS = ".claude/settings.local.json";

const RUNS_HOOK = /\bx-contracts(\.js)?["']?\s+hook\b/;

interface InstalledHandler {
  event: string;
  matcher: unknown;
  command: string;
  /** What to remove: the handler, or its group if that has no other. */
  path: (string | number)[];
}

export function hookCommand(launch: Launch, allowCommands: boolean | undefined): string {
  return `${shellCommand(launch, '"$CLAUDE_PROJECT_DIR"')} hook${allowCommands ? " --allow-commands" : ""}`;
}

function installedHandlers(text: string, name: string): InstalledHandler[] {
  return Object.entries(mapAt(text, name, ["hooks"])).flatMap(([event, groups]) => {
    if (!Array.isArray(groups)) throw wrongShape(text, name, ["hooks", event], "a list");
    return groups.flatMap((group: unknown, index) => {
      const { matcher, hooks } = isRecord(group) ? group : {};
      const handlers: unknown[] = Array.isArray(hooks) ? hooks : [];
      return handlers.flatMap((handler, place) => {
        const command = isRecord(handler) ? String(handler.command) : "";
        const path = ["hooks", event, index, ...(handlers.length > 1 ? ["hooks", place] : [])];
        return RUNS_HOOK.test(command) ? [{ event, matcher, command, path }] : [];
      });
    });
  });
}

/** Makes our handlers in one settings file those of `command`, or takes them out when there is none. */
export function planSettings(root: string, name: string, command: string | undefined): PlannedWrite {
  const file = readUserFile(root, name);
  const before = file.text?.trim() ? file.text : EMPTY_JSON;
  const wanted = command === undefined ? [] : SUBSCRIPTIONS;
  const fits = (handler: InstalledHandler, { event, matcher }: (typeof SUBSCRIPTIONS)[number]): boolean =>
    handler.event === event && handler.matcher === matcher && handler.command === command;
  const installed = installedHandlers(before, name);
  const missing = wanted
    .filter((subscription) => !installed.some((handler) => fits(handler, subscription)))
    .map(({ event, matcher }) => ({ event, group: { matcher, hooks: [{ type: "command", command }] } }));

  let text = missing.reduce((edited, { event, group }) => addItem(edited, ["hooks", event], group), before);
  for (;;) {
    const stale = installedHandlers(text, name).find((handler) => !wanted.some((each) => fits(handler, each)));
    if (!stale) break;
    const shorter = removeAt(text, stale.path);
    if (shorter === text) throw wrongShape(text, name, ["hooks"], "there once, with each event once");
    text = shorter;
  }
  if (text === before) return { file, text: file.text };
  // Of two keys with one name only the last counts, and the handlers went into the first.
  if (installedHandlers(text, name).length < wanted.length)
    throw wrongShape(before, name, ["hooks"], "there once, with each event once");
  const events = missing.map(({ event, group: { matcher } }) => `  on ${event}${matcher ? ` of ${matcher}` : ""}`);
  return {
    file,
    text: text === EMPTY_JSON ? undefined : text,
    added: missing.length > 0 ? [command, ...events].join("\n") : undefined,
  };
}
