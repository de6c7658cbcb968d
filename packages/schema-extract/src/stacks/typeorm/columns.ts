// An entity's own columns, embedded ones included.
import { stringOf, type Value } from "@x/syntax";
import type { Place } from "@x/core/facts";
import { storageOfSqlType, storageTable } from "../../facts/storage.js";
import { enumValuesOf, flagOf, isAbsent, option, textOf } from "../../source/values.js";
import { findUse, typeOf, type DecoratedClasses, type Member, type Use } from "../../models/decorated-classes.js";
import { nameFrom, type Mapping, type Model, type Name, type Property, type Table } from "../../models/mapping.js";
import { discriminatorOf, optionsOf, type EntitySource } from "./entities.js";
import type { Naming } from "./naming.js";

/** A member, with where it lies among embedded values. */
export interface Slot {
  member: Member;
  property: Property;
  prefixes: string[];
}

export interface Entity {
  source: EntitySource;
  model: Model;
  table: Table;
  /** The table's name without the connection's prefix. */
  bareName: Name;
  naming: Naming;
  slots: Slot[];
}

export interface Reading {
  classes: DecoratedClasses;
  mapping: Mapping;
}

const COLUMNS = [
  "PrimaryGeneratedColumn",
  "PrimaryColumn",
  "ObjectIdColumn",
  "Column",
  "CreateDateColumn",
  "UpdateDateColumn",
  "DeleteDateColumn",
  "VersionColumn",
  "TreeLevelColumn",
  "ViewColumn",
];
export const RELATIONS: string[] = ["ManyToOne", "OneToOne", "OneToMany", "ManyToMany", "TreeParent", "TreeChildren"];
const MAX_EMBEDDING = 8;
/** What TypeORM takes a member's type for when its decorator gives none. A `number` may be over any numeric column. */
const REFLECTED = storageTable({ text: "string", boolean: "boolean", temporal: "Date", binary: "Buffer" });

/** A name that the source may give. `derive` makes the final name from it, or from nothing. */
export function givenName(
  mapping: Mapping,
  given: Value | undefined,
  place: Place,
  derive: (given: string | undefined) => Name,
): Name {
  const text = stringOf(given);
  const name = derive(text || undefined);
  return text === undefined && !isAbsent(given) ? mapping.guess(name.text, "it is not a constant", place) : name;
}

function declaredType(use: Use, options: Value | undefined): string | undefined {
  const positional =
    use.name === "PrimaryGeneratedColumn" ? stringOf(use.args[0])?.match(/^uuid$/)?.[0] : stringOf(use.args[0]);
  const type = positional ?? stringOf(option(options, "type"));
  const size = ["length", "precision", "scale"].flatMap((key) => textOf(option(options, key)) ?? []);
  return (
    type &&
    `${type.toLowerCase()}${size.length > 0 ? `(${size.join(",")})` : ""}${flagOf(option(options, "array")) ? "[]" : ""}`
  );
}

function addColumn(
  { classes, mapping }: Reading,
  entity: Entity,
  { member, property, prefixes }: Slot,
  use: Use,
): void {
  const options = optionsOf(use);
  const { place } = member;
  // Options that come from outside the project may hold a name.
  const hidden = use.args.find((arg) =>
    arg === options
      ? arg.kind === "object" && arg.open
      : !options && arg.kind === "opaque" && !/^(String|Number|Boolean|Date)$/.test(arg.name),
  );
  const name = givenName(mapping, option(options, "name") ?? hidden, place, (given) =>
    entity.naming.name("columnName", member.name, given, prefixes),
  );
  const primaryKey = /^(Primary|ObjectId)/.test(use.name) || flagOf(option(options, "primary")) === true;
  const nullable =
    entity.source.declaredBy === "ChildEntity" ||
    (flagOf(option(options, "nullable")) ?? use.name === "DeleteDateColumn");
  if (use.name === "ObjectIdColumn") entity.table.kind = "collection";
  property.kind = "column";
  const type = declaredType(use, options);
  const isTransformed = option(options, "transformer") !== undefined;
  const enumValues =
    isTransformed || type?.endsWith("[]") ? undefined : enumValuesOf(classes.evaluator, option(options, "enum"));
  const storage =
    type !== undefined
      ? storageOfSqlType(type)
      : isTransformed
        ? undefined
        : REFLECTED.get(property.type?.replace(/\?$/, "") ?? "");
  const hasDefault =
    /^(PrimaryGenerated|CreateDate|UpdateDate|Version)/.test(use.name) ||
    findUse(member.uses, "Generated") !== undefined ||
    ["default", "generated", "asExpression"].some((key) => option(options, key) !== undefined);
  property.columns = [
    entity.table.addColumn(name, { type, storage, enumValues, hasDefault, nullable, primaryKey, place }),
  ];
}

export function addMembers(
  reading: Reading,
  entity: Entity,
  members: readonly Member[],
  path: string[] = [],
  prefixes: string[] = [],
): void {
  const { classes, mapping } = reading;
  for (const member of members) {
    const { place, uses } = member;
    const property: Property = {
      name: [...path, member.name].join("."),
      kind: member.isMethod ? "method" : "ignored",
      type: typeOf(member),
      place,
    };
    const slot = { member, property, prefixes };
    entity.model.properties.push(property);
    entity.slots.push(slot);
    const use = findUse(uses, ...COLUMNS);
    if (use?.args[0]?.kind === "function") {
      const embedded = path.length < MAX_EMBEDDING ? classes.classOf(use.args[0]) : undefined;
      const shape = embedded && classes.shapeOf(embedded);
      const given = option(optionsOf(use), "prefix");
      const prefix = flagOf(given) === false ? "" : (stringOf(given) ?? member.name);
      Object.assign(property, { kind: "embedded", target: embedded?.declaration.name });
      for (const gap of shape?.gaps ?? [{ reason: `the type embedded as ${member.name} is not in the project`, place }])
        mapping.unresolved(entity.model, gap.reason, gap.place);
      addMembers(
        reading,
        entity,
        shape?.members ?? [],
        [...path, member.name],
        prefix ? [...prefixes, prefix] : prefixes,
      );
    } else if (use) addColumn(reading, entity, slot, use);
    else if (!findUse(uses, ...RELATIONS) && uses.some(({ name }) => /(?<!Virtual|Join)Column$/.test(name)))
      mapping.unresolved(entity.model, `the decorator on ${member.name} is not in the project`, place);
  }
}

/** Adds a column that no member declares. */
export function addImplicitColumn({ model, table }: Entity, name: Name, nullable: boolean): void {
  if (table.column(name.text) && model.properties.some(({ columns }) => columns?.[0]?.name.text === name.text)) return;
  const column = table.addColumn(name, { nullable, place: model.place });
  model.properties.push({ name: name.text, kind: "column", columns: [column], implicit: true, place: model.place });
}

export function addDiscriminator(entity: Entity): void {
  const name = discriminatorOf(entity.source);
  if (name === undefined) return;
  if (entity.model.properties.some((property) => property.name === name && property.columns)) return;
  addImplicitColumn(entity, nameFrom(name, entity.naming.name("columnName", name, name, [])), false);
}
