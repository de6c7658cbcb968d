import { memoizeWeakly } from "@x/core/collections";
import {
  alternatives,
  opaque,
  summaryOf,
  typeText,
  type Call,
  type FunctionValue,
  type ObjectValue,
  type Opaque,
  type Value,
} from "@x/syntax";
import { EMPTY, UNKNOWN, listOf, unionOf, withoutNull, type WireType } from "../../dto/wire-type.js";
import { placeOf } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import { onUnknownWrite, openMaps } from "../escapes.js";
import { subclassFinder } from "../subclasses.js";
import type { Listeners, Tracer } from "../trace.js";
import { argument } from "./dialect.js";
import { queryResult } from "./queries.js";

const MAX_CALL_DEPTH = 4;
/** In statements and expressions. */
const MAX_HELPER_SIZE = 400;
const CARRIES_JSON = /^(jsonify|make_response|jsonable_encoder|\w*JSONResponse)$/;

/** Methods that keep or look at what they are given. */
const ONLY_READS = /^(append|add|get|put|set|debug|info|warning|error)$/;

const isDictionary = (value: Value): value is ObjectValue => value.kind === "object" && !value.instanceOf;

const subclassFinderOf = memoizeWeakly((scan: Scan) => subclassFinder(scan, ".py"));

/** Whether a method that is called on a value of a declared type may be a subclass's. */
function mayBeOverridden(scan: Scan, { declaration: { owner, name }, self }: FunctionValue): boolean {
  const subclassesOf = subclassFinderOf(scan);
  const below = new Set(owner && self?.kind === "opaque" ? subclassesOf(owner) : []);
  for (const type of below) for (const subclass of subclassesOf(type)) below.add(subclass);
  return [...below].some(({ methods }) => methods.some((method) => method.name === name));
}

/** No response model stands between such a value and the client, so a subclass is sent with all its fields. */
function mayBeSubclass(scan: Scan, value: Value): boolean {
  const type = value.kind === "opaque" ? value.type : undefined;
  const declaration = type && scan.project.resolveType(type.ref, type.context);
  return declaration !== undefined && subclassFinderOf(scan)(declaration).length > 0;
}

/** Code that is not run may add keys to the dictionaries that it is given. */
export function openChanged({ callee, name, receiver, args, named }: Call): void {
  const isUnknown = callee.kind === "opaque" && callee.module === undefined && callee.parent?.kind === "opaque";
  if (callee.kind === "function" || (isUnknown && !ONLY_READS.test(name))) openMaps([...args, ...named.values()]);
  if (receiver && /^(setdefault|update)$/.test(name)) {
    openMaps([receiver]);
    onUnknownWrite(receiver);
  }
}

/** So may any other request, to those that were there before the handler ran. */
function openShared(returned: Value, since: number): void {
  const values = new Set([returned]);
  for (const value of values) {
    if (isDictionary(value) && value.slots.born < since) value.open = true;
    const parts =
      value.kind === "list"
        ? value.items
        : value.kind === "choice"
          ? value.options
          : isDictionary(value)
            ? value.slots.known()
            : [];
    const call = value.kind === "opaque" && CARRIES_JSON.test(value.name) ? value.call : undefined;
    for (const part of call ? [...call.args, ...call.named.values()] : parts) values.add(part);
  }
}

/** Runs a handler with unknown arguments, and returns its result. A helper with a model for a result type is not run. */
export function watchHandler(
  scan: Scan,
  tracer: Tracer,
  handler: FunctionValue,
  onCall?: (call: Call) => void,
  onRead?: (value: Opaque) => void,
): Value {
  const since = tracer.evaluator.object({}).slots.born;
  const listeners: Listeners = {
    enter(callee, { callers }) {
      const { declaration } = callee;
      return (
        callers.length <= MAX_CALL_DEPTH &&
        (declaration.returnType?.kind !== "named" ||
          /\b([dD]ict|Any|(JSON)?Response)\b/.test(typeText(declaration.returnType))) &&
        summaryOf(declaration).size <= MAX_HELPER_SIZE &&
        !mayBeOverridden(scan, callee)
      );
    },
    onCall(call) {
      onCall?.(call);
      openChanged(call);
      return queryResult(call);
    },
    onRead,
    onWrite: onUnknownWrite,
  };
  const returned = tracer.evaluator.serving(() => tracer.watch(handler, [], listeners));
  openShared(returned, since);
  return returned;
}

/** Undefined when it is not a known status. */
export function statusOf(value: Value | undefined): number | undefined {
  if (value?.kind === "literal") return typeof value.value === "number" ? value.value : undefined;
  if (value?.kind !== "opaque") return undefined;
  if (!value.path.includes("HTTPStatus.")) return Number(/^HTTP_(\d+)/.exec(value.name)?.[1]) || undefined;
  return value.name === "NO_CONTENT" ? 204 : /^(OK|CREATED|ACCEPTED)$/.test(value.name) ? 200 : 400;
}

/** The type of the body that a handler's result stands for. Error responses and redirects are left out. */
export function returnedType(scan: Scan, returned: Value, { declaration }: FunctionValue): WireType {
  const place = placeOf({ context: declaration, line: declaration.line });

  const bodies = (value: Value, given?: number): WireType[] =>
    alternatives(value).flatMap((option): WireType[] => {
      const call = option.kind === "opaque" ? option.call : undefined;
      const members = option.kind === "opaque" ? option.members : undefined;
      const status = given ?? statusOf(members?.get("status_code") ?? (call && argument(call, "status_code")));
      if (status === 204) return [EMPTY];
      if ((status ?? 200) >= 300 || /^(abort|redirect|RedirectResponse)$/.test(call?.name ?? "")) return [];
      if (option.kind === "literal" && option.value === undefined) return [];
      // Flask's `body, status`.
      const [first, second] = option.kind === "list" ? option.items : [];
      if (first && second && statusOf(first) === undefined && (statusOf(second) ?? 0) >= 100)
        return bodies(first, statusOf(second));
      if (first && second && second.kind === "opaque") return [UNKNOWN];
      if (call?.name === "jsonify" && call.args.length > 1) return [listOf()];
      if (call && CARRIES_JSON.test(call.name)) {
        const keywords =
          call.named.size > 0 && !call.named.has("**")
            ? scan.constants.object(Object.fromEntries(call.named))
            : opaque();
        return bodies(argument(call, "content", 0) ?? keywords, status ?? statusOf(call.args[1]));
      }
      const type = withoutNull(scan.types.ofValue(option, place));
      if (type.kind === "shape" && mayBeSubclass(scan, option))
        return [{ ...type, body: () => ({ ...type.body(), open: true }) }];
      // A string is sent as a page, not as JSON.
      return [type.kind === "library" || type.kind === "scalar" ? UNKNOWN : type];
    });
  return unionOf(bodies(returned));
}
