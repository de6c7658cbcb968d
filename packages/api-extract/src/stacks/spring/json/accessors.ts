// The fields, getters, setters and constructor parameters in which Jackson finds a class's properties, Lombok's included.
import { dottedName, findAnnotation, findArgument, nonNullable, visit } from "@x/syntax";
import type { Annotation, Expression, Field, FunctionDeclaration, TypeDeclaration, TypeRef } from "@x/syntax";

export interface Accessor {
  /** The name of its property before any renaming. */
  implicitName: string;
  kind: "field" | "getter" | "setter";
  owner: TypeDeclaration;
  ref: TypeRef | undefined;
  annotations: Annotation[];
  /** Whether Jackson finds it with no annotation. */
  visible: boolean;
  /** A field that has a value before any request gives it one. */
  hasDefault?: boolean;
  /** A setter that does more than store its argument. */
  converts?: boolean;
  /** A parameter of the constructor that Jackson calls. */
  isCreator?: boolean;
}

const constantName = (value: Expression | undefined): string | undefined =>
  value && "name" in value ? value.name : undefined;
const typeName = (ref: TypeRef | undefined): string | undefined =>
  ref && nonNullable(ref).kind === "named" && "name" in ref ? ref.name : undefined;

/** The name of the property of a getter or setter, given what follows `get`, `is` or `set`. */
type PropertyName = (suffix: string) => string;

/** In Jackson 2 `getURLPath` is `urlpath`. Jackson 3 leaves it `URLPath`, but makes `getXCoord` the field `xCoord` if there is one. */
function propertyNames(hierarchy: TypeDeclaration[], isJackson3: boolean): PropertyName {
  if (!isJackson3) return (suffix) => suffix.replace(/^\p{Lu}+/u, (capitals) => capitals.toLowerCase());
  const fields = new Set(hierarchy.flatMap((type) => type.fields.map(({ name }) => name)));
  return (suffix) => {
    const lowered = suffix.charAt(0).toLowerCase() + suffix.slice(1);
    return /^\p{Lu}{2}/u.test(suffix) && !fields.has(lowered) ? suffix : lowered;
  };
}

type Visibility = (kind: "field" | "getter" | "isGetter" | "setter", modifiers: readonly string[]) => boolean;

function visibilityOf(hierarchy: TypeDeclaration[]): Visibility {
  const [detect] = hierarchy.flatMap((type) => findAnnotation(type, "JsonAutoDetect") ?? []);
  return (kind, modifiers) => {
    const level = constantName(findArgument(detect, `${kind}Visibility`)) ?? "DEFAULT";
    if (level === "ANY" || level === "NONE") return level === "ANY";
    if (level === "NON_PRIVATE") return !modifiers.includes("private");
    return (
      modifiers.includes("public") ||
      (level === "DEFAULT" && kind === "setter") ||
      (level === "PROTECTED_AND_PUBLIC" && modifiers.includes("protected"))
    );
  };
}

function assignmentsIn({ body = [] }: FunctionDeclaration): Extract<Expression, { kind: "assign" }>[] {
  const found: Extract<Expression, { kind: "assign" }>[] = [];
  visit(body, (node) => {
    if (node.kind === "assign") found.push(node);
  });
  return found;
}

/** Whether another property's setter gives a field its value, as `setTitle` may give `name`. */
function isSetElsewhere({ name }: Field, { methods }: TypeDeclaration): boolean {
  const isOtherSetter = (method: FunctionDeclaration): boolean =>
    method.parameters.length === 1 &&
    (method.name.startsWith("set") || method.annotations.length > 0) &&
    method.name.toLowerCase() !== `set${name.toLowerCase()}`;
  return methods
    .filter(isOtherSetter)
    .flatMap(assignmentsIn)
    .some(({ target }) => "name" in target && target.name === name);
}

function methodAccessor(
  method: FunctionDeclaration,
  owner: TypeDeclaration,
  isVisible: Visibility,
  propertyName: PropertyName,
): Accessor[] {
  const { name, parameters, returnType, annotations } = method;
  if (method.modifiers.includes("static") || parameters.length > 1) return [];
  const modifiers = owner.kind === "interface" ? ["public"] : method.modifiers;
  const [parameter] = parameters;
  const [, prefix, suffix = name] = /^(get|is|set)(.+)/.exec(name) ?? [];
  const isGetter =
    typeName(returnType) !== "void" &&
    (prefix === "get" || (prefix === "is" && /^[bB]oolean$/.test(typeName(returnType) ?? "")));
  const isBeanMethod = parameter ? prefix === "set" : isGetter;
  const kind = parameter ? "setter" : "getter";
  const visible = isBeanMethod && isVisible(prefix === "is" ? "isGetter" : kind, modifiers);
  return [
    {
      implicitName: isBeanMethod ? propertyName(suffix) : name,
      kind,
      owner,
      ref: parameter?.type ?? returnType,
      annotations,
      visible,
      converts:
        kind === "setter" &&
        isBeanMethod &&
        assignmentsIn(method).some(({ value }) => dottedName(value) !== parameter?.name),
    },
  ];
}

