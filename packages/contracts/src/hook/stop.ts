import { existsSync } from "node:fs";
import { join } from "node:path";
import { checkoutTop } from "@x/core/revision";
import { listOf } from "@x/core/text";
import { FEATURES_FOLDER, type CheckInput } from "../check/checks.js";
import { describeFailure } from "../check/failure.js";
import { runChecks, withoutKnown } from "../check/run.js";
import type { CheckName } from "../check/types.js";
import { isError, listFindings, type HookAnswer } from "./answer.js";
import { endTurn, workOf, type Work } from "./base.js";
import type { HookEvent } from "./event.js";

export interface StopInput extends CheckInput {
  /** Where the session started. `root` is the same project in the agent's worktree. */
  home: string;
  allowCommands: boolean;
}

/** `reason` sends the agent back, and `systemMessage` only tells the user. */
type Remark = Pick<HookAnswer, "reason" | "systemMessage">;

const OF_WORK: readonly CheckName[] = ["seams", "agent-files", "dsl"];
/** Claude Code's subagents that cannot write. Its internal ones have no type. */
const WRITE_NOTHING = ["Explore", "Plan", ""];
const CHECK_SETTINGS = /(^|\/)x-(seam-validator|command-lint)\.(config|baseline)\.json$/;
/** Claude Code puts longer text in a file. */
const MAX_TEXT = 9500;

async function reviewWork(event: HookEvent, work: Work | undefined, input: CheckInput): Promise<Remark[]> {
  const compared = { ...input, since: work?.base.commit };
  // A warning is worth telling only of a seam, where it may be code that could not be read.
  const found = (await runChecks(OF_WORK, compared)).map((run) => ({
    ...run,
    diagnostics: run.diagnostics.filter((one) => isError(one) || (run.check === "seams" && one.severity === "warning")),
  }));
  const runs = work ? await withoutKnown(found, work.base, compared) : found;
  const findings = runs.flatMap(({ status, diagnostics }) => (status === "checked" ? diagnostics : []));
  const errors = findings.filter(isError);
  const remarks: Remark[] = runs
    .filter(({ status }) => status === "failed")
    .map(({ check, detail }) => ({ systemMessage: `x-contracts could not check the ${check}: ${detail}` }));
  const tell = (heading: string, listed = errors): Remark[] =>
    listed.length > 0 ? [...remarks, { systemMessage: listFindings(heading, listed) }] : remarks;
  if (!work) return tell("x-contracts found these faults, and without git cannot tell whose they are:");
  if (errors.length === 0) return tell("x-contracts has new warnings:", findings);
  if (event.isRetry) return tell("The agent stopped with these still broken:");
  return [...remarks, { reason: listFindings("Your changes broke this. Fix it before you finish:", errors) }];
}

/** Accepting a finding passes the check as surely as fixing it, and only the user can say whether that was meant. */
function noteLoosening(work: Work | undefined): Remark[] {
  const files = work?.changed.filter((file) => CHECK_SETTINGS.test(file)) ?? [];
  return files.length > 0 ? [{ systemMessage: `The work changed what x-contracts accepts: ${listOf(files)}.` }] : [];
}

async function gateFeatures(event: HookEvent, work: Work | undefined, input: StopInput): Promise<Remark[]> {
  const { root, home, signal, onProgress, allowCommands } = input;
  const hasFeatures =
    [root, home].some((folder) => existsSync(join(folder, FEATURES_FOLDER))) ||
    work?.changed.some((file) => `/${file}`.includes(`/${FEATURES_FOLDER}/`));
  if (!hasFeatures) return [];
  const { decideStop } = await import("@x/harness");
  const answer = await decideStop({ root: home, signal, onProgress, event: event.raw, runCommands: allowCommands });
  return answer ? [answer] : [];
}

/** Sends an agent back once for what its work broke. A feature's contract has its own limit on the tries. */
export async function reviewStop(event: HookEvent, input: StopInput): Promise<HookAnswer | undefined> {
  const isSubagent = event.name === "SubagentStop";
  // While its subagents write, the session has only paused, and their work is half done.
  if (isSubagent ? WRITE_NOTHING.includes(event.agentType ?? "unknown") : event.hasRunningAgents) return undefined;
  const remarks: Remark[] = [];
  const attempt = async <T>(step: () => Promise<T>): Promise<T | undefined> => {
    try {
      return await step();
    } catch (error) {
      input.signal?.throwIfAborted();
      remarks.push({ systemMessage: `x-contracts could not check the work: ${describeFailure(error)}` });
      return undefined;
    }
  };
  const work = checkoutTop(input.root) === undefined ? undefined : await attempt(() => workOf(input.root, event));
  const isIdle = work?.changed.length === 0;
  const steps = [...(isIdle ? [] : [reviewWork]), ...(isIdle && isSubagent ? [] : [gateFeatures])];
  for (const step of steps) remarks.push(...((await attempt(() => step(event, work, input))) ?? []));
  remarks.push(...noteLoosening(work));

  const joined = (key: keyof Remark): string =>
    remarks
      .flatMap((remark) => remark[key] ?? [])
      .join("\n\n")
      .slice(0, MAX_TEXT);
  const [reason, systemMessage] = [joined("reason"), joined("systemMessage")];
  if (reason) return { decision: "block", reason, ...(systemMessage && { systemMessage }) };
  if (work) endTurn(input.root, event, work);
  return systemMessage ? { systemMessage } : undefined;
}
