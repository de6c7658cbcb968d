import { isTemplate } from "../../code-migrations/tool.js";
import { SCRIPT } from "../../source/sources.js";
import type { Stack } from "../stack.js";

const PACKAGES = ["sequelize", "sequelize-typescript", "@sequelize/core"];

export const sequelize: Stack = {
  name: "sequelize",
  // A migration and a model's factory are handed the library, and import nothing.
  enabledBy: { dependencies: PACKAGES, imports: PACKAGES, names: ["queryInterface", "sequelize"] },
  migrations: {
    claims: (file, has) =>
      SCRIPT.test(file) &&
      has(/\bup\b/) &&
      (has(/queryInterface/i) || /migrat/i.test(file)) &&
      !/(^|\/)seed/i.test(file) &&
      !isTemplate(file),
    mayBuild: /\bgetQueryInterface\b/,
    load: () => import("./migrations.js"),
  },
  models: {
    claims: (file, has) =>
      SCRIPT.test(file) &&
      (has(/\b(belongsTo(Many)?|hasMany|hasOne)\b/) ||
        (has(/sequelize|DataTypes/i) && has(/\b(define|init|Table|Attribute)\b/))),
    load: () => import("./models.js"),
    nullableByDefault: true,
  },
};
