import { posix } from "node:path";
import { lazy, memoize } from "@x/core/collections";
import { fileOf, simpleName } from "../query.js";
import type { SourceFile, TypeDeclaration } from "../tree.js";
import { nearest, qualifiedName, type Definition, type Files, type Resolver } from "./definition.js";

const PACKAGE = /^\s*package\s+([\w.]+)\s*;/gm;
const SECONDARY_TYPE = /^(?:(?:final|abstract|sealed) )*(?:class|interface|enum|record|@interface) (\w+)/gm;

export function javaResolver(
  files: Files,
  memberOf: (type: TypeDeclaration, name: string) => Definition | undefined,
): Resolver {
  const { workspace } = files;
  // A public type's file is named after it, so the index needs no file to be read.
  const index = lazy(() => {
    const byName = new Map<string, string[]>();
    for (const path of workspace.list().filter((file) => file.endsWith(".java"))) {
      const name = posix.basename(path, ".java");
      byName.set(name, [...(byName.get(name) ?? []), path]);
    }
    return byName;
  });

  const typesNamed = memoize((qualified: string): TypeDeclaration[] => {
    const parts = qualified.split(".");
    return parts.flatMap((outermost, depth) => {
      const namespace = parts.slice(0, depth).join(".");
      const inPackage = (path: string): boolean => (workspace.captures(path, PACKAGE)[0]?.[0] ?? "") === namespace;
      const paths = index().get(outermost)?.filter(inPackage) ?? [];
      return paths.flatMap((path) => files.file(path)?.types.filter((type) => qualifiedName(type) === qualified) ?? []);
    });
  });
  const find = (qualified: string, from: SourceFile): TypeDeclaration | undefined =>
    nearest(typesNamed(qualified), (type) => type.file.path, from.path);

  /** Types that share a file with another, by name, in one folder. */
  const secondaryTypes = memoize((folder: string) => {
    const siblings = workspace
      .list([folder])
      .filter((path) => path.endsWith(".java") && posix.dirname(path) === folder);
    return new Map(
      siblings.flatMap((path) => workspace.captures(path, SECONDARY_TYPE).map(([name]) => [name, path] as const)),
    );
  });

  const asDefinition = (declaration: TypeDeclaration | undefined): Definition | undefined =>
    declaration && { kind: "type", declaration };
  const topLevel = (file: SourceFile | undefined, name: string): TypeDeclaration | undefined =>
    file?.types.find((type) => type.name === name && !type.owner);

  return {
    lookup(name, context) {
      const file = fileOf(context);
      const fromImport = (module: string, isStatic: boolean | undefined): Definition | undefined => {
        const owner = isStatic ? find(module, file) : undefined;
        return owner ? memberOf(owner, name) : asDefinition(find(`${module}.${name}`, file));
      };
      const entry = file.imports.find(({ local }) => local === name);
      if (entry)
        return (
          fromImport(entry.module, entry.isStatic) ?? {
            kind: "external",
            module: entry.module,
            path: entry.isStatic ? `${simpleName(entry.module)}.${name}` : name,
          }
        );
      const inScope = topLevel(file, name) ?? find([file.namespace, name].filter(Boolean).join("."), file);
      if (inScope) return asDefinition(inScope);
      for (const { module, local, isStatic } of file.imports) {
        const found = local === undefined && fromImport(module, isStatic);
        if (found) return found;
      }
      const sibling = secondaryTypes(posix.dirname(file.path)).get(name);
      return sibling === undefined ? undefined : asDefinition(topLevel(files.file(sibling), name));
    },
    qualified: (name, context) => (name.includes(".") ? find(name, fileOf(context)) : undefined),
  };
}
