// The driver for frameworks whose routes are made by calls. It runs the code abstractly and shows a listener each library call.
import { memoize } from "@x/core/collections";
import { Evaluator, alternatives, fileOf, summaryOf } from "@x/syntax";
import type { Call, EvaluatorOptions, FunctionDeclaration, FunctionValue, Opaque, SourceFile, Value } from "@x/syntax";
import { placeOf, type Router } from "../routes/table.js";
import type { Scan } from "../scan.js";
import type { Code } from "./code.js";

export type Listeners = Omit<EvaluatorOptions, "lazy">;

export interface TraceOptions {
  /** Whether a file or function may make, fill or mount a router. Others run only when handed one. */
  isRelevant: (code: Code) => boolean;
  /** Whether any other function may build a path. Default: any that is short or is called from a relevant file. */
  isHelper?: (declaration: FunctionDeclaration) => boolean;
  /** Sees each library call. What it returns takes the place of `result`: return the receiver to keep a chain going. */
  onCall: (call: Call, result: Opaque) => Value | undefined | void;
}

/** Functions with up to this many statements and expressions may be helpers that build a path or wrap a handler. */
const HELPER_SIZE = 120;
/** How many calls away from relevant code they are still followed. */
const HELPER_DEPTH = 3;
const MAX_HOLDER_DEPTH = 2;

export class Tracer {
  readonly evaluator: Evaluator;
  /** The router that each value stands for. Listeners fill it. */
  readonly routers = new Map<Value, Router>();
  /** Functions that were run with unknown arguments because nothing had called them. */
  private readonly explored = new Set<unknown>();
  /** Those of them for which a caller turned up later. What they declared the first time is withdrawn. */
  private readonly superseded = new Set<unknown>();
  private readonly handlers = new Set<FunctionDeclaration>();
  private readonly starters = new Set<SourceFile>();
  private readonly declaresRoutes = memoize((file: SourceFile) => this.options.isRelevant(file));
  private watcher: Listeners | undefined;

  constructor(
    private readonly scan: Scan,
    private readonly options: TraceOptions,
  ) {
    this.evaluator = new Evaluator(scan.project, {
      onCall: (call, result) => (this.watcher ? this.watcher.onCall?.(call, result) : this.onCall(call, result)),
      onRead: (...read) => this.watcher?.onRead?.(...read),
      onTest: (value) => this.watcher?.onTest?.(value),
      onWrite: (...write) => this.watcher?.onWrite?.(...write),
      enter: (callee, call) => (this.watcher ? (this.watcher.enter?.(callee, call) ?? true) : this.enter(callee, call)),
    });
  }

  /**
   * Runs the relevant files among `paths`, all of which are parsed, then each relevant function in them that nothing called.
   * `starters` are files that may start the application without naming the framework. All of their functions run.
   */
  async run(paths: readonly string[], starters: readonly string[] = []): Promise<void> {
    const { scan, evaluator } = this;
    // Where the grammar gave up, the tree may lack the very code that matters.
    const relevant = await scan.parse(paths, (file) => this.declaresRoutes(file) || file.errorLines.length > 0);
    const plain = (await scan.parse(starters)).filter((file) => !relevant.includes(file));
    for (const file of plain) this.starters.add(file);
    const files = [...plain, ...relevant];
    for (const file of files) {
      await scan.workspace.pause();
      this.guarded(file, () => evaluator.run(file));
    }
    for (const [index, file] of files.entries()) {
      await scan.workspace.step("following routers", index + 1, files.length);
      const isWanted = (declaration: FunctionDeclaration): boolean => {
        const isEntry = plain.includes(file) || declaration.name === "main" || declaration.name === "Main";
        const wanted = isEntry || (!this.handlers.has(declaration) && this.options.isRelevant(declaration));
        if (wanted) this.explored.add(declaration);
        return wanted;
      };
      const steps = evaluator.exploring(file, isWanted);
      while (this.guarded(file, () => !steps.next().done)) await scan.workspace.pause();
    }
    scan.table.origin = undefined;
    scan.table.retract(this.superseded);
    for (const call of evaluator.abandoned) {
      for (const router of call.args.flatMap((arg) => this.routersOf(arg)))
        scan.table.gap(router, [""], `the call of ${call.name} is too deep or too long to follow`, placeOf(call));
    }
  }

