// Join columns and join tables.
import type { Place } from "@x/core/facts";
import { addForeignKey, nameFrom, type Column, type Name, type Table } from "../../models/mapping.js";
import type { Entities, Entity } from "./entity.js";
import type { Naming } from "./naming.js";
import type { Note } from "./notes.js";

export interface Join {
  table: Table;
  naming: Naming;
  /** Undefined when it is not in the project. */
  target: Entity | undefined;
  /** The `@JoinColumn`s, if any. */
  notes: Note[];
  /** What a default name has before the referenced column's. Empty for the same name. */
  prefix: Name;
  place: Place;
  nullable: boolean;
  primaryKey?: boolean;
  isConstrained?: boolean;
}

export const allowsConstraint = (note: Note | undefined, key: string = "foreignKey"): boolean =>
  note?.notes(key).every((setting) => setting.word("value") !== "NO_CONSTRAINT" && setting.text("name") !== "none") ??
  true;

/** The columns that a join refers to, each with its annotation. */
function referenced(
  entities: Entities,
  { target, notes, naming }: Join,
): { key?: Column; text?: string; note?: Note }[] {
  const keys = target ? entities.keyOf(target) : [];
  if (notes.length === 0) return keys.length > 0 ? keys.map((key) => ({ key })) : [{}];
  return notes.map((note, index) => {
    const given = note.text("referencedColumnName");
    if (given === undefined) return { key: keys[index], note };
    const text = naming.physical({ text: given }).text;
    return {
      key: target?.table.columns.find(({ name }) => name.text.toLowerCase() === text.toLowerCase()),
      text,
      note,
    };
  });
}

export function addJoinColumns(entities: Entities, join: Join): Column[] {
  const { table, naming, prefix, place, primaryKey } = join;
  return referenced(entities, join).map(({ key, text, note }) => {
    const suffix = key?.name ?? {
      text: text ?? "id",
      guess: text ? undefined : "the key that it refers to is unknown",
    };
    const fallback = nameFrom([prefix.text, suffix.text].filter(Boolean).join("_"), prefix, suffix);
    const nullable = join.nullable && note?.flag("nullable") !== false;
    const column = table.addColumn(naming.physical(note?.name(fallback) ?? fallback), {
      type: key?.type,
      nullable,
      primaryKey,
      place,
    });
    // The abstract root of a table-per-class hierarchy has no table to refer to.
    if (key && join.isConstrained !== false && allowsConstraint(note) && entities.mapping.tables.includes(key.table))
      addForeignKey(column, key);
    return column;
  });
}

/** The table of a `@JoinTable` or `@CollectionTable`. */
export function addSideTable(
  { mapping }: Entities,
  { naming, table }: Entity,
  note: Note | undefined,
  fallback: Name,
  place: Place,
): Table {
  const name = naming.physical(note?.name(fallback) ?? fallback);
  const side = mapping.addTable(name, place, { kind: "join-table", schema: note?.text("schema") });
  side.incomplete = table.primaryKey.length === 0 ? table.incomplete : undefined;
  return side;
}

/** The named indexes and unique constraints of a table's annotation. Hibernate names the others with a hash. */
export function addIndexes(table: Table, note: Note | undefined, naming: Naming): void {
  const add = (declared: Note, columns: string[], unique: boolean): void => {
    const name = declared.text("name");
    if (name !== undefined)
      table.addIndex({
        name,
        columns: columns.map((text) => naming.physical({ text }).text),
        unique,
        place: declared.place,
      });
  };
  for (const index of note?.notes("indexes") ?? [])
    add(
      index,
      (index.text("columnList") ?? "").split(",").map((key) => key.trim().replace(/\s+(asc|desc)$/i, "")),
      index.flag("unique") === true,
    );
  for (const constraint of note?.notes("uniqueConstraints") ?? [])
    add(constraint, constraint.texts("columnNames"), true);
}
