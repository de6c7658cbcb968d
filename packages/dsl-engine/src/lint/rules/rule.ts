import type { Finding } from "../../findings/index.js";
import type { Team } from "../../project/team.js";
import type { RuleId } from "../../findings/rule-ids.js";

/** A rule reads a team that passed the schema. The few that must load a validator are async. */
export type LintRule = (team: Team) => Iterable<Finding> | Promise<Iterable<Finding>>;

/** Gives findings, or unknown ids, the rule and path under which `lint` reports them. */
export function asRule(
  rule: RuleId,
  findings: Iterable<Omit<Finding, "rule">>,
  more: Partial<Finding> = {},
): Finding[] {
  return [...findings].map((finding) => ({ ...finding, rule, ...more }));
}
