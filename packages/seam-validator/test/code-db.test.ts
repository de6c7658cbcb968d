import { validateCode } from "@x/seam-validator";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { codeFindings } from "./code-project.js";
import { PETS, twins } from "./database-project.js";
import { SHOP } from "./project.js";

const BASE = Object.fromEntries(
  ["db/1_init.sql", "db/2_sessions.sql", "src/order.entity.ts"].map((file) => [file, SHOP[file]]),
);
const check = async (files: Record<string, string>) =>
  codeFindings(await validateCode({ files: { ...BASE, ...files } }));
const query = async (sql: string) =>
  (await check({ "src/q.ts": `db.query(\`${sql}\`)` })).map((finding) => finding.replace(/ @.*/, ""));
const entity = (body: string) => `import { Column, Entity } from "typeorm";\n${body}`;

describe("models", () => {
  test("that match pass", async () => {
    expect(await validateCode({ files: BASE })).toMatchObject({
      status: "passed",
      summary: { seams: ["db→backend"], models: 2 },
      layers: { db: ["db"] },
    });
  });

  test("a column that no migration creates blocks, and the nearest is named", async () => {
    const { blockers } = await validateCode({
      files: { ...BASE, "src/s.ts": entity('@Entity("user_sessions") class S {\n@Column() expiresAt: Date }') },
    });
    expect(blockers).toEqual([
      {
        check: "column-missing",
        rule: "column-missing",
        hint: "Add the column in a migration, or correct the name.",
        subject: "user_sessions.expiresAt",
        message:
          "`S.expiresAt` maps column `expiresAt` in table `user_sessions`, but no migration creates it; the nearest is `expires_at`.",
        location: "src/s.ts:3",
        dbArtifact: "db/2_sessions.sql:5",
        suggestion: "expires_at",
      },
    ]);
  });

  test("a table that no migration creates blocks, unless the ORM may create it", async () => {
    const model = { "src/r.ts": entity('@Entity("refunds") class R { @Column() id: number }') };
    expect(await check(model)).toEqual(["!table-missing refunds @src/r.ts:2"]);
    expect(await check({ ...model, "src/db.ts": "new DataSource({ synchronize: true })" })).toEqual([
      "unverifiable refunds @src/r.ts:2",
    ]);
  });

  test("an ORM that changes the schema only in development is no excuse", async () => {
    const files = {
      "src/r.ts": entity('@Entity("refunds") class R { @Column() id: number }'),
      "src/db.ts": "const dev = {\n  synchronize: true,\n};\nconst live = {\n  synchronize: false,\n};",
    };
    expect(await check(files)).toEqual(["!table-missing refunds @src/r.ts:2"]);
  });

  test("a history that alters another's table excuses only the columns that it names", async () => {
    const files = {
      "addon/migrations/1.up.sql": "ALTER TABLE t ADD a int;",
      "core/migrations/1.up.sql": "CREATE TABLE t (id int);",
      "t.ts": entity('@Entity("t") class T { @Column() a: number; @Column() b: number }'),
    };
    expect(codeFindings(await validateCode({ files }))).toEqual([
      "!column-missing t.b @t.ts:2",
      "unverifiable table-external @addon/migrations/1.up.sql:1 [t.a]",
    ]);
  });

  test("a plain script does not settle a table that a history takes from elsewhere", async () => {
    const files = {
      "migrations/1.up.sql": "ALTER TABLE t ADD a int;",
      "old_migrations/patch1.sql": "CREATE TABLE t (id int);",
      "t.ts": entity('@Entity("t") class T { @Column() b: number }'),
    };
    expect(codeFindings(await validateCode({ files }))).toEqual([
      "unverifiable table-external @migrations/1.up.sql:1 [t.b]",
    ]);
  });

  test("a table that the migrations use but do not create gets one warning", async () => {
    const files = {
      "migrations/1.up.sql": "CREATE TABLE u (t int REFERENCES t);",
      "t.ts": entity('@Entity("t") class T { @Column() a: number; @Column() b: number }'),
    };
    expect((await validateCode({ files })).warnings.map(({ message }) => message)).toEqual([
      "A table is made outside the migrations: the migrations use `t` but do not create it. These were not found, and may be there: t.",
    ]);
  });

  test("when the migrations start from a schema made elsewhere, a table that they lack does not block", async () => {
    const files = {
      "migrations/1.up.sql": "ALTER TABLE t ADD a int;",
      "t.ts": entity('@Entity("t") class T { @Column() a: number }\n@Entity("u") class U { @Column() a: number }'),
    };
    expect(codeFindings(await validateCode({ files }))).toEqual([
      "unverifiable table-external @migrations/1.up.sql:1 [t, u]",
    ]);
  });

  test("with no migration tool, a column that a loose patch adds does not block", async () => {
    const files = {
      "db/schema.sql": "CREATE TABLE t (id int);",
      "ops/patch.sql": "ALTER TABLE t ADD a int;",
      "t.ts": entity('@Entity("t") class T { @Column() a: number; @Column() b: number }'),
    };
    expect(codeFindings(await validateCode({ files }))).toEqual([
      "!column-missing t.b @t.ts:2",
      "unverifiable t.a @t.ts:2",
    ]);
  });

  test("with several histories, a column must be in each dialect", async () => {
    const files = {
      "migrations/mysql/1.sql": "CREATE TABLE `t` (id int, a int) ENGINE=InnoDB;",
      "migrations/postgres/1.sql": "CREATE TABLE t (id serial);",
      "t.ts": entity('@Entity("t") class T { @Column() a: number; @Column() b: number }'),
    };
    expect(codeFindings(await validateCode({ files }))).toEqual([
      "!dialect-drift t.a @t.ts:2",
      "!column-missing t.b @t.ts:2",
    ]);
  });
});

