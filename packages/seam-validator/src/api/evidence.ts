import { hasPlaceholder, segmentsOf } from "@x/api-extract/url";
import { foldSingular } from "../names.js";
import type { Mismatch } from "../verdict/mismatch.js";
import { routeName, type Match, type Request } from "./routes.js";
import { namesResource } from "./segments.js";

/** A path less `api` and versions, with one spelling for each word and for all parameters. */
const stepsOf = (path: string): string =>
  segmentsOf(path)
    .flatMap((segment) => (namesResource(segment) ? [foldSingular(segment)] : hasPlaceholder(segment) ? ["{}"] : []))
    .join("/");

/** Whether one path ends in the other. `/tags/search` is another resource than `/pets/search`. */
function differsInPrefix(asked: string, served: string): boolean {
  const endsIn = (long: string, short: string): boolean => `/${stepsOf(long)}`.endsWith(`/${stepsOf(short)}`);
  return segmentsOf(asked).at(-1) === segmentsOf(served).at(-1) && (endsIn(asked, served) || endsIn(served, asked));
}

/** What to say of a request that was not found. `opening` is the message up to its "but", as in "The frontend calls GET /a". */
export function requestMismatch(
  request: Request,
  match: Exclude<Match, { kind: "found" }>,
  opening: string,
  built: string,
): Omit<Mismatch, "place" | "doubts"> {
  // PUT and PATCH are the pair most often confused, and any write is nearer to another than to a read.
  const rank = (method: string): number => (/^(PUT|PATCH)$/.test(method) ? 0 : method === "GET" ? 2 : 1);
  const nearest =
    match.kind === "missing" ? match.nearest : match.endpoints.toSorted((a, b) => rank(a.method) - rank(b.method))[0];
  const reason =
    match.kind === "wrong-method"
      ? `the backend serves ${nearest?.path} only with ${[...new Set(match.endpoints.map(({ method }) => method))].join(", ")}`
      : !nearest
        ? "the backend has no such endpoint, nor one like it"
        : differsInPrefix(request.path, nearest.path)
          ? `${built} ${routeName(nearest)} (different path prefix)`
          : `the backend has no such endpoint; the nearest is ${routeName(nearest)}`;
  return {
    rule: match.kind === "missing" ? "endpoint-missing" : "method-mismatch",
    subject: routeName(request),
    message: `${opening} but ${reason}.`,
    evidence: nearest && { layer: "backend", place: nearest.place },
    suggestion: nearest && routeName(nearest),
  };
}
