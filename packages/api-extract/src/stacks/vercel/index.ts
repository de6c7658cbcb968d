import { posix } from "node:path";
import { XError } from "@x/core/errors";
import { isRecord, parseJson } from "@x/core/json";
import { importsModule, type SourceFile } from "@x/syntax";
import type { Router } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { fetchConvention, nodeConvention } from "../node/exchange/conventions.js";
import { METHODS } from "../node/exchange/methods.js";
import { exportedValue, placeOfExport } from "../node/files/exports.js";
import { FileRoutes, type FileRouteReader } from "../node/files/file-routes.js";
import { bracketTemplate, filesBelow, withoutFileName } from "../node/files/folders.js";
import { addRewrite } from "../node/files/rewrites.js";
import { handlerFunction, looksLikeHandler } from "../node/handlers.js";
import { importersOf } from "../node/importers.js";
import { templatesOf } from "../node/path-syntax.js";
import { propertyOf } from "../node/values.js";
import type { Tracer } from "../trace.js";

const EXPORTS_HANDLER = /\bexport\b[^]*\b(default|GET|POST|PUT|PATCH|DELETE)\b|\bmodule\s*\.\s*exports\b/;
/** A function that nothing declares to be Vercel's is known by taking a request. */
const TAKES_REQUEST = /\breq(uest)?\b/;

/** `rewrites`, and the older `routes`. */
function readRewrites(scan: Scan, app: Router, file: string): void {
  const place = { file, line: 1 };
  let settings: unknown;
  try {
    settings = parseJson(scan.workspace.read(file) ?? "{}", file, { lenient: true });
  } catch (error) {
    if (!(error instanceof XError)) throw error;
    return scan.table.gap(app, [""], "vercel.json is not valid JSON", place);
  }
  const rules = isRecord(settings) ? [settings.rewrites, settings.routes].flat().filter(isRecord) : [];
  const templateOf = (path: string): string =>
    templatesOf(path.replace(/\$\d+/, "*").replace(/\.[cm]?[jt]s$/, ""))[0] ?? "";
  for (const { source, src, destination, dest } of rules) {
    const [from, to] = [source ?? src, destination ?? dest];
    if (typeof from === "string" && typeof to === "string")
      addRewrite(scan, app, { source: from.replace(/^\^|\$$/g, ""), destination: to, templateOf, place });
  }
}

function readFunction(scan: Scan, tracer: Tracer, routes: FileRoutes, file: SourceFile, paths: string[]): void {
  if (METHODS.some((method) => placeOfExport(scan, file, method))) return routes.addMethodExports(file, paths);
  const place = placeOfExport(scan, file, "default");
  const exported = place && exportedValue(tracer, file, "default");
  if (!exported || routes.isRouter(exported)) return;
  // `export default { fetch(request) { … } }`.
  const value = propertyOf(exported, "fetch") ?? exported;
  const takesResponse = (handlerFunction(value)?.declaration.parameters.length ?? 2) > 1;
  if (value.kind === "object") return;
  routes.add({ paths, place, value: () => value, convention: takesResponse ? nodeConvention : fetchConvention });
}

async function readProject(scan: Scan, tracer: Tracer, files: readonly string[], folder: string): Promise<void> {
  const { workspace, table } = scan;
  const settings = posix.join(folder, "vercel.json");
  const hasSettings = workspace.kind(settings) === "file";
  const { dependencies } = workspace.packageOf(folder);
  const isDeclared = hasSettings || dependencies.has("@vercel/node") || dependencies.has("vercel");
  const below = new Map(
    [...filesBelow(files, posix.join(folder, "api"))].filter(
      ([, segments]) => !segments.some((name) => /^[_.]/.test(name)),
    ),
  );
  // A backend that lives in a folder called `api` has modules that export handlers too, but it imports them.
  const isBackend = table.facts.some((fact) => fact.kind === "route" && below.has(fact.route.place.file));
  const exporting = workspace.search([...below.keys()], EXPORTS_HANDLER);
  const isFunction = (file: SourceFile): boolean => {
    if (importsModule(file, /^@vercel\/node$/) || (isDeclared && !isBackend)) return true;
    const takesRequest =
      METHODS.some((method) => placeOfExport(scan, file, method)) ||
      looksLikeHandler(exportedValue(tracer, file, "default"));
    return takesRequest && (isDeclared || !isBackend) && importersOf(scan, files, file.path).length === 0;
  };
  const functions = await scan.parse(isDeclared ? exporting : workspace.search(exporting, TAKES_REQUEST), isFunction);
  const [first] = functions;
  if (!first && !hasSettings) return;

  const app = table.app("vercel", { file: first?.path ?? settings, line: 1 });
  const routes = new FileRoutes(scan, tracer, app, fetchConvention);
  for (const file of functions)
    readFunction(scan, tracer, routes, file, [
      bracketTemplate(["api", ...withoutFileName(below.get(file.path) ?? [])]),
    ]);
  if (hasSettings) readRewrites(scan, app, settings);
}

export const readFileRoutes: FileRouteReader = async (scan, tracer, files) => {
  const configured = scan.files
    .filter((path) => posix.basename(path) === "vercel.json")
    .map((path) => posix.dirname(path));
  const packages = scan.workspace
    .packages()
    .filter(({ manifests }) => manifests.some((name) => name.endsWith("package.json")));
  for (const folder of new Set([...configured, ...packages.map((found) => found.folder)]))
    await readProject(scan, tracer, files, folder);
};
