import type { Stack } from "../stack.js";

export const alembic: Stack = {
  name: "alembic",
  enabledBy: { dependencies: ["alembic"], imports: ["alembic"] },
  migrations: {
    claims: (file, has) => file.endsWith(".py") && has(/\bdown_revision\b/),
    // Revisions may be sorted into folders below `versions`.
    historyOf: (file) => /^(.*\/)?versions(?=\/)/.exec(file)?.[0] ?? file.replace(/\/?[^/]*$/, "").replace(/^$/, "."),
    load: () => import("./migrations.js"),
  },
};
