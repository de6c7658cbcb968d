import { readFileSync } from "node:fs";
import { validateCode } from "@x/seam-validator";
import { expect, test } from "vitest";
import { PETS, dependingOn, subjects, twins } from "./database-project.js";

const MIGRATED = { "migrations/1_pets.sql": PETS };
const blocked = async (files: Record<string, string>) =>
  (await validateCode({ files })).blockers.map(({ subject }) => subject);

test("a model need not list every column of a table that is made elsewhere", async () => {
  const files = {
    "note.ts": `import { pgTable, text } from "drizzle-orm/pg-core";
      export const notes = pgTable("notes", { body: text("body") });
      db.query("SELECT embedding FROM notes");`,
  };
  expect(await blocked(files)).toEqual(["notes.embedding"]);
  expect(await blocked({ ...files, "migrations/1.sql": "ALTER TABLE users ADD nick text;" })).toEqual([]);
});

test("dropping a constraint that is looked up leaves the columns certain, and the allowed values not", async () => {
  const files = {
    ...MIGRATED,
    "migrations/2_drop.sql": `DO $$ DECLARE c text; BEGIN
      SELECT label INTO c FROM toys;
      EXECUTE format('ALTER TABLE pets DROP CONSTRAINT %I', c); END $$;`,
    "pets.js": `db.query("UPDATE pets SET kind = 'fish', «nick|name» = 'a'");`,
  };
  expect(await twins(files)).toEqual({ wrong: ["!column-missing pets.nick"], right: [] });
});

test("SQL in a schema's example is not run", async () => {
  const files = {
    ...MIGRATED,
    "api.py": 'extra = {"«sql|example»": {"sql": "SELECT nick FROM pets"}}\ndb.execute("SELECT id FROM pets")\n',
  };
  expect(await twins(files)).toEqual({ wrong: ["!column-missing pets.nick"], right: [] });
});

test("the models of a maintainer's script are not held to the application's migrations", async () => {
  const model = (column: string) =>
    `import { pgTable, text } from "drizzle-orm/pg-core"; export const t = pgTable("toys", { a: text("${column}") });`;
  const files = { ...MIGRATED, "src/schema.ts": model("label") };
  expect(await subjects({ ...files, "scripts/demo.ts": model("colour") })).toEqual([]);
  expect(await blocked({ ...MIGRATED, "scripts/demo.ts": model("colour") })).toEqual(["toys.colour"]);
});

test("a Supabase query is not held to the SQLite table of that name", async () => {
  const files = {
    ...dependingOn("@supabase/supabase-js"),
    "supabase/migrations/1.sql": "CREATE TABLE pets (id uuid, name text);",
    "cache/migrations/sqlite/1.sql": "CREATE TABLE pets (id integer, seen_at text);",
    "a.ts": 'supabase.from("pets").select("name, seen_at")',
  };
  expect(await subjects(files)).toEqual(["!column-missing pets.seen_at"]);
});

test("a helper that adds columns excuses only the names that its file spells out", async () => {
  const files = {
    "pet.ts":
      'import { pgTable, text } from "drizzle-orm/pg-core"; export const pets = pgTable("pets", { name: text("name") });',
    "setup.js":
      'export const add = (table, column) => db.exec(`ALTER TABLE ${table} ADD ${column}`); export const later = ["chip"];',
    "a.js": 'db.query("SELECT chip, age FROM pets")',
  };
  expect(await blocked(files)).toEqual(["pets.age"]);
});

test("a migration tool's table is not the project's, in any schema", async () => {
  const code = 'db.query("SELECT id FROM pets"); db.query("SELECT hash FROM drizzle.__drizzle_migrations")';
  expect(await subjects({ ...MIGRATED, "a.js": code })).toEqual([]);
});

const CONSTANTS = Array.from({ length: 5000 }, (_, index) => `export const c${index + 1} = c${index};`).join("\n");

test.each([
  ["parse", { "deep.ts": `supabase.from("pets").select("id")${"\n.limit(1)".repeat(3000)}` }],
  [
    "follow",
    {
      "deep.ts": 'import { c5000 } from "./constants"; export const all = () => supabase.from("pets").select(c5000);',
      "constants.ts": `const c0 = "id";\n${CONSTANTS}`,
    },
  ],
])("code that is too deep to %s is reported, and the rest is checked", async (_, deep) => {
  const files = {
    ...dependingOn("@supabase/supabase-js"),
    ...MIGRATED,
    ...deep,
    "a.ts": 'supabase.from("pets").select("age")',
  };
  const result = await validateCode({ files });
  expect(result.blockers.map(({ subject }) => subject)).toEqual(["pets.age"]);
  expect(result.warnings.map(({ location }) => location)).toEqual(["deep.ts:1"]);
});

