// Maps one attribute: a basic value, an embedded one or a collection of them. Associations are passed on.
import { findAnnotation, simpleName, typeText, type TypeDeclaration, type TypeRef } from "@x/syntax";
import { storageTable } from "../../facts/storage.js";
import { nameFrom, type Column, type Property } from "../../models/mapping.js";
import { ASSOCIATIONS, addAssociation, addPositionColumns, elementOf } from "./associations.js";
import { attributesOf, lineageOf, type Attribute } from "./attributes.js";
import { addProperty, logicalName, pathOf, withOverrides, type Entities, type Site } from "./entity.js";
import { addIndexes, addJoinColumns, addSideTable, allowsConstraint } from "./joins.js";

const PRIMITIVE = /^(boolean|byte|short|int|long|float|double|char)$/;
const MAX_EMBEDDING = 8;

const JAVA_TYPES = storageTable({
  text: "String",
  integer: "byte short int long Byte Short Integer Long BigInteger",
  decimal: "float double Float Double BigDecimal",
  boolean: "boolean Boolean",
  uuid: "UUID",
  temporal: "Instant LocalDate LocalTime LocalDateTime OffsetDateTime OffsetTime ZonedDateTime Date Timestamp Calendar",
  binary: "byte[] Byte[]",
});

/** What Hibernate stores for an attribute, unless a converter or a custom type decides. */
function storedAs({ evaluator }: Entities, { notes, type, owner }: Attribute): Pick<Column, "storage" | "enumValues"> {
  if (!type || notes.has("Convert", "Type", "JdbcTypeCode", "JdbcType", "Lob", "ColumnTransformer")) return {};
  const declaration = evaluator.project.resolveType(type, owner);
  if (!declaration) return { storage: JAVA_TYPES.get(simpleName(typeText(type))) };
  const isByName = declaration.kind === "enum" && notes.get("Enumerated")?.word("value") === "STRING";
  if (!isByName || declaration.fields.some((field) => findAnnotation(field, "EnumeratedValue"))) return {};
  // Of the fields of an enum, only its constants are written with no type.
  return { storage: "text", enumValues: declaration.fields.filter((field) => !field.type).map(({ name }) => name) };
}

function addBasic(entities: Entities, site: Site, attribute: Attribute): Column[] {
  const { entity, isKey } = site;
  const { notes, type, place } = attribute;
  const given = site.overrides.get(pathOf(site, attribute))?.notes("column") ?? [
    ...notes.all("Column"),
    ...(notes.get("Columns")?.notes("columns") ?? []),
  ];
  const fallback = {
    text: logicalName(site, attribute),
    guess: site.path.length > 0 ? entity.naming.implicitGuess : undefined,
  };
  return (given.length > 0 ? given : [undefined]).map((note) => {
    const table = entity.secondaryTables.get(note?.text("table") ?? "") ?? site.table;
    const isPrimitive = !note && site.path.length === 0 && type?.kind === "named" && PRIMITIVE.test(type.name);
    const isRequired =
      isPrimitive ||
      note?.flag("nullable") === false ||
      notes.get("Basic")?.flag("optional") === false ||
      notes.has("NotNull");
    const nullable = !isRequired || (entity.parent !== undefined && entity.strategy === "SINGLE_TABLE");
    const declared = note
      ?.text("columnDefinition")
      ?.toLowerCase()
      .replace(/\s+(not null|null|default|comment|unique|generated|check)\b.*/s, "");
    return table.addColumn(entity.naming.physical(note?.name(fallback) ?? fallback), {
      ...storedAs(entities, attribute),
      ...(declared !== undefined && { storage: undefined }),
      type: declared,
      hasDefault: notes.has("GeneratedValue", "ColumnDefault", "Generated"),
      nullable,
      primaryKey: isKey,
      place,
    });
  });
}

