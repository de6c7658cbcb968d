import { SCRIPT } from "../../source/sources.js";
import type { Stack } from "../stack.js";

const PACKAGES = ["mongoose", "@nestjs/mongoose", "@typegoose/typegoose"];

export const mongoose: Stack = {
  name: "mongoose",
  // A factory is handed its `mongoose`, and imports nothing.
  enabledBy: { dependencies: PACKAGES, imports: PACKAGES, names: ["mongoose"] },
  models: {
    claims: (file, has) =>
      SCRIPT.test(file) &&
      has(/["'](@nestjs\/mongoose|mongoose|@typegoose\/typegoose)["']|\bmongoose\.(Schema|model)\b/) &&
      has(/(Schema|\b[pP]rop|\bmodel|\bdiscriminator|\bforFeature\w*)\b/),
    load: () => import("./models.js"),
    nullableByDefault: true,
  },
};
