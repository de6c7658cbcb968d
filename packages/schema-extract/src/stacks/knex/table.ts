// Knex's table builder. It gathers the calls, and then makes its changes: new columns first, as Knex does.
import type { Call, Value } from "@x/syntax";
import type { QualifiedName } from "../../catalog/relation.js";
import type { Place } from "@x/core/facts";
import { enumValuesOf, flagOf, option } from "../../source/values.js";
import type { ColumnSpec, KeySpec } from "../../code-migrations/database.js";
import {
  defaultText,
  holedText,
  holedTexts,
  optionalText,
  tableName,
  type Script,
} from "../../code-migrations/script.js";
import { columnType, isColumnMethod } from "./column-types.js";

type Column = ColumnSpec & { isAltered?: boolean; position?: string; isIncrementing?: boolean; isUncertain?: boolean };

/** Methods of a table that change nothing listed here. */
const UNLISTED = /^(comment|engine|charset|collate|check|queryContext)$/;

export class TableBuilder {
  readonly value: Value;
  private readonly columns: Column[] = [];
  private readonly changes: (KeySpec | (() => void))[] = [];

  constructor(
    private readonly script: Script,
    private readonly table: QualifiedName,
    /** Turns a name in code into the database's. */
    private readonly identifier: (name: string) => string,
  ) {
    this.value = script.object("table", (call, place) => this.onTableCall(call, place));
  }

  private names(value: Value | undefined): string[] {
    return holedTexts(value).map(this.identifier);
  }

  private keyName(suffix: string, columns: readonly string[], given: Value | undefined): string {
    const text = optionalText(
      given?.kind === "object" ? (option(given, "indexName") ?? option(given, "constraintName")) : given,
    );
    return text ?? [this.table.name.replace(/[.-]/g, "_"), ...columns, suffix].join("_").toLowerCase();
  }

  private addKey(method: string, columns: string[], given: Value | undefined, place: Place): void {
    const { dialect } = this.script.database;
    const isConstraint =
      dialect === "postgres" &&
      option(given, "predicate") === undefined &&
      flagOf(option(given, "useConstraint")) !== false;
    if (method === "primary")
      this.changes.push({
        kind: "primary",
        name: given?.kind === "literal" ? holedText(given) : undefined,
        columns,
        place,
      });
    else
      this.changes.push({
        kind: method === "index" ? "index" : isConstraint ? "unique" : "unique index",
        name: this.keyName(method, columns, given),
        columns,
        place,
      });
  }

  /** The part of a chain that builds a foreign key. */
  private onReferenceCall(key: KeySpec, { name, args: [first] }: Call): void {
    const references = (key.references ??= { table: { name: "" }, columns: [] });
    if (name === "references") {
      const parts = first?.kind === "list" ? [] : holedText(first).split(".").map(this.identifier);
      references.columns = parts.length > 0 ? parts.slice(-1) : this.names(first);
      if (parts.length > 1) references.table = tableName(parts.slice(0, -1).join("."));
    } else if (name === "inTable" || name === "on") references.table = tableName(this.identifier(holedText(first)));
    else if (name === "withKeyName") key.name = holedText(first);
    else return;
    if (!this.changes.includes(key)) this.changes.push(key);
  }

  /** Knex writes an enum as MySQL's type, as a type that it creates in PostgreSQL, or else as a CHECK. */
  private limitValues(column: Column, [, given, options]: Value[]): void {
    const { database, evaluator } = this.script;
    const values = enumValuesOf(evaluator, given);
    if (!values) return;
    if (database.dialect === "mysql") column.type = `enum${database.literals(values)}`;
    else if (database.dialect !== "postgres" || !flagOf(option(options, "useNative"))) column.values = values;
    else if (column.type !== undefined && !flagOf(option(options, "existingType")))
      database.execute(`CREATE TYPE ${database.quote(column.type)} AS ENUM ${database.literals(values)}`, column.place);
  }

