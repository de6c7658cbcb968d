import { SCRIPT } from "../../source/sources.js";
import type { Stack } from "../stack.js";

export const kysely: Stack = {
  name: "kysely",
  enabledBy: { dependencies: ["kysely"], imports: ["kysely"] },
  queries: {
    paths: SCRIPT,
    mayQuery: /\b(selectFrom|insertInto|replaceInto|updateTable|deleteFrom)\b/,
    load: () => import("./queries.js"),
  },
};
