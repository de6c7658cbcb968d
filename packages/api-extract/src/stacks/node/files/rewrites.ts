import type { Place, Router } from "../../../routes/table.js";
import { holesIn, joinPaths } from "../../../routes/template.js";
import type { Scan } from "../../../scan.js";

export interface Rewrite {
  source: string;
  /** A path on the same server, or a URL. */
  destination: string;
  /** Translates a path from the syntax that the rule is written in. */
  templateOf: (path: string) => string;
  place: Place;
}

const ORIGIN = /^[a-z]+:\/\/[^/]*/;
/** Where the frameworks that have rewrites keep their functions. */
const FUNCTIONS = /^\/(api|\.netlify\/functions)(\/|$)/;

/** `/api/{*path}` is `/api` and `{*}`: its fixed start, and the rest with no names in it. */
function split(template: string): [prefix: string, rest: string] {
  const segments = template.split("/").filter(Boolean);
  const end = segments.findIndex((segment) => segment.includes("{") || holesIn(segment).length > 0);
  const rest = end === -1 ? [] : segments.splice(end);
  return [joinPaths(...segments), rest.join("/").replace(/\{(\*?)[^}]*\}/g, "{$1}")];
}

/** Records that an application passes the requests for one path on to another. */
export function addRewrite({ table }: Scan, router: Router, { source, destination, templateOf, place }: Rewrite): void {
  // A source that is a setting, such as the name of a script, cannot be placed.
  if (!source.startsWith("/")) return;
  const [prefix, rest] = split(templateOf(source));
  const isLocal = destination.startsWith("/");
  const origin = isLocal ? "" : ORIGIN.exec(destination)?.[0];
  const [start, end] = split(templateOf(destination.slice(origin?.length).replace(/\?.*=.*/, "")));
  // A setting that stands for the origin may hold a path too.
  const isKnown = origin !== undefined && holesIn(origin).length === 0;
  const replacement = isKnown && end === rest ? start.replace(/\/$/, "") : undefined;
  const target = { origin: isKnown ? origin : undefined, replacement };
  if (isLocal && replacement !== undefined) table.forward(router, [prefix], place, target);
  // What is left of the local ones is mostly pages, as in `/*` to `/index.html`.
  else if (!isLocal || FUNCTIONS.test(prefix) || (prefix !== "/" && FUNCTIONS.test(start)))
    table.proxy(router, [prefix], place, target);
}
