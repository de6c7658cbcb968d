import { mapScalars, type Check, type Literal, type WireType } from "./wire-type.js";

/** The strings that a validator's pattern lists: `^(cat|dog)$` gives `cat` and `dog`. Any other pattern gives nothing. */
export function valuesOfPattern(pattern: string | undefined, isAnchored: boolean = false): string[] | undefined {
  const [, grouped] = /^\^\((?:\?:)?([\w|-]+)\)\$$/.exec(pattern ?? "") ?? [];
  const [, bare] = (isAnchored && /^\^?\(?([\w-]+(?:\|[\w-]+)+)\)?\$?$/.exec(pattern ?? "")) || [];
  return (grouped ?? bare)?.split("|");
}

/** Narrows a type to the values that a validator lets through. */
export function limitedTo(values: Literal[], checkedBy: Check, ignoresCase?: boolean): (type: WireType) => WireType {
  return (type) =>
    mapScalars(type, (scalar) => {
      const isNumeric = scalar.name === "integer" || scalar.name === "number";
      const listed = isNumeric ? values.map(Number) : values;
      const fits = listed.every((value) => (isNumeric ? !Number.isNaN(value) : typeof value === scalar.name));
      return fits && listed.length > 0 ? { ...scalar, values: listed, checkedBy, ignoresCase } : scalar;
    });
}
