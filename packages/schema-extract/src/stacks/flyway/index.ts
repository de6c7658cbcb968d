import type { Stack } from "../stack.js";

const CONFIGURATION = /(^|\/)((application|bootstrap)[\w-]*\.(properties|ya?ml)|flyway\.(conf|properties))$/;

/** Flyway where it is configured. With its defaults, a folder's layout is enough to know it by. */
export const flyway: Stack = {
  name: "flyway",
  enabledBy: { dependencies: ["flyway-core"], files: /\.sql$|(^|\/)(resources\/|flyway\.)/ },
  migrations: {
    async find(sources, files) {
      const configurations = sources.search(CONFIGURATION, /flyway/);
      if (configurations.length === 0) return [];
      return (await import("./configured.js")).configuredHistories(sources, configurations, files);
    },
  },
};