describe("literal SQL", () => {
  test.each([
    ["src/a.ts", 'db.query("SELECT id, " +\n"coupon FROM orders WHERE id = $1")', 1],
    ["src/a.ts", "sql`UPDATE orders\nSET coupon = ${code} WHERE id = ${id}`", 2],
    ["a.go", "package a\nfunc f() { db.Exec(`INSERT INTO orders (id, coupon) VALUES (?, ?)`) }\n", 2],
    ["a.py", 'cur.execute(f"SELECT o.coupon FROM orders o WHERE id = %(id)s {tail}")\n', 1],
    ["A.cs", 'class A { void F() { c.Query(@"DELETE FROM orders WHERE coupon = @code"); } }', 1],
    [
      "A.java",
      'interface A { @Query(value = "SELECT coupon FROM orders WHERE id = :id", nativeQuery = true) X f();\n@Query("SELECT o.x FROM Order o") X g(); }',
      1,
    ],
    ["queries/orders.sql", "-- name: Get :one\nSELECT coupon FROM orders WHERE id = sqlc.arg(id);", 2],
  ])("in %s", async (file, text, line) => {
    expect(await check({ [file]: text })).toEqual([`!column-missing orders.coupon @${file}:${line}`]);
  });

  test.each([
    ["SELECT totalCents FROM orders", ["!column-missing orders.totalCents"]],
    ["SELECT fax FROM customers", ["!column-missing customers.fax"]],
    ["SELECT id FROM audit_log", ["!table-missing audit_log"]],
    ["SELECT rank FROM orders ${joins}", ["unverifiable orders.rank"]],
    ["SELECT x FROM ${table} WHERE y = 1", []],
    ["SELECT a FROM orders AS o(a, b)", []],
    [
      "SELECT json_value(fax, 1 RETURNING int DEFAULT 0 ON ERROR) FROM orders WHERE id IS JSON OBJECT",
      ["!column-missing orders.fax"],
    ],
    ["SELECT total${unit} FROM orders UNION SELECT x FROM orders${suffix}", []],
    ["SELECT relname FROM pg_class", []],
    ["Select a file from disk", []],
    ['DELETE FROM "${table}" WHERE id = 1', []],
    ['SELECT null "Series", true paid, prefs[1] head, coupon FROM customers', ["!column-missing customers.coupon"]],
    ["SELECT count(id) FROM orders GROUP BY status ORDER BY count DESC", []],
    ["SELECT count, max(id) FROM orders GROUP BY status", ["!column-missing orders.count"]],
    ["SELECT o.ctid, tableoid, current_role FROM orders o", []],
    ['SELECT lower("Coupon") FROM orders', ["!column-missing orders.Coupon"]],
    ["SELECT id FROM orders WHERE id = sqlc.arg(wanted) OR status = sqlc.narg('state')", []],
    ["SELECT ID, count(*) n, prefs->>'a' FROM public.customers c GROUP BY 1 HAVING n > 1", []],
    ["SELECT id FROM orders UNION SELECT id FROM customers ORDER BY id", []],
    ["UPDATE orders o SET status = c.email FROM customers c WHERE c.id = o.customer_id", []],
    ["SELECT v FROM orders, unnest($1::int[]) AS u(v), LATERAL (SELECT 1 AS w) l WHERE w = id", []],
    [
      "SELECT rank() OVER w, CAST(id AS double precision) FROM orders WHERE created_at > now() - interval '1' day WINDOW w AS (ORDER BY id)",
      [],
    ],
  ])("%s", async (sql, expected) => {
    expect(await query(sql)).toEqual(expected);
  });

  const SCHEMAS = {
    mysql: "CREATE TABLE t (id int, at datetime) ENGINE=InnoDB; CREATE TABLE u (id int, email text);",
    sqlite: "CREATE TABLE t (id integer, at text); CREATE VIRTUAL TABLE f USING fts5(body);",
    mssql: "CREATE TABLE dbo.t (id int, at datetime2)",
  };
  test.each([
    ["mysql", 'SELECT SQL_NO_CACHE date_format(at, "%Y"), "x", `nope` FROM t PARTITION (p0) WHERE at IN ("a", "b")'],
    ["mysql", "SELECT at 'day', id AS 'n', nope FROM t ORDER BY n"],
    ["mysql", "UPDATE t, u SET email = t.nope"],
    ["sqlite", 'SELECT t.rowid, datetime("now"), "nope" FROM t INDEXED BY by_time'],
    ["sqlite", "INSERT INTO f (f, rowid, rank) SELECT 'delete', id, t.nope FROM t"],
    ["mssql", "SELECT total = count(*), datetrunc(dd, at) FROM t WHERE nope = 1 ORDER BY total OPTION (RECOMPILE)"],
    ["mssql", "SELECT nope FROM t FOR JSON PATH, WITHOUT_ARRAY_WRAPPER"],
  ] as const)("on %s, only the missing column blocks in %s", async (dialect, sql) => {
    const files = { [`migrations/${dialect}/1.sql`]: SCHEMAS[dialect], "q.js": `db.query(${JSON.stringify(sql)})` };
    expect(codeFindings(await validateCode({ files }))).toEqual(["!column-missing t.nope @q.js:1"]);
  });

  test("in brackets is read as T-SQL when the histories differ in dialect", async () => {
    const files = {
      "migrations/mssql/1.sql": SCHEMAS.mssql,
      "migrations/mysql/1.sql": SCHEMAS.mysql,
      "q.js": 'db.query("UPDATE d SET d.[nope] = 1 FROM [dbo].[t] d")',
    };
    expect(codeFindings(await validateCode({ files }))).toEqual(["!column-missing t.nope @q.js:1"]);
  });

  test("may hold a marker that the code replaces", async () => {
    const code = 'db.query("SELECT coupon FROM orders WHERE id IN (ID_LIST)".replace("ID_LIST", marks))';
    expect(await check({ "src/q.ts": code })).toEqual(["!column-missing orders.coupon @src/q.ts:1"]);
  });

  test("is not held to a stand-in for a system table", async () => {
    const files = {
      "db/3_stubs.sql": "CREATE TABLE pg_stat_activity (state text);",
      "src/q.ts": 'db.query("SELECT pid FROM pg_stat_activity")',
    };
    expect(await check(files)).toEqual([]);
  });

  test("may use a dropped table that a script of the backend creates again", async () => {
    const files = {
      "migrations/1_log.sql": "CREATE TABLE log (id int); DROP TABLE log;",
      "src/sync/start.sql": "CREATE TABLE log (id int);",
      "src/sync/q.ts": 'db.query("SELECT id FROM log")',
    };
    expect(await check(files)).toEqual(["!table-missing log @src/sync/q.ts:1"]);
    expect(await check({ ...files, "src/sync/start.ts": 'run(load("start.sql"))' })).toEqual([
      "unverifiable log @src/sync/q.ts:1",
    ]);
  });

  test("on a ClickHouse table is not held to a migrated table of that name", async () => {
    const code = `ch("SELECT toStartOfDay(at) FROM orders"); ch("SELECT blob1 FROM orders");
      db.query("SELECT fax FROM customers")`;
    expect(await check({ "src/q.ts": code })).toEqual(["!column-missing customers.fax @src/q.ts:2"]);
  });

  test("is told from a rule of dashes, and read after a comment", async () => {
    const code = `log("${"-".repeat(200)}"); db.query("-- by coupon\\nSELECT coupon FROM orders")`;
    expect((await check({ "src/q.ts": code })).map((finding) => finding.split(" ")[1])).toEqual(["orders.coupon"]);
  });

  test("may use what another string declares", async () => {
    const files = {
      "src/a.ts": `const head = "WITH\\nrecent AS (SELECT id FROM orders)"; db.query("SELECT id FROM recent");
        db.query("SELECT id FROM scratch"); db.query("SELECT coupon FROM orders"); db.query("SELECT id FROM ghost")`,
      "src/b.ts":
        'db.query("CREATE TEMP TABLE scratch (id int)"); db.query("ALTER TABLE orders ADD COLUMN coupon text")',
    };
    expect(await check(files)).toEqual(["!table-missing ghost @src/a.ts:2"]);
  });

  test("in a file of named queries needs no semicolons", async () => {
    const sql = `-- name: part\nSELECT id FROM orders WHERE %filter%\n
-- name: purge\nWITH old AS (%query%)\nDELETE FROM orders WHERE coupon IN (SELECT id FROM old)`;
    expect(await check({ "queries/a.sql": sql })).toEqual(["!column-missing orders.coupon @queries/a.sql:6"]);
  });

  test("in migrations and for other engines is left alone", async () => {
    const old = 'db.query("SELECT fax FROM customers")';
    expect(
      await check({ "src/migrations/a.ts": old, "src/stats.ts": `function clickhouseQuery() { ${old} }` }),
    ).toEqual([]);
  });

  test("exactly the missing columns are found, in any clause and under any alias", async () => {
    const column = fc.constantFrom("id", "status", "total_cents", "nope_a", "nope_b");
    const clauses = fc.record({
      select: fc.array(column, { minLength: 1, maxLength: 3 }),
      where: column,
      order: column,
      alias: fc.constantFrom("", "o", "AS o"),
      lower: fc.boolean(),
    });
    await fc.assert(
      fc.asyncProperty(clauses, async ({ select, where, order, alias, lower }) => {
        const at = alias === "" ? "" : "o.";
        const sql = `SELECT ${select.map((name, index) => `max(${at}${name}) c${index}`).join(", ")} FROM orders ${alias} WHERE ${at}${where} IN (1, 2) ORDER BY ${order} DESC`;
        const missing = [...new Set([...select, where, order])].filter((name) => name.startsWith("nope")).sort();
        expect(await query(lower ? sql.toLowerCase() : sql)).toEqual(
          missing.map((name) => `!column-missing orders.${name}`),
        );
      }),
      { seed: 3, numRuns: 60 },
    );
  });
});

