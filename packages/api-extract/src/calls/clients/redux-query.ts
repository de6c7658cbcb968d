import { GET, methodOption, option, type Client } from "./client.js";

/** Redux Toolkit's `builder.query({ query: (id) => url })`. */
export const reduxQuery: Client = ({ name, args }, evaluator) => {
  const query = /^(query|mutation|infiniteQuery)$/.test(name) ? option(args[0], "query") : undefined;
  if (query?.kind !== "function") return undefined;
  const request = evaluator.call(query);
  const url = option(request, "url");
  return url
    ? { url, method: methodOption(request), body: option(request, "body") }
    : request.kind === "object"
      ? undefined
      : { url: request, method: GET };
};
