import { boundNames, nonNullable } from "../query.js";
import type {
  Annotation,
  Expression,
  FunctionDeclaration,
  Statement,
  TypeDeclaration,
  VariableStatement,
} from "../tree.js";
import { bind } from "./binding.js";
import { assuming, chosenBodies } from "./branches.js";
import { evaluateCall, invoke } from "./calls.js";
import { evaluate } from "./expressions.js";
import type { Machine } from "./machine.js";
import { elementType, memberOf, withType } from "./members.js";
import { typeValue } from "./modules.js";
import type { Scope } from "./scope.js";
import { perhaps } from "./serving.js";
import { UNDEFINED, constant, list, noteEnumerated, opaque, type Value } from "./value.js";

function initialValue(machine: Machine, { value, type: ref, target }: VariableStatement, scope: Scope): Value {
  const type = ref && scope.typed(ref);
  if (value) {
    const given = evaluate(machine, value, scope, type);
    if (type) machine.options.onTyped?.(given, type);
    return withType(given, type);
  }
  if (scope.language === "typescript") return UNDEFINED;
  const zero = type && nonNullable(type.ref);
  return zero?.kind === "array" ? { ...list([]), type } : opaque(target.kind === "name" ? target.name : "?", { type });
}

function declare(machine: Machine, statement: VariableStatement, scope: Scope): void {
  const { target, line } = statement;
  const value = initialValue(machine, statement, scope);
  if (target.kind === "name" && scope.context.kind === "file" && (value.kind === "opaque" || value.kind === "object"))
    value.holder ??= { name: target.name, context: scope.context, line };
  machine.line = line;
  bind(machine, target, value, scope, "declare");
  if (!statement.constant && statement.target.kind === "name")
    (scope.reassignable ??= new Set()).add(statement.target.name);
}

/** Declares the variables of a body so that each is evaluated when it is first read. */
export function declareLazily(machine: Machine, body: Statement[], scope: Scope): void {
  for (const statement of body) {
    if (statement.kind !== "variable") continue;
    for (const name of boundNames(statement)) {
      if (!statement.constant) (scope.reassignable ??= new Set()).add(name);
      scope.slots.define(name, () => {
        const inner = scope.child();
        declare(machine, statement, inner);
        return inner.slots.get(name) ?? UNDEFINED;
      });
    }
  }
}

/** Makes the functions and classes of a body known before any of it runs. */
export function hoist(machine: Machine, body: Statement[], scope: Scope): void {
  for (let index = 0; index < body.length; index++) {
    const statement = body[index] as Statement;
    if (statement.kind === "function" && !statement.declaration.receiver) {
      scope.slots.define(statement.declaration.name, machine.closure(statement.declaration, scope));
    } else if (statement.kind === "type" && !scope.slots.has(statement.declaration.name)) {
      scope.slots.define(statement.declaration.name, typeValue(machine, statement.declaration, scope));
    }
  }
}

/** Python calls each decorator with the function. The name keeps the function itself, whatever they return. */
function decorate(machine: Machine, declaration: FunctionDeclaration, scope: Scope): void {
  const decorated = machine.closure(declaration, scope);
  scope.slots.define(declaration.name, decorated);
  applyDecorators(machine, declaration.annotations, decorated, scope);
}

function applyDecorators(machine: Machine, decorators: Annotation[], decorated: Value, scope: Scope): void {
  for (const { expression, line } of decorators.toReversed()) {
    invoke(machine, evaluate(machine, expression, scope), [decorated], { context: scope.context, line });
  }
}

/** The decorators of a Python class and its methods run as the class is made, and may register them somewhere. */
function decorateClass(machine: Machine, declaration: TypeDeclaration, scope: Scope): void {
  const type = typeValue(machine, declaration, scope);
  const body = scope.child();
  for (const { name } of declaration.fields) body.slots.define(name, () => memberOf(machine, type, name));
  for (const method of declaration.methods) {
    const self = opaque("self", {
      type: { ref: { kind: "named", name: declaration.name, args: [] }, context: declaration },
    });
    applyDecorators(machine, method.annotations, { kind: "function", declaration: method, scope, self }, body);
  }
  applyDecorators(machine, declaration.annotations, type, scope);
}

/** Each `[key, item]` of a collection. One pair of unknowns stands for those that cannot be listed. */
export function entriesOf(collection: Value): [Value, Value][] {
  if (collection.kind === "choice") return collection.options.flatMap(entriesOf);
  noteEnumerated(collection);
  const unknown: [Value, Value] = [
    opaque("key"),
    withType(opaque("item", { parent: collection }), elementType(collection)),
  ];
  if (collection.kind === "list" && collection.isSample) return collection.items.map((item) => [unknown[0], item]);
  if (collection.kind === "list")
    return [
      ...collection.items.map((item, index): [Value, Value] => [constant(index), item]),
      ...(collection.open ? [unknown] : []),
    ];
  if (collection.kind !== "object") return collection.kind === "literal" ? [] : [unknown];
  const known = collection.slots
    .keys()
    .map((key): [Value, Value] => [constant(key), collection.slots.get(key) ?? UNDEFINED]);
  return collection.open ? [...known, unknown] : known;
}

