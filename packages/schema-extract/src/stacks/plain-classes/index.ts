import type { Stack } from "../stack.js";

const IN_MODEL_FOLDER = /(^|\/)(models?|entities|entity|domain)\/.*(?<!\.d)\.[cm]?ts$/;

export const plainClasses: Stack = {
  name: "typescript",
  enabledBy: { files: IN_MODEL_FOLDER },
  models: {
    claims: (file, has) => IN_MODEL_FOLDER.test(file) && has(/\bclass\s/),
    load: () => import("./models.js"),
    isLastResort: true,
  },
};
