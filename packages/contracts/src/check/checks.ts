// Each check imports its package only once it is known to apply.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { RunOptions } from "@x/core";
import { countOf, listOf } from "@x/core/text";
import { isXError } from "./failure.js";
import type { CheckDiagnostic, CheckName } from "./types.js";

export interface CheckInput extends RunOptions {
  root: string;
  /** A commit or ref. What matched there and no longer does is evidence for a seam. */
  since?: string;
  cache?: string;
  plans?: readonly string[];
}

export type Outcome = { checked: string; diagnostics: Omit<CheckDiagnostic, "check">[] } | { notApplicable: string };

export const FEATURES_FOLDER = ".aioson";
const DSL_CONFIG = "agent-contracts.config.yaml";
const DSL = "agent-contracts.yaml";

export function hasDsl(root: string): boolean {
  return existsSync(join(root, DSL_CONFIG)) || existsSync(join(root, DSL));
}

/** A tool that finds nothing to check does not apply, unless the project has configured it. */
function unlessConfigured(error: unknown, code: string, config: string, reason?: string): Outcome {
  if (isXError(error) && error.code === code && !existsSync(config)) return { notApplicable: reason ?? error.reason };
  throw error;
}

async function seams({ root, signal, onProgress, since, cache }: CheckInput): Promise<Outcome> {
  const { codeDiagnostics, validateCode } = await import("@x/seam-validator");
  try {
    const result = await validateCode({ root, signal, onProgress, since, cache });
    const { summary, unchecked, blockers, warnings } = result;
    const findings = [...blockers, ...warnings];
    const counts = {
      "db→backend": `${countOf(summary.models, "model")} and ${countOf(summary.queries, "query", "queries")}`,
      "backend→frontend": `${countOf(summary.callsChecked, "call")} against ${countOf(summary.endpoints, "endpoint")}`,
    };
    return {
      checked: [
        ...summary.seams.map((seam) => counts[seam]),
        ...(summary.callsUnresolved > 0 ? [`${countOf(summary.callsUnresolved, "call")} could not be resolved`] : []),
        ...unchecked.map(({ seam, reason }) => `not ${seam}, because ${reason}`),
      ].join("; "),
      diagnostics: codeDiagnostics(result).map((diagnostic, index) => ({
        ...diagnostic,
        subject: findings[index]?.subject,
        locations: findings[index]?.locations,
      })),
    };
  } catch (error) {
    if (isXError(error) && error.code === "seam-lost") {
      const { code: ruleId, reason: message, hint } = error;
      return { checked: "nothing", diagnostics: [{ ruleId, severity: "warning", message, hint }] };
    }
    return unlessConfigured(error, "no-seam", join(root, "x-seam-validator.config.json"));
  }
}

async function plans({ root, signal, onProgress, cache, plans: paths = [] }: CheckInput): Promise<Outcome> {
  if (paths.length === 0) return { notApplicable: "none was named with --plan" };
  const { planDiagnostics, validatePlan } = await import("@x/seam-validator");
  const diagnostics = [];
  for (const path of paths)
    diagnostics.push(...planDiagnostics(await validatePlan({ root, signal, onProgress, path, cache })));
  return { checked: listOf(paths), diagnostics };
}

async function agentFiles({ root, signal, onProgress }: CheckInput): Promise<Outcome> {
  const { lintCommands } = await import("@x/command-lint");
  try {
    const { summary, diagnostics } = await lintCommands({ root, signal, onProgress });
    const counts = [
      [summary.commands, "command"],
      [summary.agents, "subagent"],
      [summary.skills, "skill"],
      [summary.settings, "settings file"],
      [summary.instructions, "instruction file"],
    ] as const;
    const checked = counts.flatMap(([count, noun]) => (count > 0 ? countOf(count, noun) : [])).join(", ");
    return { checked, diagnostics };
  } catch (error) {
    const reason = "there is no command, subagent, skill, CLAUDE.md or settings file";
    return unlessConfigured(error, "no-files", join(root, "x-command-lint.config.json"), reason);
  }
}

async function dsl({ root, signal, onProgress }: CheckInput): Promise<Outcome> {
  if (!hasDsl(root)) return { notApplicable: `there is no ${DSL_CONFIG} or ${DSL}` };
  const { checkDsl, lintDsl, validateDsl } = await import("@x/dsl-engine");
  const options = { root, signal, onProgress };
  if (existsSync(join(root, DSL_CONFIG)))
    return {
      checked: `${DSL_CONFIG}, its teams and their outputs`,
      diagnostics: (await checkDsl(options)).diagnostics,
    };
  const validated = await validateDsl(options);
  return { checked: DSL, diagnostics: (validated.ok ? await lintDsl(options) : validated).diagnostics };
}

async function contract({ root, signal, onProgress }: CheckInput): Promise<Outcome> {
  const idle = { notApplicable: "no feature with a done-contract is in progress" };
  if (!existsSync(join(root, FEATURES_FOLDER))) return idle;
  const { gateFeature } = await import("@x/harness");
  try {
    const { slug, deferred, diagnostics } = await gateFeature({ root, signal, onProgress, stage: "dev" });
    const left = deferred.length > 0 ? `; not the commands of ${listOf(deferred)}, which \`x-harness gate\` runs` : "";
    return { checked: `the contract of ${slug} and its static criteria${left}`, diagnostics };
  } catch (error) {
    if (isXError(error) && error.code === "missing-slug") return idle;
    throw error;
  }
}

export const CHECKS: Record<CheckName, (input: CheckInput) => Promise<Outcome>> = {
  seams,
  plans,
  "agent-files": agentFiles,
  dsl,
  contract,
};
