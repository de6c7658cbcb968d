// Minimal APIs: `MapGet` and its like, on the application and on groups.
import {
  alternatives,
  lastName,
  leadingText,
  stringOf,
  summaryOf,
  typeText,
  type Call,
  type CallSite,
  type Expression,
  type FunctionDeclaration,
  type Opaque,
  type Value,
} from "@x/syntax";
import { UNKNOWN, type WireType } from "../../dto/wire-type.js";
import { placeOf, type Place, type Route, type Router, type Signature } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { callsIn, mentions, type Code } from "../code.js";
import { onMapCall } from "../maps.js";
import { Tracer } from "../trace.js";
import type { Applications } from "./applications.js";
import { libraryBases, methodNames } from "./attributes.js";
import type { Conventions } from "./conventions.js";
import { EndpointModules, builderType } from "./modules.js";
import { templateOf } from "./path-syntax.js";
import { isSuccess } from "./results.js";
import type { Signatures } from "./signature.js";
import { startupCalls, webSources } from "./startup.js";
import { longVersion, versionOf } from "./versions.js";

/** The application, a group or an endpoint. Calls later in a chain still add to it, so paths are worked out last. */
interface Builder {
  router: Router;
  parent?: Builder;
  patterns: string[];
  versions: (string | undefined)[];
  accepts?: WireType;
  produces?: WireType;
}

