import { SCRIPT } from "../../source/sources.js";
import type { Stack } from "../stack.js";

const TABLE_CALL = /(Table|View|\btable|\bview)\b|TableCreator/;
/** A table made by a creator that another file exports. */
const CREATOR_CALL = /\bconst \w+\s*=\s*\w*[tT]able\s*\(\s*["']\w+["'],/;

export const drizzle: Stack = {
  name: "drizzle",
  enabledBy: { dependencies: ["drizzle-orm"], imports: ["drizzle-orm"] },
  models: {
    claims: (file, has) => SCRIPT.test(file) && has(has(/drizzle-orm\/\w+-core/) ? TABLE_CALL : CREATOR_CALL),
    load: () => import("./models.js"),
  },
};
