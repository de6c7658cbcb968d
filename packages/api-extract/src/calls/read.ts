// Finds the HTTP calls of a frontend. Each script is traced by itself, so that its result depends only on what it imports
// and shares a page with.
import { groupBy, memoize, unique, uniqueBy } from "@x/core/collections";
import { searchMany, type Workspace } from "@x/core/files";
import { paced } from "@x/core/steps";
import { Project } from "@x/syntax";
import { ImportGraph, mentioning } from "./callers.js";
import type { CallFacts, Wrapper } from "./facts.js";
import { mergingObservations } from "./merge.js";
import type { TracedScript } from "./observed.js";
import { Pages } from "./pages.js";
import { serverScripts } from "./scripts.js";
import { MAY_SET_UP } from "./trace/setup.js";
import { MAY_SEND, maySend } from "./trace/signs.js";
import { traceScript } from "./trace/trace.js";

/** The calls that these scripts make, through whatever they import. */
export function readCalls(
  workspace: Workspace,
  scripts: readonly string[],
  wrappers: readonly Wrapper[] = [],
): Promise<CallFacts> {
  return workspace.unit(`all calls ${JSON.stringify([scripts, wrappers])}`, (view) =>
    traceAll(view, scripts, wrappers),
  );
}

async function traceAll(
  workspace: Workspace,
  scripts: readonly string[],
  wrappers: readonly Wrapper[],
): Promise<CallFacts> {
  const shared = await Project.open(workspace);
  const setups = groupBy(await searchMany(workspace, scripts, MAY_SET_UP), (file) => workspace.packageOf(file).folder);
  const optionsIn = memoize((folder: string) => {
    const options = { wrappers, setup: setups.get(folder) ?? [] };
    return { options, key: JSON.stringify(options) };
  });
  const imports = new ImportGraph(shared);
  const pages = new Pages(workspace, scripts);
  const traced = new Map<string, TracedScript>();

  /** `reason` is the scripts whose leads it names, or else what it shows by itself. */
  const trace = async (path: string, reason: readonly string[] | "sign" | "wrapper"): Promise<void> => {
    await workspace.step("reading the frontend", traced.size, scripts.length);
    const { options, key } = optionsIn(workspace.packageOf(path).folder);
    const beside = pages.beside(path);
    const script = await workspace.unit(["calls", path, JSON.stringify([reason, beside]), key], async (view) => {
      const isLed = (leading: readonly string[]): boolean =>
        leading.some((other) => beside.includes(other)) || imports.reaches(view, path, leading);
      if (typeof reason !== "string" && !isLed(reason)) return undefined;
      const project = shared.within(view);
      const file = project.file(path);
      if (!file || (reason === "sign" && !maySend(file))) return undefined;
      return { ...(await traceScript(project, file, { ...options, beside })), diagnostics: project.diagnostics };
    });
    if (script) traced.set(path, script);
  };
  const untraced = (): string[] => scripts.filter((path) => !traced.has(path));

  const wrapperNames = wrappers.map(({ name }) => name.replace(/.*\./, ""));
  for (const path of wrappers.length > 0 ? workspace.search(scripts, mentioning(wrapperNames)) : [])
    await trace(path, "wrapper");
  for (const path of await searchMany(workspace, untraced(), MAY_SEND)) await trace(path, "sign");
  for (let followed = 0; followed < traced.size;) {
    const leads = [...traced].slice(followed).flatMap(([file, script]) => script.leads.map((name) => ({ name, file })));
    followed = traced.size;
    const byName = groupBy(leads, ({ name }) => name);
    const named = mentioning([...byName.keys()]);
    const everyName = new RegExp(`(${named.source})`, "g");
    for (const path of leads.length > 0 ? await searchMany(workspace, untraced(), named) : []) {
      const names = unique(workspace.captures(path, everyName).flat());
      await trace(path, unique(names.flatMap((name) => byName.get(name) ?? []).map(({ file }) => file)));
    }
  }

  await workspace.pause();
  const results = scripts.flatMap((path) => traced.get(path) ?? []);
  const merged = await paced(mergingObservations(results.flatMap(({ observations }) => observations)), workspace);
  const onServer = await serverScripts(workspace, unique(merged.map(({ place }) => place.file)));
  return {
    calls: merged.map(({ isLink, ...call }) => ({
      ...call,
      folder: workspace.packageOf(call.place.file).folder,
      from: isLink ? "link" : onServer.has(call.place.file) ? "server" : "browser",
    })),
    gaps: results.flatMap(({ gaps }) => gaps),
    diagnostics: uniqueBy(
      results.flatMap(({ diagnostics }) => diagnostics),
      ({ file }) => file,
    ),
  };
}
