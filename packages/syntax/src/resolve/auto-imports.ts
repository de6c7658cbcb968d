// Nuxt and unplugin-auto-import let a script use another's exports with no import.
import { memoize } from "@x/core/collections";
import type { Lookup, Workspace } from "@x/core/files";

const AUTO_IMPORTERS = ["nuxt", "unplugin-auto-import"];
const SHARED_SCRIPT = /(^|\/)(composables?|utils?|stores?|hooks)\/.*\.[jt]s$/;
const NAMED_EXPORT = /^export (?:const|(?:async )?function) ([\w$]+)/gm;

/** Whether a script may use what others export without importing it. */
export function importsAutomatically(workspace: Workspace, script: string): boolean {
  const { dependencies } = workspace.packageOf(script);
  return AUTO_IMPORTERS.some((name) => dependencies.has(name));
}

/** A question is a package's folder and a name, joined by a NUL. */
function exporterLookup(workspace: Workspace): Lookup<string | undefined> {
  const exportsUnder = memoize((home: string): Map<string, string | undefined> => {
    const exporters = new Map<string, string | undefined>();
    for (const file of workspace.list([home]).filter((path) => SHARED_SCRIPT.test(path))) {
      for (const [name = ""] of workspace.captures(file, NAMED_EXPORT))
        exporters.set(name, exporters.has(name) && exporters.get(name) !== file ? undefined : file);
    }
    return exporters;
  });
  return (question) => {
    const [home = ".", name = ""] = question.split("\0");
    return exportsUnder(home).get(name);
  };
}

/** Finds the file that exports a name to the scripts of its package. A name that several export is left unknown. */
export function autoImportFinder(workspace: Workspace): (name: string, from: string) => string | undefined {
  const find = workspace.lookup("auto-imports", exporterLookup);
  return (name, from) =>
    importsAutomatically(workspace, from) ? find(`${workspace.packageOf(from).folder}\0${name}`) : undefined;
}
