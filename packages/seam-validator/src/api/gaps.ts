import type { ApiFacts, Operation } from "@x/api-extract/facts";
import { hasPlaceholder, segmentsOf } from "@x/api-extract/url";
import type { Gap } from "@x/core/facts";

const folded = (path: string): string[] => segmentsOf(path.toLowerCase());

function mayBeginWith(segments: readonly string[], start: readonly string[]): boolean {
  return start.every((known, index) => {
    const segment = segments[index];
    return segment !== undefined && (known === segment || hasPlaceholder(known) || hasPlaceholder(segment));
  });
}

/** Both are last first. A variable in the path stands for a parameter here, or every path that ends in an id would fit. */
function mayEndWith(segments: readonly string[], end: readonly string[]): boolean {
  return end.every((known, index) => index < segments.length && (known === segments[index] || hasPlaceholder(known)));
}

/** The segments that follow the last unknown part of a route, last first. */
function knownEnd({ path }: Operation): string[] {
  const segments = folded(path);
  return segments.slice(segments.findLastIndex((known) => known.includes("{?")) + 1).toReversed();
}

/** Files that are served from a configured path, `/{?path}/{file}`, are a fallback like any other. */
function isWildcard({ fallback, path, parameters }: Operation): boolean {
  return (
    fallback === true ||
    (segmentsOf(path).every(hasPlaceholder) &&
      parameters.some(({ name, rest }) => rest === true || /^file_?(path|name)?$/i.test(name)))
  );
}

/** Where an API may have routes beyond those that are listed. */
export class Gaps {
  private readonly gaps: { gap: Gap; start: string[] }[];
  private readonly floating: { endpoint: Operation; end: string[] }[];

  constructor({ gaps, operations }: Pick<ApiFacts, "gaps" | "operations">) {
    this.gaps = gaps.flatMap((gap) => (gap.scope.of === "routes" ? [{ gap, start: folded(gap.scope.prefix) }] : []));
    const floating = operations
      .filter((endpoint) => endpoint.incomplete && !isWildcard(endpoint))
      .map((endpoint) => ({ endpoint, end: knownEnd(endpoint) }));
    // Under a setting that is the base of other routes, a route with no word of its own does not stand for any route.
    const baseOf = ({ path }: Operation): string => /^\/\{\?[^}]*\}/.exec(path)?.[0] ?? path;
    const hasWord = ({ end }: { end: string[] }): boolean => !end.every(hasPlaceholder);
    const bases = new Set(
      floating.filter(hasWord).flatMap(({ endpoint }) => (endpoint.path.startsWith("/{?") ? baseOf(endpoint) : [])),
    );
    this.floating = floating.filter((route) => hasWord(route) || !bases.has(baseOf(route.endpoint)));
  }

  /** Why an endpoint that is not listed may serve a request. A route that lacks only a prefix must still end as the path does. */
  at(path: string, takesMethod: (endpoint: Operation) => boolean): Gap | undefined {
    const segments = folded(path);
    // A variable is not there to spell the last word of a library's path, such as the `docs` of `/api/docs`.
    const isSpelt = ({ gap, start }: (typeof this.gaps)[number]): boolean =>
      gap.kind !== "library-routes" ||
      !hasPlaceholder(segments[start.length - 1] ?? "") ||
      hasPlaceholder(start.at(-1) ?? "");
    const above = this.gaps.filter((known) => mayBeginWith(segments, known.start) && isSpelt(known));
    const unread = above.find(({ gap }) => gap.kind !== "prefix-unknown");
    if (unread || above.length === 0) return unread?.gap;
    const backwards = segments.toReversed();
    const fitting = this.floating.find(({ endpoint, end }) => takesMethod(endpoint) && mayEndWith(backwards, end));
    if (!fitting) return undefined;
    const { file } = fitting.endpoint.place;
    return (above.find(({ gap }) => gap.place.file === file) ?? above[0])?.gap;
  }
}
