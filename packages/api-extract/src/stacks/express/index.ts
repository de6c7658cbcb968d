import { lastName, stringOf, summaryOf, type Call, type Opaque, type Value } from "@x/syntax";
import { placeOf, type Router } from "../../routes/table.js";
import { callsIn } from "../code.js";
import { nodeConvention } from "../node/exchange/conventions.js";
import { labelOf } from "../node/foreign-routes.js";
import { handlerFunction } from "../node/handlers.js";
import { pathTemplates } from "../node/path-syntax.js";
import { methodOf, type Dialect, type Listener } from "../node/routers/dialect.js";
import { prefixesGiven } from "../node/routers/handed-over.js";
import type { Routing } from "../node/routers/routing.js";
import { flatten, isLiteral, propertyOf, receiverOf } from "../node/values.js";
import { MountReader } from "./mounts.js";
import { declaredExchanges } from "./signature.js";

const RARE_METHODS = [
  "trace",
  "search",
  "propfind",
  "proppatch",
  "mkcol",
  "copy",
  "move",
  "lock",
  "unlock",
  "purge",
  "report",
];
/** Libraries that make the application themselves, from decorated controllers. */
const SERVES_CONTROLLERS = /^(createExpressServer|InversifyExpressServer|PlatformExpress\.bootstrap)\(\)$/;

/** `all(requireLogin)` guards the routes after it, and answers nothing itself. */
function isGuard(handler: Value | undefined): boolean {
  const declaration = handlerFunction(flatten(handler).at(-1))?.declaration;
  if (!declaration) return false;
  const passesOn = callsIn(declaration.body).some(
    ({ callee, args }) => lastName(callee) === "next" && args.length === 0,
  );
  return passesOn && !["json", "send", "render", "sendFile"].some((name) => summaryOf(declaration).calls.has(name));
}

function listen(routing: Routing): Listener {
  const { scan, table, tracer } = routing;
  const mounts = new MountReader(routing);
  /** Results of `route(path)`, whose methods take no path. */
  const chains = new Set<Router>();

  const addRoute = (router: Router, call: Call, method: string | undefined): void => {
    const [path] = call.args;
    const handlers = call.args.slice(chains.has(router) ? 0 : 1);
    if (!path || handlers.length === 0 || (method === "ANY" && isGuard(handlers.at(-1)))) return;
    routing.route(router, call, {
      methods: [method],
      paths: chains.has(router) ? [""] : pathTemplates(scan, path),
      handlers,
      convention: nodeConvention,
      declared: (run, handler) => declaredExchanges(scan, { call, handlers, method, run, handler }),
    });
  };

  const onRouterCall = (router: Router, call: Call, result: Opaque): Value | undefined => {
    const { name, args } = call;
    const [first] = args;
    const method = RARE_METHODS.includes(name) ? name.toUpperCase() : methodOf(name);
    if (name === "route" && first) {
      const chain = table.group(router, pathTemplates(scan, first), placeOf(call));
      chains.add(chain);
      tracer.routers.set(result, chain);
      return result;
    }
    // With one argument, `app.get` reads a setting.
    if (name === "get" && args.length === 1 && !chains.has(router)) return undefined;
    if (name === "set" && stringOf(first) === "json replacer") table.configure(router, { rewritesResponses: true });
    if (name === "use") mounts.use(router, call);
    else if (name === "handle") mounts.onRouterCalled(router);
    else if (method ?? name === "?") addRoute(router, call, method);
    else if (!/^(param|set|enable|disable|engine)$/.test(name)) return undefined;
    return receiverOf(call);
  };

  const onLibraryCall = (call: Call, result: Opaque): Value | undefined => {
    const { module = "", path } = result;
    const [first] = call.args;
    for (const child of tracer.routersOf(call.callee)) mounts.onRouterCalled(child);
    mounts.onUnknownCall(call);
    if (/async-?(express|router)|^@awaitjs\/express/.test(module) && tracer.routersOf(first).length > 0) return first;
    const isRouter =
      module === "express"
        ? path === "Router()"
        : /^(express-promise-)?router$/.test(module) && /^(Router)?\(\)$/.test(path);
    const hasControllers = module !== "" && SERVES_CONTROLLERS.test(path);
    if (!isRouter && !hasControllers && !(module === "express" && path === "()")) return undefined;
    const router = routing.create(result, "express", call, !isRouter);
    // Each router decides for itself. An application's "case sensitive routing" is not read, which can block nothing.
    table.configure(router, { pathsIgnoreCase: !isLiteral(propertyOf(first, "caseSensitive"), true) });
    if (hasControllers)
      table.gap(
        router,
        prefixesGiven(routing, call),
        `${labelOf(result)} serves controllers, and is not supported`,
        router.place,
      );
    return result;
  };
  return { onLibraryCall, onRouterCall };
}

export const dialect: Dialect = {
  framework: "express",
  module:
    /^(express(-promise-router|-serve-static-core)?|routing-controllers|inversify-express-utils|@tsed\/platform-express)$/,
  methods: ["use", "route", "del"],
  appTypes: /^(Express|Application)$/,
  routerTypes: /^I?Router$/,
  handlerParameters: /^_?req(uest)?(,|$)(?!_?reply)|^(?!e(rr(or)?)?,)\w*,_?res(ponse)?\b/,
  listen,
};
