import { type Call, type Opaque, type Value } from "@x/syntax";
import { EMPTY, UNKNOWN } from "../../dto/wire-type.js";
import { placeOf } from "../../routes/table.js";
import { returnsResponse, type Convention } from "../node/exchange/conventions.js";
import { isSame } from "../node/exchange/inputs.js";
import { statusesOf } from "../node/exchange/status.js";

/** `(c) => c.json(…)`. */
export const honoConvention: Convention = (state) => {
  const { inputs, replies } = state;
  const { request } = inputs;
  // `c.req` has the methods of the request that it wraps, and a few more.
  inputs.fill(request, { raw: request });
  const context = inputs.context("c", { req: request });

  const onRequestCall = ({ name, args: [first] }: Call): Value | undefined => {
    if (name === "query" || name === "queries") return inputs.read("query", first);
    return name === "param" ? inputs.read("params", first) : undefined;
  };

  const onContextCall = (call: Call, result: Opaque): Value | undefined => {
    const [first, second] = call.args;
    if (call.name === "status") replies.setStatus(first);
    if (call.name === "redirect") return replies.make(result, EMPTY, ["redirect"]);
    if (call.name === "notFound") return replies.make(result, UNKNOWN, ["failure"]);
    inputs.handOn(call.args, false);
    if (!/^(json|text|body|newResponse|html|render)$/.test(call.name)) return result;
    const type = /^(html|render)$/.test(call.name) ? UNKNOWN : replies.typeOf(first, placeOf(call));
    return replies.make(result, type, second ? statusesOf(second) : replies.takeStatus());
  };

  return {
    args: [context, state.next],
    onWrite(target, name) {
      if (name === "res" && isSame(target, context)) replies.isRewritten = true;
    },
    onCall: (call, result) =>
      isSame(call.receiver, context)
        ? onContextCall(call, result)
        : isSame(call.receiver, request)
          ? onRequestCall(call)
          : undefined,
    onReturn: returnsResponse(state),
  };
};
