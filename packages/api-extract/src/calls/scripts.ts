// Which scripts of a project belong to a frontend.
import { lazy } from "@x/core/collections";
import { searchMany, type Workspace } from "@x/core/files";
import { isBundle, languageOf } from "@x/syntax";
import { Pages, isPageWithCode } from "./pages.js";

const UI_LIBRARIES =
  "react react-dom react-native preact vue nuxt svelte @angular/core solid-js lit next astro ember-source jquery alpinejs".split(
    " ",
  );
/** These run pages and their server in one program, whose scripts may run on either side. */
const FULL_STACK = ["next", "nuxt", "@sveltejs/kit"];
const UI_FOLDER = /(^|\/)(front-?end|client|web|webapp|ui|www|static|public|wwwroot)\//i;
const UI_FILE = /\.(tsx|jsx|vue|svelte)$/;
const NOT_APP_CODE = /\.d\.ts$|\.config\.[cm]?[jt]s$|(^|\/)(mocks?|vendor|third[-_]party)\//;
const SERVER_FILE =
  /(^|\/)(server|pages\/api|(netlify|supabase)\/(edge-)?functions)\/|(^|\/)app\/(.*\/)?route\.[jt]sx?$|[+.]server\.[jt]s$/;
const SERVER_ONLY =
  /^(import (?!type ).*|\}) from ["'](@nestjs\/(common|core)|next\/headers|(node:)?(fs|child_process)(\/promises)?)["']|^(import )?["'](use server|server-only)["']/m;
const LIBRARY_FOLDER = /(^|\/)(static|public|wwwroot)\/(.*\/)?libs?\/[^/]+\//;

const isScript = (file: string): boolean => languageOf(file) === "typescript";

/** A copy of a library, told by its place or by being bundled. It holds no call to the backend. */
export function isVendored(workspace: Workspace, file: string): boolean {
  return /\.[cm]?js$/.test(file) && (LIBRARY_FOLDER.test(file) || isBundle(workspace, file));
}

/** The scripts of a frontend that run on its server, whose requests may go to any service. */
export async function serverScripts(workspace: Workspace, files: readonly string[]): Promise<Set<string>> {
  const isInServerFolder = (file: string): boolean => {
    const { folder } = workspace.packageOf(file);
    return SERVER_FILE.test(folder === "." ? file : file.slice(folder.length));
  };
  return new Set([...files.filter(isInServerFolder), ...(await searchMany(workspace, files, SERVER_ONLY))]);
}

function dependsOn(workspace: Workspace, file: string, names: readonly string[]): boolean {
  const { dependencies } = workspace.packageOf(file);
  return names.some((name) => dependencies.has(name));
}

function scriptsIn(workspace: Workspace, folder: string): string[] {
  const inside = (file: string): string => (folder === "." ? file : file.slice(folder.length));
  const isAside = (file: string): boolean => workspace.isAside(file) && !workspace.isAside(`${folder}/`);
  return workspace
    .list([folder])
    .filter(
      (file) =>
        (isScript(file) || isPageWithCode(workspace, file)) &&
        !NOT_APP_CODE.test(inside(file)) &&
        !isAside(file) &&
        !isVendored(workspace, file),
    );
}

export interface ScriptOptions {
  /** The frontend's folder. Without it, frontends are looked for in the whole project. */
  folder?: string;
  /** The files that declare routes: for a server of their own, or by their place in a frontend. */
  serverFiles: ReadonlySet<string>;
  fileRoutes: ReadonlySet<string>;
}

export async function findScripts(
  workspace: Workspace,
  { folder, serverFiles, fileRoutes }: ScriptOptions,
): Promise<string[]> {
  const homeOf = (file: string): string => workspace.packageOf(file).folder;
  const fullStack = new Set([...fileRoutes].map(homeOf));
  const isFullStack = (file: string): boolean => fullStack.has(homeOf(file)) || dependsOn(workspace, file, FULL_STACK);
  const all = scriptsIn(workspace, folder ?? ".").filter((file) => !serverFiles.has(file));
  const excluded = await serverScripts(
    workspace,
    all.filter((file) => !UI_FILE.test(file) && !isFullStack(file)),
  );
  const scripts = all.filter((file) => !excluded.has(file));
  if (folder !== undefined) return scripts;

  // Where one package holds both sides, the frontend is the top folders that have no routes.
  const topFolder = (file: string): string => {
    const home = homeOf(file);
    return `${home}/${/^((src|apps|libs|libraries|packages|services)\/)?[^/]*\//.exec(home === "." ? file : file.slice(home.length + 1))?.[0] ?? ""}`;
  };
  const serverFolders = new Set([...serverFiles].filter(isScript).map(topFolder));
  const pages = new Pages(workspace, scripts);
  const withComponents = new Set(scripts.filter((file) => UI_FILE.test(file)).map(homeOf));
  return scripts.filter((file) => {
    if (pages.isLoaded(file)) return true;
    const hasUi = withComponents.has(homeOf(file)) || dependsOn(workspace, file, UI_LIBRARIES) || UI_FOLDER.test(file);
    return hasUi && (!serverFolders.has(topFolder(file)) || UI_FILE.test(file) || /\/(static|public)\//.test(file));
  });
}

/** Tells the paths of the files that a frontend serves as they are. */
export function publicFiles(workspace: Workspace): (path: string) => boolean {
  const paths = new Set(
    workspace.list().flatMap((file) => /(?:^|\/)(?:public|static)(\/.*\.\w+)$/.exec(file)?.[1] ?? []),
  );
  return (path) => paths.has(path);
}

const PAGE =
  /(?:^|\/)(?:app(\/.*)?\/page\.[jt]sx?|routes(\/.*)?\/\+page\.svelte|pages(?!\/api\/)(\/.*?)(?:\/index)?\.(?:[jt]sx|vue))$/;

/** Tells the fixed paths at which Next.js, Nuxt or SvelteKit serves a page. */
export function pagePaths(workspace: Workspace): (path: string) => boolean {
  const paths = lazy(() => {
    const pages = workspace.list().filter((file) => PAGE.test(file) && dependsOn(workspace, file, FULL_STACK));
    // A folder in brackets only groups pages.
    return new Set(
      pages.map((file) =>
        PAGE.exec(file)
          ?.slice(1)
          .join("")
          .replace(/\/\([^/]*\)/g, ""),
      ),
    );
  });
  return (path) => paths().has(path);
}
