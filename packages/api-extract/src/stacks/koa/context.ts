import type { Convention } from "../node/exchange/conventions.js";
import { isSame } from "../node/exchange/inputs.js";

/** `(ctx, next)`, which sends by assigning to `ctx.body`. */
export const koaConvention: Convention = ({ evaluator, inputs, replies, place, next }) => {
  const { request, query, params } = inputs;
  const response = inputs.context("response", {});
  const context = inputs.context("ctx", {
    request,
    response,
    query,
    params,
    method: evaluator.member(request, "method"),
  });
  return {
    args: [context, next],
    onWrite(target, name, value) {
      if (!isSame(target, context) && !isSame(target, response)) return;
      if (name === "status") replies.setStatus(value);
      if (name !== "body") return;
      inputs.handOn([value]);
      replies.send(replies.typeOf(value, place));
    },
    onCall({ receiver, name, args }, result) {
      if (isSame(receiver, context) && name === "throw") evaluator.raise();
      // As in `ctx.ok(data)`, a method that the project has added.
      const maySend =
        name !== "throw" && name !== "assert" && name !== "set" && args.some(({ kind }) => kind === "object");
      if (isSame(receiver, context) && maySend) replies.isPartial = true;
      return isSame(receiver, context) ? result : undefined;
    },
    onReturn: () => undefined,
  };
};
