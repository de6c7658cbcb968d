// Evaluates a call, and sends it to what it calls.
import { fileOf, nonNullable } from "../query.js";
import type { Argument, CallExpression, FunctionDeclaration, TypeRef } from "../tree.js";
import { callBuiltin } from "./builtins.js";
import { evaluate, evaluateItems, evaluateProperties } from "./expressions.js";
import { callOf, opaqueResult, runFunction } from "./functions.js";
import { withTypeArgument } from "./generics.js";
import { initialize, instantiate } from "./instances.js";
import type { Machine } from "./machine.js";
import { memberOf, withType } from "./members.js";
import { definitionValue, typeValue } from "./modules.js";
import { overloadFor } from "./overloads.js";
import type { Scope } from "./scope.js";
import {
  UNDEFINED,
  alternatives,
  either,
  isNullish,
  list,
  mapOptions,
  opaque,
  type Call,
  type CallSite,
  type TypeValue,
  type Typed,
  type Value,
} from "./value.js";

const STEPS_PER_CALL = 10;

/** A Go function that is converted to a named type gains the methods of that type, and a struct its tags. */
function converted(value: Value, { declaration }: TypeValue): Value {
  const type: Typed = { ref: { kind: "named", name: declaration.name, args: [] }, context: declaration };
  if (declaration.kind === "struct") return opaque(declaration.name, { type });
  return value.kind === "function" ? { ...value, type } : value;
}

/** In Python and Go a method that is passed around, as in `guarded(router.get)`, stays bound to its object. */
function boundReceiver({ callee, context }: Call): Value | undefined {
  if (callee.kind !== "opaque" || callee.call || (callee.parent?.kind !== "opaque" && callee.parent?.kind !== "object"))
    return undefined;
  const { language } = fileOf(context);
  const isModule = callee.parent.kind === "opaque" && callee.parent.path === "";
  return !isModule && (language === "python" || language === "go") ? callee.parent : undefined;
}

/** The call as it is when a choice goes one way. In `api[isNew ? "post" : "put"](isNew ? a : b)`, each method has its own URL. */
function asIf(call: Call, { options, test }: Extract<Value, { kind: "choice" }>, option: Value): Call {
  const goesAlong = (arg: Value): arg is Value & { kind: "choice" } => arg.kind === "choice" && arg.test === test;
  const index = test && call.args.some(goesAlong) ? options.indexOf(option) : -1;
  return index === -1
    ? { ...call }
    : { ...call, args: call.args.map((arg) => (goesAlong(arg) && arg.options[index]) || arg) };
}

function dispatchEach(machine: Machine, call: Call, choice: Extract<Value, { kind: "choice" }>): Value {
  const branches = choice.options.filter(isPresent).map((option) => () => {
    const one = asIf(call, choice, option);
    one.callee = option;
    if (option.kind === "opaque") one.name = option.name;
    return dispatch(machine, one);
  });
  return either(machine.journal.fork(branches));
}

function overloadOf(declaration: FunctionDeclaration, call: Call): FunctionDeclaration {
  if (!declaration.owner) return declaration;
  const namesakes = declaration.owner.methods.filter(({ name }) => name === declaration.name);
  const isAlone = namesakes.length === 0 || (namesakes.length === 1 && namesakes[0] === declaration);
  return isAlone ? declaration : (overloadFor(namesakes, call) ?? declaration);
}

/** An extension method that calls its own name means a library's overload. */
function callExtension(machine: Machine, call: Call, receiver: Value): Value | undefined {
  const methods = machine.project.extensionMethods(call.name, call.context).filter((method) => method !== call.context);
  const args = [receiver, ...call.args];
  const declaration = methods.length > 0 ? overloadFor(methods, { ...call, args }) : undefined;
  const callee = declaration && definitionValue(machine, { kind: "function", declaration });
  return callee && dispatch(machine, { ...call, callee, receiver: undefined, args });
}

