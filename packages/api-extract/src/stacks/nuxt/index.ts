import { posix } from "node:path";
import { stringOf, type Value } from "@x/syntax";
import type { Router } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { exportedValue, placeOfExport } from "../node/files/exports.js";
import { FileRoutes, type FileRouteReader } from "../node/files/file-routes.js";
import {
  Configuration,
  applicationFolders,
  bracketTemplate,
  filesBelow,
  withoutFileName,
} from "../node/files/folders.js";
import { addRewrite } from "../node/files/rewrites.js";
import { propertyOf } from "../node/values.js";
import type { Tracer } from "../trace.js";
import { eventConvention } from "./event.js";

/** The group is the method, as in `users.post.ts` and `debug.get.dev.ts`. */
const SUFFIX =
  /(?:\.(get|post|put|patch|delete|head|options|connect|trace))?(?:\.(?:dev|prod|prerender))?\.[cm]?[jt]sx?$/;

/** `routeRules: { "/api/**": { proxy: "http://localhost:8000/**" } }`. */
function readRouteRules(scan: Scan, config: Configuration, router: Router): void {
  const place = { file: config.file?.path ?? "", line: 1 };
  const templateOf = (pattern: string): string => pattern.replace(/\*\*/, "{*}");
  for (const rules of [config.option("routeRules"), config.option("nitro", "routeRules")]) {
    for (const pattern of rules?.kind === "object" ? rules.slots.keys() : []) {
      const proxy: Value | undefined = propertyOf(propertyOf(rules, pattern), "proxy");
      for (const destination of proxy ? scan.paths(propertyOf(proxy, "to") ?? proxy) : [])
        addRewrite(scan, router, { source: pattern, destination, templateOf, place });
    }
  }
}

/** Nuxt 3 has `server` in its source folder, and Nuxt 4 in the root. Each folder in `layers` may have one too. */
function serverFolders(config: Configuration, folder: string, files: readonly string[]): string[] {
  const source = posix.join(folder, stringOf(config.option("srcDir")) ?? ".");
  const given = stringOf(config.option("serverDir"));
  const layers = [...filesBelow(files, posix.join(folder, "layers")).values()].map(
    ([layer = ""]) => `layers/${layer}/server`,
  );
  const folders = given === undefined ? ["server", ...layers] : [given, ...layers];
  return [...new Set([posix.join(source, "server"), ...folders.map((name) => posix.join(folder, name))])];
}

async function readApplication(
  scan: Scan,
  tracer: Tracer,
  files: readonly string[],
  folder: string,
  isNuxt: boolean,
): Promise<void> {
  const { table } = scan;
  const config = new Configuration(scan, tracer, folder, isNuxt ? "nuxt.config" : "nitro.config");
  const servers = serverFolders(config, folder, files);
  // Nitro by itself has them in its source folder.
  if (!isNuxt) servers.push(posix.join(folder, stringOf(config.option("srcDir")) ?? "."));
  const below = new Map(
    servers.flatMap((server) =>
      [...filesBelow(files, server)].filter(([, [top]]) => top === "api" || top === "routes"),
    ),
  );
  const [first] = [config.file?.path ?? [], ...below.keys()].flat();
  if (first === undefined) return;

  const app = table.app("nuxt", { file: first, line: 1 });
  const router = table.group(app, isNuxt ? config.prefixes("app", "baseURL") : config.prefixes("baseURL"), app.place);
  const routes = new FileRoutes(scan, tracer, router, eventConvention);
  for (const file of await scan.parse([...below.keys()])) {
    const segments = withoutFileName(below.get(file.path) ?? [], SUFFIX);
    const paths = [bracketTemplate(segments.slice(segments[0] === "routes" ? 1 : 0))];
    const method = SUFFIX.exec(file.path)?.[1]?.toUpperCase();
    const place = placeOfExport(scan, file, "default");
    const value = (): Value => exportedValue(tracer, file, "default");
    if (place) routes.add({ paths, place, value, methods: method === undefined ? undefined : [method] });
  }
  readRouteRules(scan, config, router);
  if (config.option("serverHandlers") ?? config.option("nitro", "handlers") ?? config.option("nitro", "scanDirs"))
    table.gap(router, [""], "the configuration adds server handlers", app.place);
  config.reportUnread(app);
}

export const readFileRoutes: FileRouteReader = async (scan, tracer, files) => {
  const nuxt = applicationFolders(scan, "nuxt.config", /^nuxt3?$/);
  const isLayer = (folder: string): boolean =>
    nuxt.some((other) => posix.dirname(folder) === posix.join(other, "layers"));
  for (const folder of nuxt) if (!isLayer(folder)) await readApplication(scan, tracer, files, folder, true);
  for (const folder of applicationFolders(scan, "nitro.config", /^nitropack$/))
    if (!nuxt.includes(folder)) await readApplication(scan, tracer, files, folder, false);
};
