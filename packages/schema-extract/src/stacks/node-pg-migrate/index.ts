import { posix } from "node:path";
import { isTemplate } from "../../code-migrations/tool.js";
import { SCRIPT } from "../../source/sources.js";
import type { Stack } from "../stack.js";

export const nodePgMigrate: Stack = {
  name: "node-pg-migrate",
  enabledBy: { dependencies: ["node-pg-migrate"], imports: ["node-pg-migrate"], names: ["pgm"] },
  migrations: {
    claims: (file, has) => SCRIPT.test(file) && has(/\b(pgm|MigrationBuilder)\b/) && has(/\bup\b/) && !isTemplate(file),
    historyOf: (file) => posix.dirname(file),
    load: () => import("./migrations.js"),
  },
};
