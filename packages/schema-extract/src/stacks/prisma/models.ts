import { posix } from "node:path";
import { compareText } from "@x/core/text";
import { storageTable } from "../../facts/storage.js";
import type { Sources } from "../../source/sources.js";
import {
  addForeignKey,
  type Column,
  type Mapping,
  type Model,
  type Property,
  type Table,
} from "../../models/mapping.js";
import type { OrmInput } from "../../models/orm.js";
import { parseSchema, type Attribute, type Block, type Field } from "./parse.js";

interface Entity {
  block: Block;
  model: Model;
  table: Table;
}

interface Schema {
  mapping: Mapping;
  blocks: Block[];
  entities: Map<string, Entity>;
  provider: string;
  /** False under `relationMode = "prisma"`, where the client keeps relations and the database does not. */
  hasForeignKeys: boolean;
}

const SCALARS = storageTable({
  text: "String",
  boolean: "Boolean",
  integer: "Int BigInt",
  decimal: "Float Decimal",
  temporal: "DateTime",
  json: "Json",
  binary: "Bytes",
});
const NAME_LIMITS = new Map([
  ["postgresql", 63],
  ["postgres", 63],
  ["cockroachdb", 63],
  ["mysql", 64],
  ["sqlserver", 128],
]);

const find = ({ attributes }: Block | Field, name: string): Attribute | undefined =>
  attributes.find((candidate) => candidate.name === name);

function text(attribute: Attribute | undefined, ...keys: string[]): string | undefined {
  return keys.map((key) => attribute?.args.get(key)).find((value) => typeof value === "string");
}

function names(attribute: Attribute | undefined, ...keys: string[]): string[] {
  const list = keys.map((key) => attribute?.args.get(key)).find(Boolean) ?? [];
  return [list].flat().filter((item) => typeof item === "string");
}

const mappedName = (owner: Block | Field): string => text(find(owner, "map"), "0", "name") ?? owner.name;
const relationName = (field: Field): string | undefined => text(find(field, "relation"), "0", "name");

function columnsOf({ model }: Entity, fields: string[]): Column[] {
  return fields.flatMap((name) => model.properties.find((property) => property.name === name)?.columns ?? []);
}

function nativeType({ attributes, isList }: Field): string | undefined {
  const native = attributes.find(({ name }) => name.includes("."));
  const size = native && native.args.size > 0 ? `(${[...native.args.values()].join(",")})` : "";
  return native && `${native.name.slice(native.name.indexOf(".") + 1)}${size}${isList ? "[]" : ""}`.toLowerCase();
}

function addFields({ entities, blocks, mapping }: Schema, { block, model, table }: Entity): void {
  const keyFields = names(find(block, "id"), "0", "fields");
  for (const field of block.fields) {
    const { name, type, isList, isOptional, place } = field;
    const property: Property = {
      name,
      kind: "relation",
      type: `${type}${isList ? "[]" : isOptional ? "?" : ""}`,
      place,
    };
    model.properties.push(property);
    // A type that this schema lacks is an enum or a model in a file that was not read.
    const isUnknown = /^[A-Z]/.test(type) && !SCALARS.has(type) && !blocks.some((declared) => declared.name === type);
    if (entities.has(type) || (isUnknown && find(field, "relation"))) property.target = type;
    else {
      const columnName = isUnknown
        ? mapping.guess(mappedName(field), `${type} is not declared, so ${name} may be a relation`, place)
        : { text: mappedName(field) };
      const primaryKey = find(field, "id") !== undefined || keyFields.includes(name);
      property.kind = "column";
      property.columns = [
        table.addColumn(columnName, {
          type: nativeType(field),
          storage: isList ? "array" : nativeType(field) ? undefined : SCALARS.get(type),
          enumValues: isList
            ? undefined
            : blocks.find((other) => other.keyword === "enum" && other.name === type)?.fields.map(mappedName),
          hasDefault: find(field, "default") !== undefined || find(field, "updatedAt") !== undefined,
          nullable: isOptional || isList,
          primaryKey,
          place,
        }),
      ];
    }
  }
}

function addIndexes({ provider }: Schema, entity: Entity): void {
  const { block, table } = entity;
  const add = (attribute: Attribute, fields: string[]): void => {
    const columns = columnsOf(entity, fields).map(({ name }) => name.text);
    const unique = attribute.name === "unique";
    const suffix = unique ? "_key" : "_idx";
    const stem = [table.name.text, ...columns]
      .join("_")
      .slice(0, (NAME_LIMITS.get(provider) ?? Infinity) - suffix.length);
    // On `@@unique`, `name` is the client's and not the database's.
    const given = unique ? text(attribute, "map") : text(attribute, "map", "name");
    table.addIndex({ name: given ?? stem + suffix, columns, unique, place: attribute.place });
  };
  for (const field of block.fields)
    for (const marker of field.attributes) if (marker.name === "unique") add(marker, [field.name]);
  for (const marker of block.attributes)
    if (["unique", "index", "fulltext"].includes(marker.name)) add(marker, names(marker, "0", "fields"));
}

