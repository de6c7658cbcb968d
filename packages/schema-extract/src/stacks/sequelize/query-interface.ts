// The object that Sequelize hands to a migration.
import type { Place } from "@x/core/facts";
import { constant, opaque, type Call, type Value } from "@x/syntax";
import type { QualifiedName } from "../../catalog/relation.js";
import type { ColumnSpec, KeySpec } from "../../code-migrations/database.js";
import { defaultText, holedText, optionalText, type Script } from "../../code-migrations/script.js";
import { HOLE } from "../../ddl/cursor.js";
import { entriesOf, flagOf, isOpen, itemsOf, keyPlaces, option, stringsOf } from "../../source/values.js";
import { attributeOf, dataTypeOf, fieldsOf, indexName, sqlTypeOf, type Attribute } from "./attributes.js";

/** Methods that read or change rows, or objects that are not listed. */
const UNLISTED =
  /^(bulk\w+|insert|upsert|update|delete|select|rawSelect|increment|decrement|show\w+|get\w+|quote\w+|escape|literal|fn|col|createSchema|\w+(Function|Trigger)|authenticate|model|close)$/;

function tableOf(given: Value | undefined, options?: Value): QualifiedName {
  return {
    schema: optionalText(option(given, "schema") ?? option(options, "schema")),
    name: holedText(option(given, "tableName") ?? given),
  };
}

export class QueryInterface {
  /** It also stands for its `sequelize`, which is what some runners pass. */
  readonly value: Value;

  constructor(private readonly script: Script) {
    this.value = script.object("queryInterface", (call, place) => this.onCall(call, place));
    script.evaluator.assign(this.value, "sequelize", this.value);
    script.evaluator.assign(
      this.value,
      "options",
      script.evaluator.object({ dialect: constant(script.database.dialect) }),
    );
  }

  /** PostgreSQL gets a type for each ENUM column. One that is there already keeps its values. */
  private enumType(table: QualifiedName, column: string, values: readonly string[], place: Place): string | undefined {
    const { database } = this.script;
    if (database.dialect === "mysql") return `enum${database.literals(values)}`;
    if (database.dialect !== "postgres") return undefined;
    const name = { schema: table.schema, name: `enum_${table.name}_${column}` };
    const known = database.catalog.findType(name);
    if (!known) database.execute(`CREATE TYPE ${database.path(name)} AS ENUM ${database.literals(values)}`, place);
    else known.values &&= [...new Set([...known.values, ...values])];
    return database.path(name);
  }

  private column(table: QualifiedName, name: string, attribute: Attribute, place: Place): ColumnSpec {
    const { enumValues, defaultValue, nullable, autoIncrement } = attribute;
    // Sequelize itself fills in these, and the database has no default.
    const isInCode = /^(NOW|UUIDV\d)$/.test(dataTypeOf(defaultValue)?.name ?? "");
    return {
      name,
      type:
        (enumValues && this.enumType(table, name, enumValues, place)) ??
        sqlTypeOf(attribute, this.script.database.dialect),
      nullable: nullable && !autoIncrement,
      default: isInCode ? undefined : defaultText(defaultValue),
      generated: autoIncrement ? "identity" : undefined,
      place,
    };
  }

  private keys(column: string, { unique, references }: Attribute, place: Place): KeySpec[] {
    const target = tableOf(option(references, "model") ?? references);
    const columns = [optionalText(option(references, "key")) ?? "id"];
    return [
      ...(flagOf(unique) ? [{ kind: "unique" as const, columns: [column], place }] : []),
      ...(references && !target.name.includes(HOLE)
        ? [{ kind: "foreign" as const, columns: [column], references: { table: target, columns }, place }]
        : []),
    ];
  }

  private createTable(call: Call, place: Place): void {
    const { database, evaluator } = this.script;
    const [given, definitions, options] = call.args;
    const table = tableOf(given, options);
    if (database.find(table)) return;
    const lineOf = keyPlaces(call.node?.args[1]?.value, place);
    const attributes = entriesOf(definitions).map(([key, definition]) => {
      const attribute = attributeOf(evaluator, definition);
      return { name: optionalText(attribute.field) ?? key, attribute, at: lineOf(key) };
    });
    const primary = attributes.filter(({ attribute }) => attribute.primaryKey).map(({ name }) => name);
    const keys: KeySpec[] = [
      ...(primary.length > 0 ? [{ kind: "primary" as const, columns: primary, place }] : []),
      ...attributes.flatMap(({ name, attribute, at }) => this.keys(name, attribute, at)),
      ...entriesOf(option(options, "uniqueKeys")).map(([name, key]): KeySpec => ({
        kind: "unique",
        // PostgreSQL and SQLite are left to name it.
        name: database.dialect === "mysql" || database.dialect === "mssql" ? name : undefined,
        columns: fieldsOf(option(key, "fields")),
        place,
      })),
    ];
    database.createTable(
      table,
      attributes.map(({ name, attribute, at }) => this.column(table, name, attribute, at)),
      keys,
      place,
    );
    if (isOpen(definitions)) database.unread("its columns are known only at run time", place, table);
  }