test.each([
  "insert into cache failed",
  "INSERT INTO cache failed: %w",
  "select owner from db: %w",
  "select at least one pet from the list below",
  "select one from list",
  "delete from cart",
  "select row from pets failed again",
])("the message %j is no query", async (message) => {
  expect(await subjects({ ...MIGRATED, "a.js": `db.query("select id from pets"); log("${message}")` })).toEqual([]);
});

test.each([
  ['db.query(`SELECT «petName|"petName"» FROM "Pet"`)', "!column-missing Pet.petName"],
  ['db.query(`SELECT ID FROM «Pet|"Pet"»`)', "!table-missing Pet"],
  ['db.query(`/* all */ SELECT «"bornOn"|bornOn» FROM "Pet"`)', "!column-missing Pet.bornOn"],
  ['supabase.from("Pet").select("petName, «bornOn|bornon»")', "!column-missing Pet.bornOn"],
])("PostgreSQL counts the case in %s", async (code, finding) => {
  const files = {
    ...dependingOn("@supabase/supabase-js"),
    "migrations/1.sql": 'CREATE TABLE "Pet" (id serial, "petName" text, bornOn date);',
    "a.js": code,
  };
  expect(await twins(files)).toEqual({ wrong: [finding], right: [] });
});

test("case does not count where nothing shows the dialect", async () => {
  const files = {
    "migrations/1.sql": 'CREATE TABLE "Pet" ("petName" text);',
    "a.js": 'db.query("SELECT petName FROM Pet")',
  };
  expect(await subjects(files)).toEqual([]);
});

test("the label of an error is no query", async () => {
  const code = 'try { db.query("SELECT id FROM pets") } catch { throw new QueryError("SELECT summary FROM pets") }';
  expect(await subjects({ ...MIGRATED, "a.js": code })).toEqual([]);
});

test.each([
  ["id: number; chip: string", "ALTER TABLE owners ADD nick text;", []],
  ["chip: string", "ALTER TABLE owners ADD nick text;", ["pets.chip"]],
  ["id: number; chip: string", "", ["pets.chip"]],
])(
  "generated types excuse a column if they are current and the migrations are partial (%#)",
  async (row, more, expected) => {
    const files = {
      ...dependingOn("@supabase/supabase-js"),
      "supabase/migrations/1.sql": `CREATE TABLE pets (id serial); ${more}`,
      "types.ts": `export type Database = { public: { Tables: { pets: { Row: { ${row} } } }; CompositeTypes: {} } }`,
      "a.ts": 'supabase.from("pets").select("chip")',
    };
    expect(await blocked(files)).toEqual(expected);
  },
);

test("a query library that is not read is named", async () => {
  const result = await validateCode({
    files: {
      ...MIGRATED,
      "a.js": 'db.query("SELECT id FROM pets")',
      "pet.js": 'const { Model } = require("objection");',
    },
  });
  expect(result.warnings.map(({ message }) => message)).toEqual([
    "A part of the project was not checked: the queries that Objection.js builds are not read.",
  ]);
});

test("queries with no schema are a warning beside a seam that was checked", async () => {
  const { status, warnings } = await validateCode({
    files: {
      ...dependingOn("@supabase/supabase-js"),
      "api/app.js":
        'const app = require("express")(); app.get("/api/pets", () => supabase.from("pets").select("id")); app.listen(1);',
      "web/a.js": 'fetch("/api/pets")',
    },
  });
  expect([status, warnings.map(({ subject, hint }) => [subject, hint])]).toEqual([
    "enriched",
    [["seam-lost", expect.stringContaining("supabase db pull")]],
  ]);
});

const PAGE = readFileSync(new URL("../../../docs/seam-validator/database.md", import.meta.url), "utf8");
const entity = (code: string) => `import { Column, DataSource, Entity } from "typeorm"; ${code}`;
const querying = (code: string) => ({ ...MIGRATED, "a.js": `db.query("SELECT id FROM pets"); ${code}` });

