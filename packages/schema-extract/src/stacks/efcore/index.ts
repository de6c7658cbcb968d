import type { Stack } from "../stack.js";

export const DB_CONTEXT = /\bDbSet<|\bOnModelCreating\b|: *Identity\w+Context\b/;
const ENTITY_CLASS = /\[(Table|Column|Key)\b/;

export const efcore: Stack = {
  name: "efcore",
  // A project's entities seldom name the package: it comes through another project, and its namespace through a global using.
  enabledBy: { files: /\.cs$/ },
  migrations: {
    claims: (file, text) => file.endsWith(".cs") && /\bvoid\s+Up\b[^{]*\bMigrationBuilder\b|\[Migration\b/.test(text),
    load: () => import("./migrations.js"),
  },
  models: {
    claims: (file, text) =>
      file.endsWith(".cs") &&
      (DB_CONTEXT.test(text) || ENTITY_CLASS.test(text) || /(^|\/)Entities\//.test(file)) &&
      !/^using System\.Data\.Entity\b/m.test(text),
    load: () => import("./models.js"),
    nullableByDefault: true,
  },
};
