import type { Stack } from "../stack.js";

export const ent: Stack = {
  name: "ent",
  enabledBy: { dependencies: ["entgo.io/ent"], imports: ["entgo.io/ent"] },
  models: {
    claims: (file, has) => /(^|\/)(migrate\/schema|schema\/[^/]+)\.go$/.test(file) && has(/entgo\.io\/ent/),
    load: () => import("./models.js"),
  },
};
