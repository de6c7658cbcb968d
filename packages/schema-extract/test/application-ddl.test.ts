import { PGlite } from "@electric-sql/pglite";
import { describe, expect, it } from "vitest";
import { columnLine, columnsOf, factsOf, gapsOf } from "./support/facts.js";

/** The tables, and the gaps. */
async function schemaOf(files: Record<string, string>) {
  const facts = await factsOf(files);
  return { ...columnsOf(facts), gaps: gapsOf(facts) };
}

const PETS = "CREATE TABLE IF NOT EXISTS pets (id INTEGER PRIMARY KEY, name TEXT)";

describe("a runner with a helper and a loop", () => {
  it.each(
    Object.entries({
      "db.ts": `
        function add(db, table, column, type) { db.exec(\`ALTER TABLE \${table} ADD COLUMN \${column} \${type}\`); }
        export function open(db) {
          db.exec("${PETS}");
          for (const name of ["born", "kind"]) try { add(db, "pets", name, "TEXT"); } catch {}
        }`,
      "db.py": `
def add(conn, table, column):
    conn.execute(text("ALTER TABLE {} ADD COLUMN {} TEXT".format(table, column)))
def init(conn):
    conn.executescript("""${PETS};""")
    known = {row[1] for row in conn.execute("PRAGMA table_info(pets)")}
    for name, _ in {"born": 1, "kind": 2}.items():
        if name not in known:
            add(conn, "pets", name)`,
      "db.go": `package store
        import "fmt"
        const schema = \`${PETS}\`
        var later = []struct{ table, column string }{{"pets", "born"}, {"pets", "kind"}}
        func (s *Store) add(table, column string) error {
          _, err := s.db.Exec(fmt.Sprintf("ALTER TABLE %s ADD COLUMN %s TEXT", table, column))
          return err
        }
        type Store struct{ db *sql.DB }
        func (s *Store) Open() error {
          if _, err := s.db.Exec(schema); err != nil { return err }
          for _, c := range later { s.add(c.table, c.column) }
          return nil
        }`,
      "Db.java": `class Db {
          static final String[] LATER = {"born", "kind"};
          void add(Statement s, String column) { s.executeUpdate("ALTER TABLE pets ADD COLUMN " + column + " TEXT"); }
          void open(Statement s) { s.execute("${PETS}"); for (String column : LATER) add(s, column); }
        }`,
      "Db.cs": `class Db {
          void Add(SqliteCommand c, string column) { c.CommandText = $"ALTER TABLE pets ADD COLUMN {column} TEXT"; c.ExecuteNonQuery(); }
          void Open(SqliteConnection db) {
            var c = new SqliteCommand(@"${PETS}", db);
            foreach (var column in new[] { "born", "kind" }) Add(c, column);
          }
        }`,
    }),
  )("in %s", async (file, text) => {
    expect(await schemaOf({ [file]: text })).toEqual({ pets: "id name born kind", gaps: [] });
  });
});

it("leaves the tables that PostgreSQL has after the program ran", async () => {
  const program = `
    const STEPS = [
      { version: 1, up: "CREATE TABLE owners (id serial PRIMARY KEY, nick text); CREATE TABLE pets (id int, age int)", down: "DROP TABLE pets" },
      { version: 2, up: "ALTER TABLE pets ADD ownerId int REFERENCES owners", down: "ALTER TABLE pets DROP ownerId" },
      { version: 3, up: "ALTER TABLE owners RENAME COLUMN nick TO name; ALTER TABLE pets DROP COLUMN age" },
      { version: 4, up: "DO $$ BEGIN ALTER TABLE pets ADD tag text; EXCEPTION WHEN duplicate_column THEN NULL; END $$" },
    ];
    async function migrate(db, direction) {
      await db.exec("CREATE TABLE IF NOT EXISTS ledger (version int)");
      for (const step of STEPS) {
        const done = await db.query("SELECT 1 FROM ledger WHERE version = $1", [step.version]);
        if (direction === "back") await db.exec(step.down);
        else if (done.rows.length === 0) await db.exec(step.up);
      }
      for (const table of ["owners", "pets"]) await db.exec(\`ALTER TABLE \${table} ADD COLUMN IF NOT EXISTS "seenAt" date\`);
    }`;
  const database = new PGlite();
  const { migrate } = await import(`data:text/javascript,${encodeURIComponent(`${program} export { migrate };`)}`);
  await migrate(database);
  const { rows } = await database.query<{ name: string; columns: string }>(
    `SELECT table_name AS name, string_agg(column_name, ' ' ORDER BY ordinal_position) AS columns
     FROM information_schema.columns WHERE table_schema = 'public' GROUP BY 1`,
  );
  await database.close();
  expect(rows).toHaveLength(3);
  expect(await schemaOf({ "db.js": program })).toEqual({
    ...Object.fromEntries(rows.map(({ name, columns }) => [name, columns])),
    gaps: [],
  });
}, 60_000);

