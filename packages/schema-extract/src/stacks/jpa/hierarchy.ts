// Gives each entity its table, as its inheritance strategy has it.
import { uniqueBy } from "@x/core/collections";
import { findAnnotation, type TypeDeclaration } from "@x/syntax";
import { placeOf } from "../../source/values.js";
import { Table, type Name } from "../../models/mapping.js";
import { LIBRARY_BASES, attributesOf, libraryBase, lineageOf, mapsGetters } from "./attributes.js";
import { addProperty, type Entities, type Entity } from "./entity.js";
import { addJoinColumns, addIndexes } from "./joins.js";
import type { Naming } from "./naming.js";
import { Notes } from "./notes.js";

export function declareEntity(entities: Entities, declaration: TypeDeclaration, naming: Naming): Entity {
  const { mapping, evaluator } = entities;
  const notes = new Notes(entities, declaration.annotations, declaration);
  const place = placeOf(declaration, declaration.line);
  const lineage = lineageOf(evaluator.project, declaration);
  const parentAt = lineage.findIndex((ancestor, index) => index > 0 && findAnnotation(ancestor.declaration, "Entity"));
  const parent = entities.of(lineage[parentAt]?.declaration);
  const strategy = parent?.strategy ?? notes.get("Inheritance")?.word("strategy") ?? "SINGLE_TABLE";
  const classes = parent && strategy !== "TABLE_PER_CLASS" ? lineage.slice(0, parentAt) : lineage;
  const name = notes.get("Entity")?.name({ text: declaration.name }) ?? { text: declaration.name };
  const note = notes.get("Table");
  const tableName = (): Name => naming.physical(note?.name(name) ?? name);
  const isStored =
    !notes.has("Subselect") && !(strategy === "TABLE_PER_CLASS" && declaration.modifiers.includes("abstract"));
  const details = { schema: note?.text("schema"), kind: notes.has("View") ? "view" : "table" } as const;
  const table =
    parent && strategy === "SINGLE_TABLE"
      ? parent.table
      : isStored
        ? mapping.addTable(tableName(), place, details)
        : new Table(name, place);
  const model = mapping.addModel(declaration.name, place, isStored ? table : undefined);
  const byGetters = mapsGetters(lineage);
  const inherited = classes.toReversed().flatMap((ancestor) => attributesOf(entities, ancestor, byGetters));
  const attributes = uniqueBy(inherited, (attribute) => attribute.name).map((latest) =>
    latest.isStored ? latest : (inherited.find((other) => other.name === latest.name && other.isStored) ?? latest),
  );
  const secondaryTables = new Map(parent?.secondaryTables);
  for (const secondaryTable of notes.all("SecondaryTable"))
    secondaryTables.set(
      secondaryTable.text("name") ?? "",
      mapping.addTable(naming.physical(secondaryTable.name(name)), secondaryTable.place, {
        schema: secondaryTable.text("schema"),
      }),
    );
  addIndexes(table, note, naming);
  for (const { declaration: part } of classes) {
    if (part.file.errorLines.length > 0)
      mapping.unresolved(model, `the file of ${part.name} has a syntax error`, placeOf(part, part.line));
  }
  return {
    declaration,
    name,
    notes,
    naming,
    model,
    table,
    parent,
    strategy,
    classes,
    attributes,
    byGetters,
    secondaryTables,
  };
}

function addImplicit(entity: Entity, name: string, logical: Name, primaryKey = false): void {
  const { table, naming, model } = entity;
  const physical = naming.physical(logical);
  const same = table.columns.find((known) => known.name.text.toLowerCase() === physical.text.toLowerCase());
  if (!same)
    addProperty(
      { entity },
      {
        name,
        kind: "column",
        columns: [table.addColumn(physical, { nullable: false, primaryKey, place: model.place })],
        implicit: true,
        place: model.place,
      },
    );
}

/** The key that an entity has from its parent's table or from a library's class. */
export function addInheritedKey(entities: Entities, entity: Entity): void {
  const { parent, table, naming, notes, model, strategy } = entity;
  const { place } = model;
  if (parent && strategy !== "TABLE_PER_CLASS") {
    entities.keyOf(parent);
    if (strategy === "JOINED")
      addJoinColumns(entities, {
        table,
        naming,
        target: parent,
        notes: notes.all("PrimaryKeyJoinColumn"),
        prefix: { text: "" },
        place,
        nullable: false,
        primaryKey: true,
      });
    return;
  }
  const base = libraryBase(entities.evaluator.project, entity.classes);
  const stored = base === undefined ? [] : LIBRARY_BASES.get(base);
  if (!stored) entities.mapping.unresolved(model, `the base class ${base} is not in the project`, place);
  for (const [index, entry] of (stored ?? []).entries()) {
    const [name = "", text = name] = entry.split(":");
    addImplicit(entity, name, { text }, index === 0);
  }
}

/** The columns that class-level annotations add. */
export function addClassColumns(entities: Entities, entity: Entity, hasSubclasses: boolean): void {
  const { notes, naming, parent, strategy, secondaryTables } = entity;
  const discriminator = notes.get("DiscriminatorColumn");
  const isDiscriminated =
    strategy === "SINGLE_TABLE"
      ? hasSubclasses || notes.has("Inheritance", "DiscriminatorColumn", "DiscriminatorValue")
      : strategy === "JOINED" && discriminator;
  if (!parent && isDiscriminated && !notes.has("DiscriminatorFormula")) {
    const name = discriminator?.name({ text: "DTYPE" }) ?? { text: "DTYPE" };
    addImplicit(entity, name.text, name);
  }
  const softDelete = entity.classes
    .map(({ declaration }) => new Notes(entities, declaration.annotations, declaration).get("SoftDelete"))
    .find(Boolean);
  if (softDelete) {
    const name = softDelete.name(
      { text: softDelete.word("strategy") === "ACTIVE" ? "active" : "deleted" },
      "columnName",
    );
    addImplicit(entity, name.text, name);
  }
  for (const note of notes.all("SecondaryTable")) {
    const table = secondaryTables.get(note.text("name") ?? "");
    if (table)
      addJoinColumns(entities, {
        table,
        naming,
        target: entity,
        notes: note.notes("pkJoinColumns"),
        prefix: { text: "" },
        place: note.place,
        nullable: false,
        primaryKey: true,
      });
  }
}
