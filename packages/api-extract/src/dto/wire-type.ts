import type { Place } from "@x/core/facts";

export type Literal = string | number | boolean;

/** As JSON Schema names them. */
export type Format = "date" | "date-time" | "time" | "duration" | "uuid" | "email" | "uri" | "byte";

/**
 * What refuses a bad request: the JSON `parser`, which always runs; the framework's `binding`, as with Gin's tags; or a
 * `validator` that the handler has to ask for. A `Signature` says which of the last two run.
 */
export type Check = "parser" | "binding" | "validator";

export interface Scalar {
  kind: "scalar";
  name: "string" | "number" | "integer" | "boolean";
  format?: Format;
  /** Every value of an enum or a literal type, as it is on the wire. */
  values?: Literal[];
  /** What a request may give in their place, such as the numbers of an enum that is sent by name. */
  synonyms?: Literal[];
  /** What refuses any other value. */
  checkedBy?: Check;
  /** Whether a request may spell the values in any case. */
  ignoresCase?: boolean;
}

/** How a field is treated in a request, where that differs from how it is sent. */
export interface FieldRules {
  /** What refuses a request without it. `optional` is only what the declaration says. */
  requiredBy?: Check;
  /** Other names that a request may give it. */
  aliases?: string[];
  /** Set when it is only read from requests, or only sent. */
  only?: "request" | "response";
  /** Validation does not go on into its value, as in Java without `@Valid`. */
  stopsValidation?: boolean;
  /** The project's code reads or writes its value, so its type says nothing of what is on the wire. */
  isConverted?: boolean;
}

export interface WireField extends FieldRules {
  name: string;
  type: WireType;
  optional: boolean;
}

export interface ShapeBody {
  fields: WireField[];
  /** Whether it may have fields beyond these, or spell them otherwise. */
  open: boolean;
  /** A value of this declared type may be sent with more fields: a subclass's, or any in TypeScript. */
  isExtensible?: boolean;
  /** What happens to a request's other keys, unless they are ignored: code may `read` them, or they are `refused`. */
  otherKeys?: "read" | "refused";
}

/** An object with named fields. Each shape that an endpoint reaches becomes a DTO. */
export interface Shape {
  kind: "shape";
  /** Without one, it is named after the endpoint or field that has it. */
  name?: string;
  /** Used when two shapes share a name, as in `Namespace.Name`. Default: built from the file's path. */
  qualifiedName?: string;
  args: WireType[];
  place: Place;
  /** Lazy, since a type may contain itself. */
  body: () => ShapeBody;
  /** The types that may be sent in its place. */
  subtypes?: () => WireType[];
}

/** A type as it is sent, in any language. */
export type WireType =
  | { kind: "unknown" | "empty" }
  | Scalar
  /** A type that the project does not declare and that we know nothing about. */
  | { kind: "library"; name: string; place: Place }
  | { kind: "list" | "map" | "nullable"; of: WireType }
  | { kind: "union"; types: WireType[] }
  | Shape;

export const UNKNOWN: WireType = { kind: "unknown" };
export const EMPTY: WireType = { kind: "empty" };
export const STRING: WireType = { kind: "scalar", name: "string" };
export const NUMBER: WireType = { kind: "scalar", name: "number" };
export const INTEGER: WireType = { kind: "scalar", name: "integer" };
export const BOOLEAN: WireType = { kind: "scalar", name: "boolean" };

export function formatted(format: Format): WireType {
  return { kind: "scalar", name: "string", format };
}

function scalarName(value: Literal): Scalar["name"] {
  return typeof value === "string" ? "string" : typeof value === "boolean" ? "boolean" : "number";
}

/** An enum or a literal type. `base` gives its kind where the values would not, as for whole numbers. */
export function enumOf(
  values: Literal[],
  rules: Pick<Scalar, "checkedBy" | "ignoresCase" | "synonyms"> = {},
  base?: WireType,
): WireType {
  if (base?.kind === "scalar") return values.length > 0 ? { ...base, ...rules, values: [...new Set(values)] } : base;
  return unionOf(values.map((value) => ({ kind: "scalar", name: scalarName(value), values: [value], ...rules })));
}

/** The type with `change` applied to it, or to what it is a list, map or union of. Shapes are not entered. */
export function mapScalars(type: WireType, change: (scalar: Scalar) => WireType): WireType {
  if (type.kind === "scalar") return change(type);
  if ("of" in type) return { ...type, of: mapScalars(type.of, change) };
  return type.kind === "union" ? { ...type, types: type.types.map((option) => mapScalars(option, change)) } : type;
}

export function listOf(of: WireType = UNKNOWN): WireType {
  return { kind: "list", of };
}

export function mapOf(of: WireType = UNKNOWN): WireType {
  return { kind: "map", of };
}

export function nullable(of: WireType = UNKNOWN): WireType {
  return of.kind === "nullable" || of.kind === "empty" ? of : { kind: "nullable", of };
}

export function withoutNull(type: WireType): WireType {
  return type.kind === "nullable" ? type.of : type;
}

/** `body` runs at most once. While it runs, a shape that is built from itself finds no fields. */
export function shape(
  place: Place,
  body: () => ShapeBody,
  naming: Partial<Pick<Shape, "name" | "qualifiedName" | "args">> = {},
): Shape {
  let known: ShapeBody | undefined;
  const once = (): ShapeBody => {
    if (known) return known;
    known = { fields: [], open: true };
    return (known = body());
  };
  return { kind: "shape", args: [], place, body: once, ...naming };
}

