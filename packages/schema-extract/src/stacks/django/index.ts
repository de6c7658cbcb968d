import type { Stack } from "../stack.js";
import { projectOf } from "./project.js";

export const django: Stack = {
  name: "django",
  enabledBy: { imports: ["django"] },
  migrations: {
    claims: (file, has) => /(^|\/)[^_~/][^/]*\.py$/.test(file) && has(/\bclass\s+Migration\b/),
    // The apps of a project depend on each other's migrations, so they are one history.
    historyOf: projectOf,
    load: () => import("./migrations.js"),
  },
  models: {
    claims: (file, has) =>
      file.endsWith(".py") &&
      has(/\bclass\b/) &&
      (/(^|\/)models(\.py$|\/)/.test(file) || has(/\bmodels\.\w*(Model|Field|Key)\b/)),
    load: () => import("./models.js"),
    managesTables: true,
  },
  queries: { paths: /\.py$/, mayQuery: /\b(import|class)\b/, load: () => import("./queries.js") },
};
