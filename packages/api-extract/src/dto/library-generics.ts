import type { Place } from "@x/core/facts";
import { shape, type WireType } from "./wire-type.js";

/** Makes open DTOs of libraries' generic types, such as `Result<User>`, so that their arguments are listed too. */
export function libraryGenerics(): (
  name: string,
  args: WireType[],
  place: Place,
  fields?: [string, WireType][],
) => WireType {
  // Shapes of one name count as one type only if they share a place.
  const places = new Map<string, Place>();
  return (name, args, place, known = []) => {
    const first = places.get(name) ?? place;
    places.set(name, first);
    const fields = known.map(([field, type]) => ({ name: field, type, optional: false }));
    return shape(first, () => ({ fields, open: true }), { name, args });
  };
}
