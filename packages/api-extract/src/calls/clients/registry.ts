import type { Call, Evaluator, Value } from "@x/syntax";
import { angular, angularResource } from "./angular.js";
import { axios } from "./axios.js";
import { browser } from "./browser.js";
import type { Client, Request } from "./client.js";
import { jquery } from "./jquery.js";
import { ky } from "./ky.js";
import { openapiFetch } from "./openapi-fetch.js";
import { reduxQuery } from "./redux-query.js";
import { supabaseFunctions } from "./supabase.js";
import { superagent } from "./superagent.js";
import { swr } from "./swr.js";

const CLIENTS: readonly Client[] = [
  browser,
  axios,
  angular,
  angularResource,
  ky,
  superagent,
  jquery,
  openapiFetch,
  reduxQuery,
  swr,
  supabaseFunctions,
];

/** What a client's call is named, unless it is of a library's export or of what another call gave. */
const SENDING_NAME =
  /^\$?(get|post|put|patch|del|delete|head|options|o?fetch|axios|request|ajax|getJSON|open|sendBeacon|EventSource|use|use(Lazy)?Fetch|httpResource|query|mutation|infiniteQuery|invoke)$/i;

/** A library's export, what a call gave, or a typed value: unlike the `pipe` of `rows.pipe(…)`, each may be a client of any name. */
function mayBeClient(callee: Value): boolean {
  if (callee.kind !== "opaque") return false;
  const isExport = callee.module !== undefined && (callee.parent?.kind !== "opaque" || callee.parent.path === "");
  return isExport || callee.call !== undefined || callee.type !== undefined;
}

/** The request that a call sends, if it is a client's. */
export function requestOf(call: Call, evaluator: Evaluator): Request | undefined {
  if (call.args.length === 0 || !(mayBeClient(call.callee) || SENDING_NAME.test(call.name))) return undefined;
  for (const client of CLIENTS) {
    const request = client(call, evaluator);
    if (request) return request;
  }
  return undefined;
}
