import { extractSchema, toMermaid } from "@x/schema-extract";
import { describe, expect, test } from "vitest";
import { columnsOf, factsOf, gapsOf } from "./support/facts.js";

const outcome = async (files: Record<string, string>) => {
  const facts = await factsOf(files);
  return { ...columnsOf(facts), gaps: gapsOf(facts) };
};
const add = (column: string) => `ALTER TABLE t ADD COLUMN ${column} int;`;
const CREATE = "CREATE TABLE t (a int);";

describe("a script that is not all SQL", () => {
  const after = (text: string, more = {}) =>
    outcome({ "migrations/1_a.sql": CREATE, "migrations/2_b.sql": text, ...more });
  test.each([
    ["a Markdown fence", `\`\`\`sql\n${add("b")}\n\`\`\``, "? a", "sql-unread"],
    [
      "a Git LFS pointer",
      "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n",
      "? a",
      "migration-unread",
    ],
    ["a zero-width space", `\u200b${add("b")}`, "? a", "sql-unread"],
    ["merge markers", `<<<<<<< HEAD\n${add("b")}\n=======\n${add("c")}\n>>>>>>> main\n`, "? a b c", "sql-unread"],
    ["colour codes", `\u001b[32m${add("b")}\u001b[0m`, "? a", "sql-unread"],
    ["an include that is missing", "\\ir parts/gone.psql\n", "? a", "migration-unread"],
  ])("with %s is a gap, and its tables are incomplete", async (_, text, t, kind) => {
    const { gaps, ...tables } = await after(text);
    expect([tables, [...new Set(gaps.map((gap) => gap.replace(/:.*/, "")))]]).toEqual([
      { t },
      [`${kind} migrations/2_b.sql`],
    ]);
  });

  test("runs what it includes, once and in its place", async () => {
    const text = `\\ir parts/b.psql\nALTER TABLE t RENAME b TO c;\n/*\n\\ir parts/b.psql\n*/`;
    expect(await after(text, { "migrations/parts/b.psql": add("b") })).toEqual({ t: "a c", gaps: [] });
  });
});

test("a name that ends in rollback is a down file only beside another of its number", async () => {
  const files = {
    "1_a.sql": CREATE,
    "2_add_auto_rollback.sql": add("b"),
    "3_c.sql": add("c"),
    "3_c_rollback.sql": "ALTER TABLE t DROP c;",
  };
  const inFolder = Object.fromEntries(
    Object.entries(files).map(([name, text]) => [`supabase/migrations/${name}`, text]),
  );
  expect(await outcome(inFolder)).toEqual({ t: "a b c", gaps: [] });
});

test("the rows of an INSERT hide nothing that follows them", async () => {
  const rows = `INSERT INTO t VALUES ${"(1, f(2)),".repeat(1000)}(1)`;
  expect(
    await outcome({ "schema.sql": `${CREATE} ${rows}; ${rows}; ${rows}\n${add("b")} ${rows}; ${add("c")}` }),
  ).toEqual({ t: "a b c", gaps: [] });
});

test("Mermaid keeps names in any script, and tells apart those that it must change", async () => {
  const inventory = await extractSchema({
    files: { "s.sql": 'CREATE TABLE "注文" ("名前" text, "住所" text, "a b" int, "a-b" int)' },
  });
  expect(toMermaid(inventory).split("\n").slice(2, -2)).toEqual([
    "    text 名前",
    "    text 住所",
    '    int a_b "a b"',
    '    int a_b_2 "a-b"',
  ]);
});

