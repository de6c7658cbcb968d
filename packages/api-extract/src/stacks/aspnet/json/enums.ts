import { findAnnotation, findArgument, type TypeDeclaration } from "@x/syntax";
import type { Scan } from "../../../scan.js";
import { INTEGER, STRING, enumOf, type WireType } from "../../../dto/wire-type.js";
import type { Serializer } from "./serializer.js";

/** Undefined unless each is known. */
function numbersOf({ constants }: Scan, declaration: TypeDeclaration): number[] | undefined {
  let next: unknown = 0;
  const values = declaration.fields.map(({ value }) => {
    const given = value && constants.evaluate(value, declaration);
    const number = given ? given.kind === "literal" && given.value : next;
    next = typeof number === "number" ? number + 1 : undefined;
    return number;
  });
  return values.every((value) => typeof value === "number") ? values : undefined;
}

/** An enum as its names, which both libraries read in any case, and by number too. */
function named(scan: Scan, declaration: TypeDeclaration, { isNewtonsoft }: Serializer): WireType {
  const values = declaration.fields.map((field) => {
    const renamed = isNewtonsoft
      ? findArgument(findAnnotation(field, "EnumMember"), "Value")
      : findArgument(findAnnotation(field, "JsonStringEnumMemberName"), 0);
    return renamed ? scan.constants.string(renamed, declaration) : field.name;
  });
  if (!values.every((value) => value !== undefined)) return STRING;
  // Newtonsoft.Json reads a renamed member by its declared name too, and other converters obey `[EnumMember]`.
  const isRenamed = declaration.fields.some((field) => findAnnotation(field, "EnumMember"));
  if (isRenamed && !isNewtonsoft) return STRING;
  const synonyms = numbersOf(scan, declaration);
  return enumOf(values, isRenamed || !synonyms ? {} : { checkedBy: "parser", ignoresCase: true, synonyms }, STRING);
}

export function enumType(scan: Scan, declaration: TypeDeclaration, serializer: Serializer, isNamed: boolean): WireType {
  const isUnlisted = findAnnotation(declaration, "Flags") !== undefined;
  // Any other number is taken too.
  if (!isNamed) return enumOf((!isUnlisted && numbersOf(scan, declaration)) || [], {}, INTEGER);
  const isRespelt = serializer.respellsEnums || (findAnnotation(declaration, "JsonConverter")?.args.length ?? 0) > 1;
  return isUnlisted || isRespelt ? STRING : named(scan, declaration, serializer);
}
