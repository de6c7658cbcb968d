import type { Stack } from "../stack.js";

export const jpa: Stack = {
  name: "jpa",
  // The API comes with a starter, a parent build or the application server, so no one dependency shows it.
  enabledBy: { files: /\.(java|kt|xml)$/ },
  models: {
    claims: (file, has) =>
      file.endsWith(".xml")
        ? has(/<(entity-mappings|hibernate-mapping)\b/) && has(/<(entity|class)\s/)
        : /\.(java|kt)$/.test(file) &&
          has(/@(\w+\.persistence\.)?Entity\b/) &&
          !has(/^import .*(androidx\.room|morphia|objectify|datastax)/m),
    load: () => import("./models.js"),
    foldsCase: true,
    nullableByDefault: true,
  },
};
