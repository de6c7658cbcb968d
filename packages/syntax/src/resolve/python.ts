import { posix } from "node:path";
import { memoize } from "@x/core/collections";
import { foldersAbove } from "@x/core/files";
import { fileOf } from "../query.js";
import type { SourceFile } from "../tree.js";
import { declaredIn, type Definition, type Files, type Resolver } from "./definition.js";

const ENTRY_FILES = ["main.py", "app.py", "server.py", "run.py", "wsgi.py", "asgi.py", "manage.py"];
const IMPORT_HEAD = /^(?:from|import) +(\.|\w+)/gm;

export function pythonResolver(files: Files): Resolver {
  const { workspace } = files;
  // Every import tries several paths under each folder above it.
  const kindOf = memoize((path: string) => workspace.kind(path));
  const isPackage = (folder: string): boolean => kindOf(posix.join(folder, "__init__.py")) === "file";
  const exists = (path: string): boolean => kindOf(`${path}.py`) === "file" || kindOf(path) === "folder";

  /** A script puts its own folder on the module path. A module of a package imports through that package instead. */
  const holdsScript = memoize((folder: string): boolean => {
    const heads = ENTRY_FILES.flatMap((name) => workspace.captures(posix.join(folder, name), IMPORT_HEAD).flat());
    const isSibling = (head: string): boolean => head !== "." && exists(posix.join(folder, head));
    return !heads.includes(posix.basename(folder)) && !heads.includes(".") && heads.some(isSibling);
  });

  /** The file of a module, given its path with no extension. A package hides a file of the same name. */
  const moduleFile = memoize((path: string): SourceFile | undefined => {
    const found = [posix.join(path, "__init__.py"), `${path}.py`].find((candidate) => kindOf(candidate) === "file");
    return found === undefined ? undefined : files.file(found);
  });

  const searchModule = (module: string, from: SourceFile): string | undefined => {
    const dots = /^\.*/.exec(module)?.[0].length ?? 0;
    const relative = module.slice(dots).replaceAll(".", "/");
    if (dots > 0) return [posix.join(from.path, "../".repeat(dots), relative || ".")].find(exists);
    const project = workspace.packageOf(from.path).folder;
    // A package's own folder is not on the module path, so its `redis.py` does not hide the library of that name.
    // That of a manifest is, even with a stray `__init__.py`.
    const roots = foldersAbove(from.path).filter(
      (folder) => !isPackage(folder) || folder === "." || folder === project || holdsScript(folder),
    );
    const hasCode = (path: string): boolean =>
      kindOf(`${path}.py`) === "file" ||
      isPackage(path) ||
      (exists(path) && workspace.list([path]).some((file) => file.endsWith(".py")));
    return roots
      .flatMap((root) => [posix.join(root, relative), posix.join(root, "src", relative)])
      .find((path) => `${path}.py` !== from.path && hasCode(path));
  };

  const modulesFrom = memoize((from: SourceFile) => memoize((module: string) => searchModule(module, from)));
  const findModule = (module: string, from: SourceFile): string | undefined => modulesFrom(from)(module);

  /** A bare folder hides no library of its name: beside `alembic/versions`, `from alembic import op` is Alembic's. */
  const hiddenLibrary = (module: string, path: string, member: string): Definition | undefined => {
    const isBare = !module.includes(".") && (moduleFile(path)?.imports.length ?? 0) === 0 && kindOf(path) === "folder";
    return isBare ? { kind: "external", module, path: member } : undefined;
  };

  const inFile = (file: SourceFile, name: string, seen: Set<string>): Definition | undefined => {
    const key = `${file.path}#${name}`;
    if (seen.has(key)) return undefined;
    seen.add(key);
    const inFile = declaredIn(file, name, "value");
    if (inFile) return inFile;
    const entry = file.imports.find(({ local }) => local === name);
    for (const { module, name: member, local } of entry
      ? [entry]
      : file.imports.filter((other) => other.local === undefined)) {
      const path = findModule(module, file);
      if (local === undefined) {
        const found = path !== undefined && inModule(path, name, file, seen);
        if (found) return found;
      } else if (path === undefined) return { kind: "external", module, path: member === "*" ? "" : member };
      else if (member === "*") return { kind: "module", path, from: file };
      else return inModule(path, member, file, seen) ?? hiddenLibrary(module, path, member);
    }
    return undefined;
  };

  const inModule = (path: string, name: string, from: SourceFile, seen: Set<string>): Definition | undefined => {
    const file = moduleFile(path);
    const submodule = posix.join(path, name);
    return (
      (file && inFile(file, name, seen)) ?? (exists(submodule) ? { kind: "module", path: submodule, from } : undefined)
    );
  };

  return {
    lookup: (name, context) => inFile(fileOf(context), name, new Set()),
    module(name, context) {
      const path = findModule(name, fileOf(context));
      return path === undefined ? undefined : { kind: "module", path, from: fileOf(context) };
    },
    member: ({ path, from }, name) => inModule(path, name, from, new Set()),
  };
}
