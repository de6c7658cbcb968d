// The members of a class and its mapped superclasses, as JPA sees them.
import { uniqueBy } from "@x/core/collections";
import {
  findAnnotation,
  simpleName,
  substituteType,
  type Ancestor,
  type Annotation,
  type FunctionDeclaration,
  type Project,
  type TypeDeclaration,
  type TypeRef,
} from "@x/syntax";
import type { Place } from "@x/core/facts";
import { placeOf } from "../../source/values.js";
import type { Property } from "../../models/mapping.js";
import { Notes, type Reading } from "./notes.js";

export interface Attribute {
  name: string;
  type?: TypeRef;
  owner: TypeDeclaration;
  notes: Notes;
  isStored: boolean;
  place: Place;
}

/** The class, then its superclasses. */
export function lineageOf(project: Project, declaration: TypeDeclaration): Ancestor[] {
  return project.ancestors(declaration).filter((ancestor) => ancestor.declaration.kind !== "interface");
}

const capitalized = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);

function getterProperty({ name, parameters, modifiers }: FunctionDeclaration): string | undefined {
  const bare =
    parameters.length === 0 && !modifiers.includes("static") ? /^(?:get|is)([A-Z]\w*)$/.exec(name)?.[1] : undefined;
  // As in JavaBeans, `getURL` is the property `URL`.
  return bare && (/^[A-Z]{2}/.test(bare) ? bare : bare.charAt(0).toLowerCase() + bare.slice(1));
}

/** Where the id is annotated decides whether fields or getters are mapped. */
export function mapsGetters(lineage: readonly Ancestor[]): boolean {
  return lineage.some(({ declaration }) =>
    declaration.methods.some((method) => findAnnotation(method, "Id", "EmbeddedId")),
  );
}

export function attributesOf(
  reading: Reading,
  { declaration: owner, typeArguments }: Ancestor,
  byGetters: boolean,
): Attribute[] {
  const accessOf = (annotations: Annotation[]): string | undefined =>
    new Notes(reading, annotations, owner).get("Access")?.word("value");
  const access = accessOf(owner.annotations) ?? (byGetters ? "PROPERTY" : "FIELD");
  const isMapped = findAnnotation(owner, "Entity", "MappedSuperclass", "Embeddable") !== undefined;
  const attribute = (
    name: string,
    type: TypeRef | undefined,
    annotated: { annotations: Annotation[]; line: number },
    isStored: boolean,
  ): [string, Attribute] => {
    const notes = new Notes(reading, annotated.annotations, owner);
    const isComputed = notes.has("Transient", "Formula");
    return [
      name,
      {
        name,
        type: type && substituteType(type, typeArguments),
        owner,
        notes,
        isStored: isStored && isMapped && !isComputed,
        place: placeOf(owner, annotated.line),
      },
    ];
  };
  const fields = owner.fields
    .filter(({ modifiers }) => !modifiers.includes("static"))
    .map((field) =>
      attribute(
        field.name,
        field.type,
        field,
        (accessOf(field.annotations) ?? access) === "FIELD" && !field.modifiers.includes("transient"),
      ),
    );
  const getters = owner.methods.flatMap((method) => {
    const name = getterProperty(method);
    const hasSetter = owner.methods.some((other) => other.name === `set${capitalized(name ?? "")}`);
    const isProperty =
      name !== undefined &&
      (accessOf(method.annotations) ?? access) === "PROPERTY" &&
      (hasSetter || method.annotations.some((annotation) => annotation.name !== "Override"));
    // EclipseLink also reads what is written on the field behind a getter.
    const annotations = [
      ...method.annotations,
      ...(findAnnotation(method, "Access")
        ? (owner.fields.find((field) => field.name === name)?.annotations ?? []).filter(
            (annotation) => annotation.name !== "Transient",
          )
        : []),
    ];
    return isProperty ? [attribute(name, method.returnType, { annotations, line: method.line }, true)] : [];
  });
  const byName = new Map(fields);
  for (const [name, getter] of getters) if (getter.isStored || !byName.has(name)) byName.set(name, getter);
  return [...byName.values()];
}

/** Its methods, with the accessors that Lombok writes. */
export function methodsOf(owner: TypeDeclaration): Property[] {
  const written = owner.methods.map(({ name, line }): Property => ({
    name,
    kind: "method",
    place: placeOf(owner, line),
  }));
  const generated = owner.fields.flatMap((field) => {
    const has = (...names: string[]): boolean =>
      !field.modifiers.includes("static") && [owner, field].some((holder) => findAnnotation(holder, ...names));
    const getter = field.type?.kind === "named" && field.type.name === "boolean" ? "is" : "get";
    const prefixes = [...(has("Data", "Getter", "Value") ? [getter] : []), ...(has("Data", "Setter") ? ["set"] : [])];
    return prefixes.map((prefix): Property => ({
      name: prefix + capitalized(field.name),
      kind: "method",
      implicit: true,
      place: placeOf(owner, field.line),
    }));
  });
  return uniqueBy([...generated, ...written], (method) => method.name);
}

/** The library class that a lineage ends in, if it does. */
export function libraryBase(project: Project, lineage: readonly Ancestor[]): string | undefined {
  const last = lineage.at(-1)?.declaration;
  const [base] = last?.modifiers.includes("extends") ? last.bases : [];
  return last && base?.kind === "named" && !project.resolveType(base, last) ? simpleName(base.name) : undefined;
}

/** What the common library bases store, as `attribute` or `attribute:column`. The first is the id. */
export const LIBRARY_BASES: ReadonlyMap<string, readonly string[]> = new Map([
  ["Object", []],
  ["AbstractAggregateRoot", []],
  ["RepresentationModel", []],
  ["PanacheEntityBase", []],
  ["PanacheEntity", ["id"]],
  ["AbstractPersistable", ["id"]],
  [
    "AbstractAuditable",
    ["id", "createdBy:createdBy_id", "createdDate", "lastModifiedBy:lastModifiedBy_id", "lastModifiedDate"],
  ],
]);