/** The access level of the getter or setter that Lombok makes for a field, as a modifier. */
function lombokAccess(field: Field, owner: TypeDeclaration, annotation: "Getter" | "Setter"): string | undefined {
  const fluent = findArgument(findAnnotation(field, "Accessors") ?? findAnnotation(owner, "Accessors"), "fluent");
  if (fluent?.kind === "literal" && fluent.value === true) return undefined;
  if (annotation === "Setter" && field.modifiers.includes("final")) return undefined;
  const written = findAnnotation(field, annotation) ?? findAnnotation(owner, annotation);
  const level = written ? (constantName(findArgument(written, "value", 0)) ?? "PUBLIC") : undefined;
  if (level) return level === "NONE" ? undefined : level.toLowerCase();
  return findAnnotation(owner, ...(annotation === "Getter" ? ["Data", "Value"] : ["Data"])) ? "public" : undefined;
}

function fieldAccessors(
  field: Field,
  owner: TypeDeclaration,
  isVisible: Visibility,
  propertyName: PropertyName,
): Accessor[] {
  const { name, type: ref, annotations, modifiers } = field;
  if (modifiers.includes("static")) return [];
  const shared = { owner, ref, annotations };
  const isBuilt = owner.kind === "record" || findAnnotation(owner, "Jacksonized") !== undefined;
  const visible = isBuilt || (!modifiers.includes("transient") && isVisible("field", modifiers));
  const accessors: Accessor[] = [
    {
      ...shared,
      implicitName: name,
      kind: "field",
      visible,
      hasDefault: field.value !== undefined || isSetElsewhere(field, owner),
      isCreator: owner.kind === "record",
    },
  ];
  // For `boolean isPaid`, Lombok writes `isPaid()` and `setPaid()`.
  const isFlag = typeName(ref) === "boolean";
  const implicitName = propertyName(
    (isFlag ? name.replace(/^is(?=\P{Ll})/u, "") : name).replace(/^./, (first) => first.toUpperCase()),
  );
  const [getter, setter] = [lombokAccess(field, owner, "Getter"), lombokAccess(field, owner, "Setter")];
  // Lombok copies Jackson's annotations to setters, but not to getters.
  const onGetter = annotations.filter((annotation) => setter !== undefined || !/Json\w+$/.test(annotation.name));
  if (getter)
    accessors.push({
      ...shared,
      annotations: onGetter,
      implicitName,
      kind: "getter",
      visible: isVisible(isFlag ? "isGetter" : "getter", [getter]),
    });
  if (setter) accessors.push({ ...shared, implicitName, kind: "setter", visible: isVisible("setter", [setter]) });
  return accessors;
}

function creatorAccessors(owner: TypeDeclaration): Accessor[] {
  return [...owner.constructors, ...owner.methods.filter(({ modifiers }) => modifiers.includes("static"))].flatMap(
    (creator) => {
      const visible = findAnnotation(creator, "JsonCreator") !== undefined && creator.parameters.length > 1;
      return creator.parameters.map(({ name, type: ref, annotations }): Accessor => ({
        implicitName: name,
        kind: "setter",
        owner,
        ref,
        annotations,
        visible,
        isCreator: findAnnotation(creator, "JsonCreator") !== undefined,
      }));
    },
  );
}

/** The accessors of a class, given with its supertypes, nearest first. */
export function accessorsOf(hierarchy: TypeDeclaration[], isJackson3: boolean): Accessor[] {
  const propertyName = propertyNames(hierarchy, isJackson3);
  const isVisible = visibilityOf(hierarchy);
  return hierarchy.flatMap((owner, index) => [
    ...owner.fields.flatMap((field) => fieldAccessors(field, owner, isVisible, propertyName)),
    ...owner.methods.flatMap((method) => methodAccessor(method, owner, isVisible, propertyName)),
    ...(index === 0 ? creatorAccessors(owner) : []),
  ]);
}
