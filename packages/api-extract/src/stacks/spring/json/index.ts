import {
  findAnnotation,
  findArgument,
  simpleName,
  type Expression,
  type TypeDeclaration,
  type TypeRef,
} from "@x/syntax";
import { subclassFinder } from "../../subclasses.js";
import type { Scan } from "../../../scan.js";
import type { DtoLanguage } from "../../../dto/language.js";
import { libraryGenerics } from "../../../dto/library-generics.js";
import { enumType } from "./enums.js";
import { propertiesOf, readsOtherKeys, type Property } from "./jackson.js";
import { libraryType, pageFields } from "./library.js";
import { mapperOf } from "./mapper.js";
import { libraryResult } from "./values.js";

/** Each `X.class` in the argument of an annotation, nested annotations included. */
function classesIn(expression: Expression | undefined): TypeRef[] {
  if (expression?.kind === "type") return [expression.type];
  if (expression?.kind === "array") return expression.items.flatMap(classesIn);
  return expression?.kind === "call" ? expression.args.flatMap(({ value }) => classesIn(value)) : [];
}

export function dtoLanguage(scan: Scan): DtoLanguage {
  const { project } = scan;
  const subclassesOf = subclassFinder(scan, ".java");
  const generic = libraryGenerics();
  const known = new Map<TypeDeclaration, Property[]>();

  return {
    library(ref, site) {
      const plain = libraryType(ref, site);
      if (plain || ref.args.length === 0) return plain;
      const name = simpleName(ref.name);
      const args = ref.args.map((arg) => site.read(arg));
      const origin = project.resolve(ref.name, site.context, "type");
      const isSpringPage =
        name === "Page" && (origin?.kind !== "external" || origin.module.startsWith("org.springframework"));
      return generic(name, args, site.place, isSpringPage ? pageFields(args[0]) : []);
    },

    members(declaration, subject) {
      const hierarchy = project.ancestors(subject).map((ancestor) => ancestor.declaration);
      const properties =
        known.get(subject) ?? propertiesOf(scan, subject, hierarchy, mapperOf(scan, subject.file.path));
      known.set(subject, properties);
      return properties.filter(({ owner }) => owner === declaration);
    },

    rules: (subject) => ({
      isExtensible: subject && subclassesOf(subject).length > 0,
      otherKeys: subject && readsOtherKeys(subject) ? "read" : undefined,
    }),

    value: (value, place) =>
      value.kind === "opaque" && !value.type && value.call && place.file.endsWith(".java")
        ? libraryResult(scan, value.call, place)
        : undefined,

    subtypes: (declaration) => classesIn(findArgument(findAnnotation(declaration, "JsonSubTypes"), "value", 0)),

    // A class implements for itself whatever a library's interface asks for.
    isEmptyBase(name, { kind, modifiers, bases: [first] }) {
      const isSuperclass = modifiers.includes("extends") && first?.kind === "named" && simpleName(first.name) === name;
      return kind === "interface" ? name === "Serializable" : !isSuperclass || name === "Object";
    },

    declared(declaration, site) {
      if (declaration.kind === "enum") return enumType(scan, declaration, site, mapperOf(scan, declaration.file.path));
      const { fields, methods, bases } = declaration;
      const field = fields.find((member) => findAnnotation(member, "JsonValue"));
      const value = field?.type ?? methods.find((member) => findAnnotation(member, "JsonValue"))?.returnType;
      if (value) return site.read(value);
      // A subclass of a map or a list is sent as one, without its own fields.
      const [base] = bases;
      const inherited =
        base?.kind === "named" && !project.resolveType(base, site.context) && base.name !== "Iterable"
          ? libraryType(base, site)
          : undefined;
      return inherited?.kind === "map" || inherited?.kind === "list" ? inherited : undefined;
    },
  };
}
