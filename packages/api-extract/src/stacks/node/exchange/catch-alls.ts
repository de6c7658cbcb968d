// What a handler of every path under a prefix does with its requests.
import { alternatives, type Call, type Value } from "@x/syntax";
import { knownPrefix } from "../../../routes/template.js";
import type { HandlerRun } from "./run.js";

/** What passes a request on to another server. */
const FORWARDS =
  /^(fetch|\$fetch(\.raw)?|proxyRequest|sendProxy|axios|got|undici|node-fetch|ky|[\w-]*http-proxy[\w-]*)$/;

/** Whether a catch-all takes the whole API. */
export function isTop(template: string): boolean {
  return /^(\/api|\/v\d+)*\/?$/.test(knownPrefix(template));
}

export function forwards({ libraryCalls }: HandlerRun): boolean {
  return libraryCalls.some(({ callee }) => callee.kind === "opaque" && FORWARDS.test(callee.module ?? callee.path));
}

/** As in `return NextAuth(req, res, options)`. A library that only checks the session does not give the answer. */
export function serverBehind({ handovers, returned, replies }: HandlerRun): Value | undefined {
  const isReturned = (call: Call): boolean =>
    alternatives(returned).some((option) => option.kind === "opaque" && option.call === call);
  return handovers.find((call) => isReturned(call) || replies.sent.length === 0)?.callee;
}
