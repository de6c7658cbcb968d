import { SCRIPT } from "../../source/sources.js";
import type { Stack } from "../stack.js";

export const prisma: Stack = {
  name: "prisma",
  enabledBy: { dependencies: ["prisma", "@prisma/client"], files: /\.prisma$/ },
  models: {
    claims: (file, has) => file.endsWith(".prisma") && has(/^\s*(model|view|enum|type|datasource)\s/m),
    load: () => import("./models.js"),
  },
  queries: {
    paths: SCRIPT,
    mayQuery:
      /\.\s*(find(Many|First|Unique)|(create|update|delete)Many)|\b(prisma|db|tx)\s*\.\s*\w+\s*\.\s*(create|update|upsert|delete|count|aggregate|groupBy)\b/i,
    load: () => import("./queries.js"),
  },
};
