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
  return allOptionsOf([type]);
}

function allOptionsOf(types: readonly DataType[], found: DataType[] = []): DataType[] {
  for (const type of types) {
    if (type.kind === "nullable") allOptionsOf([type.of], found);
    else if (type.kind === "union") allOptionsOf(type.types, found);
    else if (type.kind !== "empty") found.push(type);
  }
  return found;
}

const fieldsByName = memoizeWeakly(({ fields }: ShapeFact) => groupBy(fields, ({ name }) => name));
const fieldsNamed = (shape: ShapeFact, name: string): ShapeFact["fields"] => fieldsByName(shape).get(name) ?? [];

export function lookUp(shapes: ApiFacts["shapes"], roots: readonly DataType[], path: readonly string[]): Lookup {
  let types = allOptionsOf(roots);
  for (let step = 0; step < path.length; step++) {
    const name = path[step] as string;
    const objects: ShapeFact[] = [];
    const lists: DataType[] = [];
    const next: DataType[] = [];
    for (const type of types) {
      const shape = type.kind === "object" ? shapes.get(type.shape) : undefined;
      if (shape) objects.push(shape);
      if (shape && name !== ELEMENT) for (const field of fieldsNamed(shape, name)) next.push(field.type);
      if (type.kind === "list") lists.push(type);
      if (type.kind === "list" && name === ELEMENT) next.push(type.of);
    }
    const isKnown = types.length > 0 && objects.length + lists.length === types.length;
    if (next.length === 0)
      return isKnown &&
        name !== ELEMENT &&
        !(BUILT_IN.has(name) && (lists.length > 0 || name === "length" || name in Object.prototype))
        ? { kind: "missing", step, shapes: objects }
        : { kind: "unknown" };
    const mayBeOther = !isKnown || objects.some((shape) => shape.open && fieldsNamed(shape, name).length === 0);
    types = allOptionsOf(mayBeOther ? [...next, UNKNOWN] : next);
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
