import type { Workspace } from "@x/core/files";

interface FileRoute {
  framework: string;
  /** The path that the file serves, up to any catch-all. */
  prefix: string;
  file: string;
}

const EXPORTS_METHOD = /^export .*\b(GET|POST|PUT|PATCH|DELETE)\b|^\s*\w+ as (GET|POST)\b/m;

/** The group of `path` is the route. */
const CONVENTIONS = [
  { framework: "Next.js", sign: EXPORTS_METHOD, path: /\bapp((?:\/(?!app\/)[^/]+)*)\/route\.[jt]sx?$/ },
  { framework: "Next.js", sign: /^export default\b/m, path: /\bpages(\/api\/.*)\.[jt]sx?$/ },
  { framework: "SvelteKit", sign: EXPORTS_METHOD, path: /\broutes((?:\/[^/]+)*)\/\+server\.[jt]s$/ },
  {
    framework: "Nuxt",
    sign: /[eE]ventHandler\(/,
    path: /\bserver(\/api\/.*?)(?:\.(?:get|post|put|patch|delete))?\.[jt]s$/,
  },
];

const CATCH_ALL = /\/\[+\.\.\..*/;
const FORWARDS = /proxy|\b(fetch|axios)\b/i;

function prefixOf(route: string): string {
  return route
    .replace(CATCH_ALL, "")
    .replace(/\/\([^/]*\)|\/index$/g, "")
    .replace(/\[+(\w+)[^\]]*\]+/g, "{$1}");
}

/** The paths that Next.js, Nuxt or SvelteKit serve from files. One that lies under another is left out. */
export function fileRoutes(workspace: Workspace, files: readonly string[]): FileRoute[] {
  const routes = files.flatMap((file) =>
    CONVENTIONS.flatMap(({ framework, sign, path }) => {
      const route = path.exec(file)?.[1];
      const text = route === undefined ? "" : (workspace.read(file) ?? "");
      // A catch-all that hands requests on to the backend serves nothing of its own.
      if (route === undefined || !sign.test(text) || (/^(\/api|\/v\d+)*\/\[+\.\.\./.test(route) && FORWARDS.test(text)))
        return [];
      return { framework, prefix: prefixOf(route), file };
    }),
  );
  return routes.filter(({ prefix }) => !routes.some((other) => prefix.startsWith(`${other.prefix}/`)));
}
