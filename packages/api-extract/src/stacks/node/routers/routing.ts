import { summaryOf, type Call, type Expression, type FunctionValue, type Value } from "@x/syntax";
import {
  placeOf,
  type Place,
  type RouteTable,
  type Router,
  type Signature,
  type Traits,
} from "../../../routes/table.js";
import { joinPaths } from "../../../routes/template.js";
import type { Scan } from "../../../scan.js";
import type { Tracer } from "../../trace.js";
import { assignedTo, lastName } from "../../code.js";
import type { Convention } from "../exchange/conventions.js";
import { signatureOf, takesBody, type Exchange, type Part } from "../exchange/parts.js";
import { HandlerRun } from "../exchange/run.js";
import { addForeignRoutes } from "../foreign-routes.js";
import { handlerFunction, handlerName } from "../handlers.js";
import { flatten } from "../values.js";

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

/** What the dialects share: the routers of one trace, and how routes and mounts are added to them. */
export class Routing {
  readonly table: RouteTable;
  /** Each router that a value stands for, outermost only. */
  readonly routers: Router[] = [];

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
    this.table.route(router, {
      methods,
      paths,
      place,
      handler: "name" in route ? route.name : handlerName(call.node?.args.at(-1)?.value),
      traits: chain
        .slice(0, -1)
        .reduce((traits, value) => ({ ...traits, ...rewritesOf(handlerFunction(value)) }), route.traits ?? {}),
      signature: () => this.signatureOf({ ...route, handlers: chain }, methods, place),
    });
  }

  /** Reads what is given to `use`: routers are mounted, and a library's value that may serve routes leaves a gap. */
  use(router: Router, prefixes: string[], args: readonly Value[], place: Place): void {
    const { table, tracer } = this;
    const last = flatten(args.at(-1));
    const mayHideRoutes =
      prefixes.every((prefix) => joinPaths(prefix) !== "/") &&
      !last.some((value) => tracer.routersOf(value).length > 0);
    for (const value of args.flatMap((arg) => flatten(arg))) {
      const children = tracer.routersOf(value);
      for (const child of children) table.mount(router, child, prefixes, place);
      if (value.kind === "function") this.noteMiddleware(router, value);
      const isLastUnderPrefix = mayHideRoutes && last.includes(value);
      if (children.length === 0) addForeignRoutes(table, value, { router, prefixes, place, isLastUnderPrefix });
    }
    if (args.some((arg) => arg.kind === "list" && arg.open))
      table.gap(router, prefixes, "the list of what is mounted is built at run time", place);
  }

  /** Notes a function that runs for each route of a router, and what it replaces of their requests and responses. */
  noteMiddleware(router: Router, middleware: FunctionValue): void {
    this.tracer.markHandler(middleware);
    this.table.configure(router, rewritesOf(middleware));
  }

  private signatureOf({ handlers, convention, declared }: RouteCall, methods: string[], place: Place): Signature {
    const { scan, tracer } = this;
    const handler = handlerFunction(handlers.at(-1));
    const [method] = methods.length === 1 && methods[0] !== "ANY" ? methods : [];
    const run = handler && new HandlerRun({ scan, tracer, function: handler, convention, place }, { method });
    const middleware = handlers.slice(0, -1).flatMap((value) => handlerFunction(value) ?? []);
    const isReadElsewhere = (part: Part): boolean =>
      middleware.some(({ declaration }) => summaryOf(declaration).names.has(part));
    const sources = declared?.(run, handler) ?? [];
    const signature = run ? run.signature(sources, isReadElsewhere) : signatureOf(sources, undefined);
    return methods.some(takesBody) ? signature : { ...signature, request: undefined };
  }
}

/** What a middleware replaces, as `res.json = (body) => send({ data: body })` and `req.body = camelCased(req.body)` do. */
function rewritesOf(middleware: FunctionValue | undefined): Traits {
  if (!middleware) return {};
  const assigned = (...members: string[]): Expression[] =>
    members.flatMap((member) => assignedTo(middleware.declaration, member));
  // `req.body = schema.parse(req.body)` and `req.body = result.data` only put back what was validated.
  const isValidated = (value: Expression): boolean =>
    /^(parse(Async)?|data|value)$/.test(lastName(value.kind === "call" ? value.callee : value));
  return {
    ...(assigned("json", "send", "res").length > 0 && { rewritesResponses: true }),
    ...(!assigned("body", "query").every(isValidated) && { rewritesRequests: true }),
  };
}
