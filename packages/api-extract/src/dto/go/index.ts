import { fileOf, nonNullable, simpleName, type Field, type TypeDeclaration, type TypeRef, type Value } from "@x/syntax";
import type { Scan } from "../../scan.js";
import type { DtoLanguage, Member } from "../language.js";
import { libraryGenerics } from "../library-generics.js";
import { STRING, UNKNOWN, shape } from "../wire-type.js";
import { filledEnvelope } from "./envelopes.js";
import { FIELDLESS, MAP_TYPE, libraryType } from "./library.js";
import { isExported, isRequired, tagParts, validationOf } from "./tags.js";

/** A field as `encoding/json` sends it. `declared` is its type, if the project declares that. */
function memberOf(field: Field, isStruct: boolean, declared?: TypeDeclaration): Member[] {
  const [tagged = "", ...options] = tagParts(field, "json") ?? [];
  const type = field.type && nonNullable(field.type);
  const typeName = type?.kind === "named" ? type.name : "";
  if ((tagged === "-" && options.length === 0) || FIELDLESS.test(typeName)) return [];
  if (field.embedded && isStruct && tagged === "") return [{ name: `#${typeName}`, ref: field.type, inline: true }];
  if (!isExported(field) && !(field.embedded && isStruct)) return [];
  const optional = options.some((option) => /^omit(empty|zero)$/.test(option)) && !isRequired(field);
  const holdsStruct = type === field.type && (declared?.kind === "struct" || type?.kind === "object");
  return [
    {
      name: tagged || field.name,
      ref: field.type,
      optional,
      type: options.includes("string") ? STRING : undefined,
      ...validationOf(field, holdsStruct),
    },
  ];
}

/** `T` of `[]*T`. */
function elementOf(ref: TypeRef): TypeRef {
  const type = nonNullable(ref);
  return type.kind === "array" ? elementOf(type.element) : type.kind === "map" ? elementOf(type.value) : type;
}

export function dtoLanguage(scan: Scan): DtoLanguage {
  const { project, types } = scan;
  const generic = libraryGenerics();
  const hasMethod = (declaration: TypeDeclaration, name: string): boolean =>
    project.methodNamed(declaration, name) !== undefined;
  const decodesItself = (declaration: TypeDeclaration): boolean =>
    hasMethod(declaration, "UnmarshalJSON") || hasMethod(declaration, "UnmarshalText");
  /** A struct may hold itself. */
  const beingRead = new Set<Value>();

  return {
    library(ref, site) {
      if (ref.name === "func") return UNKNOWN;
      const found = project.resolve(ref.name, site.context, "type");
      const folder = found?.kind === "external" ? found.module.replace(/[/.]v\d+$/, "").replace(/^.*[/.]/, "") : "";
      const known = libraryType(folder === "" ? ref.name : `${folder}.${simpleName(ref.name)}`, site.place);
      if (known || ref.args.length === 0) return known;
      const args = ref.args.map((arg) => site.read(arg));
      return generic(simpleName(ref.name), args, site.place);
    },

    members(declaration) {
      const members = declaration.fields.flatMap((field) => {
        const declared = field.type && project.resolveType(elementOf(field.type), declaration);
        const embedded = field.embedded ? declared : undefined;
        const target = embedded?.aliased ? types.declared(embedded).kind : "shape";
        const isStruct = embedded?.kind !== "interface" && (target === "shape" || target === "library");
        const isConverted = declared !== undefined && declared.kind !== "struct" && decodesItself(declared);
        return memberOf(field, isStruct, declared).map((member) => ({ ...member, isConverted }));
      });
      // Its own marshaller may send anything.
      const unseen: Member = { name: "#marshalled", type: UNKNOWN, inline: true };
      return hasMethod(declaration, "MarshalJSON") ? [...members, unseen] : members;
    },

    inlineMembers: ({ fields }) => fields.flatMap((field) => memberOf(field, true)),

    rules: (subject) => (subject && decodesItself(subject) ? { otherKeys: "read" } : {}),

    isEmptyBase: () => true,

    declared(declaration, site) {
      const { kind, fields, aliased, name } = declaration;
      if (kind === "interface") return UNKNOWN;
      const marshals = hasMethod(declaration, "MarshalJSON");
      if (!marshals && hasMethod(declaration, "MarshalText")) return STRING;
      // An embedded time lends the struct its marshaller.
      if (!marshals && fields.some((field) => field.embedded && field.name === "Time" && !field.tag)) return STRING;
      if (marshals && !fields.some((field) => tagParts(field, "json")))
        return aliased && site.read(aliased) === STRING ? STRING : UNKNOWN;
      // `type Reply User` is a type of its own.
      const target = aliased?.kind === "named" && aliased.args.length === 0 ? site.read(aliased) : undefined;
      if (target?.kind !== "shape" || declaration.modifiers.includes("=")) return undefined;
      return shape(site.place, target.body, { name, qualifiedName: `${declaration.namespace}.${name}` });
    },

    value(value, place) {
      // The literal of a library's map type, such as `gin.H{...}`.
      const call = value.kind === "opaque" ? value.call : undefined;
      if (call?.isNew && MAP_TYPE.test(call.name) && fileOf(call.context).language === "go")
        return types.ofValue(call.args.at(-1), place);
      if (value.kind !== "object" || value.instanceOf?.declaration.file.language !== "go" || beingRead.has(value))
        return undefined;
      beingRead.add(value);
      const filled = filledEnvelope(types, value, place);
      beingRead.delete(value);
      return filled;
    },
  };
}
