import { isRecord } from "@x/core/json";
import type { HookTable } from "../../model/configuration.js";
import {
  advisory,
  anyList,
  boolean,
  filledText,
  map,
  oneOf,
  required,
  table,
  text,
  textList,
  textMap,
  type FieldType,
} from "../../model/field-types.js";
import { HOOK_EVENTS } from "../../model/hook-events.js";
import type { Finding, Project } from "../../model/project.js";
import { fieldOf, fieldsIn, itemsIn, placeOf, textOf, type Setting } from "../../model/setting.js";
import { checkFields, slipFor } from "./fields.js";
import { matcherFault } from "./hook-matchers.js";
import { permissionFault } from "./permissions.js";

const seconds: FieldType = {
  expected: "a number of seconds above 0",
  accepts: (value) => typeof value === "number" && value > 0,
};
const COMMON = { if: text, timeout: seconds, statusMessage: text, once: boolean };
const ASKS_A_MODEL = table({ ...COMMON, prompt: required(filledText), model: text });
const SHELL = { args: textList, async: boolean, asyncRewake: boolean, shell: oneOf("bash", "powershell") };
const HANDLERS = new Map([
  ["command", table({ ...COMMON, command: required(filledText), ...SHELL })],
  ["http", table({ ...COMMON, url: required(filledText), headers: textMap, allowedEnvVars: textList })],
  ["mcp_tool", table({ ...COMMON, server: required(filledText), tool: required(filledText), input: map })],
  ["prompt", ASKS_A_MODEL],
  ["agent", ASKS_A_MODEL],
]);
const ANY_TYPE = oneOf(...HANDLERS.keys());
const GROUP = table({ matcher: text, hooks: required(anyList) });

const invalid = (setting: Setting, message: string, hint: string): Finding => ({
  ruleId: "hook-invalid",
  ...placeOf(setting),
  message,
  hint,
});

function* commandFaults(handler: Setting): Iterable<Finding> {
  const command = fieldOf(handler, "command");
  const written = textOf(command) ?? "";
  if (!command) return;
  if (!fieldOf(handler, "args") && written.includes("${user_config."))
    yield invalid(command, "a hook that runs in a shell cannot use `${user_config.…}`", "Pass the value in `args`.");
  if (fieldOf(handler, "args") && /^[^/\\]*\s[^/\\]*$/.test(written))
    yield invalid(command, `with \`args\`, \`${written}\` is taken for one program's name`, "Move the rest to `args`.");
}

function* handlerFaults(handler: Setting, event: string, { inSkill }: HookTable): Iterable<Finding> {
  const type = textOf(fieldOf(handler, "type"));
  const fields = HANDLERS.get(type ?? "");
  const mayBeNewer = type !== undefined && !slipFor(type, HANDLERS.keys());
  const typeAlone = table({ type: required(mayBeNewer ? advisory(ANY_TYPE) : ANY_TYPE) });
  yield* checkFields("hook-invalid", fields ? `the ${type} hook` : "the hook", handler, fields ?? typeAlone);
  if (!fields) return;
  if (type === "command") yield* commandFaults(handler);
  const known = HOOK_EVENTS.get(event);
  if (known?.refuses.includes(type ?? ""))
    yield invalid(handler, `${event} does not run ${type} hooks`, "Use a command hook, or another event.");

  const [condition, timeout, once] = ["if", "timeout", "once"].map((key) => fieldOf(handler, key));
  if (condition && known && known.matches !== "tool")
    yield invalid(condition, `a hook with \`if\` never runs on ${event}, which has no tool call`, "Remove `if`.");
  else if (condition) yield* permissionFault(condition);
  // 1800 and 3600 are chosen as seconds; 5000 and 30000 are milliseconds by habit.
  if (typeof timeout?.value === "number" && timeout.value >= 1000 && timeout.value % 500 === 0) {
    const message = `\`timeout\` is in seconds, so ${timeout.value} is ${Math.round(timeout.value / 60)} minutes`;
    yield { ruleId: "hook-timeout", ...placeOf(timeout), message, hint: `Did you mean ${timeout.value / 1000}?` };
  }
  if (once?.value === true && !inSkill) {
    const message = "`once` works only in a skill's frontmatter";
    yield { ruleId: "field-ignored", ...placeOf(once), message, hint: "Remove it, and let the script keep count." };
  }
}

function* groupFaults(group: Setting, hooks: HookTable, extraTools: readonly string[]): Iterable<Finding> {
  if (isRecord(group.value) && !fieldOf(group, "hooks")) {
    const hint = 'Write `{ "matcher": …, "hooks": [{ "type": "command", "command": … }] }`.';
    yield invalid(group, `this entry of ${group.key} has no \`hooks\` list, so nothing runs`, hint);
    return;
  }
  yield* checkFields("hook-invalid", `an entry of ${group.key}`, group, GROUP);
  const matcher = fieldOf(group, "matcher");
  const fault = matcher && matcherFault(textOf(matcher) ?? "", group.key, extraTools);
  if (fault) yield { ruleId: "hook-matcher", ...placeOf(matcher), ...fault };
  for (const handler of itemsIn(fieldOf(group, "hooks"))) yield* handlerFaults(handler, group.key, hooks);
}

function unknownEvent(event: Setting): Finding {
  const meant = slipFor(event.key, HOOK_EVENTS.keys());
  const place = { ruleId: "hook-event", ...placeOf(event) } as const;
  if (event.key === "hooks")
    return { ...place, message: "the events are nested in `hooks` twice", hint: "Move them up one level." };
  return meant
    ? { ...place, message: `\`${event.key}\` is no event, so its hooks never run`, hint: `Did you mean \`${meant}\`?` }
    : {
        ...place,
        severity: "warning",
        message: `\`${event.key}\` is not a known event`,
        hint: "Check the name in the hooks reference of your version of Claude Code.",
      };
}

export function* hookFaults({ configuration, config }: Project): Iterable<Finding> {
  for (const hooks of configuration.hooks) {
    for (const event of fieldsIn(hooks.events)) {
      const isKnown = HOOK_EVENTS.has(event.key);
      // A key such as "_comment" stands in for a comment.
      if (!isKnown && /^[a-z]/i.test(event.key)) yield unknownEvent(event);
      if (isKnown && !Array.isArray(event.value))
        yield invalid(event, `\`${event.key}\` must be a list`, 'Write `[{ "hooks": [ … ] }]`.');
      if (isKnown) for (const group of itemsIn(event)) yield* groupFaults(group, hooks, config.extraTools ?? []);
    }
  }
}
