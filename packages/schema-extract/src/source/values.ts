// Reads the options that evaluated source code passes to a library.
import {
  alternatives,
  stringOf,
  visit,
  withDefaults,
  type Context,
  type Evaluator,
  type Expression,
  type Value,
} from "@x/syntax";
import type { Place } from "@x/core/facts";

export function placeOf(context: Context, line: number): Place {
  return { file: context.kind === "file" ? context.path : context.file.path, line };
}

export function isAbsent(value: Value | undefined): boolean {
  return value === undefined || (value.kind === "literal" && (value.value ?? undefined) === undefined);
}

/** An option that is certainly or possibly set. */
export function option(options: Value | undefined, key: string): Value | undefined {
  const values = (options ? alternatives(options) : []).map((candidate) =>
    candidate.kind === "object" ? candidate.slots.get(key) : undefined,
  );
  return values.find((value) => !isAbsent(value));
}

/** Undefined when it is not certainly true or false. */
export function flagOf(value: Value | undefined): boolean | undefined {
  const settled = value && withDefaults(value);
  return settled?.kind === "literal" && typeof settled.value === "boolean" ? settled.value : undefined;
}

/** A string or number, as text. */
export function textOf(value: Value | undefined): string | undefined {
  return value?.kind === "literal" && typeof value.value === "number" ? String(value.value) : stringOf(value);
}

/** The items of a list, or the value alone. */
export function itemsOf(value: Value | undefined): Value[] {
  if (value === undefined || isAbsent(value)) return [];
  return value.kind === "list" ? value.items : [value];
}

/** The strings of a list or single value. Undefined when any is unknown. */
export function stringsOf(value: Value | undefined): string[] | undefined {
  const strings = itemsOf(value).map(stringOf);
  const isOpen = value?.kind === "list" && value.open;
  return !isOpen && strings.every((text) => text !== undefined) ? strings : undefined;
}

export function entriesOf(value: Value | undefined): [string, Value][] {
  if (value?.kind !== "object") return [];
  return value.slots.keys().flatMap((key): [string, Value][] => {
    const member = value.slots.get(key);
    return member ? [[key, member]] : [];
  });
}

/** Whether an object or list may hold more than the source shows. */
export function isOpen(value: Value | undefined): boolean {
  return value?.kind === "object" || value?.kind === "list" ? value.open : !isAbsent(value);
}

/** The line, from `fromLine` on, where an object literal has this key or gives this `name`. Values keep no line of their own. */
export function keyLine(text: string, key: string, fromLine: number): number {
  const starts = [`${key}:`, `"${key}":`, `'${key}':`, `${key},`, `name: "${key}"`, `name: '${key}'`];
  const found = text
    .split("\n")
    .findIndex(
      (line, index) => index + 1 >= fromLine && starts.some((start) => line.replace(/^[\s{]+/, "").startsWith(start)),
    );
  return found === -1 ? fromLine : found + 1;
}

/** Where each key of an object literal has its value. `fallback` is for the keys that are not written there. */
export function keyPlaces(literal: Expression | undefined, fallback: Place): (key: string) => Place {
  return (wanted) => {
    const property = literal?.kind === "object" ? literal.properties.find(({ key }) => key === wanted) : undefined;
    let line: number | undefined;
    visit(property ? [property.value] : [], (node) => void (line ??= "line" in node ? node.line : undefined));
    return { ...fallback, line: line ?? fallback.line };
  };
}

/** The values of a TypeScript enum, or of a list or object that stands for one. Undefined when any is unknown. */
export function enumValuesOf(evaluator: Evaluator, value: Value | undefined): string[] | undefined {
  const isEnum = value?.kind === "type" && value.declaration.kind === "enum";
  if (!isEnum && (isAbsent(value) || isOpen(value))) return undefined;
  const members = isEnum
    ? value.declaration.fields.map(({ name }) => evaluator.member(value, name))
    : value?.kind === "object"
      ? entriesOf(value).map(([, member]) => member)
      : itemsOf(value);
  const texts = members.map(textOf);
  return texts.length > 0 && texts.every((text) => text !== undefined) ? texts : undefined;
}
