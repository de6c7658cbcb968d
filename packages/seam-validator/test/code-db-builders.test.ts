import { validateCode } from "@x/seam-validator";
import { describe, expect, test } from "vitest";
import { PETS, dependingOn, subjects, twins } from "./database-project.js";

const column = (name: string) => `!column-missing ${name}`;
const MIGRATED = { "migrations/1_pets.sql": PETS };

describe("Knex", () => {
  const project = (code: string) => ({
    ...dependingOn("knex"),
    ...MIGRATED,
    "src/db.js": 'module.exports = require("knex")({ client: "pg" });',
    "src/pets.js": `const db = require("./db"); db("toys").first();\n${code}`,
  });

  test.each([
    ['db("«petz|pets»").where({ id })', "!table-missing petz"],
    ['other("«petz|pets»").where({ id })', "unverifiable petz"],
    ['export const f = (trx) => trx("pets").where("«nick|name»", x)', column("pets.nick")],
    ['db("pets").where({ id }).update({ «fed_on|tags»: now })', column("pets.fed_on")],
    [
      'db.select("p.id", "o.«mail|email» as m").from("pets as p").leftJoin("owners as o", "o.id", "p.owner_id").orderBy("m")',
      column("owners.mail"),
    ],
    [
      'db({ p: "pets" }).join("owners", function () { this.on("owners.id", "=", "p.«owner|owner_id»") })',
      column("pets.owner"),
    ],
    ['db("pets").where((q) => q.where("id", 1).orWhereNull("«age|kind»"))', column("pets.age")],
    [
      'db("owners").whereExists(function () { this.from("pets").where("email", 1).where("«age|id»", 2) })',
      column("pets.age"),
    ],
    [
      'db("pets").select(db.raw("count(*) AS n")).whereRaw("lower(«nick|name») = ?", [x]).orderBy("n")',
      column("pets.nick"),
    ],
    ['db("pets").count("id as n").groupBy("«age|kind»").orderBy([{ column: "n" }])', column("pets.age")],
    ['db("pets").count().whereIn(["id", "«age|kind»"], pairs).orderBy("count")', column("pets.age")],
    ['db("pets").whereRaw("?? = ? AND id = ?", ["«age|kind»", "cat", 1])', column("pets.age")],
    ['db("pets").select(db.ref("«age|kind»").as("k")).orderBy("k")', column("pets.age")],
    ['db("pets").insert({ name }, ["id"]).onConflict("id").merge(["«age|kind»"])', column("pets.age")],
    ['db.batchInsert("pets", [{ name, «age|tags»: 1 }])', column("pets.age")],
    ['db("pets").select("«Name|name»")', column("pets.Name")],
    ['db("pets").insert({ name, kind: "«fish|cat»" })', "!value-not-allowed pets.kind = 'fish'"],
    ['db.insert({ «id|name»: 1 }).into("pets")', "!column-required pets.name"],
    ['db.with("old", db("pets").select("«age|id»")).from("old").where("anything", 1)', column("pets.age")],
  ])("%s", async (code, finding) => {
    expect(await twins(project(code))).toEqual({ wrong: [finding], right: [] });
  });

  test("leaves other libraries' chains alone", async () => {
    const code =
      'import $ from "jquery"; $("div").first(); t("title"); store.collection("pets").where("nick", "==", 1); (await db("pets")).join(",")';
    expect(await subjects(project(code))).toEqual([]);
  });

  test("doubts a column that a function in another file may join", async () => {
    const files = {
      ...project('const { widen } = require("./widen"); const q = db("pets"); widen(q); q.where("email", 1)'),
      "src/widen.js": 'exports.widen = (q) => q.leftJoin("owners", "owners.id", "owner_id");',
    };
    expect(await subjects(files)).toEqual(["unverifiable pets.email"]);
  });
});

describe("Kysely", () => {
  const project = (code: string) => ({ ...dependingOn("kysely"), ...MIGRATED, "src/pets.ts": code });

  test.each([
    ['db.selectFrom("«petz|pets»").selectAll()', "!table-missing petz"],
    [
      'db.selectFrom("pets as p").innerJoin("owners", "owners.id", "p.owner_id").select(["p.id", "owners.«mail|email» as m"]).orderBy("m desc")',
      column("owners.mail"),
    ],
    ['db.selectFrom("pets").where((eb) => eb.or([eb("«age|id»", "=", 1)]))', column("pets.age")],
    [
      'db.selectFrom("owners").where(({ exists, selectFrom }) => exists(selectFrom("pets").whereRef("«age|id»", "=", "email")))',
      column("pets.age"),
    ],
    ['db.selectFrom("pets").select(({ fn }) => [fn.max("«age|id»").as("m")]).orderBy("m")', column("pets.age")],
    ['db.selectFrom("pets").where((eb) => eb("id", "=", 1).or("«age|id»", "=", 2))', column("pets.age")],
    ['db.selectFrom("pets").where((eb) => eb.and({ «age|id»: 1 }))', column("pets.age")],
    ['db.updateTable("pets").set({ mood: "«sad|wild»" })', "!value-not-allowed pets.mood = 'sad'"],
    ['db.insertInto("owners").values({ «id|email»: 1 })', "!column-required owners.email"],
    [
      'const db = new Kysely({ plugins: [new CamelCasePlugin()] }); db.selectFrom("owners").select("«leftAt|joinedAt»")',
      column("owners.leftAt"),
    ],
  ])("%s", async (code, finding) => {
    expect(await twins(project(code))).toEqual({ wrong: [finding], right: [] });
  });
});

