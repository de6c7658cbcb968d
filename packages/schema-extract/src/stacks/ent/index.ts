import type { Stack } from "../stack.js";

export const ent: Stack = {
  name: "ent",
  enabledBy: { dependencies: ["entgo.io/ent"], imports: ["entgo.io/ent"] },
  models: {
    claims: (file, text) => /(^|\/)(migrate\/schema|schema\/[^/]+)\.go$/.test(file) && text.includes("entgo.io/ent"),
    load: () => import("./models.js"),
  },
};
