import { dottedName, fileOf } from "../query.js";
import type { Expression, Property } from "../tree.js";
import { evaluateCall, invoke } from "./calls.js";
import type { Machine } from "./machine.js";
import { indexOf, readMember, memberOf, withType } from "./members.js";
import { definitionValue, outerName, typeValue } from "./modules.js";
import { ownLocation } from "./file-paths.js";
import { equality, outcomeOf, unary } from "./operators.js";
import { contains } from "./python-collections.js";
import type { Scope } from "./scope.js";
import { asState } from "./serving.js";
import { moduleVariable } from "./shared-state.js";
import { format } from "./string-methods.js";
import { bind } from "./binding.js";
import { concat } from "./strings.js";
import {
  UNDEFINED,
  alternatives,
  constant,
  either,
  extend,
  isNullish,
  list,
  mapOptions,
  noteEnumerated,
  opaque,
  truthOf,
  type ListValue,
  type ObjectValue,
  type Typed,
  type Value,
} from "./value.js";

function readName(machine: Machine, name: string, scope: Scope): Value {
  const owner = scope.owner(name);
  const value = owner?.slots.get(name);
  if (owner && value) {
    if (machine.journal.serving && owner.slots.isShared) {
      if (value.kind === "list") return asState(name, value);
      if (value.kind === "literal" && value.value && owner.reassignable?.has(name))
        return opaque(name, { fallback: value });
    }
    // Any other function may have changed a shared flag by now, so no branch is ruled out by its first value.
    const isFlag = value.kind === "literal" && typeof value.value !== "string";
    const isSharedFlag =
      owner.context !== scope.context &&
      owner.reassignable?.has(name) &&
      (isFlag || (value.kind === "literal" && value.value === ""));
    if (isSharedFlag) return opaque(name, { fallback: isNullish(value) ? undefined : value });
    return owner.context.kind === "file" && scope.context !== owner.context
      ? moduleVariable(machine, name, value)
      : value;
  }
  const { language } = scope;
  const self = language === "java" || language === "csharp" ? scope.owner("this")?.slots.get("this") : undefined;
  const type = self?.kind === "object" ? self.instanceOf : undefined;
  if (
    self &&
    type &&
    ((self.kind === "object" && self.slots.has(name)) || machine.project.memberOf(type.declaration, name))
  )
    return memberOf(machine, self, name);
  const outer = outerName(machine, name, scope.context);
  return scope.context.kind === "function" ? moduleVariable(machine, name, outer) : outer;
}

export function evaluateItems(machine: Machine, items: Expression[], scope: Scope): ListValue {
  const result = list([]);
  for (const item of items) {
    const value = evaluate(machine, item.kind === "spread" ? item.value : item, scope);
    if (item.kind !== "spread") result.items.push(value);
    else if (value.kind === "list") {
      machine.steps += value.items.length >> 3;
      extend(result, value.items);
    }
    if (item.kind !== "spread" || (value.kind === "list" && !value.open)) continue;
    if (!machine.journal.serving) result.open = true;
    else if (value.kind === "list" && value.isSample) result.open = result.isSample = true;
    else extend(result, [opaque("item")]).open = result.isSample = true;
  }
  return result;
}

/** Copies the members of `source`, as `{...source}` does. */
export function spreadInto(target: ObjectValue, source: Value): void {
  noteEnumerated(source);
  // Another request may have added to what is copied.
  if (
    !target.slots.isShared &&
    alternatives(source).some((option) => option.kind === "object" && option.slots.isShared)
  ) {
    target.spreads = [...(target.spreads ?? []), opaque()];
    target.open = true;
  }
  const options = source.kind === "choice" ? source.options : [source];
  const objects = options.filter((option) => option.kind === "object");
  for (const option of options) {
    if (option.kind === "literal" || (option.kind === "object" && !option.open)) continue;
    const unknown = option.kind === "opaque" ? [option] : option.kind === "object" ? option.spreads : undefined;
    target.spreads = [...(target.spreads ?? []), ...(unknown ?? [opaque()])];
    target.open = true;
  }
  // In `{ url: "/a", ...settings }` the string is only a default.
  for (const key of source.kind === "opaque" ? target.slots.keys() : []) {
    const current = target.slots.get(key);
    if (current?.kind === "literal" && typeof current.value === "string")
      target.slots.set(key, opaque(key, { fallback: current }));
  }
  for (const key of new Set(objects.flatMap((object) => object.slots.keys()))) {
    const values = options.flatMap(
      (option) => (option.kind === "object" ? option.slots.get(key) : undefined) ?? target.slots.get(key) ?? [],
    );
    target.slots.set(key, either(values, source.kind === "choice" && values.length === 2 ? source.test : undefined));
  }
}

