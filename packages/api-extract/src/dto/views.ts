// A type as one side of an exchange really treats it, which is what a use can be checked against.
import type { DataType, FieldFact, ShapeFact } from "../facts.js";
import type { DtoCollector } from "./collect.js";
import { bodyOf, type Check, type Shape, type WireField, type WireType } from "./wire-type.js";

export type Side =
  /** `isUncertain`: something may rewrite what the handler sends. `isFiltered`: nothing but the declared fields gets out. */
  | { of: "response"; isUncertain: boolean; isFiltered?: boolean }
  | {
      of: "request";
      /** What runs beside the parser. */
      checks: readonly Check[];
      /** The parser itself refuses a value of another kind. */
      parsesKinds: boolean;
      /** Code may read keys that the type lacks. */
      isPartial: boolean;
      /** Fields of the outermost object that the server fills in. */
      supplied: readonly string[];
      /** Fields of the outermost object that the handler itself refuses a request without. */
      demanded?: readonly string[];
    };

const UNKNOWN: DataType = { kind: "unknown" };

function runs(check: Check | undefined, side: Side): boolean {
  return (
    side.of === "request" &&
    check !== undefined &&
    (check === "parser" ? side.parsesKinds : side.checks.includes(check))
  );
}

/** Whether every object in a type refuses the keys that it does not declare. */
export function refusesOtherKeys(type: WireType): boolean {
  const types = new Set([type]);
  let hasShape = false;
  for (const next of types) {
    if ("of" in next) types.add(next.of);
    if (next.kind === "union") for (const option of next.types) types.add(option);
    if (next.kind !== "shape") continue;
    const { otherKeys, fields } = bodyOf(next);
    if (otherKeys !== "refused" || next.args.length > 0) return false;
    hasShape = true;
    for (const field of fields) types.add(field.type);
  }
  return hasShape;
}

/** The first view of a DTO has the DTO's key. Any other has its side after that, as in `Pet (request)`. */
export class Views {
  readonly shapes = new Map<string, ShapeFact>();
  private readonly keys = new Map<Shape, Map<string, string>>();
  private readonly pending: (() => void)[] = [];

  constructor(private readonly dtos: DtoCollector) {}

  of(type: WireType | undefined, side: Side): DataType {
    const view = type ? this.convert(type, side) : UNKNOWN;
    // A queue, since a long chain of types would exhaust the stack.
    for (const fill of this.pending) fill();
    this.pending.length = 0;
    return view;
  }

  private convert(type: WireType, side: Side): DataType {
    if ("of" in type) return { kind: type.kind, of: this.convert(type.of, side) };
    switch (type.kind) {
      case "union":
        return { kind: "union", types: type.types.map((option) => this.convert(option, side)) };
      case "shape":
        return this.object(type, side);
      case "library":
        return { kind: "library", name: type.name };
      case "scalar": {
        const { name, format, synonyms = [], checkedBy, ignoresCase } = type;
        const values = type.values && [...type.values, ...(side.of === "request" ? synonyms : [])];
        const isListed = values && (side.of === "response" || runs(checkedBy, side));
        return {
          kind: "scalar",
          name,
          ...(format && { format }),
          ...(isListed && { values, ...(ignoresCase && { ignoresCase }) }),
        };
      }
      default:
        return { kind: type.kind };
    }
  }

  private object(shape: Shape, side: Side): DataType {
    const name = this.dtos.keyOf(shape);
    if (name === undefined) return UNKNOWN;
    const keys = this.keys.get(shape) ?? new Map<string, string>();
    this.keys.set(shape, keys);
    const known = keys.get(JSON.stringify(side));
    if (known !== undefined) return { kind: "object", shape: known };

    let key = name;
    for (let count = 1; this.shapes.has(key); count++) key = `${name} (${side.of}${count > 1 ? ` ${count}` : ""})`;
    keys.set(JSON.stringify(side), key);
    const { fields, open, otherKeys, isExtensible } = shape.body();
    const hasMore =
      side.of === "response" ? side.isUncertain || (isExtensible === true && !side.isFiltered) : side.isPartial;
    // Where the names are not certain, neither is what a request must hold.
    const isUnchecked = side.of === "request" && (open || otherKeys === "read");
    const inner: Side = isUnchecked ? { ...side, checks: [], parsesKinds: false } : side;
    const fact: ShapeFact = { name, fields: [], open: open || hasMore || isUnchecked, place: shape.place };
    this.shapes.set(key, fact);
    this.pending.push(() => {
      // A field that is only sent may still be in a request, which is often a response that was edited.
      const present = fields.filter(({ only }) => side.of === "request" || only !== "request");
      fact.fields = present.map((field) => this.field(field, inner));
    });
    return { kind: "object", shape: key };
  }

  private field(field: WireField, side: Side): FieldFact {
    const { name, optional, aliases = [], isConverted, only } = field;
    if (side.of === "response") return { name, optional, type: isConverted ? UNKNOWN : this.convert(field.type, side) };
    const below: Side = {
      ...side,
      supplied: [],
      demanded: undefined,
      checks: field.stopsValidation ? [] : side.checks,
    };
    const isFree = isConverted === true || only === "response";
    const isRefused = side.parsesKinds || below.checks.length > 0;
    const type = isFree ? UNKNOWN : this.convert(field.type, below);
    const isRequired =
      side.demanded?.includes(name) === true ||
      (runs(field.requiredBy, side) && only !== "response" && !side.supplied.includes(name));
    return {
      name,
      ...(aliases.length > 0 && { aliases }),
      type: isRefused || type.kind !== "scalar" ? type : UNKNOWN,
      optional,
      ...(isRequired && { required: true }),
    };
  }
}
