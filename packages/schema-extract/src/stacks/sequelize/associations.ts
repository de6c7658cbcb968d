// The foreign keys and join tables that Sequelize's associations add.
import { constant, stringOf, type Value } from "@x/syntax";
import inflection from "inflection";
import { addForeignKey, type Column, type Mapping } from "../../models/mapping.js";
import { flagOf, option } from "../../source/values.js";
import type { Association } from "./definitions.js";
import type { Entity, Setting } from "./entity.js";

export interface Link extends Pick<Association, "kind" | "options" | "place"> {
  source: Entity;
  target: Entity;
}

export interface JoinModels {
  /** The model that `through` is or names. */
  find(through: Value | undefined): Entity | undefined;
  make(name: string, setting: Setting, link: Link): Entity;
}

/** `user` and `id` make `userId`. */
const keyFor = (owner: string, key: string): string =>
  `${owner}_${key}`.replace(/[-_\s]+(.)/g, (_, letter: string) => letter.toUpperCase());

const aliasOf = ({ options }: Link): string | undefined =>
  stringOf(option(option(options, "as"), "plural") ?? option(options, "as"));
const sourceKeyOf = ({ options, source }: Link): string =>
  stringOf(option(options, "sourceKey")) ?? source.keyAttribute;
const targetKeyOf = ({ options, target }: Link): string =>
  stringOf(option(options, "targetKey")) ?? target.keyAttribute;
const throughOf = ({ options }: Link): Value | undefined =>
  option(option(options, "through"), "model") ?? option(options, "through");

export class Associations {
  constructor(
    private readonly mapping: Mapping,
    private readonly links: readonly Link[],
    private readonly joins: JoinModels,
  ) {}

  apply(): void {
    for (const link of this.links) {
      const { kind, source, target, options, place } = link;
      const alias = aliasOf(link);
      const name = alias ?? (kind.endsWith("Many") ? target.plural : target.singular);
      const relation = { name, kind: "relation" as const, target: target.model.name, place };
      const given = option(options, "foreignKey");
      if (kind === "belongsToMany") source.model.properties.push({ ...relation, joinTable: this.join(link)?.table });
      else {
        const owner = kind === "hasOne" ? inflection.singularize(alias ?? source.model.name) : source.singular;
        if (kind === "belongsTo")
          this.addKey(link, source, given, keyFor(name, target.keyAttribute), target.columns.get(targetKeyOf(link)));
        else
          this.addKey(link, target, given, keyFor(owner, source.keyAttribute), source.columns.get(sourceKeyOf(link)));
        source.model.properties.push(relation);
      }
    }
  }

  private addKey(
    { options, place }: Link,
    holder: Entity,
    given: Value | undefined,
    usual: string,
    to: Column | undefined,
  ): Column | undefined {
    const written = given?.kind === "object" ? (option(given, "name") ?? option(given, "fieldName")) : given;
    const name = written ? stringOf(written) : usual;
    if (name === undefined) {
      this.mapping.unresolved(holder.model, "the name of a foreign key is not a constant", place);
      return undefined;
    }
    const attribute = { nullable: flagOf(option(given, "allowNull")) !== false, field: option(given, "field") };
    const column = holder.columns.get(name) ?? holder.add(name, attribute, place, true);
    column.storage ??= to?.storage;
    const isReferring = holder.references.has(column) || holder.table.foreignKeys.some((key) => key.column === column);
    if (to && !isReferring && flagOf(option(options, "constraints")) !== false) addForeignKey(column, to);
    return column;
  }

  private join(link: Link): Entity | undefined {
    const { source, target, options, place } = link;
    const through = throughOf(link);
    const name = stringOf(through);
    const setting: Setting = (key) => {
      if (key === "tableName") return constant(name);
      if (key === "paranoid") return option(option(options, "through"), key) ?? constant(false);
      return option(options, key) ?? (key === "timestamps" || key === "name" ? undefined : source.setting(key));
    };
    const join = this.joins.find(through) ?? (name === undefined ? undefined : this.joins.make(name, setting, link));
    if (!join) {
      this.mapping.unread("the model that joins two others could not be followed", place);
      return undefined;
    }
    // Each side's `foreignKey` is the other's `otherKey`.
    const paired = this.links.find(
      (other) =>
        other.kind === link.kind &&
        other.source === target &&
        other.target === source &&
        (source !== target || aliasOf(other) !== aliasOf(link)) &&
        this.joins.find(throughOf(other)) === join,
    );
    const targetKey = stringOf(option(options, "targetKey")) ?? (paired ? sourceKeyOf(paired) : target.keyAttribute);
    const otherName = source === target && !paired ? inflection.singularize(aliasOf(link) ?? "") : target.singular;
    const becomesKey = join.dropAddedKey();
    const columns = [
      this.addKey(
        link,
        join,
        option(options, "foreignKey"),
        keyFor(source.singular, sourceKeyOf(link)),
        source.columns.get(sourceKeyOf(link)),
      ),
      this.addKey(
        link,
        join,
        option(options, "otherKey") ?? option(paired?.options, "foreignKey"),
        keyFor(otherName, targetKey),
        target.columns.get(targetKey),
      ),
    ];
    for (const column of becomesKey ? columns : []) if (column) column.primaryKey = true;
    return join;
  }
}
