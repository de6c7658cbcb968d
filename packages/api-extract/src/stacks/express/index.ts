import { fileOf, stringOf, type Call, type Opaque, type Value } from "@x/syntax";
import { placeOf, type Router } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { addForeignRoutes, labelOf } from "../node/foreign-routes.js";
import { handlerFunction, handlerName, libraryTypeName, looksLikeHandler } from "../node/handlers.js";
import { markUnusedRouters, startersOf } from "../node/importers.js";
import { filesOfPackagesWith, manifestTextOf } from "../node/packages.js";
import { isPathArgument, pathTemplates } from "../node/path-syntax.js";
import { applyEnvironmentDefaults } from "../node/settings.js";
import { flatten, injectedClass, isUnreadModule, propertyOf, receiverOf } from "../node/values.js";
import { Tracer } from "../trace.js";
import { MountReader } from "./mounts.js";
import { expressSignature } from "./signature.js";

const SIGN = /["']express(-promise-router)?["']/;
const METHOD =
  /^(get|post|put|patch|delete|del|head|options|all|trace|search|propfind|proppatch|mkcol|copy|move|lock|unlock|purge|report)$/;
const RELEVANT =
  /express["']?\)?\(\)|\bRouter\(|ExpressServer\(|PlatformExpress\.|\b(import|require\()[^;\n]*\bexpress["'][^]*\.(use|listen)\(|(\b(app|server|routes?|r)|[rR]outer|App)\s*(\.(use|route|get|post|put|patch|delete|all)[(<]|\[)|\.(get|post|put|patch|delete|all)\(\s*["'`]\/[^\n]*\breq/;
const CREATES_APP = /express["']?\)?\(\)/;
const ROUTER_NAME = /^(app|application|server|api|routes?|r|\w*[rR]outer|\w+App)$/;
/** Library functions that add routes to the app that they are given. */
const ADDS_ROUTES = /rout|controller|consign|^into$|applyMiddleware|ExpressServer|ExpressEndpoints|^initialize$|proxy/i;
/** Libraries that make the application themselves, from decorated controllers. */
const SERVES_CONTROLLERS = /^(createExpressServer|InversifyExpressServer|PlatformExpress\.bootstrap)\(\)$/;

function createdRouter(scan: Scan, call: Call, { module, path }: Opaque): Router | undefined {
  if (module === "express" && path === "()") return scan.table.app("express", placeOf(call));
  const isRouter =
    module === "express"
      ? path === "Router()"
      : /^(express-promise-router|router)$/.test(module ?? "") && /^(Router)?\(\)$/.test(path);
  return isRouter ? scan.table.router("express", placeOf(call)) : undefined;
}

/** The router that a parameter or field must be, when no caller says which: by its type, or by the route that it is given. */
function assumedRouter(scan: Scan, receiver: Value | undefined, call: Call): Router | undefined {
  if (receiver?.kind !== "opaque" || receiver.module !== undefined) return undefined;
  const place = placeOf(call);
  const type = libraryTypeName(scan.project, receiver.type, /^express(-serve-static-core)?$/);
  if (type === "Express" || type === "Application") return scan.table.app("express", place);
  if (type === "Router" || type === "IRouter") return scan.table.router("express", place);
  const [path, ...rest] = call.args;
  const { text } = fileOf(call.context);
  // Outside any function it would be an undeclared global.
  if (call.context.kind === "file") return undefined;
  const isUntyped = !receiver.type || (receiver.type.ref.kind === "named" && receiver.type.ref.name === "any");
  const isFastify =
    /\bfastify\b|\breply\b/i.test(text) ||
    (/"fastify"/.test(manifestTextOf(scan.workspace, place.file)) && !SIGN.test(text));
  const takesRoute =
    path !== undefined && isPathArgument(path) && (call.name === "route" || rest.some(looksLikeHandler));
  const isRouterLike =
    ROUTER_NAME.test(receiver.name) || (stringOf(path)?.startsWith("/") && looksLikeHandler(rest.at(-1)));
  return isUntyped && !receiver.call && isRouterLike && takesRoute && !isFastify
    ? scan.table.router("express", place)
    : undefined;
}

export async function read(scan: Scan, files: string[]): Promise<void> {
  const { table } = scan;
  /** Results of `route(path)`, whose methods take no path. */
  const chains = new Set<Router>();

  const addRoute = (router: Router, call: Call): void => {
    const place = placeOf(call);
    const [path] = call.args;
    const chain = call.args.slice(chains.has(router) ? 0 : 1).flatMap((arg) => flatten(arg));
    // With one argument, `app.get` reads a setting.
    if (!path || (!chains.has(router) && call.args.length < 2)) return;
    const paths = chains.has(router) ? [""] : pathTemplates(scan, path);
    if (call.name === "?") return table.gap(router, paths, "the method of a route is chosen at run time", place);
    const last = chain.at(-1);
    if (last && paths.some((own) => own.includes("{*")))
      addForeignRoutes(table, last, { router, prefixes: paths, place });

    const handlers = chain.flatMap((value) => handlerFunction(value) ?? []);
    for (const handler of handlers) tracer.markHandler(handler);
    // `all(requireLogin)` guards the routes after it, and answers nothing itself.
    const guard = call.name === "all" ? handlerFunction(last)?.declaration : undefined;
    if (guard && /\bnext\(\s*\)/.test(guard.text) && !/\.(json|send|render|sendFile)\(/.test(guard.text)) return;

    const method = call.name === "all" ? "ANY" : call.name === "del" ? "DELETE" : call.name.toUpperCase();
    const typeArguments = {
      ref: { kind: "named", name: "RequestHandler", args: call.typeArgs } as const,
      context: call.context,
    };
    table.route(router, {
      methods: [method],
      paths,
      place,
      handler: handlerName(call.node?.args.at(-1)?.value),
      signature: () =>
        expressSignature(scan, tracer, {
          chain,
          typeArguments,
          takesBody: !/^(GET|HEAD|OPTIONS)$/.test(method),
          place,
        }),
    });
  };

  const onRouterCall = (router: Router, call: Call, result: Opaque): Value | undefined => {
    const [first] = call.args;
    if (call.name === "route" && first) {
      const chain = table.group(router, pathTemplates(scan, first), placeOf(call));
      chains.add(chain);
      tracer.routers.set(result, chain);
      return result;
    }
    if (call.name === "use") mounts.use(router, call);
    else if (call.name === "handle") mounts.onRouterCalled(router);
    else if (METHOD.test(call.name) || call.name === "?") addRoute(router, call);
    else if (!/^(param|set|enable|disable|engine)$/.test(call.name)) return undefined;
    return call.name === "get" && call.args.length === 1 && !chains.has(router) ? undefined : receiverOf(call);
  };

  /** A router that is handed to code which cannot be read may come back with more routes. */
  const onOtherCall = (call: Call, result: Opaque): Value | undefined => {
    const [first] = call.args;
    if (/async-?(express|router)|^@awaitjs\/express/.test(result.module ?? "") && tracer.routersOf(first).length > 0)
      return first;
    for (const child of tracer.routersOf(call.callee)) mounts.onRouterCalled(child);
    const { callee } = call;
    const makesApp = result.module !== undefined && SERVES_CONTROLLERS.test(result.path);
    if (
      callee.kind !== "opaque" ||
      !(makesApp || isUnreadModule(callee) || callee.name === "item" || ADDS_ROUTES.test(callee.name))
    )
      return undefined;
    const [prefix] = call.args.flatMap((arg) =>
      ["path", "routePrefix", "rootPath"].flatMap((key) => propertyOf(arg, key) ?? []),
    );
    const prefixes = prefix ? pathTemplates(scan, prefix) : [callee.name === "applyMiddleware" ? "/graphql" : ""];
    if (makesApp) {
      const app = table.app("express", placeOf(call));
      table.gap(app, prefixes, `${labelOf(callee)} serves controllers, and is not supported`, app.place);
      tracer.routers.set(result, app);
    }
    for (const router of call.args.flatMap((arg) => tracer.routersOf(propertyOf(arg, "app") ?? arg)))
      table.gap(router, prefixes, `the router is passed to ${labelOf(callee)}, which cannot be read`, placeOf(call));
    return undefined;
  };

  const onCall = (call: Call, result: Opaque): Value | undefined => {
    applyEnvironmentDefaults(call, result, (value, name) => tracer.evaluator.member(value, name));
    const injected = injectedClass(call);
    if (injected) return tracer.evaluator.instance(injected);
    const created = createdRouter(scan, call, result);
    if (created) {
      tracer.routers.set(result, created);
      return result;
    }
    const receiver = receiverOf(call);
    const mayAssume =
      receiver && !tracer.routers.has(receiver) && (METHOD.test(call.name) || /^(use|route)$/.test(call.name));
    const assumed = mayAssume && assumedRouter(scan, receiver, call);
    if (assumed) tracer.routers.set(receiver, assumed);
    const [router] = tracer.routersOf(receiver);
    return router ? onRouterCall(router, call, result) : onOtherCall(call, result);
  };

  const tracer = new Tracer(scan, { isRelevant: ({ text }) => RELEVANT.test(text), sign: RELEVANT, onCall });
  const mounts = new MountReader(scan, tracer);
  const candidates = filesOfPackagesWith(scan, files, SIGN);
  await tracer.run(candidates, startersOf(scan, candidates, CREATES_APP));
  markUnusedRouters(scan, candidates, [...tracer.routers.values()]);
}
