import { createRequire } from "node:module";
import { join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { afterAll, expect, it } from "vitest";
import { tempProject } from "#testing";
import { columnLine, columnsOf, factsOf, gapsOf } from "./support/facts.js";
import { tablesRead, takeTables } from "./support/node-orms.js";

// Its CommonJS build loads the migrations itself, where the other would have the test runner do that.
const { runner } = createRequire(import.meta.url)("node-pg-migrate");
const database = new PGlite();
afterAll(() => database.close());

const MIGRATIONS = {
  "migrations/1700000000000_start.js": `exports.shorthands = { stamp: { type: "datetime", notNull: true }, created: { type: "stamp", default: "now" } };
exports.up = (pgm) => {
  pgm.createType("mood", ["calm", "wild"]);
  pgm.createTable("owners", { id: "id", email: { type: "string", notNull: true, unique: true }, fax: "text" });
  pgm.createTable("pets", {
    id: { type: "int", primaryKey: true, sequenceGenerated: { precedence: "ALWAYS" } },
    ownerId: { type: "integer", references: "owners", onDelete: "CASCADE" },
    mood: { type: "mood", default: pgm.func("'calm'") },
    size: { type: "varchar(1)", check: "size IN ('s', 'l')" },
    born: "created",
  }, { constraints: { unique: [["ownerId", "size"]] } });
  pgm.createIndex("pets", ["ownerId", { name: "born", sort: "DESC" }]);
  pgm.createIndex("owners", "fax", { unique: true });
};
exports.down = (pgm) => pgm.dropTable("pets");`,
  "migrations/20231115000000000_toys.sql": `-- Up Migration
create table toys (id int primary key, label text);
-- Down Migration
drop table toys;`,
  "migrations/1700100000000_change.js": `exports.up = async (m) => {
  m.addColumns("toys", { pet: { type: "int", references: '"pets"(id)' }, added: "created" });
  m.renameColumn("toys", "label", "name");
  m.alterColumn("toys", "name", { notNull: true, type: "varchar(20)", default: "ball" });
  m.addConstraint("toys", "toys_once", { unique: ["pet", "name"] });
  m.dropIndex("owners", "fax", { unique: true });
  m.dropColumns("owners", ["fax"]);
  m.addTypeValue("mood", "shy");
  m.renameTable("owners", "people");
  m.sql("ALTER TABLE {table} ADD nick text", { table: "people" });
  m.createView("names", {}, "SELECT name FROM toys");
};`,
};

it.each([
  ["as written", false, "node-pg-migrate up"],
  ["with --decamelize", true, "node-pg-migrate up --decamelize"],
])("migrations leave what node-pg-migrate's leave in PostgreSQL, %s", async (_, decamelize, migrate) => {
  const files = { ...MIGRATIONS, "package.json": JSON.stringify({ scripts: { migrate } }) };
  await takeTables(database);
  await runner({
    dbClient: { query: async (sql) => (await database.exec(sql)).at(-1) },
    dir: join(tempProject(files), "migrations"),
    direction: "up",
    migrationsTable: "pgmigrations",
    noLock: true,
    decamelize,
    log() {},
  });
  await database.exec("DROP TABLE pgmigrations");
  const facts = await factsOf(files);
  expect(facts.histories.map(({ tool, files: run }) => [tool, run])).toEqual([
    ["node-pg-migrate", Object.keys(MIGRATIONS)],
  ]);
  expect(tablesRead(facts)).toEqual(await takeTables(database));
  expect(facts.diagnostics).toEqual([]);
});

it("keeps defaults, enum values, checks and the line of each column", async () => {
  const { columns } = (await factsOf(MIGRATIONS)).tables.pets;
  expect(columns.map((column) => `${column.place.line} ${columnLine(column)}`)).toEqual([
    "6 id integer identity",
    "7 ownerId integer",
    "8 mood enum =… (calm,wild,shy)",
    "9 size text (s,l)",
    "10 born temporal ='now'",
  ]);
});

it("reads TypeScript, and SQL that is sent through the client", async () => {
  const facts = await factsOf({
    "db/1_posts.ts": `import { type MigrationBuilder, PgType } from "node-pg-migrate";
      export async function up(builder: MigrationBuilder) {
        builder.createTable({ schema: "blog", name: "posts" }, { score: PgType.DOUBLE_PRECISION });
        await builder.db.query("CREATE TABLE tags (word text)");
      }`,
  });
  expect([columnsOf(facts), facts.tables["blog.posts"].columns[0].type, gapsOf(facts)]).toEqual([
    { "blog.posts": "score", tags: "word" },
    "double precision",
    [],
  ]);
});

it.each([
  ["a method that is not known", 'pgm.splitColumn("t", "a")', "? a", "tables"],
  [
    "columns that are known only at run time",
    'pgm.addColumns("t", { ...require("presets").audit, b: "text" })',
    "? a b",
    "t",
  ],
])("%s is a gap", async (_, change, columns, scope) => {
  const facts = await factsOf({
    "migrations/1_t.js": `exports.up = (pgm) => { pgm.createTable("t", { a: "text" });\n${change} };`,
  });
  expect(columnsOf(facts)).toEqual({ t: columns });
  expect(gapsOf(facts)).toEqual([`migration-unread migrations/1_t.js:2 ${scope}`]);
});
