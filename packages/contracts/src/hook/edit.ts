import { resolve } from "node:path";
import { realPath, relativePath } from "@x/core/files";
import type { LocatedDiagnostic } from "@x/core/report";
import { CHECKS, type CheckInput } from "../check/checks.js";
import { isError, listFindings, type HookAnswer } from "./answer.js";
import { PLAN_HEADING, planFindings } from "./plan.js";

/** The files of one spec-kit, Kiro or OpenSpec feature make one plan: a task may use what the design creates. */
const FEATURE_FILE = /^((?:.*\/)?(?:specs|openspec\/changes)\/[^/]+)\/(?:plan|tasks|design|data-model|proposal)\.md$/;
const PLAN_FILE = /(^|\/)(plans\/[^/]+|([^/]*[-_.])?plan)\.md$/i;
const AGENT_FILE =
  /(^|\/)((\.claude|\.claude-plugin|commands|agents|skills|workflows)\/.*\.(md|json)|SKILL\.md|(CLAUDE(\.local)?|AGENTS)\.md|\.mcp\.json|hooks\/hooks\.json)$/;
/** `commands/plan.md` is a command that makes plans. */
const PROMPT_FOLDER = /(^|\/)(commands|agents|skills|workflows|templates)\//;

function answerFor(heading: string, file: string, findings: readonly LocatedDiagnostic[]): HookAnswer | undefined {
  const errors = findings.filter(isError);
  if (errors.length > 0) return { decision: "block", reason: listFindings(heading, errors) };
  const warnings = findings.filter(({ severity }) => severity === "warning");
  if (warnings.length === 0) return undefined;
  const additionalContext = listFindings(`x-contracts has warnings about ${file}:`, warnings);
  return { hookSpecificOutput: { hookEventName: "PostToolUse", additionalContext } };
}

/** Checks a plan or lints an agent file that a tool has just written. Code waits until the agent stops. */
export async function reviewEdit(path: string, input: CheckInput): Promise<HookAnswer | undefined> {
  const file = relativePath(realPath(input.root), realPath(resolve(input.root, path)));
  const isOutside = file.startsWith("../");
  const plan = FEATURE_FILE.exec(file)?.[1] ?? (PLAN_FILE.test(file) ? file : undefined);
  if (plan !== undefined && (isOutside ? file.includes("/.claude/plans/") : !PROMPT_FOLDER.test(file)))
    return answerFor(PLAN_HEADING, file, await planFindings(input, { path: isOutside ? path : plan }));
  if (isOutside || !AGENT_FILE.test(file)) return undefined;
  const outcome = await CHECKS["agent-files"](input);
  const findings = "diagnostics" in outcome ? outcome.diagnostics.filter((found) => found.file === file) : [];
  return answerFor(`Part of ${file} would not load or run:`, file, findings);
}
