import type { Finding } from "./index.js";
import type { RuleId } from "./rule-ids.js";

/** Gives findings, or unknown ids, the rule and path under which `lint` reports them. */
export function asRule(
  rule: RuleId,
  findings: Iterable<Omit<Finding, "rule">>,
  more: Partial<Finding> = {},
): Finding[] {
  return [...findings].map((finding) => ({ ...finding, rule, ...more }));
}
