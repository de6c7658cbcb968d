import { dottedName, visit, type Call, type FunctionValue, type Value } from "@x/syntax";
import {
  placeOf,
  type Place,
  type Route,
  type RouteTable,
  type Router,
  type Signature,
  type Traits,
} from "../../../routes/table.js";
import { joinPaths } from "../../../routes/template.js";
import type { Scan } from "../../../scan.js";
import type { Tracer } from "../../trace.js";
import { reportMounted } from "../../unsupported.js";
import { forwards, isTop, serverBehind } from "../exchange/catch-alls.js";
import { nodeConvention, type Convention } from "../exchange/conventions.js";
import { middlewareSignature } from "../exchange/middleware.js";
import { signatureOf, takesBody, type Exchange } from "../exchange/parts.js";
import { HandlerRun, type Handler } from "../exchange/run.js";
import { addForeignRoutes, labelOf, mayRewrite } from "../foreign-routes.js";
import { handlerFunction, handlerName } from "../handlers.js";
import { flatten, lineageOf } from "../values.js";

export interface RouteCall {
  /** In upper case. Undefined for one that is chosen at run time. */
  methods: (string | undefined)[];
  paths: string[];
  /** Middleware, then the handler. */
  handlers: Value[];
  convention: Convention;
  traits?: Traits;
  /** Default: the name that the call's last argument is written under. */
  name?: string;
  /** What the framework's own types and validators say. The first that knows a part wins over the rest, and over the run. */
  declared?: (run: HandlerRun | undefined, handler: FunctionValue | undefined) => Exchange[];
}

const REWRITES: Traits = { rewritesRequests: true, rewritesResponses: true };

/** What the dialects share: the routers of one trace, and how routes and mounts are added to them. */
export class Routing {
  readonly table: RouteTable;
  /** Each router that a value stands for, outermost only. */
  readonly routers: Router[] = [];
  private readonly catchAlls = new Map<Route, Handler>();

  constructor(
    readonly scan: Scan,
    readonly tracer: Tracer,
  ) {
    this.table = scan.table;
  }

  /** Makes a value stand for a new application or router. */
  create(value: Value, framework: string, call: Call, isApp: boolean): Router {
    const router = isApp ? this.table.app(framework, placeOf(call)) : this.table.router(framework, placeOf(call));
    this.routers.push(router);
    this.tracer.routers.set(value, router);
    return router;
  }

  route(router: Router, call: Call, route: RouteCall): void {
    const place = placeOf(call);
    const { paths } = route;
    const methods = route.methods.filter((method) => method !== undefined);
    if (methods.length === 0 || methods.length < route.methods.length)
      return this.table.gap(router, paths, "the method of a route is chosen at run time", place);
    const chain = route.handlers.flatMap((value) => flatten(value));
    const last = chain.at(-1);
    if (last && paths.some((path) => path.includes("{*")))
      addForeignRoutes(this.table, last, { router, prefixes: paths, place });
    for (const value of chain) {
      const handler = handlerFunction(value);
      if (handler) this.tracer.markHandler(handler);
    }
    const added: Route = {
      methods,
      paths,
      place,
      handler: "name" in route ? route.name : handlerName(call.node?.args.at(-1)?.value),
      traits: chain.slice(0, -1).some(mayRewrite) ? { ...route.traits, ...REWRITES } : route.traits,
      signature: () => this.signatureOf(route, methods, place),
    };
    this.table.route(router, added);
    const handler = last?.kind === "function" ? last : undefined;
    if (handler && paths.some((path) => path.includes("{*")))
      this.catchAlls.set(added, {
        scan: this.scan,
        tracer: this.tracer,
        function: handler,
        convention: route.convention,
        place,
      });
  }

  /** Once all is traced: a catch-all that hands its requests to a library or another server leaves a gap. */
  readCatchAlls(): void {
    const { table, tracer } = this;
    for (const fact of table.facts.filter((added) => added.kind === "route")) {
      const { router, route } = fact;
      const handler = this.catchAlls.get(route);
      if (!handler) continue;
      const { paths, place } = route;
      const run = new HandlerRun(handler, {}, "routing");
      const server = serverBehind(run);
      if (forwards(run)) {
        if (paths.some(isTop)) table.proxy(router, paths, place);
      } else if (server?.kind === "opaque" && !lineageOf(server).some((step) => tracer.routersOf(step).length > 0)) {
        // At the top, it is most often the pages of Vite or Next.js.
        const isReported = reportMounted(table, server.module, router, paths, place);
        if (!isReported && paths.some(isTop)) continue;
        if (!isReported) table.library(router, paths, `${labelOf(server)} serves its own routes there`, place);
        route.fallback = true;
      }
    }
  }

