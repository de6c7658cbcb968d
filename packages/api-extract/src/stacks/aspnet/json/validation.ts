// What the parser and MVC's model validation refuse in a request.
import {
  fileOf,
  findAnnotation,
  findArgument,
  nonNullable,
  type Context,
  type Field,
  type TypeDeclaration,
} from "@x/syntax";
import { BuildModules } from "../../build-modules.js";
import type { Scan } from "../../../scan.js";
import type { Member } from "../../../dto/language.js";
import { limitedTo, valuesOfPattern } from "../../../dto/patterns.js";
import type { Serializer } from "./serializer.js";

/** Whether the type is known to be a reference type, which is null when it is left out. */
function isReference({ project }: Scan, { type }: Field, owner: TypeDeclaration): boolean {
  if (type?.kind !== "named") return type?.kind === "array";
  return (
    /^([sS]tring|I?List|I(Enumerable|Collection))$/.test(type.name) ||
    project.resolveType(type, owner)?.kind === "class"
  );
}

/** With nullable reference types on, MVC takes `string Name` for `[Required]`. A file can switch them off for itself. */
export function hasNullableTypes(scan: Scan, context: Context): boolean {
  const file = fileOf(context);
  const [module] = BuildModules.of(scan).around(file.path);
  return (
    module?.manifest.includes("<Nullable>enable<") === true &&
    scan.matching([file.path], /^\s*#nullable\b/m).length === 0
  );
}

export function requestRules(
  scan: Scan,
  field: Field,
  owner: TypeDeclaration,
  serializer: Serializer,
): Partial<Member> {
  const { modifiers, type } = field;
  const component = owner.constructors.flatMap(({ parameters }) => parameters).find(({ name }) => name === field.name);
  const initial = field.value ?? component?.defaultValue;
  const isNull = initial === undefined || (initial.kind === "literal" && initial.value === null);
  const isBlank = modifiers.includes("empty") || (initial?.kind === "literal" && initial.value === "");
  const mayBeFilled =
    owner.constructors.some(({ body = [] }) => body.length > 0) ||
    owner.fields.some((sibling) => sibling.modifiers.includes("coded"));
  const isSettable = modifiers.includes("set") || modifiers.includes("init");
  const required = findAnnotation(field, "Required");
  const refusesAbsence = required
    ? (isNull && !isBlank && (type?.kind === "nullable" || isReference(scan, field, owner))) ||
      (isBlank && !findArgument(required, "AllowEmptyStrings"))
    : isNull &&
      !isBlank &&
      !component?.defaultValue &&
      hasNullableTypes(scan, owner) &&
      isReference(scan, field, owner);
  const isSkipped = findAnnotation(field, "ValidateNever") !== undefined;
  const isParsed =
    findAnnotation(field, "JsonRequired") !== undefined || (modifiers.includes("required") && !serializer.isNewtonsoft);
  const pattern = scan.constants.string(findArgument(findAnnotation(field, "RegularExpression"), 0), owner);
  const values = valuesOfPattern(pattern, true);
  const inner = type && nonNullable(type);
  const isEnum =
    inner &&
    scan.project.resolveType(inner.kind === "named" ? (inner.args[0] ?? inner) : inner, owner)?.kind === "enum";
  // Newtonsoft.Json reads an enum by name, though it writes its number.
  const readsNamesToo = serializer.isNewtonsoft && !serializer.namesEnums;
  const converter = findArgument(findAnnotation(field, "JsonConverter"), 0);
  return {
    requiredBy: isParsed
      ? "parser"
      : refusesAbsence && isSettable && !mayBeFilled && !isSkipped
        ? "validator"
        : undefined,
    // `[RegularExpression]` lets an empty string through.
    refine: values && limitedTo(required ? values : [...values, ""], "validator"),
    stopsValidation: isSkipped,
    isConverted:
      converter !== undefined ||
      modifiers.includes("coded") ||
      (isEnum === true && (readsNamesToo || serializer.converted.has("*"))),
  };
}
