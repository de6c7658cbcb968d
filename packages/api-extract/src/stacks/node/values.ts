// Questions about evaluated JavaScript values that the Node frameworks share.
import { alternatives, withDefaults, type Call, type TypeDeclaration, type Value } from "@x/syntax";

/** A property that an object literal is known to have. */
export function propertyOf(value: Value | undefined, name: string): Value | undefined {
  const found = (value ? alternatives(value) : []).flatMap((option) =>
    option.kind === "object" ? (option.slots.get(name) ?? []) : [],
  );
  const present = found.filter((option) => option.kind !== "literal" || option.value !== undefined);
  return present.length > 1 ? { kind: "choice", options: present } : present[0];
}

/** Everything that a value may be or hold, with lists flattened and `undefined`, `null` and `false` left out. */
export function flatten(value: Value | undefined, depth = 0): Value[] {
  return (value && depth < 8 ? alternatives(value) : []).flatMap((option) => {
    if (option.kind === "list") return option.items.flatMap((item) => flatten(item, depth + 1));
    return option.kind === "literal" && !option.value && option.value !== "" ? [] : [option];
  });
}

export function isLiteral(value: Value | undefined, expected: boolean): boolean {
  const settled = value && withDefaults(value);
  return settled?.kind === "literal" && settled.value === expected;
}

/** What a method is called on, also when it is picked by a computed name, as in `app[method](...)`. */
export function receiverOf({ receiver, callee }: Call): Value | undefined {
  return receiver ?? (callee.kind === "opaque" && !callee.call ? callee.parent : undefined);
}

/** A value and each one that it was read or returned from, nearest first. */
export function lineageOf(value: Value | undefined): Value[] {
  const lineage: Value[] = [];
  for (let step = value; step; step = step.kind === "opaque" ? (step.call?.callee ?? step.parent) : undefined)
    lineage.push(step);
  return lineage;
}

/** Whether it comes from a module that is chosen at run time, or from a project file that is not there. */
export function isUnreadModule(value: Value): boolean {
  return lineageOf(value).some(
    (step) =>
      step.kind === "opaque" &&
      (step.module === undefined ? /^(require|import)\(\)$/.test(step.path) : /^(\.|[@~]\/|#)/.test(step.module)),
  );
}

/** The class that a call such as `container.resolve(Users)` asks a dependency container for. */
export function injectedClass({ name, args }: Call): TypeDeclaration | undefined {
  const [first] = args;
  return /^(get|resolve)$/.test(name) && args.length === 1 && first?.kind === "type" ? first.declaration : undefined;
}

/** Whether a regular expression of the project's matches. Undefined for one that repeats a group, which could take for ever. */
export function safeMatch({ source, flags }: Extract<Value, { kind: "regex" }>, text: string): boolean | undefined {
  if (/\)[*+{]/.test(source)) return undefined;
  try {
    return new RegExp(source, flags).test(text);
  } catch {
    return undefined;
  }
}
