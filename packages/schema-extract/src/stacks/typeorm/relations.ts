// The columns, keys and tables that relations add.
import { nonNullable, stringOf, type TypeRef, type Value } from "@x/syntax";
import { flagOf, itemsOf, option, stringsOf } from "../../source/values.js";
import { findUse, type Use } from "../../models/decorated-classes.js";
import { addForeignKey, nameFrom, type Column, type Name, type Table } from "../../models/mapping.js";
import { RELATIONS, addImplicitColumn, givenName, type Entity, type Reading, type Slot } from "./columns.js";
import { optionsOf } from "./entities.js";
import { hashedName } from "../../catalog/server-names.js";

export interface Linking extends Reading {
  /** The entity that a class, a name or a table's name stands for, as seen from another. */
  entityOf(target: Value | undefined, from: Entity): Entity | undefined;
}

interface Key {
  property: string;
  column: Column;
}

function keysOf({ slots }: Entity, properties?: (string | undefined)[]): Key[] {
  const keys = slots.flatMap(({ member, property }) =>
    (property.columns ?? []).map((column) => ({ property: member.name, column })),
  );
  const primary = keys.filter(
    ({ column }, index) => column.primaryKey && keys.findIndex((key) => key.column === column) === index,
  );
  if (!properties?.some(Boolean)) return primary;
  return properties.flatMap((name) => keys.find(({ property }) => property === name) ?? primary[0] ?? []);
}

const referencedNames = (joins: Value[]): (string | undefined)[] =>
  joins.map((join) => stringOf(option(join, "referencedColumnName")));

function addJoinColumns(
  { mapping }: Linking,
  entity: Entity,
  { member, property, prefixes }: Slot,
  use: Use,
  target: Entity | undefined,
): void {
  const { place } = member;
  const options = optionsOf(use);
  const joins = itemsOf(findUse(member.uses, "JoinColumn")?.args[0]);
  const keys = target ? keysOf(target, referencedNames(joins)) : [];
  const unknownKey = { guess: `the key that ${member.name} refers to is unknown` };
  const columns = (keys.length > 0 ? keys : [undefined]).map((key, index) => {
    const join = referencedNames(joins).some(Boolean)
      ? joins[index]
      : joins.find((candidate) => option(candidate, "name"));
    const joinName = givenName(mapping, option(join, "name"), place, (given) => {
      const derived = entity.naming.name("joinColumnName", member.name, key?.property ?? "id");
      return given ? { text: given } : nameFrom(derived.text, derived, key ? undefined : unknownKey);
    });
    const name = entity.naming.name("columnName", member.name, joinName.text, prefixes);
    const primaryKey = flagOf(option(options, "primary"));
    const details = {
      type: key?.column.type,
      nullable: !primaryKey && (flagOf(option(options, "nullable")) ?? true),
      primaryKey,
      place,
    };
    const column =
      entity.table.column(joinName.text) ?? entity.table.addColumn(nameFrom(name.text, joinName, name), details);
    if (key && flagOf(option(options, "createForeignKeyConstraints")) !== false) addForeignKey(column, key.column);
    return column;
  });
  property.columns = [...new Set([...(property.columns ?? []), ...columns])];
  const names = columns.map(({ name }) => name.text);
  if (
    use.name === "OneToOne" &&
    !columns.every(({ primaryKey }) => primaryKey) &&
    flagOf(option(options, "createForeignKeyConstraints")) !== false
  )
    entity.table.addIndex({
      name: hashedName("REL", entity.table.name.text, names),
      columns: names,
      unique: true,
      place,
    });
}

function addLink(table: Table, keys: Key[], names: Name[], hasKeys: boolean): void {
  const { place } = table;
  for (const [index, key] of keys.entries()) {
    const column = table.addColumn(names[index] ?? key.column.name, {
      type: key.column.type,
      nullable: false,
      primaryKey: true,
      place,
    });
    if (hasKeys) addForeignKey(column, key.column);
  }
  const columns = names.map(({ text }) => text);
  table.addIndex({ name: hashedName("IDX", table.name.text, columns), columns, unique: false, place });
}

