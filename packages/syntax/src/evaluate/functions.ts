// Runs the body of a function, or yields an opaque result in its place.
import { fileOf } from "../query.js";
import type { FunctionDeclaration, Parameter } from "../tree.js";
import { inferTypeArguments } from "./generics.js";
import { superOf } from "./instances.js";
import type { Machine } from "./machine.js";
import { setMember, withResultTypes, withType } from "./members.js";
import type { Scope } from "./scope.js";
import { bind, orDefault } from "./binding.js";
import { run } from "./statements.js";
import { trimmedDefault } from "./string-methods.js";
import {
  UNDEFINED,
  either,
  isFunction,
  list,
  opaque,
  type Call,
  type CallSite,
  type FunctionValue,
  type Typed,
  type Value,
} from "./value.js";

export const MAX_DEPTH = 32;
const NO_TYPES: Call["typeArgs"] = [];
const NO_NAMES: ReadonlyMap<string, Value> = new Map();

export function callOf(machine: Machine, callee: Value, args: Value[], site: CallSite, details?: Partial<Call>): Call {
  const name =
    callee.kind === "opaque"
      ? callee.name
      : callee.kind === "function" || callee.kind === "type"
        ? callee.declaration.name
        : "?";
  // Written out, since spreading here takes a sixth of a large run.
  return {
    node: site.node,
    context: site.context,
    line: site.line,
    callee,
    receiver: details?.receiver,
    name: details?.name ?? name,
    args,
    named: details?.named ?? NO_NAMES,
    typeArgs: details?.typeArgs ?? NO_TYPES,
    isNew: details?.isNew ?? false,
    isDiscarded: false,
    callers: machine.stack,
  };
}

/** Code that is not followed may fill the structs that it is handed. */
function loseTrack(value: Value | undefined): void {
  if (value?.kind !== "object" || !value.isZeroed) return;
  value.isZeroed = false;
  value.slots.known().forEach(loseTrack);
}

/** The result of a call that is not followed, after `onCall` has had its say. */
export function opaqueResult(machine: Machine, call: Call, type?: Typed): Value {
  const from = call.callee.kind === "opaque" ? call.callee : undefined;
  if (fileOf(call.context).language === "go") [call.receiver, ...call.args].forEach(loseTrack);
  const result = opaque(call.name);
  result.path = `${from?.path ?? call.name}()`;
  result.module = from?.module;
  result.call = call;
  result.type = type;
  result.fallback = trimmedDefault(call);
  return machine.options.onCall?.(call, result) ?? result;
}

function callScope(machine: Machine, callee: FunctionValue, call: Call): Scope {
  const scope = callee.scope.child(callee.declaration);
  if (scope.language !== "go") return scope;
  const inferred = inferTypeArguments(machine, callee, call);
  if (inferred.size > 0) scope.typeArguments = new Map([...(scope.typeArguments ?? []), ...inferred]);
  // `new(T)` names a type where a value stands.
  for (const [name, ref] of inferred)
    scope.slots.define(name, opaque("type", { type: { ref, context: scope.context } }));
  return scope;
}

function givenTo(machine: Machine, { parameters }: FunctionDeclaration, index: number, { args, named }: Call): Value {
  const { name, rest } = parameters[index] as Parameter;
  if (rest === undefined) return named.get(name) ?? args[index] ?? UNDEFINED;
  if (rest === "positional") return list(args.slice(index));
  const extra = [...named].filter(([key]) => !parameters.some((parameter) => parameter.name === key));
  return machine.object(extra, named.has("**"));
}

function enterBody(machine: Machine, { declaration, self }: FunctionValue, call: Call, scope: Scope): Value {
  const { parameters, owner } = declaration;
  if (self && !declaration.modifiers.includes("arrow")) {
    scope.slots.define(declaration.receiver?.name ?? "this", self);
    if (owner) scope.slots.define("super", () => superOf(machine, self, declaration));
  }
  for (let index = 0; index < parameters.length; index++) {
    const { name, target, type: ref, defaultValue, modifiers, line } = parameters[index] as Parameter;
    const given = givenTo(machine, declaration, index, call);
    const type = ref && scope.typed(ref);
    const value = withType(defaultValue ? orDefault(machine, given, defaultValue, scope) : given, type);
    if (type) machine.options.onTyped?.(value, type);
    if (defaultValue) machine.options.onTest?.(given);
    machine.line = line;
    bind(machine, target, value, scope, "declare");
    const isProperty = declaration.name === "constructor" && modifiers.length > 0;
    if (self && (isProperty || declaration.modifiers.includes("primary"))) setMember(machine, self, name, value);
  }
  const returned: Value[] = [];
  run(machine, declaration.body ?? [], scope, returned);
  return either(returned);
}

/** Awaiting is dropped, so a promise has the type of its value. */
function resultType({ returnType }: FunctionDeclaration, scope: Scope): Typed | undefined {
  const ref = returnType?.kind === "named" && returnType.name === "Promise" ? returnType.args[0] : returnType;
  return ref && scope.typed(ref);
}

export function runFunction(machine: Machine, callee: FunctionValue, call: Call, force: boolean): Value {
  const { declaration } = callee;
  const scope = callScope(machine, callee, call);
  const type = resultType(declaration, scope);
  if (!declaration.body || (!force && machine.options.enter?.(callee, call) === false))
    return opaqueResult(machine, call, type);
  let recursions = 0;
  for (let index = 0; index < machine.stack.length; index++)
    if (machine.stack[index]?.callee === declaration) recursions++;
  // A wrapper that takes a callback is entered again for each callback nested in that.
  const isTooDeep = recursions > 2 && (recursions > 8 || !(declaration.name === "" || call.args.some(isFunction)));
  if (isTooDeep || machine.stack.length >= MAX_DEPTH || machine.isExhausted) {
    machine.abandoned.push(call);
    return opaqueResult(machine, call, type);
  }
  const { stack, mayHaveReturned } = machine;
  machine.entered.add(declaration);
  machine.stack = [...stack, { node: call.node, context: call.context, line: call.line, callee: declaration }];
  try {
    const result = enterBody(machine, callee, call, scope);
    if (type) machine.options.onTyped?.(result, type);
    machine.options.onReturn?.(callee, call, result);
    return scope.language === "go" ? withResultTypes(result, type) : withType(result, type);
  } finally {
    machine.stack = stack;
    machine.mayHaveReturned = mayHaveReturned;
  }
}

/** Runs a function whatever `enter` says. */
export function callFunction(machine: Machine, callee: FunctionValue, args: Value[]): Value {
  return runFunction(
    machine,
    callee,
    callOf(machine, callee, args, { context: callee.declaration, line: callee.declaration.line }),
    true,
  );
}

export function unknownArguments(declaration: FunctionDeclaration): Value[] {
  return declaration.parameters.map(({ name, type }) =>
    opaque(name || "?", { type: type && { ref: type, context: declaration } }),
  );
}
