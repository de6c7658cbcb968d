import { posix } from "node:path";
import { constant, importsModule, opaque, summaryOf, type Call, type SourceFile, type Value } from "@x/syntax";
import type { Place } from "@x/core/facts";
import { HOLE } from "../../ddl/cursor.js";
import type { Dialect } from "../../facts/tables.js";
import { SCRIPT } from "../../source/sources.js";
import { findCalls } from "../../source/options.js";
import { nodeDriver } from "../../source/node-dialect.js";
import { itemsOf, option } from "../../source/values.js";
import type { Database } from "../../code-migrations/database.js";
import { Script, holedText, holedTexts, tableName } from "../../code-migrations/script.js";
import { inFileOrder, type CodeFolder, type CodeHistory } from "../../code-migrations/tool.js";
import { exportedUp } from "../../code-migrations/up-functions.js";
import { TableBuilder } from "./table.js";

/** What `knex.client` says of each database: its dialect, and its usual driver. */
const CLIENTS: Record<Dialect, [dialect: string, driver: string]> = {
  postgres: ["postgresql", "pg"],
  mysql: ["mysql", "mysql2"],
  sqlite: ["sqlite3", "sqlite3"],
  mssql: ["mssql", "mssql"],
};

type Identifier = (name: string) => string;

/** `raw` also writes expressions, which are never run alone. */
const STATEMENT = /\b(create|alter|drop|rename|do|exec|call|pragma|set)\s/i;

function raw(script: Script, call: Call): void {
  const [sql, bindings] = call.args;
  const values = [...itemsOf(bindings)];
  const bind = (placeholder: string, key: string | undefined): string => {
    const value = key === undefined ? values.shift() : option(bindings, key);
    const isName = placeholder === "??" || placeholder.endsWith(":");
    if (!value) return placeholder;
    return isName
      ? holedTexts(value)
          .map((name) =>
            name
              .split(".")
              .map((part) => script.database.quote(part))
              .join("."),
          )
          .join(", ")
      : `'${holedText(value).replaceAll("'", "''")}'`;
  };
  const text = holedText(sql);
  // Unknown text that is only passed on, as a default or a condition, is no statement.
  if (STATEMENT.test(text) || (text.trimStart().startsWith(HOLE) && !script.isArgument(call)))
    script.execute(sql, call, (template) =>
      bindings ? template.replace(/(?<!\\)\?\??|(?<!:):(\w+):?/g, bind) : template,
    );
}

function schemaBuilder(script: Script, identifier: Identifier, schema?: string): Value {
  const { database } = script;
  const build = (name: Value | undefined, callback: Value | undefined, place: Place): TableBuilder => {
    const table = tableName(identifier(holedText(name)), schema);
    const builder = new TableBuilder(script, table, identifier);
    if (callback && !script.callWith(callback, builder.value))
      database.unread("the function that builds the table is not in the project", place, table);
    return builder;
  };
  const self: Value = script.object("schema", (call, place) => {
    const { name, args } = call;
    const [first, second, third] = args;
    const table = tableName(identifier(holedText(first)), schema);
    if (name === "withSchema") return schemaBuilder(script, identifier, holedText(first));
    if (name === "hasTable" || name === "hasColumn") {
      const truth = database.has(table, second && identifier(holedText(second)));
      return truth === undefined ? opaque() : constant(truth);
    }
    if (name === "createTable" || (name === "createTableIfNotExists" && !database.find(table)))
      build(first, second, place).create(place);
    else if (name === "table" || name === "alterTable") build(first, second, place).alter();
    else if (name === "createTableLike") {
      database.execute(
        `CREATE TABLE ${database.quote(table.name)} (LIKE ${database.quote(holedText(second))} INCLUDING ALL)`,
        place,
      );
      build(first, third, place).alter();
    } else if (/^drop(Table|(Materialized)?View)(IfExists)?$/.test(name))
      database.drop(name.includes("View") ? "VIEW" : "TABLE", table, place);
    else if (name === "renameTable" || name === "renameView")
      database.renameTable(table, tableName(identifier(holedText(second))), place);
    else if (/^create(Materialized)?View(OrReplace)?$/.test(name)) {
      const columns: string[] = [];
      script.callWith(
        second,
        script.object(
          "view",
          (step) => void columns.push(...(step.name === "columns" ? holedTexts(step.args[0]) : [])),
        ),
      );
      database.createView(table, undefined, columns, name.includes("Materialized"), place);
    } else if (name === "raw") script.execute(first, call);
    return self;
  });
  return self;
}

