import type { Stack } from "../stack.js";

const CONFIGURATION = /(^|\/)((application|bootstrap)[\w-]*\.(properties|ya?ml)|flyway\.(conf|properties))$/;

/** Flyway where it is configured. With its defaults, a folder's layout is enough to know it by. */
export const flyway: Stack = {
  name: "flyway",
  // Whatever the prefix and the separator are set to, a version follows the one or comes before the other.
  enabledBy: { files: /(^|\/)([a-z_-]*\d[^/]*\.sql$|[^/]*__[^/]*\.sql$|resources\/|flyway\.)/i },
  migrations: {
    async find(sources, files) {
      const configurations = sources.search(CONFIGURATION, /flyway/);
      if (configurations.length === 0) return [];
      return (await import("./configured.js")).configuredHistories(sources, configurations, files);
    },
  },
};
