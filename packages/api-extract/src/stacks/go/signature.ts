import {
  nonNullable,
  summaryOf,
  typeText,
  type Call,
  type FunctionDeclaration,
  type FunctionValue,
  type TypeRef,
  type Value,
} from "@x/syntax";
import { MAP_TYPE } from "../../dto/go/library.js";
import type { Signature } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { onUnknownWrite, openMaps } from "../escapes.js";
import type { Listeners, Tracer } from "../trace.js";
import { handlerFunction } from "./handlers.js";
import { holds } from "./library.js";
import { Requests } from "./requests.js";
import { Responses, outcomeOf } from "./responses.js";
import { roleFinder } from "./roles.js";
import { withSwagTypes } from "./swag.js";

const MAX_CALL_DEPTH = 10;
/** In statements and expressions. */
const MAX_HELPER_SIZE = 350;
/** The size of all the calls that are run for one handler. Some hand their context to half of the program. */
const MAX_TOTAL_SIZE = 6000;

const isVague = (type: TypeRef | undefined): boolean =>
  type !== undefined && /\bany\b|\bgin\.H\b|\b(echo|fiber)\.Map\b/.test(typeText(type));

/** A method such as `reply.WithMessage(m)`. Its declared result would lose what the `any` field was filled with. */
function passesEnvelopeOn(self: Value | undefined, returnType: TypeRef | undefined): boolean {
  const struct = self?.kind === "object" ? self.instanceOf?.declaration : undefined;
  if (!struct || !returnType || typeText(nonNullable(returnType)) !== struct.name) return false;
  return struct.fields.some(({ type }) => isVague(type));
}

/** A helper that takes an error or the status of one, and nothing that could be a result. These are most of the calls in a handler. */
function sendsOnlyErrors({ parameters, returnType }: FunctionDeclaration, { args }: Call): boolean {
  const types = parameters.map(({ type }) => (type ? typeText(type) : ""));
  const isPlain = (type: string): boolean =>
    /^(error|string|int|bool|\w+\.(Context|Ctx|Request|ResponseWriter)\??)$/.test(type);
  const isStatus = (arg: Value): boolean => arg.kind === "opaque" && outcomeOf(arg) === "failure";
  const takesError = types.includes("error") || args.some(isStatus);
  return takesError && types.every(isPlain) && (!returnType || typeText(returnType) === "error");
}

/** A function that is held in a variable or a field, or a library's that binds or pages a request in its own way. */
function isUnknownCallee({ callee, name }: Call): boolean {
  const module = callee.kind === "opaque" ? callee.module : undefined;
  return module === undefined
    ? !/^(next|Next|ServeHTTP|WithContext)$/.test(name)
    : module.includes(".") && /Query|Bind|Pag/.test(name);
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
  const matters = ({ declaration, scope, self }: FunctionValue, call: Call): boolean => {
    const { args, callers } = call;
    const { returnType, parameters } = declaration;
    if (callers.length > MAX_CALL_DEPTH) return false;
    if (sendsOnlyErrors(declaration, call)) return false;
    if (scope.context.kind === "function" || args.some(hasRole)) return true;
    if (hasRole(self) && !returnType) return true;
    const shapesBody =
      isVague(returnType) ||
      passesEnvelopeOn(self, returnType) ||
      (returnType && parameters.some(({ type }) => isVague(type)));
    const isShortHelper =
      hasRole(self) || shapesBody || /\bHandler(Func)?\??$/.test(returnType ? typeText(returnType) : "");
    return isShortHelper && summaryOf(declaration).size <= MAX_HELPER_SIZE;
  };

  let allowance = MAX_TOTAL_SIZE;
  const enter = (callee: FunctionValue, call: Call): boolean => {
    if (allowance < 0 || !matters(callee, call)) return false;
    allowance -= summaryOf(callee.declaration).size;
    return true;
  };

  /** Middleware calls the next handler as a method, or through a library's wrapper. */
  const handOn = (next: Value | undefined, call: Call): void => {
    // A middleware that is run alone has a parameter there.
    if (next?.kind === "opaque" && !next.call && !next.parent) return;
    const served = call.callers.length <= MAX_CALL_DEPTH ? handlerFunction(tracer, next) : undefined;
    if (served) evaluator.call(served, call.args);
    else {
      requests.handOver();
      responses.isHandedOver = true;
    }
  };

  /** A function of the project that is not run may read the request, answer it, or add to the maps that it is given. */
  const onSkipped = ({ parameters }: FunctionDeclaration, { args }: Call): void => {
    for (const [index, arg] of args.entries()) {
      const type = parameters[index]?.type;
      const role = type && typeText(type) === "context.Context" ? undefined : roleOf(arg);
      if (role !== undefined && role !== "writer") requests.handOver();
      if (role === "writer" || role === "context") responses.isHandedOver = true;
    }
    openMaps(args);
  };

  const listeners: Listeners = {
    enter,
    onWrite: onUnknownWrite,
    onRead: (value) => requests.onRead(value),
    onCall(call, result) {
      const { callee, name, args, isNew } = call;
      if (callee.kind === "function") {
        requests.noteArguments(call);
        return sendsOnlyErrors(callee.declaration, call) ? undefined : onSkipped(callee.declaration, call);
      }
      // The literal of a library's map type stands for itself, so that what is assigned to it later is seen.
      if (isNew && MAP_TYPE.test(name)) return args.at(-1);
      if (name === "Copy" && args[0]?.kind === "object") args[0].open = true;
      if (name === "ServeHTTP") handOn(call.receiver, call);
      else if (callee.kind === "opaque" && callee.call && args.some(hasRole)) handOn(callee, call);
      else if (isUnknownCallee(call) && args.some((arg) => /^(context|request)$/.test(roleOf(arg) ?? "")))
        requests.handOver();
      requests.onCall(call, result);
      requests.noteArguments(call);
      responses.onCall(call);
      return undefined;
    },
  };
  evaluator.serving(() => tracer.watch(handler, [], listeners));
  return withSwagTypes(scan, handler.declaration, { ...requests.signature(), ...responses.signature() });
}
