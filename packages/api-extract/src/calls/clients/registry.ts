import { angular, angularResource } from "./angular.js";
import { axios } from "./axios.js";
import { browser } from "./browser.js";
import type { Client } from "./client.js";
import { jquery } from "./jquery.js";
import { ky } from "./ky.js";
import { openapiFetch } from "./openapi-fetch.js";
import { reduxQuery } from "./redux-query.js";
import { superagent } from "./superagent.js";
import { swr } from "./swr.js";

export const CLIENTS: readonly Client[] = [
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
];

/** The start of a comment stands for whatever follows it. */
const THEN_CALLED = String.raw`\s*(?:[(<]|/[/*])`;

const SIGNS = [
  "axios|superagent|\\bky\\b|EventSource|sendBeacon|XMLHttpRequest|httpResource|useSWR",
  String.raw`(?:fetch\w*|\b(?:api|http|request|client)\w*|\b(?:get|post|put|patch|del|delete|ajax|getJSON|query|mutation))${THEN_CALLED}`,
  String.raw`["'\x60}]/?(?:api|v\d)/|\(\s*["'\x60]/\w|\b(?:url|path)\s*:\s*["'\x60]`,
];

/** A script whose text has none of this sends no request by itself, and is traced only if it calls one that does. */
export const MAY_SEND: RegExp = new RegExp(SIGNS.join("|"), "i");
