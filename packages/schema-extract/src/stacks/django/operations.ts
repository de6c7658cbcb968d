// What each operation of a migration does to the state of the models.
import { argumentOf, stringOf, type Call, type Value } from "@x/syntax";
import type { Place } from "@x/core/facts";
import { holedText, optionalText } from "../../code-migrations/script.js";
import { HOLE } from "../../ddl/cursor.js";
import { flagOf, isOpen, itemsOf, option } from "../../source/values.js";
import type { Apps } from "./apps.js";
import { declaredCheck } from "./checks.js";
import { builtInField, declaredIndex, fieldOf, indexesIn, uniqueTogether } from "./fields.js";
import { modelKey, type Field, type ModelState, type ProjectState } from "./state.js";

export interface Operation {
  call: Call;
  apps: Apps;
  app: string;
  state: ProjectState;
  place: Place;
}

type Change = (model: ModelState, operation: Operation) => Partial<ModelState>;

/** The model that an operation is on: its first argument, under any of three names. */
export function subjectOf({ call, app }: Operation): string {
  const keyword = call.name === "RenameModel" ? "old_name" : call.named.has("model_name") ? "model_name" : "name";
  return modelKey(app, holedText(call.named.get("model_name") ?? call.args[0] ?? call.named.get(keyword)));
}

/** A field whose making cannot be followed is still a column of its name. */
function readField(value: Value | undefined, model: string, { apps, app, place }: Operation): Field {
  return (value && fieldOf(value, { apps, app, model })) ?? builtInField("Field", place, { nullable: true });
}

function orderField(place: Place): [string, Field] {
  return ["_order", builtInField("OrderWrtField", place)];
}

function createModel(operation: Operation): ModelState {
  const { call, apps, app, place } = operation;
  const name = holedText(argumentOf(call, "name", 0));
  const [listed, options] = [argumentOf(call, "fields", 1), argumentOf(call, "options", 2)];
  const pairs = itemsOf(listed).map(itemsOf);
  const fields = new Map(pairs.map(([key, value]) => [holedText(key), readField(value, name, operation)]));
  if (isOpen(listed)) fields.set(HOLE, readField(undefined, name, operation));
  if (option(options, "order_with_respect_to")) fields.set(...orderField(place));
  const base = itemsOf(argumentOf(call, "bases", 3))
    .map(stringOf)
    .find(Boolean);
  return {
    identity: {},
    app,
    name,
    fields,
    indexes: indexesIn((key) => option(options, key), fields),
    checks: itemsOf(option(options, "constraints")).flatMap((value) => declaredCheck(apps.classes, value, fields)),
    table: optionalText(option(options, "db_table")),
    proxyFor: flagOf(option(options, "proxy")) ? modelKey(app, base ?? "") : undefined,
    isUnmanaged: flagOf(option(options, "managed")) === false,
    place,
  };
}

const putField: Change = ({ fields, name: model }, operation) => {
  const name = holedText(argumentOf(operation.call, "name", 1));
  const field = readField(argumentOf(operation.call, "field", 2), model, operation);
  return { fields: new Map(fields).set(name, { ...field, identity: fields.get(name)?.identity ?? field.identity }) };
};

const addIndex: Change = ({ indexes, checks, fields }, { call, apps }) => {
  const added = argumentOf(call, "index", 1) ?? argumentOf(call, "constraint");
  return {
    indexes: [...indexes, ...declaredIndex(added, fields)],
    checks: [...checks, ...declaredCheck(apps.classes, added, fields)],
  };
};

const removeIndex: Change = ({ indexes, checks }, { call }) => {
  const removed = stringOf(argumentOf(call, "name", 1));
  return {
    indexes: indexes.filter(({ name }) => name === undefined || name !== removed),
    checks: checks.filter(({ name }) => name !== (removed ?? name)),
  };
};

const CHANGES = new Map<string, Change>(
  Object.entries({
    AddField: putField,
    AlterField: putField,
    RemoveField: ({ fields }, { call }) => ({
      fields: new Map([...fields].filter(([name]) => name !== holedText(argumentOf(call, "name", 1)))),
    }),
    RenameField({ fields }, { call }) {
      const [from, to] = [holedText(argumentOf(call, "old_name", 1)), holedText(argumentOf(call, "new_name", 2))];
      return { fields: new Map([...fields].map(([name, field]) => [name === from ? to : name, field])) };
    },
    AlterModelTable: (_, { call }) => ({ table: optionalText(argumentOf(call, "table", 1)) }),
    AlterModelOptions: (_, { call }) => ({
      isUnmanaged: flagOf(option(argumentOf(call, "options", 1), "managed")) === false,
    }),
    AlterUniqueTogether: ({ indexes, fields }, { call }) => ({
      indexes: [
        ...indexes.filter(({ name }) => name !== undefined),
        ...uniqueTogether(argumentOf(call, "unique_together", 1), fields),
      ],
    }),
    AlterOrderWithRespectTo({ fields }, { call, place }) {
      const others = [...fields].filter(([name]) => name !== "_order");
      const order: [string, Field] = ["_order", fields.get("_order") ?? orderField(place)[1]];
      return { fields: new Map(argumentOf(call, "order_with_respect_to", 1) ? [...others, order] : others) };
    },
    AddIndex: addIndex,
    AddIndexConcurrently: addIndex,
    AddConstraint: addIndex,
    AddConstraintNotValid: addIndex,
    RemoveIndex: removeIndex,
    RemoveIndexConcurrently: removeIndex,
    RemoveConstraint: removeIndex,
    RenameIndex({ indexes }, { call }) {
      const [to, from] = [stringOf(argumentOf(call, "new_name", 1)), stringOf(argumentOf(call, "old_name", 2))];
      return {
        indexes: indexes.map((index) => (from !== undefined && index.name === from ? { ...index, name: to } : index)),
      };
    },
  } satisfies Record<string, Change>),
);

export function changesState(name: string): boolean {
  return CHANGES.has(name) || ["CreateModel", "DeleteModel", "RenameModel"].includes(name);
}

function renameModel(state: ProjectState, model: ModelState, name: string): void {
  const [from, to] = [modelKey(model.app, model.name), modelKey(model.app, name)];
  state.delete(from);
  state.set(to, { ...model, name });
  for (const [key, other] of state) {
    const fields = new Map(
      [...other.fields].map(([fieldName, field]) => [
        fieldName,
        field.target === from ? { ...field, target: to } : field,
      ]),
    );
    state.set(key, { ...other, fields, proxyFor: other.proxyFor === from ? to : other.proxyFor });
  }
}

/** False when the state lacks the model. */
export function applyToState(operation: Operation): boolean {
  const { call, state } = operation;
  const key = subjectOf(operation);
  const model = call.name === "CreateModel" ? createModel(operation) : state.get(key);
  if (!model) return false;
  if (call.name === "DeleteModel") state.delete(key);
  else if (call.name === "RenameModel") renameModel(state, model, holedText(argumentOf(call, "new_name", 1)));
  else state.set(key, { ...model, ...CHANGES.get(call.name)?.(model, operation) });
  return true;
}
