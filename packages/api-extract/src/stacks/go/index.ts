import type { Call, Opaque, Value } from "@x/syntax";
import { placeOf, type Router } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { Tracer } from "../trace.js";
import { chi } from "./chi.js";
import { echo } from "./echo.js";
import { fiber } from "./fiber.js";
import { readFuegoRoute } from "./fuego.js";
import { gin } from "./gin.js";
import { gorilla } from "./gorilla.js";
import { callersOfGuesses, dropRepeatedGuesses } from "./guesses.js";
import { implementationsOf } from "./implementations.js";
import { libraryTypeOf } from "./library.js";
import { netHttp } from "./net-http.js";
import { SIGN, isRelevant } from "./relevance.js";
import { Routing } from "./routing.js";
import { UnreadLibraries } from "./unread.js";
import { markUnused } from "./unused.js";

const DIALECTS = [gin, chi, echo, fiber, gorilla, netHttp];
const MAKES_ROUTER =
  /\b(gin\.(New|Default)|chi\.New(Router|Mux)|echo\.New|NewServeMux|mux\.NewRouter|fiber\.New|httprouter\.New)\(/;
const MAX_CALLER_ROUNDS = 3;

class GoReader {
  private readonly tracer: Tracer;
  private readonly routing: Routing;
  /** Routers known only by the declared type of a parameter or field. */
  private readonly assumed = new Set<Router>();
  private readonly made: Router[] = [];
  private readonly unread: UnreadLibraries;
  private defaultMux: Router | undefined;

  constructor(
    private readonly scan: Scan,
    private readonly files: string[],
  ) {
    this.tracer = new Tracer(scan, { isRelevant, onCall: (call, result) => this.onCall(call, result) });
    this.routing = new Routing(scan, this.tracer);
    this.unread = new UnreadLibraries(scan, this.tracer);
  }

  async read(): Promise<void> {
    const { scan, files, routing } = this;
    // Starting from the top, most functions are reached with their real arguments and need no second run.
    const ordered = new Set([
      ...scan.matching(files, /^func main\(/m),
      ...scan.matching(files, MAKES_ROUTER),
      ...files,
    ]);
    await this.tracer.run(this.scan.workspace.search([...ordered], SIGN));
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
    if (this.made.length > 0) markUnused(scan, this.assumed);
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
    // Nothing shows what middleware it has, so a slash at the end is taken not to count.
    router.traits = { ...dialect.traits?.(undefined), trailingSlash: "ignored" };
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
      const router = scan.table.app(maker.framework, placeOf(call), maker.traits?.(call));
      this.made.push(router);
      tracer.routers.set(result, router);
      return;
    }
    const router = this.routerOf(call.receiver, call);
    const yielded =
      router &&
      DIALECTS.find((dialect) => dialect.framework === router.framework)?.onCall(routing, router, call, result);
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
    const { tracer, routing } = this;
    const { args } = call;
    const last = args.at(-1);
    if (module === "net/http" && last) {
      const address = path.startsWith("Listen") ? args[0] : undefined;
      if (/^(ListenAnd)?Serve(TLS)?\(\)$/.test(path))
        for (const arg of args.slice(1)) routing.serve(arg, address, call);
      if (address && last.kind === "literal" && this.defaultMux) routing.listen(this.defaultMux, address);
      const option = (name: string): Value => tracer.evaluator.member(last, name);
      if (path === "Server()") routing.serve(option("Handler"), option("Addr"), call);
    }
    // A group that is known only by its declared type is a router too.
    const routers = args.map((arg) =>
      arg.kind === "opaque" && arg.type ? this.routerOf(arg, call) : tracer.routersOf(arg)[0],
    );
    if (!readFuegoRoute(this.scan, routing, call, module, routers[1])) this.unread.onCall(call, result);
  }
}

export function read(scan: Scan, files: string[]): Promise<void> {
  return new GoReader(scan, files).read();
}
