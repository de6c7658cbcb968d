import { isTemplate } from "../../code-migrations/tool.js";
import { SCRIPT } from "../../source/sources.js";
import type { Stack } from "../stack.js";

const PACKAGES = ["sequelize", "sequelize-typescript", "@sequelize/core"];

export const sequelize: Stack = {
  name: "sequelize",
  // A migration and a model's factory are handed the library, and import nothing.
  enabledBy: { dependencies: PACKAGES, imports: PACKAGES, names: ["queryInterface", "sequelize"] },
  migrations: {
    claims: (file, text) =>
      SCRIPT.test(file) &&
      /\bup\b/.test(text) &&
      (/queryInterface/i.test(text) || /migrat/i.test(file)) &&
      !/(^|\/)seed/i.test(file) &&
      !isTemplate(file),
    mayBuild: /\bgetQueryInterface\b/,
    load: () => import("./migrations.js"),
  },
  models: {
    claims: (file, text) =>
      SCRIPT.test(file) &&
      (/\b(belongsTo(Many)?|hasMany|hasOne)\b/.test(text) ||
        (/sequelize|DataTypes/i.test(text) && /\b(define|init|Table|Attribute)\b/.test(text))),
    load: () => import("./models.js"),
    nullableByDefault: true,
  },
};
