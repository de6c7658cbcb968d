// The history that a Flyway configuration describes: its locations together, under its naming and its placeholders.
import { posix } from "node:path";
import { groupBy } from "@x/core/collections";
import type { FoundHistory, UnreadStep } from "../../history/history.js";
import { FLYWAY_DEFAULTS, flywaySteps, isFlywayName, type FlywayOptions } from "../../migrations/tools/flyway.js";
import { dialectNamed } from "../../source/dialect.js";
import { atDefaults, readSettings, relaxed, type Setting } from "../../source/properties.js";
import type { Sources } from "../../source/sources.js";

const OPTION = /^(?:spring\.|quarkus\.)?flyway\.(?:datasources\.default\.)?(.+?)(?:\[\d+\])?$/;
/** Options that change which SQL runs, in ways that the files do not show. */
const NOT_MODELLED =
  /^(cherrypick|skipexecutingmigrations|callbacks|callbacklocations|resolvers|skipdefaultresolvers|javamigrations)$/;
const MODELLED =
  /^(locations|target|schemas|defaultschema|skipdefaultcallbacks|initsqls?|placeholder.*|\w*migration(prefix|separator|suffixes))$/;

/** The Flyway options of one module. A profile's file counts only for what the main file leaves out, and only production's. */
function optionsIn(configurations: readonly { file: string; text: string }[]): Map<string, Setting> {
  const options = new Map<string, Setting>();
  const isMain = ({ file }: { file: string }): boolean => !posix.basename(file).includes("-");
  const read = [...configurations.filter(isMain), ...configurations.filter(({ file }) => /-prod\w*\.\w+$/.test(file))];
  for (const setting of read.flatMap(({ file, text }) => readSettings(file, text))) {
    const written = OPTION.exec(setting.key)?.[1] ?? "";
    const key = written.startsWith("placeholders.") ? written : relaxed(written);
    const value = atDefaults(setting.value);
    const known = options.get(key);
    if (known && setting.key.endsWith("]")) known.value += `,${value}`;
    else if (!known && (MODELLED.test(key) || NOT_MODELLED.test(key))) options.set(key, { ...setting, value });
  }
  return options;
}

/** Whether a file lies in a location. One on the class path may be in any module. */
function isIn(location: string, home: string, file: string): boolean {
  const path = location.replace(/^\w+\*?:/, "").replace(/^\.?\/|\/$/g, "");
  if (location.startsWith("filesystem:"))
    return [home, "."].some((base) => file.startsWith(`${posix.join(base, path)}/`));
  return ["resources", "java", "kotlin"].some((root) => `/${file}`.includes(`/${root}/${path}/`));
}

function historyOf(
  sources: Sources,
  home: string,
  options: Map<string, Setting>,
  files: readonly string[],
  vendor: string,
): FoundHistory[] {
  const { workspace } = sources;
  const option = (key: string): string | undefined => options.get(key)?.value;
  const list = (key: string, fallback: string): string[] => (option(key) ?? fallback).split(/\s*,\s*/);
  const locations = list("locations", "db/migration").map((location) => location.replace("{vendor}", vendor));
  const located = locations.map((location) => {
    const anywhere = files.filter((file) => isIn(location, home, file));
    const local = anywhere.filter((file) => sources.homeOf(file) === home);
    return local.length > 0 ? local : anywhere;
  });
  const held = [...new Set(located.flat())];
  const scripts = held.filter((file) => list("sqlmigrationsuffixes", ".sql").some((suffix) => file.endsWith(suffix)));
  const [first] = scripts;
  if (first === undefined) return [];

  const placeholders = [...options].flatMap(([key, { value }]) => {
    const name = /^placeholders\.(.+)/.exec(key)?.[1];
    const marker = `${option("placeholderprefix") ?? "${"}${name}${option("placeholdersuffix") ?? "}"}`;
    return name === undefined || option("placeholderreplacement") === "false" ? [] : [{ marker, value }];
  });
  const fill = (text: string): string =>
    placeholders.reduce((filled, { marker, value }) => filled.replaceAll(marker, () => value), text);
  const naming: FlywayOptions = {
    prefix: option("sqlmigrationprefix") ?? FLYWAY_DEFAULTS.prefix,
    baselinePrefix: option("baselinemigrationprefix") ?? FLYWAY_DEFAULTS.baselinePrefix,
    repeatablePrefix: option("repeatablesqlmigrationprefix") ?? FLYWAY_DEFAULTS.repeatablePrefix,
    separator: option("sqlmigrationseparator") ?? FLYWAY_DEFAULTS.separator,
    target: /^\d[\d._]*/.exec(option("target") ?? "")?.[0],
    skipsCallbacks: option("skipdefaultcallbacks") === "true",
  };
  const readable = scripts.flatMap((path) => {
    const text = workspace.read(path);
    return text === undefined ? [] : [{ path, name: posix.basename(path), text: fill(text) }];
  });
  const steps = flywaySteps(
    { files: readable, others: held.filter((file) => !scripts.includes(file) && isFlywayName(file)), workspace },
    naming,
  );
  if (steps.length === 0) return [];

  const initial = options.get("initsql") ?? options.get("initsqls");
  const isUnknown = (key: string, value: string): boolean =>
    (NOT_MODELLED.test(key) && value !== "false") ||
    (key === "locations" && /[*?$]/.test(value.replaceAll("classpath*", "")));
  const gaps: UnreadStep[] = [
    ...[...options]
      .filter(([key, { value }]) => isUnknown(key, value))
      .map(([, { key, place }]) => ({ reason: `the setting ${key} is not followed`, ...place })),
    ...scripts
      .filter((file) => workspace.read(file) === undefined)
      .map((file) => ({ reason: "it cannot be read as text", file })),
  ];
  const folders = scripts.map((file) => posix.dirname(file));
  const schema = option("defaultschema") ?? list("schemas", "")[0];
  return [
    {
      path: folders.filter((folder) => first.startsWith(`${folder}/`)).sort()[0] ?? posix.dirname(first),
      tool: "flyway",
      dialect: dialectNamed(vendor),
      defaultSchema: schema && !schema.includes("$") ? schema : undefined,
      steps: [
        ...(initial ? [{ text: initial.value, ...initial.place }] : []),
        ...steps,
        ...gaps.map((gap) => ({ ...gap, tables: "all" as const })),
      ],
      claimed: held,
      strays: readable.filter(({ path }) => !steps.some(({ file }) => file === path)).map(({ path }) => path),
    },
  ];
}

export function configuredHistories(
  sources: Sources,
  configurations: readonly { file: string; text: string }[],
  files: readonly string[],
): FoundHistory[] {
  const histories = [...groupBy(configurations, ({ file }) => sources.homeOf(file))].flatMap(([home, members]) => {
    const options = optionsIn(members);
    if (options.size === 0) return [];
    // Spring Boot puts the database's name in the place of `{vendor}`, so each folder there is a history.
    const parent = /([^,:]*)\{vendor\}/.exec(options.get("locations")?.value ?? "")?.[1]?.trim();
    const vendors =
      parent === undefined ? [""] : files.flatMap((file) => /^(\w+)\//.exec(file.split(parent)[1] ?? "")?.[1] ?? []);
    const known = [...new Set(vendors)].filter((vendor) => vendor === "" || dialectNamed(vendor));
    return known.flatMap((vendor) => historyOf(sources, home, options, files, vendor));
  });
  // Several modules may run one library's migrations.
  return histories.filter(
    ({ path, dialect }, position) =>
      histories.findIndex((other) => other.path === path && other.dialect === dialect) === position,
  );
}
