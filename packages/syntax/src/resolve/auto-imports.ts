// Nuxt and unplugin-auto-import let a script use another's exports with no import.
import { memoize } from "@x/core/collections";
import type { Workspace } from "@x/core/files";

const AUTO_IMPORTERS = ["nuxt", "unplugin-auto-import"];
const SHARED_SCRIPT = /(^|\/)(composables?|utils?|stores?|hooks)\/.*\.[jt]s$/;
const NAMED_EXPORT = /^export (?:const|(?:async )?function) ([\w$]+)/gm;

/** Whether a script may use what others export without importing it. */
export function importsAutomatically(workspace: Workspace, script: string): boolean {
  const { dependencies } = workspace.packageOf(script);
  return AUTO_IMPORTERS.some((name) => dependencies.has(name));
}

/** Finds the file that exports a name to the scripts of its package. A name that several export is left unknown. */
export function autoImportFinder(workspace: Workspace): (name: string, from: string) => string | undefined {
  const exportsUnder = memoize((home: string): Map<string, string | undefined> => {
    const exporters = new Map<string, string | undefined>();
    if (!importsAutomatically(workspace, home)) return exporters;
    for (const file of workspace.list([home]).filter((path) => SHARED_SCRIPT.test(path))) {
      for (const [name = ""] of workspace.captures(file, NAMED_EXPORT))
        exporters.set(name, exporters.has(name) && exporters.get(name) !== file ? undefined : file);
    }
    return exporters;
  });
  return (name, from) => exportsUnder(workspace.packageOf(from).folder).get(name);
}
