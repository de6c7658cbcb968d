import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { factsOf } from "./support/facts.js";
import { fixture } from "./support/models.js";
import { reformat } from "./support/reformat.js";

function filesIn(folder: string): Record<string, string> {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) =>
    statSync(join(folder, path)).isFile(),
  );
  return Object.fromEntries(
    paths.map((path) => [path.replaceAll("\\", "/"), readFileSync(join(folder, path), "utf8")]),
  );
}

const ON_DISK = [
  "django",
  "drizzle",
  "efcore",
  "gorm",
  "jpa",
  "knex",
  "mongoose",
  "prisma",
  "sqlalchemy",
  "typeorm",
  "typeorm-migrations",
];

const PROJECTS: Record<string, Record<string, string>> = {
  ...Object.fromEntries(ON_DISK.map((name) => [name, filesIn(fixture(name))])),
  "SQL migrations": {
    "migrations/1_a.sql":
      "CREATE TABLE Pets (id int PRIMARY KEY, kind text DEFAULT 'cat' CHECK (kind IN ('cat', 'dog')));\n",
    "migrations/2_b.sql":
      "ALTER TABLE public.Pets ADD born date, ADD UNIQUE (kind, born);\nCREATE VIEW v AS SELECT p.id FROM Pets p;\n",
  },
  "loose scripts": {
    "db/pets.sql": "CREATE TABLE pets (id int);\n",
    "db/toys.sql": "CREATE TABLE toys (id int, pet int REFERENCES pets (id));\n",
    "db/report.sql": "SELECT count(*) FROM pets;\n",
  },
  "DDL in code": {
    "db.js": `function add(db, column) {\n  db.exec(\`ALTER TABLE pets ADD \${column} text\`);\n}
      db.exec("CREATE TABLE pets (id int); CREATE TABLE toys (id int)");\n["a", "b"].forEach((name) => add(db, name));\n`,
    "other.js": "export const x = 1;\n",
  },
  sequelize: {
    "migrations/1.js": `exports.up = (queryInterface, S) => {\n  queryInterface.createTable("Pets", { id: S.INTEGER, petName: S.STRING(9) });\n};\n`,
    "models/pet.js": `module.exports = (sequelize, T) => {\n  const Pet = sequelize.define("Pet", { petName: T.STRING });\n  Pet.belongsTo(Pet);\n};\n`,
  },
  kysely: {
    "migrations/1.ts": `import { sql } from "kysely";\nexport async function up(db) {
      await db.schema.createTable("pets").addColumn("petName", "text", (c) => c.notNull()).execute();\n}\n`,
  },
};

/** The facts, with no line anywhere. Types and expressions are given as written, so their blanks go too. */
async function placelessFacts(files: Record<string, string>) {
  const text = JSON.stringify(await factsOf(files), (key, value) => {
    if (key === "line" || (key === "column" && typeof value === "number")) return undefined;
    return key === "type" && typeof value === "string" ? value.replaceAll(" ", "") : value;
  });
  return JSON.parse(text);
}

it.each(Object.entries(PROJECTS))("comments and layout change no fact but its place: %s", async (_, files) => {
  const expected = await placelessFacts(files);
  expect(Object.keys({ ...expected.tables, ...expected.collections })).not.toEqual([]);
  await fc.assert(
    fc.asyncProperty(fc.infiniteStream(fc.noBias(fc.nat())), async (numbers) => {
      const pick = (below: number) => numbers.next().value % below;
      const changed = Object.entries(files).map(([path, text]) => [path, reformat(path, text, pick)]);
      expect(await placelessFacts(Object.fromEntries(changed))).toEqual(expected);
    }),
    { seed: 20_261_231, numRuns: Number(process.env.REFORMAT_RUNS ?? 5), endOnFailure: true },
  );
});
