import { expect, test } from "vitest";
import { columnsOf, factsOf, gapsOf } from "./support/facts.js";
import { catalogOf, fixtureFacts, generated, text, usesIn } from "./support/python.js";

const BASE = text(
  "from sqlalchemy import *",
  "from sqlalchemy.orm import declarative_base",
  "Base = declarative_base()",
);

test("models agree with the tables that SQLAlchemy, SQLModel and Flask-SQLAlchemy make", async () => {
  const facts = await fixtureFacts("sqlalchemy", "models");
  expect(catalogOf(facts)).toEqual(generated("sqlalchemy").models);
  expect(gapsOf(facts)).toEqual([]);
});

test("a model has its inherited members, its backrefs, and the labels of its enums", async () => {
  const { models } = await fixtureFacts("sqlalchemy", "models");
  const members = (model: string) =>
    models
      .find(({ name }) => name === model)!
      .members.map(({ name, kind, table, storage, enumValues, target, joinTable }) =>
        [name, kind, table, storage, enumValues?.join(), target, joinTable].filter(Boolean).join(" "),
      );
  expect(members("Dog")).toEqual([
    "id column integer",
    "kind column pets text",
    "size column pets enum SMALL,LARGE",
    "collar column pets enum s,l",
    "owner_id column pets integer",
    "breed column text",
    "owner relation Owner",
  ]);
  expect(members("Owner")).toEqual([
    "created column temporal",
    "id column integer",
    "name column text",
    "email column text",
    "pets relation Pet",
    "walked relation Pet walks",
  ]);
});

test("a base from a library, or a reflected table, is a gap on its table", async () => {
  const facts = await factsOf({
    "models.py":
      BASE +
      text(
        "from accounts import UserTable",
        "class User(UserTable, Base):",
        '    __tablename__ = "users"',
        "    nick = Column(String)",
        'legacy = Table("legacy", Base.metadata, autoload_with=engine)',
      ),
  });
  expect(columnsOf(facts)).toEqual({ legacy: "? ", users: "? nick" });
  expect(gapsOf(facts)).toEqual(["model-unread models.py:5 users", "model-unread models.py:8 legacy"]);
});

test("create_all makes tables and adds no column", async () => {
  const { models } = await factsOf({
    "models.py":
      BASE + text("class Pet(Base):", '    __tablename__ = "pets"', "    id = Column(Integer, primary_key=True)"),
    "main.py": text("from models import Base", "# Base.metadata.create_all()", "Base.metadata.create_all(engine)"),
  });
  expect(models.map(({ selfMigration }) => selfMigration)).toEqual([
    { by: "create_all", addsColumns: false, place: { file: "main.py", line: 3 } },
  ]);
});

test("queries use attributes, keywords and the columns of tables", async () => {
  const code = text(
    "from kennel.models import Owner, Pet, walks",
    "from kennel import desk",
    'session.query(Pet).filter(Pet.kind == "cat", Pet.size == "s").order_by(Pet.age.desc())',
    'session.add(Owner(name="Ann", nick=nick, **more))',
    "select(Pet).join(Owner).filter_by(email=email)",
    "desk.FrontDeskClerk.query.filter_by(badge=badge).update({'shift': 1}, synchronize_session=False)",
    "walks.insert().values(owner_id=walks.c.pet_id)",
    "update(Pet).where(Pet.id.in_(ids)).values(kind=None)",
  );
  expect(await usesIn("sqlalchemy", code)).toEqual([
    "3 filter Pet.kind =cat",
    "3 filter Pet.size",
    "3 read Pet.age",
    "4 write Owner.name =Ann",
    "4 write Owner.nick",
    "5 filter Owner.email",
    "6 filter FrontDeskClerk.badge",
    "6 write FrontDeskClerk.shift",
    "7 read walks.pet_id",
    "7 write walks.walker",
    "8 filter Pet.id",
    "8 write Pet.kind",
  ]);
});

test("what may not be a column is no use", async () => {
  const code = text(
    "from kennel.models import Owner, Pet, Size",
    'if hasattr(Pet, "chip"): print(Pet.chip)',
    "print(Pet.__table__, Pet.metadata, Pet.load(1), Size.SMALL)",
    "Owner.cache = {}",
    "print(Owner.cache)",
    "select(Pet).join(Pet.owner).filter_by(email=email)",
    "select(Pet).select_from(other).filter_by(email=email)",
  );
  expect(await usesIn("sqlalchemy", code)).toEqual(["6 read Pet.owner"]);
});

test("each base is paired with a history of its own", async () => {
  const database = (folder: string, table: string) => ({
    [`${folder}/models.py`]:
      BASE +
      text("class Row(Base):", `    __tablename__ = "${table}"`, "    id = Column(Integer, primary_key=True)") +
      text(`log = Table("${table}_log", Base.metadata, Column("id", Integer))`),
    [`${folder}/versions/a.py`]: text(
      "import sqlalchemy as sa; from alembic import op",
      'revision = "a"; down_revision = None',
      "def upgrade():",
      `    for name in ["${table}", "${table}_log"]: op.create_table(name, sa.Column("id", sa.Integer))`,
    ),
  });
  const { models, diagnostics } = await factsOf({ ...database("shop", "orders"), ...database("zoo", "pets") });
  expect([models.map(({ table, history }) => `${table} ${history}`).sort(), diagnostics]).toEqual([
    ["orders shop/versions", "orders_log shop/versions", "pets zoo/versions", "pets_log zoo/versions"],
    [],
  ]);
});

test("a subclass with no key shares its parent's table in Flask-SQLAlchemy, whatever name it gives", async () => {
  const facts = await factsOf({
    "models.py": text(
      "from flask_sqlalchemy import SQLAlchemy",
      "db = SQLAlchemy()",
      "class Pet(db.Model):",
      "    id = db.Column(db.Integer, primary_key=True)",
      "class Cat(Pet):",
      '    __tablename__ = "cats"',
    ),
  });
  expect(columnsOf(facts)).toEqual({ pet: "id" });
});

test("a base with a type map leaves the types of annotations unknown", async () => {
  const { models } = await factsOf({
    "models.py": text(
      "from uuid import UUID",
      "from sqlalchemy.orm import DeclarativeBase, Mapped",
      "class Base(DeclarativeBase):",
      "    type_annotation_map = {UUID: Packed}",
      "class Pet(Base):",
      '    __tablename__ = "pets"',
      "    chip: Mapped[UUID]",
    ),
  });
  expect(models[0].members.flatMap(({ column, storage }) => (column ? [[column, storage]] : []))).toEqual([
    ["chip", undefined],
  ]);
});
