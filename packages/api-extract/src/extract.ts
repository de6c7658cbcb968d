import { openSourceTree } from "@x/core/files";
import { sortDiagnostics } from "@x/core/report";
import { compareText } from "@x/core/text";
import { Project, languageOf, type Language } from "@x/syntax";
import { loadConfig } from "./config.js";
import { conventionalDtos } from "./dto/listed.js";
import { DTO_LANGUAGES } from "./dto/registry.js";
import { describeEndpoints } from "./endpoints.js";
import { FRAMEWORKS } from "./stacks/registry.js";
import { reportUnsupported } from "./stacks/unsupported.js";
import { resolveRoutes } from "./routes/resolve.js";
import { diagnostic } from "./rules.js";
import { Scan } from "./scan.js";
import { findSources } from "./sources.js";
import type { ApiConfig, ApiInventory, ExtractApiOptions, IncompletePrefix } from "./types.js";

function distinct<T>(items: T[]): T[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}

async function readFrameworks(scan: Scan, paths: readonly string[]): Promise<Scan> {
  for (const framework of FRAMEWORKS) {
    const { language, sign } = framework;
    const files = paths.filter((file) => languageOf(file) === language);
    if (!files.some((file) => sign.test(scan.workspace.read(file) ?? ""))) continue;
    const rules = scan.types.languages.has(language) ? undefined : await DTO_LANGUAGES[language]?.();
    if (rules) scan.types.languages.set(language, rules.dtoLanguage(scan));
    await (await framework.load()).read(scan, files);
  }
  return scan;
}

function filesWithRoutes({ table }: Scan): Set<string> {
  return new Set(table.facts.flatMap((fact) => (fact.kind === "route" ? [fact.route.place.file] : [])));
}

/** Reads the files. When their routers are mounted from elsewhere in the project, that is read too, for its prefixes only. */
async function readCode(project: Project, files: string[], config: Required<ApiConfig>): Promise<Scan> {
  const newScan = (): Scan => new Scan(project, files, new Map(Object.entries(config.values)));
  const scan = await readFrameworks(newScan(), files);
  const { unmounted } = resolveRoutes(scan.table.facts, config.prefixes);
  const languages = new Set<Language | undefined>(unmounted.map(({ place }) => languageOf(place.file)));
  const given = new Set(files);
  const others =
    languages.size > 0
      ? project.workspace.list().filter((file) => languages.has(languageOf(file)) && !given.has(file))
      : [];
  if (others.length === 0) return scan;

  const wide = await readFrameworks(newScan(), [...files, ...others].sort(compareText));
  const wanted = new Set([...given, ...filesWithRoutes(scan)]);
  wide.table.facts = wide.table.facts.filter(
    (fact) => fact.kind === "mount" || wanted.has((fact.kind === "route" ? fact.route : fact).place.file),
  );
  for (const file of wide.routeFiles) if (!wanted.has(file.path)) wide.routeFiles.delete(file);
  return wide;
}

function brokenRouteFiles({ routeFiles }: Scan): IncompletePrefix[] {
  return [...routeFiles].flatMap(({ path, errorLines: [line] }) =>
    line === undefined
      ? []
      : [{ prefix: "/", reason: "a file of routes has a syntax error", sourceFile: `${path}:${line}` }],
  );
}

/** Lists the HTTP endpoints of the backends in a project, and the DTOs that they take and send. */
export async function extractApi(options: ExtractApiOptions = {}): Promise<ApiInventory> {
  options.signal?.throwIfAborted();
  const workspace = openSourceTree(options);
  const config = loadConfig(options, workspace.root);
  const sources = findSources(workspace, options.paths);
  const project = await Project.open(workspace);
  const scan = await readCode(project, sources.files, config);
  reportUnsupported(scan);
  const routeFiles = [...filesWithRoutes(scan)];

  // A description that merely lies beside the code may be stale, or another service's, so the code wins.
  const isNamed = sources.namedSpecs.length > 0;
  const specs = isNamed || routeFiles.length > 0 ? sources.namedSpecs : sources.findSpecs();
  const specDiagnostics =
    specs.length > 0 ? (await import("./openapi/read.js")).readOpenApi(scan, specs, isNamed) : undefined;

  const resolved = resolveRoutes(scan.table.facts, config.prefixes);
  const extraTypes = [...scan.table.extraTypes, ...conventionalDtos(scan, routeFiles)];
  const { endpoints, dtos } = await describeEndpoints(resolved.routes, extraTypes, (done, total) =>
    workspace.step("reading types", done, total),
  );
  const diagnostics = [
    ...workspace.diagnostics,
    ...project.diagnostics,
    ...resolved.diagnostics,
    ...scan.notes,
    ...(specDiagnostics?.() ?? []),
  ];
  if (endpoints.length === 0) {
    const hint = "Check that the framework is a supported one, or pass an OpenAPI file.";
    diagnostics.push(diagnostic("no-endpoints", "No endpoints were found.", hint));
  }
  const incomplete = distinct([...resolved.incomplete, ...brokenRouteFiles(scan)]).sort(
    (a, b) => compareText(a.prefix, b.prefix) || compareText(a.sourceFile, b.sourceFile),
  );
  return { endpoints, dtos, incomplete, diagnostics: sortDiagnostics(distinct(diagnostics)) };
}
