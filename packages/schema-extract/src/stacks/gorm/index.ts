import type { Stack } from "../stack.js";

const MODULES = ["gorm.io/gorm", "github.com/jinzhu/gorm"];

export const gorm: Stack = {
  name: "gorm",
  // A folder of models holds struct tags, and imports nothing.
  enabledBy: { dependencies: MODULES, imports: MODULES, files: /\.go$/ },
  models: {
    claims: (file, has) =>
      file.endsWith(".go") &&
      has(/\bgorm:"|\bgorm\.(Model|DeletedAt)\b|\bAutoMigrate\b|\)\s*TableName\s*\(/) &&
      !has(/\b(xorm|bun|orm):"/),
    load: () => import("./models.js"),
    foldsCase: true,
    presumesModels: true,
    nullableByDefault: true,
  },
  queries: {
    paths: /\.go$/,
    mayQuery: /\.\s*(Where|Model|Table|Order|Joins|Select)\(|\.(Find|First|Take|Last|Delete)\(&[^,()]+, "/,
    load: () => import("./queries.js"),
  },
};