describe("the Prisma client, with no migrations", () => {
  const schema = `model Owner {\n id Int @id\n email String\n pets Pet[]\n}
model Pet {\n id Int @id\n petName String @map("pet_name")\n ownerId Int\n owner Owner @relation(fields: [ownerId], references: [id])\n @@unique([ownerId, petName], name: "tag")\n}`;
  const project = (code: string) => ({
    "prisma/schema.prisma": schema,
    "src/pets.js": `prisma.owner.findMany();\n${code}`,
  });

  test.each([
    ["prisma.«animal|pet».findMany()", "!table-missing Animal"],
    ["prisma.pet.findMany({ select: { «pet_name|petName»: true, _count: true } })", column("Pet.pet_name")],
    ["prisma.pet.findFirst({ include: { owner: { select: { «mail|email»: true } } } })", column("Owner.mail")],
    ["prisma.owner.count({ where: { OR: [{ pets: { some: { «age|id»: { gt: 1 } } } }] } })", column("Pet.age")],
    ["prisma.pet.findUnique({ where: { tag: { ownerId, «nick|petName»: 1 } } })", column("Pet.nick")],
    ["prisma.pet.findMany({ orderBy: [{ owner: { «mail|email»: 'asc' } }] })", column("Owner.mail")],
    ["prisma.owner.create({ data: { email, pets: { create: [{ «nick|petName»: 1 }] } } })", column("Pet.nick")],
    ["prisma.owner.findMany({ select: { _count: { select: { «toys|pets»: true } } } })", column("Owner.toys")],
    ["prisma.pet.create({ data: { petName, owner: { connect: { «mail|id»: 1 } } } })", column("Owner.mail")],
    [
      'const models = { a: "owner", b: "pet" }; export const find = (kind, q) => prisma[models[kind]].findMany({ where: kind === "a" ? { email: q } : { «nick|ownerId»: q } })',
      column("Owner.nick"),
    ],
    ['prisma.$queryRaw`SELECT «petName|pet_name» FROM "Pet"`', column("Pet.petName")],
  ])("%s", async (code, finding) => {
    expect(await twins(project(code))).toEqual({ wrong: [finding], right: [] });
  });

  test("is followed from the callers of a helper's helper", async () => {
    const code = `const find = (where) => prisma.pet.findMany({ where }); const first = (where) => find(where)[0];
      export const oldest = () => first({ «age|id»: 1 });`;
    expect(await twins(project(code))).toEqual({ wrong: [column("Pet.age")], right: [] });
  });

  test("is read in a file that an earlier one imports", async () => {
    const files = {
      ...project('import { limit } from "./routes"; prisma.pet.findMany({ take: limit });'),
      "src/routes.js":
        "export const limit = 1; export const all = router({ list: query(() => prisma.pet.findMany({ where: { «age|id»: 1 } })) });",
    };
    expect(await twins(files)).toEqual({ wrong: [column("Pet.age")], right: [] });
  });

  test("is held to any of a package's schemas", async () => {
    const files = {
      ...project("prisma.pet.findMany({ where: { «age|chip»: 1, petName } })"),
      "prisma/production.prisma": schema.replace("ownerId Int", "ownerId Int\n chip Int"),
    };
    expect(await twins(files)).toEqual({ wrong: [column("Pet.age")], right: [] });
  });

  test("is told from an API that has the same names", async () => {
    expect(
      await subjects(project("api.pet.create({ data: { nick: 1 } }); db.query.pet.findMany({ where: { nick: 1 } })")),
    ).toEqual([]);
  });
});

describe("TypeORM's builder", () => {
  const project = (chain: string) => ({
    ...MIGRATED,
    "src/entities.ts": `import { Column, Entity, JoinColumn, ManyToOne, PrimaryColumn } from "typeorm";
      @Entity("owners") export class Owner { @PrimaryColumn() id: number; @Column({ name: "joined_at" }) joinedAt: Date }
      @Entity("pets") export class Pet { @PrimaryColumn() id: number; @ManyToOne(() => Owner) @JoinColumn({ name: "owner_id" }) owner: Owner }`,
    "src/service.ts": `import { Brackets, Repository } from "typeorm"; import { Owner, Pet } from "./entities";
      export class Service { constructor(private pets: Repository<Pet>, private source) {} find() { return ${chain} } }`,
  });

  test.each([
    [
      'this.pets.createQueryBuilder("p").where("p.«nick|name» = :a AND p.id IN (:...ids)").orderBy("p_id")',
      column("pets.nick"),
    ],
    ['this.pets.createQueryBuilder("p").leftJoinAndSelect("p.«keeper|owner»", "o")', column("pets.keeper")],
    [
      'this.pets.createQueryBuilder("p").innerJoin("p.owner", "o").orderBy("o.«leftAt|joinedAt»", "DESC")',
      column("owners.leftAt"),
    ],
    [
      'this.source.getRepository(Owner).createQueryBuilder("o").where(new Brackets((q) => q.orWhere("o.«age|id» > 1")))',
      column("owners.age"),
    ],
  ])("%s", async (chain, finding) => {
    expect(await twins(project(chain))).toEqual({ wrong: [finding], right: [] });
  });
});