/** The fields of any type. One that is no shape may have any. */
export function bodyOf(type: WireType): ShapeBody {
  const inner = withoutNull(type);
  if (inner.kind === "union") return eitherBody(inner.types.map(bodyOf));
  return inner.kind === "shape" ? inner.body() : { fields: [], open: true };
}

/** All the fields of all the bodies. A later field replaces an earlier one of the same name. */
export function mergeBodies(bodies: ShapeBody[]): ShapeBody {
  const fields = new Map(bodies.flatMap((body) => body.fields.map((field) => [field.name, field])));
  const rules = bodies.flatMap(({ otherKeys }) => otherKeys ?? []);
  const otherKeys = rules.includes("read") ? "read" : rules[0];
  const isExtensible = bodies.some((body) => body.isExtensible);
  return { fields: [...fields.values()], open: bodies.some(({ open }) => open), otherKeys, isExtensible };
}

/** One body for a value that has any one of these. A field that some lack is optional. */
function eitherBody(bodies: ShapeBody[]): ShapeBody {
  const { fields, otherKeys, ...rest } = mergeBodies(bodies);
  const merge = ({ name }: WireField): WireField => {
    const versions = bodies.flatMap((body) => body.fields.filter((field) => field.name === name));
    const optional = versions.length < bodies.length || versions.some((field) => field.optional);
    const requiredBy = versions.length < bodies.length ? undefined : shared(versions.map((field) => field.requiredBy));
    const aliases = versions.flatMap((field) => field.aliases ?? []);
    return {
      name,
      optional,
      type: unionOf(versions.map(({ type }) => type)),
      requiredBy,
      ...(aliases.length > 0 && { aliases }),
      only: shared(versions.map(({ only }) => only)),
      stopsValidation: versions.some((field) => field.stopsValidation),
      isConverted: versions.some((field) => field.isConverted),
    };
  };
  return { ...rest, fields: fields.map(merge), otherKeys: otherKeys === "read" ? otherKeys : undefined };
}

/** The value that all of them have, if they agree. */
function shared<T>(values: T[]): T | undefined {
  return values.every((value) => value === values[0]) ? values[0] : undefined;
}

/** One scalar for several of one kind: `"a" | "b"` has two values, and `"a" | string` has any. */
function eitherScalar(first: Scalar, scalars: Scalar[]): Scalar {
  if (scalars.length === 1) return first;
  const format = shared(scalars.map((scalar) => scalar.format));
  const plain: Scalar = { kind: "scalar", name: first.name, ...(format && { format }) };
  if (scalars.some(({ values }) => !values)) return plain;
  return {
    ...plain,
    values: [...new Set(scalars.flatMap(({ values = [] }) => values))],
    checkedBy: shared(scalars.map(({ checkedBy }) => checkedBy)),
    ignoresCase: scalars.some(({ ignoresCase }) => ignoresCase),
  };
}

/**
 * Elements that are unknown may have more fields than a literal. `[]` says nothing against the elements of other lists, unless
 * those have no field in common: then the handler serves several kinds of list, and the empty one may be of another kind.
 */
function eitherElement(elements: WireType[]): WireType {
  const known = unionOf(elements.filter(({ kind }) => kind !== "unknown"));
  const hasUnknown = elements.some(({ kind }) => kind === "unknown");
  if (hasUnknown && known.kind === "empty") return UNKNOWN;
  const isMixed =
    elements.some(({ kind }) => kind === "empty") && elements.filter(({ kind }) => kind === "shape").length > 1;
  if (known.kind !== "shape" || known.name !== undefined || !(hasUnknown || isMixed)) return known;
  return shape(known.place, () => {
    const body = known.body();
    return { ...body, open: body.open || hasUnknown || body.fields.every(({ optional }) => optional) };
  });
}

/** One of several types. Unnamed shapes merge into one, as do lists, and scalars of one kind. */
export function unionOf(options: WireType[]): WireType {
  const flat = options.map(withoutNull).flatMap((type) => (type.kind === "union" ? type.types : [type]));
  const present = [...new Set(flat)].filter(({ kind }) => kind !== "empty");
  if (present.length === 0) return options.length > 0 ? EMPTY : UNKNOWN;
  if (present.some(({ kind }) => kind === "unknown")) return UNKNOWN;

  const unnamed = present.filter((type): type is Shape => type.kind === "shape" && type.name === undefined);
  const elements = present.flatMap((type) => (type.kind === "list" ? [type.of] : []));
  const scalars = present.filter((type) => type.kind === "scalar");
  const types = present.flatMap((type): WireType[] => {
    if (type.kind !== "scalar") return type.kind === "list" || unnamed.some((other) => other === type) ? [] : [type];
    const alike = scalars.filter(({ name }) => name === type.name);
    return alike[0] === type ? [eitherScalar(type, alike)] : [];
  });
  const [first] = unnamed;
  if (first) types.push(unnamed.length > 1 ? shape(first.place, () => eitherBody(unnamed.map(bodyOf))) : first);
  if (elements.length > 0) {
    types.push(listOf(eitherElement(elements)));
  }
  const union: WireType = types.length > 1 ? { kind: "union", types } : (types[0] ?? UNKNOWN);
  return options.some(({ kind }) => kind === "nullable") ? nullable(union) : union;
}

export function isKnown(type: WireType | undefined): type is WireType {
  return type !== undefined && withoutNull(type).kind !== "unknown";
}
