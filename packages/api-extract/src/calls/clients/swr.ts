import { alternatives, summaryOf, type Value } from "@x/syntax";
import { GET, type Client } from "./client.js";

const hasSlash = (value: Value): boolean =>
  alternatives(value).some((each) =>
    (each.kind === "text" ? each.parts : [each.kind === "literal" && each.value]).some(
      (part) => typeof part === "string" && /^\/|^api\//.test(part),
    ),
  );

/** Any other fetcher may take the body out of an envelope. */
function givesBody(fetcher: Value | undefined): boolean {
  if (fetcher?.kind !== "function") return false;
  const { calls, names } = summaryOf(fetcher.declaration);
  return calls.has("json") && !names.has("data");
}

/** SWR hands its key to a fetcher, which is often set far away. A key that is a path is taken for a GET. */
export const swr: Client = ({ callee, args }, evaluator) => {
  const [given, fetcher] = args;
  // A fetcher that takes no key has a URL of its each.
  if (fetcher?.kind === "function" && fetcher.declaration.parameters.length === 0) return undefined;
  if (
    callee.kind !== "opaque" ||
    !/^swr(\/(immutable|infinite|mutation))?$/.test(callee.module ?? "") ||
    !/^(useSWR\w*)?$/.test(callee.path) ||
    !given
  )
    return undefined;
  const key = given.kind === "function" ? evaluator.call(given) : given;
  const url = key.kind === "list" ? key.items[0] : key;
  return url && hasSlash(url)
    ? {
        url,
        method: callee.module === "swr/mutation" ? undefined : GET,
        bodyAt: givesBody(fetcher) ? "data" : undefined,
      }
    : undefined;
};
