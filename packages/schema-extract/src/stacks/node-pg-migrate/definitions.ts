// The names, columns and constraints that a migration of node-pg-migrate gives as objects.
import type { Place } from "@x/core/facts";
import type { Value } from "@x/syntax";
import type { QualifiedName } from "../../catalog/relation.js";
import type { ColumnSpec, Database } from "../../code-migrations/database.js";
import { defaultText, holedText, optionalText } from "../../code-migrations/script.js";
import { HOLE } from "../../ddl/cursor.js";
import { flagOf, isAbsent, isOpen, itemsOf, option } from "../../source/values.js";

const TYPE_ALIASES: ReadonlyMap<string, string> = new Map([
  ["int", "integer"],
  ["string", "text"],
  ["float", "real"],
  ["double", "double precision"],
  ["datetime", "timestamp"],
  ["bool", "boolean"],
]);

export interface ColumnDefinition extends ColumnSpec {
  isPrimary: boolean;
  /** Its other constraints, each as a table's. */
  constraints: string[];
}

const decamelize = (name: string): string =>
  name.replace(/(?<=[\p{Ll}\d])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/gu, "_").toLowerCase();

export class Definitions {
  constructor(
    private readonly database: Database,
    private readonly shorthands: ReadonlyMap<string, Value>,
    private readonly isDecamelized: boolean,
  ) {}

  spell(name: string): string {
    return this.isDecamelized && !name.includes(HOLE) ? decamelize(name) : name;
  }

  /** A string is one name, dots and all. */
  name(given: Value | undefined): QualifiedName {
    const schema = optionalText(option(given, "schema"));
    return { schema: schema && this.spell(schema), name: this.spell(holedText(option(given, "name") ?? given)) };
  }

  path(given: Value | undefined): string {
    return this.database.path(this.name(given));
  }

  list(names: Value | undefined): string {
    return `(${itemsOf(names)
      .map((name) => this.path(name))
      .join(", ")})`;
  }

  type(given: Value | undefined): string {
    const written = given?.kind === "object" ? this.path(given) : holedText(given);
    // `PgType.DOUBLE_PRECISION` is the library's.
    const isListed = given?.kind === "opaque" && given.parent?.kind === "opaque" && given.parent.name === "PgType";
    const type = isListed ? given.name.replaceAll("_", " ").toLowerCase() : written;
    return TYPE_ALIASES.get(type) ?? type;
  }

  /** A definition, and then each shorthand that its type leads to. */
  private layersOf(definition: Value): Value[] {
    const layers = new Set([definition]);
    for (const layer of layers) {
      const shorthand = this.shorthands.get(holedText(option(layer, "type") ?? layer));
      if (shorthand) layers.add(shorthand);
    }
    return [...layers];
  }

  column(key: string, definition: Value, place: Place): ColumnDefinition {
    const layers = this.layersOf(definition);
    const get = (name: string): Value | undefined => layers.map((layer) => option(layer, name)).find(Boolean);
    const last = layers.at(-1);
    const type = this.type(option(last, "type") ?? last);
    const isId = type === "id";
    const name = this.spell(key);
    const quoted = this.database.quote(name);
    const check = optionalText(get("check"));
    const references = get("references");
    const isIdentity = !isAbsent(get("sequenceGenerated") ?? get("generated"));
    // An option that is not shown may be a default.
    const isShown = layers.every((layer) => layer.kind !== "object" || !isOpen(layer));
    return {
      name,
      type: isId ? "serial" : type,
      nullable: !isIdentity && !(isShown && flagOf(get("notNull"))),
      default: defaultText(get("default")),
      generated: isIdentity ? "identity" : get("expressionGenerated") && "computed",
      place,
      isPrimary: flagOf(get("primaryKey")) ?? isId,
      constraints: [
        ...(flagOf(get("unique")) ? [`UNIQUE (${quoted})`] : []),
        ...(check === undefined ? [] : [`CHECK (${check})`]),
        ...(references
          ? [this.named(optionalText(get("referencesConstraintName")), this.foreignKey(`(${quoted})`, references))]
          : []),
      ],
    };
  }

  named(name: string | undefined, constraint: string): string {
    return name === undefined ? constraint : `CONSTRAINT ${this.database.quote(this.spell(name))} ${constraint}`;
  }

  private foreignKey(columns: string, references: Value | undefined): string {
    const written = holedText(references);
    return `FOREIGN KEY ${columns} REFERENCES ${/^"|\)$/.test(written) ? written : this.path(references)}`;
  }

  /** Those without a given name get one that is made of the table's and their columns'. */
  constraints({ name: table }: QualifiedName, options: Value | undefined, given?: string): string[] {
    const named = (suffix: string, constraint: string, name = given): string =>
      this.named(name ?? `${table}_${suffix}`, constraint);
    const joined = (columns: Value | undefined): string => itemsOf(columns).map(holedText).join("_");
    const [checks, unique, primary] = ["check", "unique", "primaryKey"].map((key) => option(options, key));
    const uniqueSets = itemsOf(unique).some(({ kind }) => kind === "list") ? itemsOf(unique) : unique ? [unique] : [];
    return [
      ...itemsOf(checks).map((check, index) =>
        named(checks?.kind === "list" ? `chck_${index + 1}` : "chck", `CHECK (${holedText(check)})`),
      ),
      ...uniqueSets.map((columns) => named(`uniq_${joined(columns)}`, `UNIQUE ${this.list(columns)}`)),
      ...(primary ? [named("pkey", `PRIMARY KEY ${this.list(primary)}`)] : []),
      ...itemsOf(option(options, "foreignKeys")).map((key) => {
        const columns = option(key, "columns");
        const name = optionalText(option(key, "referencesConstraintName")) ?? given;
        return named(`fk_${joined(columns)}`, this.foreignKey(this.list(columns), option(key, "references")), name);
      }),
      ...itemsOf(option(options, "exclude")).map((exclusion) => named("excl", `EXCLUDE ${holedText(exclusion)}`)),
    ];
  }

  /** An index's name, and what it is on, as SQL. */
  index(
    table: Value | undefined,
    columns: Value | undefined,
    options: Value | undefined,
  ): { name: string; keys: string } {
    const names = itemsOf(columns).map((column) => this.name(column).name);
    const made = [this.name(table).name, ...names, ...(flagOf(option(options, "unique")) ? ["unique"] : []), "index"];
    const keys = names.map((name) => (/^[\p{L}\p{N}_$-]+$/u.test(name) ? this.database.quote(name) : name));
    return { name: this.spell(optionalText(option(options, "name")) ?? made.join("_")), keys: `(${keys.join(", ")})` };
  }
}
