import { posix } from "node:path";
import type { Workspace } from "@x/core/files";
import { isBundle, languageOf } from "@x/syntax";

const UI_LIBRARY =
  /"(react(-dom|-native)?|preact|vue|nuxt|svelte|@angular\/core|solid-js|lit|next|astro|ember-source|jquery|alpinejs)"\s*:/;
const UI_FOLDER = /(^|\/)(front-?end|client|web|webapp|ui|www|static|public|wwwroot)\//i;
const UI_FILE = /\.(tsx|jsx|vue|svelte)$/;
const NOT_APP_CODE = /\.d\.ts$|\.config\.[cm]?[jt]s$|(^|\/)(mocks?|scripts|docs?|vendor|third[-_]party|examples?)\//;
/** What a full-stack framework runs on its own server. Their requests go elsewhere. */
const SERVER_FILE = /(^|\/)(server|pages\/api)\/|(^|\/)app\/(.*\/)?route\.[jt]s$|\+server\.[jt]s$/;
const SERVER_IMPORT =
  /^(import (?!type ).*|\}) from ["'](@nestjs\/(common|core)|(node:)?(fs|child_process)(\/promises)?)["']/m;
const LIBRARY_FOLDER = /(^|\/)(static|public|wwwroot)\/(.*\/)?libs?\/[^/]+\//;

const isScript = (file: string): boolean => languageOf(file) === "typescript";

/** A copy of a library, told by its place or by being bundled. It holds no call to the backend. */
export function isVendored(workspace: Workspace, file: string): boolean {
  return /\.[cm]?js$/.test(file) && (LIBRARY_FOLDER.test(file) || isBundle(workspace, file));
}

/** The scripts of a frontend whose folder is given. */
export function scriptsIn(workspace: Workspace, folder: string): string[] {
  const inside = (file: string): string => (folder === "." ? file : file.slice(folder.length));
  return workspace
    .list([folder])
    .filter((file) => isScript(file) && !NOT_APP_CODE.test(inside(file)) && !SERVER_FILE.test(inside(file)))
    .filter(
      (file) => !isVendored(workspace, file) && (UI_FILE.test(file) || !SERVER_IMPORT.test(workspace.read(file) ?? "")),
    );
}

/** The scripts that run in a browser, anywhere in a project. `routeFiles` are the backend's. */
export function findFrontendScripts(workspace: Workspace, routeFiles: ReadonlySet<string>): string[] {
  const manifests = new Map(
    workspace
      .list()
      .filter((file) => posix.basename(file) === "package.json")
      .map((file) => [posix.dirname(file), UI_LIBRARY.test(workspace.read(file) ?? "")]),
  );
  const packageOf = (file: string): string => {
    let folder = posix.dirname(file);
    while (folder !== "." && !manifests.has(folder)) folder = posix.dirname(folder);
    return folder;
  };
  const scripts = scriptsIn(workspace, ".");
  const backends = new Set([...routeFiles].filter(isScript).map(packageOf));
  // Where one package holds both sides, the frontend is the top folders that have components or a telling name, and no routes.
  const topFolder = (file: string): string => {
    const home = packageOf(file);
    return `${home}/${/^((src|apps|libs|libraries|packages|services)\/)?[^/]*\//.exec(home === "." ? file : file.slice(home.length + 1))?.[0] ?? ""}`;
  };
  const serverFolders = new Set([...routeFiles].map(topFolder));
  const uiPackages = new Set(scripts.filter((file) => UI_FILE.test(file)).map(packageOf));
  return scripts.filter((file) => {
    const home = packageOf(file);
    if (routeFiles.has(file)) return false;
    const hasUi = manifests.get(home) === true || (!manifests.has(home) && uiPackages.has(home));
    if (!backends.has(home)) return hasUi || UI_FOLDER.test(file);
    return (hasUi || UI_FOLDER.test(file)) && !serverFolders.has(topFolder(file));
  });
}

/** Tells the paths of the files that a frontend serves as they are. */
export function publicFiles(workspace: Workspace): (path: string) => boolean {
  const paths = new Set(
    workspace.list().flatMap((file) => /(?:^|\/)(?:public|static)(\/.*\.\w+)$/.exec(file)?.[1] ?? []),
  );
  return (path) => paths.has(path);
}
