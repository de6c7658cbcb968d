import type { Place } from "@x/core/facts";
import { isRecord } from "@x/core/json";
import {
  BOOLEAN,
  INTEGER,
  NUMBER,
  STRING,
  UNKNOWN,
  bodyOf,
  enumOf,
  formatted,
  listOf,
  mapOf,
  mergeBodies,
  nullable,
  shape,
  unionOf,
} from "./wire-type.js";
import type { Format, Literal, Shape, ShapeBody, WireField, WireType } from "./wire-type.js";

export interface SchemaSource {
  /** The schema that a `$ref` written in `from` leads to. */
  resolve(reference: string, from: object): unknown;
  /** Where a schema is, and its name if it has one. */
  describe(schema: object): { place: Place } & Partial<Pick<Shape, "name" | "qualifiedName">>;
  /** The type of something that stands where a schema may, but is none. */
  foreign?(schema: object): WireType | undefined;
}

const SCALARS = new Map<unknown, WireType>([
  ["string", STRING],
  ["number", NUMBER],
  ["integer", INTEGER],
  ["boolean", BOOLEAN],
]);
const FORMATS: Format[] = ["date", "date-time", "time", "duration", "uuid", "email", "uri", "byte"];
const MAX_DEPTH = 100;

const listed = (value: unknown): unknown[] => (Array.isArray(value) ? value : value === undefined ? [] : [value]);
const isLiteral = (value: unknown): value is Literal => /^(string|number|boolean)$/.test(typeof value);
const isNullSchema = (schema: unknown): boolean => isRecord(schema) && schema.type === "null";

/** Reads JSON Schema, in the dialects of OpenAPI and Fastify. */
export class JsonSchemaReader {
  private readonly known = new Map<object, WireType>();
  private depth = 0;

  constructor(private readonly source: SchemaSource) {}

  read(schema: unknown): WireType {
    if (!isRecord(schema) || this.depth > MAX_DEPTH) return UNKNOWN;
    const known = this.known.get(schema) ?? this.source.foreign?.(schema);
    if (known) return known;
    // A schema that is nothing but itself stays unknown.
    this.known.set(schema, UNKNOWN);
    this.depth++;
    const present = this.readPresent(schema);
    this.depth--;
    const options = [...listed(schema.oneOf), ...listed(schema.anyOf)];
    const mayBeNull = schema.nullable === true || listed(schema.type).includes("null") || options.some(isNullSchema);
    const type = mayBeNull ? nullable(present) : present;
    this.known.set(schema, type);
    return type;
  }

  private readPresent(schema: Record<string, unknown>): WireType {
    if (typeof schema.$ref === "string") return this.read(this.source.resolve(schema.$ref, schema));
    const { place, ...naming } = this.source.describe(schema);
    const parts = listed(schema.allOf);
    const options = [...listed(schema.oneOf), ...listed(schema.anyOf)].filter((option) => !isNullSchema(option));
    const types = listed(schema.type).filter((type) => type !== "null");

    // A lone `allOf` is how a reference is given a description.
    if (parts.length === 1 && !schema.properties && naming.name === undefined) return this.read(parts[0]);
    if (schema.properties || parts.length > 0) {
      const variants = (): ShapeBody[] => {
        const typed = options.map((option) => this.read(option)).filter(({ kind }) => kind === "shape");
        return typed.length > 0 ? [bodyOf(unionOf(typed))] : [];
      };
      const inherited = (): ShapeBody[] =>
        parts
          .filter((part) => !isRecord(part) || !part.required || Object.keys(part).length > 1)
          .map((part) => bodyOf(this.read(part)));
      return shape(place, () => mergeBodies([...inherited(), ...variants(), this.declaredBody(schema)]), naming);
    }
    if (options.length > 0) return unionOf(options.map((option) => this.read(option)));
    if (types.includes("array") || schema.items) return listOf(this.read(schema.items));
    if (types.includes("object") || schema.additionalProperties)
      return isRecord(schema.additionalProperties) ? mapOf(this.read(schema.additionalProperties)) : UNKNOWN;
    const values = [...listed(schema.enum), ...listed(schema.const)].filter((value) => value !== null);
    const format = FORMATS.find((name) => name === schema.format);
    const scalars = types.map((name) =>
      name === "string" && format ? formatted(format) : (SCALARS.get(name) ?? UNKNOWN),
    );
    if (values.length === 0 || !values.every(isLiteral)) return unionOf(scalars);
    return enumOf(values, { checkedBy: "validator" }, scalars.length === 1 ? scalars[0] : undefined);
  }

  private declaredBody({ properties, required, ...schema }: Record<string, unknown>): ShapeBody {
    const fields = Object.entries(isRecord(properties) ? properties : {}).map(([name, property]): WireField => {
      const { readOnly, writeOnly, default: fallback } = isRecord(property) ? property : {};
      const optional = !listed(required).includes(name);
      return {
        name,
        type: this.read(property),
        optional,
        requiredBy: optional || fallback !== undefined ? undefined : "validator",
        only: readOnly === true ? "response" : writeOnly === true ? "request" : undefined,
      };
    });
    return { fields, open: Boolean(schema.additionalProperties ?? schema.patternProperties) };
  }
}
