import { validateCode, validateHandoff } from "@x/seam-validator";
import { describe, expect, test } from "vitest";
import { PETS, subjects, twins } from "./database-project.js";

const MIGRATED = { "migrations/1_pets.sql": PETS };
const FISH = "!value-not-allowed pets.kind = 'fish'";
const prisma = (model: string, sql: string) => ({
  "prisma/schema.prisma": `datasource db {\n provider = "postgresql"\n url = env("URL")\n}\n${model}`,
  "prisma/migrations/1_pets/migration.sql": sql,
});

describe("a value outside a CHECK list or an enum", () => {
  test.each([
    ["a.js", "db.query(\"INSERT INTO pets (name, kind) VALUES ('Rex', 'dog'), ('Bob', '«fish|cat»')\")"],
    [
      "a.js",
      'const add = db.prepare("UPDATE pets SET name = ?, kind = ?"); for (const kind of ["dog", "«fish|cat»"]) add.run(name, kind)',
    ],
    ["a.js", 'db.query("UPDATE pets SET kind = $2 WHERE name = $1", ["fish", "«fish|cat»"])'],
    [
      "a.go",
      'package a\ntype Kind string\nconst Wet Kind = "«fish|cat»"\nfunc Add(db *DB) { db.Exec(ctx, "INSERT INTO pets (name, kind) VALUES (\'a\', $1)", Wet) }\n',
    ],
    ["a.py", 'def add(cur):\n    cur.execute("UPDATE pets SET kind = %s WHERE id = %s", ("«fish|cat»", 1))\n'],
  ])("blocks in %s: %s", async (file, code) => {
    expect(await twins({ ...MIGRATED, [file]: code })).toEqual({ wrong: [FISH], right: [] });
  });

  test.each([
    "func New() *store.Pet {\n return &store.Pet{Kind: store.«Fish|Cat»} }",
    'func Wet(pet *store.Pet) {\n pet.Kind = "«fish|cat»" }',
  ])("blocks where it is put in a field that a statement stores: %s", async (code) => {
    const files = {
      ...MIGRATED,
      "go.mod": "module zoo\n",
      "store/pet.go": `package store
type Kind string
const (
  Cat Kind = "cat"
  Fish Kind = "fish"
)
type Pet struct { Name string; Kind Kind }
type Filter struct { Kind Kind }
func Wild() Filter { return Filter{Kind: "any"} }
func Add(db *DB, pet *Pet) { db.Exec("INSERT INTO pets (name, kind) VALUES ($1, $2)", pet.Name, string(pet.Kind)) }\n`,
      "shop/shop.go": `package shop\nimport "zoo/store"\n${code}\n`,
    };
    expect(await twins(files)).toEqual({ wrong: [FISH], right: [] });
  });

  test("shows the list and both places", async () => {
    const { blockers } = await validateCode({
      files: { ...MIGRATED, "a.js": "db.query(\"UPDATE pets SET kind = 'dogs'\")" },
    });
    expect(blockers).toMatchObject([
      {
        message:
          "The query writes 'dogs' in column `kind` of table `pets`, but its CHECK constraint admits only 'cat', 'dog'.",
        location: "a.js:1",
        dbArtifact: "migrations/1_pets.sql:6",
        suggestion: "dog",
      },
    ]);
  });

  test("is not found in an expression, a placeholder or a negation", async () => {
    const code =
      "db.query(`UPDATE pets SET kind = 'c' || 'at', mood = '${mood}' WHERE kind <> 'fish' AND lower(kind) = 'x' AND name || kind = 'y'`)";
    expect(await subjects({ ...MIGRATED, "a.js": code })).toEqual([]);
  });

  test("blocks in a model's enum", async () => {
    const files = prisma(
      "enum Mood {\n CALM\n «WILD\n SHY|»\n}\nmodel pets {\n id Int @id\n mood Mood\n}",
      `CREATE TYPE "Mood" AS ENUM ('CALM'); CREATE TABLE pets (id int PRIMARY KEY, mood "Mood" NOT NULL);`,
    );
    expect(await twins(files)).toEqual({ wrong: ["!value-not-allowed pets.mood = 'WILD', 'SHY'"], right: [] });
  });
});

describe("a NOT NULL column with no default", () => {
  test("must be in an insert", async () => {
    const files = { ...MIGRATED, "a.js": 'db.query("INSERT INTO pets (kind«|, name») SELECT * FROM cats")' };
    expect(await twins(files)).toEqual({ wrong: ["!column-required pets.name"], right: [] });
  });

  test("may be filled by a trigger, or by a part that is added at run time", async () => {
    const files = {
      "migrations/1_pets.sql": `${PETS} CREATE TRIGGER t BEFORE INSERT ON owners FOR EACH ROW EXECUTE FUNCTION fill();`,
      "a.js":
        'db.query("INSERT INTO owners (id) VALUES (1)"); db.query(`INSERT INTO pets (id, ${names}) VALUES (1, ${marks})`)',
    };
    expect(await subjects(files)).toEqual([]);
  });

  test("warns where the model lets it be null", async () => {
    const files = prisma(
      "model pets {\n id Int @id\n name String«?|»\n}",
      "CREATE TABLE pets (id int PRIMARY KEY, name text NOT NULL);",
    );
    expect(await twins(files)).toEqual({ wrong: ["column-nullable pets.name"], right: [] });
  });

  test("blocks a create through a model that lacks it", async () => {
    const files = {
      ...prisma(
        "model pets {\n id Int @id\n «|name String»\n}",
        "CREATE TABLE pets (id int PRIMARY KEY, name text NOT NULL);",
      ),
      "a.js": "prisma.pets.create({ data })",
    };
    expect(await twins(files)).toEqual({ wrong: ["!column-required pets.name"], right: [] });
  });
});

