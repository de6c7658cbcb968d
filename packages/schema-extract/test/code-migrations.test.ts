import { describe, expect, test } from "vitest";
import { outline, problems, read } from "./support/models.js";

const typeorm = (order: number, body: string, head = "") =>
  `${head} export class M${1700000000000 + order} implements MigrationInterface { async up(runner: QueryRunner) {\n${body}\n} }`;
const knex = (body: string, head = "") => `${head} export async function up(knex) {\n${body}\n}`;
const efCore = (name: string, body: string) =>
  `partial class ${name} : Migration { protected override void Up(MigrationBuilder b) {\n${body}\n} protected override void Down(MigrationBuilder b) { b.DropTable("Users"); } }`;
const USERS = 'await knex.schema.createTable("users", (t) => { t.increments(); t.text("name"); });';

describe("TypeORM", () => {
  test("a column has the line that it is written on, and a run-time schema is the default one", async () => {
    const { tables, histories } = await read({
      "m/a.ts": typeorm(1, 'await runner.query(\n`CREATE TABLE "${schema}"."a" (\n id SERIAL,\n b jsonb)`);'),
    });
    expect(tables.a!.columnDetails.map(({ sourceFile }) => sourceFile)).toEqual(["m/a.ts:4", "m/a.ts:5"]);
    expect(histories).toMatchObject([{ path: "m", tool: "typeorm", dialect: "postgres" }]);
  });

  test("a column's options can be read back, and it can be cloned", async () => {
    const body = `await runner.query("CREATE TABLE a (id int)");
      for (const column of [new TableColumn({ name: "id", type: "int" }), new TableColumn({ name: "b", type: "int" })])
        if (!(await runner.hasColumn("a", column.name))) await runner.addColumn("a", column.clone());`;
    const inventory = await read({ "m/a.ts": typeorm(1, body, 'import { TableColumn } from "typeorm";') });
    expect([outline(inventory.tables), problems(inventory)]).toEqual([{ a: "id b" }, []]);
  });

  test("folders that change each other's tables are one history, and others stay apart", async () => {
    const inventory = await read({
      "core/1.ts": typeorm(1, 'await runner.query("CREATE TABLE a (id int)");'),
      "core/3.ts": typeorm(3, 'await runner.query("ALTER TABLE a RENAME x TO y");'),
      "extra/2.ts": typeorm(2, 'await runner.query("ALTER TABLE a ADD x int");'),
      "logs/1.ts": typeorm(1, 'await runner.query("CREATE TABLE log (id int)");'),
    });
    expect(inventory.histories.map(({ files }) => files)).toEqual([
      ["core/1.ts", "extra/2.ts", "core/3.ts"],
      ["logs/1.ts"],
    ]);
    expect([outline(inventory.tables), problems(inventory)]).toEqual([{ a: "id y", log: "id" }, []]);
  });

  test("SQLite's unique constraint is dropped by the name that TypeORM gave it", async () => {
    const body = `await runner.query('CREATE TABLE media (id integer PRIMARY KEY AUTOINCREMENT, "imdbId" text, CONSTRAINT "UQ_7ff2d11f6a83cb52386eaebe74b" UNIQUE ("imdbId"))');
      await runner.dropUniqueConstraint("media", "UQ_7ff2d11f6a83cb52386eaebe74b");`;
    const inventory = await read({ "m/a.ts": typeorm(1, body) });
    expect([inventory.tables.media!.indexes, problems(inventory)]).toEqual([[], []]);
  });

  test.each([
    ["SQL made at run time", "await runner.query(process.env.SQL);", ""],
    ["a library that is given the runner", "await install(runner);", 'import { install } from "company-kit";'],
  ])("%s leaves the history incomplete", async (_, body, head) => {
    const inventory = await read({ "m/a.ts": typeorm(1, body, head) });
    expect(inventory.histories[0]!.incomplete).toMatchObject({ file: "m/a.ts", line: 2 });
    expect(problems(inventory)).toEqual(["migration-unread m/a.ts:2"]);
  });
});

