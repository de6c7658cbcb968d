// Python's membership test, and the built-in functions that guards and tables of names are made with.
import type { Machine } from "./machine.js";
import { memberOf } from "./members.js";
import { stringOf } from "./strings.js";
import { UNDEFINED, constant, list, truthOf, type Call, type ListValue, type TypeValue, type Value } from "./value.js";

/** What iterating gives: a list's items, or a dictionary's keys. Undefined unless all are known. */
function elementsOf(collection: Value | undefined): Value[] | undefined {
  if (collection?.kind === "list") return collection.open ? undefined : collection.items;
  return collection?.kind === "object" && !collection.open ? collection.slots.keys().map(constant) : undefined;
}

/** What iterating an enumeration gives. Undefined for any other class. */
export function enumMembers(machine: Machine, type: TypeValue): ListValue | undefined {
  const { bases, fields, file } = type.declaration;
  const isEnum = bases.some((base) => base.kind === "named" && /^(enum\.)?(Str|Int)?Enum$/.test(base.name));
  if (file.language !== "python" || !isEnum) return undefined;
  const names = fields.flatMap(({ name, value }) => (value && !name.startsWith("_") ? name : []));
  return list(
    names.map((name) => machine.object(Object.entries({ name: constant(name), value: memberOf(machine, type, name) }))),
  );
}

/** `item in collection`. Undefined when that cannot be decided. */
export function contains(collection: Value, item: Value): boolean | undefined {
  if (item.kind !== "literal") return undefined;
  if (collection.kind === "literal" && typeof collection.value === "string")
    return collection.value.includes(String(item.value));
  const wanted = collection.kind === "object" ? String(item.value) : item.value;
  const elements = elementsOf(collection);
  if (elements?.some((element) => element.kind === "literal" && element.value === wanted)) return true;
  return elements?.every(({ kind }) => kind === "literal") ? false : undefined;
}

function copy({ args: [source] }: Call): Value | undefined {
  const elements = source ? elementsOf(source) : [];
  return elements && list([...elements]);
}

/** `any` is settled by one true element, and `all` by one false one. */
function settledBy(decisive: boolean): (call: Call) => Value | undefined {
  return ({ args: [source] }) => {
    const truths = elementsOf(source)?.map(truthOf);
    if (truths?.includes(decisive)) return constant(decisive);
    return truths && !truths.includes(undefined) ? constant(!decisive) : undefined;
  };
}

function dict({ args: [pairs = list([])], named }: Call, machine: Machine): Value | undefined {
  if (pairs.kind !== "list" || pairs.open || named.has("**")) return undefined;
  const entries: [string, Value][] = [];
  for (const pair of pairs.items) {
    const [key, value] = pair.kind === "list" ? pair.items : [];
    const name = stringOf(key);
    if (name === undefined || !value) return undefined;
    entries.push([name, value]);
  }
  return machine.object([...entries, ...named]);
}

function setAttribute({ args: [target, name, value] }: Call): Value | undefined {
  if (target?.kind !== "object" || name?.kind !== "literal" || !value) return undefined;
  target.slots.set(String(name.value), value);
  return UNDEFINED;
}

/** By the module and path of the function. */
export const PYTHON_FUNCTIONS: ReadonlyMap<string, (call: Call, machine: Machine) => Value | undefined> = new Map([
  ["set", copy],
  ["frozenset", copy],
  ["any", settledBy(true)],
  ["all", settledBy(false)],
  ["dict", dict],
  ["setattr", setAttribute],
  ["object.__setattr__", setAttribute],
  ["textwrap.dedent", ({ args }: Call) => args[0]],
]);
