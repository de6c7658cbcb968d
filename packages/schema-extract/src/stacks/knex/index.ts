import { isTemplate } from "../../code-migrations/tool.js";
import { SCRIPT } from "../../source/sources.js";
import type { Stack } from "../stack.js";

const MIGRATION = /((^|\/)\d[^/]*|migrat[^/]*\/[^/]+)\.[cm]?[jt]s$/i;

export const knex: Stack = {
  name: "knex",
  // A migration is handed its `knex`, and imports nothing.
  enabledBy: { dependencies: ["knex"], imports: ["knex"], files: MIGRATION },
  migrations: {
    claims: (file, has) =>
      SCRIPT.test(file) && MIGRATION.test(file) && has(/\bup\b/) && has(/\b(knex|schema)\b/i) && !isTemplate(file),
    mayBuild: /\bschema\s*\.\s*(createTable|alterTable|table)/,
    load: () => import("./migrations.js"),
  },
  queries: {
    paths: SCRIPT,
    mayQuery: /\bknex\b|\.\s*(where\w*|select|insert|update|first|del|count|pluck|orderBy|batchInsert)\s*\(/,
    load: () => import("./queries.js"),
  },
};