describe("beside migrations that are not read", () => {
  const unread = { "migrations/001-add.js": 'exports.up = (db) => db.addColumn("t", "b");' };
  const model = { "t.ts": entity('@Entity("t") class T { @Column() a: number; @Column() b: number }') };

  test.each([[{}], [model]])("the tool is named (%#)", async (files) => {
    await expect(validateCode({ files: { ...unread, ...files } })).rejects.toThrow(
      "db→backend: the db-migrate migrations in migrations are not read",
    );
  });

  test("what the first script lacks does not block", async () => {
    const files = { ...unread, ...model, "init.sql": "CREATE TABLE t (a int);" };
    expect(codeFindings(await validateCode({ files }))).toEqual([
      "unverifiable stack-unread @migrations/001-add.js:1 [t.b]",
    ]);
  });
});

describe("a MyBatis mapper", () => {
  const mapper = (body: string) => ({ "src/OrderMapper.xml": `<mapper namespace="Orders">\n${body}\n</mapper>` });

  test("is checked with its fragments and optional parts, each on its own line", async () => {
    const files = mapper(`<sql id="all">select id,
        coupon from orders</sql>
      <select id="find"><include refid="all"/>
        <where><if test="a">and status = #{status,jdbcType=VARCHAR}</if>
          <if test="b"><![CDATA[ and weight < #{w} ]]></if>
          and id in <foreach collection="ids" open="(" close=")">#{id}</foreach></where></select>
      <insert id="add"><selectKey>select nope from orders</selectKey>insert into orders
        <trim prefix="(" suffix=")"><if test="c">id,</if> gift,</trim> values (#{id}, #{gift})</insert>
      <update id="mark">update orders <set>status = #{s}, note = #{n},</set></update>`);
    expect(await check(files)).toEqual(
      ["coupon @4", "weight @6", "gift @9", "note @10"].map(
        (own) => `!column-missing orders.${own.replace("@", "@src/OrderMapper.xml:")}`,
      ),
    );
  });

  test("does not block on what a choice or an unknown fragment may supply", async () => {
    const files =
      mapper(`<select id="a">select email from <choose><when>orders</when><otherwise>customers</otherwise></choose></select>
      <sql id="loop"><include refid="loop"/></sql><select id="b">select rank from orders <include refid="loop"/></select>`);
    expect(await check(files)).toEqual(["unverifiable orders.rank @src/OrderMapper.xml:3"]);
  });

  test("may give one alias to different tables", async () => {
    const files = mapper(`<select id="a">select x.email, o.coupon from orders o
      <if test="a">join customers x on true</if><if test="!a">join orders x on true</if></select>`);
    expect(await check(files)).toEqual(["!column-missing orders.coupon @src/OrderMapper.xml:2"]);
  });

  test("that is not well formed is reported", async () => {
    const { warnings } = await validateCode({ files: { ...BASE, ...mapper("<select>select 1") } });
    expect(warnings).toMatchObject([{ subject: "file-unread", location: "src/OrderMapper.xml:1" }]);
  });
});