function addJoinTable(
  { mapping }: Linking,
  entity: Entity,
  { member, property }: Slot,
  use: Use,
  target: Entity,
): void {
  const { naming } = entity;
  const { place } = member;
  const options = optionsOf(findUse(member.uses, "JoinTable"));
  const name = givenName(mapping, option(options, "name"), place, (given) => {
    const derived = naming.name("joinTableName", entity.bareName.text, target.bareName.text, property.name, "");
    return given ? { text: given } : nameFrom(derived.text, derived, entity.bareName, target.bareName);
  });
  const schema = stringOf(option(options, "schema")) ?? entity.table.schema;
  const table = mapping.addTable(nameFrom(naming.prefix.text + name.text, name, naming.prefix), place, {
    kind: "join-table",
    schema,
  });
  const side = (end: Entity, key: string): { keys: Key[]; names: Name[] } => {
    const joins = itemsOf(option(options, `${key}s`) ?? option(options, key));
    const keys = keysOf(end, referencedNames(joins));
    if (keys.length === 0) table.incomplete = { reason: `the key of ${end.model.name} is unknown`, ...place };
    const names = keys.map((referenced, index) =>
      givenName(mapping, option(joins[index], "name"), place, (given) => {
        const derived = naming.name(
          "joinTableColumnName",
          end.bareName.text,
          referenced.property,
          referenced.column.name.text,
        );
        return given ? { text: given } : nameFrom(derived.text, derived, end.bareName, referenced.column.name);
      }),
    );
    return { keys, names };
  };
  const sides = [side(entity, "joinColumn"), side(target, "inverseJoinColumn")];
  const repeated = sides[0]?.names
    .map(({ text }) => text)
    .filter((text) => sides[1]?.names.some((other) => other.text === text));
  for (const [index, { keys, names }] of sides.entries()) {
    const distinct = names.map((columnName) =>
      repeated?.includes(columnName.text) ? nameFrom(`${columnName.text}_${index + 1}`, columnName) : columnName,
    );
    addLink(table, keys, distinct, flagOf(option(optionsOf(use), "createForeignKeyConstraints")) !== false);
  }
  property.joinTable = table;
}

/** `User` of `Promise<Relation<User>[]>`. */
function innermostName(ref: TypeRef | undefined): string | undefined {
  const type = ref && nonNullable(ref);
  if (type?.kind === "array") return innermostName(type.element);
  return type?.kind === "named" ? (innermostName(type.args[0]) ?? type.name) : undefined;
}

export function addRelations(linking: Linking, entity: Entity): void {
  for (const slot of entity.slots) {
    const { member, property } = slot;
    const use = findUse(member.uses, ...RELATIONS);
    if (!use) continue;
    const target = use.name.startsWith("Tree") ? entity : linking.entityOf(use.args[0], entity);
    property.kind = "relation";
    property.target = target?.model.name ?? stringOf(use.args[0]) ?? innermostName(member.type);
    const hasColumns =
      use.name === "ManyToOne" ||
      use.name === "TreeParent" ||
      (use.name === "OneToOne" && findUse(member.uses, "JoinColumn"));
    const hasTable = use.name === "ManyToMany" && findUse(member.uses, "JoinTable");
    if (entity.table.kind !== "table") continue;
    if (hasColumns) addJoinColumns(linking, entity, slot, use, target);
    if (hasTable && target) addJoinTable(linking, entity, slot, use, target);
    if ((hasColumns || hasTable) && !target)
      linking.mapping.unresolved(
        entity.model,
        `the entity that ${member.name} leads to is not in the project`,
        member.place,
      );
  }
}

/** `@ForeignKey`, on a column or on the class. */
export function addDeclaredKeys(linking: Linking, entity: Entity): void {
  const link = (columns: Column[], target: Value | undefined, referenced: Value | undefined): void => {
    const other = linking.entityOf(target, entity);
    const selected = referenced?.kind === "function" ? linking.classes.evaluator.call(referenced) : referenced;
    const names = selected?.kind === "opaque" ? [selected.name] : stringsOf(selected);
    for (const [index, { column }] of (other ? keysOf(other, names) : []).entries())
      if (columns[index]) addForeignKey(columns[index], column);
  };
  for (const { member, property } of entity.slots) {
    const use = findUse(member.uses, "ForeignKey");
    if (use) link(property.columns ?? [], use.args[0], use.args[1]);
  }
  for (const { args } of entity.source.uses.filter(({ name }) => name === "ForeignKey"))
    link(
      keysOf(entity, stringsOf(args[1])).map(({ column }) => column),
      args[0],
      args[2],
    );
}

/** What `@Tree` adds. */
export function addTree({ classes, mapping }: Linking, entity: Entity): void {
  const use = findUse(entity.source.uses, "Tree");
  const kind = stringOf(use?.args[0]);
  if (kind === "materialized-path") addImplicitColumn(entity, { text: "mpath" }, true);
  if (kind === "nested-set") for (const text of ["nsleft", "nsright"]) addImplicitColumn(entity, { text }, false);
  if (kind !== "closure-table" || entity.source.declaredBy === "ChildEntity") return;
  const options = optionsOf(use);
  const { naming, bareName, table: entityTable } = entity;
  const name = `${naming.prefix.text}${stringOf(option(options, "closureTableName")) ?? bareName.text}_closure`;
  const table = mapping.addTable(nameFrom(name, entityTable.name), entityTable.place, {
    kind: "join-table",
    schema: entityTable.schema,
  });
  const keys = keysOf(entity);
  for (const end of ["ancestor", "descendant"]) {
    const namer = option(options, `${end}ColumnName`);
    const names = keys.map(({ property }) => {
      const text = `${property}_${end}`;
      return givenName(
        mapping,
        namer?.kind === "function" ? classes.evaluator.call(namer) : namer,
        entityTable.place,
        (given) => naming.name("columnName", given ?? text, undefined, []),
      );
    });
    addLink(table, keys, names, true);
  }
}
