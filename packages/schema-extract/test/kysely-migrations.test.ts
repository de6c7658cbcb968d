import { PGlite } from "@electric-sql/pglite";
import { CamelCasePlugin } from "kysely";
import { afterAll, expect, it } from "vitest";
import { columnLine, columnsOf, factsOf, gapsOf } from "./support/facts.js";
import { connectKysely, load, tablesRead, takeTables } from "./support/node-orms.js";

const database = new PGlite();
afterAll(() => database.close());

const migration = (body: string) => `const { sql } = require("kysely");\nexports.up = async (db) => {\n${body}\n};
  exports.down = (db) => db.schema.dropTable("owners").execute();`;

const MIGRATIONS = {
  "migrations/1_start.js": migration(`
    const stamped = (table) => table.addColumn("createdAt", "timestamptz", (c) => c.notNull().defaultTo(sql\`now()\`));
    await db.schema.createType("mood").asEnum(["calm", "wild"]).execute();
    await db.schema.createTable("owners").ifNotExists()
      .addColumn("id", "serial", (c) => c.primaryKey())
      .addColumn("nick", "varchar(20)", (c) => c.unique().notNull())
      .$call(stamped).execute();
    await db.schema.createTable("pets")
      .addColumn("id", "integer", (c) => c.generatedAlwaysAsIdentity())
      .addColumn("ownerID", "integer", (c) => c.references("owners.id").onDelete("cascade"))
      .addColumn("mood", sql\`mood\`)
      .addColumn("kind", "text", (c) => c.defaultTo("cat").check(sql\`kind in ('cat', 'dog')\`))
      .addColumn("age", "integer")
      .addPrimaryKeyConstraint("pets_pk", ["id"])
      .addUniqueConstraint("pets_once", ["ownerID", "kind"]).execute();
    await db.schema.withSchema("other").createTable("logs").addColumn("line", "text").execute();
    await db.schema.createIndex("pets_age").on("pets").columns(["age", "kind desc"]).where("age", ">", 1).execute();
    await db.schema.createIndex("pets_kind").on("pets").expression(sql\`lower(kind)\`).execute();`),
  "migrations/2_change.js": migration(`
    await db.transaction().execute(async (trx) => {
      await trx.schema.alterTable("pets").addColumn("vetId", "integer").dropColumn("age")
        .alterColumn("kind", (c) => c.setNotNull()).execute();
    });
    await db.schema.alterTable("pets").addForeignKeyConstraint("pets_vet", ["vetId"], "owners", ["id"]).execute();
    await db.schema.alterTable("owners").renameColumn("nick", "fullName").execute();
    await db.schema.alterTable("pets").dropConstraint("pets_once").execute();
    await db.schema.dropIndex("pets_kind").execute();
    await db.schema.alterTable("owners").renameTo("people").execute();
    for (const table of ["pets", "people"]) await sql\`alter table \${sql.table(table)} add \${sql.ref("seenAt")} date\`.execute(db);
    db.schema.dropTable("pets");`),
};

it.each([
  ["as written", [], {}],
  ["with CamelCasePlugin", [new CamelCasePlugin()], { "db.js": "new Kysely({ plugins: [new CamelCasePlugin()] });" }],
])("migrations leave what Kysely's leave in PostgreSQL, %s", async (_, plugins, files) => {
  await takeTables(database);
  for (const text of Object.values(MIGRATIONS)) await load(text).up(connectKysely(database, plugins));
  const facts = await factsOf({ ...MIGRATIONS, ...files });
  expect(Object.keys(facts.tables)).toEqual(["other.logs", "people", "pets"]);
  expect(tablesRead(facts)).toEqual(await takeTables(database));
  expect(facts.diagnostics).toEqual([]);
});

it("keeps defaults, enum values, checks and the line of each column", async () => {
  const { columns } = (await factsOf(MIGRATIONS)).tables.pets;
  expect(columns.slice(0, 4).map((column) => `${column.place.line} ${columnLine(column)}`)).toEqual([
    "11 id integer identity",
    "12 ownerID integer",
    "13 mood enum (calm,wild)",
    "14 kind text ='cat' (cat,dog)",
  ]);
});

it("reads a file that lists its migrations", async () => {
  const facts = await factsOf({
    "src/migrations.ts": `import type { Migration } from "kysely";
      const all: Record<string, Migration> = {};
      all["1"] = { async up(db) { await db.schema.createTable("posts").addColumn("uri", "text").execute(); } };
      all["2"] = { up: (db) => db.schema.alterTable("posts").addColumn("cid", "text").execute() };`,
  });
  expect([columnsOf(facts), gapsOf(facts)]).toEqual([{ posts: "uri cid" }, []]);
});

it("a method that is not known is a gap", async () => {
  const facts = await factsOf({
    "migrations/1.js": migration(`await db.schema.createTable("t").addColumn("a", "text").execute();
      await db.schema.alterTable("t").splitColumn("a").execute();`),
  });
  expect([columnsOf(facts), gapsOf(facts)]).toEqual([{ t: "? a" }, ["migration-unread migrations/1.js:4 t"]]);
});