describe("across files", () => {
  it("follows a helper to its callers, and a constant to its runner", async () => {
    expect(
      await schemaOf({
        "src/columns.ts": "export const ensure = (db, t, c) => db.run(`ALTER TABLE ${t} ADD ${c} TEXT`);",
        "src/strings.ts": `export const TABLES = ["${PETS}"];`,
        "src/boot.ts": `import { ensure } from "./columns"; import { TABLES } from "./strings";
          export function boot(db) { ensure(db, "pets", "born"); TABLES.forEach((sql) => db.run(sql)); }`,
      }),
    ).toEqual({ pets: "id name born", gaps: [] });
  });

  it("runs numbered steps by number, and none of their down directions", async () => {
    const step = (up: string, down: string) =>
      `export const migration = { up(db) { db.exec("${up}"); }, down: (db) => db.exec("${down}") };`;
    expect(
      await schemaOf({
        "src/migrations/10_drop.ts": step("DROP TABLE toys", "CREATE TABLE toys (id int)"),
        "src/migrations/9_title.ts": step("ALTER TABLE pets RENAME name TO title", "ALTER TABLE pets DROP id"),
        "src/migrations/1_pets.ts": step(`${PETS}; CREATE TABLE toys (id int)`, "DROP TABLE pets"),
      }),
    ).toEqual({ pets: "id title", gaps: [] });
  });

  it("takes the steps that a runner loads in a way that is not followed", async () => {
    expect(
      await schemaOf({
        "migrations/1.py": `UP = "${PETS}"\nDOWN = "DROP TABLE pets"`,
        "migrations/2.py": `UP = "ALTER TABLE pets DROP COLUMN name"\nDOWN = "ALTER TABLE pets ADD name TEXT"`,
      }),
    ).toEqual({ pets: "id", gaps: [] });
  });

  it("gives each column the line that it is written on", async () => {
    const { tables } = await factsOf({
      "a.ts": "export const SQL = `\n  CREATE TABLE a (id int);\n  CREATE TABLE b (\n    id int\n  )`;",
      "b.ts": 'import { SQL } from "./a";\ndb.exec(SQL);',
    });
    expect(tables.b.columns[0].place).toEqual({ file: "a.ts", line: 4 });
  });

  it("keeps the statements of each database apart", async () => {
    const { histories } = await factsOf({
      "db.ts": `
        export function setUpSqlite(db) { db.exec("CREATE TABLE pets (id int, lite int)"); }
        export function setUpPostgres(db) { db.query("CREATE TABLE pets (id int, bigName int)"); }
        export function patch(db) { db.query("ALTER TABLE pets ADD born date"); }`,
    });
    expect(histories.map((history) => [history.dialect, columnsOf(history)])).toEqual([
      ["sqlite", { pets: "id lite born" }],
      ["postgres", { pets: "id bigname born" }],
    ]);
  });
});

