import { extractSchema } from "@x/schema-extract";
import { describe, expect, test } from "vitest";
import { findings, migrate, outline } from "./support/schema.js";

const CREATE = "CREATE TABLE t (a int);";
const ADD = "ALTER TABLE t ADD b int;";
const DROP = "DROP TABLE t;";
const inFolder = (folder: string, files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
const UP_DOWN = { "9_a.up.sql": CREATE, "9_a.down.sql": DROP, "10_b.up.sql": ADD, "10_b.down.sql": DROP };

test.each<[string, Record<string, string>]>([
  ["flyway", { "V1_9__a.sql": CREATE, "2024/V1.10__b.sql": ADD, "U1.10__b.sql": DROP }],
  [
    "flyway",
    { "V1__old.sql": "CREATE TABLE old (a int);", "V2__a.sql": DROP, "B2__base.sql": CREATE, "R__b.sql": ADD },
  ],
  ["golang-migrate", UP_DOWN],
  ["golang-migrate", { "1_a_up.sql": CREATE, "1_a_down.sql": DROP, "2_scale_down.sql": ADD }],
  ["sqlx", { ...UP_DOWN, "../Cargo.toml": 'sqlx = "0.8"' }],
  ["sqlx", { "1_a.sql": CREATE, "2_b.sql": ADD, "../Cargo.toml": 'sqlx = "0.8"' }],
  [
    "morph",
    {
      ...UP_DOWN,
      "10_b.up.sql": `{{if .mysql}}${DROP}{{else}}${ADD}{{end}}`,
      "../go.mod": "require github.com/mattermost/morph v1",
    },
  ],
  [
    "pop",
    {
      "1_a.up.sql": 'CREATE TABLE {{ index .Options "Namespace" }}.t (a int);',
      "2_b.up.sql": DROP,
      "2_b.postgres.up.sql": ADD,
      "../go.mod": "github.com/gobuffalo/pop/v6",
    },
  ],
  [
    "goose",
    {
      "1_a.sql": `-- +goose Up\n${CREATE}\n-- +goose Down\n${DROP}`,
      "2_b.sql": `-- +goose Down\n${DROP}\n-- +goose up\n${ADD}`,
    },
  ],
  [
    "dbmate",
    { "1_a.sql": `-- migrate:up\n${CREATE}\n-- migrate:down\n${DROP}\n-- migrate:up transaction:false\n${ADD}` },
  ],
  ["sql-migrate", { "1_a.sql": `-- +migrate Up\n${CREATE}${ADD}\n-- +migrate Down\n${DROP}` }],
  [
    "diesel",
    { "2024-01-02-000000_b/up.sql": ADD, "20240101000000_a/up.sql": CREATE, "20240101000000_a/down.sql": DROP },
  ],
  ["prisma", { "10_a/migration.sql": CREATE, "9_b/migration.sql": ADD }],
  [
    "drizzle",
    {
      "0001_a.sql": CREATE,
      "0000_b.sql": ADD,

      "meta/_journal.json": '{"entries":[{"tag":"0001_a"},{"tag":"0000_b"}]}',
    },
  ],
  [
    "liquibase",
    {
      "a.sql": `--liquibase formatted sql\n--changeset me:1\nCREATE TABLE t (a int)\n--rollback ${DROP}\n--changeset me:2 dbms:oracle\n${DROP}\n--changeset me:3\n${ADD}`,
    },
  ],
  [
    "liquibase",
    {
      "z.sql": CREATE,
      "more/a.sql": ADD,
      "undo.sql": DROP,
      "changelog.xml": `<databaseChangeLog><include file="migrations/z.sql"/><!-- <include file="undo.sql"/> -->
      <includeAll relativeToChangelogFile="true" path="more/"/><rollback><sqlFile path="undo.sql"/></rollback></databaseChangeLog>`,
    },
  ],
  ["plain", { "9.sql": CREATE, "10.sql": ADD, "10_rollback.sql": DROP }],
  ["plain", { "alterations.sql": ADD, "tables/t.sql": CREATE }],
])("%s runs up migrations only, in its own order (%#)", async (tool, files) => {
  const inventory = await migrate(inFolder("migrations", files));
  expect(inventory.histories.map((history) => history.tool)).toEqual([tool]);
  expect(outline(inventory)).toEqual({ t: "a b" });
  expect(inventory.diagnostics).toEqual([]);
});

test("Supabase's own tables are external", async () => {
  const { histories, diagnostics } = await migrate({
    "supabase/migrations/20240101_a.sql":
      "CREATE TABLE t (u uuid REFERENCES auth.users); ALTER TABLE storage.objects ENABLE ROW LEVEL SECURITY;",
    "supabase/seed.sql": "INSERT INTO t VALUES (null);",
  });
  expect(histories).toMatchObject([
    { tool: "supabase", dialect: "postgres", externalTables: ["auth.users", "storage.objects"] },
  ]);
  expect(outline(histories[0])).toEqual({ t: "u |  | u>auth.users" });
  expect(diagnostics).toEqual([]);
});

test("a migration in Java leaves the history incomplete, with the tables that it alters", async () => {
  const java = "api/src/main/java/db/migration/V2__More.java";
  const inventory = await migrate({
    "api/src/main/resources/jobs/migration/V1__a.sql": "CREATE TABLE job (a int);",
    "api/src/main/resources/db/migration/V1__a.sql": `${CREATE} CREATE TABLE u (a int);`,
    [java]: 'class V2__More { String sql = "ALTER TABLE u ADD " + name; }',
  });
  expect(outline(inventory)).toEqual({ job: "a", t: "a", u: "? a" });
  expect(inventory.histories[1].incomplete).toBeUndefined();
  expect(inventory.histories[0].incomplete).toEqual({ reason: "it is a class, not SQL", file: java });
  expect(findings(inventory)).toEqual([`migration-unread ${java}`]);
});

test.each(["{", '{"entries":[{"tag":"0000_a"},{"tag":"0001_lost"}]}'])(
  "a broken Drizzle journal is reported: %s",
  async (journal) => {
    const inventory = await migrate({ "db/0000_a.sql": CREATE, "db/meta/_journal.json": journal });
    expect(outline(inventory)).toEqual({ t: "a" });
    expect(findings(inventory)).toEqual(["migration-unread db/meta/_journal.json"]);
  },
);

test("a file that the tool would not run is named", async () => {
  const inventory = await migrate({
    "drizzle/0000_a.sql": CREATE,
    "drizzle/0001_stray.sql": ADD,
    "drizzle/meta/_journal.json": '{"entries":[{"tag":"0000_a"}]}',
    "flyway/V1__a.sql": "CREATE TABLE u (a int);",
    "flyway/V2_one_underscore.sql": "ALTER TABLE u ADD b int;",
  });
  expect(outline(inventory)).toEqual({ t: "? a", u: "? a" });
  expect(findings(inventory)).toEqual([
    "migration-unread drizzle/0001_stray.sql",
    "migration-unread flyway/V2_one_underscore.sql",
  ]);
});

test.each(["{{#if a}}x{{else}}y{{/if}} {{#if b}}x{{else}}y{{/if}}", "{{if a}}x{{else}}y{{endif}}"])(
  "a template kept as data hides no SQL: %s",
  async (mail) => {
    const inventory = await migrate({ "1.sql": `${CREATE} INSERT INTO t VALUES ('${mail}'); ${ADD}` });
    expect([outline(inventory), inventory.diagnostics]).toEqual([{ t: "a b" }, []]);
  },
);

test("placeholders for a schema and a prefix", async () => {
  const files = {
    "V1__a.sql": "CREATE TABLE ${schema}.a (x int); CREATE TABLE ${prefix}bs (x int); CREATE TABLE app.c (x int);",
  };
  const inventory = await migrate(files, { defaultSchema: "app" });
  expect(Object.keys(inventory.tables)).toEqual(["a", "bs", "c"]);
  expect(findings(inventory)).toEqual(["sql-placeholder V1__a.sql"]);
});

describe("in a whole repository", () => {
  const summary = async (files: Record<string, string>) => {
    const inventory = await migrate(files);
    return [
      Object.fromEntries(inventory.histories.map((history) => [history.path, outline(history)])),
      findings(inventory),
    ];
  };

  test("each service and dialect has its own history, and the first wins a clash", async () => {
    const files = {
      "apps/docs/db/migration/common/V1__a.sql": CREATE,
      "apps/docs/db/migration/mysql/V2__b.sql": ADD,
      "apps/docs/db/migration/postgresql/V2__c.sql": "ALTER TABLE t ADD c int;",
      "billing/migrations/1.sql": "CREATE TABLE invoice (id int);",
    };
    expect(await summary(files)).toEqual([
      {
        "apps/docs/db/migration/mysql": { t: "a b" },
        "apps/docs/db/migration/postgresql": { t: "a c" },
        "billing/migrations": { invoice: "id" },
      },
      ["table-clash apps/docs/db/migration/common/V1__a.sql:1"],
    ]);
    expect(outline(await migrate(files))).toEqual({ invoice: "id", t: "a b" });
  });

  test("dumps, seeds, queries and examples are no histories", async () => {
    const other = "CREATE TABLE other (a int);";
    const files = {
      ...inFolder("db/migrations", UP_DOWN),
      "db/schema.sql": CREATE,
      "db/seeds/1.sql": other,
      "sql/get.sql": "SELECT 1;",
      "examples/migrations/1.sql": other,
    };
    expect(await summary(files)).toEqual([{ "db/migrations": { t: "a b" } }, ["migration-skipped db/schema.sql"]]);
  });

  test("a schema under docs is read when there is no other", async () => {
    expect(await summary({ "docs/schema.sql": CREATE })).toEqual([{ "docs/schema.sql": { t: "a" } }, []]);
  });

  test("migrations that only alter start from the schema beside them", async () => {
    expect(await summary({ "db/schema.sql": CREATE, "db/migrations/1.sql": ADD })).toEqual([
      { "db/migrations": { t: "a b" } },
      [],
    ]);
  });

  test("a current dump replaces migrations whose start is lost", async () => {
    const files = {
      "db/latest.sql": `${CREATE} CREATE TABLE u (a int);`,
      "db/migrations/7.sql": "ALTER TABLE t DROP old; CREATE TABLE u (a int);",
    };
    expect(await summary(files)).toEqual([
      { "db/latest.sql": { t: "a", u: "a" } },
      ["migration-skipped db/migrations/7.sql"],
    ]);
  });

  test("ClickHouse tables are known by name only", async () => {
    const inventory = await migrate({
      "ch/1.up.sql": "CREATE TABLE hits ON CLUSTER c (at DateTime) ENGINE = ReplacingMergeTree(at);",
    });
    expect(inventory.histories).toMatchObject([{ externalTables: ["hits"] }]);
    expect([inventory.tables, findings(inventory)]).toEqual([{}, ["migration-unread ch/1.up.sql"]]);
  });

  test("queries alone are no source", async () => {
    await expect(migrate({ "sql/get.sql": "SELECT 1;" })).rejects.toMatchObject({ code: "no-sources" });
  });
});

test("a table that a migration in Go builds anew is in doubt", async () => {
  const inventory = await migrate({
    "m/1_a.sql": "-- +goose Up\nCREATE TABLE a (x int); CREATE TABLE b (x int);",
    "m/2_b.go": "tx.Exec(`CREATE TABLE tmp (x int, y int); DROP TABLE a; ALTER TABLE tmp RENAME TO a`)",
  });
  expect(outline(inventory)).toEqual({ a: "? x", b: "x" });
});

test("migrations of a tool that is not read are named, and put in doubt the tables that they mention", async () => {
  const versions = { "alembic/versions/1a_add.py": 'down_revision = None\ndef upgrade():\n  op.add_column("a", y)' };
  await expect(migrate(versions)).rejects.toThrow(
    "found no migrations in . (the Alembic migrations in alembic/versions are not read)",
  );
  const inventory = await migrate({ ...versions, "init.sql": "CREATE TABLE a (x int); CREATE TABLE b (x int);" });
  expect(outline(inventory)).toEqual({ a: "? x", b: "x" });
  expect(inventory.histories[0]!.incomplete).toMatchObject({ file: "alembic/versions/1a_add.py" });
  expect(inventory.diagnostics.map(({ ruleId }) => ruleId)).toEqual(["migration-unread"]);
});

test("numbered scripts go on from the schema beside them, in a folder of any name", async () => {
  const inventory = await migrate({
    "db/schema.sql": "CREATE TABLE a (x int); CREATE TABLE b (x int);",
    "db/002_widen.sql": "ALTER TABLE a ADD y int;",
  });
  expect([outline(inventory), inventory.diagnostics]).toEqual([{ a: "x y", b: "x" }, []]);
});

test("timestamps of different lengths run in the order of time", async () => {
  const { tables, diagnostics } = await extractSchema({
    files: {
      "migrations/20250101120000_create.sql": "CREATE TABLE a (id int);",
      "migrations/202502011200_add.sql": "ALTER TABLE a ADD note text;",
    },
  });
  expect([tables.a?.columns, diagnostics]).toEqual([["id", "note"], []]);
});
