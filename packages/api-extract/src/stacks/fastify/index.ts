import { fileOf, stringOf, type Call, type Expression, type Opaque, type Value } from "@x/syntax";
import { placeOf, type Router } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { handlerFunction, handlerName, libraryTypeName } from "../node/handlers.js";
import { markUnusedRouters, startersOf } from "../node/importers.js";
import { filesOfPackagesWith, manifestTextOf } from "../node/packages.js";
import { pathTemplates } from "../node/path-syntax.js";
import { applyEnvironmentDefaults } from "../node/settings.js";
import { flatten, injectedClass, isUnreadModule, propertyOf, receiverOf } from "../node/values.js";
import { Tracer } from "../trace.js";
import { PluginReader } from "./plugins.js";
import { RouteSchemas } from "./schemas.js";
import { fastifySignature } from "./signature.js";

const SIGN = /["'](fastify(-plugin)?|@fastify\/autoload)["']|\bfastify\.(get|post|route)\(/;
const METHOD = /^(get|post|put|patch|delete|head|options|all)$/;
const RELEVANT =
  /[fF]astify["']?\)?\(|\.(register|route|addSchema)[(<]|(\b(fastify|app|server|instance|router|api|f)|>\(\))\s*\.(get|post|put|patch|delete|all)[(<]|\bFastify(Instance|Plugin)/;
const CREATES_APP = /[fF]astify["']?\)?\(/;
const INSTANCE_NAME = /^(fastify\w*|app|server|instance|router|f)$/;
const CHAINS = /^(withTypeProvider|addHook|decorate\w*|set[A-Z]\w+|addContentTypeParser|after|ready)$/;

/** The instance that a plugin's parameter must be, when nothing was found that registers the plugin. */
function assumedInstance(scan: Scan, receiver: Value, call: Call): Router | undefined {
  if (receiver.kind !== "opaque" || receiver.module !== undefined || receiver.call) return undefined;
  const place = placeOf(call);
  const manifest = manifestTextOf(scan.workspace, place.file);
  const isTyped = libraryTypeName(scan.project, receiver.type, /^fastify$/) === "FastifyInstance";
  const isExpress =
    /["']express["']/.test(fileOf(call.context).text + manifest) &&
    !/fastify|\breply\b/i.test(fileOf(call.context).text);
  const hasHandler = call.args.some((arg) => handlerFunction(propertyOf(arg, "handler") ?? arg));
  const isFastifyCall = METHOD.test(call.name)
    ? hasHandler && stringOf(call.args[0])?.startsWith("/")
    : call.name !== "route" || hasHandler;
  if (!isTyped && !(INSTANCE_NAME.test(receiver.name) && !receiver.parent && isFastifyCall && !isExpress))
    return undefined;
  // fastify-cli makes the instance, and gives it to the file that its command names.
  const started = /\bfastify start\b[^"\n]*?([\w-]+)\.[cm]?[jt]s\b/.exec(manifest)?.[1];
  const isStarted = started !== undefined && new RegExp(`(^|/)${started}\\.\\w+$`).test(place.file);
  return isStarted ? scan.table.app("fastify", place) : scan.table.router("fastify", place);
}

function handlerExpression(call: Call): Expression | undefined {
  const last = call.node?.args.at(-1)?.value;
  return last?.kind === "object" ? last.properties.find(({ key }) => key === "handler")?.value : last;
}

export async function read(scan: Scan, files: string[]): Promise<void> {
  const { table } = scan;
  const schemas = new RouteSchemas(scan);

  const addRoute = (
    router: Router,
    call: Call,
    given: { methods: (string | undefined)[]; path?: Value; options?: Value },
  ): void => {
    const place = placeOf(call);
    const { options, path } = given;
    const paths = path ? pathTemplates(scan, path) : [""];
    const methods = given.methods.flatMap((method) => method?.toUpperCase() ?? []);
    if (!path || methods.length === 0 || methods.length < given.methods.length)
      return table.gap(router, paths, "a route is described at run time", place);
    const handler = propertyOf(options, "handler") ?? call.args.at(-1);
    const body = handlerFunction(handler);
    if (body) tracer.markHandler(body);
    const [ref] = call.typeArgs;
    const route = {
      options,
      handler,
      place,
      generic: ref && { ref, context: call.context },
      takesBody: methods.some((method) => !/^(GET|HEAD)$/.test(method)),
    };
    const name = handlerName(handlerExpression(call));
    table.route(router, {
      methods,
      paths,
      place,
      handler: name === "handler" ? undefined : name,
      signature: () => fastifySignature(scan, tracer, schemas, route),
    });
  };

  const onInstanceCall = (router: Router, call: Call): boolean => {
    const { name, args } = call;
    const [first, second] = args;
    if (name === "register") plugins.register(router, call);
    else if (name === "addSchema" && first) schemas.add(first, placeOf(call));
    else if (name === "after" && first?.kind === "function") tracer.call(first, []);
    else if (name === "setNotFoundHandler")
      table.route(router, { methods: ["ANY"], paths: ["{*}"], place: placeOf(call) });
    else if (name === "route") {
      for (const options of flatten(first)) {
        const methods = flatten(propertyOf(options, "method")).map(stringOf);
        addRoute(router, call, { methods, path: propertyOf(options, "url") ?? propertyOf(options, "path"), options });
      }
    } else if ((METHOD.test(name) || name === "?") && second)
      addRoute(router, call, {
        methods: [name === "?" ? undefined : name === "all" ? "any" : name],
        path: first,
        options: second,
      });
    else return CHAINS.test(name);
    return true;
  };

  const onCall = (call: Call, result: Opaque): Value | undefined => {
    applyEnvironmentDefaults(call, result, (value, name) => tracer.evaluator.member(value, name));
    const injected = injectedClass(call);
    if (injected) return tracer.evaluator.instance(injected);
    if (result.module === "fastify" && /^(fastify)?\(\)$/.test(result.path))
      tracer.routers.set(result, table.app("fastify", placeOf(call)));
    const receiver = receiverOf(call);
    const mayAssume =
      receiver &&
      !tracer.routers.has(receiver) &&
      (METHOD.test(call.name) || /^(register|route|withTypeProvider|addSchema)$/.test(call.name));
    const assumed = mayAssume && assumedInstance(scan, receiver, call);
    if (assumed) tracer.routers.set(receiver, assumed);
    const [router] = tracer.routersOf(receiver);
    if (router) return onInstanceCall(router, call) ? receiver : undefined;
    for (const handed of isUnreadModule(call.callee) ? call.args.flatMap((arg) => tracer.routersOf(arg)) : [])
      table.gap(handed, [""], "the instance is passed to a module that could not be found", placeOf(call));
    return undefined;
  };

  const tracer = new Tracer(scan, { isRelevant: ({ text }) => RELEVANT.test(text), sign: RELEVANT, onCall });
  const plugins = new PluginReader(scan, tracer);
  const candidates = filesOfPackagesWith(scan, files, SIGN);
  await tracer.run(candidates, startersOf(scan, candidates, CREATES_APP));
  markUnusedRouters(scan, candidates, [...tracer.routers.values()]);
}