test("many columns that differ only in style block as one of them would", async () => {
  const names = ["a", "b", "c", "d", "e"];
  const findings = await check({
    "db/3_wide.sql": `CREATE TABLE wide (${names.map((name) => `${name}_at date`).join(", ")});`,
    "src/w.ts": entity(
      `@Entity("wide") class W { ${names.map((name) => `@Column() ${name}At: Date;`).join(" ")} @Column() lost: Date }`,
    ),
  });
  expect(findings).toEqual([
    ...names.map((name) => `!column-missing wide.${name}At @src/w.ts:2`),
    "!column-missing wide.lost @src/w.ts:2",
  ]);
});

test("a hole right after a column in a list is no column", async () => {
  expect(await query("INSERT INTO user_sessions (token${moreColumns}) VALUES (1${moreValues})")).toEqual([]);
});

test.each([
  ["a parameter that is named for a keyword", 'db.query("SELECT «nme|name» FROM pets WHERE id BETWEEN :from AND :to")'],
  [
    "a query in the URL of another service",
    'db.query("SELECT «nme|name» FROM pets"); fetch(`${crm}/query?q=${encodeURIComponent("SELECT * FROM Customer")}`)',
  ],
  [
    "the ledger of node-pg-migrate",
    'db.query("SELECT «nme|name» FROM pets"); db.query("SELECT name FROM pgmigrations")',
  ],
])("%s names no missing table", async (_, code) => {
  expect(await twins({ "db/001.sql": PETS, "src/a.js": code })).toEqual({
    wrong: ["!column-missing pets.nme"],
    right: [],
  });
});

