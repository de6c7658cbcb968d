import { groupBy } from "@x/core/collections";
import { nameSome, type Finding } from "../findings/index.js";
import type { PolicyRule } from "../model/dsl.js";
import { activePolicy } from "../project/active-policy.js";
import { checksOf, type Binding, type PlacedCheck } from "../project/bindings.js";
import type { Team } from "../project/team.js";
import { GUARDED_TOOLS, LOCAL_SETTINGS, SHARED_SETTINGS, toolsGuardedBy } from "./installed-hook.js";

const PROSE = /\.(mdx?|mdc|txt|rst|html?)$/i;
const HOOK_FILES = ["hooks/hooks.json", SHARED_SETTINGS, LOCAL_SETTINGS];

function blocks({ action }: PolicyRule): boolean {
  return typeof action === "object"
    ? [action.default, ...Object.values(action.when)].includes("block")
    : action === "block";
}

/** A script or a settings file that a binding writes may enforce its checks. A page of prose cannot. */
function writesEnforcer({ outputs = {}, renders = [] }: Binding): boolean {
  const targets = [...Object.values(outputs).map(({ target }) => target), ...renders.map(({ output }) => output)];
  return targets.some((target) => !PROSE.test(target));
}

function gapOf(
  checks: readonly PlacedCheck[],
  guarded: readonly string[],
): { cause: string; hint: string } | undefined {
  if (checks.some(({ owner }) => writesEnforcer(owner.binding))) return undefined;
  const matchers = checks.flatMap(({ check }) => check.matcher ?? []);
  if (matchers.length === 0)
    return {
      cause: "no binding has a matcher for it",
      hint: "Add a check with a `matcher` under a binding's `guardrail_impl`.",
    };
  const needed = matchers.some(({ type }) => type !== "command_regex") ? ["Bash", "Write", "Edit"] : ["Bash"];
  const missed = needed.filter((tool) => !guarded.includes(tool));
  if (missed.length === 0) return undefined;
  return {
    cause:
      guarded.length === 0
        ? "no hook runs `x-dsl-engine guard`"
        : `the guard's hook does not see ${missed.join(" or ")}`,
    hint: `Run \`x-contracts setup\`, or add the guard to ${SHARED_SETTINGS} as a PreToolUse hook for ${GUARDED_TOOLS.join("|")}. If your own program enforces the policy, switch this rule off under \`lint.rules\`.`,
  };
}

/** The `block` rules of the active policy that nothing in the project would act on. One finding for each cause. */
export function unenforcedRules(team: Team): Finding[] {
  const { loaded, findings } = team.bindings();
  const policy = team.settings.activePolicy?.value;
  if (policy === undefined || findings.length > 0) return [];
  const checks = groupBy(loaded.flatMap(checksOf), ({ guardrail }) => guardrail);
  const guarded = toolsGuardedBy(HOOK_FILES.flatMap((file) => team.files.peek(file) ?? []));
  const gaps = (activePolicy(team)?.rules ?? []).flatMap((rule, index) => {
    // `guardrail-no-binding-check` already says that the bindings pass a guardrail over.
    const isSaid = loaded.length > 0 && !checks.has(rule.guardrail);
    const gap = blocks(rule) && !isSaid ? gapOf(checks.get(rule.guardrail) ?? [], guarded) : undefined;
    return gap ? [{ ...gap, index, guardrail: rule.guardrail }] : [];
  });
  return [...groupBy(gaps, ({ cause }) => cause)].map(([cause, alike]) => ({
    rule: "block-rule-unenforced",
    at: ["guardrail_policies", policy, "rules", alike[0]?.index ?? 0, "action"],
    message: `nothing enforces ${nameSome(alike.map(({ guardrail }) => guardrail))}: ${cause}`,
    hint: alike[0]?.hint,
  }));
}
