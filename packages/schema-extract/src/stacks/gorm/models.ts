import {
  Evaluator,
  importsModule,
  stringOf,
  summaryOf,
  typeText,
  visit,
  type Project,
  type SourceFile,
  type TypeDeclaration,
} from "@x/syntax";
import { storageTable } from "../../facts/storage.js";
import { findCalls } from "../../source/options.js";
import type { Sources } from "../../source/sources.js";
import { placeOf } from "../../source/values.js";
import { nameFrom, type Column, type Mapping, type Name, type Property, type Table } from "../../models/mapping.js";
import type { OrmInput } from "../../models/orm.js";
import { readStruct, tagOf, type GormField, type Struct } from "./fields.js";
import { keyName, namingFinder, type Naming } from "./naming.js";
import { addRelation, type Entity } from "./relations.js";

const GO_TYPES = storageTable({
  text: "string sql.NullString",
  integer: "int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 sql.NullInt32 sql.NullInt64",
  decimal: "float32 float64 sql.NullFloat64",
  boolean: "bool sql.NullBool",
  temporal: "time.Time sql.NullTime gorm.DeletedAt",
});
const BASE_NAME = /base|model|common|entity|mixin|audit|meta|time/i;

/** The structs that a file passes to `AutoMigrate`, directly or in a list. */
function migratedIn(project: Project, file: SourceFile): TypeDeclaration[] {
  const found: (TypeDeclaration | undefined)[] = [];
  visit(summaryOf(file).calls.has("AutoMigrate") ? file.body : [], (node) => {
    const isCall = node.kind === "call" && node.callee.kind === "member" && node.callee.name === "AutoMigrate";
    const isList = node.kind === "new" && node.type !== undefined && typeText(node.type) === "any[]";
    visit(isCall || isList ? [node] : [], (inner) => {
      if (inner.kind === "new" && inner.type) found.push(project.resolveType(inner.type, file));
      if (inner.kind === "type" && "type" in inner) found.push(project.resolveType(inner.type, file));
    });
  });
  return found.filter((entry) => entry !== undefined);
}

/** A struct declared inside a function is a migration's or a query's, and not a model. */
const isTopLevel = (declaration: TypeDeclaration): boolean =>
  declaration.file.body.some((statement) => statement.kind === "type" && statement.declaration === declaration);

/** A tag that shapes a column, or the times that GORM keeps. */
function looksStored({ fields }: Struct): boolean {
  const isTagged = fields.some(({ tags }) => tags.some(([key]) => key !== "serializer" && key !== "-"));
  return isTagged || fields.filter(({ name }) => name === "CreatedAt" || name === "UpdatedAt").length === 2;
}

function addIndexes(table: Table, field: GormField, column: Column): void {
  for (const [key, value] of field.tags) {
    if (key !== "index" && key !== "uniqueindex" && key !== "unique") continue;
    const [given = "", ...options] = value.split(",").map((part) => part.trim());
    const composite = options.find((setting) => setting.startsWith("composite:"))?.slice("composite:".length);
    const name =
      key === "unique"
        ? keyName("uni", table.name.text, column.name.text)
        : given || keyName("idx", table.name.text, composite ?? field.name);
    table.addIndex({ name, columns: [], unique: key !== "index" || options.includes("unique"), place: field.place });
    table.indexes.find((known) => known.name === name)?.columns.push(column.name.text);
  }
}

function addMembers(entity: Entity, { fields }: Struct): void {
  const { table, naming, model, members } = entity;
  const nameOf = (field: GormField): Name => {
    const bare = tagOf(field, "column") ? { text: tagOf(field, "column") ?? "" } : naming.column(field.name);
    return nameFrom(field.prefix + bare.text, bare);
  };
  const isKey = (field: GormField): boolean => ![undefined, "false"].includes(tagOf(field, "primarykey"));
  const stored = fields.filter(({ kind }) => kind === "column");
  const hasKey = stored.some(isKey);
  for (const field of fields) {
    const { path, kind, type, target, place } = field;
    if (fields.some((other) => other.path === path && other.depth < field.depth)) continue;
    const property: Property = { name: path, kind, type, target: target?.name, place };
    model.properties.push(property);
    members.push({ field, property });
    if (kind !== "column") continue;
    const name = nameOf(field);
    const primaryKey = hasKey ? isKey(field) : name.text === "id" || path === "ID";
    const declared = tagOf(field, "type")
      ?.toLowerCase()
      .replace(/\s+(not null|null|default|comment|auto_increment|primary key)\b.*/, "");
    const column = table.addColumn(name, {
      type: declared,
      storage: (declared ?? tagOf(field, "serializer")) ? undefined : GO_TYPES.get(type?.replace(/\?$/, "") ?? ""),
      hasDefault: tagOf(field, "default") !== undefined || (primaryKey && /^u?int/.test(type ?? "")),
      nullable: tagOf(field, "notnull") === undefined,
      primaryKey,
      place,
    });
    property.columns = [column];
    addIndexes(table, field, column);
  }
}

function tableName(evaluator: Evaluator, mapping: Mapping, owners: TypeDeclaration[], fallback: Name): Name {
  const method = owners.flatMap((owner) => evaluator.project.methodsOf(owner)).find(({ name }) => name === "TableName");
  const text = method && stringOf(evaluator.call(evaluator.functionValue(method)));
  if (!method) return fallback;
  return text === undefined
    ? mapping.guess(fallback.text, "TableName does not return a constant", placeOf(method, method.line))
    : { text };
}

