// What reading yields of the files that configure Claude Code: settings, hooks, MCP servers and manifests.
import { fieldOf, fieldsIn, itemsIn, type Setting } from "./setting.js";

export type PathKind = "file" | "folder" | undefined;

/** The project or plugin on whose behalf something runs. */
export interface Owner {
  scope: "project" | "plugin" | "loose";
  /** The project's or the plugin's root. */
  folder: string;
}

/** A map from events to matcher groups. */
export interface HookTable extends Owner {
  events: Setting;
  inSkill: boolean;
}

/** One MCP server, under its name. */
export interface Server extends Owner {
  definition: Setting;
}

/** A `plugin.json`, or an entry of a marketplace. */
export interface PluginDefinition {
  fields: Setting;
  isEntry: boolean;
  /** Undefined for an entry that is fetched from elsewhere. */
  home?: string;
}

/** A path in a manifest. */
export interface DeclaredPath {
  /** Its key says what the path is for, as `agents` or `source` do. */
  written: Setting;
  /** The folder that it is relative to. */
  home: string;
  path: string;
  found: PathKind;
  /** A marketplace's `source` with no `./`, which `metadata.pluginRoot` allows. */
  isBareName?: boolean;
}

/** A file that a hook, an MCP server or the status line runs. */
export interface ScriptUse {
  command: Setting;
  written: string;
  path: string;
  state: "ready" | "missing" | "not-executable" | "mode-unknown" | "not-built" | "outside-plugin" | "not-anchored";
  /** The command tests for a file, or has a fallback. */
  isOptional: boolean;
}

export interface Configuration {
  /** Every file that was read, with its kind in the graph. */
  files: Map<string, "settings" | "manifest">;
  settings: Setting[];
  hooks: HookTable[];
  servers: Server[];
  plugins: PluginDefinition[];
  marketplaces: Setting[];
  paths: DeclaredPath[];
  scripts: ScriptUse[];
  /** Shell commands in which a folder's placeholder stands outside quotes. */
  unquoted: { command: Setting; placeholder: string }[];
}

export function handlersOf({ events }: HookTable): Setting[] {
  return fieldsIn(events)
    .flatMap(itemsIn)
    .flatMap((group) => itemsIn(fieldOf(group, "hooks")));
}

export function emptyConfiguration(): Configuration {
  const lists = { settings: [], hooks: [], servers: [], plugins: [], marketplaces: [], paths: [] };
  return { files: new Map(), ...lists, scripts: [], unquoted: [] };
}
