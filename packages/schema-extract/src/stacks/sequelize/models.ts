import { dottedName, findArgument, importsModule, stringOf, type Evaluator, type Value } from "@x/syntax";
import type { SelfMigration } from "../../facts/models.js";
import { addForeignKey } from "../../models/mapping.js";
import type { OrmInput } from "../../models/orm.js";
import { findCalls, findOptions } from "../../source/options.js";
import { SCRIPT, type Sources } from "../../source/sources.js";
import { option } from "../../source/values.js";
import { Associations, type Link } from "./associations.js";
import { Decorators } from "./decorators.js";
import { Definitions, type Definition } from "./definitions.js";
import { Entity, type Setting } from "./entity.js";

const SHARED_OPTIONS = [
  "underscored",
  "freezeTableName",
  "timestamps",
  "paranoid",
  "createdAt",
  "updatedAt",
  "deletedAt",
  "schema",
];

/** The connection's `define`, which holds defaults for every model. A JSON file's is taken for the first environment's. */
function sharedSettings(sources: Sources, evaluator: Evaluator, file: string): Setting {
  const sign = /\bdefine["']?\s*:/;
  const written = sources.closest(findOptions(sources, SCRIPT, "define", sign), file);
  const objects = written.flatMap(({ value, source }) => (source ? [evaluator.evaluate(value, source)] : []));
  const settings = new Map<string, Value | undefined>();
  for (const key of SHARED_OPTIONS) {
    const [inJson] = sources.closest(findOptions(sources, /(config|database|sequelize)[^/]*\.json$/, key, sign), file);
    const found = objects.map((object) => option(object, key)).find(Boolean);
    settings.set(key, found ?? (inJson?.value.kind === "literal" ? inJson.value : undefined));
  }
  return (key) => settings.get(key);
}

/** `sync()` makes the tables that are missing. With `alter` or `force` it also gives them new columns. */
function synchronizations(sources: Sources, isModel: (name: string) => boolean): SelfMigration[] {
  return findCalls(sources, SCRIPT, "sync", /[./]\s*sync\b/).flatMap(({ node, file, line }) => {
    const subject = node.callee.kind === "member" ? (dottedName(node.callee.object) ?? "") : "";
    if (!/(sequelize|db|database|connection)$/i.test(subject) && !isModel(subject)) return [];
    const options = findArgument(node, 0);
    const addsColumns =
      options?.kind === "object"
        ? options.properties.some(
            ({ key, value }) =>
              (key === "alter" || key === "force") && (value.kind !== "literal" || value.value !== false),
          )
        : options !== undefined;
    return [{ by: "sync", addsColumns, place: { file, line } }];
  });
}

export async function read({ sources, files, mapping }: OrmInput): Promise<void> {
  const project = await sources.project();
  const definitions = new Definitions(project, new Set(files));
  const { evaluator } = definitions;
  const decorators = new Decorators(project);
  for (const [done, path] of files.entries()) {
    await sources.workspace.step("reading models", done, files.length);
    const file = project.file(path);
    if (!file) continue;
    const classes = importsModule(file, /^sequelize-typescript$/) ? decorators.modelsIn(file) : [];
    for (const type of classes) definitions.addClass(decorators.definitionOf(type), decorators.associationsOf(type));
    if (importsModule(file, /^@sequelize\/core\/decorators/))
      mapping.unread("the decorators of Sequelize 7 are not read", { file: path, line: 1 });
    else if (classes.length === 0) definitions.read(file);
  }

  const shared = sharedSettings(sources, evaluator, definitions.all[0]?.place.file ?? ".");
  const entities = new Map<Definition | string | undefined, Entity>();
  for (const definition of definitions.all) {
    const { name, options, place, declaration } = definition;
    if (name === undefined) {
      mapping.unread("its name is not a constant", place);
      continue;
    }
    const entity = new Entity(mapping, name, (key) => option(options, key) ?? shared(key), place);
    entity.define(evaluator, definition);
    for (const method of declaration?.methods ?? [])
      entity.model.properties.push({ name: method.name, kind: "method", place: { ...place, line: method.line } });
    if (project.file(place.file)?.errorLines.length)
      mapping.unresolved(entity.model, `the file of ${name} has a syntax error`, place);
    entities.set(definition, entity);
  }

  const find = (value: Value | undefined): Entity | undefined =>
    entities.get(definitions.find(value) ?? stringOf(value));
  const links = new Map<string, Link>();
  for (const { kind, options, place, ...ends } of definitions.associations) {
    const [source, target] = [find(ends.source), find(ends.target)];
    if (source && target)
      links.set(
        `${place.file}:${place.line} ${kind} ${source.model.name} ${target.model.name} ${stringOf(option(options, "as"))}`,
        { kind, source, target, options, place },
      );
    const known = source ?? target;
    if (known && !(source && target))
      mapping.unresolved(known.model, `the other model of a ${kind} could not be followed`, place);
  }
  const make = (name: string, setting: Setting, { place }: Link): Entity => {
    const entity = new Entity(mapping, name, (key) => setting(key) ?? shared(key), place);
    entity.table.kind = "join-table";
    entity.define(evaluator, {
      attributes: undefined,
      options: undefined,
      place,
      placeOfKey: () => place,
      removed: [],
    });
    entities.set(name, entity);
    return entity;
  };
  new Associations(mapping, [...links.values()], { find, make }).apply();

  const all = [...entities.values()];
  for (const [column, reference] of all.flatMap(({ references }) => [...references])) {
    const model = option(reference, "model") ?? reference;
    const table = (
      all.find((entity) => entity.table.name.text === stringOf(option(model, "tableName") ?? model)) ?? find(model)
    )?.table;
    const target = table?.column(stringOf(option(reference, "key")) ?? "id");
    if (target) addForeignKey(column, target);
  }
  if (all.length > 0)
    mapping.selfMigrations.push(...synchronizations(sources, (name) => all.some(({ model }) => model.name === name)));
}
