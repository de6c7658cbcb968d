import { opaque, summaryOf, visit } from "@x/syntax";
import type { Call, CallExpression, FunctionDeclaration, FunctionValue } from "@x/syntax";
import { placeOf, type Router } from "../../routes/table.js";
import { joinPaths } from "../../routes/template.js";
import { callsIn, pathsGuarding } from "../code.js";
import { nodeConvention } from "../node/exchange/conventions.js";
import { handlerName } from "../node/handlers.js";
import { isPathArgument, pathTemplates } from "../node/path-syntax.js";
import type { Routing } from "../node/routers/routing.js";
import { flatten, isUnreadModule } from "../node/values.js";

/** Whether a call passes on the first `count` parameters of a function, and nothing else. */
function passesOn({ args }: CallExpression, { parameters }: FunctionDeclaration, count: number): boolean {
  const isParameter = (index: number): boolean => {
    const value = args[index]?.value;
    return value?.kind === "name" && (index === 2 || value.name === parameters[index]?.name);
  };
  return args.length === count && args.every((_, index) => isParameter(index));
}

/** The members that a function reads of one of its parameters. */
function membersRead({ parameters, body = [] }: FunctionDeclaration, index: number): Set<string> {
  const names = new Set<string>();
  visit(body, (node) => {
    if (node.kind === "member" && node.object.kind === "name" && node.object.name === parameters[index]?.name)
      names.add(node.name);
  });
  return names;
}

/** Whether it answers with a 404, or with the page of a single-page application. */
function isLastResort(declaration: FunctionDeclaration): boolean {
  let has404 = false;
  visit(declaration.body ?? [], (node) => void (has404 ||= node.kind === "literal" && node.value === 404));
  return has404 || [...summaryOf(declaration).names].some((name) => /not_?found|^sendFile$/i.test(name));
}

/** Reads the calls of `use`. */
export class MountReader {
  /** Set while a middleware runs, to mount each router that it passes the request to. */
  private delegate: { mount(child: Router): void; reportUnread(): void } | undefined;

  constructor(private readonly routing: Routing) {}

  /** A router was called as a function. */
  onRouterCalled(child: Router): void {
    this.delegate?.mount(child);
  }

  /** Something that cannot be read was called. */
  onUnknownCall({ callee, args }: Call): void {
    if (args.length === 3 && isUnreadModule(callee)) this.delegate?.reportUnread();
  }

  use(router: Router, call: Call): void {
    const [first] = call.args;
    const hasPath = first !== undefined && call.args.length > 1 && isPathArgument(first);
    // `use("*", handler)` is the same as `use(handler)`.
    const prefixes = hasPath
      ? pathTemplates(this.routing.scan, first).map((prefix) => prefix.replace(/\/?\{\*\w*\}$/, ""))
      : [""];
    const args = call.args.slice(hasPath ? 1 : 0);
    this.routing.use(router, prefixes, args, placeOf(call), nodeConvention);
    for (const value of args.flatMap((arg) => flatten(arg)))
      if (value.kind === "function") this.useFunction(router, prefixes, value, call);
  }

  private useFunction(router: Router, prefixes: string[], middleware: FunctionValue, call: Call): void {
    const { table, tracer } = this.routing;
    const place = placeOf(call);
    const { declaration } = middleware;
    if (!this.delegate && callsIn(declaration.body).some((node) => passesOn(node, declaration, 3))) {
      this.delegate = {
        mount: (child) => table.mount(router, child, prefixes, place),
        reportUnread: () => table.gap(router, prefixes, "a module that could not be found is mounted", place),
      };
      tracer.call(middleware, [opaque("req"), opaque("res"), opaque("next")]);
      this.delegate = undefined;
    }
    // As in `if (req.url.startsWith("/auth")) return authHandler(req, res)`.
    const claimed = pathsGuarding(declaration, (node) => passesOn(node, declaration, 2));
    const under = prefixes.flatMap((prefix) => claimed.map((path) => joinPaths(prefix, path)));
    if (under.length > 0) table.gap(router, under, "a middleware hands those requests to another handler", place);
    // With no `next` it answers every request that reaches it.
    if (declaration.parameters.length !== 2 || membersRead(declaration, 1).size === 0) return;
    const isFallback = isLastResort(declaration) || prefixes.some((prefix) => joinPaths(prefix) === "/");
    const handler = handlerName(call.node?.args.at(-1)?.value);
    table.route(router, {
      methods: ["ANY"],
      paths: prefixes.map((prefix) => (isFallback ? `${prefix}/{*}` : prefix)),
      place,
      handler,
    });
    const read = membersRead(declaration, 0);
    if (!isFallback && ["url", "path", "originalUrl"].some((name) => read.has(name)))
      table.gap(router, prefixes, "a handler does its own routing", place);
  }
}
