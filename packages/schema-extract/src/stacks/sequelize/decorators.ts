// sequelize-typescript's decorators, as the calls of `init` and of the associations that they stand for.
import {
  constant,
  findAnnotation,
  opaque,
  stringOf,
  type Project,
  type SourceFile,
  type TypeValue,
  type Value,
} from "@x/syntax";
import { DecoratedClasses, findUse, typeOf, type Member, type Use } from "../../models/decorated-classes.js";
import { entriesOf, isOpen, option, placeOf } from "../../source/values.js";
import type { Association, Definition } from "./definitions.js";

/** The type that a column gets from its member's, when it gives none. */
const INFERRED: ReadonlyMap<string, string> = new Map([
  ["string", "STRING"],
  ["number", "INTEGER"],
  ["boolean", "BOOLEAN"],
  ["Date", "DATE"],
  ["Buffer", "BLOB"],
]);
/** The option that each decorator of a column sets. With no argument it is true. */
const COLUMN_OPTIONS: ReadonlyMap<string, string> = new Map([
  ["PrimaryKey", "primaryKey"],
  ["AutoIncrement", "autoIncrement"],
  ["AllowNull", "allowNull"],
  ["Default", "defaultValue"],
]);
const TIMESTAMPS = ["CreatedAt", "UpdatedAt", "DeletedAt"];
const ASSOCIATIONS = ["BelongsTo", "HasOne", "HasMany", "BelongsToMany"];

const lowerFirst = (name: string): string => name.charAt(0).toLowerCase() + name.slice(1);

export class Decorators {
  private readonly classes: DecoratedClasses;

  constructor(project: Project) {
    this.classes = new DecoratedClasses(project, /^sequelize(-typescript)?$/);
  }

  modelsIn({ types }: SourceFile): TypeValue[] {
    return types.filter((type) => findAnnotation(type, "Table")).map((type) => this.classes.evaluator.typeValue(type));
  }

  definitionOf(type: TypeValue): Definition {
    const { declaration } = type;
    const { lineage, members, gaps } = this.classes.shapeOf(type);
    const tables = lineage.map(
      (ancestor) => findUse(this.classes.usesOf(ancestor.declaration.annotations, ancestor), "Table")?.args[0],
    );
    const stamps = members.flatMap(({ name, uses }): [string, Value][] => {
      const stamp = findUse(uses, ...TIMESTAMPS)?.name;
      if (stamp === undefined) return [];
      const paranoid: [string, Value][] = stamp === "DeletedAt" ? [["paranoid", constant(true)]] : [];
      return [[lowerFirst(stamp), constant(name)], ["timestamps", constant(true)], ...paranoid];
    });
    const columns = members.flatMap((member): [string, Value][] => {
      const column = findUse(member.uses, "Column");
      return column ? [[member.name, this.attributeOf(member, column)]] : [];
    });
    const place = placeOf(declaration, declaration.line);
    const given = option(tables[0], "modelName");
    return {
      name: given ? stringOf(given) : declaration.name,
      declaration,
      attributes: this.object(columns, gaps.length > 0),
      options: this.object([...stamps, ...tables.toReversed().flatMap(entriesOf)], tables.some(isOpen)),
      place,
      placeOfKey: (key) => members.find(({ name }) => name === key)?.place ?? place,
      removed: [],
    };
  }

  associationsOf(source: TypeValue): Association[] {
    return this.classes.shapeOf(source).members.flatMap(({ name, uses, place }) => {
      const use = findUse(uses, ...ASSOCIATIONS);
      if (!use) return [];
      const [getter, second, third, fourth] = use.args;
      const target = this.classes.classOf(getter);
      const isJoined = use.name === "BelongsToMany";
      const settings = second?.kind === "object" ? second : undefined;
      const joiner = option(option(settings, "through"), "model") ?? option(settings, "through") ?? second;
      const through = isJoined ? this.classes.classOf(joiner) : undefined;
      const written = option(settings, "foreignKey") ?? (isJoined ? third : settings ? undefined : second);
      const [holder, referred] = isJoined
        ? [through, source]
        : use.name === "BelongsTo"
          ? [source, target]
          : [target, source];
      const entries: [string, Value | undefined][] = [
        ["as", option(settings, "as") ?? constant(name)],
        ["foreignKey", this.keyOf(written, holder, referred)],
        ["through", isJoined ? (through ?? joiner) : undefined],
        ["otherKey", isJoined ? this.keyOf(option(settings, "otherKey") ?? fourth, through, target) : undefined],
      ];
      const options = this.object([...entriesOf(settings), ...entries], false);
      return [{ kind: lowerFirst(use.name), source, target, options, place }];
    });
  }

  /** A key with no name is the holder's first member whose `@ForeignKey` leads to that class. */
  private keyOf(
    written: Value | undefined,
    holder: TypeValue | undefined,
    referred: TypeValue | undefined,
  ): Value | undefined {
    if (written && (written.kind !== "object" || option(written, "name"))) return written;
    const lineage = referred ? this.classes.shapeOf(referred).lineage.map(({ declaration }) => declaration) : [];
    const leadsThere = ({ uses }: Member): boolean =>
      lineage.some(
        (declaration) => declaration === this.classes.classOf(findUse(uses, "ForeignKey")?.args[0])?.declaration,
      );
    const member = holder && this.classes.shapeOf(holder).members.find(leadsThere);
    return this.object([...entriesOf(written), ["name", member ? constant(member.name) : opaque()]], false);
  }

  private attributeOf(member: Member, { args: [given] }: Use): Value {
    const inferred = INFERRED.get(typeOf(member)?.replace(/\?$/, "") ?? "");
    const settings = member.uses.flatMap(({ name, args }): [string, Value][] => {
      const key = COLUMN_OPTIONS.get(name);
      return key === undefined ? [] : [[key, args[0] ?? constant(true)]];
    });
    const declared: [string, Value | undefined][] = given?.kind === "object" ? entriesOf(given) : [["type", given]];
    return this.object([["type", opaque(inferred)], ...declared, ...settings], given?.kind === "object" && given.open);
  }

  /** A later entry replaces an earlier one, unless it has no value. */
  private object(entries: readonly [string, Value | undefined][], open: boolean): Value {
    const given = entries.flatMap(([key, value]): [string, Value][] => (value ? [[key, value]] : []));
    return { ...this.classes.evaluator.object(Object.fromEntries(given)), open };
  }
}
