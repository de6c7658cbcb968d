import { PGlite } from "@electric-sql/pglite";
import type { Dialect } from "@x/schema-extract";
import { describe, expect, test } from "vitest";
import { columnLine, columnsOf, factsOf, gapsOf } from "./support/facts.js";

const script = (dialect: Dialect, sql: string) => factsOf({ "s.sql": sql }, { dialect, paths: ["s.sql"] });
const linesOf = async (dialect: Dialect, sql: string) => (await script(dialect, sql)).tables.t.columns.map(columnLine);

test("a project with no schema has no facts, and that is no error", async () => {
  expect(await factsOf({ "a.ts": "export {};" })).toEqual({
    histories: [],
    tables: {},
    views: {},
    collections: {},
    models: [],
    gaps: [],
    diagnostics: [],
  });
});

describe("the values that a column allows are those that PostgreSQL accepts", () => {
  const VALUES = ["a", "b", "c", "d"];
  const LIMITED = [
    "CREATE TABLE t (k text CHECK (k IN ('a', 'b')))",
    "CREATE TABLE t (k varchar(9), CONSTRAINT c CHECK (((k)::text = ANY ((ARRAY['a'::character varying, 'c'::character varying])::text[]))))",
    "CREATE TABLE t (k text CHECK (k = ANY (ARRAY['a'::text, 'd'::text])))",
    "CREATE TABLE t (k text CHECK (k IS NULL OR k = 'a' OR (k = 'd')))",
    "CREATE TABLE t (k text, n int, CHECK (n > 0 AND k IN ('b')))",
    "CREATE TABLE t (k text CHECK (k IN ('a'))); ALTER TABLE t DROP CONSTRAINT t_k_check, ADD CONSTRAINT t_k_check CHECK (k IN ('a', 'c'))",
    "CREATE TABLE t (k text CHECK (k IN ('a', 'b'))); ALTER TABLE t DROP CONSTRAINT IF EXISTS other, ADD CONSTRAINT other CHECK (k IN ('a', 'b', 'c'))",
    "CREATE TABLE u (j text CHECK (j IN ('a'))); ALTER TABLE u RENAME j TO k; ALTER TABLE u RENAME TO t",
    "CREATE TYPE e AS ENUM ('a', 'b'); CREATE TABLE t (k e); ALTER TYPE e ADD VALUE IF NOT EXISTS 'c' AFTER 'a'; ALTER TYPE e RENAME VALUE 'b' TO 'd'",
    `CREATE TYPE "E" AS ENUM ('a', 'b'); CREATE TABLE t (k "public"."E"); CREATE TYPE "E_new" AS ENUM ('b', 'c');
     ALTER TABLE t ALTER k TYPE "E_new" USING k::text::"E_new"; ALTER TYPE "E" RENAME TO "E_old"; ALTER TYPE "E_new" RENAME TO "E"; DROP TYPE "E_old"`,
    "DO $$ BEGIN CREATE TYPE e AS ENUM ('a', 'b'); EXCEPTION WHEN duplicate_object THEN NULL; END $$; CREATE TABLE t (k e CHECK (k IN ('b')))",
  ];
  const FREE = [
    "CREATE TABLE t (k text CHECK (k IN ('a'))); ALTER TABLE t DROP CONSTRAINT t_k_check",
    "CREATE TABLE t (k text, n int, CHECK (k IN ('a') OR n = 1))",
    "CREATE TABLE t (k text CHECK (k IN ('a', NULL)))",
    "CREATE TABLE t (k text CHECK (k NOT IN ('z')))",
    "CREATE TABLE t (k text CHECK (lower(k) IN ('a', 'b', 'c', 'd')))",
    "CREATE TABLE t (k text, n int, CHECK (k IN ('a') AND n > 0)); ALTER TABLE t DROP n",
    "CREATE TYPE e AS ENUM ('a'); CREATE TABLE t (k e); ALTER TABLE t ALTER k TYPE text",
  ];

  test("in every form", async () => {
    const database = new PGlite();
    for (const sql of [...LIMITED, ...FREE]) {
      await database.exec("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
      await database.exec(sql);
      const accepted: string[] = [];
      for (const value of VALUES)
        await database.exec(`INSERT INTO t (k) VALUES ('${value}')`).then(
          () => accepted.push(value),
          () => undefined,
        );
      const [column] = (await script("postgres", sql)).tables.t.columns;
      expect(column.allowed?.values.toSorted() ?? VALUES, sql).toEqual(accepted);
      expect(column.allowed === undefined, sql).toBe(FREE.includes(sql));
    }
    await database.close();
  });
});

test("inherited and computed columns go when PostgreSQL drops them", async () => {
  const FAMILY = "CREATE TABLE p (id int, x int); CREATE TABLE q (x int);";
  const database = new PGlite();
  for (const sql of [
    `${FAMILY} CREATE TABLE t () INHERITS (p); ALTER TABLE p DROP x`,
    `${FAMILY} CREATE TABLE t () INHERITS (p, q); ALTER TABLE p DROP x`,
    `${FAMILY} CREATE TABLE t () INHERITS (p, q); ALTER TABLE p DROP x; ALTER TABLE q DROP x`,
    `${FAMILY} CREATE TABLE t (x int) INHERITS (p); ALTER TABLE p DROP x`,
    `${FAMILY} CREATE TABLE t () INHERITS (p); ALTER TABLE ONLY p DROP x`,
    `${FAMILY} CREATE TABLE t (id int, x int); ALTER TABLE t INHERIT p; ALTER TABLE p ADD y int, ADD z int; ALTER TABLE p DROP x, DROP y`,
    `${FAMILY} CREATE TABLE t () INHERITS (p); ALTER TABLE t NO INHERIT p; ALTER TABLE t INHERIT p; ALTER TABLE p DROP x`,
    `${FAMILY} CREATE TABLE m () INHERITS (p); CREATE TABLE t () INHERITS (m, p); ALTER TABLE p DROP x`,
    `${FAMILY} CREATE TABLE t (LIKE p); ALTER TABLE p DROP x`,
    "CREATE TABLE p (id int, x int) PARTITION BY RANGE (id); CREATE TABLE t (id int, x int); ALTER TABLE p ATTACH PARTITION t DEFAULT; ALTER TABLE p DROP x",
    "CREATE TABLE t (w int, h int, area int GENERATED ALWAYS AS (w * h) STORED); ALTER TABLE t DROP h CASCADE",
    "CREATE TABLE t (a int); COMMIT; BEGIN; ALTER TABLE t ADD b int; ROLLBACK; BEGIN; ALTER TABLE t ADD c int; SAVEPOINT s; ALTER TABLE t ADD d int; ROLLBACK TO s; COMMIT",
  ]) {
    await database.exec("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
    await database.exec(sql);
    const { fields } = await database.query("SELECT * FROM t");
    expect(columnsOf(await script("postgres", sql)).t, sql).toBe(fields.map(({ name }) => name).join(" "));
  }
  await database.close();
});

test.each([
  [
    "postgres",
    `CREATE TABLE t (a serial, b bigint GENERATED BY DEFAULT AS IDENTITY, c timestamptz DEFAULT now() NOT NULL, d text DEFAULT NULL,
       e int GENERATED ALWAYS AS (a + 1) STORED, f uuid REFERENCES t ON DELETE SET DEFAULT NOT NULL, g text[] DEFAULT '{}', h jsonb);
     ALTER TABLE t ALTER g DROP DEFAULT, ALTER h SET DEFAULT '{}'::jsonb`,
    [
      "a integer identity",
      "b integer identity",
      "c temporal =now()",
      "d text",
      "e integer computed",
      "f uuid",
      "g array",
      "h json ='{}'::jsonb",
    ],
  ],
  [
    "mysql",
    `CREATE TABLE t (a int AUTO_INCREMENT, b ENUM('X','y') DEFAULT 'X', c tinyint(1), d text CHECK (d IN ('p')), e text, CONSTRAINT e1 CHECK (e IN ('q')) NOT ENFORCED);
     ALTER TABLE t MODIFY b ENUM('X','y','it''s'), DROP CHECK t_chk_1, ADD CHECK (d IN ('p', 'r'))`,
    ["a integer identity", "b enum (X,y,it's)", "c boolean", "d text (p,r)", "e text"],
  ],
  [
    "sqlite",
    "CREATE TABLE t (a INTEGER PRIMARY KEY, b INTEGER DEFAULT -1 CHECK (b IN (-1, 0)), like TEXT DEFAULT (datetime('now')))",
    ["a integer identity", "b integer =-1 (-1,0)", "like text =(datetime('now'))"],
  ],
  [
    "mssql",
    `CREATE TABLE t (a int IDENTITY(1,1), b int CONSTRAINT df DEFAULT 0, c int, d AS (b + c), e varchar(9) CHECK (e IN ('x')))
     ALTER TABLE t DROP CONSTRAINT df ALTER TABLE t ADD CONSTRAINT dc DEFAULT 1 FOR c ALTER TABLE t DROP CONSTRAINT CK__t__e__1A2B`,
    ["a integer identity", "b integer", "c integer =1", "d computed", "e text"],
  ],
] as const)("%s columns keep what fills and limits them", async (dialect, sql, expected) => {
  expect(await linesOf(dialect, sql)).toEqual(expected);
});

test("a change to an enum that cannot be followed leaves its values unknown", async () => {
  const start = "CREATE TYPE e AS ENUM ('a'); CREATE TABLE t (k e);";
  for (const change of [
    "DO $$ DECLARE v text; BEGIN FOR v IN SELECT n FROM u LOOP EXECUTE format('ALTER TYPE e ADD VALUE %L', v); END LOOP; END $$",
    "UPDATE pg_enum SET enumlabel = 'b'",
  ])
    expect(await linesOf("postgres", start + change)).toEqual(["k enum"]);
});

test("a table knows of the triggers that run before an INSERT", async () => {
  const { tables } = await script(
    "postgres",
    `CREATE TABLE a (id int); CREATE TABLE b (id int); CREATE TABLE c (id int);
     CREATE TRIGGER fill BEFORE UPDATE OR INSERT ON a FOR EACH ROW EXECUTE FUNCTION f();
     CREATE TRIGGER fill AFTER INSERT ON b FOR EACH ROW EXECUTE FUNCTION f();
     CREATE TRIGGER fill BEFORE INSERT ON c FOR EACH ROW EXECUTE FUNCTION f(); DROP TRIGGER IF EXISTS fill ON c`,
  );
  expect(Object.values(tables).map(({ insertTrigger }) => insertTrigger?.line)).toEqual([2, undefined, undefined]);
});

test("a history lists its functions, with the parameters that a caller gives", async () => {
  const body = "RETURNS int LANGUAGE sql AS $$ SELECT 1 $$;";
  const { histories } = await script(
    "postgres",
    `CREATE TABLE t (id int);
     CREATE FUNCTION public.near(Lat double precision, "maxKm" int DEFAULT 5, OUT n int) ${body}
     CREATE FUNCTION near(double precision) ${body}
     CREATE FUNCTION old(a int4, b varchar(9)) ${body} CREATE OR REPLACE FUNCTION old(a integer, b character varying = '') ${body}
     ALTER FUNCTION old(int, varchar) RENAME TO renamed;
     CREATE FUNCTION private.gone(a int) ${body} CREATE FUNCTION private.gone() ${body} DROP FUNCTION IF EXISTS private.gone(integer)`,
  );
  expect(
    histories[0].functions.map(
      ({ name, parameters }) => `${name}(${parameters.map((p) => (p.name ?? "$") + (p.optional ? "?" : "")).join()})`,
    ),
  ).toEqual(["near(lat,maxKm?)", "near($)", "renamed(a,b?)", "private.gone()"]);
});

test("a gap says what it puts in doubt", async () => {
  const facts = await factsOf({
    "migrations/1.sql":
      "CREATE TABLE a (id int); CREATE TABLE b (id int);\nALTER TABLE bills ENABLE ROW LEVEL SECURITY;",
    "migrations/2.sql": "ALTER TABLE a FROBNICATE;",
    "migrations/3.sql": "COMMENT ON TABLE b IS 'a reader's loan';\nALTER TABLE b DROP id;",
    "database/migrations/2024_01_a.php": "<?php use Illuminate\\Database\\Migrations\\Migration;",
    "database/migrations/tenant/2024_02_b.php": "<?php use Illuminate\\Database\\Migrations\\Migration;",
  });
  expect(gapsOf(facts)).toEqual([
    "stack-unread database/migrations/2024_01_a.php:1 tables",
    "sql-unread migrations/2.sql:1 a",
    "sql-unread migrations/3.sql:1 tables",
    "table-external migrations/1.sql:2 bills",
  ]);
  expect(facts.gaps[0].reason).toBe("the Laravel migrations in database/migrations are not read");
});

test.each([
  [
    "Knex",
    "migrations/1_a.js",
    `exports.up = (knex) => knex.schema.createTable("t", (t) => { t.increments(); t.enu("a", ["x", "y"]).defaultTo("x");
       t.enu("b", ["p"], { useNative: true, enumName: "kind" }); t.timestamp("c").defaultTo(knex.fn.now()); });`,
    ["id integer identity", "a text ='x' (x,y)", "b enum (p)", "c temporal =…"],
  ],
  [
    "TypeORM",
    "migrations/1-a.ts",
    `class A1 { up(queryRunner) { queryRunner.createTable(new Table({ name: "t", columns: [
       { name: "id", type: "int", isGenerated: true }, { name: "a", type: "timestamp", default: "now()" }] })); } }`,
    ["id integer identity", "a temporal =now()"],
  ],
  [
    "EF Core",
    "Migrations/1_A.cs",
    `class A : Migration { protected override void Up(MigrationBuilder m) { m.CreateTable(name: "t", columns: table => new {
       Id = table.Column<int>(type: "int").Annotation("SqlServer:Identity", "1, 1") }); m.AddColumn<int>(name: "A", table: "t", type: "int", defaultValue: 0); } }`,
    ["Id integer identity", "A integer =0"],
  ],
  [
    "Liquibase",
    "db/changelog.xml",
    `<databaseChangeLog><changeSet id="1"><createTable tableName="t"><column name="id" type="int" autoIncrement="true"/><column name="a" type="text"/>
       </createTable><addDefaultValue tableName="t" columnName="a" defaultValue="x"/></changeSet></databaseChangeLog>`,
    ["id integer identity", "a text ='x'"],
  ],
])("%s's migrations keep what fills and limits a column", async (_, file, text, expected) => {
  expect((await factsOf({ [file]: text })).tables.t.columns.map(columnLine)).toEqual(expected);
});

test.each([
  [
    "Prisma",
    { "schema.prisma": 'enum K {\n A\n B @map("b")\n}\nmodel T {\n id String @id @db.Uuid\n k K?\n n Int[]\n}' },
    ["id uuid required", "k enum optional A,b", "n array optional"],
  ],
  [
    "Drizzle",
    {
      "s.ts": `import { pgTable, pgEnum, text, integer } from "drizzle-orm/pg-core"; const kind = pgEnum("kind", ["a", "b"]);
        export const t = pgTable("t", { k: kind("k").notNull(), s: text("s", { enum: ["x"] }), n: integer("n") });`,
    },
    ["k enum required a,b", "s text optional x", "n integer optional"],
  ],
  [
    "TypeORM",
    {
      "t.ts": `import { Entity, Column } from "typeorm"; enum K { A = "a", B = "b" }
        @Entity() export class T { @Column({ type: "enum", enum: K }) k: K; @Column({ nullable: true }) s?: string; @Column({ transformer: x }) d: Date; }`,
    },
    ["k enum required a,b", "s text optional", "d required"],
  ],
  [
    "JPA",
    {
      "T.java": `@Entity class T { @Id UUID id; @Enumerated(EnumType.STRING) K k; @Convert(converter = C.class) String s; int n; }`,
      "K.java": `enum K { A("x"), B("y"); private final String label; static int made; K(String label) { this.label = label; } }`,
    },
    ["id uuid required", "k text A,B", "s", "n integer required"],
  ],
  [
    "GORM",
    { "t.go": 'package m\ntype T struct { ID uint; S *string `gorm:"not null"`; J string `gorm:"type:jsonb"` }' },
    ["ID integer required", "S text required", "J json"],
  ],
  [
    "EF Core",
    {
      "T.cs":
        "public class Db : DbContext { public DbSet<T> Ts { get; set; } } public class T { public Guid Id { get; set; } public int? N { get; set; } }",
    },
    ["Id uuid required", "N integer"],
  ],
])("%s's members keep their storage, nullability and enum values", async (_, files, expected) => {
  const [{ members }] = (await factsOf(files)).models;
  const nullability = (nullable?: boolean) => nullable !== undefined && (nullable ? "optional" : "required");
  expect(
    members.map(({ name, storage, nullable, enumValues }) =>
      [name, storage, nullability(nullable), enumValues?.join()].filter(Boolean).join(" "),
    ),
  ).toEqual(expected);
});

test.each([
  [
    "Drizzle's casing on a table",
    {
      "s.ts":
        'import { text, snakeCase } from "drizzle-orm/pg-core"; export const t = snakeCase.table("t", { trackingCode: text() });',
    },
    { t: "tracking_code" },
  ],
  [
    "EF Core's snake case, which a digit does not break",
    {
      "T.cs": `public class Db : DbContext { public DbSet<T> Ts { get; set; } void OnConfiguring(B b) { b.UseSnakeCaseNamingConvention(); } }
        public class T { public int Id { get; set; } public string S3Key { get; set; } public string RawHTMLBody { get; set; } }`,
    },
    { ts: "id s3key raw_html_body" },
  ],
  [
    "no setting that is in a comment or a string",
    {
      "s.ts":
        'import { text, pgTable } from "drizzle-orm/pg-core"; export const t = pgTable("t", { trackingCode: text() });',
      "db.ts": `drizzle(pool, { /* casing: "snake_case" */ }); log('casing: "snake_case"');`,
      "u.go":
        'package m\nimport "gorm.io/gorm"\n/*\nschema.NamingStrategy{SingularTable: true}\n*/\ntype User struct { ID uint `gorm:"primaryKey"` }',
    },
    { t: "trackingCode", users: "id" },
  ],
])("names follow %s", async (_, files, tables) => {
  expect(columnsOf(await factsOf(files))).toEqual(tables);
});

describe("an ORM that migrates itself", () => {
  const TYPEORM = {
    "t.ts": 'import { Entity, Column } from "typeorm"; @Entity() export class T { @Column() s: string; }',
  };
  const GORM = { "t.go": 'package m\nimport "gorm.io/gorm"\ntype T struct { gorm.Model }' };
  const JPA = { "T.java": "@Entity class T { @Id int id; }" };
  test.each([
    [
      { ...TYPEORM, "app.ts": "@Module({ imports: [TypeOrmModule.forRoot({\n synchronize: true })] }) class App {}" },
      "synchronize app.ts:2",
    ],
    [{ ...TYPEORM, "db.ts": "new DataSource({ /* synchronize: true */ }); log('synchronize: true');" }, undefined],
    [{ ...TYPEORM, "db.ts": "const dev = { synchronize: true }, live = { synchronize: false };" }, undefined],
    [{ ...GORM, "db.go": "package m\nfunc f() { db.AutoMigrate(&T{}) }" }, "AutoMigrate db.go:2"],
    [{ ...GORM, "db.go": "package m\n// db.AutoMigrate(&T{})" }, undefined],
    [
      { ...JPA, "application.yml": "spring:\n  jpa:\n    hibernate:\n      ddl-auto: ${DDL:update}" },
      "ddl-auto application.yml:4",
    ],
    [{ ...JPA, "application.properties": "# spring.jpa.hibernate.ddl-auto=update" }, undefined],
    [
      {
        ...JPA,
        "application.properties": "spring.jpa.hibernate.ddl-auto=update",
        "application-prod.properties": "spring.jpa.hibernate.ddl-auto=validate",
      },
      undefined,
    ],
  ])("is read from the code and the settings, never from a comment: %#", async (files, expected) => {
    const [{ selfMigration: found }] = (await factsOf(files)).models;
    expect(found && `${found.by} ${found.place.file}:${found.place.line}`).toBe(expected);
  });
});
