import { factsOf } from "../facts.js";
import { resolve } from "node:path";
import { XError } from "@x/core/errors";
import { relativePath } from "@x/core/files";
import { readText } from "@x/core/text";
import * as z from "zod";
import { files, ok, seamFinding, unreadable } from "../fields.js";
import { listDiagnostics } from "../filters.js";
import { defineTool } from "../tool.js";

const findings = z.array(seamFinding.extend({ scopeReference: z.string(), scopeLine: z.number().optional() }));

function planText(root: string, input: { plan?: string; planFile?: string; files?: Record<string, string> }): string {
  const { plan, planFile } = input;
  if (plan !== undefined && planFile === undefined) return plan;
  if (plan !== undefined || planFile === undefined) throw new XError("usage", "give one of `plan` and `planFile`");
  const held = Object.entries(input.files ?? {}).find(([file]) => resolve(root, file) === resolve(root, planFile));
  return held?.[1] ?? readText(resolve(root, planFile), planFile);
}

export const validateHandoff = defineTool({
  name: "validate_handoff",
  title: "Check a plan at a handoff",
  description:
    "Checks that the tables, columns, endpoints and fields named in the next agent's plan exist in what was built, and that the last agent's summary is true. Use it before starting backend or frontend work.",
  input: {
    checkpoint: z.enum(["db-backend", "backend-frontend"]),
    plan: z.string().optional().describe("Markdown. Sections that are plainly another layer's are left out"),
    planFile: z.string().optional().describe("In place of `plan`"),
    artifacts: z.array(z.string()).optional().describe("The files or folders that the last agent says it wrote"),
    summary: z.string().optional().describe("The last agent's summary"),
    files,
  },
  paths: (input) => [input.planFile, ...(input.artifacts ?? []), ...Object.keys(input.files ?? {})],
  head: { ok, status: z.enum(["blocked", "enriched", "passed", "skipped"]) },
  lists: {
    blockers: findings,
    discrepancies: findings.describe("What the last agent claimed and the files do not bear out"),
    warnings: findings,
    verified: z.array(z.string()).describe("What the plan names and was found"),
    notRead: z.array(z.object({ title: z.string(), location: z.string() })).describe("The sections that were not read"),
    contextForNext: z.array(z.string()).describe("Lines of Markdown to give the next agent in place of the summary"),
    diagnostics: unreadable,
  },
  async answer(input, call) {
    const library = await import("@x/seam-validator");
    const { checkpoint, planFile, artifacts = [], summary } = input;
    const file = planFile === undefined ? "plan" : relativePath(call.run.root, planFile);
    const result = await library.validateHandoff({
      ...call.run,
      cache: await factsOf(call),
      files: input.files,
      checkpoint,
      completedAgent: { artifacts, contextForNext: summary },
      nextAgentScope: planText(call.run.root, input),
      scopeIsWholePlan: true,
      scopeFile: file,
    });
    return {
      ...result,
      ok: result.status !== "blocked",
      notRead: result.leftOut.map(({ title, location }) => ({ title, location })),
      contextForNext: result.enrichedContextForNext.split("\n").filter(Boolean),
      diagnostics: listDiagnostics(call, result.diagnostics),
    };
  },
});
