import { isTemplate } from "../../code-migrations/tool.js";
import { SCRIPT } from "../../source/sources.js";
import type { Stack } from "../stack.js";

export const typeorm: Stack = {
  name: "typeorm",
  enabledBy: {
    dependencies: ["typeorm"],
    imports: ["typeorm"],
    names: ["queryRunner", "QueryRunner", "MigrationInterface", "Entity", "EntitySchema"],
  },
  migrations: {
    claims: (file, has) =>
      SCRIPT.test(file) &&
      has(/\bimplements [^{]*\bMigrationInterface\b|\bup\s*\(\s*(queryRunner\b|\w+: *QueryRunner)/) &&
      has(/\bclass\b/) &&
      !isTemplate(file),
    load: () => import("./migrations.js"),
  },
  models: {
    claims: (file, has) =>
      SCRIPT.test(file) && has(/@(\w+\.)?\w*Entity\b|\bEntitySchema\b/) && has(/typeorm|@\w*Column\b/),
    load: () => import("./models.js"),
  },
  queries: {
    paths: SCRIPT,
    mayQuery: /\bcreateQueryBuilder\b/,
    load: () => import("./queries.js"),
  },
};
