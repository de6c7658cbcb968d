import { uniqueBy } from "@x/core/collections";
import type { Gap } from "@x/core/facts";
import { openSourceTree, type Workspace } from "@x/core/files";
import { sortDiagnostics } from "@x/core/report";
import { compareText } from "@x/core/text";
import { Project, languageOf, type Language } from "@x/syntax";
import { appsOf } from "./apps.js";
import { loadConfig } from "./config.js";
import { conventionalDtos } from "./dto/listed.js";
import type { ApiFacts } from "./facts.js";
import { inventoryOf } from "./inventory.js";
import { describeOperations } from "./operations.js";
import { readStacks } from "./registry/stacks.js";
import { unreadClients } from "./stacks/unread-clients.js";
import { reportUnsupported } from "./stacks/unsupported.js";
import { resolveRoutes } from "./routes/resolve.js";
import { diagnostic } from "./rules.js";
import { Scan } from "./scan.js";
import { assertSources, findSources, isSpecFile, type Sources } from "./sources.js";
import type { ApiConfig, ApiInventory, ExtractApiOptions } from "./types.js";

export interface ReadApiOptions extends ApiConfig {
  /** Files and folders to read, relative to the root. Default: the whole root. */
  paths?: readonly string[];
  /** Default: `x-api-extract.config.json` in the root, if it is there. */
  config?: string;
  /** Leaves out the DTOs that no endpoint takes or sends. */
  onlyReached?: boolean;
}

function filesWithRoutes({ table }: Scan): Set<string> {
  return new Set(table.facts.flatMap((fact) => (fact.kind === "route" ? [fact.route.place.file] : [])));
}

/** Reads the files. When their routers are mounted from elsewhere in the project, that is read too, for its prefixes only. */
async function readCode(project: Project, files: string[], config: Required<ApiConfig>): Promise<Scan> {
  const read = async (paths: readonly string[]): Promise<Scan> => {
    const fresh = new Scan(project, files, new Map(Object.entries(config.values)));
    await readStacks(fresh, paths);
    return fresh;
  };
  const scan = await read(files);
  const { unmounted } = resolveRoutes(scan.table.facts, config.prefixes);
  const languages = new Set<Language | undefined>(unmounted.map(({ place }) => languageOf(place.file)));
  const given = new Set(files);
  const others =
    languages.size > 0
      ? project.workspace.list().filter((file) => languages.has(languageOf(file)) && !given.has(file))
      : [];
  if (others.length === 0) return scan;

  const wide = await read([...files, ...others].sort(compareText));
  const wanted = new Set([...given, ...filesWithRoutes(scan)]);
  wide.table.facts = wide.table.facts.filter(
    (fact) => fact.kind === "mount" || wanted.has((fact.kind === "route" ? fact.route : fact).place.file),
  );
  for (const file of wide.routeFiles) if (!wanted.has(file.path)) wide.routeFiles.delete(file);
  return wide;
}

function brokenRouteFiles({ routeFiles }: Scan): Gap[] {
  const reason = "a file of routes has a syntax error";
  return [...routeFiles].flatMap(({ path: file, errorLines: [line] }): Gap[] =>
    line === undefined
      ? []
      : [{ kind: "file-unread", scope: { of: "routes", prefix: "/" }, reason, place: { file, line } }],
  );
}

/** Any source file of a Go, Python, Java or C# server may hold routes, and the text of these was not to be had. */
function unreadableSources(workspace: Workspace, routeFiles: readonly string[]): Gap[] {
  return workspace.diagnostics.flatMap(({ file = "", message }): Gap[] => {
    const reason = message.replace(/\.$/, "");
    const language = languageOf(file);
    const isBeside = (other: string): boolean =>
      languageOf(other) === language && workspace.packageOf(other).folder === workspace.packageOf(file).folder;
    return language && language !== "typescript" && routeFiles.some(isBeside)
      ? [{ kind: "file-unread", scope: { of: "routes", prefix: "/" }, reason, place: { file, line: 1 } }]
      : [];
  });
}

/** What the backends in a workspace provide. `values` and `prefixes` override those of the workspace's configuration file. */
export async function readApi(workspace: Workspace, options: ReadApiOptions = {}): Promise<ApiFacts> {
  const { paths, onlyReached = false } = options;
  const config = loadConfig(options, workspace);
  // Telling bundles reads every script, so the unit would not outlive an edit of any.
  const sources = findSources(workspace, paths);
  return workspace.unit(`api ${JSON.stringify([sources, config, onlyReached])}`, (view) =>
    readSources(view, sources, config, onlyReached),
  );
}

async function readSources(
  workspace: Workspace,
  sources: Sources,
  config: Required<ApiConfig>,
  onlyReached: boolean,
): Promise<ApiFacts> {
  const project = await Project.open(workspace);
  const scan = await readCode(project, sources.files, config);
  await reportUnsupported(scan);
  const routeFiles = [...filesWithRoutes(scan)];

  // A description that merely lies beside the code may be stale, or another service's, so the code wins.
  const isNamed = sources.namedSpecs.length > 0;
  const specs =
    isNamed || routeFiles.length > 0 ? sources.namedSpecs : sources.files.filter((file) => isSpecFile(workspace, file));
  const specDiagnostics =
    specs.length > 0 ? (await import("./openapi/read.js")).readOpenApi(scan, specs, isNamed) : undefined;

  const resolved = resolveRoutes(scan.table.facts, config.prefixes);
  const extraTypes = [...scan.table.extraTypes, ...(onlyReached ? [] : conventionalDtos(scan, routeFiles))];
  const { apps, idOf } = appsOf(
    workspace,
    resolved.routes.map(({ outermost }) => outermost),
  );
  const described = await describeOperations(resolved.routes, {
    extraTypes,
    appOf: idOf,
    step: (done, total) => workspace.step("reading types", done, total),
  });
  const diagnostics = [
    ...workspace.diagnostics,
    ...project.diagnostics,
    ...resolved.diagnostics,
    ...scan.notes,
    ...(specDiagnostics?.() ?? []),
  ];
  return {
    apps,
    ...described,
    forwards: uniqueBy(resolved.forwards).map((forward) => ({
      ...forward,
      folder: workspace.packageOf(forward.place.file).folder,
    })),
    gaps: uniqueBy([
      ...resolved.gaps,
      ...brokenRouteFiles(scan),
      ...unreadClients(workspace, scan.files),
      ...unreadableSources(workspace, routeFiles),
    ]),
    diagnostics: sortDiagnostics(uniqueBy(diagnostics)),
  };
}

/** Lists the HTTP endpoints of the backends in a project, and the DTOs that they take and send. */
export async function extractApi(options: ExtractApiOptions = {}): Promise<ApiInventory> {
  options.signal?.throwIfAborted();
  const workspace = openSourceTree(options);
  // The manifests are needed in any case, and with the whole project listed, a folder in it costs nothing.
  await workspace.listAhead();
  assertSources(workspace, options.paths);
  const inventory = inventoryOf(await readApi(workspace, options));
  if (inventory.endpoints.length > 0) return inventory;
  const [gap] = inventory.incomplete;
  const hint = "Check that the framework is a supported one, or pass an OpenAPI file.";
  const none = diagnostic(
    "no-endpoints",
    gap ? `No route could be read: ${gap.reason}.` : "No endpoints were found.",
    hint,
  );
  return { ...inventory, diagnostics: sortDiagnostics([...inventory.diagnostics, none]) };
}
