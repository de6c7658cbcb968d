import { resolve } from "node:path";
import { relativePath } from "@x/core/files";
import type { LocatedDiagnostic } from "@x/core/report";
import { readText } from "@x/core/text";
import type { CheckInput } from "../check/checks.js";
import { isError, listFindings, permission, type HookAnswer } from "./answer.js";
import type { HookEvent } from "./event.js";
import { recall, remember } from "./memory.js";

export const PLAN_HEADING = "The plan does not fit the project:";
const MAX_REFUSALS = 3;

/** A plan outside the project, as Claude Code's own are, is given as text. */
export async function planFindings(
  { root, signal, onProgress, cache }: CheckInput,
  plan: { path?: string; text?: string },
): Promise<LocatedDiagnostic[]> {
  const { planDiagnostics, validatePlan } = await import("@x/seam-validator");
  const { path = "plan" } = plan;
  const isOutside = relativePath(root, path).startsWith("../");
  const text = plan.text ?? (isOutside ? readText(resolve(root, path)) : undefined);
  const result = await validatePlan({ root, signal, onProgress, path, text, cache });
  // Most plans name no table or endpoint, and hearing so every time would teach the agent to ignore the hook.
  const hasNames = result.blockers.length + result.verified.length + result.planned.length > 0;
  return planDiagnostics(result).filter(({ ruleId }) => hasNames || ruleId !== "unverifiable");
}

/** A plan with blockers goes back to the agent. One that comes again with the same ones goes to the user. */
export async function reviewPresentedPlan(event: HookEvent, input: CheckInput): Promise<HookAnswer | undefined> {
  if (event.plan?.trim() === "" || (event.plan ?? event.file) === undefined) return undefined;
  const findings = await planFindings(input, { path: event.file, text: event.plan });
  const blockers = findings.filter(isError);
  const { refusedPlans = [] } = recall(input.root, event);
  const faults = blockers.map(({ message }) => message).join("\n");
  const mayRefuse = blockers.length > 0 && !refusedPlans.includes(faults) && refusedPlans.length < MAX_REFUSALS;
  const isCounted = remember(input.root, event, { refusedPlans: mayRefuse ? [...refusedPlans, faults] : undefined });
  if (findings.length === 0) return undefined;
  if (blockers.length === 0) return { systemMessage: listFindings("x-contracts has doubts about the plan:", findings) };
  const reason = listFindings(PLAN_HEADING, blockers);
  if (mayRefuse && isCounted) return permission("deny", reason);
  // With no count of the refusals, another could start a loop.
  return { systemMessage: reason, hookSpecificOutput: { hookEventName: event.name, additionalContext: reason } };
}
