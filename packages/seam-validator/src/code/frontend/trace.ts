import { Evaluator, type Call, type CallSite, type Opaque, type Project } from "@x/syntax";
import type { Wrapper } from "../types.js";
import type { Client, Sent } from "./client.js";
import { angular, angularResource } from "./clients/angular.js";
import { axios } from "./clients/axios.js";
import { browser } from "./clients/browser.js";
import { byConfiguration, byShape } from "./clients/by-shape.js";
import { jquery } from "./clients/jquery.js";
import { ky } from "./clients/ky.js";
import { openapiFetch } from "./clients/openapi-fetch.js";
import { reduxQuery } from "./clients/redux-query.js";
import { superagent } from "./clients/superagent.js";
import { swr } from "./clients/swr.js";
import { isVendored } from "./files.js";
import { Hooks } from "./hooks.js";
import { passThrough } from "./pass-through.js";
import { ResponseTracker } from "./responses.js";

const CLIENTS: Client[] = [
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

export interface Traced extends Sent {
  /** The call that sends it, then those that led there, innermost first. */
  frames: CallSite[];
  result?: Opaque;
}

export interface Trace {
  /** Requests that reach a known client. */
  sent: Traced[];
  /** Calls that only look like requests. They count where following them gave no URL. */
  lookalikes: Traced[];
  responses: ResponseTracker;
}

/** Runs the frontend's code abstractly, and records every request that it may send. */
export async function traceRequests(
  project: Project,
  files: readonly string[],
  wrappers: readonly Wrapper[],
): Promise<Trace> {
  const trace: Trace = { sent: [], lookalikes: [], responses: new ResponseTracker() };
  const record = (list: Traced[], sent: Sent | undefined, call: Call, result?: Opaque): boolean => {
    if (sent)
      list.push({
        ...sent,
        result,
        frames: [{ node: call.node, context: call.context, line: call.line }, ...call.callers.toReversed()],
      });
    return sent !== undefined;
  };
  const libraries = new Map<string, boolean>();
  const isLibrary = (path: string): boolean => {
    if (!libraries.has(path)) libraries.set(path, isVendored(project.workspace, path));
    return libraries.get(path) === true;
  };
  const hooks = new Hooks();
  const evaluator: Evaluator = new Evaluator(project, {
    forgetExplored: true,
    changingState: true,
    isInjected: ({ annotations }) => annotations.some(({ name }) => name === "Injectable"),
    enter(callee, call) {
      if (byConfiguration(call, wrappers) || isLibrary(callee.declaration.file.path)) return false;
      if (hooks.run(callee, call, evaluator)) return false;
      record(trace.lookalikes, byShape(call), call);
      return true;
    },
    onRead: (value, site) => trace.responses.onRead(value, site),
    onCall(call, result) {
      trace.responses.onCall(call, result);
      let sent = byConfiguration(call, wrappers);
      for (const client of CLIENTS) sent ??= client(call, evaluator);
      return record(trace.sent, sent, call, result) || record(trace.lookalikes, byShape(call), call)
        ? undefined
        : (hooks.resultOf(call) ?? passThrough(call, result, evaluator));
    },
  });
  for (const [index, path] of files.entries()) {
    await project.workspace.step("reading the frontend", index, files.length);
    const file = project.file(path);
    if (file) evaluator.explore(file);
  }
  return trace;
}
