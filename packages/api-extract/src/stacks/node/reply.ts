// The response object of one run of a handler, and what is sent through it.
import { alternatives, constant, opaque, stringOf, visit, withDefaults } from "@x/syntax";
import type { Call, Evaluator, Expression, FunctionDeclaration, Opaque, Value } from "@x/syntax";
import type { TypeReader } from "../../dto/reader.js";
import { EMPTY, UNKNOWN, shape, unionOf, type WireType } from "../../dto/wire-type.js";
import { placeOf, type Place } from "../../routes/table.js";

type Status = "success" | "empty" | "failure" | "unknown";

const SUCCESS_NAME = /^(OK|CREATED|ACCEPTED|NO_?CONTENT|SUCCESS|PARTIAL_?CONTENT)$/i;
const SENDS_BODY = /^(json|jsonp|send)$/;
const SETS_STATUS = /^(status|code|sendStatus|writeHead)$/;
/** A member of the response, so that each branch of the handler has its own. */
const STATUS = "#status";
const OK = constant(200);

export function statusOf(value: Value | undefined): Status {
  const settled = value?.kind === "opaque" && value.fallback ? undefined : value && withDefaults(value);
  if (settled?.kind === "literal")
    return settled.value === 204 ? "empty" : Number(settled.value) < 300 ? "success" : "failure";
  if (settled?.kind !== "opaque" || !/^[A-Z]/.test(settled.name)) return "unknown";
  return /^NO_?CONTENT$/i.test(settled.name) ? "empty" : SUCCESS_NAME.test(settled.name) ? "success" : "failure";
}

/** Whether it is `res`, or `res.status(201)` and its like, as written. */
function isSuccessOn(name: string, receiver: Expression): boolean {
  if (receiver.kind === "name") return receiver.name === name;
  if (receiver.kind !== "call" || receiver.callee.kind !== "member") return false;
  const code = SETS_STATUS.test(receiver.callee.name) ? receiver.args[0]?.value : OK;
  return code?.kind === "literal" && statusOf(code) === "success" && isSuccessOn(name, receiver.callee.object);
}

export class Reply {
  readonly value: Opaque = opaque("response");
  private readonly sent: { status: Status; type: WireType }[] = [];
  /** Each call that sends a success in the functions that were given the response, and whether the run reached it. */
  private readonly senders = new Map<Expression, boolean>();

  constructor(
    private readonly types: TypeReader,
    private readonly evaluator: Evaluator,
  ) {
    evaluator.assign(this.value, STATUS, OK);
  }

  /** A function is about to run with these arguments. */
  onEnter({ parameters, body = [] }: FunctionDeclaration, args: Value[]): void {
    const name = parameters[args.indexOf(this.value)]?.name;
    visit(name ? body : [], (node) => {
      if (node.kind !== "call" || node.callee.kind !== "member" || this.senders.has(node)) return;
      if (SENDS_BODY.test(node.callee.name) && isSuccessOn(name ?? "", node.callee.object))
        this.senders.set(node, false);
    });
  }

  /** A method of the response is called. */
  onCall(call: Call): Value {
    const { name, args, node } = call;
    const [first] = args;
    if (node) this.senders.set(node, true);
    if (SETS_STATUS.test(name)) this.evaluator.assign(this.value, STATUS, first ?? opaque());
    if (SENDS_BODY.test(name)) this.send(first ? this.types.ofValue(first, placeOf(call)) : EMPTY);
    else if (name === "sendStatus" || name === "end")
      this.send(first && name === "end" && stringOf(first) !== "" ? UNKNOWN : EMPTY);
    else if (/^(render|sendFile|download|write|view)$/.test(name)) this.send(UNKNOWN);
    return this.value;
  }

  /** For frameworks that send what a handler returns. */
  sendReturned(returned: Value, place: Place): void {
    for (const value of alternatives(returned)) {
      const isNothing = value === this.value || (value.kind === "literal" && !value.value && value.value !== "");
      if (!isNothing) this.sent.push({ status: "success", type: this.types.ofValue(value, place) });
    }
  }

  /** What is sent on success. The run sees state as it is at start-up, so a branch that it ruled out may still send more. */
  type(): WireType {
    const certain = this.sent.filter(({ status }) => status === "success" || status === "empty");
    const sent = certain.length > 0 ? certain : this.sent.filter(({ status }) => status === "unknown");
    const type = unionOf(sent.map((own) => own.type));
    if ([...this.senders.values()].every(Boolean)) return type;
    if (type.kind !== "shape") return type.kind === "empty" ? UNKNOWN : type;
    return type.name === undefined ? shape(type.place, () => ({ ...type.body(), open: true })) : type;
  }

  private send(type: WireType): void {
    for (const status of alternatives(this.evaluator.member(this.value, STATUS)).map(statusOf))
      this.sent.push({ status, type: status === "empty" ? EMPTY : type });
    this.evaluator.assign(this.value, STATUS, OK);
  }
}
