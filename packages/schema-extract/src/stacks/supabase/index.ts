import type { Stack } from "../stack.js";

const PACKAGES = [
  "@supabase/supabase-js",
  "@supabase/ssr",
  "@supabase/postgrest-js",
  "@supabase/auth-helpers-nextjs",
  "@nuxtjs/supabase",
  "supabase",
  "postgrest",
];

export const supabase: Stack = {
  name: "supabase",
  enabledBy: { dependencies: PACKAGES, imports: PACKAGES, names: ["supabase"] },
  queries: {
    paths: /(?<!\.d)\.([cm]?[jt]sx?|vue|svelte|html?|py)$/,
    mayQuery: /(?<!\b(Array|Buffer))\.\s*(from_?|table|rpc)\s*(<[^()]*>)?\(/,
    load: () => import("./queries.js"),
  },
};
