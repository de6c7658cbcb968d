import {
  alternatives,
  callChain,
  constant,
  typeText,
  type Call,
  type CallSite,
  type Evaluator,
  type Value,
} from "@x/syntax";
import { mergeEnvelopes } from "../../dto/go/envelopes.js";
import { EMPTY, UNKNOWN, unionOf, withoutNull, type WireType } from "../../dto/wire-type.js";
import { placeOf, type Signature } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { libraryTypeOf } from "./library.js";
import type { Role } from "./roles.js";

export type Outcome = "success" | "failure" | "unknown";

const CONTEXT_JSON = /^((Indented|Pure|Secure|Ascii|AbortWithStatus)?JSON|JSONPretty)$/;
const CONTEXT_OTHER = /^(String|HTML|XML|YAML|Data|DataFromReader|(JSON|HTML|XML)?Blob|Stream|Render)$/;
const CONTEXT_STATUS = /^(Status|SendStatus|AbortWithStatus|NoContent)$/;
const SENDS_JSON = /^(Encode|(Write|Render|Send|Respond)?(JSON|Json)|Respond|Render(List)?)$/;
const WRITES_BYTES = /^(Write|WriteString|Fprint(f|ln)?|Copy)$/;
const SUCCESS = /^Status(OK|Created|Accepted|NonAuthoritativeInfo|NoContent|ResetContent|PartialContent|MultiStatus)$/;
const STATUS_SLOT = "#status";
const SENT_SLOT = "#sent";
const OK = constant(200);
const SENT = constant(true);

export function outcomeOf(status: Value): Outcome {
  const outcomes = alternatives(status).map((option): Outcome => {
    if (option.kind === "literal") return Number(option.value) < 300 ? "success" : "failure";
    if (option.kind !== "opaque" || option.module === undefined || !option.path.startsWith("Status")) return "unknown";
    return SUCCESS.test(option.name) ? "success" : "failure";
  });
  return outcomes.includes("success") ? "success" : outcomes.includes("unknown") ? "unknown" : "failure";
}

function isNoContent(status: Value): boolean {
  return status.kind === "literal"
    ? status.value === 204
    : status.kind === "opaque" && status.name === "StatusNoContent";
}

/** The value that bytes were marshalled from. */
function marshalled(value: Value | undefined): Value | undefined {
  const calls = (value ? alternatives(value) : []).flatMap((option) => (option.kind === "opaque" && option.call) || []);
  // protojson and the like spell names by other rules than the `json` tags.
  const isJson = ({ name, callee }: Call): boolean =>
    /^Marshal(Indent)?$/.test(name) && !(callee.kind === "opaque" && /proto|xml|yaml/.test(callee.module ?? ""));
  return calls.find(isJson)?.args[0];
}

/** Gathers what a handler sends when it succeeds. */
export class Responses {
  private readonly sent: { type: WireType; outcome: Outcome; isReport?: boolean }[] = [];
  /** Code that is not run has been handed the writer, and may send anything. */
  isHandedOver = false;
  /** Holds the status that was last set, as a member, so that each branch sees its own. */
  private readonly state: Value;

  constructor(
    private readonly scan: Scan,
    private readonly roleOf: (value: Value | undefined) => Role | undefined,
    private readonly evaluator: Evaluator,
  ) {
    this.state = evaluator.object({ [STATUS_SLOT]: OK, [SENT_SLOT]: constant(false) });
  }

  /** What is sent under a status that is not known is mostly an error, so it is the response only where nothing else is sent. */
  signature(): Signature {
    const sentWith = (wanted: Outcome): WireType[] =>
      mergeEnvelopes(this.sent.flatMap(({ type, outcome }) => (outcome === wanted ? [type] : [])));
    const [certain, possible] = [sentWith("success"), sentWith("unknown")];
    const types = certain.length > 0 ? certain : possible;
    return {
      response: types.length > 0 ? unionOf(types) : undefined,
      otherResponses:
        certain.length > 0
          ? this.sent.flatMap(({ type, outcome, isReport }) => (outcome === "unknown" && !isReport ? [type] : []))
          : [],
      isResponseUncertain: this.isHandedOver,
    };
  }

