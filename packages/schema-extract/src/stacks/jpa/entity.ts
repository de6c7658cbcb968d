import type { Ancestor, TypeDeclaration } from "@x/syntax";
import type { Column, Model, Name, Property, Table } from "../../models/mapping.js";
import type { Attribute } from "./attributes.js";
import type { Naming } from "./naming.js";
import type { Note, Notes, Reading } from "./notes.js";

export interface Entity {
  declaration: TypeDeclaration;
  /** The name in queries, which default names are made from. */
  name: Name;
  notes: Notes;
  naming: Naming;
  model: Model;
  table: Table;
  /** The entity that it extends. */
  parent?: Entity;
  strategy: string;
  /** The classes whose attributes go in its own table, itself first. */
  classes: Ancestor[];
  attributes: Attribute[];
  byGetters: boolean;
  secondaryTables: Map<string, Table>;
}

export interface Entities extends Reading {
  of(declaration: TypeDeclaration | undefined): Entity | undefined;
  /** Maps the entity's id, unless that has been done, and gives its columns. */
  keyOf(entity: Entity): Column[];
}

/** Where an attribute is being mapped: on an entity, or at some depth inside an embedded value. */
export interface Site {
  entity: Entity;
  table: Table;
  path: string[];
  isKey: boolean;
  /** `@AttributeOverride` and `@AssociationOverride`, by full path. */
  overrides: ReadonlyMap<string, Note>;
}

export function withOverrides(site: Site, notes: Notes, path: readonly string[]): Site {
  const declared = [...notes.all("AttributeOverride"), ...notes.all("AssociationOverride")].map(
    (note): [string, Note] => [[...path, note.text("name")?.replace(/^value\./, "")].join("."), note],
  );
  // The outermost override wins.
  return { ...site, overrides: new Map([...declared, ...site.overrides]) };
}

export const pathOf = ({ path }: Site, { name }: Attribute): string => [...path, name].join(".");

/** The attribute's name as default column names use it. */
export function logicalName(site: Site, attribute: Attribute): string {
  return site.entity.naming.usesComponentPath ? pathOf(site, attribute).replaceAll(".", "_") : attribute.name;
}

export function addProperty({ entity }: Pick<Site, "entity">, property: Property): Property {
  entity.model.properties.push(property);
  return property;
}
