import { nonNullable, fileOf } from "../query.js";
import type { Field, TypeDeclaration } from "../tree.js";
import { evaluate } from "./expressions.js";
import { callFunction } from "./functions.js";
import { defaultInstance } from "./instances.js";
import type { Machine } from "./machine.js";
import { definitionValue, moduleScope, typeValue } from "./modules.js";
import { asState, assignedMembers } from "./serving.js";
import { heldBy } from "./shared-state.js";
import {
  UNDEFINED,
  alternatives,
  constant,
  either,
  isNullish,
  mapOptions,
  noteEnumerated,
  opaque,
  type CallSite,
  type ObjectValue,
  type Opaque,
  type TypeValue,
  type Typed,
  type Value,
} from "./value.js";

/** Notes the declared type on a value that has none. */
export function withType(value: Value, type: Typed | undefined): Value {
  const canBeTyped = value.kind === "opaque" || value.kind === "list" || value.kind === "function";
  if (type && (canBeTyped || (value.kind === "object" && !value.instanceOf))) value.type ??= type;
  return value;
}

/** Notes the declared types on each of the results that a Go function may return. */
export function withResultTypes(value: Value, type: Typed | undefined): Value {
  const types = type?.ref.kind === "tuple" ? type.ref.types : undefined;
  const options = alternatives(value);
  // A result that is only ever nil, as in a stub, still has its declared type.
  types?.forEach((ref, at) => {
    const lists = options.filter((option) => option.kind === "list");
    const isNil = lists.length === options.length && lists.every(({ items }) => items[at] && isNullish(items[at]));
    if (isNil && (ref.kind === "nullable" || ref.kind === "array")) for (const { items } of lists) items[at] = opaque();
  });
  for (const option of options) {
    if (!type || !types || option.kind !== "list") withType(option, type);
    else option.items.forEach((item, at) => withResultTypes(item, types[at] && { ...type, ref: types[at] }));
  }
  return value;
}

/** The names of a Python class body that a field's value can see. */
function boundAbove({ line }: Field, owner: TypeDeclaration): string[] {
  const nested = owner.file.types.filter((type) => type.owner === owner);
  const bound = [...owner.fields.filter(({ value }) => value), ...nested];
  return bound.filter((member) => member.line < line).map(({ name }) => name);
}

function fieldValue(machine: Machine, field: Field, owner: TypeValue, self: Value): Value {
  const type = field.type && { ref: field.type, context: owner.declaration };
  const isString = field.type?.kind === "named" && field.type.name === "string";
  if (isString && self.kind === "object" && self.isZeroed) return constant("");
  // C# binds settings to properties, so a flag's first value rules out no branch.
  const isBound =
    owner.declaration.file.language === "csharp" &&
    field.modifiers.some((modifier) => modifier === "set" || modifier === "init");
  if (isBound && field.value?.kind === "literal" && typeof field.value.value === "boolean")
    return opaque(field.name, { parent: self, type, fallback: field.value });
  if (!field.value) return opaque(field.name, { parent: self, type });
  const scope = owner.scope.child(owner.declaration);
  scope.slots.define("this", self);
  if (owner.declaration.file.language === "python")
    for (const name of boundAbove(field, owner.declaration))
      scope.slots.define(name, () => staticMember(machine, owner, name));
  return withType(evaluate(machine, field.value, scope, type), type);
}

function opaqueMember(machine: Machine, parent: Value, name: string): Opaque {
  const member = opaque(name);
  member.parent = parent;
  if (parent.kind !== "opaque") return member;
  const fallback = parent.fallback && memberOf(machine, parent.fallback, name);
  if (parent.path !== "") member.path = `${parent.path}.${name}`;
  member.module = parent.module;
  if (fallback && !isNullish(fallback)) member.fallback = fallback;
  return member;
}

