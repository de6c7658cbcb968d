import { posix } from "node:path";
import { stringOf } from "@x/syntax";
import type { Scan } from "../../scan.js";
import { returnsResponse, type Convention } from "../node/exchange/conventions.js";
import { placeOfExport } from "../node/files/exports.js";
import { FileRoutes, type FileRouteReader } from "../node/files/file-routes.js";
import { Configuration, applicationFolders, bracketTemplate, filesBelow } from "../node/files/folders.js";
import type { Tracer } from "../trace.js";
import { readHooks } from "./hooks.js";

/** The group is the application's folder. */
const SERVER_FILE = /^(?:(.*)\/)?src\/routes\/(?:.*\/)?\+server\.[jt]s$/;

/** `({ request, url, params }) => Response`. */
const eventConvention: Convention = (state) => {
  const { request, url, params } = state.inputs;
  return { args: [state.inputs.context("event", { request, url, params })], onReturn: returnsResponse(state) };
};

/** `[x+2e]` and `[u+00e9]` spell a character, and a rest parameter may match nothing. */
function templateOf(folders: readonly string[]): string {
  const spelt = folders.map((folder) =>
    folder.replace(/\[[xu]\+([\da-f]{2,5})\]/gi, (_, code: string) => String.fromCodePoint(Number.parseInt(code, 16))),
  );
  return bracketTemplate(spelt).replace(/\{\*(\w*)\}/g, "{*$1?}");
}

async function readApplication(scan: Scan, tracer: Tracer, files: readonly string[], folder: string): Promise<void> {
  const { table } = scan;
  const config = new Configuration(scan, tracer, folder, "svelte.config");
  const source = stringOf(config.option("kit", "files", "src")) ?? "src";
  const below = filesBelow(
    files,
    posix.join(folder, stringOf(config.option("kit", "files", "routes")) ?? `${source}/routes`),
  );
  const named = (name: RegExp): string[] => [...below.keys()].filter((path) => name.test(posix.basename(path)));
  const pathsOf = (path: string): string[] => [templateOf(below.get(path)?.slice(0, -1) ?? [])];
  const [first] = below.keys();
  if (first === undefined) return;

  const app = table.app("sveltekit", { file: config.file?.path ?? first, line: 1 });
  const router = table.group(app, config.prefixes("kit", "paths", "base"), app.place);
  const routes = new FileRoutes(scan, tracer, router, eventConvention);
  for (const file of await scan.parse(named(/^\+server\.[jt]s$/)))
    routes.addMethodExports(file, pathsOf(file.path), { fallback: "ANY" });
  // A page's form actions take a POST. What they send is wrapped and encoded by SvelteKit.
  for (const file of await scan.parse(scan.workspace.search(named(/^\+page\.server\.[jt]s$/), /\bactions\b/))) {
    const place = placeOfExport(scan, file, "actions");
    if (place) table.route(router, { methods: ["POST"], paths: pathsOf(file.path), place, handler: "actions" });
  }
  readHooks(scan, files, posix.join(folder, source), router);
  config.reportUnread(app);
}

export const readFileRoutes: FileRouteReader = async (scan, tracer, files) => {
  const declared = applicationFolders(scan, "svelte.config", /^@sveltejs\/kit$/);
  const laidOut = files.flatMap((path) => (SERVER_FILE.test(path) ? (SERVER_FILE.exec(path)?.[1] ?? ".") : []));
  for (const folder of new Set([...declared, ...laidOut])) await readApplication(scan, tracer, files, folder);
};
