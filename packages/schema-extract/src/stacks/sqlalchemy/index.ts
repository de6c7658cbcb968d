import type { Stack } from "../stack.js";

const LIBRARIES = ["sqlalchemy", "sqlmodel", "flask_sqlalchemy"];

/** SQLModel and Flask-SQLAlchemy are read with it, since their models may refer to each other's tables. */
export const sqlalchemy: Stack = {
  name: "sqlalchemy",
  enabledBy: { imports: LIBRARIES },
  models: {
    claims: (file, has) =>
      file.endsWith(".py") &&
      has(/__table(name)?__|Mapped\b|\b(Column|mapped_column|Table|relationship)\s*\(|\btable\s*=\s*True/),
    load: () => import("./models.js"),
  },
  queries: { paths: /\.py$/, mayQuery: /\b(import|class)\b/, load: () => import("./queries.js") },
};