describe("beside other sources", () => {
  it("continues a script", async () => {
    expect(
      await schemaOf({
        "src/lib/schema.sql": "CREATE TABLE pets (id INTEGER);",
        "src/lib/migrations.ts":
          'export const steps = [{ up(db) { for (const t of ["pets"]) db.exec(`ALTER TABLE ${t} ADD COLUMN team_id INTEGER`); } }];',
      }),
    ).toEqual({ pets: "id team_id", gaps: [] });
  });

  it("creates what the migrations go on to alter", async () => {
    expect(
      await schemaOf({
        "migrations/1_born.sql": "ALTER TABLE pets ADD born TEXT; ALTER TABLE pets DROP name;",
        "db.js": `db.exec("${PETS}");`,
      }),
    ).toEqual({ pets: "id born", gaps: [] });
  });

  it("does not let a script take away what a tool's migrations have", async () => {
    expect(
      await schemaOf({
        "migrations/1_a.up.sql": `${PETS};`,
        "scripts/fix-db.js": 'db.query("ALTER TABLE pets DROP COLUMN name");',
      }),
    ).toEqual({ pets: "id name", gaps: ["migration-unread scripts/fix-db.js:1 pets"] });
  });

  it("adds to the models of an ORM that has no migrations", async () => {
    const facts = await factsOf({
      "go.mod": "module m\nrequire gorm.io/gorm v1.25.0",
      "m.go": `package m
        import "gorm.io/gorm"
        type Pet struct { ID uint; Name string }
        func Open(db *gorm.DB) { db.AutoMigrate(&Pet{}); db.Exec("ALTER TABLE pets ADD COLUMN legacy text") }`,
    });
    expect([facts.histories, columnsOf(facts), facts.gaps]).toEqual([[], { pets: "id name legacy" }, []]);
  });

  it("prefers it to a copy among the documents", async () => {
    expect(
      await schemaOf({ "docs/schema.sql": "CREATE TABLE pets (old int);", "db.js": `db.exec("${PETS}");` }),
    ).toEqual({
      pets: "id name",
      gaps: [],
    });
  });
});

describe("what is not the schema", () => {
  it.each(
    Object.entries({
      "fixtures/seed.sql": `${PETS};`,
      "db/seed.sql": `${PETS};`,
      "src/seed-pets.ts": `db.exec("${PETS}");`,
      "app/seed/route.ts": `db.exec("${PETS}");`,
      "src/lesson.ts": `export const answer = "${PETS}"; console.log(answer);`,
      "src/comment.ts": `// db.exec("${PETS}");`,
      "src/prose.ts": 'agent.execute("Create table of contents");',
      "src/clickhouse.ts": `client.query("${PETS}");`,
      "src/tenants.ts": "export const make = (name) => db.exec(`CREATE TABLE ${name} (id int)`);",
    }),
  )("%s", async (file, text) => {
    const { histories, gaps } = await factsOf({ [file]: text });
    expect([histories, gaps]).toEqual([[], []]);
  });

  it("a function or a route that resets the database drops nothing", async () => {
    expect(
      await schemaOf({
        "migrate.js": `function reset() { db.exec("DROP TABLE pets"); }\nfunction init() { db.exec("${PETS}"); }`,
        "routes.js": 'app.post("/wipe", () => db.exec("DROP TABLE IF EXISTS pets"));',
      }),
    ).toEqual({ pets: "id name", gaps: [] });
  });
});