test("a tag in a MyBatis annotation is no column", async () => {
  const mapper = `interface Pets { @Select("SELECT «nme|name» FROM pets WHERE id > 0 <if test='kind != null'>AND kind = #{kind}</if>") List<Pet> all(); }`;
  expect(await twins({ "db/001.sql": PETS, "src/Pets.java": mapper })).toEqual({
    wrong: ["unverifiable pets.nme"],
    right: [],
  });
});

test("unnumbered scripts go on from the script that creates the tables that they alter", async () => {
  const files = {
    "src/schema.sql": "CREATE TABLE users (id int, role text CONSTRAINT roles CHECK (role IN ('admin')));",
    "migrations/add-notes.sql": "CREATE TABLE notes (id int); CREATE TABLE tags (id int);",
    "migrations/add-role.sql": "ALTER TABLE users DROP CONSTRAINT roles, ADD CHECK (role IN ('admin', 'guest'));",
    "src/a.js": `db.query("UPDATE users SET role = 'guest' WHERE «uid|id» = 1")`,
  };
  expect(await twins(files)).toEqual({ wrong: ["!column-missing users.uid"], right: [] });
});

test("a loose script that rebuilds one table and alters another goes on from the schema", async () => {
  const files = {
    "db/schema.sql": "CREATE TABLE sounds (id int); CREATE TABLE words (id int);",
    "db/word_list.sql": "DROP TABLE sounds; CREATE TABLE sounds (letter text); ALTER TABLE words ADD level text;",
    "src/a.js": 'db.query("SELECT «lvl|level» FROM words"); db.query("SELECT letter FROM sounds")',
  };
  expect(await twins(files)).toEqual({ wrong: ["!column-missing words.lvl"], right: [] });
});

