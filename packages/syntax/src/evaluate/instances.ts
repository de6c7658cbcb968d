// Makes instances of classes: constructors, bases and `super`.
import type { FunctionDeclaration, TypeDeclaration, TypeRef } from "../tree.js";
import { MAX_DEPTH, callOf, opaqueResult, runFunction, unknownArguments } from "./functions.js";
import type { Machine } from "./machine.js";
import { definitionValue, typeValue } from "./modules.js";
import { overloadFor } from "./overloads.js";
import { UNDEFINED, opaque, type Call, type ObjectValue, type TypeValue, type Value } from "./value.js";

function baseOf(machine: Machine, declaration: TypeDeclaration): Value | undefined {
  // A Python mixin with no constructor leaves that to the next base.
  const isMixin = (ref: TypeRef): boolean => {
    const type = declaration.file.language === "python" ? machine.project.resolveType(ref, declaration) : undefined;
    return type?.constructors.length === 0 && type.bases.length === 0;
  };
  const base = declaration.bases.find((ref) => !isMixin(ref)) ?? declaration.bases[0];
  if (base?.kind !== "named") return undefined;
  const definition = machine.project.resolve(base.name, declaration, "type");
  return definition ? definitionValue(machine, definition) : opaque(base.name);
}

/** `super` is callable as the base constructor, and has the base's methods, both bound to the same instance. */
export function superOf(machine: Machine, self: Value, { owner }: FunctionDeclaration): Value {
  const base = owner && baseOf(machine, owner);
  const parent = owner?.file.language === "python" ? owner : base?.kind === "type" ? base.declaration : undefined;
  const inherited = parent
    ? machine.project.ancestors(parent).filter((ancestor) => ancestor.declaration !== owner)
    : [];
  const view = machine.object(
    [
      ["#self", self],
      ["#base", base ?? UNDEFINED],
    ],
    true,
  );
  for (const { declaration } of inherited.toReversed()) {
    for (const method of declaration.methods)
      view.slots.define(method.name, {
        kind: "function",
        declaration: method,
        scope: typeValue(machine, declaration).scope,
        self,
      });
  }
  view.slots.define("__init__", view);
  if (self.kind === "object") view.base = self.base;
  return view;
}

/** Runs the constructor of `type`, or the one that it inherits, on `self`. */
export function initialize(machine: Machine, self: ObjectValue, type: Value | undefined, call: Call, depth = 0): void {
  if (type?.kind === "opaque")
    self.base = opaqueResult(machine, { ...call, callee: type, name: type.name, isNew: true });
  if (type?.kind !== "type" || depth > MAX_DEPTH) return;
  const { constructors } = type.declaration;
  const declaration = overloadFor(constructors, call) ?? constructors[0];
  if (declaration) runFunction(machine, { kind: "function", declaration, scope: type.scope, self }, call, !call.node);
  else initialize(machine, self, baseOf(machine, type.declaration), call, depth + 1);
}

export function instantiate(machine: Machine, type: TypeValue, call: Call): ObjectValue {
  const { declaration } = type;
  const args = call.typeArgs;
  const written = call.node?.type?.kind === "named" && args.length > 0 ? { ...call.node.type, args } : call.node?.type;
  const self: ObjectValue = {
    ...machine.object([], true),
    instanceOf: type,
    type: {
      ref: written ?? { kind: "named", name: declaration.name, args },
      context: call.node?.type ? call.context : declaration,
    },
  };
  // Dataclasses and models take their fields by keyword.
  if (declaration.constructors.length === 0) for (const [name, value] of call.named) self.slots.define(name, value);
  initialize(machine, self, type, call);
  return self;
}

/** An instance as a framework would make it, with unknown arguments of the declared types. */
export function defaultInstance(machine: Machine, type: TypeValue): ObjectValue {
  const known = machine.instances.get(type.declaration);
  if (known) return known;
  const constructor = machine.project
    .ancestors(type.declaration)
    .flatMap(({ declaration }) => declaration.constructors)[0];
  const site = { context: type.declaration, line: type.declaration.line };
  const instance = instantiate(
    machine,
    type,
    callOf(machine, type, constructor ? unknownArguments(constructor) : [], site, { isNew: true }),
  );
  machine.instances.set(type.declaration, instance);
  return instance;
}
