import type { Stack } from "../stack.js";

export const jpa: Stack = {
  name: "jpa",
  // The API comes with a starter, a parent build or the application server, so no one dependency shows it.
  enabledBy: { files: /\.(java|kt|xml)$/ },
  models: {
    claims: (file, text) =>
      file.endsWith(".xml")
        ? /<(entity-mappings|hibernate-mapping)\b/.test(text) && /<(entity|class)\s/.test(text)
        : /\.(java|kt)$/.test(file) &&
          /@(\w+\.persistence\.)?Entity\b/.test(text) &&
          !/^import .*(androidx\.room|morphia|objectify|datastax)/m.test(text),
    load: () => import("./models.js"),
    foldsCase: true,
    nullableByDefault: true,
  },
};
