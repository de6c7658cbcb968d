import { describe, expect, test } from "vitest";
import { subjects, twins } from "./database-project.js";

const text = (...lines: string[]) => `${lines.join("\n")}\n`;
const indented = (lines: string[]) => lines.map((line) => `    ${line}`);

describe("SQLAlchemy and Alembic", () => {
  const project = ({ members = [] as string[], upgrade = [] as string[], code = [] as string[] }) => ({
    "requirements.txt": "alembic\npsycopg2\n",
    "alembic/versions/a.py": text(
      "import sqlalchemy as sa",
      "from alembic import op",
      'revision = "a"; down_revision = None',
      "def upgrade():",
      '    op.create_table("pets", sa.Column("id", sa.Integer, primary_key=True), sa.Column("name", sa.Text, nullable=False),',
      `        sa.Column("kind", sa.Text, nullable=False), sa.CheckConstraint("kind IN ('cat', 'dog')", name="kinds"))`,
      ...indented(upgrade),
    ),
    "models.py": text(
      "import enum",
      "from sqlalchemy import *",
      "from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column",
      "class Base(DeclarativeBase): pass",
      "class Kind(str, enum.Enum):",
      '    CAT = "cat"',
      '    FISH = "fish"',
      "class Pet(Base):",
      '    __tablename__ = "pets"',
      "    id = Column(Integer, primary_key=True)",
      "    name = Column(Text)",
      '    kind = Column(Text, default="cat")',
      ...indented(members),
    ),
    "app.py": text("from models import *", 'WET = "fish"', "def run(db, data):", ...indented([...code, "pass"])),
  });
  const column = (definition: string) => [`op.add_column("pets", sa.Column(${definition}))`];

  test.each([
    ["!column-missing pets.born", { members: ["born = Column(Date)"], upgrade: column('"«birth|born»", sa.Date') }],
    ["!column-missing pets.nick", { code: ["db.query(Pet).order_by(Pet.«nick|name»)"] }],
    [
      "!column-type pets.chip",
      { members: ["chip = Column(«Uuid|BigInteger»)"], upgrade: column('"chip", sa.BigInteger') },
    ],
    [
      "column-nullable pets.age",
      { members: ["age: Mapped[«Optional[int]|int»]"], upgrade: column('"age", sa.Integer, nullable=False') },
    ],
    ["!value-not-allowed pets.kind = 'fish'", { code: ['Pet(kind=«WET|"dog"»)'] }],
    ["!value-not-allowed pets.kind = 'fish'", { code: ["Pet(kind=Kind.«FISH|CAT».value)"] }],
    ["!value-not-allowed pets.kind = 'fish'", { code: ['Pet(kind=Kind.«FISH|CAT» if data else "dog")'] }],
    [
      "!value-not-allowed pets.kind = 'fish'",
      { members: [`__table_args__ = (CheckConstraint("kind IN ('cat', '«fish|dog»')"),)`] },
    ],
    [
      "!value-not-allowed pets.sort = 'FISH'",
      { members: ["sort: Mapped[Kind]"], upgrade: column('"sort", sa.Enum("CAT", "«fish|FISH»", name="kind")') },
    ],
    ["!column-required pets.name", { code: ['db.add(Pet(«kind|name»="cat"))'] }],
    ["!column-required pets.name", { code: ['pet = Pet(«kind|name»="cat")', "db.add(pet)", "db.commit()"] }],
    [
      "!column-required pets.age",
      { upgrade: column('"age", sa.Integer, nullable=False«|, server_default="0"»'), code: ["db.add(Pet(**data))"] },
    ],
  ])("%s, in %j", async (finding, parts) => {
    expect(await twins(project(parts))).toEqual({ wrong: [finding], right: [] });
  });

  test.each([
    ["is set before the row is added", { code: ["pet = Pet()", "pet.name = data", "db.add(pet)", "db.commit()"] }],
    ["is set before the session is flushed", { code: ["pet = Pet()", "db.add(pet)", "pet.name = data", "db.flush()"] }],
    ["is left out of a row that is not added", { code: ["print(Pet())"] }],
    ["a listener may fill", { code: ['event.listen(Pet, "before_insert", data)', "db.add(Pet())"] }],
    ["a property may fill", { members: ["@property", "def title(self): pass"], code: ["db.add(Pet(title=data))"] }],
    ["is given by a local that hides a constant", { code: ["WET = data", "Pet(kind=WET)"] }],
    [
      "a migration has allowed, under the name that a convention gave the check",
      { upgrade: ['op.drop_constraint(op.f("ck_pets_kinds"), "pets")'], code: ["Pet(kind=WET)"] },
    ],
  ])("a value that %s is no finding", async (_, parts) => {
    expect(await subjects(project(parts))).toEqual([]);
  });

  test("a model and a revision may be named like tests", async () => {
    const labTest = (name: string) =>
      text(
        "from app import *",
        `class ${name}(Base):`,
        '    __tablename__ = "labs"',
        "    id = Column(Integer, primary_key=True)",
      );
    const files = {
      ...project({}),
      "alembic/versions/b_add_lab_test.py": text(
        "import sqlalchemy as sa; from alembic import op",
        'revision = "b"; down_revision = "a"',
        'def upgrade(): op.create_table("labs", sa.Column("«key|id»", sa.Integer, primary_key=True))',
      ),
      "lab/models/lab_test.py": labTest("LabTest"),
      "lab/tests/models/test_lab.py": `${labTest("Stub")}    spare = Column(Integer)\n`,
      "lab/test_run.py": labTest("TestRun"),
      "lab/run.py": text("from .models import lab_test", "from .test_run import TestRun", "db.add(TestRun(), Pet)"),
    };
    expect(await twins(files)).toEqual({ wrong: ["!column-missing labs.id"], right: [] });
  });

  test("a model with no table blocks, unless nothing imports it", async () => {
    const toys = text(
      "from models import *",
      "class Toy(Base):",
      '    __tablename__ = "toys"',
      "    id = Column(Integer, primary_key=True)",
    );
    const { wrong, right } = await twins({ ...project({}), "toys.py": toys, "shop.py": "import «toys|os»\n" });
    expect([wrong, right.map((finding) => finding.startsWith("!"))]).toEqual([["!table-missing toys"], [false]]);
  });
});

