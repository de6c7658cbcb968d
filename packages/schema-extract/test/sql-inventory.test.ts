import { extractSchema } from "@x/schema-extract";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { tempProject } from "#testing";
import { findings, migrate, outline, run } from "./support/schema.js";

test("a table carries its types, keys, places and past", async () => {
  const inventory = await migrate({
    "1.sql": "\nCREATE TABLE member (\n  id BIGSERIAL PRIMARY KEY,\n  mail VARCHAR (80) NOT NULL,\n  fax text\n);",
    "2.sql": "CREATE TABLE other (id int); CREATE VIEW mails AS SELECT mail FROM member;",
    "3.sql":
      "ALTER TABLE member RENAME mail TO email;\nALTER TABLE member DROP fax,\n  ADD seen timestamp(3) WITH TIME ZONE;",
    "4.sql":
      "ALTER TABLE member RENAME TO person; DROP TABLE other;\nCREATE UNIQUE INDEX ON person (lower(email), id);",
  });
  expect(inventory.tables).toEqual({
    person: {
      columns: ["id", "email", "seen"],
      indexes: ["person_lower_id_idx"],
      foreignKeys: [],
      sourceFile: "1.sql",
      line: 2,
      columnDetails: [
        { name: "id", type: "bigserial", nullable: false, primaryKey: true, sourceFile: "1.sql:3" },
        { name: "email", type: "varchar(80)", nullable: false, primaryKey: false, sourceFile: "3.sql:1" },
        { name: "seen", type: "timestamp(3) with time zone", nullable: true, primaryKey: false, sourceFile: "3.sql:3" },
      ],
      indexDetails: [
        { name: "person_lower_id_idx", columns: ["lower(email)", "id"], unique: true, sourceFile: "4.sql:2" },
      ],
      changedIn: ["1.sql", "3.sql", "4.sql"],
      formerColumns: [
        { name: "mail", renamedTo: "email", sourceFile: "3.sql:1" },
        { name: "fax", sourceFile: "3.sql:2" },
      ],
    },
  });
  expect(inventory.views).toEqual({ mails: { columns: ["mail"], materialized: false, sourceFile: "2.sql", line: 1 } });
  expect(inventory.histories[0].formerTables).toEqual([
    { name: "member", renamedTo: "person", sourceFile: "4.sql:1" },
    { name: "other", sourceFile: "4.sql:1" },
  ]);
});

test("a rebuilt table remembers the columns that it lost", async () => {
  const { tables } = await migrate({
    "1.sql": "CREATE TABLE t (a int, b int);",
    "2.sql": "CREATE TABLE new_t (a int);\nDROP TABLE t;\nALTER TABLE new_t RENAME TO t;",
  });
  expect(tables.t).toMatchObject({
    changedIn: ["1.sql", "2.sql"],
    formerColumns: [{ name: "b", sourceFile: "2.sql:2" }],
  });
});

test("names that objects have are only names", async () => {
  const { tables } = await migrate({
    "1.sql": "CREATE TABLE __proto__ (constructor int); CREATE TABLE constructor (a int);",
  });
  expect(Object.entries(outline({ tables }))).toEqual([
    ["__proto__", "constructor"],
    ["constructor", "a"],
  ]);
});

