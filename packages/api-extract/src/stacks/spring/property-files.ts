import { parseLines } from "dot-properties";
import { FAILSAFE_SCHEMA, loadAll } from "js-yaml";

/** One document of a settings file. */
export type Properties = Map<string, string>;

const relaxed = (key: string): string => key.replace(/[-_]/g, "").toLowerCase();

/** A key spelt like `context-path` also finds `contextPath` and `context_path`. Any other spelling finds only itself. */
export function propertyIn(properties: Properties, key: string): string | undefined {
  if (properties.has(key) || /[A-Z_]/.test(key)) return properties.get(key);
  return [...properties].find(([written]) => relaxed(written) === relaxed(key))?.[1];
}

function readProperties(text: string): Properties[] {
  return text.split(/^[#!]---$/m).map((document) => {
    const pairs = parseLines(document).filter((line) => Array.isArray(line));
    return new Map(pairs.map(([key = "", value = ""]) => [key, value.trim()]));
  });
}

/** Aliases can make a small file stand for a vast tree. */
const MAX_ENTRIES = 100_000;

function flatten(document: unknown): Properties {
  const properties: Properties = new Map();
  const pending: [string, unknown][] = [["", document]];
  for (const [key, node] of pending) {
    if (pending.length > MAX_ENTRIES) throw new Error("it has too many entries");
    if (typeof node === "string" || node === null) properties.set(key, node ?? "");
    else if (Array.isArray(node)) properties.set(key, node.filter((item) => typeof item === "string").join(","));
    else for (const [name, child] of Object.entries(node ?? {})) pending.push([key ? `${key}.${name}` : name, child]);
  }
  return properties;
}

/** The documents of a `.properties` or YAML file. Throws when the YAML is malformed. */
export function readPropertyFile(path: string, text: string): Properties[] {
  // Maven fills in `@name@` when it builds; until then it is a setting like any other, and not valid YAML.
  const filled = text.replace(/(?<=[\s=:'"])@([\w.-]+)@/g, "$${$1}");
  if (path.endsWith(".properties")) return readProperties(filled);
  return loadAll(filled, undefined, { schema: FAILSAFE_SCHEMA, json: true }).map(flatten);
}
