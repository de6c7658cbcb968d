import type { Definition } from "../resolve/definition.js";
import type { CallExpression, Context, FunctionDeclaration, Primitive, TypeDeclaration, TypeRef } from "../tree.js";
import type { Scope, Slots } from "./scope.js";

/** A type, and the place from which its names resolve. */
export interface Typed {
  ref: TypeRef;
  context: Context;
}

/** The top-level variable that first held a value. */
export interface Holder {
  name: string;
  context: Context;
  line: number;
}

/**
 * A value that the source does not give: a library's, or one known only at run time. It remembers how it was made, so a
 * chain such as `text("id").notNull()` can be read back. Its identity is stable, so it can key a `Map`.
 */
export interface Opaque {
  kind: "opaque";
  /** How it was reached from `module`, or else from a global or parameter, as in `Router().route()`. */
  path: string;
  /** The last name in `path`. */
  name: string;
  /** The library that it stems from, as imported. */
  module?: string;
  /** The value that it is a member of. */
  parent?: Value;
  /** The call that returned it. */
  call?: Call;
  type?: Typed;
  /** What it is unless set at run time, as in `process.env.PREFIX ?? "/api"`. */
  fallback?: Value;
  holder?: Holder;
  /** The test that it is the result of, as in `!ok` and `status === 404`. */
  operation?: { operator: string; operands: Value[] };
  /** It is known to count as true, as an object and `x || 1` do. */
  isTruthy?: boolean;
  /** Members that were read or assigned. */
  members?: Slots;
}

export interface ObjectValue {
  kind: "object";
  slots: Slots;
  /** Whether it may have members beyond `slots`. */
  open: boolean;
  /** What was spread into it, as far as that made it open. */
  spreads?: Opaque[];
  /** A Go struct whose every write has been seen, so that a string that was left out is still empty. */
  isZeroed?: boolean;
  /** It is a component's state, which a template may have changed unseen. */
  isState?: boolean;
  /** The class or struct that it is an instance of. */
  instanceOf?: TypeValue;
  /** What the constructor of a library base class returned. */
  base?: Value;
  holder?: Holder;
  type?: Typed;
}

export interface ListValue {
  kind: "list";
  items: Value[];
  /** Whether it may have items beyond `items`. */
  open: boolean;
  /** Its items stand for all that it may hold, in any number, as in the result of `rows.map(…)`. */
  isSample?: boolean;
  type?: Typed;
}

export interface FunctionValue {
  kind: "function";
  declaration: FunctionDeclaration;
  scope: Scope;
  /** Its `this`. */
  self?: Value;
  /** The declared type of a variable or field that holds it. */
  type?: Typed;
  members?: Slots;
}

export interface TypeValue {
  kind: "type";
  declaration: TypeDeclaration;
  scope: Scope;
  members?: Slots;
}

export type Value =
  | { kind: "literal"; value: Primitive }
  /** A string with holes. */
  | { kind: "text"; parts: (string | Value)[] }
  | { kind: "regex"; source: string; flags: string }
  | ListValue
  | ObjectValue
  | FunctionValue
  | TypeValue
  | { kind: "module"; definition: Extract<Definition, { kind: "module" }> }
  /** One of several. With `test`, there are two, for true and false; choices that share a `test` go the same way. */
  | { kind: "choice"; options: Value[]; test?: Value }
  | Opaque;

export interface CallSite {
  /** Absent when the call is not written in the source, as with a Python decorator or an explored function. */
  node?: CallExpression;
  context: Context;
  line: number;
}

export interface Call extends CallSite {
  callee: Value;
  /** The `x` of `x.name()`. */
  receiver?: Value;
  name: string;
  /** A C# initializer or the body of a Go literal is the last one. */
  args: Value[];
  named: ReadonlyMap<string, Value>;
  typeArgs: TypeRef[];
  isNew: boolean;
  /** Whether it is a statement by itself, so that nothing takes its result. */
  isDiscarded?: boolean;
  /** The calls that led here, outermost first. */
  callers: readonly CallSite[];
}

/** More possibilities than this say nothing useful, and would multiply without end. */
const MAX_OPTIONS = 32;

export const UNDEFINED: Value = { kind: "literal", value: undefined };

export function constant(value: Primitive): Value {
  return { kind: "literal", value };
}

/** A list that doubles a few dozen times would fill the memory. Beyond this length its items are unknown. */
const MAX_ITEMS = 20_000;

export function list(items: Value[], open: boolean = false): ListValue {
  return items.length > MAX_ITEMS
    ? { kind: "list", items: items.slice(0, MAX_ITEMS), open: true }
    : { kind: "list", items, open };
}

/** Adds to a list in place. */
export function extend(target: ListValue, added: readonly Value[]): ListValue {
  const room = MAX_ITEMS - target.items.length;
  target.open ||= added.length > room;
  for (const item of added.slice(0, room)) target.items.push(item);
  return target;
}

const NO_DETAILS: Partial<Opaque> = {};

/** Every member is written out, so that all opaque values have one shape, which V8 reads fastest. */
export function opaque(name: string = "?", details: Partial<Opaque> = NO_DETAILS): Opaque {
  const value: Opaque = {
    kind: "opaque",
    name,
    path: name,
    module: undefined,
    parent: undefined,
    call: undefined,
    type: undefined,
    fallback: undefined,
    holder: undefined,
    operation: undefined,
    isTruthy: undefined,
    members: undefined,
  };
  return details === NO_DETAILS ? value : Object.assign(value, details);
}

