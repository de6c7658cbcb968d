// What the frameworks that serve one path from each file share.
import { alternatives, summaryOf, type SourceFile, type Value } from "@x/syntax";
import type { Place, Router } from "../../../routes/table.js";
import type { Scan } from "../../../scan.js";
import { mentions } from "../../code.js";
import type { Tracer } from "../../trace.js";
import { reportMounted } from "../../unsupported.js";
import { forwards, isTop, serverBehind } from "../exchange/catch-alls.js";
import type { Convention } from "../exchange/conventions.js";
import { METHODS, answers, runsByMethod } from "../exchange/methods.js";
import { HandlerRun, type Handler } from "../exchange/run.js";
import { labelOf } from "../foreign-routes.js";
import { handlerFunction } from "../handlers.js";
import { isUnreadModule, lineageOf } from "../values.js";
import { exportedValue, placeOfExport } from "./exports.js";

/** A stack whose routes are files. It is read after the routers, since a file may hand its requests to one. */
export type FileRouteReader = (scan: Scan, tracer: Tracer, files: readonly string[]) => Promise<void>;

export interface FileHandler {
  paths: string[];
  place: Place;
  /** Evaluated on demand, since that parses what the file imports. */
  value: () => Value;
  /** Without them, they are those that the handler is seen to take. */
  methods?: string[];
  name?: string;
  /** Default: the framework's. */
  convention?: Convention;
  /** The platform gives it every path below its own too. */
  takesSubpaths?: boolean;
}

/** The routes of one application. */
export class FileRoutes {
  constructor(
    private readonly scan: Scan,
    private readonly tracer: Tracer,
    readonly router: Router,
    private readonly convention: Convention,
  ) {}

  /** Adds a route for each export that is named after a method. `others` are further exports, with their method. */
  addMethodExports(file: SourceFile, paths: string[], others: Readonly<Record<string, string>> = {}): void {
    for (const name of [...METHODS, ...Object.keys(others)]) this.addExport(file, name, paths, [others[name] ?? name]);
    for (const { name, module } of file.exports) {
      if (name === "*" && module !== undefined && this.scan.project.findModule(module, file.path) === undefined)
        this.scan.table.gap(this.router, paths, `its handlers come from ${module}`, { file: file.path, line: 1 });
    }
  }

  /** False when the file has no such export. */
  addExport(file: SourceFile, name: string, paths: string[], methods?: string[], convention?: Convention): boolean {
    this.confineSyntaxError(file, paths);
    const place = placeOfExport(this.scan, file, name);
    const value = (): Value => exportedValue(this.tracer, file, name);
    if (place) this.add({ paths, place, value, methods, convention, name: name === "default" ? undefined : name });
    return place !== undefined;
  }

  add(handler: FileHandler): void {
    const { paths, place, methods, name } = handler;
    const role = paths.some((path) => path.includes("{*")) ? this.readCatchAll(handler) : "route";
    if (role === "none") return;
    const add = (method: string, run: () => HandlerRun | undefined): void =>
      this.scan.table.route(this.router, {
        methods: [method],
        paths,
        place,
        handler: name ?? (handlerFunction(handler.value())?.declaration.name || undefined),
        fallback: role === "fallback",
        signature: () => run()?.signature() ?? {},
      });
    const runnable = methods ? undefined : this.runnable(handler);
    const runs = runnable && runsByMethod(runnable);
    if (runs) for (const [method, run] of runs) add(method, () => run);
    else for (const method of methods ?? ["ANY"]) add(method, () => this.run(handler, method));
    // Whatever it does with them, the platform does not refuse them. They matter only to a use that falls there.
    const looksAtPath = (run: HandlerRun): boolean =>
      [...run.entered.keys()].some((declaration) =>
        mentions(summaryOf(declaration).names, /^(path|pathname|url|rawUrl)$/),
      );
    if (handler.takesSubpaths && (!runs || [...runs.values()].some(looksAtPath)))
      this.scan.table.library(this.router, paths, "the function is given the paths below its own", place);
  }

  /** Whether a file only hands its requests to a router, whose own routes are then listed. */
  isRouter(value: Value): boolean {
    return this.routersBehind(value).length > 0;
  }

  /** The `app` of `app`, `app.fetch` and `adapter(app)`. */
  routersBehind(value: Value): Router[] {
    const given = alternatives(value).flatMap((option) =>
      lineageOf(option).flatMap((step) => [step, ...(step.kind === "opaque" ? (step.call?.args ?? []) : [])]),
    );
    return [...new Set(given.flatMap(lineageOf).flatMap((step) => this.tracer.routersOf(step)))];
  }

  /** A file serves only its own path, so an error in it hides no other. */
  private confineSyntaxError(file: SourceFile, paths: string[]): void {
    const [line] = file.errorLines;
    if (!this.scan.routeFiles.delete(file) || line === undefined) return;
    this.scan.table.gap(
      this.router,
      paths,
      "a file of routes has a syntax error",
      { file: file.path, line },
      "file-unread",
    );
  }

  private runnable({ value, place, convention = this.convention }: FileHandler): Handler | undefined {
    const found = handlerFunction(value());
    return found && { scan: this.scan, tracer: this.tracer, function: found, convention, place };
  }

  private run(handler: FileHandler, method: string | undefined): HandlerRun | undefined {
    const runnable = this.runnable(handler);
    return runnable && new HandlerRun(runnable, { method: method === "ANY" ? undefined : method });
  }

  /** Reads a catch-all. It is `none` when the paths under it are a router's or a library's, so that it is no route itself. */
  private readCatchAll(handler: FileHandler): "route" | "fallback" | "none" {
    const { table } = this.scan;
    const { paths } = handler;
    // One gap for the file, however many methods it exports.
    const place = { ...handler.place, line: 1 };
    const value = handler.value();
    if (this.isRouter(value)) return "none";
    const run = this.run(handler, handler.methods?.[0]);
    const server = run ? serverBehind(run) : alternatives(value)[0];
    if (server && this.isRouter(server)) return "none";
    const isProxy = run !== undefined && forwards(run);
    if (!isProxy && server?.kind === "opaque") {
      if (reportMounted(table, server.module, this.router, paths, place)) return "none";
      const isLibrary = server.module !== undefined && !isUnreadModule(server);
      if (isLibrary && paths.every((path) => !isTop(path)))
        table.library(this.router, paths, `${labelOf(server)} serves its own routes there`, place);
      else table.gap(this.router, paths, `requests are handed to ${labelOf(server)}, which cannot be read`, place);
      return "none";
    }
    // Under a resource, as in `/api/files/[...path]`, it is a route like any other.
    if (!paths.some(isTop)) return "route";
    if (isProxy) table.proxy(this.router, paths, place);
    else if (run && answers(run)) table.gap(this.router, paths, "a handler does its own routing", place);
    return "fallback";
  }
}
