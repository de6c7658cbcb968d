import type { Place } from "@x/core/facts";
import {
  alternatives,
  dottedName,
  fileOf,
  languageOf,
  stringOf,
  type Call,
  type Opaque,
  type TypeRef,
  type Value,
} from "@x/syntax";
import { placeOf } from "../../place.js";
import type { Scan } from "../../scan.js";
import type { DtoLanguage } from "../language.js";
import { omitFields, pickFields, withOptional } from "../reshape.js";
import {
  UNKNOWN,
  bodyOf,
  enumOf,
  mergeBodies,
  shape,
  withoutNull,
  type Shape,
  type ShapeBody,
  type WireType,
} from "../wire-type.js";
import { membersOf } from "./classes.js";
import { enumValues, literalsIn } from "./enums.js";
import { indexedType, libraryType } from "./library-types.js";
import { repositoryResult } from "./repositories.js";
import { SchemaBuilders, isSchema } from "./schema-builders.js";

function isInferredFrom(ref: TypeRef | undefined, variable: string): boolean {
  const [argument] = ref?.kind === "named" ? ref.args : [];
  return argument?.kind === "value" && dottedName(argument.expression) === variable;
}

/** A schema goes by the type that its file infers from it, or else by its variable. */
export function schemaNaming(value: Value): Pick<Shape, "name" | "place"> | undefined {
  const holder = "holder" in value ? value.holder : undefined;
  if (!holder || holder.name === "default") return undefined;
  const alias = fileOf(holder.context).types.find(({ aliased }) => isInferredFrom(aliased, holder.name));
  return { name: alias?.name ?? holder.name, place: placeOf(holder) };
}

export function dtoLanguage(scan: Scan): DtoLanguage {
  const { project, constants, types } = scan;
  const builders = new SchemaBuilders({
    call: (callback) => (callback.kind === "function" ? constants.call(callback) : undefined),
    naming: schemaNaming,
    literals: (value) => literalsIn(constants, value),
  });

  /** The type that a class, a schema or one of Nest's mapped types stands for. */
  const described = (value: Value | undefined, place: Place): WireType => {
    if (value?.kind === "type") return types.declared(value.declaration);
    const mapped = value?.kind === "opaque" && value.call && mappedType(value.call);
    return mapped || types.ofValue(value, place);
  };

  const mappedType = (call: Call): WireType | undefined => {
    const place = placeOf(call);
    const [first, second] = call.args;
    const keys = second?.kind === "list" ? second.items.flatMap((item) => stringOf(item) ?? []) : [];
    const reshape = (change: (body: ShapeBody) => ShapeBody): WireType =>
      shape(place, () => change(bodyOf(described(first, place))));
    switch (call.name) {
      case "PartialType":
        return reshape((body) => withOptional(body, true));
      case "PickType":
        return reshape((body) => pickFields(body, keys));
      case "OmitType":
        return reshape((body) => omitFields(body, keys));
      case "IntersectionType":
        return shape(place, () => mergeBodies(call.args.map((arg) => bodyOf(described(arg, place)))));
      case "createZodDto":
        return described(first, place);
      default:
        return undefined;
    }
  };

  /** A value of a declared type, to which the code has added members that the type lacks. */
  const extended = (value: Opaque, found: WireType | undefined, place: Place): WireType | undefined => {
    const assigned = (found || value.type ? (value.members?.keys() ?? []) : []).filter((name) =>
      alternatives(value.members?.get(name) ?? value).some(
        (option) => option.kind !== "function" && (option.kind !== "opaque" || option.parent !== value),
      ),
    );
    if (assigned.length === 0) return undefined;
    const declared = withoutNull(found ?? (value.type ? types.read(value.type.ref, value.type.context) : UNKNOWN));
    if (declared.kind !== "shape") return undefined;
    const { fields, ...rest } = declared.body();
    const added = assigned
      .filter((name) => !fields.some((field) => field.name === name))
      .map((name) => ({ name, type: UNKNOWN, optional: true }));
    return added.length > 0 ? shape(place, () => ({ ...rest, fields: [...fields, ...added] })) : undefined;
  };

  return {
    library: (ref, site) => libraryType(project, ref, site),
    members: (declaration, subject) => membersOf(scan, declaration, subject),
    // What a class implements adds nothing to it.
    bases: ({ kind, bases, modifiers }) =>
      kind === "class" ? bases.slice(0, modifiers.includes("extends") ? 1 : 0) : bases,
    isEmptyBase: (name) => name === "BaseEntity",
    // Types are structural, so a value may have more than its type declares.
    rules: () => ({ isExtensible: true }),
    declared(declaration) {
      if (declaration.kind !== "enum") return undefined;
      const values = enumValues(constants, declaration);
      return values && values.length > 0 ? enumOf(values) : undefined;
    },
    computed(ref, site) {
      if (ref.kind === "other") return indexedType(ref.text, site);
      return ref.kind === "value" ? described(constants.evaluate(ref.expression, site.context), site.place) : undefined;
    },
    value(value, place) {
      if (value.kind !== "opaque") return undefined;
      if (isSchema(value)) return /^(safeP|validate)/.test(value.name) ? UNKNOWN : builders.typeOf(value);
      if (languageOf(place.file) !== "typescript") return undefined;
      const found = value.call && !value.type ? repositoryResult(scan, value.call) : undefined;
      return extended(value, found, place) ?? found;
    },
  };
}