/** A field, method or nested type as `self` sees it, for a value whose type the project declares. */
function declaredMember(machine: Machine, self: Value, type: TypeValue, name: string, depth = 0): Value | undefined {
  // A static method may share its name with a field of the instances.
  const method = type.declaration.methods.find(
    (candidate) => candidate.name === name && candidate.modifiers.includes("static"),
  );
  const found =
    method && self.kind === "type"
      ? ({ kind: "function", declaration: method } as const)
      : machine.project.memberOf(type.declaration, name);
  const home = (owner: TypeDeclaration | undefined): TypeValue =>
    owner && owner !== type.declaration ? typeValue(machine, owner) : type;
  if (found?.kind === "field") {
    const { field, owner } = found;
    if (self.kind !== "type" && field.modifiers.some((modifier) => modifier === "static" || modifier === "const"))
      return staticMember(machine, home(owner), name);
    const value = fieldValue(machine, field, home(owner), self);
    // Whoever made an opaque instance may have set the field, so its initializer is only a default.
    // So may the environment, for a field of Pydantic's settings.
    const isSettings = self.kind === "object" && self.base?.kind === "opaque" && self.base.name === "BaseSettings";
    const settable =
      (self.kind === "opaque" || isSettings) && field.value && value.kind !== "function" && value.kind !== "opaque";
    return settable
      ? opaque(name, { parent: self, fallback: value, type: field.type && { ref: field.type, context: owner } })
      : value;
  }
  if (found?.kind === "function") {
    const { declaration } = found;
    const scope = declaration.owner ? home(declaration.owner).scope : moduleScope(machine, declaration.file);
    const bound = machine.closure(declaration, scope, self);
    return declaration.modifiers.includes("get") ? callFunction(machine, bound, []) : bound;
  }
  if (found) return definitionValue(machine, found);
  for (const field of depth < 5 ? type.declaration.fields.filter(({ embedded }) => embedded) : []) {
    const embedded = field.type && machine.project.resolveType(field.type, type.declaration);
    const promoted =
      embedded &&
      declaredMember(machine, memberOf(machine, self, field.name), typeValue(machine, embedded), name, depth + 1);
    if (promoted) return memberOf(machine, memberOf(machine, self, field.name), name);
  }
  return undefined;
}

/** What Python's `__getattr__` gives for a public member that a class lacks, as in a proxy for its settings. */
function proxied(machine: Machine, self: Value, type: TypeValue, name: string): Value | undefined {
  const isAsked = type.declaration.file.language === "python" && !name.startsWith("_");
  const fallback = isAsked ? declaredMember(machine, self, type, "__getattr__") : undefined;
  if (fallback?.kind !== "function") return undefined;
  const found = machine.isolated(() => callFunction(machine, fallback, [constant(name)]));
  // Anything else would lose the member's name, by which it is reported and configured.
  return alternatives(found).every((option) => (option.kind === "opaque" ? option.fallback : !isNullish(option)))
    ? found
    : undefined;
}

/** What stands behind an instance for members that the project does not declare: a library base class or embedded type. */
function libraryBase(machine: Machine, self: Value, { declaration }: TypeValue): Value | undefined {
  if (self.kind === "object" && self.base) return self.base;
  const embedded = declaration.fields.find(
    (field) => field.embedded && field.type && !machine.project.resolveType(field.type, declaration),
  );
  return embedded && memberOf(machine, self, embedded.name);
}

export function staticMember(machine: Machine, type: TypeValue, name: string): Value {
  const members = machine.membersOf(type);
  if (!members.has(name)) {
    const isName = name === "name" && type.declaration.file.language === "typescript";
    members.define(
      name,
      () =>
        declaredMember(machine, type, type, name) ??
        (isName ? constant(type.declaration.name) : opaque(name, { parent: type })),
    );
  }
  return members.get(name) ?? UNDEFINED;
}

/** The project's declaration of an opaque value's type. */
function declaredType(machine: Machine, { type }: { type?: Typed }): TypeValue | undefined {
  const declaration = type && machine.project.resolveType(type.ref, type.context);
  return declaration && typeValue(machine, declaration);
}

/** The type of what indexing or iterating a typed value gives. */
export function elementType(value: Value): Typed | undefined {
  const type = "type" in value ? value.type : undefined;
  const ref = type && nonNullable(type.ref);
  const element = ref?.kind === "array" ? ref.element : ref?.kind === "map" ? ref.value : undefined;
  return type && element && { ref: element, context: type.context };
}

function memberOfChoice(machine: Machine, value: Extract<Value, { kind: "choice" }>, name: string): Value {
  const present = value.options.some(isNullish) ? either(value.options.filter((option) => !isNullish(option))) : value;
  return mapOptions(present, (option) => memberOf(machine, option, name));
}

function defineOnObject(machine: Machine, value: ObjectValue, name: string): void {
  const { instanceOf } = value;
  value.slots.define(name, () => {
    const declared =
      instanceOf && (declaredMember(machine, value, instanceOf, name) ?? proxied(machine, value, instanceOf, name));
    const base = !declared && instanceOf ? libraryBase(machine, value, instanceOf) : value.base;
    return declared ?? (base ? memberOf(machine, base, name) : opaqueMember(machine, value, name));
  });
}

