// How the paths that a client writes become those that the backend receives.
import { posix } from "node:path";
import { hasPlaceholder, segmentsOf } from "@x/api-extract/url";
import { memoizeWeakly } from "@x/core/collections";
import type { Routes } from "../../api/routes.js";

export interface Rewrite {
  strip: string;
  add: string;
}

export const UNCHANGED: Rewrite = { strip: "", add: "" };

const SAMPLE = 60;

export const isUnder = (path: string, prefix: string): boolean => prefix === "/" || `${path}/`.startsWith(`${prefix}/`);

/** `isGuess` lets a call spell out the base that the others leave to their client. */
export function rewritten(path: string, { strip, add }: Rewrite, isGuess: boolean = true): string {
  const rest = isUnder(path, strip) ? path.slice(strip.length) : path;
  const whole = `/${segmentsOf(isGuess && rest.startsWith(`${add}/`) ? rest : add + rest).join("/")}`;
  return whole.includes("/.") ? posix.normalize(whole) : whole;
}

export function countServed(routes: Routes, paths: readonly string[], rewrite: Rewrite): number {
  const added = segmentsOf(rewrite.add).length;
  return paths.filter((path) => routes.hasPath(rewritten(path, rewrite), added)).length;
}

/** Literal prefixes of up to `depth` segments. */
function prefixesOf(paths: readonly string[], depth: number): string[] {
  const prefixes = paths.flatMap((path) => {
    const segments = segmentsOf(path).slice(0, -1).slice(0, depth);
    return segments.flatMap((_, index) =>
      segments.slice(0, index + 1).some(hasPlaceholder) ? [] : [`/${segments.slice(0, index + 1).join("/")}`],
    );
  });
  return [...new Set(prefixes)];
}

const servedPrefixes = memoizeWeakly(({ endpoints }: Routes) =>
  prefixesOf(
    endpoints.map(({ path }) => path),
    4,
  ),
);

/**
 * The one prefix, added or taken off, under which most of the paths are served. One is never swapped for another: that would
 * explain away a route that was renamed.
 */
export function inferRewrite(routes: Routes, paths: readonly string[]): Rewrite {
  const sample = paths.filter((_, index) => index % Math.ceil(paths.length / SAMPLE) === 0);
  const isGeneric = (prefix: string): boolean =>
    routes.prefixes.includes(prefix) || /\/(api|rest|backend|server|proxy|v\d+)$/i.test(prefix);
  let best = UNCHANGED;
  let bestCount = countServed(routes, sample, best);
  if (bestCount > sample.length / 2) return best;
  const candidates = [
    ...servedPrefixes(routes).map((add) => ({ strip: "", add })),
    ...prefixesOf(sample, 3).map((strip) => ({ strip, add: "" })),
  ];
  for (const candidate of candidates) {
    const count = countServed(routes, sample, candidate);
    // `/auth` before one call is as likely a moved route as a base path, so it takes several to believe it.
    if (count > bestCount && (isGeneric(candidate.strip + candidate.add) || count >= 3))
      [best, bestCount] = [candidate, count];
  }
  return best;
}