/** By a module's requirements, an import or a struct tag. */
function usesGorm(sources: Sources): boolean {
  const isGorm = /^gorm\.io\/|jinzhu\/gorm/;
  if (sources.workspace.packages().some(({ dependencies }) => [...dependencies].some((name) => isGorm.test(name))))
    return true;
  for (const file of sources.scan(/\.go$/, /gorm/)) {
    const isTagged = file.types.some(({ fields }) => fields.some(({ tag }) => tag?.includes("gorm:")));
    if (isTagged || importsModule(file, isGorm) || summaryOf(file).names.has("gorm")) return true;
  }
  return false;
}

export async function read({ sources, files, mapping }: OrmInput): Promise<void> {
  const project = await sources.project();
  if (!usesGorm(sources)) return;
  for (const { file, line } of findCalls(sources, /\.go$/, "AutoMigrate"))
    mapping.selfMigrations.push({ by: "AutoMigrate", addsColumns: true, place: { file, line } });
  const evaluator = new Evaluator(project, { lazy: true });
  const findNaming = namingFinder(sources, mapping);
  const namings = new Map<string, Naming>();
  const structs = new Map<TypeDeclaration, Struct>();
  const migrated = new Set<TypeDeclaration>();
  const structOf = (declaration: TypeDeclaration): Struct => {
    const struct = structs.get(declaration) ?? readStruct(project, declaration);
    structs.set(declaration, struct);
    return struct;
  };
  for (const [done, path] of files.entries()) {
    await sources.workspace.step("reading models", done, files.length);
    const file = project.file(path);
    for (const declaration of file ? migratedIn(project, file) : []) migrated.add(declaration);
    for (const declaration of [...(file?.types ?? []), ...migrated])
      if (declaration.kind === "struct" && isTopLevel(declaration)) structOf(declaration);
  }

  // A model that only embeds the project's own base has no tag to be claimed by.
  const bases = [...structs]
    .filter(([{ name }, struct]) => BASE_NAME.test(name) && looksStored(struct))
    .map(([{ name }]) => name);
  const embedsBase = new RegExp(`^\\s+(\\w+\\.)?(${bases.join("|")})\\s*($|/[/*])`, "m");
  for (const { file } of bases.length > 0 ? sources.search(/\.go$/, embedsBase) : [])
    if (files.some((claimed) => sources.homeOf(claimed) === sources.homeOf(file)))
      project
        .file(file)
        ?.types.filter((candidate) => candidate.fields.some(({ embedded }) => embedded) && isTopLevel(candidate))
        .forEach(structOf);

  const embedded = new Set([...structs.values()].flatMap(({ embeds }) => embeds));
  const isNamed = (declaration: TypeDeclaration): boolean =>
    migrated.has(declaration) || project.methodsOf(declaration).some(({ name }) => name === "TableName");
  const hasKey = ({ fields }: Struct): boolean =>
    fields.some(
      (field) =>
        field.kind === "column" &&
        (field.name === "ID" || field.name === "Id" || tagOf(field, "primarykey") !== undefined),
    );
  const isCertain = (declaration: TypeDeclaration, struct: Struct): boolean =>
    isNamed(declaration) || (struct.hasModelBase && !struct.embeds.some(isNamed));
  const isModel = (declaration: TypeDeclaration, struct: Struct): boolean => {
    // One that stores no field only carries the name of a table that is picked at run time.
    if (isNamed(declaration)) return struct.fields.some(({ kind }) => kind !== "ignored") || struct.gaps.length > 0;
    // One that embeds a model is a view of it, and one that holds only an id and times is a base.
    if (struct.embeds.some(isNamed) || !hasKey(struct) || !looksStored(struct)) return false;
    return !embedded.has(declaration) || !BASE_NAME.test(declaration.name);
  };

  const entities = new Map<TypeDeclaration, Entity>();
  const declare = (declaration: TypeDeclaration): Entity => {
    const known = entities.get(declaration);
    if (known) return known;
    const struct = structOf(declaration);
    const place = placeOf(declaration, declaration.line);
    const home = sources.homeOf(place.file);
    const naming = namings.get(home) ?? findNaming(place.file);
    namings.set(home, naming);
    const name = tableName(evaluator, mapping, [declaration, ...struct.embeds], naming.table(declaration.name));
    const table = mapping.addTable(name, place);
    table.isPresumed = !isCertain(declaration, struct);
    const entity = { table, naming, model: mapping.addModel(declaration.name, place, table), members: [] };
    entities.set(declaration, entity);
    addMembers(entity, struct);
    for (const method of [declaration, ...struct.embeds].flatMap(project.methodsOf))
      entity.model.properties.push({ name: method.name, kind: "method", place: placeOf(method, method.line) });
    for (const gap of struct.gaps) mapping.unresolved(entity.model, gap.reason, gap.place);
    return entity;
  };
  for (const [declaration, struct] of Array.from(structs)) if (isModel(declaration, struct)) declare(declaration);

  // The map grows as relations lead to structs that have no tag of their own.
  for (const entity of entities.values()) {
    for (const member of entity.members) {
      const { kind, target, name, place } = member.field;
      if (kind !== "relation") continue;
      const isLinked =
        target &&
        (entities.has(target) || hasKey(structOf(target))) &&
        addRelation(mapping, entity, member, declare(target));
      if (!isLinked) mapping.unresolved(entity.model, `no key ties ${name} to a model in the project`, place);
    }
  }
}
