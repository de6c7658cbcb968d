import type { Stack } from "../stack.js";

export const ent: Stack = {
  name: "ent",
  enabledBy: { dependencies: ["entgo.io/ent"], imports: ["entgo.io/ent"] },
  models: {
    claims: (file, text) => file.endsWith("migrate/schema.go") && text.includes("entgo.io/ent/dialect/sql/schema"),
    load: () => import("./models.js"),
  },
};
