import { alternatives, concat, opaque, summaryOf, type Call, type Value } from "@x/syntax";
import { placeOf, type Router, type Signature, type Traits } from "../../routes/table.js";
import { holesIn, joinPaths } from "../../routes/template.js";
import type { Scan } from "../../scan.js";
import type { Tracer } from "../trace.js";
import { writtenAt } from "../written-at.js";
import { methodName } from "./dialect.js";
import { handlerFunction, handlerName, innermost, nextHandlers, wrappedBy } from "./handlers.js";
import { Settings } from "./settings.js";
import { signatureOf } from "./signature.js";

/** A router that a handler leads to, and the prefixes that `http.StripPrefix` takes off on the way. */
interface Target {
  router: Router;
  stripped: string[];
}

const MAX_WRAPPERS = 12;
const TRAILING_WILDCARD = /\{\*[^{}]*\}$/;
/** Handlers that serve files, metrics or documentation, behind which no API hides. */
const LEAF_HANDLER = /^(FileServer(FS)?|NotFound(Handler)?|RedirectHandler|Profiler)\(\)$/;
export const LEAF_MODULE: RegExp = /swagger|prom(http|etheus)|pprof|expvar/i;

/** chi's `StripSlashes`, echo's `RemoveTrailingSlash()`, or a middleware of the project's that trims a URL's path. */
function changesSlash(middleware: Value): boolean {
  if (middleware.kind !== "function")
    return middleware.kind === "opaque" && /Slash|Rewrite|CleanPath/.test(middleware.name);
  const { names, strings } = summaryOf(middleware.declaration);
  return names.has("Path") && strings.has("/");
}

/** A middleware that decodes JSON and encodes it again may put a response in an envelope, or respell a request. */
function middlewareTraits(middleware: Value): Traits {
  const calls = middleware.kind === "function" ? summaryOf(middleware.declaration).calls : new Set<string>();
  const names = middleware.kind === "function" ? summaryOf(middleware.declaration).names : new Set<string>();
  const recodes =
    (calls.has("Unmarshal") || names.has("RawMessage")) && ["Marshal", "Encode"].some((name) => calls.has(name));
  return {
    ...(changesSlash(middleware) && { trailingSlash: "ignored" }),
    ...(recodes && (calls.has("Write") || calls.has("Encode")) && { rewritesResponses: true }),
    ...(recodes && calls.has("NopCloser") && { rewritesRequests: true }),
  };
}

/** What every dialect does with its routers. */
export class Routing {
  /** Routers that are handed to a server. */
  readonly served = new Set<Router>();
  /** Routers on which something is mounted that could not be followed. */
  readonly lostMounts = new Set<Router>();
  private readonly parents = new Map<Router, Router>();
  private readonly settings: Settings;

  constructor(
    private readonly scan: Scan,
    private readonly tracer: Tracer,
  ) {
    this.settings = new Settings(scan);
  }

  paths(given: Value | undefined): string[] {
    const value = this.settings.withDefaults(given ?? opaque());
    if (value.kind !== "text") return this.scan.paths(value);
    // A pattern may start with a constant such as `http.MethodGet`.
    return this.scan.paths(
      concat(
        value.parts.map((part) => (typeof part !== "string" && part.kind === "opaque" && methodName(part)) || part),
      ),
    );
  }

  /** A method that is known only at run time may be any. */
  methods(value: Value | undefined): string[] {
    const options = alternatives(value ?? opaque()).flatMap((option) =>
      option.kind === "list" ? [...option.items, ...(option.open ? [opaque()] : [])] : [option],
    );
    return [...new Set(options.map((option) => methodName(option) ?? "ANY"))];
  }

  /** The router that a group was made from, at any remove. */
  rootOf(router: Router): Router {
    const parent = this.parents.get(router);
    return parent ? this.rootOf(parent) : router;
  }

  group(parent: Router, prefixes: string[], call: Call): Router {
    const group = this.scan.table.group(parent, prefixes, placeOf(call));
    this.parents.set(group, parent);
    return group;
  }

  isRouter(value: Value): boolean {
    return this.tracer.routersOf(value).length > 0;
  }

  configure(router: Router, traits: Traits): void {
    this.scan.table.configure(router, traits);
  }

  listen(router: Router, address: Value | undefined): void {
    this.served.add(this.rootOf(router));
    this.scan.table.listen(this.rootOf(router), address && this.settings.withDefaults(address));
  }

  /** Notes middleware that runs before the routes of `router`. */
  use(router: Router, middleware: Value[]): Router {
    const { scan, tracer } = this;
    for (const value of middleware) {
      const read = (): Signature => {
        const served = handlerFunction(tracer, value);
        if (!served) return { listsWholeQuery: true };
        const { parameters, listsWholeQuery, request } = signatureOf(scan, tracer, innermost(tracer, served), ["ANY"]);
        // It may have been added after some of the routes.
        return {
          parameters: parameters?.map((parameter) => ({ ...parameter, required: false })),
          listsWholeQuery,
          request,
        };
      };
      this.configure(router, { middleware: [read], ...middlewareTraits(value) });
    }
    return router;
  }

