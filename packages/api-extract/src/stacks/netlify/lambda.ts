import { opaque } from "@x/syntax";
import type { Convention } from "../node/exchange/conventions.js";
import { statusesOf } from "../node/exchange/status.js";
import { propertyOf } from "../node/values.js";

/** AWS Lambda's `(event) => ({ statusCode, body })`. */
export const lambdaConvention: Convention = ({ evaluator, inputs, replies, place }) => {
  const { request, query, target } = inputs;
  inputs.fill(request, {
    httpMethod: evaluator.member(request, "method"),
    queryStringParameters: query,
    multiValueQueryStringParameters: query,
    rawUrl: target,
    rawQuery: target,
    path: evaluator.member(inputs.url, "pathname"),
  });
  return {
    args: [request, opaque("context")],
    onReturn(returned) {
      for (const result of replies.sendResponses(returned)) {
        const status = propertyOf(result, "statusCode");
        if (status) replies.send(replies.typeOf(propertyOf(result, "body"), place), statusesOf(status));
        else if (result.kind === "opaque") replies.isPartial = true;
      }
    },
  };
};
