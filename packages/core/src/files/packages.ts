// The packages of a project: the folders that hold a manifest, in any language.
import { posix } from "node:path";
import { parse } from "jsonc-parser";
import { groupBy, lazy } from "../collections.js";

export interface Package {
  /** Relative to the root. The root is a package even when it has no manifest. */
  folder: string;
  manifests: string[];
  /** In lower case: `express`, `github.com/gin-gonic/gin`, `sqlalchemy`, or a Maven artifact's id. Those for development too. */
  readonly dependencies: ReadonlySet<string>;
}

function jsonDependencies(text: string): string[] {
  const manifest: unknown = parse(text);
  if (typeof manifest !== "object" || manifest === null) return [];
  return Object.entries(manifest).flatMap(([key, names]: [string, unknown]) =>
    /dependencies$|^require|^imports$/i.test(key) && typeof names === "object" ? Object.keys(names ?? {}) : [],
  );
}

function captured(name: RegExp, comment: RegExp): (text: string) => string[] {
  return (text) => [...text.replace(comment, "").matchAll(name)].map((match) => match[1] ?? match[2] ?? "");
}

const HASH = /#.*/g;
const XML_COMMENT = /<!--[^]*?-->/g;

const MANIFESTS: [name: RegExp, dependencies: (text: string) => string[]][] = [
  [/^(package|composer|deno)\.json$/, jsonDependencies],
  [/^go\.mod$/, captured(/(\S+\/\S+) v\d/g, /^.*\/\/ indirect.*|\/\/.*/gm)],
  [/^requirements\.txt$/, captured(/^([\w.-]+)/gm, HASH)],
  [/^(pyproject\.toml|Pipfile|setup\.py|Cargo\.toml)$/, captured(/^([\w.-]+) *=|["']([\w.-]+) *[[<>=~;"']/gm, HASH)],
  [/^pom\.xml$/, captured(/<artifactId>\s*([^<\s]+)/g, XML_COMMENT)],
  [/^build\.gradle(\.kts)?$/, captured(/["'][\w.-]+:([\w.-]+)/g, /(^|\s)\/\/.*/g)],
  [/\.csproj$/, captured(/\b(?:Include|Sdk)="([^"]+)"/g, XML_COMMENT)],
  [/^Gemfile$/, captured(/^\s*gem ["']([^"']+)/gm, HASH)],
  [/^pubspec\.yaml$/, captured(/^ {2}(\w+):/gm, HASH)],
];

const ANY_MANIFEST = new RegExp(MANIFESTS.map(([name]) => name.source).join("|"));

/** Whether a file's base name is a manifest's. */
export function isManifest(name: string): boolean {
  return ANY_MANIFEST.test(name);
}

export function dependenciesIn(manifest: string, text: string): string[] {
  const name = posix.basename(manifest);
  const names = MANIFESTS.find(([pattern]) => pattern.test(name))?.[1](text) ?? [];
  return names.map((dependency) => dependency.toLowerCase());
}

/** By folder. A manifest is read only when its dependencies are asked for, and each time, so that the reader is recorded. */
export function findPackages(
  files: readonly string[],
  dependenciesOf: (manifest: string) => readonly string[],
): Map<string, Package> {
  const byFolder = groupBy(
    files.filter((file) => isManifest(posix.basename(file))),
    (file) => posix.dirname(file),
  );
  const packages = [...new Map([[".", []], ...byFolder])].map(([folder, manifests]): Package => {
    const all = lazy(() => new Set(manifests.flatMap(dependenciesOf)));
    return {
      folder,
      manifests,
      get dependencies() {
        manifests.forEach(dependenciesOf);
        return all();
      },
    };
  });
  return new Map(packages.map((found) => [found.folder, found]));
}
