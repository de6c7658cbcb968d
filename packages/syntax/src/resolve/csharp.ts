import { lazy, memoize } from "@x/core/collections";
import { foldersAbove } from "@x/core/files";
import { fileOf, simpleName } from "../query.js";
import type { Context, FunctionDeclaration, SourceFile, TypeDeclaration } from "../tree.js";
import { declaredIn, nearest, qualifiedName, type Definition, type Files, type Resolver } from "./definition.js";

export interface CSharpResolver extends Resolver {
  /** The types with this full name: the parts of a partial class, and those that differ in their type parameters. */
  namesakes(declaration: TypeDeclaration): TypeDeclaration[];
  extensionMethods(name: string, context: Context): FunctionDeclaration[];
}

const TYPE = /\b(?:class|interface|struct|enum|record(?: class| struct)?)[ \t\xa0]+(\w+)/g;
/** A file with an `extension` block, whose methods have no mark of their own, is listed under that keyword. */
const EXTENSION = /\((?:(?=\s*this )|(?<=\bextension(?:<[\w, ]+>)?\())(?<=(\w+)(?:<[\w, ]+>)?\()/g;
const GLOBAL_USING = /^global using ([\w.]+);/gm;
const NAMESPACE = /\bnamespace\s+([\w.]+)\s*[{;]/g;
const PROJECT_USING = /<Using Include="([\w.]+)"/g;

export function csharpResolver(
  files: Files,
  memberOf: (type: TypeDeclaration, name: string) => Definition | undefined,
): CSharpResolver {
  const { workspace } = files;
  /** File names say nothing certain in C#, so each index scans all the text, which is far cheaper than parsing it. */
  const scan = memoize((pattern: RegExp) => {
    const byName = new Map<string, Set<string>>();
    for (const path of workspace.list().filter((file) => file.endsWith(".cs"))) {
      for (const [name = ""] of workspace.captures(path, pattern))
        byName.set(name, (byName.get(name) ?? new Set<string>()).add(path));
    }
    return byName;
  });

  /** The one namespace of a file, read from its text. Undefined when it has none, or several. */
  const soleNamespace = memoize((path: string) => {
    const [first, second] = workspace.captures(path, NAMESPACE);
    return second ? undefined : first?.[0];
  });
  /** Parses only the files that may be in a wanted namespace. */
  const filesWith = (pattern: RegExp, name: string, isWanted: (namespace: string) => boolean): SourceFile[] =>
    [...(scan(pattern).get(name) ?? [])].flatMap((path) => {
      const namespace = soleNamespace(path);
      return namespace === undefined || isWanted(namespace) ? (files.outlineOf(path) ?? []) : [];
    });
  const typesCalled = memoize((qualified: string) =>
    filesWith(TYPE, simpleName(qualified), (namespace) => qualified.startsWith(`${namespace}.`)).flatMap(({ types }) =>
      types.filter((type) => qualifiedName(type) === qualified),
    ),
  );

  const projectFolders = memoize(
    () => new Set(workspace.list().flatMap((path) => (path.endsWith(".csproj") ? foldersAbove(path).slice(0, 1) : []))),
  );
  const projectFolder = memoize((path: string) =>
    foldersAbove(path).find((folder) => projectFolders(undefined).has(folder)),
  );
  /** A global using holds only in its own project. */
  const globalUsings = memoize((folder: string | undefined) =>
    [...scan(GLOBAL_USING)].flatMap(([namespace, paths]) =>
      [...paths].some((path) => [folder, undefined].includes(projectFolder(path))) ? [namespace] : [],
    ),
  );

  /** One part stands for a partial type, wherever it is named. */
  const firstPart = (type: TypeDeclaration): TypeDeclaration => {
    const isPart = (other: TypeDeclaration): boolean =>
      other.typeParameters.length === type.typeParameters.length &&
      projectFolder(other.file.path) === projectFolder(type.file.path);
    const parts = type.modifiers.includes("partial") ? typesCalled(qualifiedName(type)).filter(isPart) : [];
    return parts.toSorted((a, b) => a.file.path.length - b.file.path.length)[0] ?? type;
  };

  const visibleNamespaces = memoize((context: Context): string[] => {
    const nearby = (
      context.kind === "file" ? context : context.kind === "function" ? (context.owner ?? context.file) : context
    ).namespace.split(".");
    const enclosing = nearby.map((_, index) => nearby.slice(0, nearby.length - index).join("."));
    const used = fileOf(context).imports.flatMap(({ module, local }) => (local === undefined ? [module] : []));
    return [...enclosing, ...used, "", ...globalUsings(projectFolder(fileOf(context).path)), ...projectUsings()];
  });

  const finderIn = memoize((context: Context) => memoize((name: string) => search(name, context)));
  const find = (name: string, context: Context): TypeDeclaration | undefined =>
    finderIn(context.kind === "function" ? (context.owner ?? context.file) : context)(name);

  const search = (name: string, context: Context): TypeDeclaration | undefined => {
    const file = fileOf(context);
    const inFile = file.types.filter((type) => type.name === simpleName(name));
    if (inFile.length === 0 && !scan(TYPE).has(simpleName(name))) return undefined;
    for (const namespace of visibleNamespaces(context)) {
      const wanted = namespace === "" ? name : `${namespace}.${name}`;
      const found =
        inFile.find((type) => qualifiedName(type) === wanted) ??
        nearest(typesCalled(wanted), (type) => type.file.path, file.path);
      if (found) return firstPart(found);
    }
    return undefined;
  };

  /** A project file may import namespaces too, with `<Using Include="...">`. */
  const projectUsings = lazy(() =>
    workspace
      .list()
      .filter((path) => /\.(csproj|props)$/.test(path))
      .flatMap((path) => workspace.captures(path, PROJECT_USING).flat()),
  );

  return {
    lookup(name, context) {
      const file = fileOf(context);
      const inFile = declaredIn(file, name, "value");
      if (inFile && inFile.kind !== "type") return inFile;
      const alias = file.imports.find(({ local }) => local === name);
      const declaration = find(alias?.module ?? name, context);
      if (declaration) return { kind: "type", declaration };
      for (const { module, isStatic } of file.imports) {
        const owner = isStatic ? find(module, context) : undefined;
        const found = owner && memberOf(owner, name);
        if (found) return found;
      }
      return undefined;
    },
    qualified(name, context) {
      const [head, ...rest] = name.split(".");
      const alias = fileOf(context).imports.find(({ local }) => local === head);
      return rest.length > 0 ? find([alias?.module ?? head, ...rest].join("."), context) : undefined;
    },
    namesakes: (declaration) => [...new Set([declaration, ...typesCalled(qualifiedName(declaration))])],
    extensionMethods(name, context) {
      const blocks = [...(scan(EXTENSION).get("extension") ?? [])];
      const keys = blocks.some((path) => workspace.read(path)?.includes(name)) ? [name, "extension"] : [name];
      if (!keys.some((key) => scan(EXTENSION).has(key))) return [];
      const statics = fileOf(context).imports.filter(({ isStatic }) => isStatic);
      const used = [...visibleNamespaces(context), ...statics.map(({ module }) => module.replace(/\.\w+$/, ""))];
      // The SDK imports many of its own namespaces, and projects put extensions in those on purpose.
      const isVisible = (namespace: string): boolean =>
        used.includes(namespace) || /^(Microsoft|System)\b/.test(namespace);
      return [...new Set(keys.flatMap((key) => filesWith(EXTENSION, key, isVisible)))]
        .flatMap(({ types }) => types.flatMap(({ methods }) => methods))
        .filter((method) => method.name === name && method.parameters[0]?.modifiers.includes("this"));
    },
  };
}