function embeddableOf(
  { evaluator }: Entities,
  { notes, owner }: Attribute,
  type: TypeRef | undefined,
): TypeDeclaration | undefined {
  // A converter or custom type stores the whole value in one column.
  if (
    notes.has("JdbcTypeCode", "Type") ||
    (notes.has("Convert") && !notes.has("Embedded") && !notes.get("Convert")?.text("attributeName"))
  )
    return undefined;
  const declaration = type && evaluator.project.resolveType(type, owner);
  return declaration && (findAnnotation(declaration, "Embeddable") || notes.has("Embedded", "EmbeddedId"))
    ? declaration
    : undefined;
}

function addEmbedded(entities: Entities, site: Site, attribute: Attribute, embeddable: TypeDeclaration): void {
  const path = [...site.path, attribute.name];
  const inner = { ...withOverrides(site, attribute.notes, path), path };
  if (path.length > MAX_EMBEDDING)
    return entities.mapping.unresolved(site.entity.model, `${embeddable.name} embeds itself`, attribute.place);
  for (const ancestor of lineageOf(entities.evaluator.project, embeddable).toReversed()) {
    for (const embeddedAttribute of attributesOf(
      entities,
      ancestor,
      site.entity.byGetters && ancestor.declaration.kind !== "record",
    ))
      addAttribute(entities, inner, embeddedAttribute);
  }
}

function addElementCollection(entities: Entities, site: Site, attribute: Attribute, property: Property): void {
  const { entity } = site;
  const { notes, name, place } = attribute;
  const note = notes.get("CollectionTable") ?? notes.get("JoinTable");
  const table = addSideTable(entities, entity, note, nameFrom(`${entity.name.text}_${name}`, entity.name), place);
  const joins = note?.notes("joinColumns") ?? [];
  const { naming } = entity;
  addJoinColumns(entities, {
    table,
    naming,
    target: entity,
    notes: joins.length > 0 ? joins : notes.all("JoinColumn"),
    prefix: entity.name,
    place,
    nullable: false,
    isConstrained: allowsConstraint(note),
  });
  addPositionColumns(entities, site, attribute, table, false);
  addIndexes(table, note, naming);
  const embeddable = embeddableOf(
    entities,
    attribute,
    notes.get("ElementCollection")?.type("targetClass") ?? elementOf(attribute.type),
  );
  Object.assign(property, { kind: embeddable ? "embedded" : "column", target: embeddable?.name, joinTable: table });
  if (embeddable) addEmbedded(entities, { ...site, table }, attribute, embeddable);
  else property.columns = addBasic(entities, { ...site, table }, attribute);
}

/** The columns of the association that `@MapsId` makes stand for this part of the id. */
function borrowedKey({ entity, path, isKey }: Site, { name }: Attribute): Column[] | undefined {
  const lender = entity.attributes.find(({ notes }) => {
    const part = notes.get("MapsId")?.text("value");
    return isKey && notes.has("MapsId") && (part === undefined ? path.length === 0 : part === name);
  });
  return lender && entity.model.properties.find((property) => property.name === lender.name)?.columns;
}

export function addAttribute(entities: Entities, site: Site, attribute: Attribute): void {
  const { notes, type, place } = attribute;
  const property = addProperty(site, {
    name: pathOf(site, attribute),
    kind: "ignored",
    type: type && typeText(type),
    place,
  });
  if (!attribute.isStored) return;
  if (notes.has(...ASSOCIATIONS)) return addAssociation(entities, site, attribute, property);
  if (notes.has("ElementCollection")) return addElementCollection(entities, site, attribute, property);
  const borrowed = borrowedKey(site, attribute);
  const embeddable = borrowed ? undefined : embeddableOf(entities, attribute, type);
  if (embeddable) {
    Object.assign(property, { kind: "embedded", target: embeddable.name });
    return addEmbedded(entities, site, attribute, embeddable);
  }
  if (
    !borrowed &&
    notes.has("Embedded", "EmbeddedId", "CompositeType", "Any", "ManyToAny") &&
    !notes.has("JdbcTypeCode")
  ) {
    Object.assign(property, { kind: "embedded", target: type?.kind === "named" ? simpleName(type.name) : undefined });
    return entities.mapping.unresolved(
      site.entity.model,
      `the columns of ${attribute.name} are not declared in the project`,
      place,
    );
  }
  property.kind = "column";
  property.columns = borrowed ?? addBasic(entities, site, attribute);
}
