// Schema tools that are recognised but not read.

export interface ForeignTool {
  name: string;
  /** Matched against what a migration imports and calls, or, in a language with no parser here, against its text. */
  migration?: RegExp;
  /** For a tool that makes tables from its models, and so may have no migrations. */
  dependencies?: readonly string[];
  schemaFile?: RegExp;
  /** Its command that writes the schema as SQL, with the list of applied migrations. */
  dump?: string;
}

export const FOREIGN_TOOLS: readonly ForeignTool[] = [
  { name: "Alembic", migration: /\balembic\b|\bdown_revision\b/ },
  { name: "Tortoise", migration: /\btortoise\b/, dependencies: ["tortoise-orm"] },
  { name: "Peewee", migration: /\bpeewee|\bplayhouse\.migrate\b/, dependencies: ["peewee"] },
  { name: "yoyo", migration: /\byoyo\b/ },
  {
    name: "Rails",
    migration: /\bActiveRecord::Migration\b/,
    schemaFile: /(^|\/)db\/schema\.rb$/,
    dump: "SCHEMA_FORMAT=sql bin/rails db:schema:dump",
  },
  { name: "Sequel", migration: /\bSequel\.migration\b/ },
  { name: "Laravel", migration: /\bIlluminate\\Database\\Migrations\b/, dump: "php artisan schema:dump" },
  { name: "CodeIgniter", migration: /\bCodeIgniter\\Database\\Migration\b|\bCI_Migration\b/ },
  { name: "Doctrine", migration: /\bDoctrine\\Migrations\b/ },
  { name: "Phinx", migration: /\bPhinx\\Migration\b/ },
  { name: "Yii", migration: /\byii\\db\\Migration\b/ },
  { name: "Ecto", migration: /\buse Ecto\.Migration\b/ },
  { name: "MikroORM", migration: /@mikro-orm\/migrations\b/, dependencies: ["@mikro-orm/core"] },
  { name: "Lucid", migration: /@adonisjs\/lucid|@ioc:Adonis\/Lucid/ },
  {
    name: "Payload",
    migration: /@payloadcms\/db-(?!mongodb)/,
    dependencies: ["@payloadcms/db-postgres", "@payloadcms/db-vercel-postgres", "@payloadcms/db-sqlite"],
  },
  { name: "Strapi", dependencies: ["@strapi/strapi"] },
  { name: "db-migrate", migration: /\bdb\.(runSql|createTable|addColumn)\b/ },
  { name: "FluentMigrator", migration: /\bFluentMigrator\b/ },
  { name: "SeaORM", migration: /\bsea_orm_migration\b/ },

  { name: "XORM", dependencies: ["xorm.io/xorm"] },
  { name: "Go", migration: /\bgoose\.AddMigration|\b[gx]ormigrate\b/ },
];
