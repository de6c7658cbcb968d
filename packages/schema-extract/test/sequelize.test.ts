import { PGlite } from "@electric-sql/pglite";
import { DataTypes, Sequelize } from "sequelize";
import { afterAll, beforeEach, describe, expect, it } from "vitest";
import { columnLine, columnsOf, factsOf, gapsOf } from "./support/facts.js";
import { connectSequelize, load, tablesRead, takeTables } from "./support/node-orms.js";

const database = new PGlite();
beforeEach(() => takeTables(database));
afterAll(() => database.close());

describe("migrations", () => {
  const migration = (body: string) =>
    `module.exports = { async up(queryInterface, Sequelize) {\n${body}\n}, down: (queryInterface) => queryInterface.dropTable("Owners") };`;
  const files = {
    "migrations/1-start.js": migration(`
      const id = { type: Sequelize.INTEGER, primaryKey: true, autoIncrement: true };
      await queryInterface.createTable("Owners", { id, nick: { type: Sequelize.STRING(20), unique: true }, old: Sequelize.TEXT });
      await queryInterface.createTable("Pets", {
        id,
        ownerId: { type: Sequelize.INTEGER, field: "owner_id", references: { model: "Owners", key: "id" } },
        mood: { type: Sequelize.ENUM("calm", "wild"), allowNull: false, defaultValue: "calm" },
        tag: { type: Sequelize.UUID, defaultValue: Sequelize.UUIDV4 },
        kind: Sequelize.STRING,
      }, { uniqueKeys: { pets_once: { fields: ["owner_id", "tag"] } } });
      await queryInterface.createTable({ schema: "other", tableName: "Logs" }, { line: Sequelize.TEXT });
      await queryInterface.addIndex("Pets", ["owner_id", "kind"]);
      await queryInterface.addIndex("Pets", { fields: ["tag"], unique: true, name: "by_tag" });
      await queryInterface.addIndex("Owners", ["nick"]);`),
    "migrations/2-change.js": migration(`
      await queryInterface.sequelize.transaction(async (transaction) => {
        await queryInterface.addColumn("Pets", "vetId", Sequelize.INTEGER, { transaction });
        await queryInterface.removeColumn("Owners", "old", { transaction });
      });
      const known = await queryInterface.describeTable("Pets");
      if (!known.kind) await queryInterface.addColumn("Pets", "never", Sequelize.TEXT);
      if (!known.born) await queryInterface.addColumn("Pets", "born", { type: Sequelize.DATEONLY, allowNull: false });
      await queryInterface.addConstraint("Pets", { type: "foreign key", fields: ["vetId"], references: { table: "Owners", field: "id" } });
      await queryInterface.addConstraint("Pets", { type: "unique", fields: ["born"] });
      await queryInterface.addConstraint("Pets", { type: "check", fields: ["kind"], where: { kind: ["cat", "dog"] } });
      await queryInterface.removeConstraint("Pets", "Pets_owner_id_tag_key");
      await queryInterface.removeIndex("Owners", ["nick"]);
      await queryInterface.changeColumn("Pets", "kind", { type: Sequelize.TEXT, allowNull: false });
      await queryInterface.renameColumn("Owners", "nick", "name");
      await queryInterface.renameTable("Owners", "People");
      await queryInterface.sequelize.query(\`ALTER TYPE "enum_Pets_mood" ADD VALUE 'shy'\`);`),
  };

  it("leave what Sequelize's leave in PostgreSQL", async () => {
    for (const text of Object.values(files))
      await load(text).up(connectSequelize(database).getQueryInterface(), Sequelize);
    const facts = await factsOf(files);
    expect(Object.keys(facts.tables)).toEqual(["People", "Pets", "other.Logs"]);
    expect(tablesRead(facts)).toEqual(await takeTables(database));
    expect(facts.diagnostics).toEqual([]);
  });

  it("keep defaults, enum values and the line of each column", async () => {
    const { columns } = (await factsOf(files)).tables.Pets;
    expect(columns.slice(2, 4).map((column) => `${column.place.line} ${columnLine(column)}`)).toEqual([
      "8 mood enum ='calm' (calm,wild,shy)",
      "9 tag uuid",
    ]);
  });

  it("are read in Umzug's form and under any names, and seeders are not", async () => {
    const facts = await factsOf({
      "migrations/1.ts": `import { DataTypes } from "sequelize";
        export const up = async ({ context: queryInterface }) => queryInterface.createTable("t", { a: DataTypes.TEXT });`,
      "migrations/2.js": 'exports.up = (qi, types) => qi.addColumn("t", "b", types.TEXT);',
      "seeders/1.js": migration('await queryInterface.createTable("demo", { a: Sequelize.TEXT });'),
    });
    expect([columnsOf(facts), gapsOf(facts)]).toEqual([{ t: "a b" }, []]);
  });

  it("make a gap of columns that are known only at run time", async () => {
    const facts = await factsOf({
      "migrations/1.js": migration('await queryInterface.createTable("t", { a: Sequelize.TEXT, ...extra() });'),
    });
    expect([columnsOf(facts), gapsOf(facts)]).toEqual([{ t: "? a" }, ["migration-unread migrations/1.js:2 t"]]);
  });
});

