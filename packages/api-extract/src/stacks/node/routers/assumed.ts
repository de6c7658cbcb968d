// The router that a parameter or field must be, when no caller says which.
import { fileOf, stringOf, summaryOf, type Call, type Opaque } from "@x/syntax";
import type { Router } from "../../../routes/table.js";
import { handlerFunction, libraryTypeName } from "../handlers.js";
import { isPathArgument } from "../path-syntax.js";
import { propertyOf } from "../values.js";
import { methodOf, type Dialect } from "./dialect.js";
import { ROUTER_NAME } from "./relevance.js";
import type { Routing } from "./routing.js";

/** The dialects that a file may be written in: those that it imports, or else its package depends on, or else all. */
function dialectsAt({ scan }: Routing, dialects: readonly Dialect[], call: Call): readonly Dialect[] {
  const file = fileOf(call.context);
  const among = (modules: Iterable<string>): Dialect[] =>
    dialects.filter(({ module }) => [...modules].some((name) => module.test(name)));
  const candidates = [among(summaryOf(file).imports), among(scan.workspace.packageOf(file.path).dependencies)];
  return candidates.find(({ length }) => length > 0) ?? dialects;
}

/** The dialect whose route an untyped receiver is given, as in `router.get("/pets", (req, res) => …)`. */
function dialectByUse(candidates: readonly Dialect[], receiver: Opaque, call: Call): Dialect | undefined {
  const [path] = call.args;
  const handlers = call.args.flatMap((arg) => handlerFunction(propertyOf(arg, "handler") ?? arg) ?? []);
  const parameters = handlers.map(({ declaration }) => declaration.parameters.map(({ name }) => name).join());
  const byHandler = candidates.filter(({ handlerParameters }) =>
    parameters.some((list) => handlerParameters?.test(list)),
  );
  const isNamed = ROUTER_NAME.test(receiver.name);
  const hasPath = path !== undefined && isPathArgument(path);
  const isRooted = stringOf(path)?.startsWith("/") === true;
  const byName = candidates.find(({ framework }) => receiver.name.toLowerCase().startsWith(framework));
  if (hasPath && byHandler.length > 0 && (isNamed || isRooted)) return byName ?? byHandler[0];
  if (!isNamed) return undefined;
  // `fastify.register(plugin)` and `router.route("/pets")` need no handler to be told from a client's calls.
  const declares = methodOf(call.name)
    ? isRooted && handlers.some(({ declaration }) => !/^e(rr(or)?)?$/.test(declaration.parameters[0]?.name ?? ""))
    : call.name === "route"
      ? hasPath || handlers.length > 0
      : call.name !== "use" && call.name !== "on" && !receiver.parent;
  const takers = candidates.filter(({ methods }) => methodOf(call.name) ?? methods.includes(call.name));
  return declares ? (byName ?? takers[0]) : undefined;
}

export function assumedRouter(
  routing: Routing,
  dialects: readonly Dialect[],
  receiver: Opaque,
  call: Call,
): Router | undefined {
  const routers = dialects.filter(({ handlerParameters }) => handlerParameters);
  const isRouterCall = methodOf(call.name) ?? routers.some(({ methods }) => methods.includes(call.name));
  if (receiver.module !== undefined || !isRouterCall) return undefined;
  const create = (dialect: Dialect, isApp: boolean): Router =>
    routing.create(
      receiver,
      dialect.framework,
      call,
      isApp || !!dialect.isStarted?.(routing, fileOf(call.context).path),
    );
  for (const dialect of routers) {
    const type = libraryTypeName(routing.scan.project, receiver.type, dialect.module) ?? "";
    const isApp = dialect.appTypes?.test(type) === true;
    if (isApp || dialect.routerTypes?.test(type)) return create(dialect, isApp);
  }
  const isUntyped = !receiver.type || (receiver.type.ref.kind === "named" && receiver.type.ref.name === "any");
  // Outside any function it would be an undeclared global.
  if (!isUntyped || receiver.call || call.context.kind === "file") return undefined;
  const dialect = dialectByUse(dialectsAt(routing, routers, call), receiver, call);
  return dialect && create(dialect, false);
}
