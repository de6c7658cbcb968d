// What a `(request, response)` handler reads and sends, found by running it.
import { opaque, type Call, type FunctionValue, type Opaque, type Value } from "@x/syntax";
import { isSchema } from "../../dto/typescript/schema-builders.js";
import { isKnown, shape, type WireType } from "../../dto/wire-type.js";
import { placeOf, type Place, type Signature } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import type { Tracer } from "../trace.js";
import { Reply } from "./reply.js";
import { propertyOf } from "./values.js";

export const PARTS = ["body", "query", "params"] as const;
export type Part = (typeof PARTS)[number];
/** The types of a route's request parts and response, as far as one source gives them. */
export type Exchange = Partial<Record<Part | "response", WireType>>;

const VALIDATES = /^((safeP|p)arse(Async)?|validate(Sync|Async)?)$/;
/** How far calls are followed only to learn what they return. */
const INFERENCE_DEPTH = 4;
const MAX_INPUT_DEPTH = 2;
/** A callback that may send the response, or add to what is sent. */
const MAY_RESPOND = /\.(json|send)\(|\.\w+ *=[^=>]/;
const FILLS_OBJECT = /^(merge|assign|extend|defaults|set)(In|With|Deep)?$/;

/** The first known type of each part, as a signature. */
export function signatureOf(...sources: Exchange[]): Signature {
  const first = (key: keyof Exchange): WireType | undefined => sources.map((source) => source[key]).find(isKnown);
  const [query, params] = [first("query"), first("params")];
  return {
    request: first("body"),
    response: first("response"),
    parameterObjects: [
      ...(query ? [{ in: "query" as const, type: query }] : []),
      ...(params ? [{ in: "path" as const, type: params }] : []),
    ],
  };
}

export class HandlerRun {
  readonly request: Opaque = opaque("request");
  readonly reply: Reply;
  /** Parts that were checked against a schema. */
  readonly validated: Exchange = {};
  private readonly calledMembers = new Set<Value>();
  private readonly returned: Value;

  constructor(
    private readonly scan: Scan,
    private readonly tracer: Tracer,
    handler: FunctionValue,
    private readonly place: Place,
  ) {
    this.reply = new Reply(scan.types, tracer.evaluator);
    const parts = PARTS.map((part) => this.part(part));
    const given = [this.request, this.reply.value, opaque("next")];
    const ours: Value[] = [this.request, this.reply.value, ...parts];
    this.reply.onEnter(handler.declaration, given);
    this.returned = tracer.watch(handler, given, {
      onCall: (call, result) => this.onCall(call, result),
      enter: ({ declaration }, { args, callers }) => {
        this.reply.onEnter(declaration, args);
        return (
          args.some((arg) => ours.includes(arg) || (arg.kind === "opaque" && parts.includes(arg.parent ?? arg))) ||
          (!declaration.returnType && callers.length < INFERENCE_DEPTH)
        );
      },
    });
  }

  /** Types from casts and from the parameters that the parts are passed to, or else the members that were read. */
  observed(): Exchange {
    return {
      ...Object.fromEntries(PARTS.map((part) => [part, this.typeOfInput(this.part(part))])),
      response: this.reply.type(),
    };
  }

  /** For frameworks that send what a handler returns. */
  sendReturned(): void {
    this.reply.sendReturned(this.returned, this.place);
  }

  private part(name: Part): Value {
    return this.tracer.evaluator.member(this.request, name);
  }

  private typeOfInput(value: Value, depth = 0): WireType {
    const declared = this.scan.types.ofValue(value, this.place);
    const isVague = !isKnown(declared) || declared.kind === "map" || declared.kind === "library";
    if (value.kind !== "opaque" || !isVague || depth > MAX_INPUT_DEPTH) return declared;
    const fields = (value.members?.keys() ?? []).flatMap((name) => {
      const member = value.members?.get(name);
      const isField = member && !this.calledMembers.has(member) && name !== "length" && !/^\d+$/.test(name);
      return isField ? [{ name, type: this.typeOfInput(member, depth + 1), optional: true }] : [];
    });
    return fields.length > 0 ? shape(this.place, () => ({ fields, open: true })) : declared;
  }

  private onCall(call: Call, result: Opaque): Value | undefined {
    this.calledMembers.add(call.callee);
    if (call.receiver === this.reply.value) return this.reply.onCall(call);
    // A function that is not followed may add to an object that it is given, and is taken to run its callbacks.
    const mayFill = call.callee.kind === "function" || FILLS_OBJECT.test(call.name);
    for (const arg of call.args) {
      if (arg.kind === "object" && mayFill) arg.open = true;
      else if (arg.kind === "function" && MAY_RESPOND.test(arg.declaration.text)) this.tracer.evaluator.call(arg);
    }
    if (!call.receiver || !VALIDATES.test(call.name) || !isSchema(call.receiver)) return undefined;
    const part = PARTS.find((name) => this.part(name) === call.args[0]);
    if (part) this.validated[part] = this.scan.types.ofValue(call.receiver, placeOf(call));
    else if (call.args[0] === this.request || propertyOf(call.args[0], "body") === this.part("body"))
      Object.assign(this.validated, partsOf(this.scan.types.ofValue(call.receiver, placeOf(call))));
    return result;
  }
}

/** The parts in a schema of the whole request, such as `z.object({ body, query })`. Undefined for any other type. */
export function partsOf(type: WireType): Exchange | undefined {
  const fields = type.kind === "shape" ? type.body().fields : [];
  const isWhole = fields.every(({ name }) => /^(body|query|params|headers|cookies|files?)$/.test(name));
  const parts = fields.filter((field) => PARTS.some((part) => part === field.name) && field.type.kind !== "scalar");
  return isWhole && parts.length > 0 ? Object.fromEntries(parts.map((field) => [field.name, field.type])) : undefined;
}
