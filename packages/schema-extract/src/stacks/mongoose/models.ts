import { alternatives, constant, stringOf, type TypeValue, type Value, findAnnotation } from "@x/syntax";
import { isAbsent, itemsOf, option } from "../../source/values.js";
import type { Model, Name } from "../../models/mapping.js";
import type { OrmInput } from "../../models/orm.js";
import { collectionName } from "./collection-name.js";
import { addImplicit, addSchema, type Schema } from "./fields.js";
import { SchemaReader, type Registration } from "./schemas.js";

/** Decorated classes that nothing registers, nests or extends are taken to be models under their own names. */
function unregisteredClasses({ schemas, registrations, classes }: SchemaReader): Registration[] {
  const used = new Set(registrations.map(({ schema }) => schema && schemas.get(schema)));
  const decorated = [...schemas].filter((entry): entry is [TypeValue, Schema] => entry[0].kind === "type");
  const nesting = decorated.flatMap(([, { paths }]) =>
    paths.filter(({ definition }) => !option(itemsOf(definition)[0], "ref")),
  );
  const nested = new Set(nesting.flatMap(({ type }) => type?.match(/\w+/g) ?? []));
  const bases = new Set(decorated.flatMap(([type]) => classes.shapeOf(type).lineage.slice(1)));
  return decorated
    .filter(
      ([type, schema]) =>
        !used.has(schema) &&
        !bases.has(type) &&
        !nested.has(type.declaration.name) &&
        type.declaration.annotations.length > 0,
    )
    .map(([type, { place }]) => ({ name: constant(type.declaration.name), schema: type, place }));
}

/** With no model in view, a schema that no other nests is named after its variable. */
function unregisteredSchemas({ schemas, variables }: SchemaReader): Registration[] {
  const definitions = [...schemas.values()].flatMap(({ paths }) =>
    paths.flatMap(({ definition }) => itemsOf(option(definition, "type") ?? definition)),
  );
  return [...schemas].flatMap(([schema, { place }]) => {
    const stem = definitions.includes(schema) ? undefined : variables.get(schema)?.replace(/_?schema$/i, "");
    return stem ? [{ name: constant(stem.charAt(0).toUpperCase() + stem.slice(1)), schema, place }] : [];
  });
}

function collectionOf(
  { mapping, registrations }: SchemaReader,
  registration: Registration,
  name: string,
  schema: Schema,
): Name {
  const given = isAbsent(registration.collection) ? option(schema.options, "collection") : registration.collection;
  const text = stringOf(given);
  if (text !== undefined) return { text };
  if (given) return mapping.guess(collectionName(name), "it is not a constant", registration.place);
  const isNamed = registrations.includes(registration) || registration.schema?.kind === "type";
  return { text: collectionName(name), guess: isNamed ? undefined : "nothing in view makes a model of the schema" };
}

function addModels(reader: SchemaReader): void {
  const { mapping, schemas } = reader;
  const found = [...reader.registrations, ...unregisteredClasses(reader)];
  const models = new Map<Value | undefined, { model: Model; schema: Schema }>();
  const done = new Set<string>();
  for (const registration of found.length > 0 ? found : unregisteredSchemas(reader)) {
    const { base, result, place } = registration;
    const schema = registration.schema && schemas.get(registration.schema);
    const name = stringOf(registration.name);
    if (!schema || name === undefined) {
      if (schema || name !== undefined)
        mapping.unread(`its ${schema ? "name" : "schema"} could not be followed`, place);
      continue;
    }
    // Several Nest modules may register one model.
    if (done.has(`${name} ${schema.place.file}`)) continue;
    done.add(`${name} ${schema.place.file}`);
    const parent =
      base &&
      alternatives(base)
        .map((candidate) => models.get(candidate))
        .find(Boolean);
    const table =
      parent?.model.table ??
      mapping.addTable(collectionOf(reader, registration, name, schema), schema.place, { kind: "collection" });
    const model = mapping.addModel(name, schema.place, table);
    models.set(result, { model, schema });
    if (parent) addImplicit(parent.model, table, stringOf(option(parent.schema.options, "discriminatorKey")) ?? "__t");
    model.properties.push(...(parent?.model.properties ?? []));
    addSchema(reader, model, table, schema);
    for (const method of reader.assignedMethods(schema))
      model.properties.push({ name: method, kind: "method", place: schema.place });
    if (reader.classes.evaluator.project.file(schema.place.file)?.errorLines.length)
      mapping.unresolved(model, `the file of ${name} has a syntax error`, schema.place);
  }
}

export async function read({ sources, files, mapping }: OrmInput): Promise<void> {
  const project = await sources.project();
  const reader = new SchemaReader(project, mapping);
  for (const [done, path] of files.entries()) {
    await sources.workspace.step("reading models", done, files.length);
    const file = project.file(path);
    const isTypegoose = file?.imports.some(({ module }) => module === "@typegoose/typegoose");
    if (isTypegoose && file?.types.some(({ fields }) => fields.some((field) => findAnnotation(field, "prop", "Prop"))))
      mapping.unread("it is declared with Typegoose", { file: path, line: 1 });
    if (file) reader.readFile(file);
  }
  addModels(reader);
}
