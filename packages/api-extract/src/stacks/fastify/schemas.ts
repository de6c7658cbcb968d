import { isRecord } from "@x/core/json";
import { stringOf, type Value } from "@x/syntax";
import { JsonSchemaReader } from "../../dto/json-schema.js";
import { schemaNaming } from "../../dto/typescript/index.js";
import { EMPTY, unionOf, type Shape, type WireType } from "../../dto/wire-type.js";
import type { Place } from "../../routes/table.js";
import type { Scan } from "../../scan.js";
import type { Exchange } from "../node/exchange/parts.js";
import { propertyOf } from "../node/values.js";

const KEYWORDS = ["type", "properties", "$ref", "allOf", "anyOf", "oneOf", "items"];
const MAX_DEPTH = 40;

/** Reads the `schema` option of routes: JSON Schema, or what a type provider takes. */
export class RouteSchemas {
  private readonly shared = new Map<string, { value: Value; place: Place }>();
  private readonly plain = new Map<Value, unknown>();
  private readonly origins = new Map<object, { value: Value; place: Place }>();
  private readonly reader: JsonSchemaReader = new JsonSchemaReader({
    resolve: (reference) => this.resolve(reference),
    describe: (schema) => this.describe(schema),
    foreign: (schema) => {
      const origin = this.origins.get(schema);
      return origin && origin.value.kind !== "object" ? this.scan.types.ofValue(origin.value, origin.place) : undefined;
    },
  });

  constructor(private readonly scan: Scan) {}

  /** `addSchema`. TypeBox takes the `$id` among a builder's options. */
  add(value: Value, place: Place): void {
    const holders = value.kind === "opaque" ? (value.call?.args ?? []) : [value];
    const id = holders.map((holder) => stringOf(propertyOf(holder, "$id"))).find(Boolean);
    if (id !== undefined) this.shared.set(id, { value, place });
  }

  /** `codes` are those that the handler sets. What it sends under one that has no schema goes out as it is. */
  exchangeOf(schema: Value | undefined, place: Place, codes: Iterable<number> = []): Exchange {
    const read = (value: Value | undefined): WireType | undefined => value && this.read(value, place);
    const responses = propertyOf(schema, "response");
    const successes = (responses?.kind === "object" ? responses.slots.keys() : []).filter((status) =>
      status.startsWith("2"),
    );
    const isCovered = (code: number): boolean =>
      code >= 300 || code === 204 || successes.some((status) => /x/i.test(status) || Number(status) === code);
    const sent = [...codes].every(isCovered) ? successes : [];
    return {
      body: read(propertyOf(schema, "body")),
      query: read(propertyOf(schema, "querystring") ?? propertyOf(schema, "query")),
      params: read(propertyOf(schema, "params")),
      response: unionOf(
        sent.flatMap((status) => (status === "204" ? EMPTY : (read(propertyOf(responses, status)) ?? []))),
      ),
    };
  }

  private read(value: Value, place: Place): WireType {
    const byContent = propertyOf(propertyOf(propertyOf(value, "content"), "application/json"), "schema");
    const schema = this.toPlain(byContent ?? value, place, 0);
    const isShorthand =
      value.kind === "object" && !byContent && isRecord(schema) && !KEYWORDS.some((key) => key in schema);
    if (!isShorthand) return this.reader.read(schema);
    // Before version 5, an object of properties could stand for the whole schema.
    const whole = {
      properties: Object.fromEntries(Object.entries(schema).filter(([, property]) => isRecord(property))),
    };
    this.origins.set(whole, { value, place });
    return Object.keys(whole.properties).length > 0 ? this.reader.read(whole) : this.reader.read(schema);
  }

  private describe(schema: object): { place: Place } & Partial<Pick<Shape, "name">> {
    const origin = this.origins.get(schema);
    const id =
      "$id" in schema && typeof schema.$id === "string" && /^\w+$/.test(schema.$id) ? { name: schema.$id } : {};
    return { place: origin?.place ?? { file: "", line: 1 }, ...(origin && schemaNaming(origin.value)), ...id };
  }

  private resolve(reference: string): unknown {
    const [id = "", pointer = ""] = reference.split("#");
    const target = this.shared.get(id);
    const keys = pointer.split("/").filter(Boolean);
    return keys.reduce(
      (schema, key) => (isRecord(schema) ? schema[key] : undefined),
      target && this.toPlain(target.value, target.place, 0),
    );
  }

  /** The value as JSON. What is not literal becomes an empty object whose origin is remembered. */
  private toPlain(value: Value | undefined, place: Place, depth: number): unknown {
    if (!value || depth > MAX_DEPTH) return undefined;
    if (value.kind === "literal") return value.value;
    if (value.kind === "list") return value.items.map((item) => this.toPlain(item, place, depth + 1));
    if (this.plain.has(value)) return this.plain.get(value);
    const keys = value.kind === "object" ? value.slots.keys() : [];
    const inner = schemaNaming(value)?.place ?? place;
    const plain = Object.fromEntries(keys.map((key) => [key, this.toPlain(propertyOf(value, key), inner, depth + 1)]));
    const properties = propertyOf(value, "properties");
    if (properties && (properties.kind !== "object" || properties.open)) plain.additionalProperties = true;
    this.plain.set(value, plain);
    this.origins.set(plain, { value, place });
    return plain;
  }
}
