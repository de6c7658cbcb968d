// What the project's other files say of a path that no route serves: a proxy rewrites it, or the backend itself calls it.
import { memoize } from "@x/core/collections";
import type { Workspace } from "@x/core/files";
import { escapeRegExp } from "@x/core/text";
import { routeName, type Match, type Request, type Routes } from "../../api/routes.js";
import { VERSION_OR_API, segmentsOf } from "../../api/url.js";
import { findFrontendScripts } from "../../code/frontend/files.js";
import { splitPlace } from "../../place.js";
import { SOURCE_FILE, findInCode } from "../code-search.js";
import { isPrefix, startsAsARoute } from "./relative.js";

const PROXY_FILE =
  /\.config\.[cm]?[jt]s$|proxy[^/]*\.(json|[cm]?[jt]s)$|\.conf(\.template)?$|Caddyfile$|vercel\.json$/i;

/** How Vite, webpack, Angular, nginx, Next.js and Caddy take a first segment off. */
const strips = (segment: string): string =>
  [
    String.raw`\^\\?/${segment}(?:\\?/)?(?:/, |["']: )["'\x60]/?["'\x60]`,
    String.raw`rewrite \^/${segment}/?\(\S+ /?\$1`,
    String.raw`location /${segment}/ \{[^}]*proxy_pass \w+://[^/\s]+/;`,
    String.raw`source"?: ["']/${segment}/:\w+\*["'],\s*"?destination"?: ["'\x60](?:\w+://)?[^/\n]+/:`,
    String.raw`handle_path /${segment}/`,
  ].join("|");

/** Another host, or a variable that may hold one. The backend also builds links to its own frontend. */
const OTHER_BASE = String.raw`(?:https?://(?!localhost|127\.)[\w.-]+|\$\{(?![^}]*(?:[Ff]ront|FRONT|[Cc]lient|CLIENT|[Aa]pp|APP|[Ww]eb|WEB|rigin))[\w.()]+\})`;

/** What another service's paths would share with this one: a version that is not served here, or else its first segment. */
function foreignPart(routes: Routes, path: string): string | undefined {
  const version = /^(\/api)?\/v\d+(?=\/)/.exec(path)?.[0];
  if (version !== undefined && !isPrefix(routes, version)) return `${version}/`;
  const [first] = segmentsOf(path);
  return first === undefined || VERSION_OR_API.test(first) || startsAsARoute(routes, path)
    ? undefined
    : String.raw`/${escapeRegExp(first)}[/"'\x60?]`;
}

/** Returns a reader for requests that match no route. It reads the project only when it is asked. */
export function elsewhereReader(routes: Routes, workspace: Workspace): (request: Request) => Match | undefined {
  const strippedAt = memoize((segment: string) => {
    const proxies = workspace.list().filter((file) => PROXY_FILE.test(file));
    return findInCode(workspace, proxies, strips(escapeRegExp(segment)));
  });
  let serverFiles: string[] | undefined;
  const findServerFiles = (): string[] => {
    const routeFiles = new Set(routes.endpoints.map(({ sourceFile }) => splitPlace(sourceFile).file));
    const frontend = new Set(findFrontendScripts(workspace, routeFiles));
    return workspace
      .list()
      .filter((file) => SOURCE_FILE.test(file) && !/(x|vue|svelte)$/.test(file) && !frontend.has(file));
  };
  const calledAt = memoize((part: string) =>
    findInCode(workspace, (serverFiles ??= findServerFiles()), OTHER_BASE + part),
  );

  return ({ method, path }) => {
    const [first = "", ...rest] = segmentsOf(path);
    const behind = routes.match({ method, path: `/${rest.join("/")}` });
    const [endpoint] = behind.kind === "found" && rest.length > 0 ? behind.endpoints : [];
    const proxy = endpoint && strippedAt(first);
    if (endpoint && proxy)
      return {
        kind: "unproved",
        reason: `it is served as ${routeName(endpoint)}, so it needs the proxy at ${proxy}`,
        endpoint,
      };
    const part = foreignPart(routes, path);
    const place = part === undefined ? undefined : calledAt(part);
    if (place === undefined) return undefined;
    return { kind: "unproved", reason: "the backend itself calls such a path, so it may be another service's", place };
  };
}
