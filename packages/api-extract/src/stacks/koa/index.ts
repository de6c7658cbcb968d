import { constant, stringOf, visit, type Call, type FunctionValue, type Opaque, type Value } from "@x/syntax";
import { placeOf, type Router } from "../../routes/table.js";
import { assignedTo } from "../code.js";
import { isPathArgument, pathTemplates } from "../node/path-syntax.js";
import { methodOf, type Dialect, type Listener } from "../node/routers/dialect.js";
import type { Routing } from "../node/routers/routing.js";
import { flatten, isLiteral, propertyOf, receiverOf } from "../node/values.js";
import { koaConvention } from "./context.js";

const ROUTER_MODULE = /^(@koa\/|koa-)router$/;

/** As in `ctx.body = { data: ctx.body }`. An error handler also sets the body, but does not read it. */
function wrapsBody({ declaration }: FunctionValue): boolean {
  let readsBody = false;
  visit(assignedTo(declaration, "body"), (node) => void (readsBody ||= node.kind === "member" && node.name === "body"));
  return readsBody;
}

function listen(routing: Routing): Listener {
  const { scan, table, tracer } = routing;
  /** A router's routes lie in a group under its prefix, which `prefix()` may change after they are added. */
  const groups = new Map<Router, { inner: Router; prefixes: string[] }>();

  const use = (router: Router, call: Call): void => {
    const [first, second] = call.args;
    const hasPath = first !== undefined && second !== undefined && isPathArgument(first);
    const args = call.args.slice(hasPath ? 1 : 0);
    routing.use(router, hasPath ? pathTemplates(scan, first) : [""], args, placeOf(call), koaConvention);
    if (args.some((arg) => arg.kind === "function" && wrapsBody(arg)))
      table.configure(router, { rewritesResponses: true });
  };

  const addRoute = (router: Router, call: Call, methods: (string | undefined)[], args: Value[]): void => {
    // `get("user", "/users/:id", handler)` names the route first.
    const [path, ...handlers] = args[1] && args.length > 2 && isPathArgument(args[1]) ? args.slice(1) : args;
    if (path)
      routing.route(router, call, { methods, paths: pathTemplates(scan, path), handlers, convention: koaConvention });
  };

  const onRouterCall = (outer: Router, call: Call): Value | undefined => {
    const { name, args } = call;
    const [first, second] = args;
    const group = groups.get(outer);
    const router = group?.inner ?? outer;
    if (name === "use") use(router, call);
    else if (methodOf(name) ?? name === "?") addRoute(router, call, [methodOf(name)], args);
    else if (name === "register" && first) {
      const methods = flatten(second).map((method) => stringOf(method)?.toUpperCase());
      addRoute(router, call, methods, [first, ...args.slice(2, 3)]);
    } else if (name === "redirect" && first) addRoute(router, call, ["ANY"], [first]);
    else if (name === "prefix" && first) {
      if (group) group.prefixes.splice(0, Infinity, ...pathTemplates(scan, first));
      else table.gap(router, [""], "the prefix of a router that was made elsewhere is changed", placeOf(call));
    } else if (name === "allowedMethods") return constant(undefined);
    else if (!/^(routes|middleware|param|callback)$/.test(name)) return undefined;
    return receiverOf(call);
  };

  const onLibraryCall = (call: Call, result: Opaque): Value | undefined => {
    const { module = "", path } = result;
    const [first, second] = call.args;
    if (module === "koa" && path === "()") routing.create(result, "koa", call, true);
    else if (ROUTER_MODULE.test(module) && /^(Router)?\(\)$/.test(path)) {
      const prefix = propertyOf(first, "prefix");
      const prefixes = prefix ? pathTemplates(scan, prefix) : [""];
      const outer = routing.create(result, "koa", call, false);
      table.configure(outer, { pathsIgnoreCase: !isLiteral(propertyOf(first, "sensitive"), true) });
      groups.set(outer, { inner: table.group(outer, prefixes, placeOf(call)), prefixes });
    } else if (module === "koa-mount" && first) {
      const wrapper = table.router("koa", placeOf(call));
      tracer.routers.set(result, wrapper);
      routing.use(wrapper, second ? pathTemplates(scan, first) : [""], [second ?? first], placeOf(call), koaConvention);
    } else if (module === "koa-compose") return first;
    else return undefined;
    return result;
  };
  return { onLibraryCall, onRouterCall };
}

export const dialect: Dialect = {
  framework: "koa",
  module: /^(koa|(@koa\/|koa-)router|koa-mount)$/,
  methods: ["use", "del", "register", "prefix"],
  routerTypes: /^Router$/,
  handlerParameters: /^_?(ctx|context)(,next)?$/,
  listen,
};
