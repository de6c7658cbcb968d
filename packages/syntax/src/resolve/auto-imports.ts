// Nuxt and unplugin-auto-import let a script use another's exports with no import.
import { posix } from "node:path";
import { memoize } from "@x/core/collections";
import { foldersAbove, type Workspace } from "@x/core/files";

const AUTO_IMPORTER = /"(nuxt|unplugin-auto-import)"\s*:/;
const SHARED_SCRIPT = /(^|\/)(composables?|utils?|stores?|hooks)\/.*\.[jt]s$/;
const NAMED_EXPORT = /^export (?:const|(?:async )?function) ([\w$]+)/gm;

/** Finds the file that exports a name to the scripts of its package. A name that several export is left unknown. */
export function autoImportFinder(workspace: Workspace): (name: string, from: string) => string | undefined {
  const exportsUnder = memoize((home: string): Map<string, string | undefined> => {
    const exporters = new Map<string, string | undefined>();
    if (!AUTO_IMPORTER.test(workspace.read(posix.join(home, "package.json")) ?? "")) return exporters;
    for (const file of workspace.list([home]).filter((path) => SHARED_SCRIPT.test(path))) {
      for (const [, name = ""] of (workspace.read(file) ?? "").matchAll(NAMED_EXPORT))
        exporters.set(name, exporters.has(name) && exporters.get(name) !== file ? undefined : file);
    }
    return exporters;
  });
  const homeOf = memoize((file: string) =>
    foldersAbove(file).find((folder) => workspace.kind(posix.join(folder, "package.json")) === "file"),
  );
  return (name, from) => {
    const home = homeOf(from);
    return home === undefined ? undefined : exportsUnder(home).get(name);
  };
}
