import { alternatives, opaque, type Call, type Value } from "@x/syntax";
import { placeOf, type Router } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import type { Tracer } from "../trace.js";
import { argument, methodNames, type Dialect } from "./dialect.js";
import { fastApiSignature } from "./fastapi-signature.js";

const FRAMEWORK = "fastapi";
const METHOD = /^(get|post|put|patch|delete|head|options|trace)$/;

function templateOf(path: string): string {
  return path.replace(/\{(\w+):(\w+)\}/g, (_, name: string, converter: string) =>
    converter === "path" ? `{*${name}}` : `{${name}}`,
  );
}

export function fastApi(scan: Scan, tracer: Tracer): Dialect {
  const { table } = scan;
  const templates = (value: Value | undefined): string[] => (value ? scan.paths(value).map(templateOf) : [""]);
  const prefixed = new Map<Router, Router>();
  const untouched = new Set<Router>();
  const bodyOf = (router: Router): Router => prefixed.get(router) ?? router;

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
      for (const router of routers) table.mount(parent, router, templates(prefix), placeOf(call));
      const origin = option.kind === "object" ? option.base : option;
      const isLeaf = origin?.kind === "literal" || (origin?.kind === "opaque" && origin.name === "StaticFiles");
      if (routers.length === 0 && !isLeaf)
        table.gap(parent, templates(prefix), "the router that is added there could not be followed", placeOf(call));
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
      if (METHOD.test(name) || name === "api_route" || name === "route")
        return (endpoint) => addRoute(router, call, endpoint);
      if (name === "add_api_route" || name === "add_route")
        addRoute(router, call, argument(call, "endpoint", 1) ?? argument(call, "route"));
      else if (name === "include_router")
        mount(bodyOf(router), argument(call, "router", 0), argument(call, "prefix"), call);
      else if (name === "mount") mount(router, argument(call, "app", 1), argument(call, "path", 0), call);
      return undefined;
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
