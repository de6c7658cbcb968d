import { existsSync } from "node:fs";
import { XError } from "@x/core/errors";
import { resolveRoot } from "@x/core/files";
import { isRecord } from "@x/core/json";
import { formatDiagnostics } from "@x/core/report";
import { listOf } from "@x/core/text";
import { rootAt } from "@x/core/worktree";
import { recordAttempt } from "../breaker/record.js";
import { featureStatus } from "../breaker/status.js";
import { gateFeature, type GateOptions, type GateResult } from "../gate/gate.js";
import { gateText } from "../render/gate.js";
import { isStored, namedFeature } from "../store/feature.js";
import { featuresInPlay, type FeaturesInPlay } from "./features-in-play.js";

export interface StopOptions extends Omit<GateOptions, "workTree"> {
  /** The parsed JSON that Claude Code gives a Stop hook. Its `cwd` and `stop_hook_active` are read. */
  event: unknown;
  /** Whether the contract's commands may run. Without it, the stage is `dev` whatever `stage` says. */
  runCommands: boolean;
}

/** `reason` goes to Claude, which then keeps working. `systemMessage` goes to the person, and lets Claude stop. */
export type StopAnswer = { decision: "block"; reason: string } | { systemMessage: string };

const MAX_REASON = 9000;

function block(result: GateResult, root: string): StopAnswer {
  const errors = result.diagnostics.filter(
    ({ severity, ruleId }) => severity === "error" && ruleId !== "harness_check_failed",
  );
  const rendered = formatDiagnostics("text", errors, { tool: "x-harness", version: "", root });
  const lead = `The contract of ${result.slug} is not met. Fix the work; do not weaken the contract or its checks.`;
  return { decision: "block", reason: `${lead}\n\n${gateText(result, rendered, {})}`.slice(0, MAX_REASON) };
}

/** A first stop is only sent back. Each retry is recorded, so that the circuit breaker ends the loop. */
async function decideFeature(options: GateOptions, isRetry: boolean): Promise<StopAnswer | undefined> {
  const result = await gateFeature(options);
  const { slug, errors, check } = result;
  if (result.ok) {
    if (isRetry && check) await recordAttempt({ ...options, success: true });
    return result.has_contract ? undefined : { systemMessage: `${slug} has no contract, so nothing was checked.` };
  }
  const error = errors[0]?.message ?? "the gate failed";
  const status = isRetry ? await recordAttempt({ ...options, error }) : await featureStatus(options);
  // With no limit on errors, nothing else would end a loop whose failure keeps changing.
  const isLastTry = isRetry && status.governor.error_streak_limit === null;
  if (status.allowed && !isLastTry) return block(result, options.workTree ?? options.root ?? ".");
  return {
    systemMessage: `${slug} is NOT done: ${error}. Claude was allowed to stop (${status.reason ?? "no error_streak_limit is set"}).`,
  };
}

/** A worktree has only what was committed, so the plan may have stayed behind in the main checkout. */
function placesOf(options: GateOptions, workTree: string): Pick<GateOptions, "root" | "workTree"> {
  const [home, away] = [options.root, workTree].map((root) => namedFeature({ ...options, root }, options.slug ?? ""));
  const isLeftBehind =
    home &&
    away &&
    [home.contractFile, home.approvalFile].some((file) => isStored(home, file) && !isStored(away, file));
  return isLeftBehind ? { root: options.root, workTree } : { root: workTree };
}

async function chooseFeatures(options: GateOptions, workTree: string): Promise<FeaturesInPlay> {
  if (options.slug !== undefined) return { gated: [options.slug], waiting: [], unclosed: [] };
  const inTree = await featuresInPlay({ ...options, root: workTree });
  return inTree.gated.length > 0 || workTree === options.root ? inTree : featuresInPlay(options);
}

async function decide(options: GateOptions, cwd: string, isRetry: boolean): Promise<StopAnswer | undefined> {
  const root = resolveRoot(options.root);
  const elsewhere = rootAt(root, cwd);
  const workTree = existsSync(elsewhere) ? elsewhere : root;
  const { gated, waiting, unclosed } = await chooseFeatures({ ...options, root }, workTree);
  const messages: string[] = [];
  for (const slug of gated) {
    const named = { ...options, root, slug };
    const answer = await decideFeature({ ...named, ...placesOf(named, workTree) }, isRetry);
    if (answer && "decision" in answer) return answer;
    if (answer) messages.push(answer.systemMessage);
  }
  if (waiting.length > 0) messages.push(`Approved and unfinished, but not checked: ${listOf(waiting)}.`);
  if (unclosed.length > 0)
    messages.push(
      `Marked as finished or deleted without passing \`x-harness gate --stage close\`: ${listOf(unclosed)}.`,
    );
  return messages.length > 0 ? { systemMessage: messages.join(" ") } : undefined;
}

/**
 * Decides whether an agent may stop, in the tree that it works in. Undefined lets it stop in silence.
 * A gate that cannot run blocks once, and then tells the person.
 */
export async function decideStop({ event, runCommands, ...options }: StopOptions): Promise<StopAnswer | undefined> {
  const { cwd, stop_hook_active } = isRecord(event) ? event : {};
  const isRetry = stop_hook_active === true;
  try {
    return await decide(
      { ...options, stage: runCommands ? options.stage : "dev" },
      typeof cwd === "string" ? cwd : ".",
      isRetry,
    );
  } catch (error) {
    if (!(error instanceof XError)) throw error;
    const reason = `x-harness could not run the gate: ${error.message}. ${error.hint ?? ""}`.trim();
    return isRetry ? { systemMessage: reason } : { decision: "block", reason };
  }
}
