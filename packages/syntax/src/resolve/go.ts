import { posix } from "node:path";
import { lazy, memoize } from "@x/core/collections";
import { fileOf, nonNullable } from "../query.js";
import type { Context, Import, SourceFile, TypeDeclaration } from "../tree.js";
import { declaredIn, nearest, type Definition, type Files, type Resolver } from "./definition.js";

const NAMES = String.raw`[\p{L}\p{N}_]+(?:, *[\p{L}\p{N}_]+)*`;
const DECLARATION = new RegExp(
  String.raw`^(?:(?:func|type|var|const) +(${NAMES})|(?:type|var|const) ?\(([^]*?)(?:^\)|(?![^])))`,
  "gmu",
);
const METHOD = /^[ \t]*func\s*\(\s*(?:\w+\s+)?\*?(\w+)(?:\[[^\]]*\])?\s*\)\s*([\p{L}\p{N}_]*)/gmu;
const PACKAGE = /^package (\w+)/gm;
const GROUPED_NAMES = new RegExp(String.raw`^[ \t]*${NAMES}`, "gmu");

/** A type declared in the same top-level function as `context`. Each handler of a file may have its own `request`. */
function localType(name: string, context: Context): TypeDeclaration | undefined {
  if (context.kind === "file") return undefined;
  const { types, body } = context.file;
  const namesakes = types.filter((type) => type.name === name);
  if (namesakes.length === 0) return undefined;
  const outerAt = (line: number) =>
    body.findLast((statement) => "declaration" in statement && statement.declaration.line <= line);
  const outer = outerAt(context.line);
  return outer?.kind === "function" ? namesakes.find(({ line }) => outerAt(line) === outer) : undefined;
}

export function goResolver(files: Files): Resolver {
  const { workspace } = files;
  const layout = lazy(() => {
    const packages = new Map<string, string[]>();
    const modules: { name: string; folder: string }[] = [];
    for (const file of workspace.list()) {
      const folder = posix.dirname(file);
      if (file.endsWith(".go")) packages.set(folder, [...(packages.get(folder) ?? []), file]);
      const name =
        posix.basename(file) === "go.mod" ? /^module\s+"?([^\s"]+)/m.exec(workspace.read(file) ?? "")?.[1] : undefined;
      if (name !== undefined) modules.push({ name, folder });
    }
    return { packages, modules: modules.sort((a, b) => b.name.length - a.name.length) };
  });
  const filesIn = (folder: string): string[] => layout().packages.get(folder) ?? [];

  /** The files of a package that may declare a method: by `Type` for any of them, and by `Type.Method`. */
  const methodDeclarers = memoize((folder: string) => {
    const byName = new Map<string, Set<string>>();
    for (const path of filesIn(folder))
      for (const [type = "", method = ""] of workspace.captures(path, METHOD))
        for (const key of [type, `${type}.${method}`]) byName.set(key, (byName.get(key) ?? new Set()).add(path));
    return byName;
  });

  /** The files of a package that may declare each name, so that only those are parsed. */
  const declarers = memoize((folder: string) => {
    const byName = new Map<string, string[]>();
    for (const path of filesIn(folder)) {
      const declared = workspace
        .captures(path, DECLARATION)
        .flatMap(([names, group = ""]) => [names, ...(group.match(GROUPED_NAMES) ?? [])]);
      for (const name of new Set(declared.join().match(/[\p{L}\p{N}_]+/gu)))
        byName.set(name, [...(byName.get(name) ?? []), path]);
    }
    return byName;
  });

  const inPackage = (folder: string, name: string): Definition | undefined => {
    for (const path of declarers(folder).get(name) ?? []) {
      const file = files.file(path);
      const found = file && declaredIn(file, name, "value");
      if (found) return found;
    }
    return undefined;
  };

  const importedFolders = new Map<Import, string | undefined>();
  const folderOf = (entry: Import, from: SourceFile): string | undefined => {
    if (!importedFolders.has(entry)) importedFolders.set(entry, findFolder(entry, from));
    return importedFolders.get(entry);
  };

  const findFolder = ({ module }: Import, from: SourceFile): string | undefined => {
    const { modules, packages } = layout();
    const owners = modules.filter(({ name }) => module === name || module.startsWith(`${name}/`));
    const folders = owners
      .map(({ name, folder }) => posix.join(folder, module.slice(name.length)))
      .filter((folder) => packages.has(folder));
    // With no go.mod in view, a package is known by the end of its import path.
    const guessed = modules.length > 0 ? [] : [...packages.keys()].filter((folder) => module.endsWith(`/${folder}`));
    return nearest([...folders, ...guessed], (folder) => folder, from.path);
  };

  const packageName = memoize((folder: string) => workspace.captures(filesIn(folder)[0] ?? "", PACKAGE)[0]?.[0]);

  return {
    lookup(name, context) {
      const file = fileOf(context);
      const declaration = localType(name, context);
      if (declaration) return { kind: "type", declaration };
      const entry = file.imports.find(({ local }) => local === name);
      if (entry) {
        const path = folderOf(entry, file);
        return path === undefined
          ? { kind: "external", module: entry.module, path: "" }
          : { kind: "module", path, from: file };
      }
      const inScope = declaredIn(file, name, "value") ?? inPackage(posix.dirname(file.path), name);
      if (inScope) return inScope;
      for (const other of file.imports) {
        const path = folderOf(other, file);
        if (path === undefined) continue;
        const found =
          other.local === undefined
            ? inPackage(path, name)
            : packageName(path) === name
              ? ({ kind: "module", path, from: file } as const)
              : undefined;
        if (found) return found;
      }
      return undefined;
    },
    member: ({ path }, name) => inPackage(path, name),
    qualified: (name, context) => fileOf(context).types.find((type) => type.name === name),
    detachedMethods({ name, file }, method) {
      const paths = methodDeclarers(posix.dirname(file.path)).get(method === undefined ? name : `${name}.${method}`);
      const declared = [...(paths ?? [])].flatMap((path) => files.file(path)?.body ?? []);
      return declared.flatMap((statement) => {
        const type =
          statement.kind === "function" &&
          statement.declaration.receiver?.type &&
          nonNullable(statement.declaration.receiver.type);
        return statement.kind === "function" && type && type.kind === "named" && type.name === name
          ? [statement.declaration]
          : [];
      });
    },
  };
}
