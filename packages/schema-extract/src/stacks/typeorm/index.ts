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
    claims: (file, text) =>
      SCRIPT.test(file) &&
      /\bimplements [^{]*\bMigrationInterface\b|\bup\s*\(\s*(queryRunner\b|\w+: *QueryRunner)/.test(text) &&
      /\bclass\b/.test(text) &&
      !isTemplate(file),
    load: () => import("./migrations.js"),
  },
  models: {
    claims: (file, text) =>
      SCRIPT.test(file) && /@(\w+\.)?\w*Entity\b|\bEntitySchema\b/.test(text) && /typeorm|@\w*Column\b/.test(text),
    load: () => import("./models.js"),
  },
  queries: {
    paths: SCRIPT,
    mayQuery: /\bcreateQueryBuilder\b/,
    load: () => import("./queries.js"),
  },
};