function defineOnOpaque(machine: Machine, value: Opaque, name: string): void {
  machine.membersOf(value).define(name, () => {
    const type = declaredType(machine, value);
    if (type && machine.options.isInjected?.(type.declaration))
      return memberOf(machine, defaultInstance(machine, type), name);
    const declared = type && declaredMember(machine, value, type, name);
    const base = !declared && type ? libraryBase(machine, value, type) : undefined;
    const plain = opaqueMember(machine, value, name);
    if (declared?.kind !== "opaque" || declared.parent !== value)
      return declared ?? (base ? memberOf(machine, base, name) : plain);
    plain.type = declared.type;
    plain.fallback = declared.fallback ?? plain.fallback;
    return plain;
  });
}

export function memberOf(machine: Machine, value: Value, name: string): Value {
  switch (value.kind) {
    case "opaque": {
      if (name === "default" && value.path === "") return value;
      const members = machine.membersOf(value);
      const known = members.get(name);
      if (known) return known;
      if (value.type || value.fallback) {
        defineOnOpaque(machine, value, name);
        return members.get(name) ?? UNDEFINED;
      }
      const member = opaqueMember(machine, value, name);
      members.define(name, member);
      return member;
    }
    case "object": {
      const { slots } = value;
      const known = slots.get(name);
      if (known) return known;
      if (value.instanceOf || value.open) defineOnObject(machine, value, name);
      // A default import of a compiled module asks for `default`.
      return slots.get(name) ?? (name === "default" ? value : UNDEFINED);
    }
    case "choice":
      return memberOfChoice(machine, value, name);
    case "module": {
      const found = machine.project.member(value.definition, name);
      return found ? definitionValue(machine, found) : opaqueMember(machine, value, name);
    }
    case "type":
      return staticMember(machine, value, name);
    case "function": {
      const type = value.declaration.file.language === "go" ? declaredType(machine, value) : undefined;
      const method = type?.declaration.aliased && declaredMember(machine, value, type, name);
      return value.members?.get(name) ?? method ?? opaqueMember(machine, value, name);
    }
    case "list":
      if (value.isSample && /^\d+$/.test(name)) return either([...value.items, UNDEFINED]);
      return (/^\d+$/.test(name) && value.items[Number(name)]) || opaqueMember(machine, value, name);
    default:
      return isNullish(value) ? UNDEFINED : opaqueMember(machine, value, name);
  }
}

/** A member of what outlives the request may have been changed: if it is blank, or the code that reads it also assigns it. */
function memberInRequest(machine: Machine, object: Value, name: string, { context }: CallSite): Value {
  const value = memberOf(machine, object, name);
  const isShared = (holder: Value): boolean =>
    holder.kind === "object" ? holder.slots.isShared : holder.kind === "type" && holder.declaration.kind === "class";
  if (!alternatives(object).some(isShared)) return value;
  const isAssigned = value.kind === "literal" && value.value && assignedMembers(fileOf(context)).has(name);
  return isAssigned ? opaque(name, { fallback: value }) : asState(name, value);
}

/** A member as the source reads it, which listeners hear of. */
export function readMember(machine: Machine, object: Value, name: string, site: CallSite & { column: number }): Value {
  const value = machine.journal.serving
    ? memberInRequest(machine, object, name, site)
    : heldBy(machine, object, name, memberOf(machine, object, name));
  const { onRead } = machine.options;
  if (onRead && value.kind === "opaque") onRead(value, site, true);
  else if (onRead && value.kind === "choice")
    for (const option of alternatives(value)) if (option.kind === "opaque") onRead(option, site, false);
  return value;
}

export function setMember(machine: Machine, target: Value, name: string, value: Value): void {
  if (target.kind === "choice") target.options.forEach((option) => setMember(machine, option, name, value));
  else if (target.kind === "object") target.slots.set(name, value);
  else if (target.kind === "opaque" || target.kind === "function" || target.kind === "type") {
    // Reading it first keeps the unknown earlier value as an option, should this assignment be in a branch.
    if (target.kind === "opaque") memberOf(machine, target, name);
    machine.membersOf(target).set(name, value);
  }
}

export function indexOf(machine: Machine, value: Value, index: Value): Value {
  return mapOptions(index, (key) => {
    const element = elementType(value);
    if (
      value.kind === "literal" &&
      typeof value.value === "string" &&
      key.kind === "literal" &&
      typeof key.value === "number"
    )
      return constant(value.value.at(key.value));
    if (key.kind === "literal" && !(element && value.kind === "opaque"))
      return heldBy(machine, value, String(key.value), memberOf(machine, value, String(key.value)));
    noteEnumerated(value);
    // An unknown key picks one of the entries of a table that is known in full.
    const entries =
      value.kind === "object" && !value.open && !value.instanceOf
        ? value.slots.keys().flatMap((name) => value.slots.get(name) ?? [])
        : [];
    return entries.length > 0 ? either(entries) : withType(opaqueMember(machine, value, "?"), element);
  });
}