describe("what the code leaves open", () => {
  it("a table with two definitions accepts what either would", async () => {
    const facts = await factsOf({
      "a.js": `db.exec("CREATE TABLE IF NOT EXISTS pets (kind text CHECK (kind IN ('cat')), a int NOT NULL)");`,
      "b.js": `db.exec("CREATE TABLE IF NOT EXISTS pets (kind text CHECK (kind IN ('dog')), b int NOT NULL)");`,
    });
    expect(facts.tables.pets.columns.map(columnLine)).toEqual(["kind text (cat,dog)", "a integer", "b integer"]);
    expect(facts.tables.pets.columns.map(({ nullable }) => nullable)).toEqual([true, true, true]);
    expect([gapsOf(facts), facts.tables.pets.incomplete]).toEqual([["migration-unread b.js:1 pets"], undefined]);
  });

  it("a rebuild of old databases does not lose a newer column", async () => {
    expect(
      await schemaOf({
        "db.js": `db.exec("${PETS}");
          if (isOld(db)) db.exec("CREATE TABLE p2 (id int); DROP TABLE pets; ALTER TABLE p2 RENAME TO pets");`,
      }),
    ).toEqual({ pets: "id name", gaps: ["migration-unread db.js:2 pets"] });
  });

  it("a column that is named at run time leaves its table incomplete", async () => {
    expect(
      await schemaOf({
        "db.js": `db.exec("${PETS}; CREATE TABLE toys (id int)");
          export const add = (field) => db.exec(\`ALTER TABLE pets ADD \${field.name} TEXT\`);`,
      }),
    ).toEqual({ pets: "? id name", toys: "id", gaps: ["sql-unread db.js:2 pets"] });
  });

  it("a table that is altered and never created is made elsewhere", async () => {
    expect(await schemaOf({ "db.js": `db.exec("${PETS}; ALTER TABLE users ADD nick TEXT");` })).toEqual({
      pets: "id name",
      gaps: ["table-external db.js:1 users"],
    });
  });

  it("one table that a feature creates for itself does not show that there are no others", async () => {
    const [single] = (await factsOf({ "a.js": `db.exec("${PETS}");` })).histories;
    const [whole] = (await factsOf({ "a.js": `db.exec("${PETS}; CREATE TABLE toys (id int)");` })).histories;
    expect([single.incomplete?.file, whole.incomplete]).toEqual(["a.js", undefined]);
  });
});

describe("a schema builder outside the migrations", () => {
  const knexProgram = `const db = require("knex")({});
    async function init() {
      if (!(await db.schema.hasTable("pets"))) await db.schema.createTable("pets", (t) => t.increments());
      await db.schema.createTable("toys", (t) => t.text("name"));
    }
    module.exports = { init };`;
  const born = 'exports.up = (knex) => knex.schema.alterTable("pets", (t) => t.date("born"));';

  it.each([
    ["alone", {}, "id"],
    ["before migrations", { "migrations/2_born.js": born }, "id born"],
    [
      "called by a migration",
      { "migrations/1_init.js": 'exports.up = (knex) => require("../db").init();', "migrations/2_born.js": born },
      "id born",
    ],
  ])("Knex's, %s", async (_, files, pets) => {
    expect(await schemaOf({ "db.js": knexProgram, ...files })).toEqual({ pets, toys: "name", gaps: [] });
  });

  it("Kysely's", async () => {
    expect(
      await schemaOf({
        "db.ts": `import { Kysely } from "kysely";
          export const init = (db: Kysely<any>) => db.schema.createTable("pets").ifNotExists().addColumn("id", "integer").execute();`,
      }),
    ).toEqual({ pets: "id", gaps: [] });
  });

  it("Sequelize's", async () => {
    expect(
      await schemaOf({
        "migrations/1.js": 'exports.up = (queryInterface, S) => queryInterface.createTable("pets", { id: S.INTEGER });',
        "start.js": `async function patch(sequelize) {
          const tables = sequelize.getQueryInterface();
          if (!(await tables.describeTable("pets")).born) await tables.addColumn("pets", "born", DataTypes.DATE);
        }`,
      }),
    ).toEqual({ pets: "id born", gaps: [] });
  });
});

describe("a rebuild of a table that the code does not create", () => {
  const rebuild = "CREATE TABLE pets_new (id int); DROP TABLE pets; ALTER TABLE pets_new RENAME TO pets";

  it("leaves it incomplete", async () => {
    expect(columnsOf(await factsOf({ "db.js": `if (isOld()) db.exec("${rebuild}");` }))).toEqual({ pets: "? id" });
  });

  it("leaves it to its model", async () => {
    const facts = await factsOf({
      "m.go": `package m
        import "gorm.io/gorm"
        type Pet struct { ID uint; Name string }
        func Open(db *gorm.DB) {
          db.AutoMigrate(&Pet{})
          db.Exec("${rebuild}; CREATE TABLE notes (pet int REFERENCES pets)")
        }`,
    });
    expect([columnsOf(facts), facts.gaps]).toEqual([{ notes: "pet", pets: "id name" }, []]);
  });
});