  onCall(call: Call): void {
    const { name, args, receiver } = call;
    const role = this.roleOf(receiver);
    const [first = OK, second] = args;
    const setsStatus =
      (role === "context" && CONTEXT_STATUS.test(name)) ||
      (role === "writer" && name === "WriteHeader") ||
      (name === "Status" && this.roleOf(first) === "request");
    if (setsStatus) this.setStatus(args.at(-1) ?? OK, name === "NoContent" || name === "SendStatus");
    else if (role === "context" && name === "JSON" && this.isFiber(receiver))
      this.send(this.chainedStatus(receiver), first, call);
    else if (role === "context" && CONTEXT_JSON.test(name)) this.send(first, second, call);
    else if (role === "context" && CONTEXT_OTHER.test(name)) this.send(first, marshalled(args.at(-1)), call);
    else if (role === "writer" && name === "Write" && marshalled(first))
      this.send(this.status, marshalled(first), call);
    else if (WRITES_BYTES.test(name) && (role === "writer" || this.roleOf(first) === "writer")) this.sendBytes();
    else if (role === "writer" || args.some((arg) => this.roleOf(arg) === "writer")) this.onWriterCall(call);
  }

  private get status(): Value {
    return this.evaluator.member(this.state, STATUS_SLOT);
  }

  private isFiber(context: Value | undefined): boolean {
    const [start] = callChain(context);
    const origin = start?.receiver ?? context;
    return (origin ? alternatives(origin) : []).some(
      (option) => libraryTypeOf(this.scan.project, option)?.name === "Ctx",
    );
  }

  private chainedStatus(context: Value | undefined): Value {
    return callChain(context).findLast(({ name }) => name === "Status")?.args[0] ?? this.status;
  }

  /** `json.NewEncoder(w).Encode(v)`, and libraries' `JSON(w, status, v)` and `JSON(w, r, v)`. */
  private onWriterCall(call: Call): void {
    const { name, receiver } = call;
    if (name === "NoContent") return this.setStatus(constant(204), true);
    if (
      !SENDS_JSON.test(name) ||
      (receiver?.kind === "opaque" && /^(image|encoding\/[^j])/.test(receiver.module ?? ""))
    )
      return;
    const rest = call.args.filter((arg) => !this.roleOf(arg));
    const status = rest.length > 1 ? (rest.find((arg) => outcomeOf(arg) !== "unknown") ?? rest[0]) : undefined;
    const body = rest.findLast((arg) => arg !== status);
    // chi's renderers set their own status.
    const isErrorRenderer = body?.kind === "object" && body.instanceOf?.declaration.name.startsWith("Err");
    if (!isErrorRenderer) this.send(status ?? this.status, body, call);
  }

  /** Bytes that stand in for the JSON, such as a cached copy, may hold anything. A newline after it does not count. */
  private sendBytes(): void {
    const followsJson = this.evaluator.member(this.state, SENT_SLOT) === SENT;
    if (!followsJson && outcomeOf(this.status) !== "failure") this.sent.push({ type: UNKNOWN, outcome: "unknown" });
  }

  private setStatus(status: Value, isFinal: boolean): void {
    this.evaluator.assign(this.state, STATUS_SLOT, status);
    if (isNoContent(status) || (isFinal && outcomeOf(status) === "success"))
      this.sent.push({ type: EMPTY, outcome: "success" });
  }

  private send(status: Value, body: Value | undefined, call: Call): void {
    const outcome = outcomeOf(status);
    this.evaluator.assign(this.state, SENT_SLOT, SENT);
    if (outcome === "failure") return;
    const isEmpty = isNoContent(status) || (body?.kind === "literal" && body.value === null);
    const type = isEmpty ? EMPTY : body ? withoutNull(this.scan.types.ofValue(body, placeOf(call))) : UNKNOWN;
    // What a function that takes an error sends is the report of that error.
    const takesError = ({ context }: CallSite): boolean =>
      context.kind === "function" &&
      context.parameters.some(({ type: ref }) => ref && /[eE]rror\??$/.test(typeText(ref)));
    this.sent.push({ type, outcome, isReport: [...call.callers, call].some(takesError) });
  }
}
