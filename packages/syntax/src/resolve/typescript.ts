import { memoize, memoizeWeakly } from "@x/core/collections";
import { dottedName, fileOf } from "../query.js";
import type { SourceFile } from "../tree.js";
import { declaredIn, qualifiedName, type Definition, type Files, type Meaning, type Resolver } from "./definition.js";

/** What finds the file behind an import or a name. The views of one project share it. */
export interface Finders {
  findModule: (specifier: string, from: string) => string | undefined;
  findAutoImport: (name: string, from: string) => string | undefined;
  /** Exports that were traced to their definition, by meaning, file and name. */
  exports: Map<string, Omit<Search, "seen"> & { found: Definition | undefined }>;
}

/** What one search for an export has looked at. */
interface Search {
  seen: Set<string>;
  parsed: string[];
  read: string[];
}

/** The first of each name. A barrel may have hundreds. */
const bindingsOf = memoizeWeakly(({ imports, exports }: SourceFile) => ({
  imports: new Map(imports.toReversed().map((entry) => [entry.local, entry])),
  exports: new Map(exports.toReversed().map((entry) => [entry.name, entry])),
}));

export function typescriptResolver(files: Files, { findModule, findAutoImport, exports }: Finders): Resolver {
  const imported = (
    module: string,
    name: string,
    from: SourceFile,
    meaning: Meaning,
    search?: Search,
  ): Definition | undefined => {
    const path = findModule(module, from.path);
    if (path === undefined) return { kind: "external", module, path: name === "*" || name === "default" ? "" : name };
    const whole: Definition = { kind: "module", path, from };
    // With no default export it is a CommonJS or JSON module, whose default is the module itself.
    return name === "*"
      ? whole
      : ((search ? exported(path, name, meaning, search) : exportOf(path, name, meaning)) ??
          (name === "default" ? whole : undefined));
  };

  const mayExport = (path: string, name: string): boolean =>
    files.workspace.perFile(path, "barrel", (text) => /export\s+(type\s+)?\*/.test(text)) === true ||
    files.workspace.read(path)?.includes(name) === true;

  const local = (file: SourceFile, name: string, meaning: Meaning, search?: Search): Definition | undefined => {
    const entry = bindingsOf(file).imports.get(name);
    return entry ? imported(entry.module, entry.name, file, meaning, search) : declaredIn(file, name, meaning);
  };

  const exported = (path: string, name: string, meaning: Meaning, search: Search): Definition | undefined => {
    const key = `${path}#${name}`;
    const file = search.seen.has(key) ? undefined : files.file(path);
    search.parsed.push(path);
    if (!file) return undefined;
    search.seen.add(key);
    const entry = bindingsOf(file).exports.get(name);
    if (entry)
      return entry.module === undefined
        ? local(file, entry.source, meaning, search)
        : imported(entry.module, entry.source, file, meaning, search);
    for (const star of name === "default" ? [] : file.exports) {
      const target = star.name === "*" && star.module !== undefined ? findModule(star.module, path) : undefined;
      if (target !== undefined) search.read.push(target);
      // A barrel may re-export hundreds of files. Only one that has the name, or is a barrel too, is worth parsing.
      const found = target !== undefined && mayExport(target, name) && exported(target, name, meaning, search);
      if (found) return found;
    }
    return undefined;
  };

  /** What is known already is still read through this view of the workspace, so that its unit depends on it. */
  const exportOf = (path: string, name: string, meaning: Meaning): Definition | undefined => {
    const key = `${meaning} ${path}#${name}`;
    const known = exports.get(key);
    if (!known) {
      const search: Search = { seen: new Set(), parsed: [], read: [] };
      const found = exported(path, name, meaning, search);
      exports.set(key, { parsed: search.parsed, read: search.read, found });
      return found;
    }
    for (const file of known.parsed) files.file(file);
    for (const file of known.read) files.workspace.read(file);
    return known.found;
  };

  const autoImported = (file: SourceFile, name: string): Definition | undefined => {
    const path = bindingsOf(file).imports.has(name) ? undefined : findAutoImport(name, file.path);
    return path === undefined ? undefined : exportOf(path, name, "value");
  };

  const lookups = memoize((file: SourceFile) => ({
    type: memoize((name: string) => local(file, name, "type")),
    value: memoize((name: string) => local(file, name, "value") ?? autoImported(file, name)),
  }));

  return {
    lookup: (name, context, meaning) => lookups(fileOf(context))[meaning](name),
    member: ({ path }, name, meaning) => exportOf(path, name, meaning),
    qualified(name, context) {
      const file = fileOf(context);
      const inFile = (source: SourceFile | undefined, wanted: string): ReturnType<NonNullable<Resolver["qualified"]>> =>
        source?.types.find((type) => qualifiedName(type) === wanted) ??
        source?.types.find((type) => type.name === wanted);
      const [head = ""] = name.split(".");
      const namespace = lookups(file).value(head);
      if (namespace?.kind !== "variable") return inFile(file, name);
      return inFile(namespace.file, (dottedName(namespace.statement.target) ?? head) + name.slice(head.length));
    },
  };
}
