import fc from "fast-check";
import { expect, test } from "vitest";
import { columnLine, columnsOf, factsOf, gapsOf } from "./support/facts.js";
import { catalogOf, fixtureFacts, generated, text } from "./support/python.js";

const revision = (id: string, parent: string | undefined, ...body: string[]) =>
  text(
    "import sqlalchemy as sa; from alembic import op",
    `revision = "${id}"; down_revision = ${parent ? `"${parent}"` : "None"}`,
    "def upgrade():",
    ...body.map((line) => `    ${line}`),
  );

const TABLES = [
  'op.create_table("pets", sa.Column("id", sa.Integer))',
  'op.create_table("toys", sa.Column("id", sa.Integer))',
];

const history = (...body: string[]) =>
  factsOf({
    "requirements.txt": "alembic\npsycopg2\n",
    "versions/a.py": revision("a", undefined, ...TABLES),
    "versions/b.py": revision("b", "a", ...body),
  });

test("revisions agree with the database that Alembic makes", async () => {
  const facts = await fixtureFacts("sqlalchemy", "migrations");
  expect(catalogOf(facts)).toEqual(generated("sqlalchemy").migrations);
  expect([facts.histories.map(({ tool, dialect }) => `${tool} ${dialect}`), gapsOf(facts), facts.diagnostics]).toEqual([
    ["alembic sqlite"],
    [],
    [],
  ]);
});

test("the order is that of the graph, whatever the files are called", () =>
  fc.assert(
    fc.asyncProperty(fc.shuffledSubarray(["a", "b", "c", "d", "e"], { minLength: 5 }), async (ids) => {
      const step = (index: number) =>
        index === 0
          ? 'op.create_table("pets", sa.Column("v0", sa.Text))'
          : `op.alter_column("pets", "v${index - 1}", new_column_name="v${index}")`;
      const facts = await factsOf(
        Object.fromEntries(ids.map((id, index) => [`versions/${id}.py`, revision(id, ids[index - 1], step(index))])),
      );
      expect([columnsOf(facts), gapsOf(facts)]).toEqual([{ pets: "v4" }, []]);
    }),
    { seed: 3, numRuns: 15 },
  ));

test("enums, checks and defaults are kept up to date", async () => {
  const facts = await history(
    'op.add_column("pets", sa.Column("size", sa.Enum("S", "M", name="size"), server_default="S"))',
    `op.execute("ALTER TYPE size ADD VALUE 'L'")`,
    'op.add_column("pets", sa.Column("kind", sa.String, server_default=sa.text("\'cat\'")))',
    `op.create_check_constraint("kinds", "pets", "kind IN ('cat')")`,
    'op.drop_constraint("kinds", "pets", type_="check")',
    `op.create_check_constraint(op.f("kinds"), "pets", sa.text("kind IN ('cat', 'dog')"))`,
    'op.alter_column("pets", "size", server_default=None)',
    'op.add_column("pets", sa.Column("coat", sa.Enum("long", name="coat", native_enum=False)))',
  );
  expect(facts.tables.pets.columns.map(columnLine)).toEqual([
    "id integer",
    "size enum (S,M,L)",
    "kind text ='cat' (cat,dog)",
    "coat text",
  ]);
  expect(gapsOf(facts)).toEqual([]);
});

test.each([
  ["a column from a library", 'op.add_column("pets", audit.column())'],
  ["an operation of a plugin", 'op.add_audit_columns("pets")'],
  ["a helper that is not in the project", 'from helpers import add; add(op, "pets")'],
  ["options that are not known", 'op.alter_column("pets", "id", **changes())'],
])("%s is a gap on its table alone", async (_, line) => {
  expect(columnsOf(await history(line))).toEqual({ pets: "? id", toys: "id" });
});

test("tables that are made from the models may be any", async () => {
  expect(gapsOf(await history("Base.metadata.create_all(bind=op.get_bind())"))).toEqual([
    "migration-unread versions/b.py:4 tables",
  ]);
});

test("a parent that is missing is reported", async () => {
  const facts = await factsOf({ "versions/b.py": revision("b", "a", TABLES[0]) });
  expect(gapsOf(facts)).toEqual(["migration-unread versions/b.py:1 tables"]);
});

test.each([{}, { "alembic/__init__.py": "" }])("a folder called alembic does not hide the library", async (more) => {
  const facts = await factsOf({ ...more, "alembic/versions/a.py": revision("a", undefined, ...TABLES) });
  expect([columnsOf(facts), gapsOf(facts)]).toEqual([{ pets: "id", toys: "id" }, []]);
});

test("a plugin's revision is handed its op", async () => {
  const facts = await factsOf({
    "requirements.txt": "alembic\n",
    "versions/a.py": revision("a", undefined, ...TABLES)
      .replace("; from alembic import op", "")
      .replace("upgrade()", "upgrade(op=None)"),
  });
  expect([columnsOf(facts), gapsOf(facts)]).toEqual([{ pets: "id", toys: "id" }, []]);
});

test("an operation on something that is not seen to be op is a gap", async () => {
  expect(columnsOf(await history('operations().drop_column("pets", "id")'))).toEqual({ pets: "? id", toys: "? id" });
});

test("an engine that a revision makes for itself is asked about the same database", async () => {
  const facts = await history(
    'if not sa.inspect(sa.create_engine(url)).has_table("pets", None): op.drop_column("toys", "id")',
  );
  expect([columnsOf(facts), facts.diagnostics]).toEqual([{ pets: "id", toys: "id" }, []]);
});

test("sync_enum_values replaces the values of an enum", async () => {
  const facts = await history(
    'op.add_column("pets", sa.Column("size", sa.Enum("S", "M", name="size")))',
    'op.sync_enum_values(enum_schema="public", enum_name="size", new_values=["M", "L"], affected_columns=[])',
  );
  expect([facts.tables.pets.columns.map(columnLine), gapsOf(facts)]).toEqual([["id integer", "size enum (M,L)"], []]);
});

test("a batch that copies a table in SQLite leaves out its unnamed checks", async () => {
  const facts = await factsOf({
    "requirements.txt": "alembic\n",
    "versions/a.py": revision(
      "a",
      undefined,
      'op.create_table("pets", sa.Column("a", sa.Integer), sa.Column("b", sa.Integer), sa.Column("c", sa.Integer),',
      '    sa.CheckConstraint("a IN (1)"), sa.CheckConstraint("b IN (2)", name="named"))',
      'with op.batch_alter_table("pets") as batch: batch.drop_column("c")',
    ),
  });
  expect(facts.tables.pets.columns.map(columnLine)).toEqual(["a integer", "b integer (2)"]);
});
