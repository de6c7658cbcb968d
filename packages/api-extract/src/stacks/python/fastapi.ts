import { alternatives, dottedName, opaque, stringOf, visit, type Call, type Value } from "@x/syntax";
import { placeOf, type Router, type Traits } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { membersRead } from "../members-read.js";
import type { Tracer } from "../trace.js";
import { argument, methodNames, type Dialect } from "./dialect.js";
import { fastApiSignature, sharedInputs } from "./fastapi-signature.js";
import { traitsOf } from "./wrappers.js";

const FRAMEWORK = "fastapi";
const METHOD = /^(get|post|put|patch|delete|head|options|trace)$/;

const DOCUMENTATION = ["docs_url", "redoc_url", "openapi_url"];

function templateOf(path: string): string {
  return path.replace(/\{(\w+):(\w+)\}/g, (_, name: string, converter: string) =>
    converter === "path" ? `{*${name}}` : `{${name}}`,
  );
}

/** An application that never leaves the function that makes it, as in a script that exports its schema, serves nothing. */
function staysInFunction({ project }: Scan, { node, context }: Call): boolean {
  if (context.kind !== "function") return false;
  let variable: string | undefined;
  visit(context.body ?? [], (statement) => {
    if (statement.kind === "variable" && statement.value === node) variable = dottedName(statement.target);
  });
  const isLocal = variable !== undefined && !variable.includes(".") && !project.resolve(variable, context.file);
  return isLocal && membersRead(project, context, variable ?? "")?.has("routes") === true;
}

