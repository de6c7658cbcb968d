import { isRecord } from "@x/core/json";
import { lookUp, setValue } from "../collections/index.js";

/** The part of JSON Schema in which this package's own schemas are written. */
export interface Shape {
  $ref?: string;
  type?: string | string[];
  default?: unknown;
  required?: string[];
  properties?: Record<string, Shape>;
  additionalProperties?: Shape | boolean;
  items?: Shape;
  allOf?: { if: { properties: { type: { const: string } } }; then: Shape }[];
  then?: Shape;
  definitions?: Record<string, Shape>;
}

const DEFINITIONS = "#/definitions/";
/** Templates do not see the `x-` keys of these. */
const WITHOUT_EXTENSIONS = new Set(
  ["toolCommand", "retry", "memory", "externalParticipant", "extension"].map((name) => DEFINITIONS + name),
);

/** The shape that applies to a value, through references and conditions. */
function select(shape: Shape, value: unknown, root: Shape): Shape {
  if (shape.$ref) return select(root.definitions?.[shape.$ref.slice(DEFINITIONS.length)] ?? {}, value, root);
  if (!isRecord(value)) return shape;
  const branch = shape.then ?? shape.allOf?.find((option) => option.if.properties.type.const === value.type)?.then;
  return branch ? select(branch, value, root) : shape;
}

/**
 * Gives a value the schema's defaults and key order. A part of the wrong type becomes an empty one of the right type, so
 * that a document with errors can still be searched for more of them.
 */
export function conform(value: unknown, root: Shape, given: Shape = root): unknown {
  const shape = select(given, value, root);
  if (shape.type === "string") return typeof value === "string" ? value : "";
  if (shape.type === "array")
    return Array.isArray(value) ? value.map((item) => conform(item, root, shape.items ?? {})) : [];
  if (shape.type !== "object") return value;

  const fields = isRecord(value) ? value : {};
  const { properties, additionalProperties: others } = shape;
  if (!properties && typeof others !== "object") return fields;
  const result: Record<string, unknown> = {};
  for (const key in properties) {
    const field = properties[key] ?? {};
    if (Object.hasOwn(fields, key)) result[key] = conform(fields[key], root, field);
    else if (field.default !== undefined || shape.required?.includes(key))
      result[key] = conform(field.default, root, field);
  }
  if (WITHOUT_EXTENSIONS.has(given.$ref ?? "")) return result;
  for (const key of Object.keys(fields)) {
    if (!lookUp(properties, key))
      setValue(result, key, typeof others === "object" ? conform(fields[key], root, others) : fields[key]);
  }
  return result;
}

export interface StrayKey {
  at: (string | number)[];
  key: string;
  /** The keys that the schema knows there and the value lacks. */
  unused: string[];
}

/** The keys that a schema which allows any key does not know. */
export function* strayKeys(value: unknown, shape: Shape, at: (string | number)[] = []): Generator<StrayKey> {
  if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) yield* strayKeys(item, shape.items ?? {}, [...at, index]);
  } else if (isRecord(value)) {
    const others = typeof shape.additionalProperties === "object" ? shape.additionalProperties : undefined;
    const unused = Object.keys(shape.properties ?? {}).filter((key) => !Object.hasOwn(value, key));
    for (const [key, part] of Object.entries(value)) {
      const known = lookUp(shape.properties, key) ?? others;
      if (known) yield* strayKeys(part, known, [...at, key]);
      else if (shape.properties && !key.startsWith("x-")) yield { at: [...at, key], key, unused };
    }
  }
}