describe("Flyway", () => {
  const project = (settings: string, files: Record<string, string>) =>
    outcome({
      "src/main/resources/application.properties": settings.replace(/^(?=.)/gm, "spring.flyway."),
      ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`src/main/resources/db/${name}`, text])),
    });
  const FIRST = { "migration/V1__a.sql": CREATE };
  test.each([
    [
      "locations",
      "locations=classpath:db/x, classpath:db/y",
      { "x/V1__a.sql": CREATE, "y/V2__b.sql": add("b"), "x/V3__c.sql": "ALTER TABLE t RENAME b TO c;" },
      "a c",
    ],
    [
      "a vendor's folder",
      "locations=classpath:db/migration,classpath:db/{vendor}",
      { ...FIRST, "mysql/V2__b.sql": add("b") },
      "a b",
    ],
    [
      "callbacks",
      "",
      { ...FIRST, "migration/afterMigrate__b.sql": add("b"), "migration/afterUndo.sql": add("c") },
      "a b",
    ],
    ["skipped callbacks", "skip-default-callbacks=true", { ...FIRST, "migration/afterMigrate.sql": add("b") }, "a"],
    ["a target", "target=1.0", { ...FIRST, "migration/V2__b.sql": add("b") }, "a"],
    [
      "naming",
      "sql-migration-prefix=M\nsql-migration-separator=-\nsql-migration-suffixes=.pg",
      { "migration/M9-a.pg": CREATE, "migration/M10-b.pg": add("b") },
      "a b",
    ],
    [
      "placeholders",
      "placeholders.name=b\nplaceholder-prefix=#[\nplaceholder-suffix=]",
      { ...FIRST, "migration/V2__b.sql": add("#[name]") },
      "a b",
    ],
    [
      "a default schema",
      "schemas=shop,other",
      { ...FIRST, "migration/V2__b.sql": "ALTER TABLE shop.t ADD b int;" },
      "a b",
    ],
  ])("follows %s", async (_, settings, files, t) => {
    expect(await project(settings, files)).toEqual({ t, gaps: [] });
  });

  test("what it does not follow is a gap", async () => {
    expect(await project("cherry-pick=1", FIRST)).toEqual({
      t: "? a",
      gaps: ["migration-unread src/main/resources/application.properties:1 tables"],
    });
    expect(
      await project("", {
        ...FIRST,
        "migration/V2__b.sql": add("b"),
        "migration/V2__b.sql.conf": "shouldExecute=${env}==dev",
      }),
    ).toEqual({
      t: "? a b",
      gaps: ["migration-unread src/main/resources/db/migration/V2__b.sql:1 tables"],
    });
  });
});

describe("Liquibase", () => {
  const set = (sql: string, attributes = "", more = "") =>
    `<changeSet id="x" ${attributes}><sql>${sql}</sql>${more}</changeSet>`;
  const changelog = (body: string, files = {}) =>
    outcome({ "db/changelog.xml": `<databaseChangeLog>${set(CREATE)}\n${body}</databaseChangeLog>`, ...files });
  const formatted = (lines: string) => ({ "db/f.sql": `--liquibase formatted sql\n${lines}` });
  const INCLUDE = '<include file="f.sql"/>';
  const FOLDER = { "db/c/1.up.sql": add("b"), "db/c/2.wipe.sql": add("c"), "db/c/deep/3.up.sql": add("d") };
  test.each([
    ["ignore on a change set", set(add("b"), 'ignore="true"'), {}, "a"],
    ["ignore on an include", '<includeAll path="c" ignore="true"/>', FOLDER, "a"],
    ["endsWithFilter", '<includeAll path="c" endsWithFilter=".up.sql"/>', FOLDER, "a b d"],
    ["maxDepth", '<includeAll path="c" maxDepth="1"/>', FOLDER, "a b c"],
    ["minDepth", '<includeAll path="c" minDepth="2"/>', FOLDER, "a d"],
    ["errorIfMissing", '<include file="gone.xml" errorIfMissing="false"/>', {}, "a"],
    ["runOrder", set(add("b"), 'runOrder="last"') + set(add("c")), {}, "a c b"],
    [
      "modifyChangeSets",
      `<modifyChangeSets runWith="psql">${INCLUDE}</modifyChangeSets>`,
      { "db/f.sql": add("b") },
      "a b",
    ],
    [
      "a file of properties",
      `<property file="p.properties"/>${set(add("${name}"))}`,
      { "db/p.properties": "name=b" },
      "a b",
    ],
    [
      "ignoreLines",
      INCLUDE,
      formatted(
        `--changeset me:1\n--ignoreLines:start\n${add("b")}\n--ignoreLines:end\n--ignoreLines:1\n${add("c")}\n${add("d")}`,
      ),
      "a d",
    ],
    [
      "a precondition in SQL",
      INCLUDE,
      formatted(
        `--changeset me:1\n--preconditions onFail:MARK_RAN\n--precondition-table-exists table:old\n${add("b")}\n--changeset me:2\n${add("c")}`,
      ),
      "a c",
    ],
    [
      "ignore and properties in SQL",
      INCLUDE,
      formatted(
        `--property name:n value:c\n--changeset me:1 ignore:true\n${add("b")}\n--changeset me:2\n${add("${n}")}`,
      ),
      "a c",
    ],
    [
      "a context that the settings may leave out",
      set("ALTER TABLE t DROP COLUMN a", 'context="test"'),
      { "application.properties": "spring.liquibase.contexts=live" },
      "? ",
    ],
  ])("follows %s", async (_, body, files, t) => {
    expect(await changelog(body, files)).toEqual({ t, gaps: [] });
  });

  test.each([
    ['<includeAll path="c" resourceComparator="my.Order"/>', "? a b c d"],
    [set(add("b"), "", '<modifySql><replace replace="b" with="c"/></modifySql>'), "? a b"],
  ])("%s is a gap", async (body, t) => {
    expect(await changelog(body, t.endsWith("d") ? FOLDER : {})).toEqual({
      t,
      gaps: ["migration-unread db/changelog.xml:2 tables"],
    });
  });
});
