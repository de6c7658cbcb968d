import type { Call, Opaque, Value } from "@x/syntax";
import type { Router, Traits } from "../../routes/table.js";
import type { Routing } from "./routing.js";

/** One Go router library. They are traced together, since one program may mount each on any other. */
export interface Dialect {
  framework: string;
  /** Its import path. */
  module: RegExp;
  /** The functions that make a router. */
  constructors: RegExp;
  /** The types of a router that is served at `/` unless it is mounted. */
  appTypes: RegExp;
  /** The types of a router that may have any prefix. */
  groupTypes?: RegExp;
  /** Those of a router that `constructor` made, or that was not seen to be made. */
  traits?(constructor: Call | undefined): Traits;
  /** Reads a method call on one of its routers. Returns the router that the call yields, if any. */
  onCall(routing: Routing, router: Router, call: Call, result: Opaque): Router | undefined | void;
}

/** `GET` for `http.MethodGet`, `echo.GET` and `"get"`. Undefined when it is known only at run time. */
export function methodName(value: Value): string | undefined {
  if (value.kind === "literal") return String(value.value).toUpperCase();
  if (value.kind !== "opaque" || value.module === undefined) return undefined;
  return /^(?:Method(?=[A-Z][a-z]+$)|(?=[A-Z]+$))(\w+)$/.exec(value.path)?.[1]?.toUpperCase();
}
