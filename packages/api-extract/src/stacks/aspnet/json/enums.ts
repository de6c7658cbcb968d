import { findAnnotation, findArgument, type TypeDeclaration } from "@x/syntax";
import type { Scan } from "../../../scan.js";
import { INTEGER, STRING, enumOf, type WireType } from "../../../dto/wire-type.js";
import type { Serializer } from "./serializer.js";

/** An enum as its numbers. Any other number is taken too. */
function numbered({ constants }: Scan, declaration: TypeDeclaration): WireType {
  let next: unknown = 0;
  const values = declaration.fields.map(({ value }) => {
    const given = value && constants.evaluate(value, declaration);
    const number = given ? given.kind === "literal" && given.value : next;
    next = typeof number === "number" ? number + 1 : undefined;
    return number;
  });
  return values.every((value) => typeof value === "number") ? enumOf(values, {}, INTEGER) : INTEGER;
}

/** An enum as its names, which both libraries read in any case. */
function named({ constants }: Scan, declaration: TypeDeclaration, { isNewtonsoft }: Serializer): WireType {
  const values = declaration.fields.map((field) => {
    const renamed = isNewtonsoft
      ? findArgument(findAnnotation(field, "EnumMember"), "Value")
      : findArgument(findAnnotation(field, "JsonStringEnumMemberName"), 0);
    return renamed ? constants.string(renamed, declaration) : field.name;
  });
  if (!values.every((value) => value !== undefined)) return STRING;
  // Newtonsoft.Json reads a renamed member by its declared name too, and other converters obey `[EnumMember]`.
  const isRenamed = declaration.fields.some((field) => findAnnotation(field, "EnumMember"));
  if (isRenamed && !isNewtonsoft) return STRING;
  return enumOf(values, isRenamed ? {} : { checkedBy: "parser", ignoresCase: true }, STRING);
}

export function enumType(scan: Scan, declaration: TypeDeclaration, serializer: Serializer, isNamed: boolean): WireType {
  const isUnlisted = findAnnotation(declaration, "Flags") !== undefined;
  if (!isNamed) return isUnlisted ? INTEGER : numbered(scan, declaration);
  const isRespelt = serializer.respellsEnums || (findAnnotation(declaration, "JsonConverter")?.args.length ?? 0) > 1;
  return isUnlisted || isRespelt ? STRING : named(scan, declaration, serializer);
}