const isPresent = (value: Value): boolean => !isNullish(value);

function dispatch(machine: Machine, call: Call): Value {
  call.receiver ??= boundReceiver(call);
  const { callee, receiver, args, context } = call;
  if (callee.kind === "choice") return dispatchEach(machine, call, callee);
  if (callee.kind === "function") {
    const declaration = overloadOf(callee.declaration, call);
    const self = call.isNew
      ? machine.object([], true)
      : (callee.self ?? (receiver?.kind === "object" ? receiver : undefined));
    const isSame = declaration === callee.declaration && self === callee.self;
    const result = runFunction(machine, isSame ? callee : { ...callee, declaration, self }, call, false);
    return call.isNew && self && isNullish(result) ? self : result;
  }
  if (callee.kind === "type") {
    // `Path("/x")` in Go converts its argument.
    return callee.declaration.file.language === "go" && !call.isNew
      ? converted(args[0] ?? UNDEFINED, callee)
      : instantiate(machine, callee, call);
  }
  const self = callee.kind === "object" ? callee.slots.get("#self") : undefined;
  if (callee.kind === "object" && self?.kind === "object") {
    initialize(machine, self, callee.slots.get("#base"), call);
    return UNDEFINED;
  }
  return (
    callBuiltin(machine, call) ??
    (receiver && fileOf(context).language === "csharp" ? callExtension(machine, call, receiver) : undefined) ??
    opaqueResult(machine, call, call.node?.type && { ref: call.node.type, context })
  );
}

export function invoke(machine: Machine, callee: Value, args: Value[], site: CallSite): Value {
  return dispatch(machine, callOf(machine, callee, args, site));
}

/** Go's `T{...}` and C#'s `new T { ... }`. */
function withInitializer(
  machine: Machine,
  node: CallExpression,
  scope: Scope,
  call: Call,
  type: Typed | undefined,
): Value {
  const properties = node.properties ?? [];
  const declaration = call.callee.kind === "type" ? call.callee.declaration : undefined;
  const shape = declaration?.aliased ?? (type && nonNullable(type.ref));
  const fields =
    declaration?.kind === "struct" ? declaration.fields : shape?.kind === "object" ? shape.fields : undefined;
  const isList =
    !fields && (shape?.kind === "array" || (properties.length > 0 && properties.every(({ key }) => key === undefined)));
  if (isList) {
    const element =
      shape?.kind === "array" && type ? { ref: shape.element, context: declaration ?? type.context } : undefined;
    return withType(list(properties.map(({ value }) => evaluate(machine, value, scope, element))), type);
  }
  const keyed = properties.map(({ key, value }, index) => ({ key: key ?? fields?.[index]?.name, value }));
  if (call.callee.kind === "type" && !declaration?.aliased) {
    const instance = instantiate(machine, call.callee, call);
    instance.isZeroed = declaration?.file.language === "go" && scope.context.kind === "function";
    return evaluateProperties(machine, keyed, scope, instance);
  }
  const object = withType(evaluateProperties(machine, keyed, scope), type);
  return shape?.kind === "named" && !declaration
    ? opaqueResult(machine, { ...call, args: [...call.args, object] }, type)
    : object;
}

/** Python's `**options`. When it may hold other keys, it stays under the name `**`. */
function spreadKeywords(named: Map<string, Value>, options: Value): void {
  if (options.kind !== "object" || options.open) named.set("**", options);
  if (options.kind === "object")
    for (const key of options.slots.keys()) named.set(key, options.slots.get(key) ?? UNDEFINED);
}

const isPositional = ({ name, value }: Argument): boolean => name === undefined && value.kind !== "spread";