describe("other ways to write it", () => {
  const ADD = "ALTER TABLE pets ADD COLUMN born TEXT";
  it.each(
    Object.entries({
      "counted.go": `package m
var steps = []string{"${PETS}", "${ADD}"}
func up(db *sql.DB, from int) { for i := from; i < len(steps); i++ { db.Exec(steps[i]) } }`,
      "sliced.ts": `const steps = [(db) => db.exec("${PETS}"), (db) => db.exec("${ADD}")];
        export function open(db) { steps.slice(db.pragma("user_version")).forEach((step) => step(db)); }`,
      "split.js": `const SQL = "${PETS}; ${ADD};";
        for (const part of SQL.split(/;\\s*/).filter(Boolean)) await client.execute({ sql: part.trim(), args: [] });`,
      "described.js": `const TABLES = { pets: { id: "INTEGER", name: "TEXT", born: "TEXT" } };
        for (const [table, columns] of Object.entries(TABLES))
          db.run(\`CREATE TABLE \${table} (\${Object.entries(columns).map(([name, type]) => \`\${name} \${type}\`).join(", ")})\`);`,
      "tagged.ts": `export async function GET() { await sql\`${PETS}\`; await db.execute(sql.raw("${ADD}")); }`,
      "callbacks.js": `db.serialize(() => db.run("${PETS}", () => db.all("PRAGMA table_info(pets)", (error, rows) => {
          const known = new Set(); rows.forEach((row) => known.add(row.name));
          if (!known.has("born")) db.run("${ADD}");
        })));`,
      "store.py": `
class Store:
    COLUMNS = [("born", "TEXT")]
    def __init__(self, path):
        with sqlite3.connect(path) as conn:
            conn.execute(textwrap.dedent("""${PETS}"""))
            for name, kind in self.COLUMNS:
                self._ensure(conn, name=name, kind=kind)
    def _ensure(self, conn, *, name, kind):
        try:
            conn.execute(f"ALTER TABLE pets ADD COLUMN {name} {kind}")
        except sqlite3.OperationalError:
            pass`,
      "Setup.java": `class Setup {
          private final JdbcTemplate jdbc;
          @PostConstruct void run() { List.of("""\n${PETS}\n""", "${ADD}").forEach(jdbc::execute); }
        }`,
      "Program.cs": `db.Database.ExecuteSqlRaw("IF OBJECT_ID('pets') IS NULL CREATE TABLE [dbo].[pets] (id int, name nvarchar(9))");
        db.Database.ExecuteSqlRaw("IF COL_LENGTH('pets', 'born') IS NULL BEGIN ALTER TABLE [dbo].[pets] ADD born date END");`,
    }),
  )("%s", async (file, text) => {
    expect(await schemaOf({ [file]: text })).toEqual({ pets: "id name born", gaps: [] });
  });

  it("a string that is built in pieces is a gap", async () => {
    const facts = await factsOf({
      "Db.java": `class Db { void open(Statement s) {
        s.execute("${PETS}");
        s.execute(new StringBuilder("ALTER TABLE pets ADD COLUMN ").append(column()).toString());
      } }`,
    });
    expect([columnsOf(facts), gapsOf(facts)]).toEqual([{ pets: "? id name" }, ["sql-unread Db.java:3 pets"]]);
  });

  it("a trigger's body does not end its statement", async () => {
    const { tables, gaps } = await factsOf({
      "db.js": `db.exec("${PETS}; CREATE TRIGGER fill BEFORE INSERT ON pets BEGIN SELECT 1; SELECT 2; END; ${ADD}");`,
    });
    expect([tables.pets.columns.length, tables.pets.insertTrigger, gaps]).toEqual([3, { file: "db.js", line: 1 }, []]);
  });

  it("what a syntax error hides is a gap", async () => {
    const facts = await factsOf({ "db.py": `db.execute("${PETS}")\ndb.execute("${ADD})\n` });
    expect([columnsOf(facts).pets[0], facts.gaps.map(({ place }) => place.file)]).toEqual(["?", ["db.py"]]);
  });
});