describe("Knex", () => {
  test("SQL files that a migration reads run in its place", async () => {
    const inventory = await read({
      "migrations/1_a.js": knex(USERS),
      "migrations/2_b.js": knex(
        'await knex.raw(fs.readFileSync(path.join(__dirname, "sql", "pets.sql"), "utf8"));',
        'import fs from "node:fs"; import path from "node:path";',
      ),
      "migrations/sql/pets.sql": "CREATE TABLE pets (owner int REFERENCES users);",
    });
    expect([outline(inventory.tables), inventory.histories.length, problems(inventory)]).toEqual([
      { pets: "owner>users.id", users: "id name" },
      1,
      [],
    ]);
  });

  test("under an unknown condition a change is taken to run, and a drop leaves the table incomplete", async () => {
    const inventory = await read({
      "migrations/1_a.js": knex(`${USERS}
        await knex.schema.table("users", (t) => { if (flag) t.json("extra"); else t.text("extra"); });
        await knex.schema.table("users", (t) => { if (flag) t.dropColumn("name"); });`),
    });
    expect(outline(inventory.tables)).toEqual({ users: "id extra" });
    expect(inventory.tables.users!.incomplete).toMatchObject({ line: 4 });
    expect(problems(inventory)).toEqual([
      "sql-assumed-condition migrations/1_a.js:3",
      "sql-assumed-condition migrations/1_a.js:4",
    ]);
  });

  test("what follows a return under an unknown condition is reported too", async () => {
    const inventory = await read({ "migrations/1_a.js": knex(`if (!process.env.CLOUD) return;\n${USERS}`) });
    expect([outline(inventory.tables), problems(inventory)]).toEqual([
      { users: "id name" },
      ["sql-assumed-condition migrations/1_a.js:3"],
    ]);
  });

  test("a name known only at run time, or an unknown method, marks the table", async () => {
    const inventory = await read({
      "migrations/1_a.js": knex(
        `${USERS}\nawait knex.schema.table("users", (t) => t.text(process.env.COLUMN));\nawait knex.schema.table("users", (t) => t.vector("v"));`,
      ),
    });
    expect(inventory.tables.users!.incomplete).toMatchObject({ line: 3 });
    expect(problems(inventory)).toEqual(["sql-dynamic migrations/1_a.js:3", "migration-unread migrations/1_a.js:4"]);
  });

  test("the knexfile gives the dialect, and Objection's mappers the spelling", async () => {
    const { tables, histories } = await read({
      "knexfile.js": '// knex\nexport default { client: "mysql2", ...knexSnakeCaseMappers() };',
      "migrations/1_a.js": knex(
        'await knex.schema.createTable("userCards", (t) => { t.increments(); t.uuid("card`Key").first(); });',
      ),
    });
    expect([
      histories[0]!.dialect,
      tables.user_cards!.columnDetails.map(({ name, type }) => `${name} ${type}`),
    ]).toEqual(["mysql", ["id int unsigned", "card`key char(36)"]]);
  });

  test("another tool's migrations are not taken for Knex's", async () => {
    const kysely =
      'import { Kysely } from "kysely"; export async function up(db) { await db.schema.createTable("a").execute(); }';
    expect((await read({ "migrations/1_a.ts": kysely })).histories.map(({ tool }) => tool)).toEqual(["kysely"]);
  });
});