  private addColumn(method: string, args: Value[], place: Place): Value {
    const isIncrementing = /increments$/i.test(method);
    const name = this.identifier(isIncrementing && args.length === 0 ? "id" : holedText(args[0]));
    const column: Column = {
      name,
      type: columnType(method, args, this.script.database.dialect),
      nullable: !isIncrementing,
      default: undefined,
      generated: isIncrementing ? "identity" : undefined,
      place,
    };
    if (/^enum?$/.test(method)) this.limitValues(column, args);
    column.isIncrementing = isIncrementing && flagOf(option(args[1], "primaryKey")) !== false;
    column.isUncertain = this.script.database.isUncertain();
    // Both branches of a condition may define the column.
    if (!column.isUncertain || !this.columns.some((other) => other.name === name)) this.columns.push(column);
    const key: KeySpec = { kind: "foreign", name: this.keyName("foreign", [name], undefined), columns: [name], place };
    const builder = this.script.object("column", (call) => {
      const [first] = call.args;
      if (/^(notNull(able)?|nullable)$/.test(call.name)) column.nullable = call.name === "nullable";
      else if (/^(primary|unique|index)$/.test(call.name)) this.addKey(call.name, [name], first, place);
      else if (call.name === "defaultTo") column.default = defaultText(first);
      else if (call.name === "alter") column.isAltered = true;
      else if (call.name === "first") column.position = "FIRST";
      else if (call.name === "after") column.position = `AFTER ${this.script.database.quote(holedText(first))}`;
      else this.onReferenceCall(key, call);
      return builder;
    });
    return builder;
  }

  private onTableCall(call: Call, place: Place): Value | undefined {
    const { name, args } = call;
    const [first, second, third] = args;
    const { database } = this.script;
    const { table } = this;
    const isUncertain = database.isUncertain();
    const later = (change: () => void): void => {
      this.changes.push(() => this.script.doubting(isUncertain, change));
    };
    const columns = this.names(first);
    const times = (isCamel: boolean | undefined): string[] =>
      isCamel ? ["createdAt", "updatedAt"] : ["created_at", "updated_at"];
    const dropped = /^drop(Index|Unique|Foreign|Primary)(IfExists)?$/.exec(name)?.[1]?.toLowerCase();
    if (isColumnMethod(name)) return this.addColumn(name, args, place);
    if (name === "foreign") {
      const key: KeySpec = { kind: "foreign", name: this.keyName("foreign", columns, second), columns, place };
      const builder: Value = this.script.object("key", (next) => {
        this.onReferenceCall(key, next);
        return builder;
      });
      return builder;
    }
    if (name === "timestamps") {
      const type = columnType(
        flagOf(option(first, "useTimestamps") ?? first) ? "timestamp" : "datetime",
        [],
        database.dialect,
      );
      const nullable = flagOf(option(first, "defaultToNow") ?? second) !== true;
      for (const columnName of times(flagOf(option(first, "useCamelCase") ?? third)))
        this.columns.push({
          name: this.identifier(columnName),
          type,
          nullable,
          default: nullable ? undefined : "CURRENT_TIMESTAMP",
          place,
        });
    } else if (/^(primary|unique|index)$/.test(name)) this.addKey(name, columns, second, place);
    else if (dropped)
      later(() =>
        database.dropKey(
          table,
          dropped === "foreign" ? dropped : "index",
          dropped === "primary" ? undefined : this.keyName(dropped, columns, second),
          place,
        ),
      );
    else if (/^drop(Columns?|Timestamps)$/.test(name)) {
      for (const columnName of name === "dropTimestamps"
        ? times(flagOf(first))
        : args.flatMap((arg) => this.names(arg)))
        later(() => database.dropColumn(table, columnName, place));
    } else if (name === "renameColumn")
      later(() => database.renameColumn(table, columns[0] ?? "", this.identifier(holedText(second)), place));
    else if (name === "dropChecks") later(() => holedTexts(first).forEach((check) => database.dropCheck(table, check)));
    else if (name === "setNullable" || name === "dropNullable")
      later(() => database.changeColumn(table, { name: columns[0] ?? "", nullable: name === "setNullable", place }));
    else if (!UNLISTED.test(name)) later(() => database.unread(`the table method ${name} is not known`, place, table));
    return this.value;
  }

  private keys(): KeySpec[] {
    const keys = this.changes.filter((change) => typeof change !== "function");
    const incrementing = this.columns.find(({ isIncrementing, isAltered }) => isIncrementing && !isAltered);
    return incrementing && !keys.some(({ kind }) => kind === "primary")
      ? [{ kind: "primary", columns: [incrementing.name], place: incrementing.place }, ...keys]
      : keys;
  }

  create(place: Place): void {
    this.script.database.createTable(this.table, this.columns, this.keys(), place);
    for (const change of this.changes) if (typeof change === "function") change();
  }

  alter(): void {
    const { database } = this.script;
    for (const column of this.columns) {
      if (column.isAltered) database.changeColumn(this.table, column);
      else
        this.script.doubting(column.isUncertain === true, () =>
          database.addColumn(this.table, column, column.position),
        );
    }
    for (const change of new Set([...this.changes, ...this.keys()])) {
      if (typeof change === "function") change();
      else database.addKey(this.table, change);
    }
  }
}
