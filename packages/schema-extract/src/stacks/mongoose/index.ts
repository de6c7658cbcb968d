import { SCRIPT } from "../../source/sources.js";
import type { Stack } from "../stack.js";

const PACKAGES = ["mongoose", "@nestjs/mongoose", "@typegoose/typegoose"];

export const mongoose: Stack = {
  name: "mongoose",
  // A factory is handed its `mongoose`, and imports nothing.
  enabledBy: { dependencies: PACKAGES, imports: PACKAGES, names: ["mongoose"] },
  models: {
    claims: (file, text) =>
      SCRIPT.test(file) &&
      /["'](@nestjs\/mongoose|mongoose|@typegoose\/typegoose)["']|\bmongoose\.(Schema|model)\b/.test(text) &&
      /(Schema|\b[pP]rop|\bmodel|\bdiscriminator|\bforFeature\w*)\b/.test(text),
    load: () => import("./models.js"),
    nullableByDefault: true,
  },
};
