// Looks fields up in the types that an API takes and sends, by their exact names.
import { ELEMENT, type ApiFacts, type DataType, type ShapeFact } from "@x/api-extract/facts";
import { groupBy, memoizeWeakly } from "@x/core/collections";
import { similarity } from "@x/core/suggest";
import { foldName, foldSingular, wordsOf } from "../../names.js";

export type Lookup =
  | { kind: "found"; types: DataType[] }
  | { kind: "unknown" }
  /** `step` is the index in the path. With no shapes, the value there is a list. */
  | { kind: "missing"; step: number; shapes: ShapeFact[] };

const UNKNOWN: DataType = { kind: "unknown" };
const BUILT_IN = new Set(
  [Array.prototype, Object.prototype, Promise.prototype].flatMap((prototype) => Object.getOwnPropertyNames(prototype)),
);

/** All that a value may be, when it is there. */
export function optionsOf(type: DataType): DataType[] {
  if (type.kind === "nullable") return optionsOf(type.of);
  return type.kind === "union" ? type.types.flatMap(optionsOf) : type.kind === "empty" ? [] : [type];
}

const fieldsByName = memoizeWeakly(({ fields }: ShapeFact) => groupBy(fields, ({ name }) => name));
const fieldsNamed = (shape: ShapeFact, name: string): ShapeFact["fields"] => fieldsByName(shape).get(name) ?? [];

export function lookUp(shapes: ApiFacts["shapes"], roots: readonly DataType[], path: readonly string[]): Lookup {
  let types = roots.flatMap(optionsOf);
  for (const [step, name] of path.entries()) {
    const objects = types.flatMap((type) => (type.kind === "object" && shapes.get(type.shape)) || []);
    const lists = types.filter((type) => type.kind === "list");
    const isKnown = types.length > 0 && objects.length + lists.length === types.length;
    const next =
      name === ELEMENT
        ? lists.flatMap((list) => ("of" in list ? [list.of] : []))
        : objects.flatMap((shape) => fieldsNamed(shape, name)).map(({ type }) => type);
    if (next.length === 0)
      return isKnown &&
        name !== ELEMENT &&
        !(BUILT_IN.has(name) && (lists.length > 0 || name === "length" || name in Object.prototype))
        ? { kind: "missing", step, shapes: objects }
        : { kind: "unknown" };
    const mayBeOther = !isKnown || objects.some((shape) => shape.open && fieldsNamed(shape, name).length === 0);
    types = [...next.flatMap(optionsOf), ...(mayBeOther ? [UNKNOWN] : [])];
  }
  return { kind: "found", types };
}

/** The same name in another case or convention: `pet_name` for `petName`. */
export function variantOf(name: string, names: readonly string[]): string | undefined {
  return names.find(
    (other) => other !== name && foldName(other) === foldName(name) && other.startsWith("_") === name.startsWith("_"),
  );
}

/** A variant, the other number, or a slip of the pen. */
export function respellingOf(name: string, names: readonly string[]): string | undefined {
  const [folded, singular] = [foldName(name), foldSingular(name)];
  // The two numbers of a word start alike, and finding the singular is slow.
  const isClose = (other: string): boolean =>
    (wordsOf(other)[0]?.[0] === singular[0] && foldSingular(other) === singular) ||
    (name.length > 5 && similarity(foldName(other), folded) > 0.85);
  return variantOf(name, names) ?? names.find((other) => other !== name && isClose(other));
}

/** `user.avatar`, whatever lists lie between. */
export const fieldName = (path: readonly string[]): string => path.filter((step) => step !== ELEMENT).join(".");
