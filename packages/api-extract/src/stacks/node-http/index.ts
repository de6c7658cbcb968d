// Servers with no router: `http.createServer`, `Bun.serve` and `Deno.serve`.
import { fileOf, type Call, type Opaque, type Value } from "@x/syntax";
import { placeOf, type Place } from "../../routes/table.js";
import { fetchConvention, nodeConvention, type Convention } from "../node/exchange/conventions.js";
import { METHODS } from "../node/exchange/methods.js";
import { FileRoutes } from "../node/files/file-routes.js";
import { templatesOf } from "../node/path-syntax.js";
import type { Dialect, Listener } from "../node/routers/dialect.js";
import type { Routing } from "../node/routers/routing.js";
import { propertyOf } from "../node/values.js";
import { readComparedPaths, reportHandedOn } from "./compared-paths.js";

interface Server {
  framework: string;
  place: Place;
  convention: Convention;
  handler: Value | undefined;
  /** Bun's table of routes. */
  routes?: Value;
  address?: Value;
}

const NODE_MODULE = /^(node:)?(https?|http2)$/;

function serverMade(call: Call, { module, path }: Opaque): Server | undefined {
  const place = placeOf(call);
  const [options] = call.args;
  const last = call.args.at(-1);
  if (NODE_MODULE.test(module ?? "") && /^create(Secure)?Server\(\)$/.test(path))
    return { framework: "node:http", place, convention: nodeConvention, handler: last };
  const common = { place, convention: fetchConvention, address: propertyOf(options, "port") };
  if (path === "Bun.serve()" || (module === "bun" && path === "serve()"))
    return {
      ...common,
      framework: "bun",
      handler: propertyOf(options, "fetch"),
      routes: propertyOf(options, "routes"),
    };
  // Supabase's functions are served under a path of their own.
  const isDeno = path === "Deno.serve()" && !/(^|\/)supabase\/functions\//.test(place.file);
  return isDeno ? { ...common, framework: "deno", handler: propertyOf(last, "handler") ?? last } : undefined;
}

function readServer({ scan, table, tracer }: Routing, server: Server): void {
  const { framework, place, convention, handler, routes } = server;
  const app = table.app(framework, place);
  table.listen(app, server.address);
  const listed = new FileRoutes(scan, tracer, app, convention);
  if (routes && (routes.kind !== "object" || routes.open))
    table.gap(app, [""], "its routes are made at run time", place);
  for (const path of routes?.kind === "object" ? routes.slots.keys() : []) {
    const value = propertyOf(routes, path);
    if (!value) continue;
    const paths = templatesOf(path);
    const methods = METHODS.filter((method) => propertyOf(value, method));
    for (const method of methods)
      listed.add({ paths, place, methods: [method], value: () => propertyOf(value, method) ?? value });
    // What is neither is a page or a fixed response.
    if (value.kind === "function") listed.add({ paths, place, value: () => value });
    else if (methods.length === 0) table.route(app, { methods: ["GET"], paths, place });
  }
  if (handler?.kind === "function") readComparedPaths({ scan, tracer, function: handler, convention, place }, app);
  else reportHandedOn({ scan, tracer, place }, app, handler);
}

function listen(routing: Routing): Listener {
  /** By the call that makes each, since a function may be traced more than once. */
  const servers = new Map<Call["node"], Server>();
  return {
    onLibraryCall(call, result) {
      const { receiver, name, args } = call;
      const made = routing.scan.workspace.isAside(fileOf(call.context).path) ? undefined : serverMade(call, result);
      if (made) servers.set(call.node, made);
      const server =
        made ?? (receiver?.kind === "opaque" && receiver.call ? servers.get(receiver.call.node) : undefined);
      if (!server) return undefined;
      if (name === "listen") server.address = propertyOf(args[0], "port") ?? args[0];
      if (name === "on" && args[0]?.kind === "literal" && args[0].value === "request") server.handler = args[1];
      if (server.handler?.kind === "function") routing.tracer.markHandler(server.handler);
      return undefined;
    },
    onRouterCall: () => undefined,
    onEnd: () => servers.forEach((server) => readServer(routing, server)),
  };
}

export const dialect: Dialect = { framework: "node:http", module: /^bun$/, methods: [], listen };