describe("what cannot be followed is said", () => {
  const TABLES = "CREATE TABLE t (a int); CREATE TABLE log_1 (a int);\n";
  const dynamic = (sql: string) => `DO $$ DECLARE x text := pick(); BEGIN EXECUTE ${sql}; END $$;`;

  test.each<[string, string, Record<string, string>, string, boolean]>([
    ["an unknown action", "ALTER TABLE t FROB a, ADD b int;", { t: "? a b" }, "sql-not-understood", false],
    ["a misspelt verb", "CRATE TABLE u (a int);", {}, "sql-not-understood", true],
    ["a misspelt object", "CREATE TABEL u (a int);", {}, "sql-not-understood", true],
    ["a column with no type", "CREATE TABLE u (a, b int);", { u: "? b" }, "sql-not-understood", false],
    ["a copy of an unknown table", "CREATE TABLE u AS SELECT * FROM far;", { u: "? " }, "sql-not-understood", false],
    ["a column chosen at run time", dynamic("'ALTER TABLE t ADD ' || x || ' int'"), { t: "? a" }, "sql-dynamic", false],
    [
      "a table chosen at run time",
      dynamic("format('ALTER TABLE log_%s ADD b int', x)"),
      { log_1: "? a" },
      "sql-dynamic",
      false,
    ],
    ["a table renamed at run time", dynamic("format('ALTER TABLE %I RENAME TO %I', x, x)"), {}, "sql-dynamic", true],
    ["a table named at run time", dynamic("format('CREATE TABLE %I (a int)', x)"), {}, "sql-dynamic", true],
    [
      "a condition on data",
      "DO $$ BEGIN IF EXISTS (SELECT FROM t) THEN ALTER TABLE t ADD b int; END IF; END $$;",
      { t: "a b" },
      "sql-assumed-condition",
      false,
    ],
    ["a column added twice", "ALTER TABLE t ADD a int;", {}, "sql-conflict", false],
    ["a table made elsewhere", "ALTER TABLE far ADD a int;", {}, "external-table", false],
    ["an open string", "SELECT 'oops; ALTER TABLE t ADD b int;", { t: "? a" }, "sql-unterminated", true],
    ["an open comment", "/* oops", {}, "sql-unterminated", true],
    ["an open parenthesis", "CREATE TABLE u (a int", { u: "? a" }, "sql-unterminated", true],
  ])("%s", async (_, sql, changed, ruleId, isHistoryIncomplete) => {
    const inventory = await migrate({ "1.sql": TABLES + sql });
    expect(outline(inventory)).toEqual({ t: "a", log_1: "a", ...changed });
    expect(findings(inventory)).toEqual([`${ruleId} 1.sql:2`]);
    expect(inventory.histories[0].incomplete !== undefined).toBe(isHistoryIncomplete);
  });

  test("a statement built at run time puts in doubt the tables that its file names", async () => {
    const inventory = await migrate({ "1.sql": TABLES, "2.sql": '{{ addColumnIfNeeded "t" "b" }}' });
    expect([outline(inventory), findings(inventory)]).toEqual([{ t: "? a", log_1: "a" }, ["sql-dynamic 2.sql:1"]]);
  });

  test("dynamic SQL that cannot change a table is no finding", async () => {
    const sql =
      TABLES +
      dynamic("format('ALTER TABLE %I ENABLE ROW LEVEL SECURITY', x)") +
      dynamic("format('ALTER TABLE t ATTACH PARTITION %I DEFAULT', x)");
    expect(await run("postgres", sql)).toEqual({ t: "a", log_1: "a", findings: [] });
  });

  test("endless recursion ends", async () => {
    const sql = "CREATE TABLE t (a int); CREATE PROCEDURE p() BEGIN CALL p(); CALL p(); CALL p(); END; CALL p();";
    expect(await run("mysql", sql)).toEqual({ t: "? a", findings: ["sql-dynamic s.sql:1"] });
  });

  test("a binary migration, and a name in another encoding, are reported", async () => {
    const root = tempProject({
      "m/1.sql": Buffer.from("\ufeffCREATE TABLE café (a int);\r\n", "utf16le"),
      "m/2.sql": Buffer.from([0, 0, 0, 1, 2]),
      "m/3.sql": Buffer.from('-- \xe9\nCREATE TABLE t ("ann\xe9e" int);', "latin1"),
    });
    const inventory = await extractSchema({ root });
    expect(outline(inventory)).toEqual({ café: "? a", t: "ann\ufffde" });
    expect(findings(inventory)).toEqual(["migration-unread m/2.sql:1", "name-not-utf8 m/3.sql:2"]);
  });
});

test("any run of SQL words gives an inventory, in every dialect", async () => {
  const words =
    `CREATE TABLE|ALTER TABLE t|DROP|ADD|t|a|int|(|)|,|;|.|BEGIN|END|IF|THEN|ELSE|CASE|WHEN|DO $$|$$|'|SELECT|FROM|INTO|AS|*|EXEC|EXECUTE|CALL
    |SET|@x|=|RENAME|TO|INDEX|ON|VIEW|WITH|FOR|IN|LOOP|PROCEDURE|DECLARE|PRIMARY KEY|REFERENCES|LIKE|INHERITS|INHERIT t|ATTACH PARTITION t|<|:|[|]|{{if .x}}|\nGO\n`.split(
      "|",
    );
  const dialects = fc.constantFrom("postgres", "mysql", "sqlite", "mssql" as const);
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.constantFrom(...words), { maxLength: 14, size: "max" }),
      dialects,
      async (picked, dialect) => {
        const files = { "1.sql": "CREATE TABLE kept (a int); CREATE TABLE t (a int);", "2.sql": picked.join(" ") };
        expect((await migrate(files, { dialect })).tables.kept.columns).toEqual(["a"]);
      },
    ),
    { seed: 7, numRuns: 1500 },
  );
});

test("an aborted run rejects, and a bad option is named", async () => {
  const files = { "1.sql": "CREATE TABLE t (a int);", "2.sql": "" };
  const controller = new AbortController();
  await expect(
    migrate(files, { signal: controller.signal, onProgress: () => controller.abort(new Error("stop")) }),
  ).rejects.toThrow("stop");
  await expect(migrate(files, { dialect: "oracle" as never })).rejects.toMatchObject({ code: "invalid-option" });
});
