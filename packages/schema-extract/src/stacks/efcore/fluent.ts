// Follows `OnModelCreating`: each call on a builder changes the model and gives the next builder.
import { opaque, stringOf, type Call, type Context, type TypeRef, type Value } from "@x/syntax";
import type { Place } from "@x/core/facts";
import { entriesOf, flagOf, isAbsent, itemsOf, placeOf } from "../../source/values.js";
import type { Name } from "../../models/mapping.js";
import type { ClassKey } from "./classes.js";
import {
  settingsOf,
  type ContextModel,
  type EntityType,
  type IndexSettings,
  type PropertySettings,
} from "./entity-types.js";

/** What a builder does when one of its methods is called. Returning nothing gives the same builder back. */
export type Builder = (call: FluentCall) => Builder | undefined | void;

/** A builder whose methods do not matter here. */
export const INERT: Builder = () => undefined;

export class FluentCall {
  readonly name: string;
  readonly args: Value[];
  readonly place: Place;

  constructor(
    readonly fluent: Fluent,
    private readonly call: Call,
  ) {
    this.name = call.name;
    this.args = [...call.args, ...call.named.values()];
    this.place = placeOf(call.context, call.line);
  }

  argument(name: string, position: number): Value | undefined {
    const value = this.call.named.get(name) ?? this.call.args[position];
    return value?.kind === "function" ? undefined : value;
  }

  /** The class given as a type argument or with `typeof`. */
  givenClass(): ClassKey | undefined {
    const [first] = this.args;
    if (first?.kind === "type") return first.declaration;
    let context: Context = this.call.context;
    let [type]: (TypeRef | undefined)[] = this.call.typeArgs;
    // In a generic helper, the type is whatever the caller gave.
    for (const caller of this.call.callers.toReversed()) {
      const position: number =
        context.kind === "function" && type?.kind === "named" ? context.typeParameters.indexOf(type.name) : -1;
      if (position === -1) break;
      [type, context] = [caller.node?.typeArgs[position], caller.context];
    }
    return this.fluent.model.classOf(type, context);
  }

  /** The class in `e => (Book) e.Item` or `e => (ICollection<Book>) e.Items`. */
  castClass(): ClassKey | undefined {
    const [first] = this.args;
    const selected =
      first?.kind === "function" ? this.fluent.model.evaluator.call(first, [opaque("entity")]) : undefined;
    const { ref, context } = (selected?.kind === "opaque" && selected.type) || {};
    return context && this.fluent.model.classOf(ref?.kind === "named" ? (ref.args[0] ?? ref) : ref, context);
  }

  /** The members named by `e => e.A`, `e => new { e.A, e.B }` or strings. */
  members(args: Value[] = this.args): string[] {
    const [first] = args;
    if (first?.kind !== "function") return args.flatMap(itemsOf).flatMap((value) => stringOf(value) ?? []);
    // Read from a typed parameter, a member would give its initial value and not its name.
    const parameters = first.declaration.parameters.map((parameter) => ({ ...parameter, type: undefined }));
    const selected = this.fluent.model.evaluator.call({ ...first, declaration: { ...first.declaration, parameters } });
    return selected.kind === "opaque" ? [selected.name] : entriesOf(selected).map(([key]) => key);
  }

  /** A name in the database. One that is not a constant leaves the fallback, as a guess. */
  databaseName(value: Value, fallback: string): Name {
    const text = stringOf(value);
    return text === undefined
      ? this.fluent.model.mapping.guess(fallback, "it is not a constant", this.place)
      : { text };
  }

  /** Runs the lambdas among the arguments, from a position on, against a builder. */
  configure(builder: Builder, from: number = 0): void {
    for (const arg of this.args.slice(from))
      if (arg.kind === "function") this.fluent.model.evaluator.call(arg, [this.fluent.valueOf(builder)]);
  }
}

export class Fluent {
  private readonly builders = new Map<Value, Builder>();

  constructor(readonly model: ContextModel) {}

  valueOf(builder: Builder): Value {
    const value = opaque("builder");
    this.builders.set(value, builder);
    return value;
  }

  onCall(call: Call): Value | undefined {
    const { receiver, name, context, line } = call;
    const builder = receiver && this.builders.get(receiver);
    if (builder) {
      const next = builder(new FluentCall(this, call));
      return next ? this.valueOf(next) : receiver;
    }
    // A loop over the model's metadata may rename anything.
    if (name === "SetTableName" || name === "SetColumnName") {
      const { guess } = this.model.mapping.guess("", `${name} renames them at run time`, placeOf(context, line));
      this.model[name === "SetTableName" ? "tableGuess" : "columnGuess"] = guess;
    }
    return undefined;
  }
}

export function propertyBuilder(entity: EntityType, name: string, place: Place): Builder {
  const settings: PropertySettings = settingsOf(entity, name, place);
  return (call) => {
    const [first] = call.args;
    if (call.name === "HasColumnName" && first) settings.column = call.databaseName(first, name);
    if (call.name === "HasConversion") settings.isConverted = true;
    if (call.name === "IsRowVersion") settings.isRowVersion = true;
    if (call.name === "HasColumnType") settings.type = stringOf(first);
    if (call.name === "IsRequired") settings.isRequired = flagOf(first) ?? true;
  };
}

export function indexBuilder(entity: EntityType, index: IndexSettings): Builder {
  const known = entity.indexes.find(
    (other) =>
      other.properties.join() === index.properties.join() &&
      (index.name ?? other.name) === other.name &&
      other.isAlternateKey === index.isAlternateKey,
  );
  const configured = known ?? index;
  if (!known) entity.indexes.push(index);
  return ({ name, args: [first] }) => {
    if (name === "IsUnique") configured.unique = flagOf(first) ?? true;
    if (name === "HasDatabaseName" || name === "HasName") configured.name = stringOf(first);
  };
}

/** `ToTable`, `ToView` and their like. */
export function setStorage(entity: EntityType, call: FluentCall): void {
  const name = call.argument("name", 0);
  if (call.name === "ToJson") {
    entity.storage = "json";
    entity.tableName = name && call.databaseName(name, entity.name);
  } else if (call.name === "ToSqlQuery" || call.name === "ToFunction" || (name && isAbsent(name)))
    entity.storage = "none";
  // With both, the table is what is written to.
  else if (name && !(call.name === "ToView" && entity.tableName && entity.storage === "table")) {
    entity.storage = call.name === "ToView" ? "view" : "table";
    entity.tableName = call.databaseName(name, entity.setName ?? entity.name);
    entity.schema = stringOf(call.argument("schema", 1)) ?? entity.schema;
  }
}
