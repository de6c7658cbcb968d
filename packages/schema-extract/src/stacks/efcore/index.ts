import type { Stack } from "../stack.js";

export const DB_CONTEXT = /\bDbSet<|\bOnModelCreating\b|: *Identity\w+Context\b/;
const ENTITY_CLASS = /\[(Table|Column|Key)\b/;

export const efcore: Stack = {
  name: "efcore",
  // A project's entities seldom name the package: it comes through another project, and its namespace through a global using.
  enabledBy: { files: /\.cs$/ },
  migrations: {
    claims: (file, has) => file.endsWith(".cs") && has(/\bvoid\s+Up\b[^{]*\bMigrationBuilder\b|\[Migration\b/),
    load: () => import("./migrations.js"),
  },
  models: {
    claims: (file, has) =>
      file.endsWith(".cs") &&
      (has(DB_CONTEXT) || has(ENTITY_CLASS) || /(^|\/)Entities\//.test(file)) &&
      !has(/^using System\.Data\.Entity\b/m),
    load: () => import("./models.js"),
    nullableByDefault: true,
  },
};
