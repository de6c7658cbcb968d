import { factsOf } from "../facts.js";
import { XError } from "@x/core/errors";
import * as z from "zod";
import { files, ok, seamFinding, unreadable } from "../fields.js";
import { listDiagnostics } from "../filters.js";
import { defineTool } from "../tool.js";

const findings = z.array(
  seamFinding.extend({ location: z.string(), subjects: z.array(z.string()).optional(), hint: z.string() }),
);

export const validatePlan = defineTool({
  name: "validate_plan",
  title: "Check a plan",
  description:
    "Checks that each table, column and endpoint that a plan names exists, or is built by the plan. Use it after writing a plan, and with `done` before saying that its work is finished.",
  input: {
    plan: z
      .string()
      .optional()
      .describe(
        "Markdown. In a `seams` fence, each line is `uses`, `creates` or `ignore`, then a `table`, `table.column` or `METHOD /path`",
      ),
    planFile: z.string().optional().describe("In place of `plan`: a file, or the folder of one feature"),
    done: z.boolean().optional().describe("What the plan builds must exist too"),
    files,
  },
  paths: (input) => [input.planFile, ...Object.keys(input.files ?? {})],
  head: { ok, status: z.enum(["blocked", "enriched", "passed"]) },
  lists: {
    blockers: findings,
    warnings: findings,
    planned: z.array(z.string()).describe("What does not exist yet, and the plan builds"),
    verified: z.array(z.string()).describe("What the plan names and was found"),
    passedOver: z
      .array(z.string())
      .describe("Names that the plan excludes or that were taken for something else, and files that were not read"),
    diagnostics: unreadable,
  },
  async answer({ plan, planFile, ...options }, call) {
    if ((plan === undefined) === (planFile === undefined))
      throw new XError("usage", "give one of `plan` and `planFile`");
    const library = await import("@x/seam-validator");
    const result = await library.validatePlan({
      ...options,
      ...call.run,
      cache: await factsOf(call),
      text: plan,
      path: planFile,
    });
    return {
      ...result,
      ok: result.status !== "blocked",
      passedOver: [
        ...[...result.excluded, ...result.notes].map(({ subject }) => subject),
        ...result.leftOut.map(({ location }) => location),
      ],
      diagnostics: listDiagnostics(call, result.diagnostics),
    };
  },
});
