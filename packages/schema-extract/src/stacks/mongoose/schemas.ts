// Follows the code that builds Mongoose schemas and registers them as models.
import {
  summaryOf,
  constant,
  stringOf,
  visit,
  type Call,
  type Project,
  type SourceFile,
  type Statement,
  type TypeValue,
  type Value,
} from "@x/syntax";
import type { Place } from "@x/core/facts";
import { entriesOf, isOpen, itemsOf, keyLine, option, placeOf } from "../../source/values.js";
import { DecoratedClasses, findUse, typeOf } from "../../models/decorated-classes.js";
import type { Mapping } from "../../models/mapping.js";
import type { Path, Schema, Schemas } from "./fields.js";

/** A name given to a schema, by `model`, `discriminator` or Nest's `forFeature`. */
export interface Registration {
  name?: Value;
  schema?: Value;
  collection?: Value;
  /** The model that it is a discriminator of. */
  base?: Value;
  result?: Value;
  place: Place;
}

/** Plugins from libraries that add no field. */
const PLAIN_PLUGINS = /paginate|unique-validator|autopopulate|lean|hidden|beautiful-unique/;
const SCHEMA_MEMBERS = /^(model|discriminator|add|index|plugin|virtual|methods?|statics?|set)$/;

function touchesSchema(statement: Statement): boolean {
  let found = false;
  visit([statement], (node) => {
    found ||= node.kind === "member" ? SCHEMA_MEMBERS.test(node.name) : node.kind === "name" && node.name === "model";
    return node.kind !== "function";
  });
  return found;
}

export class SchemaReader implements Schemas {
  readonly classes: DecoratedClasses;
  /** By the value that stands for each. A decorated class has two: itself and what `createForClass` gave. */
  readonly schemas = new Map<Value, Schema>();
  readonly registrations: Registration[] = [];
  /** The variables that hold a schema. */
  readonly variables = new Map<Value, string>();

  constructor(
    private readonly project: Project,
    readonly mapping: Mapping,
  ) {
    this.classes = new DecoratedClasses(project, /^(@nestjs\/)?mongoose$/, {
      onCall: (call, result) => this.onCall(call, result),
    });
  }

  /** Runs the file's top-level code, then the functions and decorators that register models. */
  readFile(file: SourceFile): void {
    const { evaluator } = this.classes;
    for (const statement of file.body) {
      if (statement.kind === "variable" && statement.target.kind === "name")
        this.variables.set(evaluator.evaluate(statement.target, file), statement.target.name);
      if (statement.kind === "expression" && touchesSchema(statement)) evaluator.evaluate(statement.value, file);
    }
    evaluator.explore(file, (code) => summaryOf(code).calls.has("model"));
    for (const declaration of file.types) {
      const type = evaluator.typeValue(declaration);
      for (const { name, expression } of declaration.annotations)
        if (name === "Module") evaluator.evaluate(expression, declaration);
      if (
        findUse(
          this.classes.usesOf(
            declaration.annotations.filter(({ name }) => name !== "Module"),
            type,
          ),
          "Schema",
        )
      )
        this.classSchema(type);
    }
  }

  nestedIn(definition: Value, place: Place): Path[] | undefined {
    const paths =
      definition.kind === "type"
        ? this.classSchema(definition).paths
        : (this.schemas.get(definition)?.paths ?? this.pathsOf(definition, place));
    return paths.length > 0 ? paths : undefined;
  }

  /** The names assigned to a schema's `methods` and `statics`. */
  assignedMethods(schema: Schema): string[] {
    const holders = [...this.schemas].flatMap(([value, held]) =>
      held === schema && value.kind === "opaque" ? [value] : [],
    );
    const groups = holders.flatMap((holder) =>
      ["methods", "statics"].map((name) => this.classes.evaluator.member(holder, name)),
    );
    return groups.flatMap((group) =>
      group.kind === "opaque" ? (group.members?.keys() ?? []) : entriesOf(group).map(([key]) => key),
    );
  }

  private pathsOf(shape: Value | undefined, { file, line }: Place): Path[] {
    const text = this.project.workspace.read(file) ?? "";
    return entriesOf(shape).map(([name, definition]) => ({
      name,
      definition,
      place: { file, line: keyLine(text, name, line) },
    }));
  }

