import { Evaluator, findAnnotation, type TypeDeclaration } from "@x/syntax";
import type { OrmInput } from "../../models/orm.js";
import { ASSOCIATIONS } from "./associations.js";
import { methodsOf, type Attribute } from "./attributes.js";
import { addAttribute } from "./columns.js";
import { withOverrides, type Entities, type Entity, type Site } from "./entity.js";
import { addClassColumns, addInheritedKey, declareEntity } from "./hierarchy.js";
import { namingFinder, type Naming } from "./naming.js";
import { selfMigrations } from "./settings.js";
import { Notes } from "./notes.js";

const isKey = ({ notes }: Attribute): boolean => notes.has("Id", "EmbeddedId", "MapsId");
const isAssociation = ({ notes }: Attribute): boolean => notes.has(...ASSOCIATIONS, "ElementCollection");

function mapAttributes(entities: Entities, entity: Entity, wanted: (attribute: Attribute) => boolean): void {
  const bare: Site = { entity, table: entity.table, path: [], isKey: false, overrides: new Map() };
  const site = entity.classes.reduce(
    (outer, { declaration }) => withOverrides(outer, new Notes(entities, declaration.annotations, declaration), []),
    bare,
  );
  for (const attribute of entity.attributes.filter(wanted))
    addAttribute(entities, { ...site, isKey: isKey(attribute) }, attribute);
}

/** Puts the members in source order, after those of the entity that it extends. */
function finish(entity: Entity): void {
  const { model, parent, attributes, classes } = entity;
  const position = (name: string): number => attributes.findIndex((attribute) => attribute.name === name.split(".")[0]);
  const stored = model.properties.toSorted((a, b) => position(a.name) - position(b.name));
  const all = [...stored, ...classes.flatMap(({ declaration }) => methodsOf(declaration))];
  const names = new Set(all.map(({ name }) => name));
  const inherited = parent?.model.properties.filter(({ name }) => !names.has(name)) ?? [];
  model.properties = [
    ...inherited,
    ...all.filter(
      (property, index) =>
        all.findIndex(({ name, kind }) => name === property.name && kind === property.kind) === index,
    ),
  ];
  model.incomplete ??= parent?.model.incomplete;
}

export async function read({ sources, files, mapping }: OrmInput): Promise<void> {
  const project = await sources.project();
  const findNaming = namingFinder(sources, mapping);
  const namings = new Map<string, Naming>();
  /** Each comes after the one that it extends. */
  const known = new Map<TypeDeclaration, Entity>();
  const started = new Set<TypeDeclaration>();
  const keyed = new Set<Entity>();
  const entities: Entities = {
    evaluator: new Evaluator(project, { lazy: true }),
    mapping,
    of(declaration) {
      if (!declaration || started.has(declaration) || !findAnnotation(declaration, "Entity"))
        return declaration && known.get(declaration);
      started.add(declaration);
      const home = sources.homeOf(declaration.file.path);
      const naming = namings.get(home) ?? findNaming(declaration.file.path);
      namings.set(home, naming);
      return known.set(declaration, declareEntity(entities, declaration, naming)).get(declaration);
    },
    keyOf(entity) {
      if (!keyed.has(entity)) {
        keyed.add(entity);
        addInheritedKey(entities, entity);
        // An id may borrow the columns of an association, so those come first.
        mapAttributes(entities, entity, (attribute) => isKey(attribute) && isAssociation(attribute));
        mapAttributes(entities, entity, (attribute) => isKey(attribute) && !isAssociation(attribute));
        mapAttributes(entities, entity, (attribute) => !isKey(attribute) && !isAssociation(attribute));
      }
      return entity.table.primaryKey;
    },
  };

  mapping.selfMigrations.push(...selfMigrations(sources));
  for (const [done, file] of files.entries()) {
    await sources.workspace.step("reading models", done, files.length);
    if (!file.endsWith(".java"))
      mapping.unread(file.endsWith(".kt") ? "it is written in Kotlin" : "it is mapped in XML", { file, line: 1 });
    for (const declaration of project.file(file)?.types ?? []) entities.of(declaration);
  }
  for (const entity of known.values()) {
    entities.keyOf(entity);
    mapAttributes(entities, entity, (attribute) => !isKey(attribute) && isAssociation(attribute));
  }
  const parents = new Set([...known.values()].map(({ parent }) => parent));
  for (const entity of known.values()) {
    addClassColumns(entities, entity, parents.has(entity));
    finish(entity);
  }
}
