import type { ApiFacts, Operation } from "@x/api-extract/facts";
import { groupBy, lazy, memoize } from "@x/core/collections";
import type { Gap } from "@x/core/facts";
import { inGap, type Doubt } from "../verdict/mismatch.js";
import { Fit, pathFit, serves } from "./fit.js";
import { Gaps } from "./gaps.js";
import { nearestFinder } from "./nearest.js";
import { RouteTree, type Route } from "./route-tree.js";
import { VERSION_OR_API, hasPlaceholder, segmentsOf } from "@x/api-extract/url";

export interface Request {
  /** Absent when it is not known. */
  method?: string;
  path: string;
}

export type Match =
  /** With no method given, every endpoint at that path. */
  | { kind: "found"; endpoints: Operation[]; takesWordForId?: true }
  /** `doubts` say why it may be served all the same. */
  | { kind: "wrong-method"; endpoints: Operation[]; doubts: Doubt[] }
  | { kind: "missing"; nearest?: Operation; doubts: Doubt[] };

/** Where a request was read. */
type Reader = "plan" | "code";

export const routeName = ({ method, path }: Request): string => (method === undefined ? path : `${method} ${path}`);

function basePrefixes(paths: readonly string[][]): string[] {
  const [first = []] = paths;
  const shared = first.map((segment, depth) =>
    paths.every((other) => other.length > depth + 1 && other[depth] === segment),
  );
  const prefixes = new Set<string>();
  for (const served of paths) {
    for (const [depth, segment] of served.slice(0, -1).entries()) {
      if (hasPlaceholder(segment) || !(shared[depth] || VERSION_OR_API.test(segment))) break;
      prefixes.add(`/${served.slice(0, depth + 1).join("/")}`);
    }
  }
  return [...prefixes].sort((a, b) => a.length - b.length);
}

/** The endpoints of a project, and the question whether a request reaches one. */
export class Routes {
  /** All but the fallbacks, which satisfy no call. */
  readonly endpoints: Operation[];
  /** Prefixes that a client may keep in its base URL: the one that all endpoints share, and any like `/api/v1`. Longest last. */
  readonly prefixes: string[];
  /** Those whose path is known. */
  private readonly routes: Route[];
  private readonly tree = new RouteTree();
  private readonly gaps: Gaps;

  private readonly fallbacks: Operation[];
  private readonly nearest = lazy(() => nearestFinder(this.routes));
  private readonly byName = lazy(() => groupBy(this.endpoints, routeName));

