import type { FunctionValue, TypeValue, Value } from "@x/syntax";
import type { Scan } from "../../scan.js";
import type { Tracer } from "../trace.js";
import { methodNames } from "./dialect.js";

export interface View {
  methods: string[];
  name?: string;
  handler?: FunctionValue;
}

const VERBS = ["get", "post", "put", "patch", "delete", "head", "options"];

/** The class behind `Class.as_view(...)`, which decorators such as `login_required(view)` may wrap. */
function unwrap(view: Value | undefined): Value | undefined {
  const call = view?.kind === "opaque" ? view.call : undefined;
  if (!call) return view;
  return call.name === "as_view" ? call.receiver : unwrap(call.args[0]);
}

function classViews(scan: Scan, { evaluator }: Tracer, type: TypeValue, given: string[] | undefined): View[] {
  const { declaration } = type;
  const declares = (name: string): boolean => scan.project.memberOf(declaration, name) !== undefined;
  const viewOf = (method: string, methods: string[]): View => {
    const handler = evaluator.member(evaluator.instance(declaration), method);
    return {
      methods,
      name: `${declaration.name}.${method}`,
      handler: handler.kind === "function" ? handler : undefined,
    };
  };
  const allowed = given ?? (declares("methods") ? methodNames(evaluator.member(type, "methods")) : undefined);
  const verbs = VERBS.filter(declares);
  if (verbs.length === 0)
    return [viewOf("dispatch_request", allowed ?? [declares("dispatch_request") ? "GET" : "ANY"])];
  return verbs
    .filter((verb) => !allowed || allowed.includes("ANY") || allowed.includes(verb.toUpperCase()))
    .map((verb) => viewOf(verb, [verb.toUpperCase()]));
}

/** The handlers of a rule. A function takes GET unless methods are `given`; a class takes those that it defines. */
export function viewsOf(scan: Scan, tracer: Tracer, value: Value | undefined, given: string[] | undefined): View[] {
  const view = unwrap(value);
  if (view?.kind === "type") return classViews(scan, tracer, view, given);
  if (view?.kind === "function") return [{ methods: given ?? ["GET"], name: view.declaration.name, handler: view }];
  // A view that was not found may be a class with any methods.
  return [{ methods: given ?? [view ? "ANY" : "GET"] }];
}