describe("Django", () => {
  const FIELDS = {
    name: "models.CharField(max_length=9)",
    kind: 'models.CharField(max_length=9, default="cat")',
    age: "models.IntegerField()",
    seen: "models.DateTimeField(auto_now=True)",
  };
  const project = ({ members = [] as string[], more = [] as string[], operation = "", code = [] as string[] }) => ({
    "requirements.txt": "django\npsycopg\n",
    "zoo/migrations/0001_start.py": text(
      "from django.db import migrations, models",
      "class Migration(migrations.Migration):",
      "    operations = [",
      '        migrations.CreateModel("Pet", [("id", models.AutoField(primary_key=True)),',
      ...Object.entries(FIELDS).map(([name, field]) => `            ("${name}", ${field}),`),
      "        ]),",
      '        migrations.AddConstraint("pet", models.CheckConstraint(condition=models.Q(("kind__in", ["cat", "dog"])), name="kinds")),',
      `        ${operation}`,
      "    ]",
    ),
    "zoo/models.py": text(
      "from django.db import models",
      "class Kind(models.TextChoices):",
      '    CAT = "cat", "Cat"',
      '    FISH = "fish", "Fish"',
      "class Pet(models.Model):",
      ...indented([...Object.entries(FIELDS).map(([name, field]) => `${name} = ${field}`), ...members]),
      ...more,
    ),
    "zoo/views.py": text("from .models import Kind, Pet", "def run(data):", ...indented([...code, "pass"])),
  });

  test("a model that stands in for a failed import has no table", async () => {
    const more = [
      "try:",
      "    from .other import «Other|Toy»",
      "except ImportError:",
      "    class Toy(models.Model):",
      "        pass",
    ];
    expect(await twins(project({ more }))).toEqual({ wrong: ["!table-missing zoo_toy"], right: [] });
  });
  const FISH = "!value-not-allowed zoo_pet.kind = 'fish'";

  test.each([
    [
      "!column-missing zoo_pet.born",
      {
        members: ["born = models.DateField()"],
        operation: 'migrations.AddField("pet", "«birth|born»", models.DateField())',
      },
    ],
    [
      "!table-missing zoo_toy",
      {
        more: ["class Toy(models.Model): pass"],
        operation: 'migrations.CreateModel("«Ball|Toy»", [("id", models.AutoField(primary_key=True))])',
      },
    ],
    ["!column-missing zoo_pet.years", { code: ['Pet.objects.aggregate(total=Sum("«years|age»"))'] }],
    [
      "!column-missing zoo_pet.years",
      { code: ["pets = Pet.objects.all()", "if data: pets = pets.filter(«years|age»__gt=data)"] },
    ],
    [FISH, { code: ["Pet.objects.filter(age=1).update(kind=Kind.«FISH|CAT»)"] }],
    [
      FISH,
      {
        members: [
          "class Meta:",
          '    constraints = [models.CheckConstraint(condition=models.Q(kind__in=«Kind.values|["cat"]»), name="kinds")]',
        ],
      },
    ],
    ["!column-required zoo_pet.age", { code: ["Pet.objects.create(«name|age»=data)"] }],
  ])("%s, in %j", async (finding, parts) => {
    expect(await twins(project(parts))).toEqual({ wrong: [finding], right: [] });
  });

  test.each([
    ["a value that save may fill", { members: ["def save(self): pass"], code: ["Pet.objects.create()"] }],
    ["a value that a signal may fill", { more: ["pre_save.connect(fill, Pet)"], code: ["Pet.objects.create()"] }],
    ["a value that keywords may hold", { code: ["Pet.objects.create(**data)"] }],
    [
      "a value whose check is gone",
      { operation: 'migrations.RemoveConstraint("pet", "kinds")', code: ["Pet.objects.update(kind=Kind.FISH)"] },
    ],
    ["an annotation of a variable", { code: ["pets = Pet.objects.annotate(years=data)", "pets.filter(years=1)"] }],
    [
      "a variable that other code makes",
      { code: ["pets = Pet.objects.all()", "pets = data(pets)", "pets.filter(years=1)"] },
    ],
    ["a method of a row", { code: ["pet = Pet.objects.get(age=1)", "pet.update(years=1)"] }],
    ["a field in a subquery", { code: ['Pet.objects.filter(age=Subquery(data.annotate(n=Sum("years"))))'] }],
  ])("%s is no finding", async (_, parts) => {
    expect(await subjects(project(parts))).toEqual([]);
  });

  test.each([{ "zoo/old_models.py": "TOY" }, { "shop/models.py": "TOY", "shop/migrations/__init__.py": "" }])(
    "a model that Django may never load or migrate only warns: %j",
    async (files) => {
      const toy = text("from django.db import models", "class Toy(models.Model): size = models.IntegerField()");
      const more = Object.entries(files).map(([file, code]) => [file, code.replace("TOY", toy)]);
      const findings = await subjects({ ...project({}), ...Object.fromEntries(more) });
      expect(findings.map((finding) => finding.startsWith("!"))).toEqual([false]);
    },
  );
});

test("sqlite-vec's tables have a distance and a k", async () => {
  const files = {
    "migrations/1.sql": "PRAGMA foreign_keys = on; CREATE VIRTUAL TABLE notes USING vec0(embedding float[3]);",
    "a.py": 'db.execute("SELECT «score|distance» FROM notes WHERE embedding MATCH ? AND k = 5")\n',
  };
  expect(await twins(files)).toEqual({ wrong: ["!column-missing notes.score"], right: [] });
});