test("a model's type that its column cannot hold blocks", async () => {
  const files = {
    "src/main/resources/db/migration/V1__pet.sql": "CREATE TABLE pet (id bigint PRIMARY KEY, owner_id bigint);",
    "src/main/java/Pet.java":
      'import jakarta.persistence.*;\n@Entity public class Pet { @Id Long id; @Column(name = "owner_id") «java.util.UUID|Long» ownerId; }',
  };
  expect(await twins(files)).toEqual({ wrong: ["!column-type pet.owner_id"], right: [] });
});

describe("two dialects of one schema", () => {
  const histories = {
    "migrations/sqlite/1.sql": "CREATE TABLE pets (id int, name text);",
    "migrations/postgres/1.sql": "CREATE TABLE pets (id int«|, name text»);",
  };
  const query = 'db.query("SELECT name FROM pets")';

  test("must each let a model's optional field be null", async () => {
    const files = {
      "migrations/sqlite/1.sql": "CREATE TABLE pets (id int, name text);",
      "migrations/postgres/1.sql": "CREATE TABLE pets (id int, name text« NOT NULL|»);",
      "pet.ts":
        'import { Column, Entity } from "typeorm"; @Entity("pets") class Pet { @Column({ nullable: true }) name: string }',
    };
    expect(await twins(files)).toEqual({ wrong: ["column-nullable pets.name"], right: [] });
  });

  test("are not compared when the program holds both, and so has queries for each", async () => {
    const setUp = `export const setUpSqlite = (db) => db.exec("CREATE TABLE pets (id int, name text)");
      export const setUpPostgres = (db) => db.query("CREATE TABLE pets (id int, title text)");`;
    const files = { "db.js": setUp, "a.js": 'db.query("SELECT «nick|name» FROM pets")' };
    expect(await twins(files)).toEqual({ wrong: ["!column-missing pets.nick"], right: [] });
  });

  test("must each have the column", async () => {
    expect(await twins({ ...histories, "a.js": query })).toEqual({ wrong: ["!dialect-drift pets.name"], right: [] });
  });

  test.each([
    ["store/sqlite/a.js", query],
    ["a.js", `function f() { if (kind === "sqlite") ${query} }`],
  ])("need not, where %s is for one of them", async (file, code) => {
    expect(await twins({ ...histories, [file]: code })).toEqual({ wrong: [], right: [] });
  });
});

describe("a table that nothing creates", () => {
  const known = 'db.query("SELECT id FROM pets");';

  test("blocks where the history is whole", async () => {
    const files = { ...MIGRATED, "src/a.js": known, "src/b.js": 'db.query("SELECT id FROM «shop_pets|toys»")' };
    expect(await twins(files)).toEqual({ wrong: ["!table-missing shop_pets"], right: [] });
  });

  test("warns in a folder that uses no known table", async () => {
    const { blockers, warnings } = await validateCode({
      files: { ...MIGRATED, "src/a.js": known, "import/b.js": 'calibre.all("SELECT id FROM books")' },
    });
    expect([blockers, warnings.map(({ location }) => location)]).toEqual([[], ["import/b.js:1"]]);
  });

  test("in the platform's schema is not taken for the project's table of that name", async () => {
    const files = {
      "migrations/1.sql": "CREATE TABLE users (id uuid REFERENCES auth.users, nick text);",
      "a.js": 'db.query("SELECT last_sign_in_at FROM «|auth.»users")',
    };
    expect(await twins(files)).toEqual({ wrong: ["!column-missing users.last_sign_in_at"], right: [] });
  });
});

test("a list of columns is followed to its constant", async () => {
  const files = {
    ...MIGRATED,
    "a.js": 'const COLUMNS = "id, «nick|name»";\nexport const all = () => db.query(`SELECT ${COLUMNS} FROM pets`)',
  };
  expect(await twins(files)).toEqual({ wrong: ["!column-missing pets.nick"], right: [] });
});

test("a comment that holds DDL excuses nothing", async () => {
  const files = {
    ...MIGRATED,
    "src/pet.ts": `import { Column, Entity } from "typeorm";
      // Someday: ALTER TABLE pets ADD COLUMN fed_on date, or synchronize: true
      @Entity("pets") class Pet { @Column() «fed_on|name»: string }`,
  };
  expect(await twins(files)).toEqual({ wrong: ["!column-missing pets.fed_on"], right: [] });
});

test("a handoff tells the next agent which columns need a value, their defaults and their lists", async () => {
  const { enrichedContextForNext } = await validateHandoff({
    files: MIGRATED,
    checkpoint: "db→backend",
    completedAgent: { name: "db", artifacts: [], contextForNext: "" },
    nextAgentScope: "- List `pets.name`",
  });
  expect(enrichedContextForNext.split("\n").filter((line) => /^- `(id|name|kind|mood)`/.test(line))).toEqual([
    "- `id`: serial, primary key, generated",
    "- `name`: text, not null, required on insert",
    "- `kind`: text, nullable, one of `'cat'`, `'dog'`",
    "- `mood`: mood, not null, default `'calm'`, one of `'calm'`, `'wild'`",
  ]);
});