test("the start of a statement, which code cuts off, is no migration", async () => {
  const setup = `db.query("CREATE TABLE IF NOT EXISTS notes (id int)"); const all = ["CREATE INDEX IF NOT EXISTS by_name ON pets (name)"];
    for (const sql of all) { db.query(sql); log(sql.replace("CREATE INDEX IF NOT EXISTS ", "")); }`;
  const files = { "db/001.sql": PETS, "src/migrate.js": setup, "src/a.js": 'db.query("SELECT name FROM pets")' };
  expect(await twins(files)).toEqual({ wrong: [], right: [] });
});

test("GORM: a struct that only carries a table's name is no model, and a blank is no column", async () => {
  const store = `package store
    import "gorm.io/gorm"
    type Pet struct { ID int; Name string }
    func (Pet) TableName() string { return "pets" }
    type anyTable struct { table string }
    func (t anyTable) TableName() string { return t.table }
    func Remove(db *gorm.DB) { gorm.Open().Where("id = ?", 1).Delete(&anyTable{table: "toys"}) }
    func Set(kind string) {
      field := ""
      switch kind { case "a": field = "«nme|name»"; default: return }
      gorm.Open().Model(&Pet{}).Update(field, 1)
    }`;
  expect(await twins({ "db/001.sql": PETS, "store.go": store })).toEqual({
    wrong: ["!column-missing pets.nme"],
    right: [],
  });
});
