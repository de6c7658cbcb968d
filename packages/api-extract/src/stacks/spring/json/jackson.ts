// The properties that Jackson reads or writes for a class.
import { dottedName, findAnnotation, findArgument, stringOf, type TypeDeclaration } from "@x/syntax";
import { placeOf } from "../../../routes/table.js";
import type { Scan } from "../../../scan.js";
import type { Member } from "../../../dto/language.js";
import { limitedTo, valuesOfPattern } from "../../../dto/patterns.js";
import { STRING, UNKNOWN, bodyOf, shape, type WireType } from "../../../dto/wire-type.js";
import { accessorsOf, type Accessor } from "./accessors.js";
import { constraintsOf, isRequired, refusesNull } from "./constraints.js";
import type { Mapper } from "./mapper.js";
import { namingOf, type Naming } from "./naming.js";

/** `owner` is the class in which its type is written. */
export type Property = Member & { owner: TypeDeclaration };

const RENAMES = ["JsonProperty", "JsonGetter", "JsonSetter"];
/** Each makes a property of a member that would not otherwise be one. */
const MARKERS = [
  ...RENAMES,
  "JsonUnwrapped",
  "JsonSerialize",
  "JsonDeserialize",
  "JsonFormat",
  "JsonView",
  "JsonRawValue",
  "JsonManagedReference",
];
const DISCRIMINATORS = new Map([
  ["NAME", "@type"],
  ["SIMPLE_NAME", "@type"],
  ["CLASS", "@class"],
  ["MINIMAL_CLASS", "@c"],
]);

function isIgnored(accessor: Accessor): boolean {
  const annotation = findAnnotation(accessor, "JsonIgnore", "JsonBackReference", "JsonAnyGetter", "JsonAnySetter");
  const value = findArgument(annotation, "value", 0);
  return annotation !== undefined && !(value?.kind === "literal" && value.value === false);
}

/** The names listed by the nearest class that has the annotation. */
function listedNames({ constants }: Scan, hierarchy: TypeDeclaration[], name: string): string[] | undefined {
  const owner = hierarchy.find((type) => findAnnotation(type, name));
  const annotation = owner && findAnnotation(owner, name);
  const listed = findArgument(annotation, "value", 0);
  if (!owner || !listed || findArgument(annotation, "allowGetters", "allowSetters")) return undefined;
  const value = constants.evaluate(listed, owner);
  return (value.kind === "list" ? value.items : [value]).flatMap((item) => stringOf(item) ?? []);
}

function unwrapped(scan: Scan, accessor: Accessor): Pick<Member, "inline" | "type"> {
  const { owner, ref } = accessor;
  const annotation = findAnnotation(accessor, "JsonUnwrapped");
  const [prefix = "", suffix = ""] = ["prefix", "suffix"].map((key) =>
    scan.constants.string(findArgument(annotation, key), owner),
  );
  if (prefix + suffix === "") return { inline: true };
  const type: WireType = shape(placeOf({ context: owner, line: owner.line }), () => {
    const { fields, open } = bodyOf(scan.types.read(ref, owner));
    return { fields: fields.map((field) => ({ ...field, name: prefix + field.name + suffix })), open };
  });
  return { inline: true, type };
}

/** A constructor with a body may give any field a default. A record's or Lombok's only assigns its arguments. */
function mayFillIn({ constructors, kind }: TypeDeclaration): boolean {
  return constructors.some(({ body = [], parameters }) => body.length > (kind === "record" ? 0 : parameters.length));
}

/** What Jackson and Bean Validation do with a property of a request. */
function requestRules(scan: Scan, group: Accessor[], isSent: boolean): Partial<Member> {
  const argument = (name: string, ...keys: (string | number)[]) =>
    group.flatMap((accessor) => {
      const expression = findArgument(findAnnotation(accessor, name), ...keys);
      return expression ? [{ expression, owner: accessor.owner }] : [];
    })[0];
  const aliases = argument("JsonAlias", "value", 0);
  const listed = aliases && scan.constants.evaluate(aliases.expression, aliases.owner);
  const access = argument("JsonProperty", "access");
  const direction = (access && dottedName(access.expression)) ?? "";
  const required = argument("JsonProperty", "required")?.expression;
  const constraints = { annotations: group.flatMap(({ annotations, owner }) => constraintsOf(annotations, owner)) };
  const isPrimitive = group.some(({ ref }) => ref?.kind === "named" && /^[a-z]+$/.test(ref.name));
  const hasDefault = isPrimitive || group.some((accessor) => accessor.hasDefault === true || mayFillIn(accessor.owner));
  const isValidated = !hasDefault && constraints.annotations.some(refusesNull);
  const isParsed = required?.kind === "literal" && required.value === true && group.some(({ isCreator }) => isCreator);
  const pattern = findAnnotation(constraints, "Pattern");
  const [first] = group;
  const values =
    first &&
    !findArgument(pattern, "flags") &&
    valuesOfPattern(scan.constants.string(findArgument(pattern, "regexp"), first.owner), true);
  return {
    aliases: (listed?.kind === "list" ? listed.items : listed ? [listed] : []).flatMap((item) => stringOf(item) ?? []),
    only: direction.endsWith("READ_ONLY")
      ? "response"
      : direction.endsWith("WRITE_ONLY") || !isSent
        ? "request"
        : undefined,
    // A constraint on a getter with no field behind it checks something computed.
    requiredBy: isParsed
      ? "parser"
      : isValidated && group.some(({ kind }) => kind === "field")
        ? "validator"
        : undefined,
    refine: values ? limitedTo(values, "validator") : undefined,
    stopsValidation: !values && !findAnnotation(constraints, "Valid"),
    isConverted: group.some(
      (accessor) =>
        accessor.converts === true ||
        findAnnotation(accessor, "JsonSerialize", "JsonDeserialize", "JsonRawValue", "JsonIdentityReference") ||
        findArgument(findAnnotation(accessor, "JsonFormat"), "shape", "with"),
    ),
  };
}

