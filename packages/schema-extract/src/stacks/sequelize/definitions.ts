// Finds the calls that define Sequelize's models and associate them.
import type { Place } from "@x/core/facts";
import {
  Evaluator,
  constant,
  stringOf,
  summaryOf,
  type Call,
  type Project,
  type SourceFile,
  type TypeDeclaration,
  type Value,
} from "@x/syntax";
import { entriesOf, keyPlaces, option, placeOf } from "../../source/values.js";
import { dataTypeOf } from "./attributes.js";

export interface Definition {
  /** Undefined when it is not a constant. */
  name: string | undefined;
  declaration?: TypeDeclaration;
  attributes: Value | undefined;
  options: Value | undefined;
  place: Place;
  placeOfKey: (key: string) => Place;
  /** What `removeAttribute` took away. */
  removed: string[];
}

export interface Association {
  kind: string;
  source: Value;
  target: Value | undefined;
  options: Value | undefined;
  place: Place;
}

const ASSOCIATIONS = ["belongsTo", "hasOne", "hasMany", "belongsToMany"];

const hasDataTypes = (attributes: Value | undefined): boolean =>
  entriesOf(attributes).some(([, definition]) => dataTypeOf(option(definition, "type") ?? definition));

export class Definitions {
  readonly evaluator: Evaluator;
  readonly associations: Association[] = [];
  /** By place and name, since a factory may be called more than once. */
  private readonly byPlace = new Map<string, Definition>();
  private readonly byValue = new Map<Value | TypeDeclaration, Definition>();

  constructor(project: Project, paths: ReadonlySet<string>) {
    this.evaluator = new Evaluator(project, {
      // Helpers that make attributes are followed, and the rest of the program is not.
      enter: ({ declaration }) => paths.has(declaration.file.path) || summaryOf(declaration).names.has("type"),
      onCall: (call, result) => this.onCall(call, result),
    });
  }

  get all(): Definition[] {
    return [...this.byPlace.values()];
  }

  /** Adds a class that is defined by its decorators. */
  addClass(definition: Definition, associations: readonly Association[]): void {
    this.byPlace.set(`${definition.place.file}:${definition.place.line} ${definition.name}`, definition);
    if (definition.declaration) this.byValue.set(definition.declaration, definition);
    this.associations.push(...associations);
  }

  read(file: SourceFile): void {
    this.evaluator.explore(file, (code) =>
      ["define", "init", ...ASSOCIATIONS].some((name) => summaryOf(code).calls.has(name)),
    );
  }

  /** The model that a value is. One that is looked up at run time, as `models.User`, goes by its name. */
  find(value: Value | undefined): Definition | undefined {
    if (!value) return undefined;
    const known = this.byValue.get(value.kind === "type" ? value.declaration : value);
    const name = value.kind === "opaque" ? (value.call ? stringOf(value.call.args[0]) : value.name) : stringOf(value);
    if (known || name === undefined) return known;
    const isNamed = (definition: Definition): boolean =>
      definition.name === name || definition.declaration?.name === name;
    return (
      this.all.find(isNamed) ??
      (value.kind === "opaque" ? this.all.find((other) => other.name?.toLowerCase() === name.toLowerCase()) : undefined)
    );
  }

  private add(call: Call, key: Value | TypeDeclaration, position: number, name: string | undefined): Definition {
    const place = placeOf(call.context, call.line);
    const [attributes, options] = call.args.slice(position);
    const placeOfKey = keyPlaces(call.node?.args[position]?.value, place);
    const id = `${place.file}:${place.line} ${name}`;
    const definition = this.byPlace.get(id) ?? { name, attributes, options, place, placeOfKey, removed: [] };
    this.byPlace.set(id, definition);
    this.byValue.set(key, definition);
    return definition;
  }

  private onCall(call: Call, result: Value): Value | undefined {
    const { name, receiver, args, context } = call;
    const [first, second] = args;
    if (!receiver) return undefined;
    if (ASSOCIATIONS.includes(name))
      this.associations.push({
        kind: name,
        source: receiver,
        target: first,
        options: second,
        place: placeOf(context, call.line),
      });
    else if (name === "removeAttribute") this.find(receiver)?.removed.push(stringOf(first) ?? "");
    else if (
      name === "define" &&
      receiver.kind === "opaque" &&
      second &&
      (hasDataTypes(second) || /sequelize/i.test(receiver.path))
    ) {
      this.add(call, result, 1, stringOf(first));
      this.evaluator.assign(result, "name", first ?? constant(undefined));
    } else if (name === "init" && (hasDataTypes(first) || option(second, "sequelize"))) {
      // In `static init() { super.init(…) }` the class is the one that the call is written in.
      const declaration =
        receiver.kind === "type" ? receiver.declaration : context.kind === "function" ? context.owner : undefined;
      const given = option(second, "modelName");
      if (declaration)
        this.add(call, declaration, 0, given ? stringOf(given) : declaration.name).declaration = declaration;
      return declaration && this.evaluator.typeValue(declaration);
    }
    return undefined;
  }
}
