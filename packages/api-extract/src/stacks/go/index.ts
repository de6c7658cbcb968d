import { callChain, stringOf, type Call, type Opaque, type Value } from "@x/syntax";
import { placeOf, type Router } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { Tracer } from "../trace.js";
import { chi } from "./chi.js";
import { echo } from "./echo.js";
import { gin } from "./gin.js";
import { callersOfGuesses, dropRepeatedGuesses } from "./guesses.js";
import { implementationsOf } from "./implementations.js";
import { libraryTypeOf } from "./library.js";
import { netHttp } from "./net-http.js";
import { SIGN, isRelevant } from "./relevance.js";
import { Routing } from "./routing.js";

const DIALECTS = [gin, chi, echo, netHttp];
const MAKES_ROUTER =
  /\b(gin\.(New|Default)|chi\.New(Router|Mux)|echo\.New|NewServeMux|mux\.NewRouter|fiber\.New|httprouter\.New)\(/;
/** Libraries that route requests in ways that are not read. */
const OTHER_ROUTER = /\/(gorilla\/mux|gofiber\/fiber|julienschmidt\/httprouter|grpc-gateway|danielgtaylor\/huma)(\/|$)/;
const ADDS_ROUTES = /^(Register|Mount|Setup|Install|Attach|(Add|Init)\w*Route[rs])/;
const MAX_CALLER_ROUNDS = 3;

/** Whether a call reads as any router's would: a method, a path and a handler. */
function declaresRoute({ name, args, receiver }: Call): boolean {
  const isPath = /^([A-Z]+ )?\//.test(stringOf(args[0]) ?? "");
  const isMethod = /^(Handle(Func)?|get|post|put|patch|delete)$/i.test(name);
  return isMethod && isPath && receiver?.kind === "opaque" && receiver.path !== "" && args.at(-1)?.kind === "function";
}

class GoReader {
  private readonly tracer: Tracer;
  private readonly routing: Routing;
  /** Routers known only by the declared type of a parameter or field. */
  private readonly assumed = new Set<Router>();
  private readonly made: Router[] = [];
  private readonly unknownRouters = new Set<string>();
  private defaultMux: Router | undefined;

  constructor(
    private readonly scan: Scan,
    private readonly files: string[],
  ) {
    this.tracer = new Tracer(scan, { isRelevant, sign: SIGN, onCall: (call, result) => this.onCall(call, result) });
    this.routing = new Routing(scan, this.tracer);
  }

  async read(): Promise<void> {
    const { scan, files, routing } = this;
    // Starting from the top, most functions are reached with their real arguments and need no second run.
    const ordered = new Set([
      ...scan.matching(files, /^func main\(/m),
      ...scan.matching(files, MAKES_ROUTER),
      ...files,
    ]);
    await this.tracer.run([...ordered]);
    const isAssumed = (router: Router): boolean => this.assumed.has(routing.rootOf(router));
    // The callers of a function that was run with unknown arguments may lie in files that name no framework.
    const started = new Set<string>();
    for (let round = 0; round < MAX_CALLER_ROUNDS; round++) {
      const callers = callersOfGuesses(scan, files, isAssumed).filter((path) => !started.has(path));
      if (callers.length === 0) break;
      for (const path of callers) started.add(path);
      await this.tracer.run([], callers);
    }
    dropRepeatedGuesses(scan.table, isAssumed);
    // A router that is not seen to be served may be the one that a lost mount holds.
    const { lostMounts, served } = routing;
    for (const router of lostMounts.size > 0 ? this.made : []) {
      const isMountable =
        router.framework === chi.framework || (router.framework === netHttp.framework && served.size > 0);
      if (isMountable && !served.has(router) && !(served.size === 0 && lostMounts.has(router))) router.isApp = false;
    }
  }

  private routerOf(value: Value | undefined, call: Call): Router | undefined {
    const { scan, tracer } = this;
    const [known] = tracer.routersOf(value);
    if (known || value?.kind !== "opaque") return known;
    if (value.name === "RouterGroup" && !value.call && !value.type) return this.routerOf(value.parent, call);
    if (value.module === "net/http" && /^(DefaultServeMux)?$/.test(value.path))
      return (this.defaultMux ??= scan.table.app(netHttp.framework, placeOf(call)));
    const type = libraryTypeOf(scan.project, value);
    const dialect = type && DIALECTS.find(({ module }) => module.test(type.module));
    const isApp = type && dialect?.appTypes.test(type.name);
    if (!type || !dialect || (!isApp && !dialect.groupTypes?.test(type.name))) return undefined;
    const router = scan.table[isApp ? "app" : "router"](dialect.framework, placeOf(call));
    tracer.routers.set(value, router);
    this.assumed.add(router);
    return router;
  }

  private onCall(call: Call, result: Opaque): undefined {
    const { scan, tracer, routing } = this;
    const { callee } = call;
    // A router may be held in an interface that the project declares.
    if (callee.kind === "function" && (callee.declaration.body || tracer.routersOf(call.receiver).length === 0)) {
      if (!callee.declaration.body) this.onInterfaceCall(call);
      return;
    }
    const isPackageFunction = result.module !== undefined && result.path === `${call.name}()`;
    const maker = DIALECTS.find(
      ({ module, constructors }) =>
        isPackageFunction && module.test(result.module ?? "") && constructors.test(call.name),
    );
    if (maker) {
      const router = scan.table.app(maker.framework, placeOf(call));
      this.made.push(router);
      tracer.routers.set(result, router);
      return;
    }
    const router = this.routerOf(call.receiver, call);
    const yielded =
      router && DIALECTS.find((own) => own.framework === router.framework)?.onCall(routing, router, call, result);
    if (yielded) tracer.routers.set(result, yielded);
    else if (!router || (call.receiver?.kind === "opaque" && call.receiver.path === "")) this.onOtherCall(call, result);
  }

  /** Which type stands behind the interface is unknown, so every one that fits is given the router. */
  private onInterfaceCall({ callee, args, ...call }: Call): void {
    const { scan, tracer } = this;
    const routers = args.flatMap((arg) => tracer.routersOf(arg));
    if (callee.kind !== "function" || routers.length === 0) return;
    if (call.callers.some(({ context }) => context.kind === "function" && context.name === call.name)) return;
    if (call.context.kind === "function" && call.context.name === call.name) return;
    const methods = implementationsOf(scan, this.files, callee.declaration);
    for (const method of methods) tracer.call(tracer.evaluator.functionValue(method), args);
    if (methods.length > 0) return;
    for (const router of routers)
      scan.table.gap(router, [""], `nothing in the project implements ${call.name}`, placeOf(call));
  }

  private onOtherCall(call: Call, result: Opaque): void {
    const { module = "", path } = result;
    const { scan, tracer, routing } = this;
    const last = call.args.at(-1);
    if (module === "net/http" && last) {
      if (/^(ListenAnd)?Serve(TLS)?\(\)$/.test(path)) for (const arg of call.args.slice(1)) routing.serve(arg, call);
      if (path === "Server()") routing.serve(tracer.evaluator.member(last, "Handler"), call);
    }
    const routers = call.args.flatMap((arg) => tracer.routersOf(arg));
    if (OTHER_ROUTER.test(module) && /^New(Router|ServeMux)?\(\)$/.test(path)) {
      const [router = scan.table.app(netHttp.framework, placeOf(call))] = routers;
      routing.gap(router, [""], `routes made with ${module} are not read`, call);
    } else if (declaresRoute(call)) {
      const library = result.module ?? libraryTypeOf(scan.project, call.receiver ?? result)?.module;
      if (library === undefined || OTHER_ROUTER.test(library) || this.unknownRouters.has(library)) return;
      this.unknownRouters.add(library);
      routing.gap(
        scan.table.app(netHttp.framework, placeOf(call)),
        [""],
        `routes made with ${library} are not read`,
        call,
      );
    } else if (ADDS_ROUTES.test(call.name) && !/pprof/.test(module)) {
      // As in `crud.For[Pet]("/pets").InitRouter(r)`, the library may have been told where.
      const given = stringOf(callChain(call.receiver)[0]?.args[0])?.match(/^[\w/-]+$/)?.[0];
      for (const router of routers)
        routing.gap(router, [given ?? ""], `the code of ${call.name} is not in the project`, call);
    }
  }
}

export function read(scan: Scan, files: string[]): Promise<void> {
  return new GoReader(scan, files).read();
}
