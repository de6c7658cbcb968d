import { fileOf, findAnnotation, simpleName } from "@x/syntax";
import { subclassFinder } from "../../subclasses.js";
import { isMapValue } from "../../maps.js";
import type { Scan } from "../../../scan.js";
import type { DtoLanguage } from "../../../dto/language.js";
import { libraryGenerics } from "../../../dto/library-generics.js";
import { UNKNOWN } from "../../../dto/wire-type.js";
import { enumType } from "./enums.js";
import { libraryType } from "./library.js";
import { membersOf, namesEnum } from "./members.js";
import { serializerFor, type Serializer } from "./serializer.js";
import { anonymousObject, libraryResult, propertyType } from "./values.js";

const RESULT = /^(I?ActionResult|IResult|ObjectResult|JsonResult)$/;

export function dtoLanguage(scan: Scan): DtoLanguage {
  const { project, types } = scan;
  const serializerOf = (file: string): Serializer => serializerFor(scan, file);
  const subclassesOf = subclassFinder(scan, ".cs");
  const generic = libraryGenerics();

  return {
    library(ref, site) {
      const alias = fileOf(site.context).imports.find(({ local }) => local === ref.name);
      const plain = libraryType({ ...ref, name: alias?.module ?? ref.name }, site);
      if (plain || ref.args.length === 0) return plain;
      return generic(
        simpleName(ref.name),
        ref.args.map((arg) => site.read(arg)),
        site.place,
      );
    },

    members(declaration, subject) {
      // A class declares for itself whatever its interfaces ask for.
      if (declaration.kind === "interface" && subject.kind !== "interface") return [];
      const hierarchy = [subject, ...project.ancestors(subject).map((ancestor) => ancestor.declaration)];
      return membersOf(scan, declaration, hierarchy, serializerOf(subject.file.path));
    },

    rules: (subject) => ({
      isExtensible: subject && (subject.kind === "interface" || subclassesOf(subject).length > 0),
    }),

    isEmptyBase: (name) => /^(I[A-Z]\w*|[oO]bject)$/.test(name),

    declared(declaration, site) {
      if (declaration.kind === "enum") {
        const serializer = serializerOf(declaration.file.path);
        const hasConverter = findAnnotation(declaration, "JsonConverter") !== undefined && !namesEnum(declaration);
        if (hasConverter || serializer.converted.has(declaration.name)) return UNKNOWN;
        return enumType(scan, declaration, serializer, namesEnum(declaration) || serializer.namesEnums);
      }
      // A collection is sent as one, without its own properties. A result writes the response itself.
      const bases = declaration.bases.flatMap((base) =>
        base.kind === "named" && !project.resolveType(base, declaration) ? [base] : [],
      );
      if (bases.some(({ name }) => RESULT.test(name))) return UNKNOWN;
      return bases.map((base) => libraryType(base, site)).find((type) => type?.kind === "list" || type?.kind === "map");
    },

    value(value, place) {
      if (!place.file.endsWith(".cs")) return undefined;
      if (value.kind === "opaque") {
        if (!value.call) return propertyType(scan, value, place);
        return value.call.callee.kind === "opaque" ? libraryResult(scan, value.call, place) : undefined;
      }
      // The pairs of `new Dictionary<string, object> { { "a", 1 } }`.
      const declared = value.kind === "list" && value.type ? types.read(value.type.ref, value.type.context) : undefined;
      if (declared?.kind === "map") return declared;
      const isAnonymous =
        value.kind === "object" &&
        !value.instanceOf &&
        (!value.type || types.read(value.type.ref, value.type.context).kind === "unknown");
      return isAnonymous && !isMapValue(value)
        ? anonymousObject(scan, value, place, serializerOf(place.file).naming)
        : undefined;
    },
  };
}
