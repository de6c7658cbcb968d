import { opaque, type Call, type FunctionValue } from "@x/syntax";
import { placeOf, type Router } from "../../routes/table.js";
import { joinPaths } from "../../routes/template.js";
import type { Scan } from "../../scan.js";
import { addForeignRoutes } from "../node/foreign-routes.js";
import { handlerName } from "../node/handlers.js";
import { isPathArgument, pathTemplates } from "../node/path-syntax.js";
import { flatten } from "../node/values.js";
import type { Tracer } from "../trace.js";

const PASSES_ON = /[\w)]\(\s*req\w*,\s*res\w*,\s*\w+\s*\)\s*([;})\n]|$)/;
/** As in `if (req.url.startsWith("/auth")) return authHandler(req, res)`. */
const CLAIMS_PREFIX = /(?<!!)\breq\w*\.(?:url|path|originalUrl)\.startsWith\(["'`](\/[\w/-]+)["'`]/g;
const HANDS_OVER = /\w\(\s*req\w*,\s*res\w*\s*\)\s*([;}\n]|$)/;
const NOT_FOUND = /\b404\b|not_?found|sendFile/i;

/** Reads the calls of `use`. */
export class MountReader {
  /** Set while a middleware runs, to mount each router that it passes the request to. */
  private delegate: ((child: Router) => void) | undefined;

  constructor(
    private readonly scan: Scan,
    private readonly tracer: Tracer,
  ) {}

  /** A router was called as a function. */
  onRouterCalled(child: Router): void {
    this.delegate?.(child);
  }

  use(router: Router, call: Call): void {
    const { table } = this.scan;
    const place = placeOf(call);
    const [first] = call.args;
    const hasPath = first !== undefined && call.args.length > 1 && isPathArgument(first);
    // `use("*", handler)` is the same as `use(handler)`.
    const prefixes = hasPath
      ? pathTemplates(this.scan, first).map((prefix) => prefix.replace(/\/?\{\*\w*\}$/, ""))
      : [""];
    const args = call.args.slice(hasPath ? 1 : 0);
    const last = flatten(args.at(-1));
    const isUnderPrefix = prefixes.every((prefix) => joinPaths(prefix) !== "/");

    for (const value of args.flatMap((arg) => flatten(arg))) {
      const children = this.tracer.routersOf(value);
      for (const child of children) table.mount(router, child, prefixes, place);
      if (value.kind === "function") this.useFunction(router, prefixes, value, call);
      const hasRouter = last.some((own) => this.tracer.routersOf(own).length > 0);
      const isLastUnderPrefix = isUnderPrefix && last.includes(value) && !hasRouter;
      if (children.length === 0) addForeignRoutes(table, value, { router, prefixes, place, isLastUnderPrefix });
    }
    if (args.some((arg) => arg.kind === "list" && arg.open))
      table.gap(router, prefixes, "the list of what is mounted is built at run time", place);
  }

  private useFunction(router: Router, prefixes: string[], middleware: FunctionValue, call: Call): void {
    const { table } = this.scan;
    const place = placeOf(call);
    const { parameters, text } = middleware.declaration;
    this.tracer.markHandler(middleware);
    if (PASSES_ON.test(text) && !this.delegate) {
      this.delegate = (child) => table.mount(router, child, prefixes, place);
      this.tracer.call(middleware, [opaque("req"), opaque("res"), opaque("next")]);
      this.delegate = undefined;
    }
    const claimed = HANDS_OVER.test(text) ? [...text.matchAll(CLAIMS_PREFIX)].map(([, path = ""]) => path) : [];
    const under = prefixes.flatMap((prefix) => claimed.map((path) => joinPaths(prefix, path)));
    if (under.length > 0) table.gap(router, under, "a middleware hands those requests to another handler", place);
    // With no `next` it answers every request that reaches it.
    if (parameters.length !== 2 || !/\bres\w*\s*\./.test(text)) return;
    const isFallback = NOT_FOUND.test(text) || prefixes.some((prefix) => joinPaths(prefix) === "/");
    const handler = handlerName(call.node?.args.at(-1)?.value);
    table.route(router, {
      methods: ["ANY"],
      paths: prefixes.map((prefix) => (isFallback ? `${prefix}/{*}` : prefix)),
      place,
      handler,
    });
    if (!isFallback && /\breq\w*\.(url|path|originalUrl)\b/.test(text))
      table.gap(router, prefixes, "a handler does its own routing", place);
  }
}
