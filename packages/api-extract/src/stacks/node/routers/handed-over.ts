// A router that is handed to code which cannot be read may come back with more routes.
import { isBuiltin } from "node:module";
import type { Call, Opaque, Value } from "@x/syntax";
import { placeOf } from "../../../routes/table.js";
import { reportMounted } from "../../unsupported.js";
import { isDocumentation, isMiddleware, labelOf } from "../foreign-routes.js";
import { pathTemplates } from "../path-syntax.js";
import { isUnreadModule, lineageOf, propertyOf } from "../values.js";
import type { Routing } from "./routing.js";

/** Packages that serve, test, list or instrument the application that they are given, and add no route to it. */
const HOSTS = [
  /^(@[\w-]+\/)?(aws-)?serverless(-http|-express)?$|^@fastify\/aws-lambda$|^firebase-functions|^@google-cloud\/functions/,
  /^(hono|@hono\/(node-server|node-ws)|srvx|spdy|vite-express|@nestjs\/[\w.-]+|cloudflare:node)(\/|$)/,
  /^(socket\.io|ws|express-ws|koa-websocket|supertest|stoppable|http-terminator|http-graceful-shutdown|close-with-grace)$/,
  /^(express-list-(endpoints|routes)|dd-trace|newrelic|@opentelemetry\/[\w-]+|nunjucks|class-validator|nestjs-[\w-]+|koa-(ejs|qs|onerror))$/,
];
/** The runtime's own objects, and its collections, which only hold what they are given. */
const GLOBAL = /^(console|Object|Reflect|Promise|JSON|Array|Bun|Deno|process|globalThis|(Weak)?(Map|Set)|Proxy)$/;
/** Options by which libraries are told where to put their routes. */
const PREFIX_OPTIONS = ["path", "routePrefix", "rootPath"];

function mayAddRoutes(callee: Opaque): boolean {
  if (isUnreadModule(callee)) return true;
  const { module } = callee;
  if (module !== undefined) {
    const isHost = isBuiltin(module) || HOSTS.some((host) => host.test(module));
    return !isHost && !isDocumentation(callee) && !isMiddleware(module);
  }
  const origin = lineageOf(callee).at(-1);
  // A bare parameter is a callback, as in `resolve(app)`. An element of an unknown list is a plugin.
  const isCallback = origin === callee && callee.name !== "item";
  const isCollection = origin?.kind === "list" && callee.parent === origin && callee.name !== "item";
  return !isCallback && !isCollection && !(origin?.kind === "opaque" && GLOBAL.test(origin.name));
}

/** Where a library that is given these arguments puts its routes. */
export function prefixesGiven({ scan }: Pick<Routing, "scan">, { name, args }: Call): string[] {
  const [prefix] = args.flatMap((arg) => PREFIX_OPTIONS.flatMap((key) => propertyOf(arg, key) ?? []));
  // Apollo Server's default.
  return prefix ? pathTemplates(scan, prefix) : [name === "applyMiddleware" ? "/graphql" : ""];
}

/** Records a gap under each router that a call passes, itself or as an option, to code that may add routes. */
export function noteHandedOver(routing: Pick<Routing, "scan" | "table" | "tracer">, call: Call): void {
  const { callee, args } = call;
  const given = args.flatMap((arg): Value[] => (arg.kind === "object" && !arg.instanceOf ? arg.slots.known() : [arg]));
  const routers = given.flatMap((value) => routing.tracer.routersOf(value));
  if (routers.length === 0 || callee.kind !== "opaque" || !mayAddRoutes(callee)) return;
  const reason = `the router is passed to ${labelOf(callee)}, which cannot be read`;
  const [prefixes, place] = [prefixesGiven(routing, call), placeOf(call)];
  for (const router of routers)
    if (!reportMounted(routing.table, callee.module, router, prefixes, place))
      routing.table.gap(router, prefixes, reason, place);
}