export function fastApi(scan: Scan, tracer: Tracer): Dialect {
  const { table } = scan;
  const templates = (value: Value | undefined): string[] => (value ? scan.paths(value).map(templateOf) : [""]);
  const prefixed = new Map<Router, Router>();
  const untouched = new Set<Router>();
  const unserved = new Set<Router>();
  const bodyOf = (router: Router): Router => prefixed.get(router) ?? router;

  /** What the arguments of an application, a router, an inclusion or a route say of the routes below it. */
  const traitsIn = (call: Call, withDependencies: boolean = true): Traits => {
    const listed = argument(call, "middleware");
    const middleware = (listed?.kind === "list" ? listed.items : []).map((item) =>
      item.kind === "opaque" ? item.call?.args[0] : undefined,
    );
    const classes = ["route_class", "default_response_class", "response_class"].map((key) => argument(call, key));
    const hasDependencies = withDependencies && argument(call, "dependencies") !== undefined;
    return [...middleware, ...classes].reduce<Traits>(
      (traits, value) => ({ ...traits, ...traitsOf(scan, value) }),
      hasDependencies ? { middleware: [() => sharedInputs(scan, call)] } : {},
    );
  };

  const addRoute = (router: Router, call: Call, endpoint: Value | undefined): void => {
    const listed = argument(call, "methods", call.name === "add_route" ? 2 : undefined);
    const methods = METHOD.test(call.name) ? [call.name.toUpperCase()] : listed ? methodNames(listed) : ["GET"];
    const paths = templates(argument(call, "path", 0) ?? opaque("path"));
    const handler = endpoint?.kind === "function" ? endpoint : undefined;
    if (handler) tracer.markHandler(handler);
    table.route(bodyOf(router), {
      methods,
      paths,
      place: placeOf(call),
      handler: handler?.declaration.name,
      name: stringOf(argument(call, "name")) ?? handler?.declaration.name,
      traits: traitsIn(call, false),
      signature: () => fastApiSignature(scan, tracer, call, handler),
    });
  };

  /** An app may come wrapped in middleware. */
  const routersIn = (value: Value): Router[] => {
    const direct = tracer.routersOf(value);
    return direct.length === 0 && value.kind === "opaque" && value.call?.callee.kind === "opaque"
      ? [...value.call.args, ...value.call.named.values()].flatMap((arg) => tracer.routersOf(arg))
      : direct;
  };

  const mount = (parent: Router, child: Value | undefined, prefix: Value | undefined, call: Call): void => {
    for (const option of alternatives(child ?? opaque())) {
      const routers = call.name === "mount" ? routersIn(option) : tracer.routersOf(option);
      const traits = traitsIn(call);
      const holder =
        Object.keys(traits).length > 0 ? Object.assign(table.group(parent, [""], placeOf(call)), { traits }) : parent;
      for (const router of routers) table.mount(holder, router, templates(prefix), placeOf(call));
      const origin = option.kind === "object" ? option.base : option;
      const isLeaf = origin?.kind === "literal" || (origin?.kind === "opaque" && origin.name === "StaticFiles");
      // Files that are mounted at the root take every path that no route has, before it could be redirected.
      const takesAll = isLeaf && origin.kind === "opaque" && templates(prefix).every((path) => /^\/?$/.test(path));
      if (takesAll && parent.traits?.trailingSlash === "redirected")
        table.configure(parent, { trailingSlash: "counts" });
      if (routers.length > 0 || isLeaf) continue;
      if (origin?.kind === "opaque" && origin.module === "prometheus_client")
        table.library(parent, templates(prefix), "prometheus_client serves its metrics there", placeOf(call));
      else table.gap(parent, templates(prefix), "the router that is added there could not be followed", placeOf(call));
    }
  };

  return {
    framework: FRAMEWORK,
    module: /^fastapi(\.|$|_utils|_restful)/,
    apps: /\bFastAPI$/,

    create(call) {
      const place = placeOf(call);
      if (!/^(FastAPI|APIRouter|InferringRouter)$/.test(call.name)) return undefined;
      const router = table[call.name === "FastAPI" ? "app" : "router"](FRAMEWORK, place);
      if (router.isApp && staysInFunction(scan, call)) unserved.add(router);
      // Only the application's setting counts, since it takes over the routes of the routers that it includes.
      const redirects = argument(call, "redirect_slashes");
      if (router.isApp && (!redirects || redirects.kind === "literal"))
        table.configure(router, { trailingSlash: redirects?.value === false ? "counts" : "redirected" });
      table.configure(router, traitsIn(call));
      const pages = DOCUMENTATION.flatMap((key) => templates(argument(call, key))).filter((path) => /^\/\w/.test(path));
      if (pages.length > 0) table.pages(router, pages, "FastAPI", place);
      const prefix = argument(call, "prefix");
      // The router's own prefix comes after the one that it is included under.
      if (prefix) prefixed.set(router, table.group(router, templates(prefix), place));
      if (!router.isApp) untouched.add(router);
      const routes = argument(call, "routes");
      if (routes) table.gap(bodyOf(router), [""], "a list of Starlette routes is not read", place);
      return router;
    },

    onCall(router, call) {
      const { name } = call;
      untouched.delete(router);
      if (unserved.has(router)) return undefined;
      if (METHOD.test(name) || name === "api_route" || name === "route")
        return (endpoint) => addRoute(router, call, endpoint);
      if (name === "middleware") return (middleware) => table.configure(router, traitsOf(scan, middleware));
      if (name === "add_middleware") table.configure(router, traitsOf(scan, call.args[0]));
      else if (name === "add_api_route" || name === "add_route")
        addRoute(router, call, argument(call, "endpoint", 1) ?? argument(call, "route"));
      else if (name === "include_router")
        mount(bodyOf(router), argument(call, "router", 0), argument(call, "prefix"), call);
      else if (name === "mount") mount(router, argument(call, "app", 1), argument(call, "path", 0), call);
      return undefined;
    },

    handOver(router) {
      untouched.delete(router);
      return bodyOf(router);
    },

    // Nobody includes an empty router, so its routes are added in a way that was not understood.
    finish() {
      const included = table.facts.flatMap((fact) =>
        fact.kind === "mount" && untouched.has(fact.child) ? fact.child : [],
      );
      for (const router of new Set(included))
        table.gap(bodyOf(router), [""], "no route was found on this router", router.place);
    },
  };
}
