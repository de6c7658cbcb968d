import type { Call, Opaque, Value } from "@x/syntax";
import type { Router } from "../../../routes/table.js";
import type { Routing } from "./routing.js";

/** Reads the calls of one trace. What a method returns takes the place of the call's result. */
export interface Listener {
  /** Sees each call that is not a method of a router, such as the one that makes a router. */
  onLibraryCall(call: Call, result: Opaque): Value | undefined;
  /** Sees each method call on one of its routers. */
  onRouterCall(router: Router, call: Call, result: Opaque): Value | undefined;
  /** Called when all the code has been traced. */
  onEnd?(): void;
}

/** One Node router library. They are traced together, since one program may mount each on any other. */
export interface Dialect {
  framework: string;
  /** The packages that it consists of. */
  module: RegExp;
  /** The methods that add routes or routers, besides those that are named after an HTTP method. */
  methods: readonly string[];
  /** The types of a router that is served at `/` unless it is mounted. */
  appTypes?: RegExp;
  /** The types of a router that may have any prefix. */
  routerTypes?: RegExp;
  /** The usual names of a handler's parameters, joined by a comma. They tell whose router an untyped parameter is. */
  handlerParameters?: RegExp;
  /** Whether the framework starts this file itself, and gives its function the application. */
  isStarted?(routing: Routing, file: string): boolean;
  listen(routing: Routing): Listener;
}

export const METHOD_NAMES: readonly string[] = ["get", "post", "put", "patch", "delete", "head", "options", "all"];

/** The HTTP method that a router's method adds a route for: `DELETE` for `del`. Undefined for any other method. */
export function methodOf(name: string): string | undefined {
  if (name === "all") return "ANY";
  return name === "del" ? "DELETE" : METHOD_NAMES.includes(name) ? name.toUpperCase() : undefined;
}
