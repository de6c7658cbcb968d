// What a middleware that runs for many routes does to their requests and responses.
import { alternatives, constant } from "@x/syntax";
import { bodyOf } from "../../../dto/wire-type.js";
import type { Signature } from "../../../routes/table.js";
import { OTHER_METHOD } from "./methods.js";
import { HandlerRun, type Handler } from "./run.js";

const SENDERS = ["json", "send"];
const MARK = "sent by the handler";

/** Whether a function that was put in the place of `res.json` sends anything but what it is given. A logger's does not. */
function changesWhatIsSent({ tracer: { evaluator } }: Handler, { replies }: HandlerRun): boolean {
  return SENDERS.some((name) =>
    alternatives(evaluator.member(replies.response, name)).some((sender) => {
      if (sender.kind !== "function") return sender.kind === "opaque" && sender.parent !== replies.response;
      const { length } = replies.sent;
      evaluator.call({ ...sender, self: replies.response }, [evaluator.object({ [MARK]: constant(true) })]);
      const bodies = replies.sent.splice(length).map(({ type }) => bodyOf(type));
      return (
        bodies.length === 0 || bodies.some(({ fields, open }) => open || fields.some((field) => field.name !== MARK))
      );
    }),
  );
}

export function middlewareSignature(handler: Handler): Signature {
  let isReplaced = false;
  const { inputs, replies } = new HandlerRun(handler, { method: OTHER_METHOD }, "routing", (run) => {
    isReplaced = changesWhatIsSent(handler, run);
  });
  const answersItself = replies.sent.some(({ status, type }) => status === "success" && type.kind === "shape");
  return {
    rewritesRequest: inputs.isRewritten || inputs.supplied.length > 0,
    isResponseUncertain: isReplaced || replies.isRewritten || answersItself,
    // One that logs or cleans every key makes no use of any.
    binding: { isPartial: inputs.fieldsRead(inputs.body).length > 0 },
    listsWholeQuery: inputs.fieldsRead(inputs.query).length === 0,
  };
}