function knexValue(script: Script, identifier: Identifier, driver: string | undefined): Value {
  const { evaluator, database } = script;
  const knex: Value = script.object("knex", (call) => {
    if (call.name === "raw") raw(script, call);
    return call.name === "transaction" ? (script.callWith(call.args[0], knex) ?? knex) : undefined;
  });
  const [dialect, usual] = CLIENTS[database.dialect];
  const client = evaluator.member(knex, "client");
  evaluator.assign(knex, "schema", schemaBuilder(script, identifier));
  evaluator.assign(client, "dialect", constant(dialect));
  evaluator.assign(client, "driverName", constant(usual));
  evaluator.assign(evaluator.member(client, "config"), "client", constant(driver ?? usual));
  return knex;
}

const OTHER_TOOLS = /kysely|sequelize|@adonisjs|@ioc:|mikro-orm/;

export function owns(file: SourceFile): boolean {
  const { names, calls } = summaryOf(file);
  const usesKnex =
    importsModule(file, /^knex/) ||
    [...names].some((name) => /^knex$/i.test(name)) ||
    [...calls].some((call) => /\.schema\.(create|alter|drop)?table$/i.test(call));
  const hasUp =
    /^\d/.test(posix.basename(file.path)) ||
    file.exports.some(({ name }) => name === "up") ||
    (names.has("exports") && names.has("up") && !calls.has("up"));
  return usesKnex && hasUp && !importsModule(file, OTHER_TOOLS) && !calls.has("execute");
}

const BUILDS = ["createTable", "createTableIfNotExists", "alterTable", "table"];

export function builds(file: SourceFile): boolean {
  const { names, calls } = summaryOf(file);
  const isBuilder =
    names.has("schema") && [...calls].some((call) => BUILDS.some((name) => call.endsWith(`schema.${name}`)));
  return isBuilder && !importsModule(file, OTHER_TOOLS) && !importsModule(file, /drizzle/) && !calls.has("execute");
}

export function read({ project, sources, files, isProgram }: CodeFolder): CodeHistory {
  const first = files[0]?.path ?? ".";
  const driver = nodeDriver(sources, first, "client");
  const isSnake = findCalls(sources, SCRIPT, "knexSnakeCaseMappers").some(
    ({ file }) => sources.homeOf(file) === sources.homeOf(first),
  );
  const identifier: Identifier = isSnake ? (name) => name.replace(/(?<=[a-z\d])(?=[A-Z])/g, "_").toLowerCase() : String;
  const run = (file: SourceFile, database: Database): void => {
    const script: Script = new Script(project, database, (call) => {
      const { receiver, callee } = call;
      // The code may use a connection that the project makes, and not the one that it is handed.
      if (!isProgram && callee.kind === "opaque" && callee.module === "knex" && /^(knex)?$/i.test(callee.path))
        return knex;
      const isSchema = receiver?.kind === "opaque" && receiver.name === "schema" && receiver.parent !== undefined;
      return isSchema ? script.forward(call, script.evaluator.member(knex, "schema")) : undefined;
    });
    const knex = knexValue(script, identifier, database.dialect === driver?.dialect ? driver.name : undefined);
    if (isProgram) script.runProgram(file, BUILDS);
    else script.run(file, exportedUp(script.evaluator, file), knex);
  };
  const migrations = inFileOrder(files, run);
  return { dialect: driver?.dialect, migrations };
}