export function isNullish(value: Value): boolean {
  return value.kind === "literal" && (value.value === null || value.value === undefined);
}

export function isFunction(value: Value): boolean {
  return value.kind === "function";
}

/** Every value that it may be, with no choice among them. */
export function alternatives(value: Value): Value[] {
  if (value.kind !== "choice") return [value];
  return addOptions(value.options, []);
}

function addOptions(options: readonly Value[], found: Value[]): Value[] {
  for (let index = 0; index < options.length; index++) {
    const option = options[index] as Value;
    if (option.kind === "choice") addOptions(option.options, found);
    else if (!found.includes(option)) found.push(option);
  }
  return found;
}

/** Notes that code takes members of an unknown value without naming them: by a spread, a loop or a computed key. */
export function noteEnumerated(value: Value): void {
  for (const option of alternatives(value))
    if (option.kind === "opaque" && option.members) option.members.isEnumerated = true;
}

function optionCount(options: readonly Value[]): number {
  let count = 0;
  for (let index = 0; index < options.length; index++) {
    const option = options[index] as Value;
    count += option.kind === "choice" ? optionCount(option.options) : 1;
  }
  return count;
}

const MAX_SHARED_START = 1000;

function firstPartOf(value: Value): string | Value {
  if (value.kind === "choice") return firstPartOf(value.options[0] ?? UNDEFINED);
  return value.kind === "text" ? (value.parts[0] ?? "") : value.kind === "literal" ? String(value.value) : value;
}

/** What is left of too many possible strings: the start that they share, then a hole. */
function sharedStart(options: Value[]): Value {
  // Most often they are no strings at all.
  const head = firstPartOf(options[0] ?? UNDEFINED);
  const startsAlike = (option: Value): boolean =>
    option.kind === "choice"
      ? option.options.every(startsAlike)
      : typeof head === "string"
        ? typeof firstPartOf(option) === "string"
        : firstPartOf(option) === head;
  if (!options.every(startsAlike)) return opaque();
  const parts = options
    .flatMap(alternatives)
    .map((option) => (option.kind === "text" ? option.parts : [firstPartOf(option)]));
  const [first = []] = parts;
  let whole = 0;
  while (whole < first.length && parts.every((optionParts) => optionParts[whole] === first[whole])) whole++;
  const next = parts.map((optionParts) =>
    typeof optionParts[whole] === "string" ? (optionParts[whole] as string) : "",
  );
  const [longest = ""] = next;
  let length = 0;
  while (length < Math.min(longest.length, MAX_SHARED_START) && next.every((text) => text[length] === longest[length]))
    length++;
  const start = longest.slice(0, length);
  return whole === 0 && start === "" ? opaque() : { kind: "text", parts: [...first.slice(0, whole), start, opaque()] };
}

function withoutRepeats(values: Value[]): Value[] {
  if (values.length === 2) {
    const [first, second] = values as [Value, Value];
    const isSame =
      first === second || (first.kind === "literal" && second.kind === "literal" && first.value === second.value);
    return isSame ? [first] : [first, second];
  }
  const seen = new Set<Value | Primitive>();
  const options: Value[] = [];
  for (const value of values) {
    if (seen.add(value.kind === "literal" ? value.value : value).size > options.length) options.push(value);
  }
  return options;
}

export function either(values: Value[], test?: Value): Value {
  const options = values.length < 2 ? values : withoutRepeats(values);
  if (options.length < 2) return options[0] ?? UNDEFINED;
  if (optionCount(options) > MAX_OPTIONS) return sharedStart(options);
  return { kind: "choice", options, test: options.length === values.length ? test : undefined };
}

/** Applies `transform` to each thing that the value may be. */
export function mapOptions(value: Value, transform: (option: Value) => Value): Value {
  if (value.kind !== "choice") return transform(value);
  const { options } = value;
  const results: Value[] = [];
  for (let index = 0; index < options.length; index++) results.push(mapOptions(options[index] as Value, transform));
  return either(results, value.test);
}

/** Whether it counts as true, or undefined when that is not known. */
export function truthOf(value: Value): boolean | undefined {
  if (value.kind === "literal") return Boolean(value.value);
  if (value.kind === "text") return value.parts.some((part) => typeof part === "string" && part !== "") || undefined;
  if (value.kind === "opaque" && value.isTruthy) return true;
  // An empty list or dictionary is false in Python.
  if (
    value.kind === "opaque" ||
    (value.kind === "list" && value.items.length === 0) ||
    (value.kind === "object" && !value.instanceOf && value.slots.size === 0)
  )
    return undefined;
  if (value.kind !== "choice") return true;
  let truth: boolean | undefined;
  for (const option of value.options) {
    const next = truthOf(option);
    if (next === undefined || next === !(truth ?? next)) return undefined;
    truth = next;
  }
  return truth;
}

/** The calls that built a value, first to last: three for `text("id").notNull().unique()`. */
export function callChain(value: Value | undefined): Call[] {
  const chain: Call[] = [];
  for (
    let link = value;
    link?.kind === "opaque";
    link = link.call ? (link.call.receiver ?? link.call.callee) : link.parent
  ) {
    if (link.call) chain.unshift(link.call);
  }
  return chain;
}
