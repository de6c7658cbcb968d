import { posix } from "node:path";
import { escapeRegExp } from "@x/core/text";
import { constant, importsModule, stringOf } from "@x/syntax";
import type { Scan } from "../../scan.js";
import { fetchConvention, nodeConvention } from "../node/exchange/conventions.js";
import { METHODS } from "../node/exchange/methods.js";
import { FileRoutes, type FileRouteReader } from "../node/files/file-routes.js";
import {
  Configuration,
  applicationFolders,
  bracketTemplate,
  filesBelow,
  withoutFileName,
} from "../node/files/folders.js";
import { scriptsOf } from "../node/manifest.js";
import { flatten } from "../node/values.js";
import type { Tracer } from "../trace.js";
import { readMiddleware, readRewrites } from "./rewrites.js";

const NEXT = /^next(\/|$)/;
/** The group is the application's folder. */
const ROUTE_FILE = /^(.*?)(?:(?:^|\/)src)?(?:^|\/)(?:app\/(?:.*\/)?route|pages\/api\/.*)\.[jt]sx?$/;
const EXTENSIONS = ["tsx", "ts", "jsx", "js"];

/** Where no manifest or configuration says so, a route file shows an application: it exports a method, imports Next.js or has no package. */
function undeclaredFolders({ workspace, project }: Scan, files: readonly string[], declared: string[]): string[] {
  const folders = files.flatMap((path) => {
    const folder = ROUTE_FILE.exec(path)?.[1];
    if (
      folder === undefined ||
      declared.some((known) => (known === "." ? folder === "" : path.startsWith(`${known}/`)))
    )
      return [];
    const isLoose = !workspace.packageOf(path).manifests.some((manifest) => manifest.endsWith("package.json"));
    const file = isLoose ? undefined : project.file(path);
    const exportsMethod = /\/route\.\w+$/.test(path) && file?.exports.some(({ name }) => METHODS.includes(name));
    return isLoose || exportsMethod || (file && importsModule(file, NEXT)) ? [folder || "."] : [];
  });
  return [...new Set(folders)];
}

async function readApplication(scan: Scan, tracer: Tracer, files: readonly string[], folder: string): Promise<void> {
  const { workspace, table } = scan;
  const config = new Configuration(scan, tracer, folder, "next.config");
  const given = flatten(config.option("pageExtensions")).flatMap((value) => stringOf(value) ?? []);
  const extension = new RegExp(`\\.(${(given.length > 0 ? given : EXTENSIONS).map(escapeRegExp).join("|")})$`);
  // `src/app` counts only when there is no `app`, and likewise `pages`.
  const filesIn = (name: string): [string, string[]][] => {
    const top = posix.join(folder, name);
    const below = filesBelow(files, workspace.kind(top) === "folder" ? top : posix.join(folder, "src", name));
    return [...below].filter(([path]) => extension.test(path));
  };
  const handlers = new Map(
    filesIn("app").filter(
      ([, segments]) =>
        segments.at(-1)?.replace(extension, "") === "route" && !segments.some((segment) => segment.startsWith("_")),
    ),
  );
  const pages = new Map(filesIn("pages").filter(([, segments]) => withoutFileName(segments, extension)[0] === "api"));

  const [first = posix.join(folder, "package.json")] = [...handlers.keys(), ...pages.keys()];
  const app = table.app("nextjs", { file: config.file?.path ?? first, line: 1 });
  const [, port = "3000"] =
    scriptsOf(scan, folder)
      .map((command) => /\bnext dev\b.*\s(?:-p|--port)[ =](\d+)/.exec(command))
      .find(Boolean) ?? [];
  table.listen(app, constant(port));
  const bases = config.prefixes("basePath");
  const routes = new FileRoutes(scan, tracer, table.group(app, bases, app.place), fetchConvention);
  for (const file of await scan.parse([...handlers.keys()])) {
    await workspace.pause();
    // A slot, as in `@modal`, is no part of the path, and `%5F` spells an underscore that does not make a folder private.
    const folders = (handlers.get(file.path) ?? []).slice(0, -1).filter((segment) => !segment.startsWith("@"));
    routes.addMethodExports(file, [bracketTemplate(folders).replace(/%5F/gi, "_")]);
  }
  for (const file of await scan.parse([...pages.keys()])) {
    await workspace.pause();
    const path = bracketTemplate(withoutFileName(pages.get(file.path) ?? [], extension));
    routes.addExport(file, "default", [path], undefined, nodeConvention);
  }
  readRewrites(scan, tracer, config, app, bases);
  readMiddleware(scan, tracer, folder, routes.router);
  config.reportUnread(app);
}

export const readFileRoutes: FileRouteReader = async (scan, tracer, files) => {
  const declared = applicationFolders(scan, "next.config", NEXT);
  for (const folder of [...declared, ...undeclaredFolders(scan, files, declared)]) {
    if (filesBelow(files, folder).size > 0) await readApplication(scan, tracer, files, folder);
  }
};
