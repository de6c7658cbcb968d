import { posix } from "node:path";
import type { Configuration, DeclaredPath } from "../model/configuration.js";
import { fieldOf, itemsIn, oneOrMany, textOf, type Setting } from "../model/setting.js";
import type { Reader } from "./reader.js";
import { readJsonSettings } from "./settings.js";

const MANIFEST = /(^|\/)\.claude-plugin\/(plugin|marketplace)\.json$/;
const PATH_KEYS = ["commands", "agents", "skills", "hooks", "mcpServers", "lspServers", "outputStyles", "workflows"];

export interface Plugins extends Pick<Configuration, "plugins" | "marketplaces" | "paths"> {
  manifests: string[];
  roots: Set<string>;
  /** The files and folders that manifests name as commands or agents. */
  declared: Map<string, { kind: "command" | "agent"; home: string }>;
}

/** Reads the plugins that manifests and marketplaces declare, and looks up their paths. */
export function readPlugins(reader: Reader, files: readonly string[]): Plugins {
  const manifests = files.filter((path) => MANIFEST.test(path));
  const read: Plugins = { manifests, roots: new Set(), declared: new Map(), plugins: [], marketplaces: [], paths: [] };

  const locate = (written: Setting, home: string, isBareName?: boolean): DeclaredPath => {
    const path = posix.join(home, textOf(written) ?? "").replace(/\/$/, "");
    const declared = { written, home, path, found: reader.kind(path), isBareName };
    read.paths.push(declared);
    return declared;
  };

  const addPlugin = (fields: Setting, home: string | undefined, isEntry: boolean): void => {
    read.plugins.push({ fields, home, isEntry });
    if (home === undefined) return;
    read.roots.add(home);
    for (const written of PATH_KEYS.flatMap((key) => oneOrMany(fieldOf(fields, key)))) {
      // A bundle of MCP servers may be given by its address.
      if (typeof written.value !== "string" || /^https?:/.test(written.value)) continue;
      const { path, found } = locate(written, home);
      if (found && written.key === "commands") read.declared.set(path, { kind: "command", home });
      if (found && written.key === "agents") read.declared.set(path, { kind: "agent", home });
    }
  };

  const addMarketplace = (marketplace: Setting, home: string): void => {
    read.marketplaces.push(marketplace);
    const pluginRoot = textOf(fieldOf(fieldOf(marketplace, "metadata"), "pluginRoot"));
    for (const entry of itemsIn(fieldOf(marketplace, "plugins"))) {
      const source = fieldOf(entry, "source");
      const written = textOf(source);
      const isBareName = pluginRoot !== undefined && /^[^/.][^/]*$/.test(written ?? "");
      const base = isBareName ? posix.join(home, pluginRoot) : home;
      const local = source && written !== undefined ? locate(source, base, isBareName) : undefined;
      addPlugin(entry, local?.found === "folder" && !local.path.startsWith("..") ? local.path : undefined, true);
    }
  };

  for (const file of manifests) {
    const home = posix.dirname(posix.dirname(file));
    const isPlugin = file.endsWith("/plugin.json");
    if (isPlugin) read.roots.add(home);
    const manifest = readJsonSettings(reader, file, "manifest-invalid");
    if (manifest && isPlugin) addPlugin(manifest, home, false);
    else if (manifest) addMarketplace(manifest, home);
  }
  return read;
}
