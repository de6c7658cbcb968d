// What one run of a handler sends: through Node's response object, or as a `Response` that it returns.
import { alternatives, constant, opaque, stringOf } from "@x/syntax";
import type { Call, Evaluator, Opaque, Value } from "@x/syntax";
import type { TypeReader } from "../../../dto/reader.js";
import { EMPTY, UNKNOWN, unionOf, type WireType } from "../../../dto/wire-type.js";
import { placeOf, type Place } from "../../../routes/table.js";
import { isFailure, statusesOf, type Status } from "./status.js";

interface Reply {
  status: Status;
  type: WireType;
}

/** A member of the response, so that each branch of the handler has its own. */
const STATUS = "statusCode";
const OK = constant(200);
const RESPONSE_CLASS = /^(Next)?Response$/;
const SENDS_NO_BODY =
  /^((set|get|append|remove)(Headers?)?|headers?|(set|clear)?[cC]ookie|writeHead|status|code|type|contentType|location|attachment|vary|on|once|setTimeout)$/;
const MAX_DEPTH = 8;

const isNothing = (value: Value): boolean => value.kind === "literal" && !value.value && value.value !== "";

/** The `x` of `JSON.stringify(x)`, or else the value itself. A replacer may make anything of it. */
function unserialized(value: Value): Value {
  const [given, replacer] = (value.kind === "opaque" && value.path === "JSON.stringify()" && value.call?.args) || [];
  return replacer && !isNothing(replacer) ? opaque() : (given ?? value);
}

export class Replies {
  /** Node's response object, which Express and Fastify extend. */
  readonly response: Opaque = opaque("response");
  readonly sent: Reply[] = [];
  /** The calls that sent or made a success. */
  readonly senders: Call[] = [];
  /** Whether code that was not read may have sent something too. */
  isPartial = false;
  /** The status codes that were set. */
  readonly codes = new Set<number>();
  /** Whether a middleware replaces what the handler has sent. */
  isRewritten = false;
  private readonly made = new Map<Call | undefined, Reply[]>();
  private readonly failures = new Map<Status, Opaque>();

  constructor(
    private readonly types: TypeReader,
    private readonly evaluator: Evaluator,
  ) {
    evaluator.assign(this.response, STATUS, OK);
  }

  setStatus(code: Value | undefined): void {
    for (const option of code ? alternatives(code) : [])
      if (option.kind === "literal") this.codes.add(Number(option.value));
    this.evaluator.assign(this.response, STATUS, code ?? opaque());
  }

  /** The status that has been set. It then starts anew, since the branch that set it ends here. */
  takeStatus(): Status[] {
    const statuses = statusesOf(this.evaluator.member(this.response, STATUS));
    this.evaluator.assign(this.response, STATUS, OK);
    return statuses;
  }

