// What a handler reads and sends, found by running it.
import { summaryOf } from "@x/syntax";
import type { Call, CallExpression, FunctionDeclaration, FunctionValue, Opaque, Value } from "@x/syntax";
import { UNKNOWN, shape, type WireType } from "../../../dto/wire-type.js";
import type { Place, Signature } from "../../../routes/table.js";
import type { Scan } from "../../../scan.js";
import type { Tracer } from "../../trace.js";
import type { Convention, Invocation } from "./conventions.js";
import { Inputs, contentsOf, isSame, type Probe } from "./inputs.js";
import { signatureOf, takesBody, type Exchange, type Part } from "./parts.js";
import { Replies } from "./replies.js";
import { keysNamed, successCalls } from "./ruled-out.js";

export interface Handler {
  scan: Scan;
  tracer: Tracer;
  function: FunctionValue;
  convention: Convention;
  place: Place;
}

/** How far calls are followed only to learn what they return. */
const INFERENCE_DEPTH = 2;
const FILLS_OBJECT = /^(merge|assign|extend|defaults|set)(In|With|Deep)?$/;

/** What is left of a type when more may be sent than was seen. */
function opened(type: WireType): WireType {
  if (type.kind === "empty") return UNKNOWN;
  const isLiteral = type.kind === "shape" && type.name === undefined;
  return isLiteral ? shape(type.place, () => ({ ...type.body(), open: true })) : type;
}

export class HandlerRun {
  readonly inputs: Inputs;
  readonly replies: Replies;
  /** What the handler was called with. */
  readonly args: Value[];
  /** The calls that the run came to. */
  readonly reached = new Set<CallExpression | undefined>();
  /** The functions that were given the request or the response, each with its names for the latter. */
  readonly entered = new Map<FunctionDeclaration, Set<string>>();
  /** The calls into libraries that were given the request or the response. */
  readonly handovers: Call[] = [];
  /** The calls into libraries, in order. */
  readonly libraryCalls: Call[] = [];
  readonly returned: Value;
  /** Runs of the same handler with other methods or paths. What they reached was not ruled out by mistake. */
  siblings: readonly HandlerRun[] = [];
  private readonly invocation: Invocation;

  /** With `isShallow`, only functions that are given the request are followed: enough to see how it is routed. */
  constructor(
    private readonly handler: Handler,
    readonly probe: Probe = {},
    private readonly isShallow = false,
  ) {
    const { scan, tracer, place } = handler;
    const { evaluator } = tracer;
    this.inputs = new Inputs(scan.types, evaluator, probe);
    this.replies = new Replies(scan.types, evaluator);
    this.invocation = handler.convention({ evaluator, inputs: this.inputs, replies: this.replies, place });
    this.args = this.invocation.args;
    this.noteEntry(handler.function.declaration, this.args);
    this.returned = tracer.watch(handler.function, this.args, {
      onCall: (call, result) => this.onCall(call, result),
      onWrite: (target, name, value) => this.invocation.onWrite?.(target, name, value),
      enter: (callee, call) => this.enter(callee, call),
    });
    this.invocation.onReturn(this.returned);
  }

  /**
   * `declared` is what types and validators outside the handler say. `isReadElsewhere` tells the parts that the
   * handler's middleware looks into.
   */
  signature(declared: readonly Exchange[] = [], isReadElsewhere: (part: Part) => boolean = () => false): Signature {
    const { inputs, replies } = this;
    const keysRead = (part: Part): string[] | undefined =>
      isReadElsewhere(part) || this.missedKeys(part) ? undefined : inputs.keysRead(part);
    const typeOf = (part: Part): WireType => inputs.typeOfPart(part, this.handler.place, !keysRead(part));
    const { type, others } = replies.successes();
    const isPartial = replies.isPartial || this.missedSuccess();
    const signature = signatureOf([...declared, ...inputs.validated()], {
      body: typeOf("body"),
      query: typeOf("query"),
      params: typeOf("params"),
      response: isPartial ? opened(type) : type,
      keysRead,
      supplied: inputs.supplied,
      otherResponses: others,
      isPartial,
    });
    return takesBody(this.probe.method ?? "ANY") ? signature : { ...signature, request: undefined };
  }

