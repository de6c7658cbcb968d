// The `pgm` that node-pg-migrate hands to a migration.
import type { Place } from "@x/core/facts";
import type { Call, Value } from "@x/syntax";
import type { QualifiedName } from "../../catalog/relation.js";
import type { Database } from "../../code-migrations/database.js";
import { defaultText, holedText, holedTexts, optionalText, type Script } from "../../code-migrations/script.js";
import { HOLE } from "../../ddl/cursor.js";
import { entriesOf, flagOf, isOpen, itemsOf, keyPlaces, option } from "../../source/values.js";
import type { ColumnDefinition, Definitions } from "./definitions.js";

/** Methods on rows and rights, and on objects that are not listed. */
const UNLISTED =
  /^(func|noTransaction|alterTable|createSchema|refresh\w+|alter\w*View\w*|(grant|revoke)\w+|\w+(Extension|Role|Trigger|Domain|Sequence|Operator\w*|Policy|Cast|TypeAttribute))$/;
const DROPS = /^drop(Table|View|MaterializedView|Type|Function|Schema)$/;
const RENAMES = /^rename(Table|View|MaterializedView|Type|Schema|Index)$/;

/** `dropMaterializedView` is for a `MATERIALIZED VIEW`. */
const objectOf = (method: string): string =>
  method
    .replace(/^[a-z]+/, "")
    .replace(/\B(?=[A-Z])/, " ")
    .toUpperCase();

const clause = (options: Value | undefined, key: string, sql: string): string =>
  flagOf(option(options, key)) ? sql : "";

export class MigrationBuilder {
  readonly value: Value;
  private readonly database: Database;

  constructor(
    private readonly script: Script,
    private readonly definitions: Definitions,
  ) {
    this.database = script.database;
    this.value = script.object("pgm", (call, place) => this.onCall(call, place));
    const client = script.object("db", (call) => script.execute(option(call.args[0], "text") ?? call.args[0], call));
    script.evaluator.assign(this.value, "db", client);
  }

  private columnsOf({ args: [, columns], node }: Call, place: Place): ColumnDefinition[] {
    const placeOf = keyPlaces(node?.args[1]?.value, place);
    return entriesOf(columns).map(([key, definition]) => this.definitions.column(key, definition, placeOf(key)));
  }

  private addConstraints(table: QualifiedName, constraints: readonly string[], place: Place): void {
    // One that is made of unknown parts changes no column.
    for (const constraint of constraints)
      if (!constraint.includes(HOLE)) this.database.alter(table, `ADD ${constraint}`, place);
  }

  private createTable(table: QualifiedName, call: Call, place: Place): void {
    const { database, definitions } = this;
    const [, given, options] = call.args;
    if (flagOf(option(options, "ifNotExists")) && database.find(table)) return;
    const columns = this.columnsOf(call, place);
    const primary = columns.filter(({ isPrimary }) => isPrimary).map(({ name }) => name);
    database.createTable(
      table,
      columns,
      primary.length > 0 ? [{ kind: "primary", columns: primary, place }] : [],
      place,
    );
    this.addConstraints(table, definitions.constraints(table, option(options, "constraints")), place);
    for (const column of columns) this.addConstraints(table, column.constraints, column.place);
    if (isOpen(given)) database.unread("its columns are known only at run time", place, table);
    if (option(options, "like") ?? option(options, "inherits"))
      database.unread("the columns that it takes from another table are not followed", place, table);
  }

  private addColumns(table: QualifiedName, call: Call, place: Place): void {
    const { database } = this;
    const [, given, options] = call.args;
    for (const column of this.columnsOf(call, place)) {
      if (flagOf(option(options, "ifNotExists")) && database.has(table, column.name)) continue;
      database.addColumn(table, column);
      if (column.isPrimary) database.addKey(table, { kind: "primary", columns: [column.name], place });
      this.addConstraints(table, column.constraints, column.place);
    }
    if (isOpen(given)) database.unread("its columns are known only at run time", place, table);
  }

  private alterColumn(table: QualifiedName, [, column, options]: Value[], place: Place): void {
    const { database, definitions } = this;
    const change = (action: string): void =>
      database.alter(table, `ALTER ${definitions.path(column)} ${action}`, place);
    const [type, notNull] = [option(options, "type"), flagOf(option(options, "notNull"))];
    const given = entriesOf(options).find(([key]) => key === "default")?.[1];
    const { name } = definitions.name(column);
    if (type) change(`TYPE ${definitions.type(type)}`);
    if (notNull) change("SET NOT NULL");
    else if (notNull === false || flagOf(option(options, "allowNull"))) change("DROP NOT NULL");
    if (given && !(given.kind === "literal" && given.value === undefined))
      database.changeColumn(table, { name, default: defaultText(given), place });
    if (option(options, "sequenceGenerated")?.kind === "object")
      database.changeColumn(table, { name, generated: "identity", place });
    if (isOpen(options)) database.unread("the change to its column is known only at run time", place, table);
  }

