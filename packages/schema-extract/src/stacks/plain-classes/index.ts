import type { Stack } from "../stack.js";

const IN_MODEL_FOLDER = /(^|\/)(models?|entities|entity|domain)\/.*(?<!\.d)\.[cm]?ts$/;

export const plainClasses: Stack = {
  name: "typescript",
  enabledBy: { files: IN_MODEL_FOLDER },
  models: {
    claims: (file, text) => IN_MODEL_FOLDER.test(file) && /\bclass\s/.test(text),
    load: () => import("./models.js"),
    isLastResort: true,
  },
};