  /** Reads what is given to `use`: routers are mounted, and a library's value that may serve routes leaves a gap. */
  use(router: Router, prefixes: string[], args: readonly Value[], place: Place, convention: Convention): void {
    const { table, tracer } = this;
    const last = flatten(args.at(-1));
    const mayHideRoutes =
      prefixes.every((prefix) => joinPaths(prefix) !== "/") &&
      !last.some((value) => tracer.routersOf(value).length > 0);
    for (const value of args.flatMap((arg) => flatten(arg))) {
      const children = tracer.routersOf(value);
      for (const child of children) table.mount(router, child, prefixes, place);
      const middleware = middlewareFunction(value);
      // One that takes no `next` is a route, and one that takes an error comes too late.
      const takes = middleware?.declaration.parameters.length ?? 0;
      const isInChain =
        convention !== nodeConvention || takes === 3 || middleware?.declaration.parameters.some(({ rest }) => rest);
      if (middleware && isInChain) this.noteMiddleware(router, middleware, convention);
      else if (middleware) tracer.markHandler(middleware);
      const isLastUnderPrefix = mayHideRoutes && last.includes(value);
      if (children.length > 0 || addForeignRoutes(table, value, { router, prefixes, place, isLastUnderPrefix }))
        continue;
      if (mayRewrite(value)) table.configure(router, REWRITES);
    }
    if (args.some((arg) => arg.kind === "list" && arg.open))
      table.gap(router, prefixes, "the list of what is mounted is built at run time", place);
  }

  /** Notes a function that runs for each route of a router, so that what it does to their exchanges counts. */
  noteMiddleware(router: Router, middleware: FunctionValue, convention: Convention): void {
    const { scan, tracer } = this;
    tracer.markHandler(middleware);
    const place = placeOf({ context: middleware.declaration, line: middleware.declaration.line });
    const read = (): Signature => middlewareSignature({ scan, tracer, function: middleware, convention, place });
    this.table.configure(router, { middleware: [read] });
    if (reroutes(middleware)) this.table.gap(router, [""], "a middleware changes the path that is routed", place);
  }

  private signatureOf({ handlers, convention, declared }: RouteCall, methods: string[], place: Place): Signature {
    const { scan, tracer } = this;
    const chain = handlers.flatMap((value) => flatten(value));
    const handler = handlerFunction(chain.at(-1));
    const [method] = methods.length === 1 && methods[0] !== "ANY" ? methods : [];
    const before = chain.slice(0, -1).flatMap((value) => middlewareFunction(value) ?? []);
    const isConditional = handlers.some(isUndecided);
    const run =
      handler &&
      new HandlerRun({ scan, tracer, function: handler, before, isConditional, convention, place }, { method });
    const sources = declared?.(run, handler) ?? [];
    const signature = run ? run.signature(sources) : signatureOf(sources, undefined);
    return methods.some(takesBody) ? signature : { ...signature, request: undefined };
  }
}

/** As in `req.url = req.url.replace("/api", "")`. A fixed path is that of a single-page application. */
function reroutes({ declaration: { parameters, body = [] } }: FunctionValue): boolean {
  let found = false;
  visit(body, (node) => {
    const target = node.kind === "assign" && node.value.kind !== "literal" ? dottedName(node.target) : undefined;
    found ||= target === `${parameters[0]?.name}.url` || target === `${parameters[0]?.name}.path`;
  });
  return found;
}

function isUndecided(handlers: Value): boolean {
  return (
    handlers.kind === "choice" || (handlers.kind === "list" && (handlers.open || handlers.items.some(isUndecided)))
  );
}

/** Also through a wrapper, as in `asyncHandler(requireUser)`. The callback of `body("id").custom(check)` is none. */
function middlewareFunction(value: Value): FunctionValue | undefined {
  return value.kind === "function" || (value.kind === "opaque" && /async|promise/i.test(value.module ?? ""))
    ? handlerFunction(value)
    : undefined;
}
