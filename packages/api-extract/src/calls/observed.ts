// What tracing one script gives. It is plain data, so that it can be cached and merged with that of other scripts.
import type { Diagnostic } from "@x/core";
import type { Gap, Place } from "@x/core/facts";
import type { HttpCall, Payload, Target } from "./facts.js";

/** A call on the way to a request. */
export interface Frame {
  /** `file:line:column`. */
  id: string;
  place: Place;
  /** False for the start of a function that nothing was seen to call. */
  isWritten: boolean;
  /** Whether the function around it has the last word of the path in a string. */
  spellsPath: boolean;
  /** Whether the function around it has parameters. */
  hasParameters: boolean;
}

/** One run of the code that reaches a request. The same call may be observed many times. */
export interface Observation extends Pick<HttpCall, "resolved" | "mayHaveBase" | "declared"> {
  /** A `lookalike` only has the shape of a request, and counts where following it gave no URL. */
  kind: "request" | "lookalike" | "link";
  /** The call that sends it, then those that led there, innermost first. */
  frames: Frame[];
  targets: Target[];
  /** The library object that is called, as in `create()`. */
  instance: string;
  /** It fetches a file or a blob, or repeats another request. */
  isNoNewCall: boolean;
  body: Payload;
  query: Payload;
  /** Each with the index of the frame whose function does the reading, or -1. */
  reads: (HttpCall["reads"][number] & { frame: number })[];
  /** The fields that the client adds to the response itself. */
  written: string[][];
}

export interface TracedScript {
  observations: Observation[];
  /** The names of its functions that send what they are given, or return a response or an API's URL. Their callers matter too. */
  leads: string[];
  gaps: Gap[];
  diagnostics: Diagnostic[];
}
