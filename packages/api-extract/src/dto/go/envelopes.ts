// Many APIs send every result in one struct, such as `Response{Data any}`. It is listed like a generic type, as `Response<User>`.
import type { Place } from "@x/core/facts";
import type { ObjectValue } from "@x/syntax";
import type { TypeReader } from "../reader.js";
import { isKnown, shape, unionOf, withoutNull, type Shape, type WireType } from "../wire-type.js";
import { tagParts } from "./tags.js";

/** The wire name of an `any` field, and the type of what it holds. */
type Content = [name: string, type: WireType];

const envelopes = new WeakMap<WireType, { plain: Shape; contents: Content[] }>();

const isInformative = (type: WireType): boolean => isKnown(type) && (type.kind !== "map" || isKnown(type.of));

function envelope(plain: Shape, contents: Content[]): Shape {
  const typeOf = (name: string): WireType =>
    unionOf(contents.flatMap(([holder, type]) => (holder === name ? [type] : [])));
  const held = new Map(contents.map(([name]) => [name, typeOf(name)]));
  const fields = () => plain.body().fields.map((field) => ({ ...field, type: held.get(field.name) ?? field.type }));
  const naming = { name: plain.name, qualifiedName: plain.qualifiedName, args: [...held.values()] };
  const filled = shape(plain.place, () => ({ ...plain.body(), fields: fields() }), naming);
  envelopes.set(filled, { plain, contents });
  return filled;
}

/** The type of a struct literal whose `any` fields hold values of known types. Undefined for any other struct. */
export function filledEnvelope(types: TypeReader, value: ObjectValue, place: Place): WireType | undefined {
  const declaration = value.instanceOf?.declaration;
  if (!declaration || declaration.typeParameters.length > 0) return undefined;
  const contents = declaration.fields.flatMap((field): Content[] => {
    const isAny = field.type?.kind === "named" && field.type.name === "any";
    const type = isAny && value.slots.has(field.name) && withoutNull(types.ofValue(value.slots.get(field.name), place));
    return type && isInformative(type) ? [[tagParts(field, "json")?.[0] || field.name, type]] : [];
  });
  const plain = contents.length > 0 ? types.declared(declaration) : undefined;
  return plain?.kind === "shape" ? envelope(plain, contents) : undefined;
}

/** Makes one of each kind of envelope. One that is sent empty, as with an error under status 200, adds nothing. */
export function mergeEnvelopes(types: WireType[]): WireType[] {
  const merged = new Map<WireType, Content[]>();
  for (const type of types) {
    const { plain = type, contents = [] } = envelopes.get(type) ?? {};
    merged.set(plain, [...(merged.get(plain) ?? []), ...contents]);
  }
  return [...merged].map(([type, contents]) =>
    type.kind === "shape" && contents.length > 0 ? envelope(type, contents) : type,
  );
}