describe("GORM's strings, with no migrations", () => {
  const project = (body: string) => ({
    "go.mod": "module zoo\nrequire gorm.io/gorm v1.25.0\n",
    "model/pet.go": `package model
import "gorm.io/gorm"
var DB *gorm.DB
type Owner struct { ID uint \`gorm:"primaryKey"\`; Email string }
type Pet struct { ID uint \`gorm:"primaryKey"\`; Meals int \`gorm:"column:meal_count"\`; OwnerID uint }
func Migrate() { DB.AutoMigrate(&Owner{}, &Pet{}) }
func Run(id int) {\n${body}\n}\n`,
  });

  test.each([
    ['var pets []*Pet\nDB.Where("«meals|meal_count» > ?", 1).Order("id desc").Find(&pets)', column("pets.meals")],
    ['var pets []Pet\nDB.Find(&pets, "«age|id» = ?", id)', column("pets.age")],
    ['DB.Model(&Pet{}).Where("id = ?", id).Update("«age|Meals»", 1)', column("pets.age")],
    ['DB.Model(&Pet{}).Updates(map[string]interface{}{"«age|meal_count»": 1})', column("pets.age")],
    [
      'DB.Table("pets p").Select("count(*) AS n, o.«mail|email»").Joins("JOIN owners o ON o.id = p.owner_id").Order("n")',
      column("owners.mail"),
    ],
  ])("%s", async (body, finding) => {
    expect(await twins(project(body))).toEqual({ wrong: [finding], right: [] });
  });

  test("another driver's Select is none of its own", async () => {
    const client = `package clickhouse
import "github.com/ClickHouse/clickhouse-go/v2/lib/driver"
type Client struct { conn driver.Conn }
func (c *Client) Count(rows any) { c.conn.Select(nil, rows, "SELECT count() FROM otel_logs") }`;
    expect(
      await subjects({ ...project('DB.Model(&Pet{}).Where("id = ?", id)'), "clickhouse/client.go": client }),
    ).toEqual([]);
  });
});

describe("ent", () => {
  const project = (column: string) => ({
    "go.mod": "module zoo\nrequire entgo.io/ent v0.14.0\n",
    "migrations/1.up.sql":
      "CREATE TABLE pets (id bigserial PRIMARY KEY, name text NOT NULL, kind text CHECK (kind IN ('cat')));",
    "ent/schema/pet.go": `package schema
import "entgo.io/ent/schema/field"
type Pet struct{}
func (Pet) Fields() []ent.Field { return []ent.Field{
  field.String("name"),
  field.Int("age"),
} }\n`,
    "ent/migrate/schema.go": `package migrate
import "entgo.io/ent/dialect/sql/schema"
var (
  PetsColumns = []*schema.Column{ {Name: "id", Type: field.TypeInt, Increment: true}, ${column} }
  PetsTable = &schema.Table{ Name: "pets", Columns: PetsColumns, PrimaryKey: []*schema.Column{PetsColumns[0]} }
)\n`,
  });

  test.each([
    ['{Name: "«age|name»", Type: field.TypeString}', column("pets.age")],
    ['{Name: "name", Type: field.TypeString«, Nullable: true|»}', "column-nullable pets.name"],
    [
      '{Name: "kind", Type: field.TypeEnum, Enums: []string{"cat"«, "fish"|»}}',
      "!value-not-allowed pets.kind = 'fish'",
    ],
  ])("%s", async (written, finding) => {
    expect(await twins(project(written))).toEqual({ wrong: [finding], right: [] });
  });

  test("says so when its code was not generated", async () => {
    const { "ent/migrate/schema.go": _, ...files } = project("");
    const { warnings } = await validateCode({ files: { ...files, "a.js": 'db.query("SELECT id FROM pets")' } });
    expect(warnings.map(({ subject, location }) => `${subject} ${location}`)).toEqual([
      "model-unread ent/schema/pet.go:1",
    ]);
  });

  test("points at the field that the project wrote", async () => {
    const { blockers } = await validateCode({ files: project('{Name: "age", Type: field.TypeInt}') });
    expect(blockers.map(({ location }) => location)).toEqual(["ent/schema/pet.go:6"]);
  });
});
