// What `@ManyToOne`, `@OneToOne`, `@OneToMany` and `@ManyToMany` store.
import { simpleName, type TypeRef } from "@x/syntax";
import { nameFrom, type Column, type Property, type Table } from "../../models/mapping.js";
import { attributesOf, lineageOf, type Attribute } from "./attributes.js";
import { logicalName, pathOf, type Entities, type Entity, type Site } from "./entity.js";
import { addIndexes, addJoinColumns, addSideTable, allowsConstraint } from "./joins.js";
import type { Note } from "./notes.js";

export const ASSOCIATIONS: string[] = ["ManyToOne", "OneToOne", "OneToMany", "ManyToMany"];

/** What a collection holds, or the values of a map. */
export function elementOf(type: TypeRef | undefined): TypeRef | undefined {
  return type?.kind === "array" ? type.element : type?.kind === "named" ? type.args.at(-1) : undefined;
}

/** The columns that keep a list's order and a map's keys. */
export function addPositionColumns(
  entities: Entities,
  { entity: { naming } }: Site,
  attribute: Attribute,
  table: Table,
  nullable: boolean,
): Column[] {
  const { name, notes, type, owner, place } = attribute;
  const add = (note: Note | undefined, suffix: string): Column => {
    const fallback = { text: `${name}_${suffix}` };
    return table.addColumn(naming.physical(note?.name(fallback) ?? fallback), { nullable, place });
  };
  const key = type?.kind === "named" && type.name.endsWith("Map") && !notes.has("MapKey") ? type.args[0] : undefined;
  const keyEntity = key && entities.of(entities.evaluator.project.resolveType(key, owner));
  const columns = [
    ...(notes.has("OrderColumn") ? [add(notes.get("OrderColumn"), "ORDER")] : []),
    ...(key ? [add(notes.get("MapKeyColumn") ?? notes.get("MapKeyJoinColumn"), "KEY")] : []),
  ];
  const [keyColumn, target] = [columns.at(-1), keyEntity && entities.keyOf(keyEntity)[0]];
  if (keyColumn && target) table.foreignKeys.push({ column: keyColumn, target });
  return columns;
}

/** The attribute of the target that is the other side of this one. */
function inverseOf(
  entities: Entities,
  path: string,
  entity: Entity,
  target: Entity | undefined,
): Attribute | undefined {
  const { project } = entities.evaluator;
  const lineage = new Set(lineageOf(project, entity.declaration).map(({ declaration }) => declaration));
  const attributes = target
    ? lineageOf(project, target.declaration).flatMap((ancestor) => attributesOf(entities, ancestor, target.byGetters))
    : [];
  return attributes.find(({ notes, type, owner }) => {
    const element = elementOf(type);
    const other = element && project.resolveType(element, owner);
    return notes.get("ManyToMany")?.text("mappedBy") === path && (!other || lineage.has(other));
  });
}

function addJoinTable(
  entities: Entities,
  site: Site,
  attribute: Attribute,
  target: Entity | undefined,
  note: Note | undefined,
): Table {
  const { entity } = site;
  const { naming } = entity;
  const { place } = attribute;
  const second = naming.joinsByAttribute || !target ? { text: attribute.name } : target.table.name;
  const fallback = nameFrom(`${entity.table.name.text}_${second.text}`, entity.table.name, second, {
    guess: naming.implicitGuess,
  });
  const table = addSideTable(entities, entity, note, fallback, place);
  const inverse = inverseOf(entities, pathOf(site, attribute), entity, target);
  const shared = { table, naming, place, nullable: false };
  addJoinColumns(entities, {
    ...shared,
    target: entity,
    notes: note?.notes("joinColumns") ?? [],
    prefix: inverse
      ? { text: inverse.name }
      : attribute.notes.has("ManyToOne", "OneToOne")
        ? { text: "" }
        : entity.name,
    isConstrained: allowsConstraint(note),
  });
  addJoinColumns(entities, {
    ...shared,
    target,
    notes: note?.notes("inverseJoinColumns") ?? [],
    prefix: { text: attribute.name },
    isConstrained: allowsConstraint(note, "inverseForeignKey"),
  });
  addPositionColumns(entities, site, attribute, table, false);
  addIndexes(table, note, naming);
  return table;
}

export function addAssociation(entities: Entities, site: Site, attribute: Attribute, property: Property): void {
  const { notes, owner, place } = attribute;
  const { naming, secondaryTables, model } = site.entity;
  const kind = ASSOCIATIONS.find((name) => notes.has(name)) ?? "";
  const note = notes.get(kind);
  const isMany = kind.endsWith("Many");
  const type = note?.type("targetEntity") ?? (isMany ? elementOf(attribute.type) : attribute.type);
  const target = entities.of(type && entities.evaluator.project.resolveType(type, owner));
  property.kind = "relation";
  property.target = target?.model.name ?? (type?.kind === "named" ? simpleName(type.name) : undefined);

  if (note?.text("mappedBy") !== undefined) {
    if (kind === "OneToMany" && target && (notes.has("OrderColumn") || notes.has("MapKeyColumn")))
      property.columns = addPositionColumns(entities, site, attribute, target.table, true);
    return;
  }
  if (
    notes.has("JoinFormula", "JoinColumnsOrFormulas", "JoinColumnOrFormula") ||
    (notes.has("PrimaryKeyJoinColumn", "PrimaryKeyJoinColumns") && !notes.has("MapsId"))
  )
    return;
  const override = site.overrides.get(pathOf(site, attribute));
  const joins = override?.notes("joinColumns") ?? notes.all("JoinColumn");
  const joinTable = override?.notes("joinTable")[0] ?? notes.get("JoinTable");
  const isConstrained = !notes.has("NotFound") && allowsConstraint(notes.get("JoinColumns"));
  const shared = { naming, notes: joins, prefix: { text: logicalName(site, attribute) }, place, isConstrained };
  if (!target)
    entities.mapping.unresolved(model, `the entity that ${attribute.name} leads to is not in the project`, place);

  if (joinTable || kind === "ManyToMany" || (isMany && joins.length === 0))
    property.joinTable = addJoinTable(entities, site, attribute, target, joinTable);
  else if (!isMany) {
    const table = secondaryTables.get(joins[0]?.text("table") ?? "") ?? site.table;
    const primaryKey = site.isKey || notes.has("MapsId");
    property.columns = addJoinColumns(entities, {
      ...shared,
      table,
      target,
      primaryKey,
      nullable: note?.flag("optional") !== false,
    });
  } else if (target) {
    const columns = addJoinColumns(entities, { ...shared, table: target.table, target: site.entity, nullable: true });
    property.columns = [...columns, ...addPositionColumns(entities, site, attribute, target.table, true)];
  }
}
