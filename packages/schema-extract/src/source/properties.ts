// The settings of a JVM project: `.properties`, and YAML flattened to the same dotted keys.
import { positionFinder } from "@x/core/text";
import { Pair, parseLines } from "dot-properties";
import { FAILSAFE_SCHEMA, YAMLException, loadAll } from "js-yaml";
import type { Place } from "@x/core/facts";

export interface Setting {
  key: string;
  /** A list is joined by commas. */
  value: string;
  place: Place;
}

/** YAML's aliases can repeat a part without end. */
const MAX_SETTINGS = 100_000;

function readYaml(file: string, text: string): Setting[] {
  const lines = new Map<unknown, number>();
  const documents = loadAll(text, null, {
    schema: FAILSAFE_SCHEMA,
    json: true,
    listener: (event, { line, result }) => {
      if (event === "close" && !lines.has(result)) lines.set(result, line + 1);
    },
  });
  const settings: Setting[] = [];
  const pending = documents.map((value) => ({ path: [] as string[], value }));
  for (const { path, value } of pending) {
    if (typeof value === "string" || Array.isArray(value))
      settings.push({
        key: path.join("."),
        value: [value]
          .flat()
          .filter((item) => typeof item === "string")
          .join(),
        place: { file, line: lines.get(path.at(-1)) ?? 1 },
      });
    else if (typeof value === "object" && value !== null && pending.length < MAX_SETTINGS)
      for (const [key, inner] of Object.entries<unknown>({ ...value }))
        pending.push({ path: [...path, key], value: inner });
  }
  return settings;
}

/** The settings in a file. YAML that is not well formed has none, as for the program that reads it. */
export function readSettings(file: string, text: string): Setting[] {
  if (/\.ya?ml$/.test(file)) {
    try {
      return readYaml(file, text);
    } catch (error) {
      if (error instanceof YAMLException) return [];
      throw error;
    }
  }
  const positionOf = positionFinder(text);
  return parseLines(text, true).flatMap((node) =>
    node instanceof Pair
      ? [{ key: node.key, value: node.value.trim(), place: { file, line: positionOf(node.range[0]).line } }]
      : [],
  );
}

/** Spring takes `ddl-auto`, `ddlAuto` and `ddl_auto` for one key. */
export function relaxed(key: string): string {
  return key.toLowerCase().replace(/[-_]/g, "");
}

/** A value with each `${NAME:default}` at its default. */
export function atDefaults(value: string): string {
  return value.replace(/\$\{[\w.-]+:-?([^{}]*)\}/g, "$1");
}