  private addShape(schema: Schema, shape: Value | undefined, place: Place): void {
    for (const part of itemsOf(shape)) {
      const other = this.schemas.get(part);
      schema.paths.push(...(other?.paths ?? this.pathsOf(part, place)));
      if (!other && isOpen(part)) schema.gaps.push({ reason: "not all fields of the schema are written out", place });
    }
  }

  private classSchema(type: TypeValue): Schema {
    const known = this.schemas.get(type);
    if (known) return known;
    const { members, gaps, lineage } = this.classes.shapeOf(type);
    const [options] =
      lineage
        .map((ancestor) => findUse(this.classes.usesOf(ancestor.declaration.annotations, ancestor), "Schema"))
        .find(Boolean)?.args ?? [];
    const schema: Schema = {
      paths: [],
      extras: [],
      indexes: [],
      gaps: [...gaps],
      options,
      place: placeOf(type.declaration, type.declaration.line),
    };
    this.schemas.set(type, schema);
    for (const member of members) {
      const { name, place } = member;
      const use = findUse(member.uses, "Prop");
      const [given] = use?.args ?? [];
      const raw = given?.kind === "opaque" && given.call?.name === "raw" ? given.call.args[0] : undefined;
      if (use)
        schema.paths.push({
          name,
          definition: raw ?? given,
          type: raw ? undefined : (typeOf(member) ?? "unknown"),
          place,
        });
      else schema.extras.push({ name, kind: member.isMethod ? "method" : "ignored", place });
    }
    return schema;
  }

  private onCall(call: Call, result: Value): Value | undefined {
    const { name, args, receiver, callee } = call;
    const [first, second, third] = args;
    const place = placeOf(call.context, call.line);
    const schema = receiver && this.schemas.get(receiver);
    if (schema) {
      this.changeSchema(schema, call, place);
      return name === "virtual" ? undefined : receiver;
    }
    if (name === "Schema" && callee.kind === "opaque" && /^(mongoose)?$/.test(callee.module ?? "")) {
      const made: Schema = { paths: [], extras: [], indexes: [], gaps: [], options: second, place };
      this.addShape(made, first, place);
      this.schemas.set(result, made);
    } else if (name === "createForClass" && first?.kind === "type") this.schemas.set(result, this.classSchema(first));
    else if (name === "model" && second)
      this.registrations.push({
        name: first,
        schema: second,
        collection: third?.kind === "object" ? undefined : third,
        result,
        place,
      });
    else if (name === "discriminator" && second)
      this.registrations.push({ name: first, schema: second, base: receiver, result, place });
    else if (name.startsWith("forFeature")) for (const entry of itemsOf(first)) this.registerFeature(entry, place);
    return undefined;
  }

  private registerFeature(entry: Value, place: Place, base?: Value): void {
    const factory = option(entry, "useFactory");
    const schema = factory?.kind === "function" ? this.classes.evaluator.call(factory) : option(entry, "schema");
    this.registrations.push({
      name: option(entry, "name"),
      schema,
      collection: option(entry, "collection"),
      base,
      result: entry,
      place,
    });
    for (const discriminator of itemsOf(option(entry, "discriminators")))
      this.registerFeature(discriminator, place, entry);
  }

  private changeSchema(schema: Schema, { name, args, receiver }: Call, place: Place): void {
    const { evaluator } = this.classes;
    const [first, second = constant(undefined)] = args;
    if (name === "add") this.addShape(schema, first, place);
    else if (name === "index") schema.indexes.push({ args, place });
    else if (name === "set")
      schema.options = evaluator.object({
        ...Object.fromEntries(entriesOf(schema.options)),
        [stringOf(first) ?? ""]: second,
      });
    else if (name === "virtual" || name === "method" || name === "static") {
      const names = stringOf(first) ?? entriesOf(first).map(([key]) => key);
      for (const extra of [names].flat())
        schema.extras.push({ name: extra, kind: name === "virtual" ? "ignored" : "method", place });
    } else if (name === "plugin") {
      if (first?.kind === "function" && receiver) evaluator.call(first, [receiver, second]);
      else if (first?.kind !== "opaque" || !PLAIN_PLUGINS.test(first.module ?? ""))
        schema.gaps.push({ reason: "a plugin from outside the project may add fields", place });
    }
  }
}