describe("EF Core", () => {
  const start = efCore(
    "Start",
    `b.CreateTable(name: "Users", schema: "app", columns: table => new {
        Id = table.Column<int>(type: "int", nullable: false).Annotation("SqlServer:Identity", "1, 1"),
        FullName = table.Column<string>(name: "Full Name", nullable: true),
        BossId = table.Column<int>(type: "int", nullable: true) },
      constraints: table => {
        table.PrimaryKey("PK_Users", x => x.Id);
        table.UniqueConstraint("AK_Users", x => new { x.FullName, x.BossId });
        table.ForeignKey(name: "FK_Boss", column: x => x.BossId, principalSchema: "app", principalTable: "Users", principalColumn: "Id"); });
     b.CreateIndex(name: "IX_Boss", schema: "app", table: "Users", columns: new[] { "BossId", "Id" });`,
  );

  test("replays the builder's operations, up only, in the order of their ids", async () => {
    const change = `b.RenameTable(name: "Users", schema: "app", newName: "People");
      b.RenameColumn("Full Name", "People", "Name");
      b.RenameIndex(name: "IX_Boss", table: "People", newName: "IX_People");
      b.DropUniqueConstraint(name: "AK_Users", table: "People");
      b.AlterColumn<string>(name: "Name", table: "People", type: "nvarchar(80)", nullable: false, oldNullable: true);
      b.AddColumn<int>(name: "Age", table: "People");
      if (b.IsSqlite()) b.DropColumn("Age", "People");
      b.Sql(@"ALTER TABLE [People] ADD [Note] nvarchar(max)");`;
    const inventory = await read({
      "M/20240101000000_Start.cs": start,
      "M/1Renamed.Designer.cs": "not parsed {{{",
      "M/Change.cs": efCore("Change", change),
      "M/Change.Designer.cs": '[Migration("20240202000000_Change")] partial class Change {{{',
    });
    expect(outline(inventory.tables)).toEqual({ People: "Id Name BossId>People.Id Age Note" });
    expect(inventory.tables.People!.indexes).toEqual(["IX_People"]);
    expect(inventory.tables.People!.columnDetails.map(({ type, nullable }) => `${type} ${nullable}`)).toEqual([
      "int false",
      "nvarchar(80) false",
      "int true",
      "null false",
      "nvarchar(max) true",
    ]);
    expect([inventory.histories[0]!.dialect, problems(inventory)]).toEqual(["mssql", []]);
  });

  test("the snapshot gives the dialect, and on SQLite a rebuild may already have made a change", async () => {
    const inventory = await read({
      "M/20240101000000_Start.cs": start,
      "M/20240202000000_Again.cs": efCore(
        "Again",
        'b.DropColumn("Gone", "Users"); b.AddColumn<int>("BossId", "Users");',
      ),
      "M/DbModelSnapshot.cs": 'b.Property<int>("Id").HasColumnType("INTEGER");',
    });
    expect([inventory.histories[0]!.dialect, outline(inventory.tables), problems(inventory)]).toEqual([
      "sqlite",
      { Users: "Id Full Name BossId>Users.Id" },
      [],
    ]);
  });

  test("a script that is an embedded resource is found by its name", async () => {
    const inventory = await read({
      "M/20240101000000_Start.cs": efCore("Start", 'b.Sql(Resources.Read("Scripts.2024_start.sql"));'),
      "Scripts/2024_start.sql": "CREATE TABLE a (id int);",
    });
    expect([outline(inventory.tables), inventory.histories.map(({ tool }) => tool)]).toEqual([{ a: "id" }, ["efcore"]]);
  });
});

test("a syntax error leaves the history incomplete", async () => {
  const inventory = await read({
    "migrations/1_a.js": knex(USERS),
    "migrations/2_b.js": knex('await knex.schema.table("users", (t) => t.text("a") ;;; ='),
  });
  expect(inventory.histories[0]!.incomplete).toMatchObject({ file: "migrations/2_b.js" });
  expect(new Set(inventory.diagnostics.map(({ ruleId }) => ruleId))).toEqual(
    new Set(["syntax-error", "migration-unread"]),
  );
});

describe("SQL that the code does not show", () => {
  const start = efCore("A", 'b.Sql("CREATE TABLE a (x int); CREATE TABLE b (x int)");');

  test("is the one script that the migration names", async () => {
    const inventory = await read({
      "m/1_A.cs": start,
      "m/2_B.cs": `[Script("more.sql")] ${efCore("B", "b.Sql(Scripts.Of(this));")}`,
      "scripts/more.sql": "ALTER TABLE a ADD y int",
    });
    expect([outline(inventory.tables), problems(inventory)]).toEqual([{ a: "x y", b: "x" }, []]);
  });

  test("otherwise puts in doubt the tables that the migration names", async () => {
    const { tables } = await read({
      "m/1_A.cs": start,
      "m/2_B.cs": efCore("C", 'b.Sql(Widen("a"));').replaceAll(/\bb\b/g, "m"),
    });
    expect([tables.a!.incomplete?.file, tables.b!.incomplete]).toEqual(["m/2_B.cs", undefined]);
  });
});

test("EF Core's provider is told by the column types, when a shared model has another's annotations", async () => {
  const { histories } = await read({
    "m/1_A.cs": efCore("A", 'b.Sql("CREATE TABLE a (x int)");'),
    "m/DbModelSnapshot.cs":
      'b.HasColumnType("TEXT"); b.HasColumnType("INTEGER"); b.HasAnnotation("Npgsql:IndexInclude");',
  });
  expect(histories[0]!.dialect).toBe("sqlite");
});