export function evaluateProperties(
  machine: Machine,
  properties: Property[],
  scope: Scope,
  object: ObjectValue = machine.object(),
): ObjectValue {
  const isLazy = machine.isOnlyImported(scope.context);
  for (const { key, value: expression } of properties) {
    if (isLazy && typeof key === "string" && (expression.kind === "call" || expression.kind === "object")) {
      object.slots.define(key, () => evaluate(machine, expression, scope));
      continue;
    }
    const value = evaluate(machine, expression.kind === "spread" ? expression.value : expression, scope);
    const name = typeof key === "object" ? evaluate(machine, key, scope) : undefined;
    if (value.kind === "function" && expression.kind === "function") value.self ??= object;
    if (key === undefined) spreadInto(object, value);
    else if (typeof key === "string") object.slots.set(key, value);
    else if (name?.kind === "literal") object.slots.set(String(name.value), value);
    else object.open = true;
  }
  return object;
}

function logical(machine: Machine, operator: string, left: Value, right: () => Value): Value {
  const decided =
    operator === "??"
      ? left.kind === "opaque" || left.kind === "choice"
        ? undefined
        : !isNullish(left)
      : truthOf(left);
  if (decided !== undefined) return decided === (operator === "&&") ? right() : left;
  const other = machine.journal.fork([machine.given(left, operator === "&&", right), () => UNDEFINED])[0] ?? UNDEFINED;
  machine.options.onTest?.(left);
  if (operator !== "&&") machine.options.onTest?.(other);
  if (operator === "&&") return either([other, constant(false)], left);
  const isSurelyTrue = machine.journal.serving && operator === "||" && truthOf(other);
  return mapOptions(left, (option) => {
    // Something callable or of a known origin keeps its identity; a plain setting gains a default.
    if (option.kind === "opaque")
      return other.kind === "opaque" && !other.fallback && !isSurelyTrue
        ? either([option, other])
        : { ...option, fallback: option.fallback ?? other, isTruthy: option.isTruthy || isSurelyTrue };
    return (operator === "??" ? isNullish(option) : truthOf(option) === false) ? other : option;
  });
}

const isNonText = (value: Value): boolean =>
  alternatives(value).every((option) => option.kind === "literal" && typeof option.value !== "string");

function binary(machine: Machine, operands: Extract<Expression, { kind: "binary" }>, scope: Scope): Value {
  const { operator } = operands;
  const left = evaluate(machine, operands.left, scope);
  if (operator === "&&" || operator === "||" || operator === "??")
    return logical(machine, operator, left, () => evaluate(machine, operands.right, scope));
  const right = evaluate(machine, operands.right, scope);
  if (operator === "===" || operator === "!==" || operator === "==" || operator === "!=") {
    const equal =
      isNullish(right) && machine.notNil.includes(left) ? false : equality(left, right, operator.length === 2);
    if (isNullish(right) || (right.kind === "literal" && typeof right.value === "boolean"))
      machine.options.onTest?.(left);
    return equal === undefined ? outcomeOf(operator, left, right) : constant(equal === operator.startsWith("="));
  }
  if ((operator === "in" || operator === "not in") && scope.language === "python") {
    const isIn = contains(right, left);
    return isIn === undefined ? opaque() : constant(isIn === (operator === "in"));
  }
  if (operator === "%" && left.kind === "literal" && typeof left.value === "string")
    return format(left.value, right.kind === "list" ? right.items : [right]);
  if (operator !== "+") return outcomeOf(operator, left, right);
  if (left.kind === "list")
    return right.kind === "list"
      ? list([...left.items, ...right.items], left.open || right.open)
      : list([...left.items], true);
  if (
    left.kind === "literal" &&
    right.kind === "literal" &&
    typeof left.value === "number" &&
    typeof right.value === "number"
  )
    return constant(left.value + right.value);
  // A counter that starts as `null` is still a number, and no text.
  if (isNonText(left) && isNonText(right)) return outcomeOf(operator, left, right);
  return concat([left, right]);
}

function member(machine: Machine, expression: Extract<Expression, { kind: "member" }>, scope: Scope): Value {
  const object = evaluate(machine, expression.object, scope);
  const { language } = scope;
  const location =
    object.kind === "opaque" &&
    object.path === "import.meta" &&
    ownLocation(expression.name, fileOf(scope.context).path);
  if (location) return location;
  // Java and C# may name a type in full, with no import.
  const mayBeQualified =
    (language === "java" || language === "csharp") &&
    object.kind === "opaque" &&
    !object.type &&
    !object.call &&
    object.module === undefined;
  const qualified = mayBeQualified ? dottedName(expression) : undefined;
  const definition = qualified === undefined ? undefined : machine.project.resolve(qualified, scope.context, "type");
  if (definition?.kind === "type") return definitionValue(machine, definition);
  if (expression.optional) machine.options.onTest?.(object);
  const site = { context: scope.context, line: expression.line, column: expression.column };
  const value = readMember(machine, object, expression.name, site);
  const isState =
    machine.options.changingState && expression.object.kind === "name" && expression.object.name === "this";
  return isState ? asState(expression.name, value) : value;
}

