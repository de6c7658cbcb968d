import { isRecord } from "@x/core/json";
import {
  advisory,
  boolean,
  filledText,
  map,
  oneOf,
  permissionMode,
  required,
  table,
  text,
  textList,
} from "../../model/field-types.js";
import { HOOK_EVENTS } from "../../model/hook-events.js";
import type { Finding, Project } from "../../model/project.js";
import { fieldOf, fieldsIn, itemsIn, placeOf, type Setting } from "../../model/setting.js";
import { checkFields } from "./fields.js";
import { permissionFault } from "./permissions.js";

/** The keys that decide what runs and what is allowed. Claude Code has many more, which are left alone. */
const SETTINGS = table({
  hooks: map,
  permissions: map,
  env: map,
  model: text,
  statusLine: map,
  disableAllHooks: boolean,
  enabledPlugins: map,
  extraKnownMarketplaces: map,
  enableAllProjectMcpServers: boolean,
  enabledMcpjsonServers: textList,
  disabledMcpjsonServers: textList,
});
const RULE_LISTS = ["allow", "ask", "deny"];
const SECTIONS = new Map([
  [
    "permissions",
    table({
      allow: textList,
      ask: textList,
      deny: textList,
      additionalDirectories: textList,
      defaultMode: advisory(permissionMode),
    }),
  ],
  ["statusLine", table({ type: required(oneOf("command")), command: required(filledText) })],
]);

function misplaced(setting: Setting): Finding | undefined {
  const { key } = setting;
  const section = HOOK_EVENTS.has(key) ? "hooks" : RULE_LISTS.includes(key) ? "permissions" : undefined;
  if (section) {
    const message = `\`${key}\` does nothing outside \`${section}\``;
    return { ruleId: "settings-invalid", ...placeOf(setting), message, hint: `Move it into \`${section}\`.` };
  }
  if (key !== "mcpServers" || setting.children.size === 0) return undefined;
  const message = "MCP servers are not read from a settings file";
  return { ruleId: "field-ignored", ...placeOf(setting), message, hint: "Move `mcpServers` to .mcp.json." };
}

export function* settingsFaults({ configuration, config }: Project): Iterable<Finding> {
  for (const settings of configuration.settings) {
    yield* checkFields("settings-invalid", "the settings", settings, SETTINGS);
    for (const setting of fieldsIn(settings)) {
      const fields = SECTIONS.get(setting.key);
      if (fields && isRecord(setting.value))
        yield* checkFields("settings-invalid", `\`${setting.key}\``, setting, fields);
      const finding = misplaced(setting);
      if (finding) yield finding;
    }
    const rules = RULE_LISTS.flatMap((list) => itemsIn(fieldOf(fieldOf(settings, "permissions"), list)));
    for (const rule of rules) yield* permissionFault(rule, config.extraTools);
  }
}
