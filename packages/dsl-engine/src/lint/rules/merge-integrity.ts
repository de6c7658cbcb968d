import type { LintRule } from "./rule.js";

/** The indexes of the values that came earlier in the list too. */
export function repeats(values: readonly (string | undefined)[]): number[] {
  const seen = new Set<string>();
  return [...values.keys()].filter((index) => {
    const value = values[index];
    return value !== undefined && seen.size === seen.add(value).size;
  });
}

export const mergeIntegrity: LintRule = ({ catalog }) => {
  const order = catalog.dsl.system.default_workflow_order;
  return repeats(order).map((index) => ({
    rule: "merge-integrity",
    at: ["system", "default_workflow_order", index],
    message: `\`${order[index]}\` is in the workflow order twice`,
    hint: "Remove one. `$append` keeps what the base has.",
  }));
};
