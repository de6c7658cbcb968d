import { posix } from "node:path";
import { isRecord } from "@x/core/json";
import { emptyConfiguration, handlersOf, type Configuration, type Owner } from "../model/configuration.js";
import type { Component } from "../model/project.js";
import type { RuleId } from "../model/rule-ids.js";
import { fieldOf, fieldsIn, itemsIn, oneOrMany, placeOf, textOf, type Setting } from "../model/setting.js";
import type { Plugins } from "./plugins.js";
import type { Reader } from "./reader.js";
import { frontmatterSetting, readJsonSettings } from "./settings.js";

const SETTINGS_NAME = /(^|\/)settings(\.local)?\.json$/;

function ownerOf({ scope, home }: Component, rootIsClaudeFolder: boolean): Owner {
  if (scope !== "project") return { scope, folder: home };
  return { scope, folder: home === "." && rootIsClaudeFolder ? ".." : posix.dirname(home) };
}

/** Gathers hooks and servers from wherever they may be written. Each file is read once. */
class ConfigurationReader {
  readonly found: Configuration = emptyConfiguration();

  constructor(private readonly reader: Reader) {}

  private open(file: string, ruleId: RuleId): Setting | undefined {
    if (this.found.files.has(file)) return undefined;
    this.found.files.set(file, "settings");
    return readJsonSettings(this.reader, file, ruleId);
  }

  private addHooks(events: Setting | undefined, owner: Owner, inSkill: boolean = false): void {
    if (isRecord(events?.value)) this.found.hooks.push({ ...owner, events, inSkill });
  }

  private addServers(servers: Setting | undefined, owner: Owner): void {
    for (const definition of fieldsIn(servers)) this.found.servers.push({ ...owner, definition });
  }

  settingsFile(file: string): void {
    const settings = this.open(file, "settings-invalid");
    if (!settings) return;
    this.found.settings.push(settings);
    this.addHooks(fieldOf(settings, "hooks"), settingsOwner(file));
  }

  hooksFile(file: string, owner: Owner): void {
    const content = this.open(file, "hook-invalid");
    const events = fieldOf(content, "hooks");
    this.addHooks(events, owner);
    if (!content || isRecord(events?.value) || (!events && fieldOf(content, "modules"))) return;
    this.reader.problems.push({
      ruleId: "hook-invalid",
      ...placeOf(events ?? content),
      message: "a plugin's hooks file needs a map of events under `hooks`",
      hint: 'Write `{ "hooks": { "<event>": [ … ] } }`.',
    });
  }

  serversFile(file: string, owner: Owner): void {
    const content = this.open(file, "mcp-invalid");
    const wrapped = fieldOf(content, "mcpServers");
    // Only a plugin may leave the wrapper out.
    const servers = wrapped ?? (owner.scope === "plugin" ? content : undefined);
    this.addServers(servers, owner);
    if (!content || isRecord(servers?.value) || content.children.size === 0) return;
    this.reader.problems.push({
      ruleId: "mcp-invalid",
      ...placeOf(wrapped ?? content),
      message: "the file needs a map of servers under `mcpServers`",
      hint: 'Write `{ "mcpServers": { "<name>": { … } } }`.',
    });
  }

  plugins({ manifests, roots, plugins, marketplaces, paths }: Plugins): void {
    Object.assign(this.found, { plugins, marketplaces, paths });
    for (const file of manifests) this.found.files.set(file, "manifest");
    for (const folder of roots) {
      const [hooks, servers] = [posix.join(folder, "hooks/hooks.json"), posix.join(folder, ".mcp.json")];
      if (this.reader.kind(hooks) === "file") this.hooksFile(hooks, { scope: "plugin", folder });
      if (this.reader.kind(servers) === "file") this.serversFile(servers, { scope: "plugin", folder });
    }
    for (const { written, path, found, home } of paths) {
      if (found !== "file" || !path.endsWith(".json") || path.startsWith("../")) continue;
      if (written.key === "hooks") this.hooksFile(path, { scope: "plugin", folder: home });
      if (written.key === "mcpServers") this.serversFile(path, { scope: "plugin", folder: home });
    }
    for (const { fields, home } of plugins) {
      const owner: Owner = { scope: home === undefined ? "loose" : "plugin", folder: home ?? "." };
      for (const inline of oneOrMany(fieldOf(fields, "hooks"))) this.addHooks(inline, owner);
      for (const inline of oneOrMany(fieldOf(fields, "mcpServers"))) this.addServers(inline, owner);
    }
  }

  frontmatter(component: Component): void {
    // A plugin's subagent ignores both fields, which `field-ignored` reports.
    if (component.kind === "agent" && component.scope === "plugin") return;
    const owner = ownerOf(component, this.reader.isClaudeFolder);
    this.addHooks(frontmatterSetting(component, "hooks"), owner, component.kind !== "agent");
    if (component.kind !== "agent") return;
    for (const inline of itemsIn(frontmatterSetting(component, "mcpServers"))) this.addServers(inline, owner);
  }
}

function settingsOwner(file: string): Owner {
  return { scope: "project", folder: posix.join(file, "../..") };
}

/** Reads the settings, hooks and MCP servers among the listed files, of the plugins and in frontmatter. */
export async function readConfiguration(
  reader: Reader,
  listed: readonly string[],
  plugins: Plugins,
  components: readonly Component[],
): Promise<Configuration> {
  const gathered = new ConfigurationReader(reader);
  gathered.plugins(plugins);
  for (const file of listed.filter((path) => path.endsWith(".json"))) {
    const folder = posix.dirname(file);
    const inClaudeFolder = folder === "." ? reader.isClaudeFolder : posix.basename(folder) === ".claude";
    if (inClaudeFolder && SETTINGS_NAME.test(file)) gathered.settingsFile(file);
    // Deeper down, and outside a plugin, either form of the file may be meant.
    const scope = folder === "." || reader.kind(`${folder}/.claude`) ? "project" : undefined;
    if (scope && posix.basename(file) === ".mcp.json") gathered.serversFile(file, { scope, folder });
  }
  for (const component of components) gathered.frontmatter(component);

  const { found } = gathered;
  const launches = [
    ...found.hooks.flatMap((table) =>
      handlersOf(table)
        .filter((handler) => textOf(fieldOf(handler, "type")) === "command")
        .map((holder) => ({ holder, owner: table, hasShell: !fieldOf(holder, "args") })),
    ),
    ...found.servers.map((server) => ({ holder: server.definition, owner: server, hasShell: false })),
    ...found.settings.flatMap((settings) =>
      oneOrMany(fieldOf(settings, "statusLine")).map((holder) => ({
        holder,
        owner: settingsOwner(settings.file),
        hasShell: true,
      })),
    ),
  ];
  return launches.length === 0 ? found : { ...found, ...(await import("./scripts.js")).findScripts(reader, launches) };
}
