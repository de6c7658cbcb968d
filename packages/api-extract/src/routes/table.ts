import { groupBy } from "@x/core/collections";
import { formatPlace, type GapKind, type Place } from "@x/core/facts";
import type { Value } from "@x/syntax";
import type { WireType } from "../dto/wire-type.js";
import type { Forward, Operation } from "../facts.js";
import { portsIn } from "./ports.js";
import { mergeTraits, type Signature, type Traits } from "./signature.js";

export type { BodyBinding, DeclaredParameter, Signature, Traits } from "./signature.js";
export type { Place };
export { placeOf } from "../place.js";

export interface Route {
  /** In upper case; `ANY` for all. */
  methods: string[];
  /** Templates (see template.ts), relative to the router. */
  paths: string[];
  place: Place;
  handler?: string;
  name?: Operation["name"];
  /** Also true of every path that has a bare wildcard, or is nothing but a rest parameter. */
  fallback?: boolean;
  /** Another spelling of a route that is listed already, which the inventory leaves out. */
  isAlias?: boolean;
  droppedPrefix?: Operation["droppedPrefix"];
  /** Overrides those of its router. */
  traits?: Traits;
  /** Called once every framework has been read, and only if the route is listed. */
  signature?: () => Signature;
}

export interface Router {
  framework: string;
  place: Place;
  /** Whether it is served at `/` unless something mounts it. Any other router has an unknown prefix until it is mounted. */
  isApp: boolean;
  /** Nothing can be mounting it unseen, so if it is not mounted it is not served. */
  isUnused?: boolean;
  traits?: Traits;
  /** Those that an application is seen to listen on, with every setting at its default. */
  ports?: number[];
}

export type RouteGapKind = Extract<
  GapKind,
  "routes-unread" | "file-unread" | "stack-unread" | "library-routes" | "proxy"
>;

/** Where a proxy sends requests, as far as that is known. */
export type ProxyTarget = Partial<Pick<Forward, "origin" | "replacement">>;

export type Fact = { router: Router; origin: unknown } & (
  | { kind: "route"; route: Route }
  | { kind: "mount"; child: Router; prefixes: string[]; place: Place }
  | {
      kind: "gap";
      gap: RouteGapKind;
      prefixes: string[];
      reason: string;
      place: Place;
      target?: ProxyTarget;
      hint?: string;
    }
  | { kind: "forward"; prefixes: string[]; place: Place; target: ProxyTarget }
);

/** What frameworks report: routers, the routes on them and the mounts between them, in any order. */
export class RouteTable {
  facts: Fact[] = [];
  /** Types to list although no endpoint names them. */
  readonly extraTypes: WireType[] = [];
  /** Marks the facts added from now on, for `retract`. */
  origin: unknown;

  app(framework: string, place: Place, traits?: Traits): Router {
    return { framework, place, isApp: true, traits };
  }

  router(framework: string, place: Place): Router {
    return { framework, place, isApp: false };
  }

  /** Gives a router more traits. */
  configure(router: Router, traits: Traits): void {
    router.traits = mergeTraits(router.traits ?? {}, traits);
  }

  /** Notes the ports in what an application is told to listen on, such as `3000`, `":8080"` or `process.env.PORT ?? 3000`. */
  listen(router: Router, address: Value | undefined): void {
    router.ports = [...new Set([...(router.ports ?? []), ...portsIn(address)])];
  }

  /** A new router, mounted on `parent` under each prefix. */
  group(parent: Router, prefixes: string[], place: Place): Router {
    const child = this.router(parent.framework, place);
    this.mount(parent, child, prefixes, place);
    return child;
  }

  route(router: Router, route: Route): void {
    this.facts.push({ kind: "route", router, route, origin: this.origin });
  }

  mount(router: Router, child: Router, prefixes: string[], place: Place): void {
    this.facts.push({ kind: "mount", router, child, prefixes, place, origin: this.origin });
  }

  /** Routes that cannot be read may exist under these prefixes. `reason` is a clause, as in "requests are proxied". */
  gap(router: Router, prefixes: string[], reason: string, place: Place, gap: RouteGapKind = "routes-unread"): void {
    this.facts.push({ kind: "gap", gap, router, prefixes, reason, place, origin: this.origin });
  }

  /** A stack that is not supported serves routes under these prefixes. `hint` says what can stand in for reading it. */
  unread(router: Router, prefixes: string[], reason: string, place: Place, hint: string): void {
    this.facts.push({ kind: "gap", gap: "stack-unread", router, prefixes, reason, place, hint, origin: this.origin });
  }

  /** Requests are passed to another path of the same server, which leaves nothing unknown. */
  forward(router: Router, prefixes: string[], place: Place, target: ProxyTarget): void {
    this.facts.push({ kind: "forward", router, prefixes, place, target, origin: this.origin });
  }

  /** Requests are passed on. That is a gap, unless another application of the project turns out to serve them. */
  proxy(router: Router, prefixes: string[], place: Place, target: ProxyTarget = {}): void {
    const reason = "requests are passed to a proxy";
    this.facts.push({ kind: "gap", gap: "proxy", router, prefixes, reason, place, target, origin: this.origin });
  }

  /** A gap that is no cause for a warning: a library's well-known paths. At `/` it hides nothing worth knowing. */
  library(router: Router, prefixes: string[], reason: string, place: Place): void {
    this.gap(router, prefixes, reason, place, "library-routes");
  }

  pages(router: Router, prefixes: string[], library: string, place: Place): void {
    this.library(router, prefixes, `${library} serves its documentation pages there`, place);
  }

  /** Withdraws what runs with unknown arguments declared. A run whose routes no other has found stays, the latest first. */
  retract(origins: ReadonlySet<unknown>): void {
    if (origins.size === 0) return;
    const linesOf = (facts: readonly Fact[]): string[] =>
      facts.flatMap((fact) => (fact.kind === "route" ? formatPlace(fact.route.place) : []));
    const found = new Set(linesOf(this.facts.filter(({ origin }) => !origins.has(origin))));
    const withdrawn = new Set(origins);
    const runs = groupBy(
      this.facts.filter(({ origin }) => origins.has(origin)),
      ({ origin }) => origin,
    );
    for (const [origin, facts] of [...runs].toReversed()) {
      const lines = linesOf(facts);
      if (lines.length === 0 || lines.some((line) => found.has(line))) continue;
      withdrawn.delete(origin);
      for (const line of lines) found.add(line);
    }
    this.facts = this.facts.filter(({ origin }) => !withdrawn.has(origin));
  }
}
