import { XError } from "@x/core/errors";
import { countOf } from "@x/core/text";
import { isError, type DslDiagnostic } from "../findings/index.js";
import { asRule } from "../findings/as-rule.js";
import { unknownPolicy } from "../project/active-policy.js";
import { diagnose, type Team } from "../project/team.js";

/** Throws `dsl-invalid` with the first of the errors, if there is one. */
export function refuseErrors([first, ...others]: DslDiagnostic[]): void {
  if (!first) return;
  const more = others.length > 0 ? ` (and ${countOf(others.length, "more error")})` : "";
  const { file, line, column, hint = "Run `x-dsl-engine check` to see every error." } = first;
  throw new XError("dsl-invalid", first.message + more, { file, line, column, hint });
}

/** Throws unless the team has an active policy that exists, and bindings that load. */
export function requirePolicy(team: Team): void {
  if (!team.settings.activePolicy) {
    const hint = "Set `active_guardrail_policy` in the config.";
    throw new XError("no-active-policy", "no guardrail policy is active", { file: team.config.file, hint });
  }
  const policy = unknownPolicy(team);
  const errors = [...team.bindings().findings.filter(isError), ...(policy ? asRule("binding-invalid", [policy]) : [])];
  refuseErrors(diagnose(team, errors));
}