const MAPS_ENDPOINT =
  /\.Map(Get|Post|Put|Patch|Delete|Methods|HealthChecks|IdentityApi<\w+>|ReverseProxy|Forwarder)\(|\.(Map|UseHealthChecks)\(\s*[$@]*"/;
const MAPS_CONTROLLERS = /\b(MapControllers|UseMvc)\b/;
const SIGN = new RegExp(
  `${MAPS_ENDPOINT.source}|\\.(MapGroup|UseEndpoints|UseMvc)\\(|\\b(WebApplication|IEndpointRouteBuilder|RouteGroupBuilder)\\b`,
);
/** The libraries of these types call their methods with the application. */
const LIBRARY_MODULE = /^(ICarterModule|CarterModule|IEndpoint)$/;
/** What ASP.NET Core and its usual libraries map: routes that are read elsewhere, pages, files, documentation and metrics. */
const ADDS_NO_API =
  /^Map(\w*ControllerRoute|Fallback\w*|Razor\w+|\w*Hub|StaticAssets|GrpcService|GrpcReflectionService|OpenApi|Swagger|Scalar\w*|Metrics|Prometheus\w*|HealthChecksUI|Carter|FastEndpoints|WolverineEndpoints)$/;
/** `Accepts<T>()` only documents what the handler reads for itself. */
const UNBOUND: Signature["binding"] = { ignoresCase: true, isPartial: true };
const IDENTITY_PATHS =
  "register login refresh confirmEmail resendConfirmationEmail forgotPassword resetPassword manage".split(" ");
const UNREAD = new Map([
  ["MapReverseProxy", "requests are proxied"],
  ["MapForwarder", "requests are proxied"],
]);

function isRelevant(code: Code): boolean {
  const { names, calls } = summaryOf(code);
  return (
    mentions(names, /^(WebApplication|IEndpointRouteBuilder|RouteGroupBuilder)$/) ||
    mentions(
      calls,
      /^(Map(Get|Post|Put|Patch|Delete|Methods|HealthChecks|IdentityApi|ReverseProxy|Forwarder|Group)|UseEndpoints|UseMvc)$/,
    ) ||
    callsIn(code.body).some(
      ({ callee, args: [path] }) =>
        /^(Map|UseHealthChecks)$/.test(lastName(callee)) &&
        (path?.value.kind === "template" || leadingText(path?.value) !== undefined),
    )
  );
}

function patternsOf({ parent, patterns }: Builder): string[] {
  return parent
    ? patternsOf(parent).flatMap((prefix) => patterns.map((pattern) => `${prefix}/${pattern.replace(/^~/, "")}`))
    : patterns;
}

function versionsOf({ parent, versions }: Builder): (string | undefined)[] {
  return versions.length > 0 ? versions : parent ? versionsOf(parent) : [undefined];
}

/** `app.Map("/admin", branch => branch.Use...)` starts a pipeline; it is no endpoint. */
function isPipeline(value: Value | undefined): boolean {
  const [only, other] = value?.kind === "function" ? value.declaration.parameters : [];
  if (value?.kind !== "function" || !only || other) return false;
  return only.type
    ? builderType(only.type) !== undefined
    : [...summaryOf(value.declaration).calls].some((name) =>
        ["Use", "Run", "Map"].some((verb) => name.startsWith(`${only.name}.${verb}`)),
      );
}

/** A project's own `MapGet` only forwards its handler, so the endpoint is declared where that is called. */
function declaringCall(call: Call): CallSite {
  return (
    (call.context.kind === "function" && call.context.name === call.name ? call.callers.at(-1) : undefined) ?? call
  );
}

/** Start-up code calls much else. Constructors and lambdas declare no return type. */
function mayBuildPath({ returnType }: FunctionDeclaration): boolean {
  return !returnType || /\b[sS]tring\b/.test(typeText(returnType));
}

export class MinimalApis {
  private readonly tracer: Tracer;
  private readonly modules: EndpointModules;
  private readonly builders = new Map<Value, Builder>();
  private readonly endpoints = new Map<Builder, Route>();
  /** The calls that declared an endpoint, or led to one that did. */
  private readonly reached = new Set<Expression | undefined>();
  /** Where `MapControllers` is called, and under which paths. */
  readonly controllerMounts: { place: Place; patterns: string[] }[] = [];

  constructor(
    private readonly scan: Scan,
    private readonly conventionsOf: (file: string) => Conventions,
    private readonly signatures: Signatures,
    private readonly applications: Applications,
  ) {
    this.tracer = new Tracer(scan, {
      isRelevant,
      isHelper: mayBuildPath,
      onCall: (call, result) => this.onCall(call, result),
    });
    this.modules = new EndpointModules(scan, this.tracer);
  }

  async read(given: readonly string[]): Promise<void> {
    const { scan } = this;
    const isGiven = new Set(given);
    const files = webSources(scan).filter((file) => isGiven.has(file));
    const nestsControllers = scan.matching(scan.matching(files, MAPS_CONTROLLERS), /\.Map(Group)?\(/).length > 0;
    if (!nestsControllers && scan.matching(files, MAPS_ENDPOINT).length === 0) return;
    await this.tracer.run(this.scan.workspace.search(files, SIGN));
    for (const { node, place } of startupCalls(scan, "Map(Get|Post|Put|Patch|Delete|Methods)", files)) {
      // A mapper's `MapPost(post)` has neither a path nor a handler.
      const isEndpoint =
        node.args.length > 1 && node.args.some(({ value }) => /^(literal|template|function)$/.test(value.kind));
      if (isEndpoint && !this.reached.has(node))
        scan.table.gap(this.applications.of(place), [""], "a call that maps an endpoint was not reached", place);
    }
    for (const [builder, route] of this.endpoints) {
      const { pathBases } = this.conventionsOf(route.place.file);
      const patterns = pathBases.flatMap((base) => patternsOf(builder).map((pattern) => `${base}/${pattern}`));
      const pathsAt = (versions: (string | undefined)[]): string[] =>
        patterns.flatMap((pattern) => versions.map((version) => templateOf(pattern, { version })));
      route.paths = pathsAt(versionsOf(builder));
      const aliases = pathsAt(versionsOf(builder).map(longVersion)).filter((path) => !route.paths.includes(path));
      const isListed = scan.table.facts.some((fact) => fact.kind === "route" && fact.route === route);
      if (aliases.length > 0 && isListed) scan.table.route(builder.router, { ...route, paths: aliases, isAlias: true });
    }
  }

  /** A builder is an object, not an unknown, so that `group ?? app` is known to be the group. */
  private valueOf(builder: Builder, { context }: Call): Value {
    const value = this.tracer.evaluator.evaluate({ kind: "object", properties: [] }, context);
    if (value.kind === "object") value.open = true;
    this.builders.set(value, builder);
    this.tracer.routers.set(value, builder.router);
    return value;
  }

  private buildersOf(value: Value | undefined, call: Call): Builder[] {
    return (value ? alternatives(value) : []).flatMap(
      (option) => this.builders.get(option) ?? this.assume(option, call) ?? [],
    );
  }

  /** A parameter that no caller supplied. An `IEndpointRouteBuilder` may be any group, unless a known library supplies it. */
  private assume(value: Value, call: Call): Builder | undefined {
    const type = value.kind === "opaque" ? value.type : undefined;
    const name = builderType(type?.ref);
    if (!type || !name) return undefined;
    const { scan, tracer } = this;
    const { context } = type;
    const owner = context.kind === "function" ? context.owner : undefined;
    const isModule = owner !== undefined && libraryBases(scan, owner).some((base) => LIBRARY_MODULE.test(base));
    const base = isModule ? tracer.evaluator.instance(owner).base : undefined;
    const prefix = base?.kind === "opaque" ? base.call?.args[0] : undefined;
    const place = placeOf(context.kind === "file" ? call : { context, line: context.line });
    const isApp = isModule || name.includes("Application");
    const router = isApp ? this.applications.of(place) : scan.table.router("aspnet", place);
    const builder: Builder = { router, patterns: prefix ? scan.paths(prefix) : [""], versions: [] };
    this.builders.set(value, builder);
    tracer.routers.set(value, router);
    return builder;
  }

  private onCall(call: Call, result: Opaque): Value | undefined {
    const [builder] = this.buildersOf(call.receiver, call);
    if (builder) return this.onBuilder(builder, call);
    if (call.name === "Invoke" && call.receiver?.kind === "function") return this.tracer.call(call.receiver, call.args);
    const isHost =
      call.receiver?.kind === "opaque" &&
      call.receiver.type?.ref.kind === "named" &&
      call.receiver.type.ref.name === "WebApplicationBuilder";
    if (
      /^WebApplication\.Create(\(\)|\w*Builder\(\).*\.Build\(\))$/.test(result.path) ||
      (isHost && call.name === "Build")
    )
      return this.valueOf({ router: this.applications.of(placeOf(call)), patterns: [""], versions: [] }, call);
    this.buildersOf(call.args[0], call);
    return this.modules.onCall(call);
  }

  private onBuilder(parent: Builder, call: Call): Value | undefined {
    const { scan, tracer } = this;
    const { name, args, named, typeArgs, context } = call;
    const pattern = named.get("pattern") ?? named.get("prefix") ?? args[0];
    const last = named.get("handler") ?? args.at(-1);
    const child = (prefix: Value | undefined): Builder => ({
      router: parent.router,
      parent,
      patterns: prefix ? scan.paths(prefix) : [""],
      versions: [],
    });
    const verb = /^Map(Get|Post|Put|Patch|Delete)$/.exec(name)?.[1];
    const reason = UNREAD.get(name);

    if (name === "MapGroup") return this.valueOf(child(pattern), call);
    if (name === "NewVersionedApi") return this.valueOf(child(undefined), call);
    if (last?.kind === "function" && /^(UseEndpoints|(Map|Use)When)$/.test(name))
      tracer.call(last, [this.valueOf(parent, call)]);
    else if (last?.kind === "function" && name === "Map" && isPipeline(last))
      tracer.call(last, [this.valueOf(child(pattern), call)]);
    else if (verb) return this.addEndpoint(child(pattern), call, [verb.toUpperCase()], last);
    else if (name === "MapMethods")
      return this.addEndpoint(child(pattern), call, methodNames([named.get("httpMethods") ?? args[1]]), last);
    else if (name === "Map" || name === "MapHealthChecks")
      return this.addEndpoint(child(pattern), call, ["ANY"], name === "Map" ? last : undefined);
    else if (name === "UseHealthChecks") this.addEndpoint(child(pattern), call, ["ANY"], undefined);
    else if (name === "MapIdentityApi") {
      const paths = patternsOf(parent).flatMap((prefix) =>
        IDENTITY_PATHS.map((path) => `${templateOf(prefix)}/${path}`),
      );
      scan.table.library(parent.router, paths, "ASP.NET Core Identity serves it", placeOf(call));
    } else if (reason)
      scan.table.gap(
        parent.router,
        patternsOf(child(stringOf(pattern) ? pattern : undefined)).map((prefix) => templateOf(prefix)),
        reason,
        placeOf(call),
      );
    else if (/^(Has(Deprecated)?|MapTo)ApiVersion$/.test(name)) parent.versions.push(versionOf(args));
    else if (MAPS_CONTROLLERS.test(name))
      this.controllerMounts.push({ place: placeOf(call), patterns: patternsOf(parent) });
    else if (name.startsWith("Map") && !ADDS_NO_API.test(name) && call.callee.kind === "opaque") {
      const path = stringOf(pattern);
      const prefixes = patternsOf(child(path === undefined ? undefined : pattern)).map((prefix) => templateOf(prefix));
      const kind = path === undefined ? "routes-unread" : "library-routes";
      scan.table.gap(parent.router, prefixes, `the code of ${name} is not in the project`, placeOf(call), kind);
    } else if (name === "Accepts") parent.accepts = scan.types.read(typeArgs[0], context);
    else if (name === "Produces" && typeArgs[0] && (!args[0] || isSuccess(args[0])))
      parent.produces ??= scan.types.read(typeArgs[0], context);
    // What is added to `MapControllers()` and its like is not added to the application.
    return /^Map(?!ToApiVersion)/.test(name) ? undefined : call.receiver;
  }

  private addEndpoint(builder: Builder, call: Call, methods: string[], handler: Value | undefined): Value {
    if (handler?.kind === "function") this.tracer.markHandler(handler);
    for (const { node } of [call, ...call.callers]) this.reached.add(node);
    const route: Route = {
      methods,
      paths: [],
      place: placeOf(declaringCall(call)),
      handler: handler?.kind === "function" ? handler.declaration.name : undefined,
      signature: () => this.signatureOf(builder, methods, handler),
    };
    this.scan.table.route(builder.router, route);
    this.endpoints.set(builder, route);
    return this.valueOf(builder, call);
  }

  private signatureOf(builder: Builder, methods: string[], handler: Value | undefined): Signature {
    const { accepts, produces } = builder;
    if (handler?.kind !== "function")
      return { request: accepts, binding: UNBOUND, response: produces, isResponseUncertain: true };
    const { declaration } = handler;
    const { tracer } = this;
    const hasBody = !methods.some((method) => /^(GET|HEAD|DELETE|OPTIONS)$/.test(method));
    const run = (): Value =>
      tracer.watch(handler, [], {
        enter: (callee) => callee.declaration.file === declaration.file,
        onCall: (call) => onMapCall(tracer.evaluator, call),
      });
    const read = this.signatures.ofHandler(declaration, hasBody, run);
    return {
      ...read,
      ...(!read.request && accepts && { request: accepts, binding: UNBOUND }),
      ...(produces && { response: produces, otherResponses: [read.response ?? UNKNOWN] }),
    };
  }
}