const EXAMPLES: Record<string, Record<string, string>> = {
  "in-gap": { "migrations/1.sql": "ALTER TABLE pets ADD age int;", "a.js": 'db.query("SELECT nick FROM pets")' },
  "name-guessed": {
    ...MIGRATED,
    "a.ts": entity('@Entity("pets") class Pet { @Column({ name: process.env.NAME }) nick: string }'),
  },
  "self-migrating": {
    ...MIGRATED,
    "a.ts": entity('@Entity("pets") class Pet { @Column() nick: string }\nnew DataSource({ synchronize: true })'),
  },
  "presumed-model": {
    ...MIGRATED,
    "go.mod": "module zoo\nrequire gorm.io/gorm v1.25.0\n",
    "a.go":
      'package a\ntype Toy struct { ID uint `gorm:"primaryKey"` }\ntype Draft struct { ID uint `gorm:"primaryKey"` }\n',
  },
  "unmigrated-models": {
    ...MIGRATED,
    "shop/package.json": "{}",
    "shop/a.ts": entity('@Entity("carts") class Cart { @Column() id: number }'),
  },
  "no-migrations": {
    "a.ts": entity('@Entity("pets") class Pet { @Column() id: number }\ndb.query("SELECT id FROM toys")'),
  },
  "other-schema": querying('db.query("SELECT id FROM billing.invoices")'),
  "other-database": { ...querying(""), "import/calibre.js": 'db.query("SELECT id FROM books")' },
  "run-time-sql": querying("db.query(`SELECT total FROM pets ${joins}`)"),
  "presumed-client": { ...dependingOn("knex"), ...querying('store("petz").where({ id })') },
  "loose-ddl": {
    "db/schema.sql": "CREATE TABLE pets (id int);",
    "ops/patch.sql": "ALTER TABLE pets ADD age int;",
    "a.js": 'db.query("SELECT age FROM pets")',
  },
  "generated-types": {
    "migrations/1.sql": "CREATE TABLE pets (id int); ALTER TABLE owners ADD nick text;",
    "types.ts":
      "type Database = { public: { Tables: { pets: { Row: { id: number; age: number } } }; CompositeTypes: {} } }",
    "a.js": 'db.query("SELECT age FROM pets")',
  },
  "out-of-order": {
    "migrations/2024_age.sql": "ALTER TABLE pets ADD age int;",
    "migrations/2026_init.sql": "CREATE TABLE pets (id int);",
    "a.js": 'db.query("SELECT age FROM pets")',
  },
  "beside-ddl": querying(
    'export function tidy() { db.query("SELECT age FROM pets"); db.query("DROP TABLE IF EXISTS scratch") }',
  ),
  "one-dialect": {
    "migrations/sqlite/1.sql": "CREATE TABLE pets (id int, name text);",
    "migrations/postgres/1.sql": "CREATE TABLE pets (id int);",
    "a.js": 'function all() { if (kind === "sqlite") db.query("SELECT name FROM pets") }',
  },
  "only-compared": querying("db.query(\"SELECT id FROM pets WHERE kind = 'fish'\")"),
  "value-converted": {
    "prisma/schema.prisma": "enum Mood {\n CALM\n}\nmodel Pet {\n id Int @id\n mood Mood\n}",
    "prisma/migrations/1_a/migration.sql": `CREATE TYPE "Mood" AS ENUM ('CALM'); CREATE TABLE "Pet" (id int PRIMARY KEY, mood "Mood" NOT NULL);`,
    "a.js": 'prisma.pet.updateMany({ data: { mood: "SAD" } })',
  },
  "insert-trigger": {
    "migrations/1.sql": `${PETS} CREATE TRIGGER t BEFORE INSERT ON pets FOR EACH ROW EXECUTE FUNCTION fill();`,
    "a.js": 'db.query("INSERT INTO pets (id) VALUES (1)")',
  },
};

test("the manual has the same doubts as the examples", () => {
  const documented = [...PAGE.slice(PAGE.indexOf("## Doubts")).matchAll(/^\| `([a-z-]+)`/gm)].map(([, id]) => id);
  expect(documented).toEqual(Object.keys(EXAMPLES));
});

test.each(Object.entries(EXAMPLES))(
  "the doubt %s keeps a finding from blocking, until it is dismissed",
  async (id, files) => {
    const blockersWith = async (doubts) => (await validateCode({ files, doubts })).blockers.length;
    expect([await blockersWith({}), await blockersWith({ [id]: "blocker" })]).toEqual([0, 1]);
  },
);

test("a Supabase insert needs what the deployed migrations require, whatever a snapshot beside them has", async () => {
  const files = {
    ...dependingOn("@supabase/supabase-js"),
    "supabase/migrations/1_a.sql": "CREATE TABLE pets (id serial, name text NOT NULL);",
    "supabase/migrations-local/1_a.sql": "CREATE TABLE pets (id serial);",
    "a.ts": 'supabase.from("pets").insert({ id« |, name» })',
  };
  expect(await twins(files)).toEqual({ wrong: ["!column-required pets.name"], right: [] });
});
