import type { Contract, Theme } from "./model.js";

const DEFAULT_PATHS: Readonly<Record<Theme, string[]>> = {
  payment_logic_change: ["**/billing/**", "**/payment/**"],
  auth_permission_change: ["**/auth/**"],
  database_destructive_change: ["**/migrations/**"],
  publish: [],
};

/** Each theme that needs a person's approval, with the globs that trigger it. */
export function gatedThemes(contract: Contract | undefined): Map<Theme, string[]> {
  const { required_for = [], themes = [] } = contract?.human_gate ?? {};
  return new Map(
    required_for.map((theme) => {
      const overrides = themes.filter(({ name }) => name === theme);
      return [theme, overrides.length > 0 ? overrides.flatMap(({ paths }) => paths) : DEFAULT_PATHS[theme]];
    }),
  );
}
