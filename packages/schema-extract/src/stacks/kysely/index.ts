import { isTemplate } from "../../code-migrations/tool.js";
import { SCRIPT } from "../../source/sources.js";
import type { Stack } from "../stack.js";

export const kysely: Stack = {
  name: "kysely",
  enabledBy: { dependencies: ["kysely"], imports: ["kysely"] },
  migrations: {
    claims: (file, has) =>
      SCRIPT.test(file) &&
      /migrat|(^|\/)\d[^/]*$/i.test(file) &&
      has(/\bup\b/) &&
      has(/\bexecute\b/) &&
      !isTemplate(file),
    mayBuild: /\b(createTable|alterTable)\b/,
    load: () => import("./migrations.js"),
  },
  queries: {
    paths: SCRIPT,
    mayQuery: /\b(selectFrom|insertInto|replaceInto|updateTable|deleteFrom)\b/,
    load: () => import("./queries.js"),
  },
};
