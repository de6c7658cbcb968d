import { posix } from "node:path";
import { stringOf, summaryOf, type Call, type Expression, type Opaque, type Value } from "@x/syntax";
import { placeOf, type Router } from "../../routes/table.js";
import { nodeConvention } from "../node/exchange/conventions.js";
import { handlerFunction, handlerName } from "../node/handlers.js";
import { scriptsOf } from "../node/manifest.js";
import { pathTemplates } from "../node/path-syntax.js";
import { methodOf, type Dialect, type Listener } from "../node/routers/dialect.js";
import type { Routing } from "../node/routers/routing.js";
import { flatten, isLiteral, propertyOf, receiverOf } from "../node/values.js";
import { PluginReader } from "./plugins.js";
import { RouteSchemas } from "./schemas.js";
import { fastifyConvention, fromGeneric, genericOf } from "./signature.js";

const CHAINS = /^(withTypeProvider|decorate\w*|set[A-Z]\w+|addContentTypeParser|ready)$/;
/** The hooks of a route that run before its handler. */
const HOOKS = ["onRequest", "preParsing", "preValidation", "preHandler"];

function handlerExpression(call: Call): Expression | undefined {
  const last = call.node?.args.at(-1)?.value;
  return last?.kind === "object" ? last.properties.find(({ key }) => key === "handler")?.value : last;
}

/** Whether a hook may change what is sent. `onSend` is given text, which it has to parse for that. */
function rewritesPayload(name: string | undefined, hook: Value | undefined): boolean {
  const declaration = handlerFunction(hook)?.declaration;
  if (name === "onSend") return declaration !== undefined && summaryOf(declaration).calls.has("JSON.parse");
  return name === "preSerialization" && hook !== undefined;
}

function listen(routing: Routing): Listener {
  const { scan, table, tracer } = routing;
  const schemas = new RouteSchemas(scan);

  const addRoute = (
    router: Router,
    call: Call,
    methods: (string | undefined)[],
    path?: Value,
    options?: Value,
  ): void => {
    const place = placeOf(call);
    if (!path) return table.gap(router, [""], "a route is described at run time", place);
    const paths = pathTemplates(scan, path);
    const [ref] = call.typeArgs;
    const name = handlerName(handlerExpression(call));
    const hooks = HOOKS.flatMap((hook) => propertyOf(options, hook) ?? []);
    const isRewritten = ["preSerialization", "onSend"].some((hook) => rewritesPayload(hook, propertyOf(options, hook)));
    routing.route(router, call, {
      methods,
      paths,
      handlers: [...hooks, propertyOf(options, "handler") ?? call.args.at(-1) ?? path],
      convention: fastifyConvention,
      name: name === "handler" ? undefined : name,
      traits: {
        // Under a prefix, `/` is served with the slash and without it.
        ...(paths.some((template) => template === "/" || template === "") && { trailingSlash: "ignored" }),
        ...(isRewritten && { rewritesResponses: true }),
      },
      // The schema comes first, since Fastify enforces it.
      declared: (run, handler) => [
        {
          ...schemas.exchangeOf(propertyOf(options, "schema"), place, run?.replies.codes),
          isValidated: !propertyOf(options, "attachValidation") && !propertyOf(options, "validatorCompiler"),
          mayFillIn: true,
          filtersResponse: !propertyOf(options, "serializerCompiler"),
        },
        ...[
          ref && { ref, context: call.context },
          genericOf(scan, handler?.type),
          genericOf(scan, run?.inputs.request.type),
        ].flatMap((generic) => (generic ? fromGeneric(scan, generic) : [])),
      ],
    });
  };

  const addDescribedRoutes = (router: Router, call: Call, described: Value | undefined): void => {
    for (const options of flatten(described)) {
      const methods = flatten(propertyOf(options, "method")).map((method) => stringOf(method)?.toUpperCase());
      addRoute(router, call, methods, propertyOf(options, "url") ?? propertyOf(options, "path"), options);
    }
  };
  const plugins = new PluginReader(routing, addDescribedRoutes);

  const onRouterCall = (router: Router, call: Call): Value | undefined => {
    const { name, args } = call;
    const [first, second] = args;
    // The type providers' compilers apply the schemas. One of the project's may not.
    if (/^set(Validator|Serializer)Compiler$/.test(name) && first?.kind === "function")
      table.configure(
        router,
        name === "setValidatorCompiler" ? { rewritesRequests: true } : { rewritesResponses: true },
      );
    if (name === "register") plugins.register(router, call);
    else if (name === "addSchema" && first) schemas.add(first, placeOf(call));
    else if (name === "after" && first?.kind === "function") tracer.call(first, []);
    else if (name === "setNotFoundHandler")
      table.route(router, { methods: ["ANY"], paths: ["{*}"], place: placeOf(call) });
    else if (name === "route") addDescribedRoutes(router, call, first);
    else if ((methodOf(name) ?? name === "?") && second) addRoute(router, call, [methodOf(name)], first, second);
    else if (name === "addHook") {
      if (second?.kind === "function") {
        if (HOOKS.includes(stringOf(first) ?? "")) routing.noteMiddleware(router, second, fastifyConvention);
        else tracer.markHandler(second);
      }
      if (rewritesPayload(stringOf(first), second)) table.configure(router, { rewritesResponses: true });
    } else if (name === "use" && first) {
      // With @fastify/express or @fastify/middie.
      routing.use(
        router,
        second ? pathTemplates(scan, first) : [""],
        args.slice(second ? 1 : 0),
        placeOf(call),
        nodeConvention,
      );
    } else if (name !== "after" && !CHAINS.test(name)) return undefined;
    return receiverOf(call);
  };

  const onLibraryCall = (call: Call, result: Opaque): Value | undefined => {
    if (result.module !== "fastify" || !/^(fastify)?\(\)$/.test(result.path)) return undefined;
    const app = routing.create(result, "fastify", call, true);
    const [options] = call.args;
    const isKnown = options === undefined || (options.kind === "object" && !options.open);
    const option = (name: string): Value | undefined =>
      propertyOf(propertyOf(options, "routerOptions"), name) ?? propertyOf(options, name);
    const isOff = (name: string): boolean => isKnown && (!option(name) || isLiteral(option(name), false));
    table.configure(app, {
      trailingSlash: isOff("ignoreTrailingSlash") ? "counts" : "ignored",
      pathsIgnoreCase: !isKnown || (option("caseSensitive") !== undefined && !isLiteral(option("caseSensitive"), true)),
    });
    if (option("rewriteUrl")) table.gap(app, [""], "`rewriteUrl` chooses the path that is routed", app.place);
    return result;
  };
  return { onLibraryCall, onRouterCall };
}

export const dialect: Dialect = {
  framework: "fastify",
  module: /^fastify(-plugin)?$/,
  methods: ["register", "route", "addSchema", "withTypeProvider"],
  routerTypes: /^FastifyInstance$/,
  handlerParameters: /^\w*,_?reply\b/,
  // fastify-cli makes the instance, and gives it to the file that its command names.
  isStarted: ({ scan }, file) =>
    scriptsOf(scan, file).some(
      (command) => /\bfastify start\b.*?([\w-]+)\.[cm]?[jt]s\b/.exec(command)?.[1] === posix.parse(file).name,
    ),
  listen,
};
