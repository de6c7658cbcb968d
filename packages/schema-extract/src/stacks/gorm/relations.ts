// Works out which side of a GORM relation holds the key.
import pluralize from "pluralize";
import {
  addForeignKey,
  type Column,
  type Mapping,
  type Model,
  type Property,
  type Table,
} from "../../models/mapping.js";
import { tagOf, type GormField } from "./fields.js";
import type { Naming } from "./naming.js";

export interface Entity {
  model: Model;
  table: Table;
  naming: Naming;
  members: { field: GormField; property: Property }[];
}

interface Key {
  name: string;
  column: Column;
}

function keysOf({ members }: Entity): Key[] {
  return members.flatMap(({ field, property }) =>
    field.kind === "column" ? (property.columns ?? []).map((column) => ({ name: field.name, column })) : [],
  );
}

const lookUp = (entity: Entity, name: string): Key | undefined =>
  keysOf(entity).find((key) => key.name === name || key.column.name.text === name);

const listed = (field: GormField, key: string): string[] =>
  tagOf(field, key)
    ?.split(",")
    .map((name) => name.trim()) ?? [];

/** The named fields, or else the primary key. Empty when one is missing. */
function namedOrPrimary(entity: Entity, names: string[]): Key[] {
  if (names.length === 0) return keysOf(entity).filter(({ column }) => column.primaryKey);
  const keys = names.flatMap((name) => lookUp(entity, name) ?? []);
  return keys.length === names.length ? keys : [];
}

/** The pairs of columns, if `holder` has a key to `principal`. */
function pairs(field: GormField, holder: Entity, principal: Entity, stem: string): [Column, Column][] {
  const targets = namedOrPrimary(principal, [
    ...listed(field, "references"),
    ...listed(field, "associationforeignkey"),
  ]);
  const given = listed(field, "foreignkey");
  return targets.flatMap((target, index): [Column, Column][] => {
    const conventional = [
      stem + target.name,
      ...(targets.length === 1 ? [`${stem}ID`, `${stem}Id`, holder.naming.column(`${stem}ID`).text] : []),
    ];
    const key = (given.length > 0 ? given.slice(index, index + 1) : conventional)
      .map((name) => lookUp(holder, name))
      .find(Boolean);
    return key ? [[key.column, target.column]] : [];
  });
}

function addJoinTable(
  mapping: Mapping,
  entity: Entity,
  field: GormField,
  target: Entity,
  isConstrained: boolean,
): Table {
  const { naming } = entity;
  const { place } = field;
  const name = naming.joinTable(tagOf(field, "many2many") ?? "");
  // A struct may describe the join table, and the other side may have made it already.
  const table =
    mapping.tables.find((known) => known.name.text === name.text) ??
    mapping.addTable(name, place, { kind: "join-table" });
  const near = namedOrPrimary(entity, listed(field, "foreignkey"));
  const nearNames = near.map(
    (key, index) =>
      listed(field, "joinforeignkey")[index] ??
      listed(field, "jointableforeignkey")[index] ??
      entity.model.name + key.name,
  );
  const other = namedOrPrimary(target, listed(field, "references"));
  const otherNames = other.map((key, index) => {
    const plain = target.model.name + key.name;
    const distinct = field.name === target.model.name ? `${plain}Reference` : pluralize.singular(field.name) + key.name;
    return (
      listed(field, "joinreferences")[index] ??
      listed(field, "associationjointableforeignkey")[index] ??
      (nearNames.includes(plain) ? distinct : plain)
    );
  });
  const names = [...nearNames, ...otherNames];
  for (const [index, key] of [...near, ...other].entries()) {
    const column = table.addColumn(naming.column(names[index] ?? ""), {
      type: key.column.type,
      nullable: false,
      primaryKey: true,
      place,
    });
    if (isConstrained) addForeignKey(column, key.column);
  }
  return table;
}

/** Returns false when no key ties the two together, so that GORM would refuse the field. */
export function addRelation(
  mapping: Mapping,
  entity: Entity,
  { field, property }: Entity["members"][number],
  target: Entity,
): boolean {
  const isConstrained = entity.naming.hasForeignKeys && tagOf(field, "constraint") !== "-";
  if (field.tags.some(([key]) => key.startsWith("polymorphic"))) return true;
  if (tagOf(field, "many2many")) {
    property.joinTable = addJoinTable(mapping, entity, field, target, isConstrained);
    return true;
  }
  const belongs = field.isList ? [] : pairs(field, entity, target, field.name);
  const has = pairs(field, target, entity, entity.model.name);
  const isBelonging =
    belongs.length > 0 && (has.length === 0 || entity === target || tagOf(field, "belongsto") !== undefined);
  const links = isBelonging ? belongs : has;
  if (isBelonging) property.columns = links.map(([column]) => column);
  for (const [column, key] of isConstrained ? links : []) addForeignKey(column, key);
  return links.length > 0;
}
