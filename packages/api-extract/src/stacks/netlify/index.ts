import { posix } from "node:path";
import { stringOf, type SourceFile } from "@x/syntax";
import type { Scan } from "../../scan.js";
import { fetchConvention } from "../node/exchange/conventions.js";
import { exportedValue, placeOfExport } from "../node/files/exports.js";
import { FileRoutes, type FileRouteReader } from "../node/files/file-routes.js";
import { filesBelow } from "../node/files/folders.js";
import { addRewrite } from "../node/files/rewrites.js";
import { pathTemplates, templatesOf } from "../node/path-syntax.js";
import { flatten, propertyOf } from "../node/values.js";
import type { Tracer } from "../trace.js";
import { lambdaConvention } from "./lambda.js";
import { readSite, type Site } from "./site.js";

/** The group is the site's folder. */
const FUNCTION_FILE = /^(?:(.*)\/)?netlify\/(?:edge-)?functions\//;

/** The function that a file is the entry of: `a.js`, `a/a.js` or `a/index.js`. */
function functionName([first = "", second, third]: readonly string[]): string | undefined {
  const stem = (name: string): string => name.replace(/\.\w+$/, "");
  if (second === undefined) return stem(first);
  return third === undefined && [first, "index"].includes(stem(second)) ? first : undefined;
}

function readFunction(scan: Scan, tracer: Tracer, routes: FileRoutes, file: SourceFile, usualPaths: string[]): void {
  const config = placeOfExport(scan, file, "config") && exportedValue(tracer, file, "config");
  const isLambda = placeOfExport(scan, file, "handler") !== undefined;
  const name = isLambda ? "handler" : "default";
  const place = placeOfExport(scan, file, name);
  const value = exportedValue(tracer, file, name);
  const isScheduled = propertyOf(config, "schedule") ?? (value.kind === "opaque" && value.call?.name === "schedule");
  if (!place || isScheduled || routes.isRouter(value)) return;
  const path = propertyOf(config, "path");
  const methods = flatten(propertyOf(config, "method")).flatMap((method) => stringOf(method)?.toUpperCase() ?? []);
  routes.add({
    // A function with a path of its own is served only there.
    paths: path ? pathTemplates(scan, path) : usualPaths,
    place,
    value: () => value,
    methods: methods.length > 0 ? methods : undefined,
    convention: isLambda ? lambdaConvention : fetchConvention,
    takesSubpaths: !path,
  });
}

async function readFunctions(scan: Scan, tracer: Tracer, files: readonly string[], site: Site): Promise<void> {
  const { table } = scan;
  const entries = (folder: string): Map<string, string | undefined> =>
    new Map(
      [...filesBelow(files, folder)]
        .map(([path, segments]) => [path, functionName(segments)] as const)
        .filter(([, name]) => name),
    );
  const [functions, edgeFunctions] = [entries(site.functions), entries(site.edgeFunctions)];
  const [first] = [...functions.keys(), ...edgeFunctions.keys(), ...site.redirects.map(({ place }) => place.file)];
  if (first === undefined) return;

  const app = table.app("netlify", { file: first, line: 1 });
  const routes = new FileRoutes(scan, tracer, app, fetchConvention);
  for (const file of await scan.parse([...functions.keys()]))
    readFunction(scan, tracer, routes, file, [`/.netlify/functions/${functions.get(file.path)}`]);
  for (const file of await scan.parse([...edgeFunctions.keys()])) {
    const declared = site.edgePaths.filter(({ name }) => name === edgeFunctions.get(file.path));
    // One on every path changes the pages that pass through it, and serves none.
    const paths = declared.filter(({ path }) => path !== "/*").flatMap(({ path }) => templatesOf(path));
    readFunction(scan, tracer, routes, file, paths);
  }
  const templateOf = (path: string): string => templatesOf(path.replace(":splat", "*"))[0] ?? "";
  for (const { from, to, place } of site.redirects)
    addRewrite(scan, app, { source: from, destination: to, templateOf, place });
}

export const readFileRoutes: FileRouteReader = async (scan, tracer, files) => {
  const configured = scan.files
    .filter((path) => posix.basename(path) === "netlify.toml")
    .map((path) => posix.dirname(path));
  const laidOut = files.flatMap((path) => (FUNCTION_FILE.test(path) ? (FUNCTION_FILE.exec(path)?.[1] ?? ".") : []));
  const sites = configured.map((folder) => readSite(scan, folder));
  const others = [...new Set(laidOut)].filter(
    (folder) => !sites.some(({ base }) => base === folder) && !configured.includes(folder),
  );
  for (const site of [...sites, ...others.map((folder) => readSite(scan, folder))])
    await readFunctions(scan, tracer, files, site);
};