  /** A router for the routes that this middleware runs before. */
  with(router: Router, middleware: Value[], call: Call): Router {
    return middleware.length > 0 ? this.use(this.group(router, [""], call), middleware) : router;
  }

  gap(router: Router, prefixes: string[], reason: string, call: Call): void {
    this.scan.table.gap(router, prefixes, reason, placeOf(call));
  }

  /** Runs a callback that declares the routes of `router`. */
  fill(router: Router, callback: Value | undefined, call: Call): Router {
    for (const option of alternatives(callback ?? opaque())) {
      const parameter = opaque("router");
      this.tracer.routers.set(parameter, router);
      const body = option.kind === "opaque" && option.call ? handlerFunction(this.tracer, option) : option;
      if (body?.kind === "function" && body.declaration.body) this.tracer.call(body, [parameter]);
      else if (option.kind !== "literal") this.gap(router, [""], "the function that declares them was not found", call);
    }
    return router;
  }

  /** A route, or a mount if it is a wildcard whose handler is another router. */
  route(router: Router, call: Call, methods: string[], paths: string[], handler?: Value): void {
    const { scan, tracer } = this;
    const isSubtree = paths.some((path) => TRAILING_WILDCARD.test(path));
    const targets = handler && (isSubtree || tracer.routersOf(handler).length > 0) ? this.targetsOf(handler) : [];
    for (const target of targets) this.mountAtRoot(router, target, call);
    if (targets.length > 0) return;
    const served = handlerFunction(tracer, handler);
    if (served) tracer.markHandler(served);
    const place = writtenAt(call);
    const signature = served && (() => signatureOf(scan, tracer, served, methods));
    const name = served ? handlerName(served, call) : undefined;
    const fallback = /^(Static)?File/.test(call.name) && paths.some((path) => holesIn(path).length > 0);
    scan.table.route(router, { methods, paths, place, handler: name, signature, fallback });
    if (isSubtree && !served && handler && methods.includes("ANY")) this.reportLostMount(router, paths, handler, call);
  }

  /** `Mount`. Only chi's and Fiber's own routers match on what is left of the path; any other sees all of it. */
  mount(router: Router, call: Call, prefixes: string[], handler: Value | undefined): void {
    const targets = handler ? this.targetsOf(handler) : [];
    for (const target of targets) {
      if (target.router.framework === router.framework)
        this.scan.table.mount(router, target.router, prefixes, placeOf(call));
      else this.mountAtRoot(router, target, call);
    }
    const subtrees = prefixes.map((prefix) => `${prefix}/{*}`);
    if (targets.length === 0) this.route(router, call, ["ANY"], subtrees, handler);
  }

  /** Notes the routers behind a server's handler. */
  serve(handler: Value, address: Value | undefined, call: Call): void {
    for (const target of this.targetsOf(handler)) {
      this.served.add(target.router);
      const isStripped = target.stripped.some((prefix) => prefix !== "");
      const app = isStripped ? this.scan.table.app("net/http", placeOf(call)) : target.router;
      if (isStripped) this.mountAtRoot(app, target, call);
      this.listen(app, address);
      for (const option of alternatives(handler)) this.configure(target.router, middlewareTraits(option));
    }
  }

  /** A router that is used as a handler sees the request's whole path, whichever group it was handed to. */
  private mountAtRoot(parent: Router, { router, stripped }: Target, call: Call): void {
    this.scan.table.mount(this.rootOf(parent), router, stripped, placeOf(call));
  }

  private reportLostMount(router: Router, paths: string[], handler: Value, call: Call): void {
    const isLeaf = (value: Value): boolean =>
      value.kind === "opaque" &&
      ((value.module !== undefined && (LEAF_HANDLER.test(value.path) || LEAF_MODULE.test(value.module))) ||
        (value.call?.args.some(isLeaf) ?? false));
    if (isLeaf(handler)) return;
    this.lostMounts.add(this.rootOf(router));
    this.gap(router, paths, "the handler that is mounted there could not be followed", call);
  }

  private targetsOf(value: Value, depth = 0): Target[] {
    const { tracer } = this;
    if (depth > MAX_WRAPPERS) return [];
    const behind = (values: Value[]): Target[] => values.flatMap((inner) => this.targetsOf(inner, depth + 1));
    if (value.kind === "choice") return behind(alternatives(value));
    const direct = tracer.routersOf(value);
    if (direct.length > 0) return direct.map((router) => ({ router, stripped: [""] }));
    if (value.kind === "function") return behind(nextHandlers(tracer, value));
    if (value.kind === "object") return behind([tracer.evaluator.member(value, "ServeHTTP")]);
    if (value.kind !== "opaque") return [];
    if (!value.call) return value.name === "ServeHTTP" && value.parent ? behind([value.parent]) : [];
    const targets = behind(wrappedBy(value.call));
    if (value.module !== "net/http" || value.path !== "StripPrefix()") return targets;
    const prefixes = this.paths(value.call.args[0]);
    return targets.map(({ router, stripped }) => ({
      router,
      stripped: prefixes.flatMap((outer) => stripped.map((inner) => joinPaths(outer, inner))),
    }));
  }
}