/** The table behind a many-to-many relation with no model of its own. */
function implicitTable(
  { mapping, hasForeignKeys }: Schema,
  ends: Entity[],
  field: Field,
  known: Map<string, Table>,
): Table {
  const [a, b] = ends.toSorted((x, y) => compareText(x.block.name, y.block.name));
  const name = `_${relationName(field) ?? `${a?.block.name}To${b?.block.name}`}`;
  const found = known.get(name);
  if (found) return found;
  const { place } = field;
  const table = mapping.addTable({ text: name }, place, { kind: "join-table", schema: a?.table.schema });
  for (const [letter, end] of [
    ["A", a],
    ["B", b],
  ] as const) {
    const [key] = end?.table.primaryKey ?? [];
    const column = table.addColumn({ text: letter }, { type: key?.type, nullable: false, primaryKey: true, place });
    if (key && hasForeignKeys) addForeignKey(column, key);
  }
  table.addIndex({ name: `${name}_B_index`, columns: ["B"], unique: false, place });
  known.set(name, table);
  return table;
}

function addRelations(schema: Schema, entity: Entity, joinTables: Map<string, Table>): void {
  for (const [index, field] of entity.block.fields.entries()) {
    const target = schema.entities.get(field.type);
    const property = entity.model.properties[index];
    if (property?.kind !== "relation") continue;
    const relation = find(field, "relation");
    property.columns = columnsOf(entity, names(relation, "fields"));
    if (!target) continue;
    const keys = schema.hasForeignKeys ? columnsOf(target, names(relation, "references")) : [];
    for (const [position, column] of property.columns.entries())
      if (keys[position]) addForeignKey(column, keys[position]);
    const opposite = target.block.fields.find(
      (other) => other !== field && other.type === entity.block.name && relationName(other) === relationName(field),
    );
    if (field.isList && opposite?.isList && entity.table.kind === "table")
      property.joinTable = implicitTable(schema, [entity, target], field, joinTables);
  }
}

function readSchema(blocks: Block[], mapping: Mapping): void {
  const settings = blocks.find(({ keyword }) => keyword === "datasource")?.settings;
  const provider = String(settings?.get("provider") ?? "");
  const hasForeignKeys =
    provider !== "mongodb" && (settings?.get("relationMode") ?? settings?.get("referentialIntegrity")) !== "prisma";
  const schema: Schema = { mapping, blocks, entities: new Map(), provider, hasForeignKeys };
  for (const block of blocks.filter(({ keyword }) => keyword === "model" || keyword === "view")) {
    const kind = provider === "mongodb" ? "collection" : block.keyword === "view" ? "view" : "table";
    const table = mapping.addTable({ text: mappedName(block) }, block.place, {
      kind,
      schema: text(find(block, "schema"), "0"),
    });
    const model = mapping.addModel(block.name, block.place, table);
    if (block.problem) mapping.unresolved(model, `a line of ${block.name} could not be parsed`, block.problem);
    schema.entities.set(block.name, { block, model, table });
  }
  const joinTables = new Map<string, Table>();
  for (const entity of schema.entities.values()) addFields(schema, entity);
  for (const entity of schema.entities.values()) {
    addIndexes(schema, entity);
    addRelations(schema, entity, joinTables);
  }
}

/** A schema may span files. Each belongs with the nearest datasource in its folder or above, and else with its package. */
function schemaOf(file: string, roots: readonly string[], sources: Sources): string {
  if (roots.includes(file)) return file;
  const holders = roots.filter((root) => posix.dirname(root) === "." || file.startsWith(`${posix.dirname(root)}/`));
  return holders.sort((a, b) => b.length - a.length)[0] ?? sources.homeOf(file);
}

export async function read({ sources, files, mapping }: OrmInput): Promise<void> {
  const roots = files.filter((file) => /^\s*datasource\s/m.test(sources.workspace.read(file) ?? ""));
  const schemas = new Map<string, Block[]>();
  const texts = new Set<string>();
  for (const [done, file] of files.toSorted((a, b) => a.length - b.length).entries()) {
    await sources.workspace.step("reading models", done, files.length);
    const source = sources.workspace.read(file) ?? "";
    // The generated client holds a copy of the schema.
    if (texts.has(source) && /generated|client/i.test(file)) continue;
    texts.add(source);
    const { blocks, problem } = parseSchema(file, source);
    if (problem) mapping.unread("this line could not be parsed", problem);
    const key = schemaOf(file, roots, sources);
    schemas.set(key, [...(schemas.get(key) ?? []), ...blocks]);
  }
  for (const blocks of schemas.values()) readSchema(blocks, mapping);
}
