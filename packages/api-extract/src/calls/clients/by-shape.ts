import { concat, constant, dottedName, opaque, stringOf, type Call, type Value } from "@x/syntax";
import { HTTP_METHODS } from "../../url.js";
import type { Wrapper } from "../facts.js";
import { methodOption, option, verbOf, type Request } from "./client.js";

/** What has a `get` or `delete` and is no HTTP client, or mocks the server. */
export const NOT_A_CLIENT: RegExp =
  /(router|app|server|cache|map|set|store|storage|cookies?|params|headers|form(data)?|queryclient|history|mock|rest|cy|page)$/i;

const COLLECTION = /^((Weak)?(Map|Set)|URLSearchParams|Headers|FormData|caches\.open)\(\)$/;

/** `getRequest`, `postJson`, or a bare `del` that a library's hook gives. */
const VERB_FIRST = /^\$?(get|post|put|patch|delete|del)(([A-Z]\w*)?(Request|Action|Json|JSON))?$/;
const FETCH_LIKE =
  /^\$?(api|http|ajax|request|(api|http)(Request|Fetch|Call|Client)|\w+Fetch|fetch(Api|API|Json|JSON|er)?)$/;

function startsAsPath(url: Value): boolean {
  if (url.kind === "choice") return url.options.every(startsAsPath);
  const start =
    url.kind === "text" ? url.parts.find((part) => typeof part === "string") : url.kind === "literal" && url.value;
  return typeof start === "string" && /^\/[\w{]/.test(start);
}

const mayHoldUrl = (value: Value): boolean =>
  value.kind === "object" ? value.slots.has("url") || value.slots.has("path") : value.kind === "choice";

/**
 * A call that looks like a request, whoever serves it: `x.post("/a")`, `x.get({ url })`, `request("/a")` or `send({ method, url })`.
 * Generated clients look so, and do too much to their URL on the way to be followed.
 */
export function byShape(call: Call): Request | undefined {
  const { args, node, callee, receiver } = call;
  const first = args[0];
  // The callback of `rows.map(…)` is handed data, whatever that looks like.
  if (node?.callee.kind === "member" && !receiver) return undefined;
  // Most calls have no path among their arguments.
  if (!first || !(startsAsPath(first) || args.some(mayHoldUrl))) return undefined;
  const owner = node?.callee.kind === "member" ? dottedName(node.callee.object) : undefined;
  if (
    NOT_A_CLIENT.test(owner ?? "") ||
    (receiver?.kind === "opaque" && COLLECTION.test(receiver.path)) ||
    (callee.kind === "opaque" && /^(msw|miragejs|nock|axios-mock-adapter)/.test(callee.module ?? ""))
  )
    return undefined;
  const named = callee.kind === "function" ? undefined : VERB_FIRST.exec(call.name)?.[1]?.replace(/^del$/, "delete");
  const verb = verbOf(call) ?? (named === undefined ? undefined : constant(named.toUpperCase()));
  for (const options of args) {
    const url = option(options, "url", "path");
    // Node's `http.request` is told its server apart from the path.
    if (url && option(options, "hostname", "host")) return undefined;
    const method = verb ?? option(options, "method");
    if (url && method && startsAsPath(url) && HTTP_METHODS.includes(stringOf(method)?.toUpperCase() ?? ""))
      return { url, method, body: option(options, "body", "data") };
  }
  const hasHandler = args.at(-1)?.kind === "function";
  if (hasHandler || !startsAsPath(first)) return undefined;
  if (verb) return { url: first, method: verb };
  const writtenName = node?.callee.kind === "name" ? node.callee.name : "";
  // What can be followed says its method itself.
  const isFetchLike =
    callee.kind === "opaque" && !call.isNew && [call.name, writtenName].some((name) => FETCH_LIKE.test(name));
  // A library's client, such as one for authentication, has a base of its each.
  const url = isFetchLike && receiver && callee.module !== undefined ? concat([opaque("client"), first]) : first;
  return isFetchLike ? { url, method: methodOption(args[1]), body: option(args[1], "body") } : undefined;
}

/** `client.post({ url: "/a", ...options })`, whose URL is certain only once a caller's options are known. */
export function hasDefaultPath({ args }: Call): boolean {
  return args.some((arg) => {
    const url = arg.kind === "object" && mayHoldUrl(arg) ? option(arg, "url", "path") : undefined;
    return url?.kind === "opaque" && url.fallback !== undefined && startsAsPath(url.fallback);
  });
}

export function byConfiguration({ node, args }: Call, wrappers: readonly Wrapper[]): Request | undefined {
  if (wrappers.length === 0) return undefined;
  const name = node ? `.${dottedName(node.callee)}` : undefined;
  const wrapper = wrappers.find((each) => name?.endsWith(`.${each.name}`));
  const url = wrapper && args[wrapper.urlArgument ?? 0];
  if (!wrapper || !url) return undefined;
  const given = wrapper.methodArgument === undefined ? undefined : args[wrapper.methodArgument];
  const method =
    option(given, "method") ??
    (given?.kind === "object" ? undefined : given) ??
    (wrapper.method === undefined ? undefined : constant(wrapper.method));
  return { url: concat([wrapper.prefix ?? "", option(url, "url", "path") ?? url]), method };
}
