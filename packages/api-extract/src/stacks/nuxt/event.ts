import { stringOf, type Call, type Opaque, type Value } from "@x/syntax";
import { isSchema } from "../../dto/typescript/schema-builders.js";
import { EMPTY, UNKNOWN } from "../../dto/wire-type.js";
import type { Convention } from "../node/exchange/conventions.js";
import { isSame } from "../node/exchange/inputs.js";
import type { Part } from "../node/exchange/parts.js";
import { statusesOf } from "../node/exchange/status.js";
import { flatten, propertyOf } from "../node/values.js";

/** The functions of h3 that give a part of the request, with a validator or without. */
const READERS: [RegExp, Part][] = [
  [/^read(Validated|Raw)?Body$/, "body"],
  [/^get(Validated)?Query$/, "query"],
  [/^get(Validated)?RouterParams$/, "params"],
];

/** h3's `(event) => data`. */
export const eventConvention: Convention = ({ evaluator, inputs, replies, place }) => {
  const { request, params, url } = inputs;
  const method = evaluator.member(request, "method");
  const node = inputs.context("node", { req: request, res: replies.response });
  const event = inputs.context("event", {
    node,
    req: request,
    url,
    method,
    context: inputs.context("context", { params }),
  });

  /** The validator is a schema, its `parse`, or a function that is given the part. */
  const validated = (part: Part, validator: Value | undefined): Value => {
    const schema = [validator, validator?.kind === "opaque" ? validator.parent : undefined].find(
      (value) => value && isSchema(value),
    );
    if (validator?.kind === "function") return evaluator.call(validator, [inputs[part]]);
    if (schema)
      return (
        inputs.validate(
          part,
          schema,
          validator?.kind === "opaque" && schema !== validator ? validator.name : "parse",
          place,
        ) ?? inputs.context("validated", {})
      );
    if (validator) inputs.handOn([inputs[part]]);
    return validator ? inputs.context("validated", {}) : inputs[part];
  };

  const onCall = ({ name, args }: Call, result: Opaque): Value | undefined => {
    const [first, second] = args;
    if (name === "createError") {
      const statuses = statusesOf(propertyOf(first, "statusCode") ?? propertyOf(first, "status"));
      // It counts as sent at once, since it is more often thrown than returned.
      replies.send(UNKNOWN, [statuses.includes("refused") ? "refused" : "failure"]);
      return replies.make(result, UNKNOWN, ["failure"]);
    }
    if (!isSame(first, event)) return undefined;
    const part = READERS.find(([reader]) => reader.test(name))?.[1];
    if (part) return validated(part, name.includes("Validated") ? second : undefined);
    if (name === "getRouterParam") return inputs.read("params", second);
    if (name === "getRequestURL") return url;
    if (name === "getMethod") return method;
    if (name === "isMethod" && method.kind === "literal")
      return { kind: "literal", value: flatten(second).map(stringOf).includes(String(method.value)) };
    if (name === "setResponseStatus") replies.setStatus(second);
    if (name === "sendRedirect") return replies.make(result, EMPTY, ["redirect"]);
    if (name === "sendNoContent") return replies.make(result, EMPTY, ["empty"]);
    // These touch neither the body nor the query.
    return /^(setResponseStatus|\w+(Headers?|Cookies?))$/.test(name) ? result : undefined;
  };
  return { args: [event], onCall, onReturn: (returned) => replies.sendReturned(returned, place) };
};
