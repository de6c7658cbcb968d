// What a migration learns of the database through its connection, answered from the replay's catalog.
import { argumentOf, constant, opaque, stringOf, type Call, type Evaluator, type Value } from "@x/syntax";
import { keyNames, type Relation } from "../../catalog/relation.js";
import type { Database } from "../../code-migrations/database.js";
import { holedText, optionalText } from "../../code-migrations/script.js";
import type { Dialect } from "../../facts/tables.js";

/** As SQLAlchemy names them. */
export const DIALECT_NAMES: Record<Dialect, string> = {
  postgres: "postgresql",
  mysql: "mysql",
  sqlite: "sqlite",
  mssql: "mssql",
};

const listOf = (items: Value[], open = false): Value => ({ kind: "list", items, open });
const namesOf = (names: readonly string[]): Value => listOf(names.map(constant));

export class Inspection {
  /** It stands for the connection, the engine and the migration context alike. */
  readonly connection = opaque("connection");

  constructor(
    private readonly evaluator: Evaluator,
    private readonly database: Database,
  ) {
    const { connection } = this;
    for (const name of ["bind", "engine", "connection", "dialect", "impl"])
      evaluator.assign(connection, name, connection);
    evaluator.assign(connection, "name", constant(DIALECT_NAMES[database.dialect]));
  }

  private record(members: Record<string, Value>): Value {
    return { ...this.evaluator.object(members), open: true };
  }

  private describe(table: Relation, method: string): Value[] | undefined {
    const keys = (role: string): Value[] =>
      table.indexes
        .filter((index) => index.role === role)
        .map((index) =>
          this.record({
            name: constant(index.name),
            column_names: namesOf(keyNames(index)),
            unique: constant(index.unique),
          }),
        );
    if (method === "get_indexes") return keys("index");
    if (method === "get_unique_constraints") return keys("constraint");
    if (method === "get_columns")
      return table.columns.map(({ name, nullable }) =>
        this.record({ name: constant(name), nullable: constant(nullable) }),
      );
    if (method !== "get_foreign_keys") return undefined;
    return table.foreignKeys.map(({ name, columns, target }) =>
      this.record({
        name: constant(name),
        constrained_columns: namesOf(columns.map((column) => column.name)),
        referred_table: constant(target.name),
      }),
    );
  }

  /** The rows of SQLite's `PRAGMA table_info(pets)`. Undefined for any other statement. */
  rowsOf(sql: string): Value | undefined {
    const [, name] = /^\s*pragma\s+table_info\s*\(\s*["'`]?(\w+)["'`]?\s*\)[\s;]*$/i.exec(sql) ?? [];
    const table = name === undefined ? undefined : this.database.find({ name });
    return (
      table &&
      listOf(
        table.columns.map((column) => this.record({ 1: constant(column.name), name: constant(column.name) })),
        table.incomplete !== undefined,
      )
    );
  }

  /** The result of a method of an `Inspector`, or undefined when it is not known. */
  answer(call: Call): Value | undefined {
    const { database } = this;
    // A dialect's methods take the connection first.
    const args = call.args.filter((arg) => arg !== this.connection);
    const schema = optionalText(argumentOf({ ...call, args }, "schema", call.name === "has_table" ? 1 : undefined));
    const name = { schema, name: holedText(call.named.get("table_name") ?? args[0]) };
    if (call.name === "get_table_names") {
      const { catalog } = database;
      const tables = catalog
        .relations()
        .filter((table) => table.kind === "table" && table.schema === (schema ?? catalog.defaultSchema));
      return listOf(
        [...tables, { name: "alembic_version" }].map((table) => constant(table.name)),
        database.has({ name: "" }) === undefined,
      );
    }
    const exists = database.has(name);
    if (call.name === "has_table") return exists === undefined ? undefined : constant(exists);
    const table = database.find(name);
    const index = call.name === "has_index" ? stringOf(call.named.get("index_name") ?? args[1]) : undefined;
    if (table && index !== undefined) return constant(database.catalog.index(table, index) !== undefined);
    const records = table && this.describe(table, call.name);
    return records && listOf(records, table.incomplete !== undefined);
  }
}
