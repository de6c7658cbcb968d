// What a handler reads and sends, found by running it.
import { alternatives, constant, opaque, summaryOf } from "@x/syntax";
import type { Call, CallExpression, FunctionDeclaration, FunctionValue, Opaque, Value } from "@x/syntax";
import { isSchema } from "../../../dto/typescript/schema-builders.js";
import { UNKNOWN, shape, type WireType } from "../../../dto/wire-type.js";
import type { Place, Signature } from "../../../routes/table.js";
import type { Scan } from "../../../scan.js";
import type { Listeners, Tracer } from "../../trace.js";
import type { Convention, Invocation } from "./conventions.js";
import { demandedKeys, listedValues } from "./guards.js";
import { Inputs, contentsOf, isSame, type Probe } from "./inputs.js";
import { signatureOf, takesBody, type Exchange, type Part } from "./parts.js";
import { Replies } from "./replies.js";
import { rowsOf } from "./rows.js";
import { keysNamed, successCalls } from "./ruled-out.js";
import { isFailure } from "./status.js";

export interface Handler {
  scan: Scan;
  tracer: Tracer;
  function: FunctionValue;
  /** The route's middleware, in order. */
  before?: readonly FunctionValue[];
  /** Which of these functions run depends on a setting. */
  isConditional?: boolean;
  convention: Convention;
  place: Place;
  /** How far calls are followed only to learn what they return. */
  inferenceDepth?: number;
}

/**
 * How much of the code a run follows: `whole`; only the functions that are given the request, which is enough to see
 * its `routing`; or those, with exceptions ending their callers, to see a `refusal`.
 */
export type Reach = "whole" | "routing" | "refusal";

