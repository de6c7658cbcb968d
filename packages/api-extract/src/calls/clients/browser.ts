import { constant, type Opaque } from "@x/syntax";
import { GET, NONE, defaultOf, methodOption, option, sentOption, under, type Client } from "./client.js";

const FETCH_MODULE = /^(node-fetch|cross-fetch|isomorphic-(un)?fetch|unfetch|whatwg-fetch)$/;
/** These return the parsed body, and take an object as the body to send. */
const PARSING_FETCH = /^(\$fetch|ofetch)(\.create\(\))*$/;
const FETCH_HOOK = /^use(Lazy)?Fetch$/;

/** What a library such as fetch-retry makes of `fetch` is called as `fetch` is. */
const wrapsFetch = ({ call, module }: Opaque): boolean =>
  module !== undefined &&
  call?.args.some((arg) => arg.kind === "opaque" && /^(window\.)?fetch$/.test(arg.path)) === true;

/** `fetch` and what else a browser sends with, and Nuxt's relatives of it. */
export const browser: Client = ({ callee, name, args, isNew, receiver }) => {
  const [first, second] = args;
  if (callee.kind !== "opaque" || !first) return undefined;
  if (isNew) return name === "EventSource" ? { url: first, method: GET } : undefined;
  if (name === "sendBeacon") return { url: first, method: constant("POST") };
  if (name === "open" && second && receiver?.kind === "opaque" && receiver.name === "XMLHttpRequest")
    return { url: second, method: first };
  if (PARSING_FETCH.test(callee.path) || FETCH_HOOK.test(name)) {
    const url = under(option(second, "baseURL") ?? defaultOf(callee, "baseURL"), first);
    return {
      url,
      method: methodOption(second),
      body: sentOption(second, "body"),
      query: sentOption(second, "query", "params"),
      bodyAt: FETCH_HOOK.test(name) ? undefined : "itself",
    };
  }
  const isFetch =
    wrapsFetch(callee) ||
    (name === "fetch" && !callee.call && (!receiver || /^(window|globalThis|self|event)\.fetch$/.test(callee.path))) ||
    (FETCH_MODULE.test(callee.module ?? "") && callee.path === "");
  if (!isFetch) return undefined;
  const request = first.kind === "opaque" && first.call?.isNew && first.name === "Request" ? first.call.args : args;
  const options = request[1] ?? second;
  return {
    url: request[0] ?? first,
    method: methodOption(options),
    body: sentOption(options, "body"),
    query: NONE,
    bodyAt: "json()",
  };
};
