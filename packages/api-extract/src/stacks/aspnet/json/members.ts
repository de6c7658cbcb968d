// The properties and fields of a class that its application's serializer reads or writes.
import { findAnnotation, findArgument, simpleName } from "@x/syntax";
import type { Annotation, Expression, Field, TypeDeclaration } from "@x/syntax";
import type { Scan } from "../../../scan.js";
import type { Member } from "../../../dto/language.js";
import { STRING, UNKNOWN, nullable } from "../../../dto/wire-type.js";
import { asDeclared, namingCalled, type Naming } from "./naming.js";
import type { Serializer } from "./serializer.js";
import { requestRules } from "./validation.js";

/** Stands for fields that cannot be listed. */
const OTHER_FIELDS: Member = { name: "", inline: true, type: UNKNOWN };

const lastName = (value: Expression | undefined): string | undefined =>
  value?.kind === "type" && value.type.kind === "named"
    ? simpleName(value.type.name)
    : value && "name" in value
      ? value.name
      : undefined;

/** Both libraries have a `JsonIgnore` and a `JsonConverter`, and each obeys only its own. */
function obeyedAttribute(
  owner: { annotations: Annotation[] },
  name: string,
  { file }: TypeDeclaration,
  { isNewtonsoft }: Serializer,
): Annotation | undefined {
  const [used, other] = isNewtonsoft
    ? ["Newtonsoft.Json", "System.Text.Json.Serialization"]
    : ["System.Text.Json.Serialization", "Newtonsoft.Json"];
  const uses = (namespace: string): boolean => file.imports.some(({ module }) => module === namespace);
  const annotations = owner.annotations.filter((annotation) =>
    annotation.name.includes(".") ? !annotation.name.startsWith(other) : uses(used) || !uses(other),
  );
  return findAnnotation({ annotations }, name);
}

export function namesEnum(owner: { annotations: Annotation[] }): boolean {
  return lastName(findArgument(findAnnotation(owner, "JsonConverter"), 0))?.includes("StringEnum") === true;
}

function namingOf(hierarchy: TypeDeclaration[], serializer: Serializer): Naming | undefined {
  const [object] = serializer.isNewtonsoft ? hierarchy.flatMap((type) => findAnnotation(type, "JsonObject") ?? []) : [];
  const strategy = lastName(findArgument(object, "NamingStrategyType"));
  return strategy === undefined ? serializer.naming : namingCalled(strategy);
}

function isOptIn(hierarchy: TypeDeclaration[]): boolean {
  return hierarchy.some(
    (type) =>
      findAnnotation(type, "DataContract") ??
      findAnnotation(type, "JsonObject")?.args.some(({ value }) => lastName(value) === "OptIn"),
  );
}

function isOptional(field: Field, owner: TypeDeclaration): boolean {
  if (field.modifiers.includes("required") || findAnnotation(field, "Required", "JsonRequired")) return false;
  const component = owner.constructors.flatMap(({ parameters }) => parameters).find(({ name }) => name === field.name);
  return field.type?.kind === "nullable" || component?.defaultValue !== undefined;
}

/** What `declaration` adds to a class, which is given with its base classes. */
export function membersOf(
  scan: Scan,
  declaration: TypeDeclaration,
  hierarchy: TypeDeclaration[],
  serializer: Serializer,
): Member[] {
  const { isNewtonsoft, includesFields, renamesAll } = serializer;
  const known = namingOf(hierarchy, serializer);
  const naming = known ?? asDeclared;
  const optIn = isNewtonsoft && isOptIn(hierarchy);

  const members = declaration.fields.flatMap((field): Member[] => {
    const { name, modifiers, type: ref } = field;
    if (modifiers.includes("static") || modifiers.includes("const")) return [];
    if (findAnnotation(field, "JsonExtensionData")) return [OTHER_FIELDS];
    const marker = isNewtonsoft
      ? (findAnnotation(field, "JsonProperty") ?? (optIn ? findAnnotation(field, "DataMember") : undefined))
      : findAnnotation(field, "JsonInclude");
    const isProperty = modifiers.some((modifier) => /\b(get|set|init)$/.test(modifier));
    const isPublic = modifiers.includes("public") || declaration.kind === "interface";
    if (!marker && (optIn || !isPublic || !(isProperty || includesFields))) return [];

    const ignore =
      obeyedAttribute(field, "JsonIgnore", declaration, serializer) ??
      (isNewtonsoft ? findAnnotation(field, "IgnoreDataMember") : undefined);
    const condition = lastName(findArgument(ignore, "Condition")) ?? "Always";
    const rename = isNewtonsoft
      ? findArgument(marker, "PropertyName", "propertyName", "Name", 0)
      : findArgument(findAnnotation(field, "JsonPropertyName"), "name", 0);
    const given = scan.constants.string(rename, declaration);
    if (rename && given === undefined) return [OTHER_FIELDS];
    return [
      {
        name: given === undefined || renamesAll ? naming(given ?? name) : given,
        declaredName: name,
        ref,
        type: namesEnum(field) ? (ref?.kind === "nullable" ? nullable(STRING) : STRING) : undefined,
        optional: isOptional(field, declaration) || condition.startsWith("When"),
        ...requestRules(scan, field, declaration, serializer),
        hidden: ignore !== undefined && condition === "Always",
      },
    ];
  });

  const polymorphic = !isNewtonsoft && findAnnotation(declaration, "JsonDerivedType");
  const discriminator = scan.constants.string(
    findArgument(findAnnotation(declaration, "JsonPolymorphic"), "TypeDiscriminatorPropertyName"),
    declaration,
  );
  const tag: Member[] =
    polymorphic && polymorphic.args.length > 1
      ? [{ name: discriminator ?? "$type", type: STRING, optional: true }]
      : [];
  const isOpen =
    declaration === hierarchy[0] &&
    (polymorphic ||
      serializer.converted.has(declaration.name) ||
      declaration.modifiers.includes("abstract") ||
      obeyedAttribute(declaration, "JsonConverter", declaration, serializer));
  return [...tag, ...members, ...(isOpen || !known ? [OTHER_FIELDS] : [])];
}
