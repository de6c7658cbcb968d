import { stringOf, type Call, type Opaque, type Value } from "@x/syntax";
import { placeOf, type Router } from "../../routes/table.js";
import { methodOf, type Dialect, type Listener } from "../node/routers/dialect.js";
import type { Routing } from "../node/routers/routing.js";
import { isPathArgument } from "../node/path-syntax.js";
import { flatten, propertyOf, receiverOf } from "../node/values.js";
import { honoConvention } from "./context.js";
import { fromRouteConfig, fromValidators } from "./validators.js";

const MODULE = /^((npm:)?hono|(jsr:)?@hono\/hono|https:\/\/deno\.land\/x\/hono)([@/].*)?$|^(npm:)?@hono\/zod-openapi/;
const PARAMETER = /:(\w+)(\{(?:[^{}]|\{[^{}]*\})*\})?(\?)?/g;

/** `/posts/:id{[0-9]+}/:file{.+}/*` becomes `/posts/{id}/{*file}/{*}`. A star inside a path stands for one segment. */
function templateOf(path: string): string {
  return path
    .replace(/\*\*$/, "*")
    .replace(PARAMETER, (_, name: string, pattern: string = "", optional: string = "") => {
      return `{${/(?<!\\)\.[*+]/.test(pattern) ? "*" : ""}${name}${optional}}`;
    })
    .replace(/(?<!\{)\*(.?)/g, (_, next: string) => (next === "" ? "{*}" : `{wildcard}${next}`));
}

function listen(routing: Routing): Listener {
  const { scan, table, tracer } = routing;
  /** For what `basePath` returns, the application that it shares its routes with. */
  const roots = new Map<Router, Router>();
  /** `app.get("/a", x).post(y)` adds both to `/a`. */
  const lastPaths = new Map<Router, string[]>();
  /** Applications in which a trailing slash counts, unless they are mounted on one that ignores it. */
  const strict = new Set<Router>();
  // A bare slash adds nothing to a prefix.
  const pathsOf = (value: Value | undefined): string[] =>
    (value ? scan.paths(value) : [""]).map((path) => (path === "/" ? "" : templateOf(path)));

  const addRoute = (router: Router, call: Call, methods: (string | undefined)[], args: Value[]): void => {
    const [first] = args;
    const hasPath = first !== undefined && (args.length > 1 ? first.kind !== "function" : isPathArgument(first));
    const paths = hasPath ? pathsOf(first) : (lastPaths.get(router) ?? [""]);
    lastPaths.set(router, paths);
    const handlers = args.slice(hasPath ? 1 : 0);
    const declared = () => [fromValidators(scan, handlers, placeOf(call))];
    routing.route(router, call, { methods, paths, handlers, convention: honoConvention, declared });
  };

  const addDescribedRoute = (router: Router, call: Call, config: Value | undefined, handlers: Value[]): void => {
    const path = propertyOf(config, "path");
    if (!path) return table.gap(router, [""], "a route is described at run time", placeOf(call));
    routing.route(router, call, {
      methods: [stringOf(propertyOf(config, "method"))?.toUpperCase()],
      paths: pathsOf(path),
      handlers,
      convention: honoConvention,
      declared: () => [fromRouteConfig(scan, config, placeOf(call))],
    });
  };

  const mount = (router: Router, call: Call): void => {
    const [path, given] = call.args;
    const children = tracer.routersOf(given?.kind === "opaque" && given.name === "fetch" ? given.parent : given);
    for (const child of children) table.mount(router, roots.get(child) ?? child, pathsOf(path), placeOf(call));
    if (children.length === 0) table.gap(router, pathsOf(path), "what is mounted cannot be read", placeOf(call));
  };

  const onRouterCall = (router: Router, call: Call, result: Opaque): Value | undefined => {
    const { name, args } = call;
    const [first, second] = args;
    const place = placeOf(call);
    if (name === "basePath") {
      const based = table.group(router, pathsOf(first), place);
      roots.set(based, roots.get(router) ?? router);
      tracer.routers.set(result, based);
      return result;
    }
    if (methodOf(name) ?? name === "?") addRoute(router, call, [methodOf(name)], args);
    else if (name === "on") {
      const methods = flatten(first).map((method) => stringOf(method)?.toUpperCase().replace(/^ALL$/, "ANY"));
      addRoute(router, call, methods, args.slice(1));
    } else if (name === "route" || name === "mount") mount(router, call);
    else if (name === "use") {
      const hasPath = first !== undefined && second !== undefined && isPathArgument(first);
      const prefixes = hasPath ? pathsOf(first).map((path) => path.replace(/\/?\{\*\}$/, "")) : [""];
      if (args.some((arg) => arg.kind === "opaque" && arg.module === "hono/trailing-slash"))
        strict.delete(roots.get(router) ?? router);
      routing.use(router, prefixes, args.slice(hasPath ? 1 : 0), place, honoConvention);
    } else if (name === "openapi") addDescribedRoute(router, call, first, args.slice(1, 2));
    else if (name === "openapiRoutes") {
      for (const entry of flatten(first))
        addDescribedRoute(router, call, propertyOf(entry, "route"), flatten(propertyOf(entry, "handler")));
    } else if (name === "doc" || name === "doc31")
      table.route(router, { methods: ["GET"], paths: pathsOf(first), place });
    else if (name !== "onError" && name !== "notFound") return undefined;
    return receiverOf(call);
  };

  const onLibraryCall = (call: Call, result: Opaque): Value | undefined => {
    if (!MODULE.test(result.module ?? "")) return undefined;
    if (call.isNew ? /^(OpenAPI)?Hono$/.test(call.name) : call.name === "createApp") {
      const router = routing.create(result, "hono", call, true);
      const [options] = call.args;
      const isPlain = options === undefined || (options.kind === "object" && !options.open);
      const isStrict = call.isNew && isPlain && !propertyOf(options, "strict");
      if (isStrict) strict.add(router);
      if (propertyOf(options, "getPath"))
        table.gap(router, [""], "`getPath` chooses the path that is routed", router.place);
      return result;
    }
    // These only give their arguments a type.
    if (/^(createRoute|defineOpenAPIRoute|createMiddleware|\$)$/.test(call.name)) return call.args[0];
    return call.name === "createHandlers" ? { kind: "list", items: call.args, open: false } : undefined;
  };

  const onEnd = (): void => {
    const mounted = new Set(table.facts.flatMap((fact) => (fact.kind === "mount" ? fact.child : [])));
    for (const router of strict) if (!mounted.has(router)) table.configure(router, { trailingSlash: "counts" });
  };
  return { onLibraryCall, onRouterCall, onEnd };
}

export const dialect: Dialect = {
  framework: "hono",
  module: MODULE,
  methods: ["use", "route", "on", "mount", "basePath", "openapi", "openapiRoutes", "doc", "doc31"],
  routerTypes: /^(OpenAPI)?Hono$/,
  handlerParameters: /^_?c(tx|ontext)?(,next)?$/,
  listen,
};
