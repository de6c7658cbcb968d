// One Sequelize model, with the attributes that its options add.
import type { Place } from "@x/core/facts";
import { stringOf, type Evaluator, type Value } from "@x/syntax";
import inflection from "inflection";
import { storageOfSqlType } from "../../facts/storage.js";
import type { Column, Mapping, Model, Name, Table } from "../../models/mapping.js";
import { entriesOf, flagOf, isOpen, itemsOf, option } from "../../source/values.js";
import { attributeOf, fieldsOf, indexName, sqlTypeOf, type Attribute } from "./attributes.js";
import type { Definition } from "./definitions.js";

/** An option of a model, or else of all models. */
export type Setting = (key: string) => Value | undefined;

const PLAIN: Attribute = { nullable: true, primaryKey: false, autoIncrement: false };

export class Entity {
  readonly model: Model;
  readonly table: Table;
  readonly singular: string;
  readonly plural: string;
  /** By attribute. */
  readonly columns = new Map<string, Column>();
  readonly references = new Map<Column, Value>();
  /** The `id` that it has only because it declares no key. */
  private addedKey: Column | undefined;

  constructor(
    private readonly mapping: Mapping,
    name: string,
    readonly setting: Setting,
    place: Place,
  ) {
    this.singular = stringOf(option(setting("name"), "singular")) ?? inflection.singularize(name);
    this.plural = stringOf(option(setting("name"), "plural")) ?? inflection.pluralize(name);
    const usual = this.flag("freezeTableName", place) ? { text: name } : this.spelt(inflection.pluralize(name), place);
    this.table = mapping.addTable(this.given(setting("tableName"), usual, place), place, {
      schema: stringOf(setting("schema")),
    });
    this.model = mapping.addModel(name, place, this.table);
  }

  get keyAttribute(): string {
    return [...this.columns].find(([, { primaryKey }]) => primaryKey)?.[0] ?? "id";
  }

  /** Adds the model's attributes in Sequelize's order: its `id`, those declared, then timestamps and the version. */
  define(evaluator: Evaluator, { attributes, options, place, placeOfKey, removed }: Omit<Definition, "name">): void {
    const declared = entriesOf(attributes).map(([name, definition]) => ({
      name,
      definition,
      ...attributeOf(evaluator, definition),
    }));
    if (!declared.some(({ primaryKey }) => primaryKey) && !removed.includes("id"))
      this.addedKey = this.add(
        "id",
        { ...PLAIN, type: { name: "INTEGER", args: [] }, primaryKey: true, autoIncrement: true },
        place,
        true,
      );
    for (const attribute of declared.filter(({ name }) => !removed.includes(name))) {
      const { name, definition } = attribute;
      if (attribute.type?.name === "VIRTUAL")
        this.model.properties.push({ name, kind: "ignored", place: placeOfKey(name) });
      else this.add(name, attribute, placeOfKey(name), false);
      if (definition.kind === "object" && definition.open)
        this.mapping.unresolved(this.model, `the options of ${name} are known only at run time`, placeOfKey(name));
    }
    const stamps =
      this.flag("timestamps", place) === false
        ? []
        : ["createdAt", "updatedAt", ...(this.flag("paranoid", place) ? ["deletedAt"] : [])];
    for (const key of [...stamps, ...(this.setting("version") ? ["version"] : [])]) {
      const name = stringOf(this.setting(key)) ?? key;
      const type = { name: key === "version" ? "INTEGER" : "DATE", args: [] };
      if (flagOf(this.setting(key)) === false || removed.includes(name) || this.columns.has(name)) continue;
      this.add(name, { ...PLAIN, type, nullable: key === "deletedAt" }, place, true).hasDefault = true;
    }
    for (const index of itemsOf(option(options, "indexes"))) {
      const columns = fieldsOf(option(index, "fields"));
      const unique = flagOf(option(index, "unique")) === true;
      this.table.addIndex({
        name: indexName(this.table.name.text, columns, option(index, "name")),
        columns,
        unique,
        place,
      });
    }
    if (isOpen(attributes) || isOpen(options))
      this.mapping.unresolved(
        this.model,
        `some attributes or options of ${this.model.name} are known only at run time`,
        place,
      );
  }

  add(name: string, attribute: Partial<Attribute>, place: Place, implicit: boolean): Column {
    const { nullable, primaryKey, autoIncrement, defaultValue, enumValues, field, references } = {
      ...PLAIN,
      ...attribute,
    };
    const column = this.table.addColumn(this.given(field, this.spelt(name, place), place), {
      nullable,
      primaryKey,
      storage: enumValues ? "enum" : storageOfSqlType(sqlTypeOf(attribute, "postgres")),
      enumValues,
      hasDefault: autoIncrement || defaultValue !== undefined,
      place,
    });
    this.columns.set(name, column);
    if (references) this.references.set(column, references);
    this.model.properties.push({
      name,
      kind: "column",
      type: attribute.type?.name,
      columns: [column],
      implicit,
      place,
    });
    return column;
  }

  /** A join table's two foreign keys take the place of the `id` that it did not declare. True if it had one. */
  dropAddedKey(): boolean {
    const { addedKey, table, model } = this;
    if (!addedKey) return false;
    table.columns.splice(table.columns.indexOf(addedKey), 1);
    model.properties = model.properties.filter(({ columns }) => columns?.[0] !== addedKey);
    this.columns.delete("id");
    this.addedKey = undefined;
    return true;
  }

  private flag(key: string, place: Place): boolean | undefined {
    const value = this.setting(key);
    if (value && flagOf(value) === undefined) this.mapping.unread(`its option ${key} is not a constant`, place);
    return flagOf(value);
  }

  private spelt(name: string, place: Place): Name {
    const setting = this.setting("underscored");
    if (setting && flagOf(setting) === undefined)
      return this.mapping.guess(name, "underscored is not a constant", place);
    return { text: flagOf(setting) ? inflection.underscore(name) : name };
  }

  private given(value: Value | undefined, usual: Name, place: Place): Name {
    const text = stringOf(value);
    if (text !== undefined) return { text };
    return value ? this.mapping.guess(usual.text, "it is not a constant", place) : usual;
  }
}