/** Asserting a Go interface to a struct gives access to the members of the struct. */
function cast(machine: Machine, value: Value, type: Typed): Value {
  const isAssertion = value.kind === "opaque" && value.type && fileOf(type.context).language === "go";
  const isStruct = isAssertion && machine.project.resolveType(type.ref, type.context)?.kind === "struct";
  machine.options.onTyped?.(value, type);
  return isStruct ? opaque(value.name, { type }) : withType(value, type);
}

/** Python's `items += more` changes the list itself, as `extend` does. */
function extendedInPlace(
  machine: Machine,
  { target, value }: Extract<Expression, { kind: "assign" }>,
  scope: Scope,
): Value | undefined {
  const isAddition = value.kind === "binary" && value.operator === "+" && value.left === target;
  if (!isAddition || target.kind !== "name" || scope.language !== "python") return undefined;
  const items = evaluate(machine, target, scope);
  if (items.kind !== "list") return undefined;
  const added = evaluate(machine, value.right, scope);
  items.open ||= added.kind !== "list" || added.open;
  return extend(items, added.kind === "list" ? added.items : []);
}

function evaluateParts(
  machine: Machine,
  { children, element }: Extract<Expression, { kind: "other" }>,
  scope: Scope,
): void {
  const { onElement } = machine.options;
  if (element && onElement) {
    const { tag, attributes, line } = element;
    const site = { context: scope.context, line };
    const lazyTag = typeof tag === "string" ? tag : (): Value => evaluate(machine, tag, scope);
    onElement(lazyTag, evaluateProperties(machine, attributes, scope), site);
  }
  for (const child of children.slice(element && onElement ? element.attributes.length : 0))
    evaluate(machine, child, scope);
}

function template(
  machine: Machine,
  { parts, tag, line }: Extract<Expression, { kind: "template" }>,
  scope: Scope,
): Value {
  const text = concat(parts.map((part) => (typeof part === "string" ? part : evaluate(machine, part, scope))));
  // A tag is called with the whole text, holes and all.
  return tag ? invoke(machine, evaluate(machine, tag, scope), [text], { context: scope.context, line }) : text;
}

function conditional(
  machine: Machine,
  { condition, whenTrue, whenFalse }: Extract<Expression, { kind: "conditional" }>,
  scope: Scope,
): Value {
  const test = evaluate(machine, condition, scope);
  const truth = machine.decide(test);
  if (truth !== undefined) return evaluate(machine, truth ? whenTrue : whenFalse, scope);
  const branches = [
    machine.given(test, true, () => evaluate(machine, whenTrue, scope)),
    machine.given(test, false, () => evaluate(machine, whenFalse, scope)),
  ];
  return either(machine.journal.fork(branches, test), test);
}

/** `expected` is the declared type of what receives the value, which C#'s `new()` needs. */
export function evaluate(machine: Machine, expression: Expression, scope: Scope, expected?: Typed): Value {
  machine.steps++;
  // The commonest kinds come first, since a switch over strings tries them in turn.
  switch (expression.kind) {
    case "name":
      return machine.narrowed(readName(machine, expression.name, scope));
    case "member":
      return member(machine, expression, scope);
    case "literal":
      return expression;
    case "call":
    case "new":
      return evaluateCall(machine, expression, scope, expected);
    case "binary":
      return binary(machine, expression, scope);
    case "object":
      return evaluateProperties(machine, expression.properties, scope);
    case "function":
      return machine.closure(expression.declaration, scope);
    case "unary": {
      const operand = evaluate(machine, expression.operand, scope);
      machine.options.onTest?.(operand);
      return unary(expression.operator, operand);
    }
    case "assign": {
      const value = extendedInPlace(machine, expression, scope) ?? evaluate(machine, expression.value, scope);
      bind(machine, expression.target, value, scope, "assign");
      return value;
    }
    case "array":
      return evaluateItems(machine, expression.items, scope);
    case "template":
      return template(machine, expression, scope);
    case "conditional":
      return conditional(machine, expression, scope);
    case "index":
      return indexOf(machine, evaluate(machine, expression.object, scope), evaluate(machine, expression.index, scope));
    case "regex":
      return expression;
    case "spread":
      return evaluate(machine, expression.value, scope);
    case "class":
      return typeValue(machine, expression.declaration, scope);
    case "cast":
      return cast(machine, evaluate(machine, expression.value, scope), scope.typed(expression.type));
    case "type": {
      const declaration = machine.project.resolveType(expression.type, scope.context);
      const isPlain = expression.type.kind === "named" && expression.type.args.length === 0;
      return declaration && isPlain
        ? typeValue(machine, declaration)
        : opaque("type", { type: scope.typed(expression.type) });
    }
    case "other":
      evaluateParts(machine, expression, scope);
      return opaque();
  }
}
