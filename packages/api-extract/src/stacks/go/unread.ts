// Routers that are made by libraries that are not read, or handed to them.
import { callChain, stringOf, type Call, type Opaque, type Value } from "@x/syntax";
import { placeOf, type Router } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import type { Tracer } from "../trace.js";
import { isMadeForEffect } from "./errors.js";
import { libraryTypeOf } from "./library.js";
import { netHttp } from "./net-http.js";
import { LEAF_MODULE } from "./routing.js";

const OTHER_ROUTER = /\/(julienschmidt\/httprouter|grpc-gateway|danielgtaylor\/huma)(\/|$)/;
/** A library that is given a router under such a name only serves or lists it. */
const SERVES = /Serve|Listen|^(Run|Start|Walk|Print)/;

const isPath = (value: Value | undefined): boolean => /^([A-Z]+ )?\//.test(stringOf(value) ?? "");

/** Whether a call reads as any router's would: a method, a path and a handler. */
function declaresRoute({ name, args, receiver }: Call): boolean {
  const isMethod = /^(Handle(Func)?|get|post|put|patch|delete)$/i.test(name);
  return (
    isMethod &&
    isPath(args[0]) &&
    receiver?.kind === "opaque" &&
    receiver.path !== "" &&
    args.at(-1)?.kind === "function"
  );
}

export class UnreadLibraries {
  private readonly reported = new Set<string>();
  /** What libraries made of the routers that they were given, which is most often a handler. */
  private readonly wrappers = new Map<Value, Router[]>();
  private readonly handed = new Map<Router, { prefixes: string[]; paths: Set<string> }>();

  constructor(
    private readonly scan: Scan,
    private readonly tracer: Tracer,
  ) {}

  onCall(call: Call, result: Opaque): void {
    const { module = "", path } = result;
    const { scan, tracer } = this;
    const routers = call.args.flatMap((arg) => tracer.routersOf(arg));
    if (OTHER_ROUTER.test(module) && /^New(Router|ServeMux)?\(\)$/.test(path))
      return this.reportLibrary(module, call, routers[0]);
    const library = result.module ?? libraryTypeOf(scan.project, call.receiver ?? result)?.module;
    const wrapped = [call.receiver, ...call.args].flatMap((value) => (value && this.wrappers.get(value)) ?? []);
    if (declaresRoute(call) && library !== undefined && wrapped.length === 0) {
      if (!OTHER_ROUTER.test(library) && !this.reported.has(library)) this.reportLibrary(library, call);
      return;
    }
    // Built-in functions and the standard library, whose import paths have no dot, add no routes.
    const isStandard =
      library === undefined
        ? !call.receiver && /^[a-z]+$/.test(call.name) && call.callee.kind === "opaque" && !call.callee.type
        : !library.includes(".");
    if (isStandard || LEAF_MODULE.test(library ?? "") || OTHER_ROUTER.test(library ?? "") || SERVES.test(call.name))
      return;
    const takesRoute = call.args.some((arg) => isPath(arg) || arg.kind === "function");
    if (routers.length > 0 && !takesRoute && !isMadeForEffect(call)) this.wrappers.set(result, routers);
    else for (const router of takesRoute ? [...routers, ...wrapped] : routers) this.handOver(router, call);
  }

  private reportLibrary(library: string, call: Call, router?: Router): void {
    const { table } = this.scan;
    this.reported.add(library);
    const reason = `routes made with ${library} are not read`;
    table.gap(router ?? table.app(netHttp.framework, placeOf(call)), [""], reason, placeOf(call), "stack-unread");
  }

  /** One gap for each router: under the path that the library was told, or under the whole router once it is told several. */
  private handOver(router: Router, call: Call): void {
    // As in `crud.For[Pet]("/pets").InitRouter(r)`, the path may come earlier in the chain.
    const given = call.args.find(isPath) ?? callChain(call.receiver)[0]?.args[0];
    const path = stringOf(given)?.match(/^[\w/-]+$/)?.[0] ?? "";
    const gap = this.handed.get(router) ?? { prefixes: [], paths: new Set() };
    if (gap.paths.size === 0)
      this.scan.table.gap(router, gap.prefixes, `the code of ${call.name} is not in the project`, placeOf(call));
    this.handed.set(router, gap);
    gap.prefixes[0] = gap.paths.add(path).size === 1 ? path : "";
  }
}