const INFERENCE_DEPTH = 2;
/** A handler that calls more functions than this does a batch job. The rest are treated as a library's. */
const MAX_FOLLOWED_CALLS = 150;
/** Libraries may add to an object that they are given, as MongoDB's `insertOne` does. The runtime's own functions do not. */
const ONLY_READS =
  /^(JSON|Array|Object\.(keys|values|entries|hasOwn|fromEntries)|Promise|Math|Boolean|structuredClone)\b/;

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
  returned: Value = constant(undefined);
  /** Whether the last function that ran may pass the request on. */
  passesOn = false;
  /** Runs of the same handler with other methods or paths. What they reached was not ruled out by mistake. */
  siblings: readonly HandlerRun[] = [];
  private readonly invocation: Invocation;
  private readonly next = opaque("next");
  /** The values whose absence the code allows for. */
  readonly tested = new Set<Value>();
  private followed = 0;
  private control: HandlerRun | undefined;

  /** `afterwards` goes on with the request when the handler has returned. */
  constructor(
    private readonly handler: Handler,
    readonly probe: Probe = {},
    private readonly reach: Reach = "whole",
    afterwards?: (run: HandlerRun) => void,
  ) {
    const { scan, tracer, place } = handler;
    const { evaluator } = tracer;
    const inputs = (this.inputs = new Inputs(scan.types, evaluator, probe));
    this.replies = new Replies(scan.types, evaluator);
    this.invocation = handler.convention({ evaluator, inputs, replies: this.replies, next: this.next, place });
    this.args = this.invocation.args;
    const listeners: Listeners = {
      onCall: (call, result) => this.onCall(call, result),
      onTest: (value) => void this.tested.add(value),
      onWrite: (target, name, value) => {
        inputs.onWrite(target, name, value);
        this.invocation.onWrite?.(target, name, value);
      },
      enter: (callee, call) => this.enter(callee, call),
    };
    const work = (): void => {
      this.runChain();
      afterwards?.(this);
    };
    tracer.listening(listeners, () => evaluator.runRequest(work, reach === "refusal"));
  }

  /** Whether it may answer with anything but an error. */
  get maySucceed(): boolean {
    return this.replies.isPartial || this.replies.sent.some(({ status }) => !isFailure(status));
  }

  /** Whether such a request is certain to be refused, while others are not. */
  refuses(fault: Pick<Probe, "gives" | "fails">): boolean {
    const { handler, probe } = this;
    if (handler.isConditional) return false;
    const run = new HandlerRun(handler, { ...probe, ...fault }, "refusal");
    // A library that is given the response may answer by itself.
    const isAnswered = run.handovers.some(({ args }) => args.includes(run.replies.response));
    if (run.maySucceed || (isAnswered && run.replies.sent.length === 0)) return false;
    return (this.control ??= new HandlerRun(handler, probe, "refusal")).maySucceed;
  }

  /** `declared` is what types and validators outside the handler say. */
  signature(declared: readonly Exchange[] = []): Signature {
    const { inputs, replies } = this;
    const keysRead = (part: Part): string[] | undefined => (this.missedKeys(part) ? undefined : inputs.keysRead(part));
    const typeOf = (part: Part): WireType => inputs.typeOfPart(part, this.handler.place, !keysRead(part));
    const { type, others } = replies.successes();
    const isPartial = replies.isPartial || replies.isRewritten || this.missedSuccess();
    const validated = inputs.validated((part) => part !== "params" && this.refuses({ fails: part }));
    const [certain, guessed] = [declared.filter(({ isGuess }) => !isGuess), declared.filter(({ isGuess }) => isGuess)];
    const signature = signatureOf([...certain, ...validated, ...guessed, listedValues(this, this.handler.place)], {
      body: typeOf("body"),
      query: typeOf("query"),
      params: typeOf("params"),
      response: isPartial ? opened(type) : type,
      keysRead,
      supplied: inputs.supplied,
      demanded: (part) => demandedKeys(this, part),
      rewritesRequest: inputs.isRewritten,
      isBodyOptional: inputs.isBodyOptional,
      otherResponses: others,
      isPartial,
    });
    return takesBody(this.probe.method ?? "ANY") ? signature : { ...signature, request: undefined };
  }

  private runChain(): void {
    const { before = [], function: last, tracer, isConditional } = this.handler;
    const call = (step: FunctionValue): Value => {
      this.passesOn = false;
      this.noteEntry(step.declaration, this.args);
      return tracer.evaluator.call(step, this.args);
    };
    for (const middleware of before) {
      const unknown = this.replies.sendResponses(call(middleware));
      // One that takes no `next`, as Fastify's async hooks do, passes on by returning.
      const takesNext = middleware.declaration.parameters.length > this.args.indexOf(this.next);
      const stops = tracer.evaluator.hasThrown || (takesNext && !this.passesOn && unknown.length === 0);
      if (this.reach === "refusal" && stops) return;
      this.replies.takeStatus();
    }
    // What a middleware does with the response before it passes the request on is no answer.
    this.replies.isPartial = isConditional === true && before.length > 0 && !this.passesOn;
    this.returned = call(last);
    this.invocation.onReturn(this.returned);
    const isDelegated = alternatives(this.returned).some(
      (value) => value.kind === "opaque" && value.call?.args.includes(this.replies.response),
    );
    this.replies.isPartial ||= this.passesOn || isDelegated;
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
    const isInRequest = (callers[0] ?? call).context.kind !== "file";
    const holdsExchange = args.some((arg) => this.args.includes(arg));
    if (isInRequest && !holdsExchange && ++this.followed > MAX_FOLLOWED_CALLS) return false;
    // A function that is written inside the handler sees the request without being given it.
    const isInner = scope.context.kind === "function" && this.entered.has(scope.context);
    if (isInner || contentsOf(args, 1).some((value) => this.isOurs(value))) {
      this.noteEntry(declaration, args);
      return true;
    }
    if (args.some(({ kind }) => kind === "function")) return true;
    const { names } = summaryOf(declaration);
    if (names.has("Response") || names.has("NextResponse")) return true;
    // A module runs only once, so what it exports must not depend on the run that first needs it.
    if (this.reach !== "whole" && isInRequest) return false;
    // A wrapper that passes the request on does not count towards the depth.
    const distance = callers.filter(({ context }) => context.kind !== "function" || !this.entered.has(context)).length;
    return !declaration.returnType && distance < (this.handler.inferenceDepth ?? INFERENCE_DEPTH);
  }

  /** `res.json(body)`, also as `original.call(res, body)` when a middleware has put another function in its place. */
  private onResponseCall(call: Call): Value | undefined {
    const { callee, receiver, name, args } = call;
    const { replies } = this;
    if (receiver === replies.response || (!receiver && callee.kind === "opaque" && callee.parent === replies.response))
      return replies.onResponseCall(call);
    if (receiver?.kind !== "opaque" || receiver.parent !== replies.response || !/^(call|apply)$/.test(name))
      return undefined;
    const [, second = opaque()] = args;
    const given = name === "call" ? args.slice(1) : second.kind === "list" ? second.items : [opaque()];
    return replies.onResponseCall(call, { name: receiver.name, args: given });
  }

  private onCall(call: Call, result: Opaque): Value | undefined {
    const { inputs, replies } = this;
    const { evaluator } = this.handler.tracer;
    const { callee, receiver, args } = call;
    this.reached.add(call.node);
    if (callee === this.next) {
      // With an error it goes to the error handler.
      const [error] = args;
      this.passesOn ||= !evaluator.hasThrown && (!error || alternatives(error).some(({ kind }) => kind === "literal"));
      return constant(undefined);
    }
    const known =
      this.invocation.onCall?.(call, result) ?? inputs.onCall(call, result) ?? rowsOf(evaluator, call, result);
    if (known) return known;
    if (result.path.startsWith("console.") || result.module === "express-validator" || isSchema(result))
      return undefined;
    inputs.handOn(receiver && !isSame(receiver, inputs.request) ? [receiver, ...args] : args);
    const sent = this.onResponseCall(call) ?? replies.onFetchCall(call, result);
    if (sent) return sent;

    this.libraryCalls.push(call);
    const given = contentsOf(args, 1);
    if (given.some((value) => isSame(value, inputs.request) || this.args.includes(value))) this.handovers.push(call);
    // `.catch(next)` is only given errors.
    this.passesOn ||= args.includes(this.next) && call.name !== "catch";
    // As in `stream.pipe(res)`.
    if (args.includes(replies.response) && (callee.kind === "function" || !args.includes(inputs.request)))
      replies.isPartial = true;
    // A function that is not followed may add to an object that it is given, and may run its callbacks.
    for (const arg of args) {
      if (arg.kind === "function" && arg.scope.context.kind === "function")
        evaluator.perhaps(() =>
          evaluator.call(arg, receiver?.kind === "list" ? [opaque("item", { parent: receiver })] : []),
        );
      else if (!ONLY_READS.test(result.path)) evaluator.escape(arg);
    }
    return undefined;
  }
}
