import {
  dottedName,
  simpleName,
  summaryOf,
  fileOf,
  nonNullable,
  stringOf,
  visit,
  type Call,
  type Opaque,
  type Value,
} from "@x/syntax";
import { placeOf, type Router } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { functionsIn, mentions, type Code } from "../code.js";
import { filesWith } from "../call-sites.js";
import { Tracer } from "../trace.js";
import { argument, type Decorator, type Dialect } from "./dialect.js";
import { fastApi } from "./fastapi.js";
import { onConfigCall } from "./flask-config.js";
import { flask } from "./flask.js";
import { onLibraryCall, onUnknownCall } from "./libraries.js";
import { readPorts } from "./ports.js";

const REGISTERS = /^(include_router|register_blueprint|add_url_rule|add_api_route|add_resource|add_namespace)$/;
const DECORATES = /^(route|api_route|get|post|put|patch|delete|head|options)$/;
const MAKES_ROUTER = /^(FastAPI|\w*APIRouter|\w*Flask|\w*Blueprint|Namespace|Api|DispatcherMiddleware)$/;
const SIGN = new RegExp(
  [
    /\b(FastAPI|\w*APIRouter|\w*Flask|\w*Blueprint|Namespace|Api|DispatcherMiddleware)\(|\((\w+\.)?(FastAPI|APIRouter|Flask|Blueprint)\):/
      .source,
    `\\.(${REGISTERS.source.slice(2, -2)}|add_route|add_middleware|mount|route)\\(`,
    `@[\\w.]+(\\(\\s*\\w+)?\\.${DECORATES.source.slice(1, -1)}[(,]`,
    /\.(middleware\(|(before|after)_(app_)?request\b)/.source,
  ].join("|"),
);
const MAKES_APP = /\b(FastAPI|Flask)\(/;

function isRelevant(code: Code): boolean {
  const { calls } = summaryOf(code);
  if ([MAKES_ROUTER, REGISTERS, /^(add_route|mount|route)$/].some((name) => mentions(calls, name))) return true;
  const bases = code.kind === "file" ? code.types.flatMap((type) => type.bases) : [];
  if (bases.some((base) => base.kind === "named" && MAKES_ROUTER.test(simpleName(base.name)))) return true;
  // `@router.get("/")`, or `@guarded(router.get)`.
  return functionsIn(code).some(({ annotations }) =>
    annotations.some(({ name, args }) =>
      [name, args[0] && dottedName(args[0].value)].some(
        (used) => used?.includes(".") && DECORATES.test(simpleName(used)),
      ),
    ),
  );
}

function isDecorator({ node, context }: Call): boolean {
  let found = false;
  visit(fileOf(context).body, (statement) => {
    if (!("declaration" in statement)) return;
    const { declaration } = statement;
    const decorated = declaration.kind === "function" ? [declaration] : [declaration, ...declaration.methods];
    found ||= decorated.some(({ annotations }) => annotations.some(({ expression }) => expression === node));
  });
  return found;
}

class PythonReader {
  private readonly tracer: Tracer;
  private readonly dialects: Dialect[];
  /** By the result of the call that made each. */
  private readonly decorators = new Map<Value, Decorator>();

  constructor(private readonly scan: Scan) {
    this.tracer = new Tracer(scan, { isRelevant, onCall: (call, result) => this.onCall(call, result) });
    this.dialects = [fastApi(scan, this.tracer), flask(scan, this.tracer)];
  }

  async read(files: string[]): Promise<void> {
    // Modules that import each other work only in the order in which the app loads them.
    const makers = filesWith(this.scan, files, MAKES_APP).filter((file) =>
      ["FastAPI", "Flask"].some((name) => summaryOf(file).calls.has(name)),
    );
    const ordered = new Set([...makers.map(({ path }) => path), ...files]);
    await this.tracer.run(this.scan.workspace.search([...ordered], SIGN));
    for (const dialect of this.dialects) dialect.finish?.();
    readPorts(this.scan, files, [...this.tracer.routers.values()]);
  }

  private onCall(call: Call, result: Opaque): undefined {
    const { tracer, dialects } = this;
    const [decorated] = call.args;
    if (decorated) this.decorators.get(call.callee)?.(decorated);
    // A setting such as `Field(default="/api")` or `config.get("PREFIX", "/api")`.
    const position = call.name === "Field" ? 0 : call.name === "get" ? 1 : undefined;
    const fallback = argument(call, "default", position);
    if (stringOf(fallback) !== undefined) result.fallback = fallback;

    const { receiver } = call;
    if (receiver?.kind === "opaque" && receiver.name === "config" && tracer.routersOf(receiver.parent).length > 0)
      onConfigCall(tracer.evaluator, receiver, call, result);

    if (result.module !== undefined) onLibraryCall(this.scan, tracer, call, result.module);

    const isFromLibrary = call.callee.kind === "opaque" && !call.callee.path.includes("(");
    const made = isFromLibrary && dialects.find(({ module }) => module.test(result.module ?? ""))?.create(call);
    if (made) return void tracer.routers.set(result, made);
    const router = tracer.routersOf(call.receiver)[0] ?? this.assumedRouter(call);
    if (!router) onUnknownCall(this.scan, tracer, call, result, dialects);
    const decorator =
      router && dialects.find((dialect) => dialect.framework === router.framework)?.onCall(router, call, result);
    if (decorator) this.decorators.set(result, decorator);
  }

  /** A value whose making was not seen is a router if it is declared as one, or is used as only a router is. */
  private assumedRouter(call: Call): Router | undefined {
    const { scan, dialects } = this;
    const { receiver, name, context } = call;
    if (receiver?.kind !== "opaque" || !(REGISTERS.test(name) || DECORATES.test(name))) return undefined;
    const ref = receiver.type && nonNullable(receiver.type.ref);
    const type =
      receiver.type && ref?.kind === "named" ? scan.project.resolve(ref.name, receiver.type.context) : undefined;
    const origin = type?.kind === "external" ? type : receiver;
    if (!REGISTERS.test(name) && !isDecorator(call)) return undefined;
    const modules = origin.module === undefined ? fileOf(context).imports.map(({ module }) => module) : [origin.module];
    const dialect =
      dialects.find(({ module }) => modules.some((imported) => module.test(imported))) ??
      (origin.module === undefined ? dialects[/route$|_(blueprint|rule|resource)$/.test(name) ? 1 : 0] : undefined);
    if (!dialect) return undefined;
    const isApp = dialect.apps.test(origin.path) || name === "register_blueprint";
    const router = scan.table[isApp ? "app" : "router"](dialect.framework, placeOf(call));
    this.tracer.routers.set(receiver, router);
    return router;
  }
}

export function read(scan: Scan, files: string[]): Promise<void> {
  return new PythonReader(scan).read(files);
}
