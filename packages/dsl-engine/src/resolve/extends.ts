import { existsSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join, posix, resolve } from "node:path";
import { relativePath } from "@x/core/files";
import type { Report } from "../findings/index.js";
import type { ProjectFiles } from "./files.js";
import { MAX_DEPTH } from "../yaml/limits.js";
import { child, kindName, textOf, without, type MapNode, type Mark, type Node } from "../yaml/node.js";
import { mergeDocuments, type KeyMerger } from "./merge.js";

/** What differs between the DSL's inheritance and a binding's. */
export interface Inheritance {
  /** The entry file of a base folder, less `.yaml` or `.yml`. */
  entryName: string;
  mergers: ReadonlyMap<string, KeyMerger>;
  read(file: string, namedAt?: Mark): Node | undefined;
}

function entryIn(files: ProjectFiles, path: string, entryName: string): string | undefined {
  const candidates = [path, posix.join(path, `${entryName}.yaml`), posix.join(path, `${entryName}.yml`)];
  return candidates.find((candidate) => files.kind(candidate) === "file");
}

/** The folder of a package's `main`, where agent-contracts looks for the entry file. */
function mainFolder(files: ProjectFiles, folder: string): string {
  const manifest = posix.join(folder, "package.json");
  const fields = files.kind(manifest) === "file" ? files.yaml(manifest) : undefined;
  const exported = child(child(fields, "exports"), ".") ?? child(fields, "exports");
  const entry = [exported, child(exported, "default"), child(exported, "import"), child(fields, "main")];
  return posix.join(folder, posix.dirname(entry.map(textOf).find(Boolean) ?? "index.js"));
}

/** Searches `node_modules` upwards from the file that names the package, so that it needs no JavaScript in it. */
function findPackage(files: ProjectFiles, name: string, from: string, entryName: string): string | undefined {
  let folder = dirname(resolve(files.root, from));
  // pnpm links packages, and their dependencies lie beside the real folder.
  if (from.includes("node_modules/") && existsSync(folder)) folder = realpathSync(folder);
  for (; ; folder = dirname(folder)) {
    const path = relativePath(files.root, join(folder, "node_modules", name));
    if (files.kind(path)) return entryIn(files, path, entryName) ?? entryIn(files, mainFolder(files, path), entryName);
    if (dirname(folder) === folder) return undefined;
  }
}

function findBase(files: ProjectFiles, named: Node, entryName: string, report: Report): string | undefined {
  const fail = (message: string, hint: string): undefined => {
    report({ rule: "extends-unresolved", at: ["extends"], mark: named, message, hint });
  };
  const name = textOf(named);
  if (!name)
    return fail(`\`extends\` must be one path or package, not ${kindName(named)}`, "Chain bases to use several.");
  const local = entryIn(files, files.beside(named.source.file, name), entryName);
  if (/^\.\.?([/\\]|$)/.test(name) || isAbsolute(name))
    return (
      local ?? fail(`the base \`${name}\` was not found`, `Name a file, or a folder that holds ${entryName}.yaml.`)
    );
  return (
    findPackage(files, name, named.source.file, entryName) ??
    fail(
      `no installed package \`${name}\` holds ${entryName}.yaml`,
      local ? `Did you mean \`./${name}\`?` : "Install the package, or start a path with `./`.",
    )
  );
}

/** Reads a file and its bases, and merges them from the oldest down. Undefined when one cannot be read. */
export function loadChain(files: ProjectFiles, file: string, how: Inheritance, report: Report): MapNode | undefined {
  const layers = new Map<string, MapNode>();
  for (let next: string | undefined = file, named: Node | undefined; ;) {
    const layer = how.read(next, named);
    if (!layer) return undefined;
    if (layer.kind !== "map") {
      const message = `the file must hold a map, not ${kindName(layer)}`;
      report({ rule: "schema-validation", at: [], mark: layer, message, hint: "Start it with `version: 1`." });
      return undefined;
    }
    layers.set(next, without(layer, "extends"));
    named = child(layer, "extends");
    if (!named) break;
    next = findBase(files, named, how.entryName, report);
    if (next === undefined) return undefined;
    if (layers.has(next) || layers.size > MAX_DEPTH) {
      const message = `\`extends\` forms a cycle: ${[...[...layers.keys()].slice(0, 10), next].join(" -> ")}`;
      report({ rule: "extends-cycle", at: ["extends"], mark: named, message, hint: "Remove one of these links." });
      return undefined;
    }
  }
  return [...layers.values()].reduceRight((base, overlay) => mergeDocuments(base, overlay, how.mergers, report));
}
