// Lays a finished EF Core model out as tables.
import { findAnnotation, nonNullable, typeText } from "@x/syntax";
import { storageTable } from "../../facts/storage.js";
import { placeOf } from "../../source/values.js";
import {
  Table,
  addForeignKey,
  nameFrom,
  type Column,
  type Model,
  type Name,
  type Property,
} from "../../models/mapping.js";
import type { Member } from "./classes.js";
import { declaredMembers, roleOf, selfAndBases } from "./conventions.js";
import type { ContextModel, EntityType } from "./entity-types.js";
import { keyOf } from "./keys.js";

/** Where an entity type's properties went. */
export interface Layout {
  table: Table;
  model: Model;
  columns: Map<string, Column>;
  /** What the names of an owned type's members start with, in the model and in the table. */
  path: string;
  prefix: string;
}

const CLR_TYPES = storageTable({
  text: "string",
  integer: "byte short int long uint ulong",
  decimal: "float double decimal",
  boolean: "bool",
  uuid: "Guid",
  temporal: "DateTime DateTimeOffset DateOnly TimeOnly",
  binary: "byte[]",
});
const VALUE_TYPE =
  /^(bool|s?byte|u?short|u?int|u?long|float|double|decimal|char|Guid|Date(Time(Offset)?|Only)|Time(Span|Only))$/;

function isNullable(model: ContextModel, member: Member | undefined): boolean {
  const { type, owner } = member ?? {};
  if (!member || !type || !owner) return true;
  if (findAnnotation(member, "Required")) return false;
  if (type.kind === "nullable") return true;
  const isValue =
    (type.kind === "named" && VALUE_TYPE.test(type.name)) ||
    model.evaluator.project.resolveType(type, owner)?.kind === "enum";
  return !isValue && !model.hasNullableTypes(owner.file);
}

export class Layouts {
  private readonly known = new Map<EntityType, Layout>();
  /** Which entity type each column was made for. */
  private readonly makers = new Map<Column, EntityType>();

  constructor(private readonly context: ContextModel) {}

  of(entity: EntityType): Layout {
    return (
      this.known.get(entity) ?? (entity.ownership ? this.ofOwned(entity, entity.ownership.owner) : this.add(entity))
    );
  }

  private ofOwned(entity: EntityType, owner: EntityType): Layout {
    const outer = this.of(owner);
    return this.known.get(entity) ?? { ...outer, columns: new Map() };
  }

  private newTable(entity: EntityType, isStored: boolean): Table {
    const { mapping, defaultSchema, tableGuess, rewrite } = this.context;
    const {
      tableName = { text: rewrite(entity.setName ?? entity.name) },
      schema = defaultSchema,
      storage,
      place,
    } = entity;
    const name = nameFrom(tableName.text, tableName, { guess: tableGuess });
    const kind = storage === "view" ? "view" : entity.isJoin ? "join-table" : "table";
    // Two entity types may share a table.
    const shared = [...this.known.values()].find(
      ({ table }) => table.name.text === name.text && table.schema === schema,
    )?.table;
    return isStored ? (shared ?? mapping.addTable(name, place, { kind, schema })) : new Table(name, place);
  }

  private add(entity: EntityType): Layout {
    const { context } = this;
    const base = entity.base ? this.of(entity.base) : undefined;
    const family = selfAndBases(entity);
    const hasOwnTable = entity.tableName !== undefined && entity.tableName.text !== base?.table.name.text;
    const strategy = family.at(-1)?.strategy ?? (hasOwnTable ? "tpt" : "tph");
    const isStored =
      entity.storage !== "none" && !(strategy === "tpc" && entity.declaration?.modifiers.includes("abstract"));
    const table = base && strategy === "tph" ? base.table : this.newTable(entity, isStored);
    const model = context.mapping.addModel(entity.name, entity.place, isStored ? table : undefined);
    const inherits = base && strategy !== "tpc";
    const layout = { table, model, columns: new Map(inherits ? base.columns : []), path: "", prefix: "" };
    this.known.set(entity, layout);
    if (inherits) model.properties.push(...base.model.properties.filter(({ kind }) => kind !== "method"));
    for (const key of base && strategy === "tpt" ? base.table.primaryKey : []) {
      const column = table.addColumn({ ...key.name }, key);
      addForeignKey(column, key);
      for (const [name, other] of layout.columns) if (other === key) layout.columns.set(name, column);
    }
    for (const relative of inherits ? [entity] : family.toReversed()) this.addMembers(relative, layout);
    const sharesTable = (other: EntityType): boolean =>
      other.base === entity && (other.tableName ?? table.name).text === table.name.text;
    const isDiscriminated =
      !base &&
      entity.strategy === undefined &&
      entity.discriminator !== null &&
      (entity.discriminator ?? [...context.entities.values()].some(sharesTable));
    if (isDiscriminated) this.addShadow(entity, layout, entity.discriminator ?? "Discriminator", true);
    for (const method of entity.lineage.flatMap(({ methods }) => methods))
      model.properties.push({ name: method.name, kind: "method", place: placeOf(method, method.line) });
    return layout;
  }

