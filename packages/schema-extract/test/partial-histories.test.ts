import { extractSchema } from "@x/schema-extract";
import { describe, expect, it } from "vitest";
import { columnsOf, factsOf, gapsOf } from "./support/facts.js";

it("files that are missing from Drizzle's journal are one gap, and leave what they alter incomplete", async () => {
  const facts = await factsOf({
    "drizzle/meta/_journal.json": '{ "dialect": "postgresql", "entries": [{ "tag": "0000_a" }] }',
    "drizzle/0000_a.sql": "CREATE TABLE pets (id int); CREATE TABLE toys (id int); CREATE TABLE vets (id int);",
    "drizzle/0001_b.sql": "ALTER TABLE pets ADD born date;",
    "drizzle/0002_c.sql": 'ALTER TABLE ONLY "public"."toys" ADD size int;',
  });
  expect(columnsOf(facts)).toEqual({ pets: "? id", toys: "? id", vets: "id" });
  expect(facts.gaps.map(({ place, reason }) => [place.file, reason])).toEqual([
    ["drizzle/0001_b.sql", "this migration is not replayed: drizzle would not run it, nor 0002_c.sql"],
  ]);
  expect(facts.gaps[0].hint).toContain("_journal.json");
});

describe("a tool that is not read", () => {
  const rails = {
    "db/migrate/20240101000000_pets.rb": "class Pets < ActiveRecord::Migration[7.1]\n create_table :pets\nend",
    "db/migrate/20240202000000_born.rb": "class Born < ActiveRecord::Migration[7.1]\n add_column :pets, :born\nend",
    "db/schema.rb": "ActiveRecord::Schema[7.1].define {}",
  };
  const dump = (...versions: string[]) =>
    `CREATE TABLE pets (id int); INSERT INTO schema_migrations VALUES ${versions.map((version) => `('${version}')`).join()};`;

  it.each([
    ["Rails", rails, "db/migrate/20240101000000_pets.rb", "db:schema:dump"],
    ["Rails with no migrations", { "db/schema.rb": rails["db/schema.rb"] }, "db/schema.rb", "db:schema:dump"],
    [
      "Laravel",
      { "database/migrations/2024_01_01_000000_pets.php": "<?php use Illuminate\\Database\\Migrations\\Migration;" },
      "database/migrations/2024_01_01_000000_pets.php",
      "php artisan schema:dump",
    ],
    [
      "Payload",
      { "package.json": '{ "dependencies": { "@payloadcms/db-postgres": "3" } }' },
      "package.json",
      "pg_dump",
    ],
  ])("is one gap that says what can stand in: %s", async (_, files, file, command) => {
    const facts = await factsOf(files);
    expect(gapsOf(facts)).toEqual([`stack-unread ${file}:1 tables`]);
    expect(facts.gaps[0].hint).toContain(command);
    await expect(extractSchema({ files })).rejects.toMatchObject({ code: "no-sources", hint: facts.gaps[0].hint });
  });

  it("is no gap beside a dump that lists every migration, and is one beside an older dump", async () => {
    const current = await factsOf({ ...rails, "db/structure.sql": dump("20240101000000", "20240202000000") });
    const older = await factsOf({ ...rails, "db/structure.sql": dump("20240101000000") });
    expect([columnsOf(current), gapsOf(current)]).toEqual([{ pets: "id" }, []]);
    expect([columnsOf(older), gapsOf(older)]).toEqual([
      { pets: "? id" },
      ["stack-unread db/migrate/20240101000000_pets.rb:1 tables"],
    ]);
  });

  it("is no gap when it has only models, and SQL migrations make the tables", async () => {
    const facts = await factsOf({
      "go.mod": "module m\nrequire xorm.io/xorm v1.3.0",
      "migrations/1_a.up.sql": "CREATE TABLE pets (id int);",
    });
    expect([columnsOf(facts), gapsOf(facts)]).toEqual([{ pets: "id" }, []]);
  });
});
