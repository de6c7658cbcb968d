import { compareText } from "@x/core/text";
import type { DataType, ShapeFact } from "../facts.js";
import { typeText } from "./type-text.js";
import { UNKNOWN, shape, type Shape, type WireType } from "./wire-type.js";

/** Generic and unnamed types may unfold without end. Beyond this many for one body, they are unknown. */
const MAX_DERIVED_SHAPES = 500;

/** `post /api/users/{id}` becomes `PostApiUsersId`. */
export function pascalCase(text: string): string {
  return (text.match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
}

function byPath({ place }: Shape, name: string): string {
  return `${place.file.replace(/\.\w+$/, "").replace(/[^\p{L}\p{N}_-]+/gu, ".")}.${name}`.replace(/^\./, "");
}

/** Gathers the shapes that endpoints reach and gives each a key. Add every type first; then ask for keys. */
export class DtoCollector {
  /** Each shape's own name, or the one made for it. */
  private readonly names = new Map<Shape, string>();
  private readonly libraryShapes = new Map<string, Shape>();
  private keys: Map<Shape, string> | undefined;

  /** Adds a request or response type, and all that it holds. `name` is for a shape that has none. */
  add(root: WireType, name: string): WireType {
    const type = this.withLibraryShapes(root);
    const pending = [{ type, name }];
    let derived = 0;
    for (const { type: next, name: made } of pending) {
      if ("of" in next) pending.push({ type: next.of, name: made });
      else if (next.kind === "union") pending.push(...next.types.map((option) => ({ type: option, name: made })));
      else if (next.kind === "shape" && !this.names.has(next)) {
        if ((next.name === undefined || next.args.length > 0) && ++derived > MAX_DERIVED_SHAPES) continue;
        const given = next.name ?? made;
        this.names.set(next, given);
        pending.push(...next.args.map((arg) => ({ type: arg, name: `${made}Item` })));
        for (const subtype of next.subtypes?.() ?? []) pending.push({ type: subtype, name: given });
        for (const field of next.body().fields)
          pending.push({ type: field.type, name: given + pascalCase(field.name) });
      }
    }
    return type;
  }

  /** Adds types that no endpoint reaches. One that would make the key of a reached type ambiguous is left out. */
  addUnreached(types: readonly WireType[]): void {
    const taken = new Set(this.names.values());
    for (const type of types) if (type.kind !== "shape" || !taken.has(type.name ?? "")) this.add(type, "Type");
  }

  /** The key of a shape, with its type arguments, as in `Page<User>`. Undefined for one that was not added. */
  keyOf(type: Shape): string | undefined {
    const key = (this.keys ??= this.assignKeys()).get(type);
    if (key === undefined || type.args.length === 0) return key;
    return `${key}<${type.args.map((arg) => typeText(this.declared(arg))).join(", ")}>`;
  }

  /** A type as it is declared. */
  declared(type: WireType = UNKNOWN): DataType {
    if ("of" in type) return { kind: type.kind, of: this.declared(type.of) };
    switch (type.kind) {
      case "scalar": {
        const { name, format, values } = type;
        return { kind: "scalar", name, ...(format && { format }), ...(values && { values }) };
      }
      case "library":
        return { kind: "library", name: type.name };
      case "union":
        return { kind: "union", types: type.types.map((option) => this.declared(option)) };
      case "shape": {
        const key = this.keyOf(type);
        return key === undefined ? { kind: "unknown" } : { kind: "object", shape: key };
      }
      default:
        return { kind: type.kind };
    }
  }

  /** Every shape as it is declared, by its key, in order. */
  shapes(): Map<string, ShapeFact> {
    const entries = [...this.names.keys()].map((added): [string, ShapeFact] => {
      const { fields, open } = added.body();
      const key = this.keyOf(added) ?? "";
      const declared = fields.map(({ name, type, optional }) => ({ name, type: this.declared(type), optional }));
      return [key, { name: key, fields: declared, open, place: added.place }];
    });
    return new Map(entries.toSorted(([a], [b]) => compareText(a, b)));
  }

  /** A body of a library's type is a DTO whose fields are unknown. */
  private withLibraryShapes(type: WireType): WireType {
    if ("of" in type) return { ...type, of: this.withLibraryShapes(type.of) };
    if (type.kind === "union") return { ...type, types: type.types.map((option) => this.withLibraryShapes(option)) };
    if (type.kind !== "library") return type;
    const { name, place } = type;
    const known = this.libraryShapes.get(name) ?? shape(place, () => ({ fields: [], open: true }), { name });
    this.libraryShapes.set(name, known);
    return known;
  }

  /** Shapes that share a name take the first qualifier that tells them apart. Instances of one generic type count as one. */
  private assignKeys(): Map<Shape, string> {
    const namesakes = new Map<string, Map<unknown, Shape[]>>();
    for (const [type, name] of this.names) {
      const sources = namesakes.get(name) ?? new Map<unknown, Shape[]>();
      const source = type.name === undefined ? type : `${type.place.file}:${type.place.line}:${type.qualifiedName}`;
      namesakes.set(name, sources.set(source, [...(sources.get(source) ?? []), type]));
    }
    const keys = new Map<Shape, string>();
    for (const [name, sources] of namesakes) {
      const groups = [...sources.values()];
      const qualifiers: ((type: Shape, index: number) => string)[] = [
        () => name,
        (type) => (type.qualifiedName?.includes(".") ? type.qualifiedName : byPath(type, name)),
        (type) => byPath(type, name),
        (type, index) => byPath(type, `${index + 1}.${name}`),
      ];
      const candidates = qualifiers.map((qualify) =>
        groups.map(([first], index) => (first ? qualify(first, index) : name)),
      );
      const chosen = candidates.find((texts) => new Set(texts).size === groups.length);
      groups.forEach((group, index) => group.forEach((type) => keys.set(type, chosen?.[index] ?? name)));
    }
    return keys;
  }
}
