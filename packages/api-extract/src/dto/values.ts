import type { Place } from "@x/core/facts";
import { alternatives, type Primitive, type Value } from "@x/syntax";
import type { TypeReader } from "./reader.js";
import {
  BOOLEAN,
  EMPTY,
  NUMBER,
  STRING,
  UNKNOWN,
  bodyOf,
  listOf,
  mergeBodies,
  nullable,
  shape,
  unionOf,
  withoutNull,
} from "./wire-type.js";
import type { ShapeBody, WireField, WireType } from "./wire-type.js";

/** An object may hold itself. */
const MAX_DEPTH = 8;

export function literalType(value: Primitive): WireType {
  if (typeof value === "string") return STRING;
  return typeof value === "number" ? NUMBER : typeof value === "boolean" ? BOOLEAN : nullable();
}

const isNullish = (value: Value): boolean =>
  value.kind === "literal" && (value.value === null || value.value === undefined);
const isUndefined = (value: Value): boolean => value.kind === "literal" && value.value === undefined;
/** `password: undefined` drops a field. An `undefined` that was worked out may only be state that is not filled yet. */
const isDropped = (value: Value): boolean => isUndefined(value) && "line" in value;

const isMethod = (value: Value): boolean => value.kind === "function" && !value.declaration.modifiers.includes("get");

export function typeOfValue(reader: TypeReader, value: Value, place: Place, depth = 0): WireType {
  if (depth > MAX_DEPTH) return UNKNOWN;
  const typeOf = (inner: Value): WireType => typeOfValue(reader, inner, place, depth + 1);
  for (const language of reader.languages.values()) {
    const known = language.value?.(value, place);
    if (known) return known;
  }
  const declared = "type" in value && value.type ? reader.read(value.type.ref, value.type.context) : UNKNOWN;
  // A literal says more than `map[string]any` or `gin.H` does.
  const isVague = ["unknown", "map", "library"].includes(withoutNull(declared).kind);
  if (!isVague || value.kind === "opaque") return declared;

  switch (value.kind) {
    case "literal":
      return literalType(value.value);
    case "text":
      // `count + 1` is text to the evaluator.
      return value.parts.length === 1 || value.parts.some((part) => typeof part === "string" && /[^\d.-]/.test(part))
        ? STRING
        : UNKNOWN;
    case "list":
      return listOf(value.items.length === 0 && !value.open ? EMPTY : unionOf(value.items.map(typeOf)));
    case "choice": {
      const options = alternatives(value);
      const types = options.filter((option) => !isNullish(option)).map(typeOf);
      const known = unionOf(types.filter((type) => type.kind !== "unknown"));
      const isPartial = types.some((type) => type.kind === "unknown");
      if (isPartial && known.kind !== "shape") return UNKNOWN;
      const type = isPartial ? shape(place, () => mergeBodies([bodyOf(known), bodyOf(UNKNOWN)])) : known;
      return options.some((option) => isNullish(option) && !isUndefined(option)) ? nullable(type) : type;
    }
    case "object": {
      if (value.instanceOf) return reader.declared(value.instanceOf.declaration);
      if (value.slots.get("toJSON")?.kind === "function") return UNKNOWN;
      if (declared.kind === "map" && value.slots.keys().length === 0) return declared;
      // Reading a member of an open object adds a slot, so the keys are taken now.
      const entries = value.slots.keys().map((name) => ({ name, member: value.slots.get(name) }));
      const body = (): ShapeBody => ({
        open: value.open && !value.spreads,
        // Any other code may add to an object that a module holds.
        isExtensible: value.holder !== undefined,
        fields: entries.flatMap(({ name, member }): WireField[] =>
          !member || isMethod(member) || isDropped(member)
            ? []
            : [
                {
                  name,
                  type: isUndefined(member) ? UNKNOWN : typeOf(member),
                  optional: alternatives(member).some(isUndefined),
                },
              ],
        ),
      });
      return shape(place, () =>
        mergeBodies([...(value.spreads ?? []).map((source) => bodyOf(typeOf(source))), body()]),
      );
    }
    default:
      return UNKNOWN;
  }
}