describe("models", () => {
  const factory = (body: string) =>
    `const { Model } = require("sequelize");\nmodule.exports = (sequelize, DataTypes) => {\n${body}\n};`;
  const files = {
    "models/person.js": factory(`
      class Person extends Model {
        static associate({ PetCategory, Pet, Passport }) {
          this.hasMany(Pet);
          Person.hasOne(Passport, { foreignKey: { name: "holderId", allowNull: false } });
          this.belongsToMany(PetCategory, { through: "Likes" });
          this.belongsToMany(Person, { through: "Follows", as: "fans", foreignKey: "idolId", timestamps: false });
          this.belongsToMany(Person, { through: "Follows", as: "idols", foreignKey: "fanId", timestamps: false });
        }
      }
      Person.init({ fullName: { type: DataTypes.STRING, allowNull: false }, initials: DataTypes.VIRTUAL },
        { sequelize, paranoid: true, version: true, indexes: [{ fields: ["id"] }] });
      return Person;`),
    "models/pet.js": factory(`
      const Pet = sequelize.define("Pet", {
        chipCode: { type: DataTypes.UUID, primaryKey: true },
        nick: { type: DataTypes.TEXT, field: "pet_name" },
        shopId: { type: DataTypes.INTEGER, references: { model: "passport_office", key: "id" } },
      }, { underscored: true, updatedAt: false, createdAt: "bornAt" });
      Pet.associate = (models) => {
        Pet.belongsTo(models.Person, { as: "vet" });
        Pet.belongsTo(models.PetCategory, { constraints: false });
        Pet.belongsToMany(models.Person, { through: models.Visit, as: "visitors" });
      };
      return Pet;`),
    "models/category.js": factory(
      'return sequelize.define("PetCategory", { title: DataTypes.TEXT }, { freezeTableName: true });',
    ),
    "models/passport.js": factory(
      'return sequelize.define("Passport", {}, { tableName: "passport_office", timestamps: false });',
    ),
    "models/visit.js": factory('return sequelize.define("Visit", { note: DataTypes.TEXT });'),
  };

  it.each([{}, { underscored: true, timestamps: false }])(
    "have the tables that sync() makes, with define: %j",
    async (define) => {
      const sequelize = connectSequelize(database, { define });
      const models = Object.values(files).map((text) => load(text)(sequelize, DataTypes));
      for (const model of models) model.associate?.(sequelize.models);
      await sequelize.sync();
      const facts = await factsOf({ ...files, "config/config.json": JSON.stringify({ development: { define } }) });
      expect(Object.keys(facts.tables)).toHaveLength(7);
      expect(tablesRead(facts)).toEqual(await takeTables(database));
      expect(facts.diagnostics).toEqual([]);
    },
  );

  it("may be made at the top of a module, and associated in another", async () => {
    const facts = await factsOf({
      "db.ts":
        'import { Sequelize } from "sequelize"; export const db = new Sequelize("", { define: { timestamps: false } });',
      "user.ts": `import { DataTypes, Model } from "sequelize"; import { db } from "./db";
        export class User extends Model { static init(sequelize) { return super.init({ name: DataTypes.TEXT }, { sequelize }); } }`,
      "post.ts": `import { DataTypes } from "sequelize"; import { db } from "./db";
        export default db.define("post", { state: DataTypes.ENUM("draft", "out") });`,
      "index.ts":
        'import { User } from "./user"; import Post from "./post"; Post.belongsTo(User); db.sync({ alter: true });',
    });
    expect([columnsOf(facts), gapsOf(facts)]).toEqual([{ Users: "id name", posts: "id state UserId" }, []]);
    expect(facts.tables.posts.columns[1].allowed?.values).toEqual(["draft", "out"]);
    expect(facts.models[0].selfMigration).toEqual({
      by: "sync",
      addsColumns: true,
      place: { file: "index.ts", line: 1 },
    });
  });

  // The expected tables are the attributes that sequelize-typescript 2.1 gave these classes.
  it("may be classes with decorators", async () => {
    const facts = await factsOf({
      "m.ts": `import { AllowNull, BelongsTo, BelongsToMany, Column, CreatedAt, DataType, DeletedAt, ForeignKey, HasMany, Model, PrimaryKey, Table } from "sequelize-typescript";
class Keyed extends Model {
  @PrimaryKey @Column(DataType.UUID) uid: string;
  @CreatedAt madeAt: Date;
}
@Table({ underscored: true })
export class Owner extends Keyed {
  @AllowNull(false) @Column fullName: string;
  @Column(DataType.VIRTUAL) initials: string;
  @DeletedAt goneAt: Date;
  @HasMany(() => Pet) pets: Pet[];
  @BelongsToMany(() => Pet, () => Visit) visited: Pet[];
}
@Table({ tableName: "animals", timestamps: false })
export class Pet extends Model {
  @ForeignKey(() => Owner) @Column({ type: DataType.UUID, field: "keeper" }) keeperId: string;
  @BelongsTo(() => Owner, "vetId") vet: object;
}
@Table
export class Visit extends Model {
  @ForeignKey(() => Owner) @Column(DataType.UUID) who: string;
  @ForeignKey(() => Pet) @Column whom: number;
}
`,
    });
    expect(
      Object.entries(tablesRead(facts)).map(([name, { columns, foreignKeys }]) =>
        [name, ...columns, ...foreignKeys].join(" "),
      ),
    ).toEqual([
      "Visits createdAt! updatedAt! who! whom! who>owners.uid whom>animals.id",
      "animals id! keeper vetId keeper>owners.uid vetId>owners.uid",
      "owners full_name! gone_at made_at! uid! updated_at!",
    ]);
    expect(facts.diagnostics).toEqual([]);
  });

  it("are incomplete when an association leads to a model that is not found", async () => {
    const facts = await factsOf({
      "m.js": factory('const T = sequelize.define("T", {}, { timestamps: false });\nT.belongsTo(pick());'),
    });
    expect([columnsOf(facts), gapsOf(facts)]).toEqual([{ Ts: "? id" }, ["model-unread m.js:4 Ts"]]);
  });
});