  constructor(facts: Pick<ApiFacts, "operations" | "gaps">) {
    const served = facts.operations.filter(({ fallback }) => !fallback);
    // A checked-in OpenAPI file may be stale, so it counts only where no code was understood.
    const inCode = served.filter(({ framework }) => framework !== "openapi");
    const operations = inCode.length > 0 ? inCode : served;
    this.endpoints = operations.filter(({ isAlias }) => !isAlias);
    this.fallbacks = facts.operations.filter(({ fallback }) => fallback);
    this.gaps = new Gaps(facts);
    this.routes = operations.flatMap((endpoint) => {
      // A setting that the whole API is served under is one that the client's base URL holds too.
      const path = endpoint.path.replace(/^\/\{\?[^}]*\}(?=\/\w)/, "");
      return path.includes("{?") ? [] : [{ endpoint, segments: segmentsOf(path) }];
    });
    for (const route of this.routes) this.tree.add(route);
    this.prefixes = basePrefixes(this.routes.map(({ segments }) => segments));
  }

  /** Whether a path starts as this API's do, or as any API's. */
  looksLikeApi(path: string): boolean {
    return /^\/(api|v\d+)(\/|$)/.test(path) || this.prefixes.some((prefix) => path.startsWith(`${prefix}/`));
  }

  /** The endpoints of the same method and path, which differ at most in a trailing slash. */
  twinsOf(operation: Operation): Operation[] {
    return this.byName().get(routeName(operation)) ?? [operation];
  }

  /** An application's catch-all over a path. */
  fallbackAt(path: string, app: string): Operation | undefined {
    return this.fallbacks.find(
      (fallback) => fallback.app === app && pathFit(segmentsOf(path), segmentsOf(fallback.path), fallback) !== Fit.none,
    );
  }

  /** The endpoints whose path fits best, literal routes before those with parameters. */
  private fitting(path: string): { endpoint: Operation; fit: number }[] {
    const segments = segmentsOf(path);
    const parameters = ({ path: served }: Operation): number => served.split("{").length;
    return this.tree
      .candidates(segments)
      .map(({ endpoint, segments: served }) => ({ endpoint, fit: pathFit(segments, served, endpoint) }))
      .filter(({ fit }) => fit !== Fit.none)
      .sort((a, b) => b.fit - a.fit || parameters(a.endpoint) - parameters(b.endpoint));
  }

  /** Whether any endpoint is at a path, whatever its method, and has a word of its own from segment `from` on. */
  hasPath(path: string, from: number = 0): boolean {
    const segments = segmentsOf(path);
    return this.tree
      .candidates(segments)
      .some(
        ({ endpoint, segments: served }) =>
          pathFit(segments, served, endpoint) > Fit.wordForParameter && !served.slice(from).every(hasPlaceholder),
      );
  }

  /** Whether an endpoint's path may begin as `head` does and ends in `tail`, with anything between. */
  hasPathAround(head: string, tail: string): boolean {
    const start = segmentsOf(head);
    return this.routes.some(
      ({ endpoint, segments }) =>
        endpoint.path.endsWith(tail) && pathFit(start, segments.slice(0, start.length), endpoint) !== Fit.none,
    );
  }

  /** The endpoints that a request would reach under some longer base path. */
  endingIn({ method, path }: Request, baseMayVary: boolean = false): Operation[] {
    const end = segmentsOf(path);
    const fits = ({ endpoint, segments }: Route): boolean => {
      const [base, served] = [segments.slice(0, -end.length), segments.slice(-end.length)];
      const hasWords = end.every((segment, index) => hasPlaceholder(segment) === hasPlaceholder(served[index] ?? ""));
      return (
        base.length > 0 &&
        (baseMayVary || !base.some(hasPlaceholder)) &&
        hasWords &&
        pathFit(end, served, endpoint) === Fit.exact
      );
    };
    return this.routes.filter((route) => serves(route.endpoint, method) && fits(route)).map(({ endpoint }) => endpoint);
  }

  private matchPath({ method, path }: Request, reader: Reader): Match | undefined {
    const fitting = this.fitting(path);
    const [best] = fitting.filter(({ endpoint }) => serves(endpoint, method));
    const exact = fitting.filter(({ fit }) => fit === Fit.exact).map(({ endpoint }) => endpoint);
    const atPathOf = (endpoint: Operation): Operation[] => exact.filter((other) => other.path === endpoint.path);
    if (best?.fit === Fit.exact)
      return { kind: "found", endpoints: method === undefined ? atPathOf(best.endpoint) : [best.endpoint] };
    // Code that passes a word for an id does reach that route, whatever its author meant.
    if (best?.fit === Fit.wordForParameter && reader === "code")
      return { kind: "found", endpoints: [best.endpoint], takesWordForId: true };
    if (exact[0] && !(best && reader === "code"))
      return { kind: "wrong-method", endpoints: atPathOf(exact[0]), doubts: [] };
    if (!best) return undefined;
    const doubt: Doubt =
      best.fit === Fit.wordForParameter
        ? { id: "word-as-id", reason: `it fits ${routeName(best.endpoint)}, with a word where an id is expected` }
        : {
            id: "run-time-url",
            reason: `some values of its variable part are routes, such as ${routeName(best.endpoint)}`,
          };
    return { kind: "missing", nearest: best.endpoint, doubts: [doubt] };
  }

  /** Why an endpoint that is not listed may exist at this path all the same. */
  gapAt({ method, path }: Request, ignored: readonly Operation[] = []): Gap | undefined {
    const isIgnored = ({ place }: Operation): boolean =>
      ignored.some((other) => other.place.file === place.file && other.place.line === place.line);
    return this.gaps.at(path, (endpoint) => serves(endpoint, method) && !isIgnored(endpoint));
  }

  gapDoubt(request: Request): Doubt | undefined {
    const gap = this.gapAt(request);
    return gap && inGap(gap);
  }

  private readonly matchOnce = memoize((key: string): Match => {
    const [reader, method, path] = JSON.parse(key) as [Reader, string | null, string];
    const request = { method: method ?? undefined, path };
    // A plan may leave out the prefix that a client keeps in its base URL.
    const prefixed = (): Match | undefined =>
      this.prefixes
        .map((prefix) => this.matchPath({ ...request, path: prefix + path }, reader))
        .find((match) => match?.kind === "wrong-method");
    const match = this.matchPath(request, reader) ??
      (reader === "plan" ? prefixed() : undefined) ?? {
        kind: "missing",
        nearest: this.nearest()(request.method, path),
        doubts: [],
      };
    const doubt = match.kind === "found" || match.doubts.length > 0 ? undefined : this.gapDoubt(request);
    return doubt && match.kind !== "found" ? { ...match, doubts: [doubt] } : match;
  });

  match({ method, path }: Request, reader: Reader = "plan"): Match {
    return this.matchOnce(JSON.stringify([reader, method, path]));
  }
}
