// Finds the HTTP calls of a frontend. Each script is traced by itself, so that its result depends only on what it imports.
import { groupBy } from "@x/core/collections";
import type { Workspace } from "@x/core/files";
import { compareText, escapeRegExp } from "@x/core/text";
import { Project } from "@x/syntax";
import { MAY_SEND } from "./clients/registry.js";
import type { CallFacts, Wrapper } from "./facts.js";
import { mergeObservations } from "./merge.js";
import type { TracedScript } from "./observed.js";
import { runsOnServer } from "./scripts.js";
import { MAY_SET_UP } from "./trace/setup.js";
import { traceScript } from "./trace/trace.js";

const NOTHING: TracedScript = { observations: [], leads: [], gaps: [], diagnostics: [] };

const mentioning = (names: readonly string[]): RegExp =>
  new RegExp(`(?<![\\w$])(?:${names.toSorted(compareText).map(escapeRegExp).join("|")})(?![\\w$])`);

/** The calls that these scripts make, through whatever they import. */
export async function readCalls(
  workspace: Workspace,
  scripts: readonly string[],
  wrappers: readonly Wrapper[] = [],
): Promise<CallFacts> {
  const shared = await Project.open(workspace);
  const setups = groupBy(workspace.search(scripts, MAY_SET_UP), (file) => workspace.packageOf(file).folder);
  const trace = (path: string): Promise<TracedScript> => {
    const options = { wrappers, setup: setups.get(workspace.packageOf(path).folder) ?? [] };
    return workspace.unit(`calls ${path} ${JSON.stringify(options)}`, (view) => {
      const project = shared.within(view);
      const file = project.file(path);
      return file ? { ...traceScript(project, file, options), diagnostics: project.diagnostics } : NOTHING;
    });
  };

  const traced = new Map<string, TracedScript>();
  const followed = new Set<string>();
  let leads = wrappers.map(({ name }) => name.replace(/.*\./, ""));
  let next = workspace.search(scripts, MAY_SEND);
  do {
    for (const path of next) {
      await workspace.step("reading the frontend", traced.size, scripts.length);
      const script = await trace(path);
      traced.set(path, script);
      leads.push(...script.leads);
    }
    const fresh = [...new Set(leads)].filter((name) => !followed.has(name));
    for (const name of fresh) followed.add(name);
    leads = [];
    next =
      fresh.length > 0
        ? workspace.search(
            scripts.filter((path) => !traced.has(path)),
            mentioning(fresh),
          )
        : [];
  } while (next.length > 0);

  const results = scripts.flatMap((path) => traced.get(path) ?? []);
  return {
    calls: mergeObservations(results.flatMap(({ observations }) => observations)).map(({ isLink, ...call }) => ({
      ...call,
      folder: workspace.packageOf(call.place.file).folder,
      from: isLink ? "link" : runsOnServer(workspace, call.place.file) ? "server" : "browser",
    })),
    gaps: results.flatMap(({ gaps }) => gaps),
    diagnostics: [
      ...new Map(results.flatMap(({ diagnostics }) => diagnostics).map((found) => [found.file, found])).values(),
    ],
  };
}
