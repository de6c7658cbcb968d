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

/** A script whose text has none of this sends no request by itself, and is traced only if it calls one that does. */
export const MAY_SEND: RegExp =
  /fetch\w*\s*[(<]|axios|superagent|\bky\b|EventSource|sendBeacon|XMLHttpRequest|httpResource|useSWR|\.(?:\$?(?:get|post|put|patch|del|delete)|ajax|getJSON|request|query|mutation)\s*[(<]|\b(?:api|http|request|client)\w*\s*[(<]|["'`}]\/?(?:api|v\d)\/|\(\s*["'`]\/\w|\b(?:url|path):\s*["'`]/i;
