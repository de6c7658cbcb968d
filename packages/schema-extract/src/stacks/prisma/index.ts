import type { Stack } from "../stack.js";

export const prisma: Stack = {
  name: "prisma",
  enabledBy: { dependencies: ["prisma", "@prisma/client"], files: /\.prisma$/ },
  models: {
    claims: (file, text) => file.endsWith(".prisma") && /^\s*(model|view|enum|type|datasource)\s/m.test(text),
    load: () => import("./models.js"),
  },
};