  private addColumn(entity: EntityType, layout: Layout, name: string, member?: Member, isRequired?: boolean): Column {
    const { context } = this;
    const settings = entity.properties.get(name);
    const conventional = (text: string): Name => ({ text: context.rewrite(text) });
    let columnName = settings?.column ?? conventional(layout.prefix + name);
    const taken = layout.table.column(columnName.text);
    // Sibling types in one table do not share a column unless it is named for both.
    if (taken && !settings?.column && entity.base && this.makers.get(taken)?.base)
      columnName = conventional(`${entity.name}_${name}`);
    const isOptional = entity.base !== undefined && entity.base !== null && this.of(entity.base).table === layout.table;
    const column = layout.table.addColumn(nameFrom(columnName.text, columnName, { guess: context.columnGuess }), {
      type: settings?.type?.toLowerCase(),
      storage:
        member?.type && !settings?.type && !settings?.isConverted
          ? CLR_TYPES.get(typeText(nonNullable(member.type)))
          : undefined,
      nullable: isOptional || !(isRequired ?? settings?.isRequired ?? !isNullable(context, member)),
      primaryKey: layout.prefix === "" && keyOf(context, entity).includes(name),
      place: member?.place ?? settings?.place ?? entity.place,
    });
    this.makers.set(column, this.makers.get(column) ?? entity);
    layout.columns.set(name, column);
    return column;
  }

  private addShadow(entity: EntityType, layout: Layout, name: string, isRequired?: boolean): Column {
    const known = layout.columns.get(name);
    if (known) return known;
    const column = this.addColumn(entity, layout, name, undefined, isRequired);
    layout.model.properties.push({
      name: layout.path + name,
      kind: "column",
      columns: [column],
      implicit: true,
      place: column.place,
    });
    return column;
  }

  private addMembers(entity: EntityType, layout: Layout): void {
    const { context } = this;
    for (const member of declaredMembers(entity)) {
      const { name, type, target, place } = member;
      const role = roleOf(context, entity, member);
      const property: Property = { name: layout.path + name, kind: "ignored", type: type && typeText(type), place };
      layout.model.properties.push(property);
      const owned = entity.owned.get(name);
      if (role === "scalar")
        Object.assign(property, { kind: "column", columns: [this.addColumn(entity, layout, name, member)] });
      else if (role === "navigation") Object.assign(property, { kind: "relation", target: target?.name });
      else if (role === "owned" && owned) this.addOwned(entity, owned, layout, property);
    }
    const isShadow = (name: string): boolean =>
      name !== "xmin" && !entity.ignored.has(name) && !entity.members.some((member) => member.name === name);
    for (const name of entity.properties.keys()) if (isShadow(name)) this.addShadow(entity, layout, name);
    for (const { reason, place } of entity.gaps) context.mapping.unresolved(layout.model, reason, place);
  }

  private addOwned(owner: EntityType, owned: EntityType, outer: Layout, property: Property): void {
    const { member = "", isList, foreignKey } = owned.ownership ?? {};
    const path = `${property.name}.`;
    Object.assign(property, { kind: "embedded", target: owned.name });
    if (owned.storage === "json") {
      const name = owned.tableName ?? { text: this.context.rewrite(outer.prefix + member) };
      property.columns = [outer.table.addColumn(name, { nullable: true, place: property.place })];
      return;
    }
    const isApart = isList || (owned.tableName !== undefined && owned.tableName.text !== outer.table.name.text);
    const layout = {
      ...outer,
      path,
      columns: new Map<string, Column>(),
      table: isApart ? this.newTable(owned, true) : outer.table,
      prefix: isApart ? "" : `${outer.prefix}${member}_`,
    };
    this.known.set(owned, layout);
    if (!isApart) return this.addMembers(owned, layout);
    const ownerKeys = outer.table.primaryKey;
    const ownerNames = ownerKeys.map(
      (key) => [...outer.columns].find(([, column]) => column === key)?.[0] ?? key.name.text,
    );
    const names = foreignKey ?? ownerNames.map((name) => (name.startsWith(owner.name) ? name : owner.name + name));
    const key = (owned.key ??= [...names, ...(isList ? ["Id"] : [])]);
    this.addMembers(owned, layout);
    for (const name of key) this.addShadow(owned, layout, name, true);
    for (const [index, name] of names.entries())
      if (ownerKeys[index]) addForeignKey(this.addShadow(owned, layout, name, true), ownerKeys[index]);
  }
}