  /** The type of a body, whether it is still a value or already JSON text. */
  typeOf(body: Value | undefined, place: Place): WireType {
    if (!body || isNothing(body)) return EMPTY;
    const value = unserialized(body);
    if (value === body && /^[[{]/.test(stringOf(body) ?? "")) return UNKNOWN;
    this.openShared(value);
    return this.types.ofValue(value, place);
  }

  send(type: WireType, statuses: Status[] = this.takeStatus()): void {
    if (this.evaluator.hasThrown) return;
    this.sent.push(...statuses.map((status) => ({ status, type: status === "empty" ? EMPTY : type })));
  }

  /** Makes `result` a `Response`, which is sent if the handler returns it. */
  make(result: Opaque, type: WireType, statuses: Status[]): Value {
    const [only] = statuses;
    result.isTruthy = true;
    if (result.call && !statuses.every(isFailure)) this.senders.push(result.call);
    // Failures are one value, since the evaluator forgets what a function returns when there are dozens of options.
    if (only && statuses.every(isFailure)) {
      const known = this.failures.get(only);
      if (known) return known;
      this.failures.set(only, result);
    }
    const replies = statuses.map((status) => ({ status, type: status === "empty" ? EMPTY : type }));
    this.made.set(result.call, replies);
    return result;
  }

  /** Reads a call that makes a `Response` of the Fetch standard. Undefined for any other. */
  onFetchCall(call: Call, result: Opaque): Value | undefined {
    const { callee, receiver, name, args, isNew } = call;
    const isClass = (value: Value | undefined): boolean => value?.kind === "opaque" && RESPONSE_CLASS.test(value.name);
    const isKit = result.module === "@sveltejs/kit";
    if ((isNew && isClass(callee)) || ((isClass(receiver) || isKit) && (name === "json" || name === "text")))
      return this.make(result, this.typeOf(args[0], placeOf(call)), statusesOf(args[1]));
    if (!isClass(receiver) && !isKit) return undefined;
    if (name === "redirect") return this.make(result, EMPTY, ["redirect"]);
    if (name !== "error") return undefined;
    if (isKit) this.evaluator.raise();
    return this.make(result, UNKNOWN, ["failure"]);
  }

  /** Reads a method call on Node's response object. */
  onResponseCall(call: Call, { name, args }: Pick<Call, "name" | "args"> = call): Value {
    const [first] = args;
    if (/^(status|code|sendStatus|writeHead)$/.test(name)) this.setStatus(first);
    const hasJson = first !== undefined && (unserialized(first) !== first || /^[[{]/.test(stringOf(first) ?? ""));
    if (/^(json|jsonp|send)$/.test(name) || (name === "end" && hasJson)) {
      const statuses = this.takeStatus();
      if (!statuses.every(isFailure)) this.senders.push(call);
      this.send(this.typeOf(first, placeOf(call)), statuses);
    } else if (name === "sendStatus" || name === "end")
      this.send(first && name === "end" && stringOf(first) !== "" ? UNKNOWN : EMPTY);
    else if (name === "redirect") this.send(EMPTY, ["redirect"]);
    else if (/^(render|sendFile|download|write|view)$/.test(name)) this.send(UNKNOWN);
    // A method that the project has added, as in `res.success(data)`.
    else if (args.some((arg) => arg.kind !== "literal" && arg.kind !== "text") && !SENDS_NO_BODY.test(name))
      this.isPartial = true;
    return this.response;
  }

  /** Sends the responses that a handler returns, and gives what else it may return. */
  sendResponses(returned: Value): Value[] {
    return alternatives(returned).filter((value) => {
      const replies = value.kind === "opaque" && value.call ? this.made.get(value.call) : undefined;
      this.sent.push(...(replies ?? []));
      return !replies && value !== this.response && !isNothing(value);
    });
  }

  /** For frameworks that send whatever a handler returns as JSON. */
  sendReturned(returned: Value, place: Place): void {
    for (const value of this.sendResponses(returned)) this.send(this.typeOf(value, place), ["success"]);
  }

  /** What is sent on success, and what else is sent under a status that may be one. */
  successes(): { type: WireType; others: WireType[] } {
    const types = (...wanted: Status[]): WireType[] =>
      this.sent.filter(({ status }) => wanted.includes(status)).map(({ type }) => type);
    const [certain, possible] = [types("success", "empty"), types("unknown")];
    return certain.length > 0 ? { type: unionOf(certain), others: possible } : { type: unionOf(possible), others: [] };
  }

  /** Any other request may have added to an object that lives in a module, as in `const settings = {}`. */
  private openShared(value: Value, isShared = false, depth = 0): void {
    if (depth > MAX_DEPTH) return;
    for (const option of alternatives(value)) {
      if (option.kind === "list") for (const item of option.items) this.openShared(item, isShared, depth + 1);
      if (option.kind !== "object" || option.instanceOf) continue;
      const isOld = isShared || option.slots.isShared;
      if (isOld && !option.open) option.open = true;
      for (const member of option.slots.known()) this.openShared(member, isOld, depth + 1);
    }
  }
}
