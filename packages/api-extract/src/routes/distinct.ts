import { compareText } from "@x/core/text";
import type { ServedRoute } from "./resolve.js";
import { displayPath } from "./template.js";

/** One method and path of a route. */
export interface ServedOperation extends ServedRoute {
  method: string;
  path: string;
  /** Another handler has the same method and path, and a header or a condition chooses between them. */
  hasRival: boolean;
}

const signOf = ({ method, path }: ServedOperation): string => `${method} ${path.replace(/\{[^}]*\}/g, "{}")}`;
const isDescribed = ({ framework }: ServedOperation): boolean => framework === "openapi";

/** One for each method and path of each route, in a fixed order. */
export function distinctOperations(routes: readonly ServedRoute[]): ServedOperation[] {
  const distinct = new Map<string, ServedOperation>();
  for (const served of routes) {
    const path = displayPath(served.template);
    for (const method of served.route.methods) {
      const key = `${method} ${path} ${served.route.place.file}`;
      const known = distinct.get(key);
      // A route written for this very path wins over one that leaves out an optional parameter to reach it.
      const isCloser = known?.template !== known?.longest && served.template === served.longest && !served.incomplete;
      const chosen = known?.incomplete !== false || isCloser ? served : known;
      const { place, handler } = served.route;
      const isOther =
        known &&
        known.route.place.line !== place.line &&
        (!handler || handler !== known.route.handler || known.endsInSlash === served.endsInSlash);
      distinct.set(key, {
        ...chosen,
        method,
        path,
        hasRival: known?.hasRival === true || isOther === true,
        endsInSlash: known && known.endsInSlash !== served.endsInSlash ? undefined : served.endsInSlash,
      });
    }
  }
  // An OpenAPI file only fills in what the code does not give.
  const inCode = new Set([...distinct.values()].filter((operation) => !isDescribed(operation)).map(signOf));
  return [...distinct.values()]
    .filter((operation) => !isDescribed(operation) || !inCode.has(signOf(operation)))
    .sort(
      (a, b) =>
        compareText(a.path, b.path) ||
        compareText(a.method, b.method) ||
        compareText(a.route.place.file, b.route.place.file),
    );
}

/** `POST /api/files/*` is a route like any other. A wildcard for every method, or at the top, takes what no route does. */
function isCatchAll({ method, template }: ServedOperation): boolean {
  if (!/\{\*\}|^\/\{\*[^/]*$/.test(template)) return false;
  const literals = template.split("/").filter((segment) => /^[^{]+$/.test(segment));
  const { length: words } = literals.filter((segment) => !/^(api|v\d+)$/.test(segment));
  // `GET /admin/*` is more often the pages of an app.
  return method === "ANY" || words === 0 || (literals.length === 1 && /^(GET|HEAD|OPTIONS)$/.test(method));
}

/** Files under names that are known only at run time would otherwise stand for any route. */
function servesFiles({ route: { handler, methods }, path }: ServedOperation): boolean {
  const isUnknown = path.includes("{?") && /^(\/\{[^}]*\})+$/.test(path);
  const onlyReads = methods.every((method) => /^(GET|HEAD|ANY)$/.test(method));
  return isUnknown && onlyReads && /static|asset|file/i.test(`${handler} ${path}`);
}

export function isFallback(operation: ServedOperation): boolean {
  return operation.route.fallback === true || servesFiles(operation) || isCatchAll(operation);
}
