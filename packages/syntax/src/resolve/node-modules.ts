import { posix } from "node:path";
import { memoize } from "@x/core/collections";
import { foldersAbove, parentOf, type Lookup, type Workspace } from "@x/core/files";
import { isRecord, parseJson } from "@x/core/json";
import { languageOf } from "../language.js";

const EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.ts", ".vue"];
/** Aliases that bundlers and Nuxt or SvelteKit set up without a checked-in tsconfig, and where they usually lead. */
const CONVENTIONAL_ALIASES: [RegExp, string[]][] = [
  [/^(@@?|~~?)\//, ["src", ".", "app"]],
  [/^\$lib(\/|$)/, ["src/lib"]],
  [/^(?=src\/)/, ["."]],
];

/** A pattern with at most one `*`, and the root-relative patterns that it stands for. */
type Alias = [pattern: string, targets: string[]];

/** The paths in a value of package.json's `exports` or `imports`, whatever its conditions. */
function targetsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(targetsIn) : [];
}

function aliasesOf(table: unknown, base: string): Alias[] {
  return Object.entries(isRecord(table) ? table : {}).map(([pattern, value]) => [
    pattern,
    targetsIn(value).map((target) => posix.join(base, target)),
  ]);
}

function expand(aliases: Alias[], specifier: string): string[] {
  return aliases
    .filter(([pattern]) => {
      const star = pattern.indexOf("*");
      if (star === -1) return pattern === specifier;
      return specifier.startsWith(pattern.slice(0, star)) && specifier.endsWith(pattern.slice(star + 1));
    })
    .sort(([a], [b]) => b.length - a.length)
    .flatMap(([pattern, targets]) => {
      const [head = "", tail] = pattern.split("*");
      const middle = specifier.slice(head.length, specifier.length - (tail?.length ?? 0));
      return tail === undefined ? targets : targets.map((target) => target.replace("*", () => middle));
    });
}

function settingsIn(text: string, path: string): Record<string, unknown> | undefined {
  try {
    const value = parseJson(text, path, { lenient: true });
    return isRecord(value) ? value : undefined;
  } catch {
    // Its imports then count as external, and the extractors mark what depends on them.
    return undefined;
  }
}

/** Returns a function that finds the project file behind an import, as TypeScript, Node and the usual bundlers would. */
export function moduleFinder(workspace: Workspace): (specifier: string, from: string) => string | undefined {
  const find = workspace.lookup("modules", moduleLookup);
  return (specifier, from) => find(`${parentOf(from)}\0${specifier}`);
}

/** A question is a folder and a specifier, joined by a NUL. */
function moduleLookup(workspace: Workspace): Lookup<string | undefined> {
  const readJson = memoize((path: string) =>
    workspace.kind(path) === "file" ? workspace.perFile(path, "settings", (text) => settingsIn(text, path)) : undefined,
  );

  const findFile = memoize((path: string): string | undefined => {
    const isFile = (candidate: string): boolean => workspace.kind(candidate) === "file";
    if (workspace.kind(posix.dirname(path)) !== "folder") return undefined;
    if ((languageOf(path) === "typescript" || path.endsWith(".json")) && isFile(path)) return path;
    const withExtension = (stem: string): string | undefined =>
      EXTENSIONS.map((extension) => stem + extension).find(isFile);
    return (
      withExtension(path.replace(/\.[cm]?jsx?$/, "")) ??
      (workspace.kind(path) === "folder" ? withExtension(posix.join(path, "index")) : undefined)
    );
  });

  const firstFile = (candidates: readonly string[]): string | undefined => {
    const found = candidates.find(findFile);
    return found === undefined ? undefined : findFile(found);
  };

  const configAliases = (path: string, depth = 0): Alias[] => {
    const config =
      depth < 8 ? (readJson(path) ?? readJson(`${path}.json`) ?? readJson(`${path}/tsconfig.json`)) : undefined;
    if (!config) return [];
    const folder = posix.dirname(path);
    const { baseUrl, paths } = isRecord(config.compilerOptions) ? config.compilerOptions : {};
    const base = posix.join(folder, typeof baseUrl === "string" ? baseUrl : ".");
    const declared = [...aliasesOf(paths, base), ...(baseUrl === undefined ? [] : aliasesOf({ "*": "*" }, base))];
    const references = depth === 0 ? targetsIn(config.references).filter((target) => target.endsWith(".json")) : [];
    return [
      ...declared,
      ...[...targetsIn(config.extends), ...references].flatMap((other) =>
        configAliases(posix.join(folder, other), depth + 1),
      ),
    ];
  };

  const folderAliases = memoize((folder: string): Alias[] => {
    const manifest = readJson(posix.join(folder, "package.json"));
    return [
      ...["tsconfig.json", "jsconfig.json", "tsconfig.base.json"].flatMap((name) =>
        configAliases(posix.join(folder, name)),
      ),
      ...aliasesOf(manifest?.imports, folder),
    ];
  });

  let packages: Map<unknown, string> | undefined;
  const inWorkspace = (specifier: string): string[] => {
    packages ??= new Map(
      workspace
        .packages()
        .flatMap(({ manifests }) => manifests.filter((file) => file.endsWith("/package.json")))
        .map((file) => [readJson(file)?.name, posix.dirname(file)]),
    );
    const [, name, subpath = ""] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier) ?? [];
    const folder = packages.get(name);
    const manifest = folder === undefined ? undefined : readJson(`${folder}/package.json`);
    if (folder === undefined || !manifest) return [];
    const entry = subpath === "" ? aliasesOf({ ".": [manifest.source, manifest.main, manifest.module] }, folder) : [];
    const declared = expand([...aliasesOf(manifest.exports, folder), ...entry], `.${subpath}`);
    // What a package exports is its build output; the source is what can be read.
    const sources = declared.map(
      (target) => folder + target.slice(folder.length).replace(/^\/(dist|lib|build)\//, "/src/"),
    );
    return [...sources, ...declared, `${folder}/src${subpath}`, folder + subpath];
  };

  /** What the nearest configuration at or above a folder makes of a specifier. */
  const aliased: (folder: string) => (specifier: string) => string | undefined = memoize((folder: string) => {
    const aliases = folderAliases(folder);
    const above = folder === "." ? () => undefined : aliased(parentOf(folder));
    return aliases.length === 0
      ? above
      : memoize((specifier: string) => firstFile(expand(aliases, specifier)) ?? above(specifier));
  });
  const inPackages = memoize((specifier: string) => firstFile(inWorkspace(specifier)));

  const byConvention = (specifier: string, from: string): string[] =>
    CONVENTIONAL_ALIASES.flatMap(([alias, bases]) =>
      (alias.test(specifier) ? foldersAbove(from) : []).flatMap((folder) =>
        bases.map((base) => posix.join(folder, base, specifier.replace(alias, ""))),
      ),
    );

  return (question) => {
    const [folder = ".", specifier = ""] = question.split("\0");
    return /^\.\.?(\/|$)/.test(specifier)
      ? findFile(posix.join(folder, specifier).replace(/\/$/, ""))
      : (aliased(folder)(specifier) ?? firstFile(byConvention(specifier, `${folder}/_`)) ?? inPackages(specifier));
  };
}