  private addConstraint(table: QualifiedName, [, second, third]: Value[], place: Place): void {
    const { database } = this.script;
    // Before version 6 the fields came first.
    const options = second?.kind === "list" ? third : second;
    const columns = fieldsOf(option(options, "fields") ?? second);
    const type = holedText(option(options, "type")).toLowerCase();
    const references = option(options, "references");
    const target = tableOf(option(references, "table"));
    const named = (suffix: string): string =>
      optionalText(option(options, "name")) ?? [table.name, ...columns, suffix].join("_");
    if (type === "unique") database.addKey(table, { kind: "unique", name: named("uk"), columns, place });
    else if (type === "primary key") database.addKey(table, { kind: "primary", name: named("pk"), columns, place });
    else if (type === "foreign key") {
      const to = { table: target, columns: fieldsOf(option(references, "fields") ?? option(references, "field")) };
      database.addKey(table, { kind: "foreign", name: named(`${target.name}_fk`), columns, references: to, place });
    } else if (type === "check") {
      const [[column, allowed] = [], other] = entriesOf(option(options, "where"));
      const values = allowed?.kind === "list" && !other ? stringsOf(allowed) : undefined;
      const condition =
        values && column !== undefined ? `${database.quote(column)} IN ${database.literals(values)}` : "TRUE";
      database.alter(table, `ADD CONSTRAINT ${database.quote(named("ck"))} CHECK (${condition})`, place);
    } else database.unread(`a constraint of the type ${type} is not known`, place, table);
  }

  private describe(table: QualifiedName): Value | undefined {
    const relation = this.script.database.find(table);
    if (!relation || relation.incomplete) return undefined;
    const { evaluator } = this.script;
    const details = (): Value => ({ ...evaluator.object({ type: opaque() }), open: true });
    return evaluator.object(Object.fromEntries(relation.columns.map(({ name }) => [name, details()])));
  }

  private onCall(call: Call, place: Place): Value | undefined {
    const { script } = this;
    const { database, evaluator } = script;
    const { name, args } = call;
    const [first, second, third = opaque()] = args;
    const table = tableOf(first);
    if (name === "getQueryInterface") return this.value;
    if (name === "getDialect") return constant(database.dialect);
    if (name === "describeTable") return this.describe(table);
    if (name === "tableExists") return database.has(table) === undefined ? undefined : constant(database.has(table));
    if (name === "transaction") return script.callWith(args.at(-1), opaque("transaction"));
    if (name === "query") script.execute(first, call);
    else if (name === "createTable") this.createTable(call, place);
    else if (name === "dropTable") database.drop("TABLE", table, place);
    else if (name === "renameTable") database.renameTable(table, tableOf(second), place);
    else if (name === "removeColumn") database.dropColumn(table, holedText(second), place);
    else if (name === "renameColumn") database.renameColumn(table, holedText(second), holedText(third), place);
    else if (name === "addColumn" || name === "changeColumn") {
      const attribute = attributeOf(evaluator, third);
      const column = this.column(table, holedText(second), attribute, place);
      if (name === "addColumn") database.addColumn(table, column);
      else database.changeColumn(table, { ...column, type: column.type?.replaceAll('"', "") });
      const primary: KeySpec[] =
        attribute.primaryKey && name === "addColumn" ? [{ kind: "primary", columns: [column.name], place }] : [];
      for (const key of [...primary, ...this.keys(column.name, attribute, place)]) database.addKey(table, key);
    } else if (name === "addIndex") {
      const options = second?.kind === "list" ? third : second;
      const columns = fieldsOf(second?.kind === "list" ? second : option(options, "fields"));
      const isUnique = flagOf(option(options, "unique")) === true || optionalText(option(options, "type")) === "UNIQUE";
      const index = indexName(table.name, columns, option(options, "name") ?? option(options, "indexName"));
      // An index on an expression is not listed.
      if (!columns.join().includes(HOLE))
        database.addKey(table, { kind: isUnique ? "unique index" : "index", name: index, columns, place });
    } else if (name === "removeIndex") {
      const index =
        second?.kind === "list" ? indexName(table.name, fieldsOf(second), undefined) : holedText(itemsOf(second)[0]);
      const relation = database.find(table);
      if (relation && database.catalog.index(relation, index)) database.dropKey(table, "index", index, place);
    } else if (name === "addConstraint") this.addConstraint(table, args, place);
    else if (name === "removeConstraint")
      database.alter(table, `DROP CONSTRAINT ${database.quote(holedText(second))}`, place);
    else if (name === "dropEnum") database.execute(`DROP TYPE IF EXISTS ${database.quote(holedText(first))}`, place);
    else if (!UNLISTED.test(name)) database.unreadAnywhere(`the method ${name} is not known`, place);
    return undefined;
  }
}
