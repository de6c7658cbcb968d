// Finds what stands behind the value that a route is given: handlers come wrapped in conversions, factories and middleware.
import {
  alternatives,
  summaryOf,
  typeText,
  visit,
  type Call,
  type FunctionDeclaration,
  type FunctionValue,
  type Value,
} from "@x/syntax";
import type { Tracer } from "../trace.js";

const MAX_WRAPPERS = 8;

/** The name by which a handler is known: that of the function inside its wrappers, or of the factory that made it. */
export function handlerName(handler: FunctionValue, route: Call, depth: number = 0): string | undefined {
  const { declaration, scope, self } = handler;
  if (depth > MAX_WRAPPERS) return undefined;
  if (self?.kind === "function") return handlerName(self, route, depth + 1);
  if (declaration.name === "ServeHTTP" && self?.kind === "object") return self.instanceOf?.declaration.name;
  if (declaration.name !== "") return declaration.name;
  const factory = scope.context;
  if (factory.kind !== "function" || [route, ...route.callers].some(({ context }) => context === factory))
    return undefined;
  const wrapped = factory.parameters
    .flatMap(({ name }) => scope.owner(name)?.slots.get(name) ?? [])
    .map((value) => (value.kind === "opaque" && value.call?.name === "HandlerFunc" ? value.call.args[0] : value))
    .find((value) => value?.kind === "function" && value.declaration.parameters.length > 0);
  return wrapped?.kind === "function" ? handlerName(wrapped, route, depth + 1) : factory.name;
}

/** What a wrapper was given that may be a handler. Middleware follows the handler, so the first one counts. */
export function wrappedBy({ args }: Call): Value[] {
  return args.filter(({ kind }) => kind !== "literal" && kind !== "text");
}

function hasClosure({ body = [] }: FunctionDeclaration): boolean {
  let found = false;
  visit(body, ({ kind }) => !(found ||= kind === "function"));
  return found;
}

/** The function that serves requests for a value. Factories that the trace left alone are run now. */
export function handlerFunction(
  tracer: Tracer,
  value: Value | undefined,
  depth: number = 0,
): FunctionValue | undefined {
  if (!value || depth > MAX_WRAPPERS) return undefined;
  const firstOf = (values: Value[]): FunctionValue | undefined =>
    values.reduce<FunctionValue | undefined>(
      (found, candidate) => found ?? handlerFunction(tracer, candidate, depth + 1),
      undefined,
    );
  if (value.kind === "choice") return firstOf(alternatives(value));
  if (value.kind !== "object" && value.kind !== "opaque" && value.kind !== "function") return undefined;
  const serve = tracer.evaluator.member(value, "ServeHTTP");
  if (serve.kind === "function" && serve.declaration.body) return serve;
  if (value.kind === "function") return value;
  const call = value.kind === "opaque" ? value.call : undefined;
  if (!call) return undefined;
  if (call.callee.kind !== "function" || !call.callee.declaration.body) return firstOf(wrappedBy(call));
  const enter = ({ declaration }: FunctionValue): boolean => hasClosure(declaration);
  return firstOf([tracer.watch(call.callee, call.args, { enter })]);
}

/** The handler that a middleware of the form `func(next http.Handler) http.Handler` returns. Any other is its own handler. */
export function innermost(tracer: Tracer, middleware: FunctionValue): FunctionValue {
  const { returnType } = middleware.declaration;
  if (!returnType || !/\bHandler(Func)?$/.test(typeText(returnType))) return middleware;
  return handlerFunction(tracer, tracer.watch(middleware, [], { enter: () => false })) ?? middleware;
}

/** The values that a middleware hands the request on to. */
export function nextHandlers(tracer: Tracer, middleware: FunctionValue): Value[] {
  if (!summaryOf(middleware.declaration).names.has("ServeHTTP")) return [];
  const next: Value[] = [];
  tracer.watch(middleware, [], {
    enter: ({ declaration, self }) => {
      if (declaration.name === "ServeHTTP" && self) next.push(self);
      return false;
    },
    onCall: ({ name, receiver }) => {
      if (name === "ServeHTTP" && receiver) next.push(receiver);
    },
  });
  return [...new Set(next)];
}
