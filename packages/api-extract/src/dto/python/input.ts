// A Pydantic model has up to three sets of names: those it is read under, sent under and declared with.
// Shapes have the names that it is sent under.
import type { Place } from "@x/core/facts";
import type { Scan } from "../../scan.js";
import { shape, type Shape, type WireField, type WireType } from "../wire-type.js";

/** The fields of a model under another set of names, given those that it sends. */
export type Renaming = (sent: WireField[]) => WireField[];

/** Makes the function that gives a type under other names. `renamingAt` knows the models that differ, by their place. */
export function renamer(
  qualifier: string,
  renamingAt: (place: Place) => Renaming | undefined,
): (type: WireType) => WireType {
  const variants = new Map<Shape, Shape>();

  const differs = (type: WireType, seen: Set<WireType>): boolean => {
    if (seen.has(type)) return false;
    seen.add(type);
    if ("of" in type) return differs(type.of, seen);
    if (type.kind === "union") return type.types.some((option) => differs(option, seen));
    if (type.kind !== "shape") return false;
    const { fields } = type.body();
    return renamingAt(type.place) !== undefined || fields.some((field) => differs(field.type, seen));
  };

  const convert = (type: WireType): WireType => {
    if (!differs(type, new Set())) return type;
    if ("of" in type) return { ...type, of: convert(type.of) };
    if (type.kind === "union") return { ...type, types: type.types.map(convert) };
    if (type.kind !== "shape") return type;
    const body = () => {
      const sent = type.body();
      const fields = renamingAt(type.place)?.(sent.fields) ?? sent.fields;
      return { ...sent, fields: fields.map((field) => ({ ...field, type: convert(field.type) })) };
    };
    const variant =
      variants.get(type) ??
      shape(type.place, body, { name: type.name, args: type.args, qualifiedName: `${qualifier}.${type.name}` });
    variants.set(type, variant);
    return variant;
  };
  return convert;
}

export function asInput({ types }: Scan, type: WireType): WireType {
  return types.languages.get("python")?.asInput?.(type) ?? type;
}

export function withoutAliases({ types }: Scan, type: WireType): WireType {
  return types.languages.get("python")?.withoutAliases?.(type) ?? type;
}