function propertyOf(scan: Scan, group: Accessor[], naming: Naming): Property | undefined {
  const isMarked = (accessor: Accessor): boolean => findAnnotation(accessor, ...MARKERS) !== undefined;
  const kept = group.filter((accessor) => !isIgnored(accessor));
  // One ignored accessor takes the rest along, unless one of those is named outright.
  if (kept.length < group.length && !kept.some((accessor) => findAnnotation(accessor, ...RENAMES))) return undefined;
  const found = kept.filter((accessor) => accessor.visible || isMarked(accessor));
  const typed = found.find(({ kind }) => kind === "getter") ?? found[0];
  if (!typed) return undefined;
  const givenName = kept
    .map((accessor) =>
      scan.constants.string(findArgument(findAnnotation(accessor, ...RENAMES), "value", 0), accessor.owner),
    )
    .find(Boolean);
  const inlined = kept.find((accessor) => findAnnotation(accessor, "JsonUnwrapped"));
  return {
    name: givenName ?? naming(typed.implicitName),
    owner: typed.owner,
    ref: typed.ref,
    optional: !group.some((accessor) => isRequired(accessor, typed.ref)),
    ...requestRules(
      scan,
      kept,
      found.some(({ kind }) => kind !== "setter"),
    ),
    ...(inlined && unwrapped(scan, inlined)),
  };
}

/** The field that `@JsonTypeInfo` adds to tell subtypes apart. */
function discriminator(scan: Scan, hierarchy: TypeDeclaration[]): Property[] {
  const owner = hierarchy.find((type) => findAnnotation(type, "JsonTypeInfo"));
  const info = owner && findAnnotation(owner, "JsonTypeInfo");
  const [use = "", include = "PROPERTY"] = ["use", "include"].map((key) => {
    const value = findArgument(info, key);
    return value && "name" in value ? value.name : undefined;
  });
  const name = owner && (scan.constants.string(findArgument(info, "property"), owner) ?? DISCRIMINATORS.get(use));
  if (owner && include.startsWith("WRAPPER")) return [{ name: "#wrapper", owner, inline: true, type: UNKNOWN }];
  return owner && name && include === "PROPERTY" && use !== "NONE" ? [{ name, owner, type: STRING }] : [];
}

/** Whether what is sent may have more: any entries of a map, a subtype's fields, or whatever a serializer writes. */
function isOpen(hierarchy: TypeDeclaration[]): boolean {
  const [subject] = hierarchy;
  const members = hierarchy.flatMap(({ fields, methods }) => [...fields, ...methods]);
  return (
    members.some((member) => findAnnotation(member, "JsonAnyGetter", "JsonAnySetter")) ||
    hierarchy.some((type) => findArgument(findAnnotation(type, "JsonSerialize"), "using", "as", "converter")) ||
    hierarchy.some((type) => findAnnotation(type, "JsonIdentityInfo", "JsonAppend")) ||
    (subject !== undefined &&
      (subject.kind === "interface" ||
        subject.modifiers.includes("abstract") ||
        !!findAnnotation(subject, "JsonSubTypes")))
  );
}

/** Whether a request is read by other code than its properties' setters: a deserializer, or a constructor that takes the whole. */
export function readsOtherKeys(subject: TypeDeclaration): boolean {
  const { constructors, methods } = subject;
  return (
    findAnnotation(subject, "JsonDeserialize") !== undefined ||
    [...constructors, ...methods].some(
      (creator) => findAnnotation(creator, "JsonCreator") && creator.parameters.length === 1,
    )
  );
}

/** The properties of a class, given with its supertypes. Without a known naming strategy, Java's names stand in. */
export function propertiesOf(
  scan: Scan,
  subject: TypeDeclaration,
  hierarchy: TypeDeclaration[],
  mapper: Mapper,
): Property[] {
  const naming = namingOf(hierarchy, mapper);
  const groups = new Map<string, Accessor[]>();
  for (const accessor of accessorsOf(hierarchy, mapper.isJackson3))
    groups.set(accessor.implicitName, [...(groups.get(accessor.implicitName) ?? []), accessor]);
  const ignored = listedNames(scan, hierarchy, "JsonIgnoreProperties") ?? [];
  const included = listedNames(scan, hierarchy, "JsonIncludeProperties");
  const properties = [...groups.values()]
    .flatMap((group) => propertyOf(scan, group, naming ?? ((name) => name)) ?? [])
    .filter(({ name }) => !ignored.includes(name) && (included?.includes(name) ?? true));
  const rest: Property[] =
    !naming || mapper.isCustom || hierarchy.some((type) => mapper.converts(type)) || isOpen(hierarchy)
      ? [{ name: "", owner: subject, inline: true, type: UNKNOWN }]
      : [];
  return [...discriminator(scan, hierarchy), ...properties, ...rest];
}
