// Gives variables, members and the parts of patterns their values.
import type { Expression } from "../tree.js";
import { evaluate } from "./expressions.js";
import type { Machine } from "./machine.js";
import { memberOf, readMember, setMember, withType } from "./members.js";
import { moduleScope } from "./modules.js";
import type { Scope } from "./scope.js";
import { escape, escapeHolderOf } from "./serving.js";
import { UNDEFINED, alternatives, list, mapOptions, noteEnumerated, opaque, type Value } from "./value.js";

type Binding = "declare" | "assign";

function assignName(machine: Machine, name: string, value: Value, scope: Scope): void {
  const owner = scope.owner(name);
  if (owner?.context !== scope.context) machine.options.onOuterAssign?.(value);
  if (owner) return owner.slots.set(name, value);
  const definition = machine.project.resolve(name, scope.context);
  const self = scope.owner("this")?.slots.get("this");
  if (definition?.kind === "variable") moduleScope(machine, definition.file).slots.set(name, value);
  else if (definition?.kind === "field" && self) setMember(machine, self, name, value);
  else scope.slots.set(name, value);
}

function itemAt(machine: Machine, value: Value, index: number, scope: Scope): Value {
  return mapOptions(value, (option) => {
    if (option.kind === "list" && option.isSample) return memberOf(machine, option, String(index));
    if (option.kind === "list") return option.items[index] ?? (option.open ? opaque() : UNDEFINED);
    const type = option.kind === "opaque" ? option.type : undefined;
    if (type?.ref.kind === "tuple") {
      const ref = type.ref.types[index];
      return withType(memberOf(machine, option, String(index)), ref && { ref, context: type.context });
    }
    // Of the several results of a Go call, the first is the one that matters: `router, err := New()`.
    if (scope.language === "go") return index === 0 ? option : opaque();
    return memberOf(machine, option, String(index));
  });
}

/** Gives a name, a member or each part of a pattern its value. */
export function bind(machine: Machine, target: Expression, value: Value, scope: Scope, binding: Binding): void {
  if (target.kind !== "name") bindParts(machine, target, value, scope, binding);
  else if (binding === "declare") scope.slots.set(target.name, value);
  else assignName(machine, target.name, value, scope);
}

function bindParts(machine: Machine, target: Expression, value: Value, scope: Scope, binding: Binding): void {
  const bindPart = (part: Expression, partValue: Value): void => bind(machine, part, partValue, scope, binding);
  if (target.kind === "member") {
    const object = evaluate(machine, target.object, scope);
    machine.options.onWrite?.(object, target.name, value, { context: scope.context, line: target.line });
    if (machine.journal.serving) escapeHolderOf(object);
    setMember(machine, object, target.name, value);
  } else if (target.kind === "index") {
    const object = evaluate(machine, target.object, scope);
    const key = evaluate(machine, target.index, scope);
    const name = key.kind === "literal" ? String(key.value) : "?";
    if (object.kind === "opaque")
      machine.options.onWrite?.(object, name, value, { context: scope.context, line: machine.line });
    if (machine.journal.serving) escapeHolderOf(object);
    if (key.kind === "literal") return setMember(machine, object, name, value);
    for (const holder of alternatives(object))
      if (holder.kind === "object" || holder.kind === "list") holder.open = true;
    if (machine.journal.serving) escape(value);
  } else if (target.kind === "assign") {
    machine.options.onTest?.(value);
    bindPart(target.target, orDefault(machine, value, target.value, scope));
  } else if (target.kind === "array") {
    for (const [index, item] of target.items.entries()) {
      if (item.kind !== "spread") bindPart(item, itemAt(machine, value, index, scope));
      else bindPart(item.value, value.kind === "list" ? list(value.items.slice(index), value.open) : opaque());
    }
  } else if (target.kind === "object") {
    const taken = target.properties.map(({ key }) => key);
    const site = { context: scope.context, line: machine.line, column: 0 };
    for (const { key, value: part } of target.properties) {
      if (part.kind === "spread") {
        noteEnumerated(value);
        const left = value.kind === "object" ? value.slots.keys().filter((name) => !taken.includes(name)) : [];
        bindPart(
          part.value,
          machine.object(
            left.map((name) => [name, memberOf(machine, value, name)]),
            value.kind !== "object" || value.open || (value.slots.isShared && machine.journal.serving !== undefined),
          ),
        );
      } else bindPart(part, typeof key === "string" ? readMember(machine, value, key, site) : opaque());
    }
  }
}

/** A parameter's or pattern's default, which applies for certain to `undefined` and perhaps to an unknown. */
export function orDefault(machine: Machine, value: Value, fallback: Expression, scope: Scope): Value {
  return mapOptions(value, (option) => {
    if (option.kind === "literal" && option.value === undefined) return evaluate(machine, fallback, scope);
    if (option.kind === "opaque" && !option.call) option.fallback ??= evaluate(machine, fallback, scope);
    return option;
  });
}
