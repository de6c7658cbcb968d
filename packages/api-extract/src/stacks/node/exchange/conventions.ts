// How a framework calls its handlers. These two are shared; a framework with a context of its own brings its own.
import { type Call, type Evaluator, type Opaque, type Value } from "@x/syntax";
import type { Place } from "../../../routes/table.js";
import type { Inputs } from "./inputs.js";
import type { Replies } from "./replies.js";

/** The two ends of one run of a handler. */
export interface RunState {
  evaluator: Evaluator;
  inputs: Inputs;
  replies: Replies;
  /** What a middleware calls to pass the request on. */
  next: Opaque;
  place: Place;
}

export interface Invocation {
  args: Value[];
  /** Reads a library call that is the framework's own. Undefined for any other. */
  onCall?(call: Call, result: Opaque): Value | undefined;
  onWrite?(target: Value, name: string, value: Value): void;
  onReturn(returned: Value): void;
}

export type Convention = (state: RunState) => Invocation;

/** Sends the `Response` that a handler returns. Any other unknown value may be one that unread code has made. */
export function returnsResponse({ replies }: RunState): (returned: Value) => void {
  return (returned) => {
    if (replies.sendResponses(returned).some(({ kind }) => kind === "opaque")) replies.isPartial = true;
  };
}

/** `(request, response, next)`. On an edge runtime, the same handler returns a `Response`. */
export const nodeConvention: Convention = ({ inputs, replies, next }) => ({
  args: [inputs.request, replies.response, next],
  onReturn: (returned) => void replies.sendResponses(returned),
});

/** `(request, { params }) => Response`. */
export const fetchConvention: Convention = (state) => ({
  args: [state.inputs.request, state.inputs.context("context", { params: state.inputs.params })],
  onReturn: returnsResponse(state),
});
