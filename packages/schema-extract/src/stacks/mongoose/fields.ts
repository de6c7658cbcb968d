// Turns a Mongoose schema's paths into a collection's fields.
import { stringOf, type Value } from "@x/syntax";
import type { Place } from "@x/core/facts";
import { entriesOf, flagOf, itemsOf, option } from "../../source/values.js";
import type { Mapping, Model, Table } from "../../models/mapping.js";

export interface Path {
  name: string;
  /** What the schema gives for it: a type, options, a nested shape or a list of one of those. */
  definition?: Value;
  type?: string;
  place: Place;
}

/** A schema, whether it was written as an object or as a class. */
export interface Schema {
  paths: Path[];
  options?: Value;
  /** Methods, statics and virtuals. */
  extras: { name: string; kind: "method" | "ignored"; place: Place }[];
  /** The arguments of each call of `index`. */
  indexes: { args: Value[]; place: Place }[];
  gaps: { reason: string; place: Place }[];
  place: Place;
}

export interface Schemas {
  mapping: Mapping;
  /** The paths nested in a definition, if it has any. */
  nestedIn(definition: Value, place: Place): Path[] | undefined;
}

const MAX_NESTING = 6;

/** Whether an object holds a path's options, and not further paths. */
function isOptions(value: Value): boolean {
  const type = option(value, "type");
  return type !== undefined && !(type.kind === "object" && option(type, "type"));
}

function addPath(
  schemas: Schemas,
  model: Model,
  table: Table,
  { name, definition, type, place }: Path,
  parents: string[],
): void {
  const first = (value: Value | undefined): Value | undefined =>
    value?.kind === "list" ? first(value.items[0]) : value;
  const options = first(definition);
  const inner = first(option(options, "type"));
  const setting = (key: string): Value | undefined =>
    options && (isOptions(options) || type !== undefined) ? (option(options, key) ?? option(inner, key)) : undefined;
  const reference = setting("ref");
  const shape = options && isOptions(options) ? inner : type === undefined ? options : undefined;
  const nested =
    shape && !reference && !isOptions(shape) && parents.length < MAX_NESTING
      ? schemas.nestedIn(shape, place)
      : undefined;
  const path = [...parents, name].join(".");
  const isRequired = flagOf(itemsOf(setting("required"))[0]) === true;
  const text = name.split(".")[0] ?? name;
  const columns =
    parents.length === 0
      ? [table.addColumn({ text }, { nullable: !isRequired, primaryKey: name === "_id", place })]
      : undefined;
  const target = reference?.kind === "type" ? reference.declaration.name : stringOf(reference);
  model.properties.push({
    name: path,
    kind: reference ? "relation" : nested ? "embedded" : "column",
    columns,
    target,
    type,
    place,
  });
  const unique = flagOf(setting("unique")) === true;
  if (unique || flagOf(setting("index"))) table.addIndex({ name: `${path}_1`, columns: [path], unique, place });
  const alias = stringOf(setting("alias"));
  if (alias !== undefined) model.properties.push({ name: alias, kind: "ignored", place });
  for (const child of nested ?? []) addPath(schemas, model, table, child, [...parents, name]);
}

/** The fields that Mongoose adds: the id, the version and the timestamps. */
function implicitFields({ options }: Schema): string[] {
  const named = (value: Value | undefined, fallback: string): string[] =>
    flagOf(value) === false ? [] : [stringOf(value) ?? fallback];
  const timestamps = option(options, "timestamps");
  const times =
    timestamps && flagOf(timestamps) !== false
      ? ["createdAt", "updatedAt"].flatMap((key) => named(option(timestamps, key), key))
      : [];
  return [...named(option(options, "_id"), "_id"), ...times, ...named(option(options, "versionKey"), "__v")];
}

export function addImplicit(model: Model, table: Table, name: string): void {
  if (model.properties.some((property) => property.name === name && property.columns)) return;
  const { place } = model;
  model.properties = model.properties.filter((property) => property.name !== name);
  model.properties.push({
    name,
    kind: "column",
    columns: [table.addColumn({ text: name }, { nullable: name !== "_id", primaryKey: name === "_id", place })],
    implicit: true,
    place,
  });
}

export function addSchema(schemas: Schemas, model: Model, table: Table, schema: Schema): void {
  for (const path of schema.paths) addPath(schemas, model, table, path, []);
  model.properties.push(...schema.extras);
  for (const name of implicitFields(schema)) addImplicit(model, table, name);
  if (!model.properties.some(({ name }) => name === "id"))
    model.properties.push({ name: "id", kind: "ignored", implicit: true, place: model.place });
  for (const {
    args: [keys, options],
    place,
  } of schema.indexes) {
    const entries = entriesOf(keys);
    const name =
      stringOf(option(options, "name")) ??
      entries.map(([key, order]) => `${key}_${order.kind === "literal" ? String(order.value) : 1}`).join("_");
    if (entries.length > 0)
      table.addIndex({
        name,
        columns: entries.map(([key]) => key),
        unique: flagOf(option(options, "unique")) === true,
        place,
      });
  }
  for (const { reason, place } of schema.gaps) schemas.mapping.unresolved(model, reason, place);
}
