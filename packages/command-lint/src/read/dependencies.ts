import { posix } from "node:path";
import { closestWord } from "@x/core/suggest";
import { handlersOf, type Configuration } from "../model/configuration.js";
import { asBoolean } from "../model/field-types.js";
import type { Component, Finding, Reference } from "../model/project.js";
import { fieldOf, itemsIn, oneOrMany, placeOf, textOf, type Setting } from "../model/setting.js";
import { textField } from "./frontmatter.js";
import { frontmatterSetting } from "./settings.js";

const BUILT_IN_AGENTS = ["general-purpose", "Explore", "Plan", "claude", "statusline-setup", "claude-code-guide"];

function namesOf({ file, kind, frontmatter }: Component): string[] {
  const byPlace = kind === "skill" ? posix.basename(posix.dirname(file)) : posix.basename(file, ".md");
  return [textField(frontmatter, "name") ?? byPlace, byPlace];
}

/** Resolves the skills, subagents and MCP servers that are asked for by name. */
export function namedDependencies(
  components: readonly Component[],
  { servers, hooks, settings, plugins }: Configuration,
): { references: Reference[]; problems: Finding[] } {
  const references: Reference[] = [];
  const problems: Finding[] = [];
  const definedBy = (wanted: (component: Component) => boolean): Map<string, string> =>
    new Map(components.filter(wanted).flatMap((one) => namesOf(one).map((name) => [name, one.file] as const)));
  const defined = {
    skill: definedBy(({ kind }) => kind !== "agent"),
    subagent: definedBy(({ kind }) => kind === "agent"),
    "MCP server": new Map(servers.map(({ definition }) => [definition.key, definition.file])),
  };
  const pluginNames = new Set(plugins.flatMap(({ fields, home }) => (home ? textOf(fieldOf(fields, "name")) : [])));
  const byFile = new Map(components.map((component) => [component.file, component]));

  const resolve = (use: Setting, written: string, kind: keyof typeof defined, nearby?: string): string | undefined => {
    const [name = "", plugin] = written.split(":").reverse();
    // A plugin that is not in this repository may define anything.
    if (plugin !== undefined && !pluginNames.has(plugin)) return undefined;
    const to = nearby !== undefined && byFile.has(nearby) ? nearby : defined[kind].get(name);
    if (to !== undefined) {
      references.push({ from: use.file, to, start: use.at, end: use.at, isPreloaded: kind === "skill" });
      return to;
    }
    const near = closestWord(name, defined[kind].keys());
    problems.push({
      ruleId: "name-undefined",
      ...placeOf(use),
      target: written,
      message: `nothing in this repository defines the ${kind} \`${written}\``,
      hint: near ? `Did you mean \`${near}\`?` : "Define it or remove the name, unless each user is to install it.",
    });
    return undefined;
  };

  const preload = (agent: Component, use: Setting, name: string): void => {
    const file = resolve(use, name, "skill", posix.join(agent.home, "skills", name, "SKILL.md"));
    if (!asBoolean(byFile.get(file ?? "")?.frontmatter.fields.get("disable-model-invocation")?.value)) return;
    const message = `\`${name}\` sets \`disable-model-invocation\`, so a subagent cannot preload it`;
    const hint = `Remove that field from ${file}, or the name from this list.`;
    problems.push({ ruleId: "field-ignored", ...placeOf(use), target: file, message, hint });
  };

  const serverUses = [
    ...hooks.flatMap(handlersOf).flatMap((handler) => fieldOf(handler, "server") ?? []),
    ...settings.flatMap((file) => itemsIn(fieldOf(file, "enabledMcpjsonServers"))),
  ];
  for (const component of components) {
    const field = (key: string): Setting[] => oneOrMany(frontmatterSetting(component, key));
    if (component.kind === "agent") {
      for (const use of field("skills"))
        for (const name of textOf(use)?.match(/[^\s,]+/g) ?? []) preload(component, use, name);
      if (component.scope !== "plugin") serverUses.push(...field("mcpServers"));
    } else if (textField(component.frontmatter, "context") === "fork") {
      for (const use of field("agent"))
        if (typeof use.value === "string" && !BUILT_IN_AGENTS.includes(use.value)) resolve(use, use.value, "subagent");
    }
  }
  for (const use of serverUses) if (typeof use.value === "string") resolve(use, use.value, "MCP server");
  return { references, problems };
}
