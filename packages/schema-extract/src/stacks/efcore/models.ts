import { Evaluator, findAnnotation, typeText, type Project, type TypeDeclaration } from "@x/syntax";
import { findCalls } from "../../source/options.js";
import { placeOf } from "../../source/values.js";
import type { Mapping, Table } from "../../models/mapping.js";
import type { OrmInput } from "../../models/orm.js";
import { libraryBase, lineageOf, membersOf } from "./classes.js";
import { configure } from "./configuration.js";
import { addConstraints } from "./constraints.js";
import { discoverEntities, discoverRelationships } from "./conventions.js";
import { ContextModel } from "./entity-types.js";
import { DB_CONTEXT } from "./index.js";
import { resolveLinks } from "./keys.js";
import { Layouts } from "./tables.js";

const shapesModel = ({ fields, methods, bases }: TypeDeclaration): boolean =>
  methods.some(({ name }) => name === "OnModelCreating") ||
  fields.some(({ type }) => type && typeText(type).includes("DbSet<")) ||
  bases.some((base) => base.kind === "named" && base.name.includes("Identity"));

/** The contexts that have a model of their own, less those that another only builds on. */
function contextsAmong(project: Project, types: TypeDeclaration[]): TypeDeclaration[] {
  const contexts = types.filter(
    (type) => /(Db|IdentityUser)Context$/.test(libraryBase(project, type)?.name ?? "") && shapesModel(type),
  );
  const extendsOther = (type: TypeDeclaration, other: TypeDeclaration): boolean =>
    type !== other && lineageOf(project, type).includes(other);
  // The parts of a partial class each have the others in their lineage. The first stands for all.
  return contexts.filter(
    (type, index) =>
      !contexts.some((other, at) => extendsOther(other, type) && (!extendsOther(type, other) || at < index)),
  );
}

function addModel(model: ContextModel): Table[] {
  const { tables } = model.mapping;
  const first = tables.length;
  discoverEntities(model);
  discoverRelationships(model);
  const links = resolveLinks(model);
  const layouts = new Layouts(model);
  for (const entity of model.entities.values()) layouts.of(entity);
  addConstraints(model, layouts, links);
  return tables.slice(first);
}

/** With no context in the project, classes that look like entities are mapped by attributes and conventions alone. */
function addWithoutContext(project: Project, types: TypeDeclaration[], mapping: Mapping): void {
  const model = new ContextModel(new Evaluator(project, { lazy: true }), mapping);
  const looksStored = (type: TypeDeclaration): boolean =>
    findAnnotation(type, "Table") !== undefined ||
    membersOf(project, type).some((member) => member.name === "Id" || findAnnotation(member, "Key", "Column"));
  const bases = new Set(types.flatMap((type) => lineageOf(project, type).filter(({ name }) => name !== type.name)));
  for (const type of types) {
    if (type.kind === "class" && !type.modifiers.includes("abstract") && !bases.has(type) && looksStored(type))
      model.entity(type, placeOf(type, type.line));
  }
  // Without the context's configuration, any name may be other than the class says.
  model.tableGuess = model.columnGuess = "no DbContext says how the class is stored";
  for (const table of addModel(model)) table.isPresumed = true;
}

export async function read({ sources, files, mapping }: OrmInput): Promise<void> {
  const project = await sources.project();
  const typesIn = (paths: string[]): TypeDeclaration[] => paths.flatMap((file) => project.file(file)?.types ?? []);
  for (const { name, file, line } of findCalls(sources, /\.cs$/, "EnsureCreated(?:Async)?"))
    mapping.selfMigrations.push({ by: name, addsColumns: false, place: { file, line } });
  await sources.workspace.pause();
  const everywhere = sources.search(/\.cs$/, DB_CONTEXT).map(({ file }) => file);
  const given = sources.workspace.search(files, DB_CONTEXT);
  // A folder of entities may be given without the context that maps them.
  const contexts = contextsAmong(project, typesIn(given.length > 0 ? given : everywhere));
  await sources.workspace.pause();
  if (contexts.length === 0) addWithoutContext(project, typesIn(files), mapping);
  for (const [done, context] of contexts.entries()) {
    await sources.workspace.step("reading models", done, contexts.length);
    const model = configure(context, project, sources, mapping);
    await sources.workspace.pause();
    const isWanted = given.length > 0 || [...model.entities.values()].some(({ place }) => files.includes(place.file));
    for (const table of isWanted ? addModel(model) : []) table.owner = context.file.path;
  }
}