  /** The routers that a value may be. */
  routersOf(value: Value | undefined): Router[] {
    return (value ? alternatives(value) : []).flatMap(
      (option) => this.routers.get(option.kind === "object" && option.base ? option.base : option) ?? [],
    );
  }

  /** Runs a callback as the framework would, such as the body of a group. */
  call(callee: FunctionValue, args: Value[]): Value {
    const { table } = this.scan;
    const { origin } = table;
    if (this.explored.has(callee.declaration) && origin !== callee.declaration) this.superseded.add(callee.declaration);
    try {
      return this.evaluator.call(callee, args);
    } finally {
      table.origin = origin;
    }
  }

  /** Notes that a function handles requests, so that it is not searched for routes. */
  markHandler({ declaration }: FunctionValue): void {
    this.handlers.add(declaration);
  }

  /** Runs a handler under other listeners, to see what it reads and sends. Use it in `Route.signature`. */
  watch(handler: FunctionValue, args: Value[], listeners: Listeners): Value {
    return this.listening(listeners, () => this.evaluator.call(handler, args));
  }

  /** Evaluates something under other listeners, once the routers have been traced. */
  listening<T>(listeners: Listeners, work: () => T): T {
    const { watcher } = this;
    this.watcher = listeners;
    try {
      return this.evaluator.afresh(work);
    } finally {
      this.watcher = watcher;
    }
  }

  /** Hundreds of modules that each load the next exhaust the stack. */
  private guarded<T>({ path }: SourceFile, work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      const { table } = this.scan;
      const place = { file: path, line: 1 };
      table.origin = undefined;
      table.gap(table.app("unknown", place), [""], "its code is nested too deeply to follow", place);
      return undefined;
    }
  }

  private onCall(call: Call, result: Opaque): Value | undefined | void {
    const [outermost] = call.callers;
    this.scan.table.origin = outermost?.node ? undefined : outermost?.context;
    return this.options.onCall(call, result);
  }

  private holdsRouter(value: Value | undefined, depth = 0): boolean {
    if (!value || this.routers.has(value)) return value !== undefined;
    if (value.kind === "choice") return value.options.some((option) => this.holdsRouter(option, depth));
    if (value.kind === "object" && value.base && this.routers.has(value.base)) return true;
    if (value.kind === "opaque") return depth === 0 && value.parent !== undefined && this.routers.has(value.parent);
    if (depth >= MAX_HOLDER_DEPTH) return false;
    const parts = value.kind === "object" ? value.slots.known() : value.kind === "list" ? value.items : [];
    return parts.some((part) => this.holdsRouter(part, depth + 1));
  }

  private isRelevant(file: SourceFile): boolean {
    return this.starters.has(file) || this.declaresRoutes(file);
  }

  /** Whether a call in other code may still build a path, wrap a handler or make a controller for the relevant code. */
  private mayHelp(declaration: FunctionDeclaration, call: Call): boolean {
    const sites = [...call.callers.slice(1 - HELPER_DEPTH), call];
    const isNear = call.callers.length < HELPER_DEPTH || sites.some(({ context }) => this.isRelevant(fileOf(context)));
    if (summaryOf(declaration).size <= HELPER_SIZE || declaration.name === "constructor") return isNear;
    return call.callers.length < 4 && this.isRelevant(fileOf(call.context));
  }

  private enter({ declaration, self }: FunctionValue, call: Call): boolean {
    const wanted =
      this.isRelevant(declaration.file) ||
      (this.options.isHelper?.(declaration) ?? this.mayHelp(declaration, call)) ||
      [self, ...call.args, ...call.named.values()].some((value) => this.holdsRouter(value));
    if (wanted && this.explored.has(declaration) && call.callers[0]?.context !== declaration)
      this.superseded.add(declaration);
    // Exploring a class makes an instance of it with unknown arguments, which a real one replaces.
    if (wanted && call.callee.kind === "type") this.superseded.add(call.callee.declaration);
    return wanted;
  }
}
