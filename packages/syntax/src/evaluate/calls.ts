// Evaluates a call, and sends it to what it calls.
import { fileOf, nonNullable } from "../query.js";
import type { CallExpression } from "../tree.js";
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
  const isModule = callee.parent.kind === "opaque" && callee.parent.path === "";
  return !isModule && /^(python|go)$/.test(fileOf(context).language) ? callee.parent : undefined;
}

function dispatch(machine: Machine, call: Call): Value {
  call.receiver ??= boundReceiver(call);
  const { callee, receiver, args, context } = call;
  if (callee.kind === "choice") {
    const options = callee.options.filter((option) => !isNullish(option));
    return either(
      machine.journal.fork(
        options.map(
          (option) => () =>
            dispatch(machine, { ...call, callee: option, name: option.kind === "opaque" ? option.name : call.name }),
        ),
      ),
    );
  }
  if (callee.kind === "function") {
    const { owner, name } = callee.declaration;
    const overload =
      owner &&
      overloadFor(
        owner.methods.filter((method) => method.name === name),
        call,
      );
    const self = call.isNew
      ? machine.object([], true)
      : (callee.self ?? (receiver?.kind === "object" ? receiver : undefined));
    const result = runFunction(machine, { ...callee, declaration: overload ?? callee.declaration, self }, call, false);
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
  const builtin = callBuiltin(machine, call);
  if (builtin) return builtin;
  // An extension method that calls its own name means a library's overload.
  const extension =
    receiver && fileOf(context).language === "csharp"
      ? overloadFor(
          machine.project.extensionMethods(call.name, context).filter((method) => method !== context),
          { ...call, args: [receiver, ...args] },
        )
      : undefined;
  if (receiver && extension)
    return dispatch(machine, {
      ...call,
      callee: definitionValue(machine, { kind: "function", declaration: extension }),
      receiver: undefined,
      args: [receiver, ...args],
    });
  return opaqueResult(machine, call, call.node?.type && { ref: call.node.type, context });
}

export function invoke(machine: Machine, callee: Value, args: Value[], site: CallSite): Value {
  return dispatch(machine, callOf(machine, callee, args, { node: site.node, context: site.context, line: site.line }));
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

export function evaluateCall(machine: Machine, written: CallExpression, scope: Scope, expected?: Typed): Value {
  const { context } = scope;
  const node = withTypeArgument(machine, written, context);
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

  const named = new Map<string, Value>();
  const positional = [];
  for (const { name, value } of node.args) {
    if (name === undefined) positional.push(value);
    else if (name === "**") spreadKeywords(named, evaluate(machine, value, scope));
    else named.set(name, evaluate(machine, value, scope));
  }
  const { items, open } = evaluateItems(machine, positional, scope);
  const site = { node, context, line: node.line };
  const details = { named, typeArgs: node.typeArgs.map((ref) => scope.typed(ref).ref), isNew: node.kind === "new" };
  const args = open ? [...items, opaque("...")] : items;

  const finish = (call: Call): Value =>
    node.properties ? withInitializer(machine, node, scope, call, type) : dispatch(machine, call);
  // One expression is many calls when its receiver may be many things, and the allowance must count them all.
  if (subject?.kind === "choice") machine.steps += STEPS_PER_CALL * alternatives(subject).length;
  if (!subject || target.kind !== "member") return finish(callOf(machine, plain ?? UNDEFINED, args, site, details));
  if (target.optional) machine.options.onTest?.(subject);
  return mapOptions(subject, (option) => {
    if (isNullish(option)) return UNDEFINED;
    // Python's `Base.__init__(self, ...)`.
    const [self, ...rest] = args;
    if (target.name === "__init__" && option.kind !== "object" && self?.kind === "object") {
      initialize(machine, self, option, callOf(machine, option, rest, site, details));
      return UNDEFINED;
    }
    const callee = memberOf(machine, option, target.name);
    // A method of a library base class or embedded type is called on that base.
    const receiver =
      callee.kind === "opaque" && callee.parent && callee.name === target.name && !callee.call ? callee.parent : option;
    return finish(
      callOf(machine, callee, args, site, {
        named,
        typeArgs: node.typeArgs,
        isNew: details.isNew,
        receiver,
        name: callee.kind === "opaque" && !callee.call ? callee.name : target.name,
      }),
    );
  });
}
