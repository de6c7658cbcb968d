// Runs fixtures with the real Sequelize and Kysely on PGlite, to compare with what is read from their source.
import { createRequire } from "node:module";
import { join } from "node:path";
import type { PGlite } from "@electric-sql/pglite";
import type { SchemaFacts } from "@x/schema-extract/facts";
import * as kysely from "kysely";
import * as library from "sequelize";
import { tempProject } from "#testing";
import { postgresEngine } from "./postgres.js";

/** node-postgres leaves an array of names as text, and Sequelize counts on that. */
const asPgRow = (row) =>
  Object.fromEntries(
    Object.entries(row).map(([key, value]) => [key, Array.isArray(value) ? `{${value.join()}}` : value]),
  );

export function connectSequelize(database: PGlite, options = {}) {
  const dialectModule = { types: { getTypeParser: () => String } };
  const sequelize = new library.Sequelize({
    dialect: "postgres",
    dialectModule,
    databaseVersion: "16.0.0",
    logging: false,
    ...options,
  });
  const query = (sql, ...rest) =>
    database
      .exec(sql)
      .then((results) => rest.at(-1)(null, { rows: results.flatMap(({ rows }) => rows.map(asPgRow)) }), rest.at(-1));
  Object.assign(sequelize.connectionManager, {
    getConnection: () => Promise.resolve({ query }),
    releaseConnection: () => Promise.resolve(),
    _refreshDynamicOIDs: () => Promise.resolve(),
  });
  return sequelize;
}

export function connectKysely(database: PGlite, plugins: kysely.KyselyPlugin[] = []) {
  const client = { query: (sql, values) => database.query(sql, values), release() {} };
  const pool = { connect: () => Promise.resolve(client), end: () => Promise.resolve() };
  return new kysely.Kysely({ dialect: new kysely.PostgresDialect({ pool }), plugins });
}

/** Loads a CommonJS fixture, whose `require` finds the libraries of this package. */
export function load(text: string) {
  const file = join(
    tempProject({ "fixture.cjs": `module.exports = (require, module, exports) => { ${text}\n };` }),
    "fixture.cjs",
  );
  const module = { exports: {} };
  createRequire(import.meta.url)(file)((name) => ({ kysely, sequelize: library })[name], module, module.exports);
  return module.exports;
}

const sorted = (items: string[]) => items.toSorted((a, b) => a.localeCompare(b));

/** The tables that the database has. It is left empty. */
export async function takeTables(database: PGlite) {
  const engine = postgresEngine(database);
  const { tables } = await engine.snapshot();
  await engine.reset();
  return Object.fromEntries(
    Object.entries(tables).map(([name, { columns, primaryKey, indexes, foreignKeys }]) => [
      name,
      {
        columns: sorted(columns),
        primaryKey: sorted(primaryKey),
        indexes: sorted(indexes),
        foreignKeys: sorted(foreignKeys),
      },
    ]),
  );
}

/** The tables that were read, in the same form. */
export function tablesRead({ tables }: SchemaFacts) {
  return Object.fromEntries(
    Object.entries(tables).map(([name, { columns, indexes, foreignKeys }]) => [
      name,
      {
        columns: sorted(columns.map((column) => column.name + (column.nullable ? "" : "!"))),
        primaryKey: sorted(columns.filter(({ primaryKey }) => primaryKey).map((column) => column.name)),
        indexes: sorted(indexes.map((index) => index.name)),
        foreignKeys: sorted(foreignKeys.map((key) => `${key.column}>${key.targetTable}.${key.targetColumn}`)),
      },
    ]),
  );
}
