import {
  nonNullable,
  typeText,
  type Call,
  type FunctionDeclaration,
  type FunctionValue,
  type TypeRef,
  type Value,
} from "@x/syntax";
import type { Signature } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import type { Tracer } from "../trace.js";
import { wrappedBy } from "./handlers.js";
import { holds } from "./library.js";
import { Requests } from "./requests.js";
import { Responses } from "./responses.js";
import { roleFinder } from "./roles.js";
import { withSwagTypes } from "./swag.js";

const MAX_CALL_DEPTH = 10;
const HELPER_LENGTH = 1500;

const isVague = (type: TypeRef | undefined): boolean =>
  type !== undefined && /\bany\b|\bgin\.H\b|\becho\.Map\b/.test(typeText(type));

/** A method such as `reply.WithMessage(m)`. Its declared result would lose what the `any` field was filled with. */
function passesEnvelopeOn(self: Value | undefined, returnType: TypeRef | undefined): boolean {
  const struct = self?.kind === "object" ? self.instanceOf?.declaration : undefined;
  if (!struct || !returnType || typeText(nonNullable(returnType)) !== struct.name) return false;
  return struct.fields.some(({ type }) => isVague(type));
}

/** A helper that takes an error, and nothing that could be a result. These are most of the calls in a handler. */
function sendsOnlyErrors({ parameters, returnType }: FunctionDeclaration): boolean {
  const types = parameters.map(({ type }) => (type ? typeText(type) : ""));
  const isPlain = (type: string): boolean =>
    /^(error|string|int|bool|\w+\.(Context|Request|ResponseWriter)\??)$/.test(type);
  return types.includes("error") && types.every(isPlain) && (!returnType || typeText(returnType) === "error");
}

/** Runs a handler, and the helpers that it hands the exchange to, to see what it binds and sends. */
export function signatureOf(scan: Scan, tracer: Tracer, handler: FunctionValue, methods: string[]): Signature {
  const { evaluator } = tracer;
  const roleOf = roleFinder(scan.project);
  const hasBody = methods.some((method) => method !== "GET" && method !== "HEAD");
  const requests = new Requests(scan, roleOf, hasBody);
  const responses = new Responses(scan, roleOf, evaluator);
  const hasRole = (value: Value | undefined): boolean => holds(value, (part) => roleOf(part) !== undefined);

  // Any other function yields its declared type, which says all that its body could.
  const enter = ({ declaration, scope, self }: FunctionValue, { args, callers }: Call): boolean => {
    const { text, returnType, parameters } = declaration;
    if (callers.length > MAX_CALL_DEPTH) return false;
    if (sendsOnlyErrors(declaration)) return false;
    if (scope.context.kind === "function" || args.some(hasRole)) return true;
    if (hasRole(self) && !returnType) return true;
    const shapesBody =
      isVague(returnType) ||
      passesEnvelopeOn(self, returnType) ||
      (returnType && parameters.some(({ type }) => isVague(type)));
    const isShortHelper =
      hasRole(self) || shapesBody || /\bHandler(Func)?\??$/.test(returnType ? typeText(returnType) : "");
    return isShortHelper && text.length <= HELPER_LENGTH;
  };

  /** Middleware calls the next handler as a method, or through a library's wrapper. */
  const handOn = (next: Value | undefined, call: Call): void => {
    if (next?.kind === "function" && call.callers.length <= MAX_CALL_DEPTH) evaluator.call(next, call.args);
    else if (next?.kind === "opaque" && next.call) handOn(wrappedBy(next.call)[0], call);
  };

  tracer.watch(handler, [], {
    enter,
    onCall(call) {
      if (call.callee.kind === "function") return;
      if (call.name === "ServeHTTP") handOn(call.receiver, call);
      else if (call.callee.kind === "opaque" && call.callee.call && call.args.some(hasRole)) handOn(call.callee, call);
      requests.onCall(call);
      responses.onCall(call);
    },
  });
  const seen = { request: requests.body, response: responses.type(), parameters: requests.parameters };
  return withSwagTypes(scan, handler.declaration, seen);
}
