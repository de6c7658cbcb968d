// Runs the body of a function, or yields an opaque result in its place.
import type { FunctionDeclaration } from "../tree.js";
import { evaluate } from "./expressions.js";
import { inferTypeArguments } from "./generics.js";
import { superOf } from "./instances.js";
import type { Machine } from "./machine.js";
import { setMember, withResultTypes, withType } from "./members.js";
import type { Scope } from "./scope.js";
import { bind, orDefault, run } from "./statements.js";
import { trimmedDefault } from "./string-methods.js";
import {
  UNDEFINED,
  either,
  list,
  opaque,
  type Call,
  type CallSite,
  type FunctionValue,
  type Typed,
  type Value,
} from "./value.js";

export const MAX_DEPTH = 32;
const NO_NAMES: ReadonlyMap<string, Value> = new Map();

export function callOf(
  machine: Machine,
  callee: Value,
  args: Value[],
  site: CallSite,
  details: Partial<Call> = {},
): Call {
  const name = callee.kind === "opaque" ? callee.name : "declaration" in callee ? callee.declaration.name : "?";
  // Written out, since spreading here took a sixth of a large run.
  return {
    node: site.node,
    context: site.context,
    line: site.line,
    callee,
    receiver: details.receiver,
    name: details.name ?? name,
    args,
    named: details.named ?? NO_NAMES,
    typeArgs: details.typeArgs ?? [],
    isNew: details.isNew ?? false,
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
  for (const value of [call.receiver, ...call.args]) loseTrack(value);
  const result = opaque(call.name, {
    path: `${from?.path ?? call.name}()`,
    module: from?.module,
    call,
    type,
    fallback: trimmedDefault(call),
  });
  return machine.options.onCall?.(call, result) ?? result;
}

function callScope(machine: Machine, callee: FunctionValue, call: Call): Scope {
  const scope = callee.scope.child(callee.declaration);
  const inferred = inferTypeArguments(machine, callee, call);
  if (inferred.size > 0) scope.typeArguments = new Map([...(scope.typeArguments ?? []), ...inferred]);
  // `new(T)` names a type where a value stands.
  for (const [name, ref] of inferred)
    scope.slots.define(name, opaque("type", { type: { ref, context: scope.context } }));
  return scope;
}

function enterBody(machine: Machine, { declaration, self }: FunctionValue, call: Call, scope: Scope): Value {
  if (self && !declaration.modifiers.includes("arrow")) scope.slots.define(declaration.receiver?.name ?? "this", self);
  if (self && declaration.owner && !declaration.modifiers.includes("arrow"))
    scope.slots.define("super", () => superOf(machine, self, declaration));

  for (const [index, parameter] of declaration.parameters.entries()) {
    const { name, target, rest, type: ref, defaultValue, modifiers } = parameter;
    const extraNames = (): [string, Value][] =>
      [...call.named].filter(([key]) => !declaration.parameters.some((parameter) => parameter.name === key));
    const given =
      rest === "positional"
        ? list(call.args.slice(index))
        : rest === "named"
          ? machine.object(extraNames(), call.named.has("**"))
          : (call.named.get(name) ?? call.args[index] ?? UNDEFINED);
    const value = withType(
      defaultValue ? orDefault(given, () => evaluate(machine, defaultValue, scope)) : given,
      ref && scope.typed(ref),
    );
    if (ref) machine.options.onTyped?.(value, scope.typed(ref));
    if (defaultValue) machine.options.onTest?.(given);
    machine.line = parameter.line;
    bind(machine, target, value, scope, "declare");
    const isProperty =
      declaration.modifiers.includes("primary") || (declaration.name === "constructor" && modifiers.length > 0);
    if (self && isProperty) setMember(machine, self, name, value);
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
  for (const frame of machine.stack) if (frame.callee === declaration) recursions++;
  // A wrapper that takes a callback is entered again for each callback nested in that.
  const allowed = declaration.name === "" || call.args.some(({ kind }) => kind === "function") ? 8 : 2;
  if (recursions > allowed || machine.stack.length >= MAX_DEPTH || machine.isExhausted) {
    machine.abandoned.push(call);
    return opaqueResult(machine, call, type);
  }
  const { stack, mayHaveReturned } = machine;
  machine.entered.add(declaration);
  machine.stack = [...stack, { node: call.node, context: call.context, line: call.line, callee: declaration }];
  try {
    const result = enterBody(machine, callee, call, scope);
    if (type) machine.options.onTyped?.(result, type);
    return declaration.file.language === "go" ? withResultTypes(result, type) : withType(result, type);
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
