import type { Stack } from "../stack.js";
import { projectOf } from "./project.js";

export const django: Stack = {
  name: "django",
  enabledBy: { imports: ["django"] },
  migrations: {
    claims: (file, text) => /(^|\/)[^_~/][^/]*\.py$/.test(file) && /\bclass\s+Migration\b/.test(text),
    // The apps of a project depend on each other's migrations, so they are one history.
    historyOf: projectOf,
    load: () => import("./migrations.js"),
  },
  models: {
    claims: (file, text) =>
      file.endsWith(".py") &&
      /\bclass\b/.test(text) &&
      (/(^|\/)models(\.py$|\/)/.test(file) || /\bmodels\.\w*(Model|Field|Key)\b/.test(text)),
    load: () => import("./models.js"),
    managesTables: true,
  },
  queries: { paths: /\.py$/, mayQuery: /\b(import|class)\b/, load: () => import("./queries.js") },
};
