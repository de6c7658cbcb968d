import { dottedName, findAnnotation, findArgument, type Field, type TypeDeclaration } from "@x/syntax";
import type { Scan } from "../../../scan.js";
import type { TypeSite } from "../../../dto/language.js";
import { INTEGER, STRING, UNKNOWN, enumOf, type Literal, type WireType } from "../../../dto/wire-type.js";
import type { Mapper } from "./mapper.js";

const LENIENT_FEATURES = ["READ_UNKNOWN_ENUM_VALUES_AS_NULL", "READ_UNKNOWN_ENUM_VALUES_USING_DEFAULT_VALUE"];

export const constantsOf = ({ fields }: TypeDeclaration): Field[] => fields.filter(({ type }) => !type);

/** What `@JsonValue` gives for a constant, by running its constructor. */
function jsonValueOf(
  { constants }: Scan,
  declaration: TypeDeclaration,
  constant: Field,
  member: string,
): Literal | undefined {
  const instance = constant.value && constants.evaluate(constant.value, declaration);
  const found = instance && constants.member(instance, member);
  const value = found?.kind === "function" ? constants.afresh(() => constants.call(found)) : found;
  return value?.kind === "literal" ? (value.value ?? undefined) : undefined;
}

/** An enum as Jackson writes it. */
export function enumType(scan: Scan, declaration: TypeDeclaration, site: TypeSite, mapper: Mapper): WireType {
  const { fields, methods, constructors } = declaration;
  const format = findArgument(findAnnotation(declaration, "JsonFormat"), "shape");
  const shape = (format && dottedName(format)) ?? "STRING";
  if (!shape.endsWith("STRING")) return shape.includes("NUMBER") ? INTEGER : UNKNOWN;
  const source = [...fields, ...methods].find((member) => findAnnotation(member, "JsonValue"));
  const base = source ? site.read("parameters" in source ? source.returnType : source.type) : STRING;
  if (findAnnotation(declaration, "JsonSerialize", "EnumNaming") || mapper.converts(declaration)) return UNKNOWN;
  const usesToString =
    mapper.isJackson3 || mapper.mayHave("WRITE_ENUMS_USING_TO_STRING") || mapper.mayHave("READ_ENUMS_USING_TO_STRING");
  const isRespelt = usesToString && methods.some(({ name }) => name === "toString");
  if (mapper.isCustom || mapper.mayHave("WRITE_ENUMS_TO_LOWERCASE") || (!source && isRespelt)) return base;

  const values = constantsOf(declaration).map((constant) => {
    if (source) return jsonValueOf(scan, declaration, constant, source.name);
    const renamed = findArgument(findAnnotation(constant, "JsonProperty"), "value", 0);
    return renamed ? scan.constants.string(renamed, declaration) : constant.name;
  });
  if (!values.every((value) => value !== undefined)) return base;
  const takesOthers =
    [...methods, ...constructors].some((method) => findAnnotation(method, "JsonCreator")) ||
    fields.some((field) => findAnnotation(field, "JsonAlias", "JsonEnumDefaultValue")) ||
    findAnnotation(declaration, "JsonDeserialize") !== undefined ||
    LENIENT_FEATURES.some((feature) => mapper.mayHave(feature));
  const ignoresCase = mapper.mayHave("ACCEPT_CASE_INSENSITIVE_ENUMS");
  const synonyms = values.every((value) => typeof value === "string") ? [...values.keys()] : [];
  return enumOf(values, takesOthers ? {} : { checkedBy: "parser", ignoresCase, synonyms }, base);
}