/** Gives a call the values of its arguments. */
function evaluateArguments(machine: Machine, { args }: CallExpression, scope: Scope, call: Call): void {
  if (args.every(isPositional)) {
    for (let index = 0; index < args.length; index++)
      call.args.push(evaluate(machine, (args[index] as Argument).value, scope));
    return;
  }
  const positional = [];
  let named: Map<string, Value> | undefined;
  for (const { name, value } of args) {
    if (name === undefined) positional.push(value);
    else if (name === "**") spreadKeywords((named ??= new Map<string, Value>()), evaluate(machine, value, scope));
    else (named ??= new Map<string, Value>()).set(name, evaluate(machine, value, scope));
  }
  if (named) call.named = named;
  const { items, open } = evaluateItems(machine, positional, scope);
  call.args = open ? [...items, opaque("...")] : items;
}

/** Makes `call` a call of the method `name` of `subject`, which is no choice. Undefined when nothing is left to call. */
function onSubject(machine: Machine, call: Call, subject: Value, name: string): Call | undefined {
  if (isNullish(subject)) return undefined;
  // Python's `Base.__init__(self, ...)`.
  const self = name === "__init__" && subject.kind !== "object" ? call.args[0] : undefined;
  if (self?.kind === "object") {
    initialize(machine, self, subject, callOf(machine, subject, call.args.slice(1), call, { named: call.named }));
    return undefined;
  }
  const callee = (call.callee = memberOf(machine, subject, name));
  const isMember = callee.kind === "opaque" && !callee.call;
  // A method of a library base class or embedded type is called on that base.
  call.receiver = isMember && callee.parent && callee.name === name ? callee.parent : subject;
  call.name = isMember ? callee.name : name;
  return call;
}

function finish(machine: Machine, node: CallExpression, scope: Scope, call: Call | undefined, type?: Typed): Value {
  if (!call) return UNDEFINED;
  return node.properties ? withInitializer(machine, node, scope, call, type) : dispatch(machine, call);
}

function callOnEach(
  machine: Machine,
  node: CallExpression,
  scope: Scope,
  call: Call,
  subject: Extract<Value, { kind: "choice" }>,
  name: string,
  type?: Typed,
): Value {
  // One expression is many calls when its receiver may be many things, and the allowance must count them all.
  machine.steps += STEPS_PER_CALL * alternatives(subject).length;
  return mapOptions(subject, (option) =>
    finish(machine, node, scope, onSubject(machine, asIf(call, subject, option), option, name), type),
  );
}

const filledIn = (refs: TypeRef[], scope: Scope): TypeRef[] => refs.map((ref) => scope.typed(ref).ref);

export function evaluateCall(
  machine: Machine,
  written: CallExpression,
  scope: Scope,
  expected?: Typed,
  isDiscarded: boolean = false,
): Value {
  const { context } = scope;
  const node = scope.language === "go" ? withTypeArgument(machine, written, context) : written;
  const target = node.callee;
  const type = node.type
    ? scope.typed(node.type)
    : node.kind === "new" && target.kind === "other"
      ? expected
      : undefined;
  const declared = type && machine.project.resolveType(type.ref, type.context);
  const subject = target.kind === "member" && !declared ? evaluate(machine, target.object, scope) : undefined;
  const plain = subject
    ? undefined
    : declared && declared.file.language !== "typescript"
      ? typeValue(machine, declared)
      : evaluate(machine, target, scope);

  const call = callOf(machine, plain ?? UNDEFINED, [], { node, context, line: node.line });
  call.isNew = node.kind === "new";
  call.isDiscarded = isDiscarded;
  call.typeArgs = scope.typeArguments && !subject ? filledIn(node.typeArgs, scope) : node.typeArgs;
  if (node.args.length > 0) evaluateArguments(machine, node, scope, call);
  if (!subject || target.kind !== "member") return finish(machine, node, scope, call, type);
  if (target.optional) machine.options.onTest?.(subject);
  return subject.kind === "choice"
    ? callOnEach(machine, node, scope, call, subject, target.name, type)
    : finish(machine, node, scope, onSubject(machine, call, subject, target.name), type);
}