  private missedSuccess(): boolean {
    const sites = this.replies.senders.flatMap((call) => [...call.callers, call]);
    const helpers = new Set(sites.flatMap(({ node }) => (node?.callee.kind === "name" ? node.callee.name : [])));
    return [...this.entered].some(([declaration, responders]) =>
      successCalls(declaration, responders, helpers).some(
        (node) => ![this, ...this.siblings].some(({ reached }) => reached.has(node)),
      ),
    );
  }

  private missedKeys(part: Part): boolean {
    const runs = [this, ...this.siblings];
    return [...this.entered.keys()].some((declaration) =>
      keysNamed(declaration, part).some((key) => !runs.some(({ inputs }) => inputs[part].members?.has(key))),
    );
  }

  private isOurs(value: Value): boolean {
    return value === this.replies.response || this.inputs.includes(value) || this.args.includes(value);
  }

  private noteEntry(declaration: FunctionDeclaration, args: readonly Value[]): void {
    const responders = this.entered.get(declaration) ?? new Set<string>();
    for (const [index, { name }] of declaration.parameters.entries()) {
      const arg = args[index];
      const isContext = arg !== undefined && this.args.includes(arg) && !isSame(arg, this.inputs.request);
      if (arg === this.replies.response || isContext) responders.add(name);
    }
    this.entered.set(declaration, responders);
  }

  private enter({ declaration, scope }: FunctionValue, call: Call): boolean {
    const { args, callers } = call;
    this.reached.add(call.node);
    // A function that is written inside the handler sees the request without being given it.
    const isInner = scope.context.kind === "function" && this.entered.has(scope.context);
    if (isInner || args.some((arg) => contentsOf(arg, 1).some((value) => this.isOurs(value)))) {
      this.noteEntry(declaration, args);
      return true;
    }
    if (args.some(({ kind }) => kind === "function")) return true;
    const { names } = summaryOf(declaration);
    if (names.has("Response") || names.has("NextResponse")) return true;
    // A module runs only once, so what it exports must not depend on the run that first needs it.
    if (this.isShallow && (callers[0] ?? call).context.kind !== "file") return false;
    // A wrapper that passes the request on does not count towards the depth.
    const distance = callers.filter(({ context }) => context.kind !== "function" || !this.entered.has(context)).length;
    return !declaration.returnType && distance < INFERENCE_DEPTH;
  }

  private onCall(call: Call, result: Opaque): Value | undefined {
    const { inputs, replies } = this;
    const { receiver, args } = call;
    this.reached.add(call.node);
    const known = this.invocation.onCall?.(call, result) ?? inputs.onCall(call, result);
    if (known) return known;
    if (result.path.startsWith("console.") || result.module === "express-validator") return undefined;
    inputs.handOn(receiver && !isSame(receiver, inputs.request) ? [receiver, ...args] : args);
    const sent = receiver === replies.response ? replies.onResponseCall(call) : replies.onFetchCall(call, result);
    if (sent) return sent;

    this.libraryCalls.push(call);
    const given = args.flatMap((arg) => contentsOf(arg, 1));
    if (given.some((value) => isSame(value, inputs.request) || this.args.includes(value))) this.handovers.push(call);
    // As in `stream.pipe(res)`.
    if (args.includes(replies.response) && !args.includes(inputs.request)) replies.isPartial = true;
    // A function that is not followed may add to an object that it is given, and is taken to run its callbacks.
    const mayFill = call.callee.kind === "function" || FILLS_OBJECT.test(call.name);
    for (const arg of args) {
      if (arg.kind === "object" && mayFill) arg.open = true;
      else if (arg.kind === "function" && arg.scope.context.kind === "function")
        this.handler.tracer.evaluator.call(arg);
    }
    return undefined;
  }
}
