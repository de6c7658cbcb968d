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