  /** `{name}` in the text stands for that argument, and a string there is a name. */
  private sql(call: Call): void {
    const valueOf = (value: Value): string =>
      value.kind === "literal" && typeof value.value !== "string" ? String(value.value) : this.definitions.path(value);
    const values = entriesOf(call.args[1]);
    this.script.execute(call.args[0], call, (text) =>
      values.reduce((sql, [key, value]) => sql.replaceAll(`{${key}}`, () => valueOf(value)), text),
    );
  }

  /** The one statement that a method stands for. */
  private statement({ name, args }: Call): string | undefined {
    const { definitions, database } = this;
    const [first, second, third, fourth] = args;
    const subject = definitions.path(first);
    const dropping = (object: string, options: Value | undefined): string =>
      `${clause(options, "ifExists", "IF EXISTS")} ${object} ${clause(options, "cascade", "CASCADE")}`;
    if (DROPS.test(name))
      return `DROP ${objectOf(name)} ${dropping(subject, name === "dropFunction" ? third : second)}`;
    if (RENAMES.test(name))
      return `ALTER ${objectOf(name)} ${subject} RENAME TO ${database.quote(definitions.name(second).name)}`;
    switch (name) {
      case "renameColumn":
      case "renameMaterializedViewColumn":
      case "renameConstraint":
        return `ALTER TABLE ${subject} RENAME ${name === "renameConstraint" ? "CONSTRAINT" : "COLUMN"} ${definitions.path(second)} TO ${definitions.path(third)}`;
      case "dropColumn":
      case "dropColumns": {
        const names = second?.kind === "object" ? entriesOf(second).map(([key]) => key) : holedTexts(second);
        const drops = names.map(
          (column) => `DROP COLUMN ${dropping(database.quote(definitions.spell(column)), third)}`,
        );
        return `ALTER TABLE ${subject} ${drops.join(", ")}`;
      }
      case "dropConstraint":
        return `ALTER TABLE ${clause(third, "ifExists", "IF EXISTS")} ${subject} DROP CONSTRAINT ${dropping(definitions.path(second), third)}`;
      case "createIndex":
      case "addIndex": {
        const index = definitions.index(first, second, third);
        const where = optionalText(option(third, "where"));
        const head = `CREATE ${clause(third, "unique", "UNIQUE")} INDEX ${clause(third, "ifNotExists", "IF NOT EXISTS")}`;
        return `${head} ${database.quote(index.name)} ON ${subject} ${index.keys}${where ? ` WHERE ${where}` : ""}`;
      }
      case "dropIndex": {
        const index = { ...definitions.name(first), name: definitions.index(first, second, third).name };
        return `DROP INDEX ${dropping(database.path(index), third)}`;
      }
      case "createType":
      case "addType":
        return second?.kind === "list" && !holedTexts(second).join().includes(HOLE)
          ? `CREATE TYPE ${subject} AS ENUM ${database.literals(holedTexts(second))}`
          : `CREATE TYPE ${subject}`;
      case "addTypeValue":
        return `ALTER TYPE ${subject} ADD VALUE IF NOT EXISTS ${defaultText(second)}`;
      case "renameTypeValue":
        return `ALTER TYPE ${subject} RENAME VALUE ${defaultText(second)} TO ${defaultText(third)}`;
      case "createFunction": {
        const parameters = itemsOf(second).map(
          (parameter) =>
            `${optionalText(option(parameter, "name")) ?? ""} ${definitions.type(option(parameter, "type") ?? parameter)}`,
        );
        const returns = optionalText(option(third, "returns")) ?? "void";
        return `CREATE OR REPLACE FUNCTION ${subject}(${parameters.join(", ")}) RETURNS ${returns} AS $pgm$${holedText(fourth)}$pgm$ LANGUAGE ${holedText(option(third, "language"))}`;
      }
      case "renameFunction":
        return `ALTER FUNCTION ${subject} RENAME TO ${definitions.path(third)}`;
      default:
        return undefined;
    }
  }

  private onCall(call: Call, place: Place): Value | undefined {
    const { database, definitions } = this;
    const { name, args } = call;
    const [first, second, third] = args;
    const table = definitions.name(first);
    const statement = this.statement(call);
    if (statement !== undefined) database.execute(statement, place);
    else if (name === "sql") this.sql(call);
    else if (name === "createTable") this.createTable(table, call, place);
    else if (name === "addColumn" || name === "addColumns") this.addColumns(table, call, place);
    else if (name === "alterColumn") this.alterColumn(table, args, place);
    else if (name === "addConstraint" || name === "createConstraint") {
      const given = optionalText(second);
      const isText = third?.kind !== "object";
      const constraints = isText
        ? [definitions.named(given, holedText(third))]
        : definitions.constraints(table, third, given);
      this.addConstraints(table, constraints, place);
    } else if (name === "createView" || name === "createMaterializedView") {
      const columns = holedTexts(option(second, "columns")).map((column) => definitions.spell(column));
      const query = holedText(third);
      database.createView(table, query.includes(HOLE) ? undefined : query, columns, name !== "createView", place);
    } else if (!UNLISTED.test(name)) database.unreadAnywhere(`the method ${name} is not known`, place);
    return undefined;
  }
}
