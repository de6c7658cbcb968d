// Strings with holes: putting them together, and settling their defaults.
import { UNDEFINED, constant, either, mapOptions, opaque, type Value } from "./value.js";

const MAX_TEXT_PARTS = 200;
const MAX_TEXT_LENGTH = 2 ** 20;

function append(parts: (string | Value)[], part: string | Value): void {
  const last = parts.length - 1;
  const previous = last < 0 ? undefined : parts[last];
  if (typeof part === "string" && typeof previous === "string") parts[last] = previous + part;
  else if (part !== "") parts.push(part);
}

/** Of values that are no choices. */
function join(values: readonly (string | Value)[]): Value {
  const parts: (string | Value)[] = [];
  for (const value of values) {
    if (typeof value === "string") append(parts, value);
    else if (value.kind === "text") for (const part of value.parts) append(parts, part);
    else append(parts, value.kind === "literal" ? String(value.value) : value);
    const last = parts.at(-1);
    if (parts.length > MAX_TEXT_PARTS || (typeof last === "string" && last.length > MAX_TEXT_LENGTH))
      parts.splice(0, parts.length, opaque());
  }
  const only = parts[0] ?? "";
  return parts.length <= 1 && typeof only === "string" ? constant(only) : { kind: "text", parts };
}

const isChoice = (value: string | Value): boolean => typeof value !== "string" && value.kind === "choice";

function joinOptions(left: Value, next: string | Value): Value {
  if (typeof next === "string" || next.kind !== "choice") return mapOptions(left, (a) => join([a, next]));
  if (left.kind !== "choice" || !left.test || left.test !== next.test)
    return mapOptions(left, (a) => mapOptions(next, (b) => join([a, b])));
  const options = left.options.map((option, index) => concat([option, next.options[index] ?? UNDEFINED]));
  return either(options, left.test);
}

/** String concatenation, over every choice in its operands. */
export function concat(values: readonly (string | Value)[]): Value {
  return values.some(isChoice) ? values.reduce<Value>(joinOptions, constant("")) : join(values);
}

/** The value with every run-time setting at its default. */
export function withDefaults(value: Value): Value {
  if (value.kind !== "choice" && value.kind !== "text" && !(value.kind === "opaque" && value.fallback)) return value;
  const settled = new Map<Value, Value>();
  const settle = (option: Value): Value => {
    if (option.kind === "choice") return mapOptions(option, settle);
    if (option.kind === "text")
      return concat(option.parts.map((part) => (typeof part === "string" ? part : settle(part))));
    if (option.kind !== "opaque" || !option.fallback) return option;
    // In `(id, parent = id)` a default may lead back to the value itself, which then stays unknown.
    if (!settled.has(option)) settled.set(option, option).set(option, settle(option.fallback));
    return settled.get(option) ?? option;
  };
  return settle(value);
}

/** The string that it certainly is, once settings take their defaults. */
export function stringOf(value: Value | undefined): string | undefined {
  const settled = value && withDefaults(value);
  return settled?.kind === "literal" && typeof settled.value === "string" ? settled.value : undefined;
}
