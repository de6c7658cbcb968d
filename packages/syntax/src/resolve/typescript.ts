import { memoize } from "@x/core/collections";
import { dottedName, fileOf } from "../query.js";
import type { SourceFile } from "../tree.js";
import { declaredIn, qualifiedName, type Definition, type Files, type Meaning, type Resolver } from "./definition.js";

/** What finds the file behind an import or a name. It knows the layout of the project, and parses nothing. */
export interface Finders {
  findModule: (specifier: string, from: string) => string | undefined;
  findAutoImport: (name: string, from: string) => string | undefined;
}

export function typescriptResolver(files: Files, { findModule, findAutoImport }: Finders): Resolver {
  const imported = (
    module: string,
    name: string,
    from: SourceFile,
    meaning: Meaning,
    seen: Set<string>,
  ): Definition | undefined => {
    const path = findModule(module, from.path);
    if (path === undefined) return { kind: "external", module, path: name === "*" || name === "default" ? "" : name };
    const whole: Definition = { kind: "module", path, from };
    // With no default export it is a CommonJS or JSON module, whose default is the module itself.
    return name === "*" ? whole : (exported(path, name, meaning, seen) ?? (name === "default" ? whole : undefined));
  };

  const mayExport = (path: string, name: string): boolean =>
    files.workspace.perFile(path, "barrel", (text) => /export\s+(type\s+)?\*/.test(text)) === true ||
    files.workspace.read(path)?.includes(name) === true;

  const local = (file: SourceFile, name: string, meaning: Meaning, seen: Set<string>): Definition | undefined => {
    const entry = file.imports.find((known) => known.local === name);
    return entry ? imported(entry.module, entry.name, file, meaning, seen) : declaredIn(file, name, meaning);
  };

  const exported = (path: string, name: string, meaning: Meaning, seen: Set<string>): Definition | undefined => {
    const key = `${path}#${name}`;
    const file = seen.has(key) ? undefined : files.file(path);
    if (!file) return undefined;
    seen.add(key);
    const entry = file.exports.find((known) => known.name === name);
    if (entry)
      return entry.module === undefined
        ? local(file, entry.source, meaning, seen)
        : imported(entry.module, entry.source, file, meaning, seen);
    for (const star of name === "default" ? [] : file.exports) {
      const target = star.name === "*" && star.module !== undefined ? findModule(star.module, path) : undefined;
      // A barrel may re-export hundreds of files. Only one that has the name, or is a barrel too, is worth parsing.
      const found = target !== undefined && mayExport(target, name) && exported(target, name, meaning, seen);
      if (found) return found;
    }
    return undefined;
  };

  const autoImported = (file: SourceFile, name: string): Definition | undefined => {
    const path = file.imports.some((known) => known.local === name) ? undefined : findAutoImport(name, file.path);
    return path === undefined ? undefined : exported(path, name, "value", new Set());
  };

  const lookups = memoize((file: SourceFile) => ({
    type: memoize((name: string) => local(file, name, "type", new Set())),
    value: memoize((name: string) => local(file, name, "value", new Set()) ?? autoImported(file, name)),
  }));

  return {
    lookup: (name, context, meaning) => lookups(fileOf(context))[meaning](name),
    member: ({ path }, name, meaning) => exported(path, name, meaning, new Set()),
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