function loop(
  machine: Machine,
  { key, item, iterable, body }: Extract<Statement, { kind: "loop" }>,
  scope: Scope,
  returned: Value[],
): void {
  const collection = iterable ? evaluate(machine, iterable, scope) : opaque();
  const isPython = scope.language === "python";
  for (const [index, element] of entriesOf(collection)) {
    const pass = (): boolean => {
      const inner = isPython ? scope : scope.child();
      if (key) bind(machine, key, index, inner, "declare");
      if (item) bind(machine, item, isPython && collection.kind === "object" ? index : element, inner, "declare");
      return run(machine, body, inner, returned);
    };
    const decided = machine.journal.serving?.decided;
    if (index.kind === "opaque") perhaps(machine, pass);
    else if (!machine.isExhausted) pass();
    // A test that the first pass decides, as `if (!isFirst)`, may go the other way in the next.
    if (index.kind === "opaque" && decided !== machine.journal.serving?.decided && !machine.isExhausted)
      perhaps(machine, pass);
  }
}

/** Like an import, it is followed only when the name is read, so that a module which does not matter is never parsed. */
function isRequire(value: Expression | undefined): boolean {
  const isLiteral = value?.kind === "call" && value.args[0]?.value.kind === "literal";
  return isLiteral && value.callee.kind === "name" && value.callee.name === "require";
}

function isLazy(machine: Machine, { value }: VariableStatement, { context, parent }: Scope): boolean {
  if (context.kind !== "file") return false;
  return isRequire(value) || (!parent && machine.isOnlyImported(context));
}

function runNested(machine: Machine, body: Statement[], scope: Scope, returned: Value[]): boolean {
  if (body.length === 0) return machine.journal.serving?.hasThrown === true;
  // A block is the whole body of most branches and loops, and needs no second scope.
  const only = body[0];
  const statements = body.length === 1 && only?.kind === "block" ? only.body : body;
  return run(machine, statements, scope.language === "python" ? scope : scope.child(), returned);
}

function runIf(
  machine: Machine,
  { condition, whenTrue, whenFalse }: Extract<Statement, { kind: "if" }>,
  scope: Scope,
  returned: Value[],
): boolean {
  const test = evaluate(machine, condition, scope);
  const truth = machine.decide(test);
  if (truth !== undefined) return runNested(machine, truth ? whenTrue : whenFalse, scope, returned);
  const { length } = returned;
  const runTrue = (): boolean => runNested(machine, whenTrue, scope, returned);
  const ended = machine.journal.fork(
    [
      machine.given(test, true, scope.language === "go" ? () => assuming(machine, condition, scope, runTrue) : runTrue),
      machine.given(test, false, () => runNested(machine, whenFalse, scope, returned)),
    ],
    test,
  );
  // After `if (!ok) throw …`, the rest of the body runs only if `ok`.
  if (ended[0] !== ended[1]) machine.condition = { test, holds: ended[1] === true, outer: machine.condition };
  machine.mayHaveReturned ||= returned.length > length;
  return !ended.includes(false);
}

function runBranches(
  machine: Machine,
  statement: Extract<Statement, { kind: "branches" }>,
  scope: Scope,
  returned: Value[],
): boolean {
  const nested = (body: Statement[]) => (): boolean => runNested(machine, body, scope, returned);
  const [attempt, handler] = statement.subject ? [] : statement.bodies;
  // An exception goes on only if the catch clause ends with one too.
  if (attempt && handler && machine.journal.serving?.followsThrows)
    return machine.journal.fork([nested(attempt), nested(handler)]).every(Boolean);
  const chosen = chosenBodies(machine, statement, scope);
  // A `break` is not kept in the tree, so what follows a switch may always run.
  if (chosen) chosen.some((body) => nested(body)());
  else machine.journal.fork([...statement.bodies.map(nested), () => false]);
  return false;
}

function execute(machine: Machine, statement: Statement, scope: Scope, returned: Value[]): boolean {
  switch (statement.kind) {
    case "expression":
      if (statement.value.kind === "call") evaluateCall(machine, statement.value, scope, undefined, true);
      else evaluate(machine, statement.value, scope);
      return false;
    case "variable":
      if (isLazy(machine, statement, scope)) declareLazily(machine, [statement], scope);
      else declare(machine, statement, scope);
      return false;
    case "function":
      if (statement.declaration.file.language === "python") decorate(machine, statement.declaration, scope);
      return false;
    case "type":
      if (statement.declaration.file.language === "python") decorateClass(machine, statement.declaration, scope);
      return false;
    case "return":
    case "throw": {
      const { context } = scope;
      const expected =
        context.kind === "function" && context.returnType ? { ref: context.returnType, context } : undefined;
      const { isThrowing } = machine;
      machine.isThrowing ||= statement.kind === "throw";
      const value = statement.value ? evaluate(machine, statement.value, scope, expected) : UNDEFINED;
      machine.isThrowing = isThrowing;
      const { serving } = machine.journal;
      if (statement.kind === "return" && !serving?.hasThrown) returned.push(value);
      else if (serving?.followsThrows) serving.hasThrown = true;
      // A module that throws when a setting is absent goes on when it is there.
      return context.kind === "function";
    }
    case "if":
      return runIf(machine, statement, scope, returned);
    case "branches":
      return runBranches(machine, statement, scope, returned);
    case "loop":
      loop(machine, statement, scope, returned);
      return false;
    case "block":
      return runNested(machine, statement.body, scope, returned);
  }
}

/** Runs a body, adding what it may return to `returned`. True when it cannot run past its end. */
export function run(machine: Machine, body: Statement[], scope: Scope, returned: Value[]): boolean {
  hoist(machine, body, scope);
  const { condition } = machine;
  const { serving } = machine.journal;
  let ended = serving?.hasThrown === true;
  for (let index = 0; index < body.length && !ended; index++)
    ended = execute(machine, body[index] as Statement, scope, returned) || serving?.hasThrown === true;
  machine.condition = condition;
  return ended;
}
