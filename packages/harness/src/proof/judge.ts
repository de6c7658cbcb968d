import type { RunOptions } from "@x/core";
import { branchPoint } from "@x/core/git";
import { isScored, kindOf, type Criterion } from "../contract/model.js";
import type { IntegrityContext } from "../integrity/context.js";
import { finding, type Finding } from "../rules.js";
import { claimsOf, type Claim } from "./claims.js";
import type { BaseResult, Proof } from "./model.js";
import { staticAtBase } from "./static-at-base.js";

export interface ProofOptions extends RunOptions {
  /** Without it, only what git alone can settle is judged, and a missing base is no fault. */
  runsCommands: boolean;
  timeoutMs?: number;
}

type Checks = readonly { id: string; ok: boolean }[];

function unprovedFinding({ name, waiverId, place }: Claim, results: readonly BaseResult[], base: string): Finding {
  const reasons = results.map(({ id, detail }) => `${id} ${detail}`).join("; ") || "no scored criterion checks it";
  const message = `${name} is not proved against ${base.slice(0, 12)}: ${reasons}`;
  if (results.some(({ without_change }) => without_change === "unknown"))
    return finding("proof_inconclusive", message, place);
  const hint =
    "Add a criterion that fails without the change. If the work began earlier, pass --since <ref>. " +
    `If no behaviour changes, a person can run \`x-harness approve --waive ${waiverId} --reason <text>\`.`;
  return finding("unproved", message, { ...place, hint });
}

/** Each claim needs a criterion that passes now, by `checks`, and fails without the change. */
export async function judgeProof(
  context: IntegrityContext,
  checks: Checks,
  options: ProofOptions,
): Promise<{ proof: Proof; findings: Finding[] }> {
  const { feature, source, changes } = context;
  const failing = new Set(checks.filter(({ ok }) => !ok).map(({ id }) => id));
  const passing = new Set(checks.map(({ id }) => id).filter((id) => !failing.has(id)));
  const claims = claimsOf(context);
  const results = new Map<string, BaseResult>();
  const resultsOf = ({ criteria }: Claim): BaseResult[] => criteria.flatMap(({ id }) => results.get(id) ?? []);
  const provers = (claim: Claim): string[] =>
    resultsOf(claim).flatMap(({ id, without_change }) => (without_change === "failed" ? id : []));
  const open = (): Claim[] => claims.filter((claim) => !claim.isWaived && provers(claim).length === 0);
  const wanted = (kind: ReturnType<typeof kindOf>): Set<Criterion> =>
    new Set(open().flatMap(({ criteria }) => criteria.filter((each) => kindOf(each) === kind && passing.has(each.id))));

  const base = changes.base === undefined ? undefined : await branchPoint(feature.root, changes.base);
  if (base !== undefined) {
    for (const criterion of wanted("static")) results.set(criterion.id, await staticAtBase(context, base, criterion));
    const needed = options.runsCommands ? wanted("command") : new Set();
    const commands = source.criteria.filter(
      (each) => kindOf(each) === "command" && isScored(each) && passing.has(each.id),
    );
    const leading = commands.slice(0, commands.findLastIndex((criterion) => needed.has(criterion)) + 1);
    if (leading.length > 0) {
      const { commandsAtBase } = await import("./commands-at-base.js");
      for (const result of await commandsAtBase(context, base, leading, options)) results.set(result.id, result);
    }
  }

  const findings = ((): Finding[] => {
    if (base === undefined) {
      const message = "nothing says from which commit the work started, so it cannot be proved";
      return options.runsCommands && open().length > 0
        ? [finding("proof_base_missing", message, { file: feature.contractFile })]
        : [];
    }
    // A criterion that fails now, or has yet to run, may still prove its claim.
    const isSettled = (claim: Claim): boolean =>
      resultsOf(claim).length === claim.criteria.length && (options.runsCommands || claim.criteria.length > 0);
    return open()
      .filter(isSettled)
      .map((claim) => unprovedFinding(claim, resultsOf(claim), base));
  })();
  const proof: Proof = {
    base: base ?? null,
    claims: claims.map((claim) => {
      const proved_by = provers(claim);
      return {
        claim: claim.name,
        status: proved_by.length > 0 ? "proved" : claim.isWaived ? "waived" : "unproved",
        proved_by,
      };
    }),
    criteria: source.criteria.flatMap(({ id }) => results.get(id) ?? []),
  };
  return { proof, findings };
}
