import { alternatives } from "@x/syntax";
import { GET, methodOption, option, sentOption, typeName, verbOf, type Client } from "./client.js";

/** Angular's `HttpClient`, injected by type or with `inject()`. */
export const angular: Client = (call) => {
  const { receiver, name, args } = call;
  const injected = receiver?.kind === "opaque" && receiver.name === "inject" ? receiver.call?.args[0] : undefined;
  if (typeName(receiver) !== "HttpClient" && !(injected?.kind === "opaque" && injected.name === "HttpClient"))
    return undefined;
  const [first, second, third] = args;
  if (name === "request" && second) return { url: second, method: first, body: option(third, "body") };
  const method = verbOf(call);
  const hasBody = /^(post|put|patch)$/.test(name);
  // With `observe`, what is emitted is the whole response.
  return (
    method &&
    first && {
      url: first,
      method,
      body: hasBody ? second : undefined,
      query: sentOption(hasBody ? third : second, "params"),
      bodyAt: option(hasBody ? third : second, "observe") ? undefined : "itself",
    }
  );
};

/** `httpResource(() => url)` or `httpResource(() => ({ url }))`. The function returns nothing while it is idle. */
export const angularResource: Client = ({ name, args: [given] }, evaluator) => {
  if (name !== "httpResource" || !given) return undefined;
  const request = alternatives(given.kind === "function" ? evaluator.call(given) : given).find(
    (each) => each.kind !== "literal" || typeof each.value === "string",
  );
  const url = option(request, "url");
  return url ? { url, method: methodOption(request) } : request && { url: request, method: GET };
};
