import { posix } from "node:path";
import { isRecord } from "@x/core/json";
import type { DeclaredPath, PluginDefinition } from "../../model/configuration.js";
import {
  advisory,
  anyList,
  boolean,
  filledText,
  isText,
  map,
  oneOf,
  required,
  table,
  text,
  textList,
  textOrList,
  type FieldType,
} from "../../model/field-types.js";
import type { Finding, Project } from "../../model/project.js";
import { fieldOf, itemsIn, placeOf, textOf, type Setting } from "../../model/setting.js";
import { checkFields } from "./fields.js";

const name = required({ expected: "a name with no spaces", accepts: (value) => isText(value) && /^\S+$/.test(value) });
const person: FieldType = {
  expected: "a map with a `name`",
  accepts: (value) => isRecord(value) && isText(value.name),
};
const address: FieldType = { expected: "a URL", accepts: (value) => isText(value) && URL.canParse(value) };
const pathsOrMap: FieldType = {
  expected: "a path, a list or a map",
  accepts: (value) => isText(value) || Array.isArray(value) || isRecord(value),
};
const PLUGIN_FIELDS = {
  name,
  displayName: text,
  version: text,
  description: text,
  repository: text,
  license: text,
  author: person,
  homepage: address,
  keywords: textList,
  defaultEnabled: boolean,
  userConfig: map,
  skills: textOrList,
  agents: textOrList,
  outputStyles: textOrList,
  workflows: textOrList,
  commands: pathsOrMap,
  hooks: pathsOrMap,
  mcpServers: pathsOrMap,
  lspServers: pathsOrMap,
};
const source = required({ expected: "a path or a map", accepts: (value) => isText(value) || isRecord(value) });
const PLUGIN = table(PLUGIN_FIELDS);
const ENTRY = table({ ...PLUGIN_FIELDS, source, category: text, tags: textList, strict: boolean });
const MARKETPLACE = table({ name, owner: required(person), plugins: required(anyList), metadata: map });
const needs = (...keys: string[]): Map<string, FieldType> => new Map(keys.map((key) => [key, required(filledText)]));
const SOURCES = new Map([
  ["github", needs("repo")],
  ["url", needs("url")],
  ["git-subdir", needs("url", "path")],
  ["npm", needs("package")],
  ["archive", needs("url")],
  ["command", needs("command")],
]);
const ANY_SOURCE = table({ source: required(advisory(oneOf(...SOURCES.keys()))) });
const COMPONENT_KEYS = ["commands", "agents", "skills", "hooks", "outputStyles"];

const invalid = (setting: Setting, message: string, hint: string): Finding => ({
  ruleId: "manifest-invalid",
  ...placeOf(setting),
  message,
  hint,
});

function pathFault({ written, path, found, isBareName }: DeclaredPath): Finding | undefined {
  const { key } = written;
  const given = textOf(written) ?? "";
  const fault = (reason: string, hint: string): Finding => ({
    ...invalid(written, `\`${given}\` ${reason}`, hint),
    target: path,
  });
  if (given.split("/").includes(".."))
    return fault("leaves its folder, and is refused", "Move the file inside, or link to it from there.");
  if (key === "source" && given.includes(":"))
    return fault("is not a path", 'Write a remote source as a map, such as `{ "source": "url", "url": … }`.');
  if (!found) return fault("does not exist", `Correct the path or remove it; it stands for ${path}.`);
  if (!given.startsWith("./") && !isBareName && !(given === "." && (key === "skills" || key === "source")))
    return fault("does not start with `./`, so the plugin is refused", `Write \`./${given}\`.`);
  if (key === "agents" && !given.endsWith(".md"))
    return fault("is not a Markdown file", "List each subagent's file, or leave `agents` out to load `agents/`.");
  if (key === "skills" && found === "file") return fault("is not a folder", `Write \`${posix.dirname(given)}\`.`);
  return key === "hooks" && found === "folder" ? fault("is not a JSON file", "Name the file in it.") : undefined;
}

function* entryFaults(
  { fields, home }: PluginDefinition,
  manifests: ReadonlyMap<string | undefined, Setting>,
): Iterable<Finding> {
  const remote = fieldOf(fields, "source");
  if (isRecord(remote?.value)) {
    const wanted = SOURCES.get(textOf(fieldOf(remote, "source")) ?? "");
    yield* checkFields("manifest-invalid", "the plugin's source", remote, wanted ?? ANY_SOURCE);
  }
  const strict = fieldOf(fields, "strict");
  const manifest = manifests.get(home);
  const declares = (holder: Setting | undefined): boolean => COMPONENT_KEYS.some((key) => fieldOf(holder, key));
  if (strict?.value === false && declares(fields) && declares(manifest)) {
    const message = `with \`strict: false\` this entry is the whole plugin, but ${manifest?.file} declares components too`;
    yield invalid(strict, message, "Remove `strict`, or the components of one of the two.");
  }
}

function* repeatedNames(marketplace: Setting): Iterable<Finding> {
  const seen = new Set<unknown>();
  for (const entry of itemsIn(fieldOf(marketplace, "plugins"))) {
    const named = fieldOf(entry, "name");
    if (named && seen.has(named.value)) {
      const message = `\`${textOf(named)}\` is also the name of an earlier plugin of this marketplace`;
      yield { ruleId: "name-duplicate", ...placeOf(named), message, hint: "Rename or remove one of the two." };
    }
    seen.add(named?.value);
  }
}

export function* manifestFaults({ configuration: { plugins, marketplaces, paths } }: Project): Iterable<Finding> {
  const manifests = new Map(plugins.filter(({ isEntry }) => !isEntry).map(({ home, fields }) => [home, fields]));
  for (const marketplace of marketplaces) {
    yield* checkFields("manifest-invalid", "the marketplace", marketplace, MARKETPLACE);
    yield* repeatedNames(marketplace);
  }
  for (const plugin of plugins) {
    yield* checkFields("manifest-invalid", "the plugin", plugin.fields, plugin.isEntry ? ENTRY : PLUGIN);
    if (plugin.isEntry) yield* entryFaults(plugin, manifests);
  }
  yield* paths.flatMap((path) => pathFault(path) ?? []);
}
