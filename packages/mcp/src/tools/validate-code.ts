import type { CodeFinding } from "@x/seam-validator";
import * as z from "zod";
import { factsOf } from "../facts.js";
import { files, ok, seamFinding, since, unreadable } from "../fields.js";
import { filtered, listDiagnostics, placeFilter, under } from "../filters.js";
import { defineTool } from "../tool.js";

const findings = z.array(
  seamFinding.extend({ location: z.string(), locations: z.array(z.string()).optional(), hint: z.string() }),
);
const folders = z.array(z.string());
const layer = z.string().optional();

export const validateCode = defineTool({
  name: "validate_code",
  title: "Check the code across its seams",
  description:
    "Checks ORM models and SQL against the migrations, and the frontend's HTTP calls against the backend's endpoints. Use it after changing any of them.",
  input: {
    db: layer.describe("The folder of migrations. With no folder named, all three are found"),
    backend: layer,
    frontend: layer,
    since: since.describe("A git ref. Findings that were there at the branch point do not count"),
    unused: z.boolean().optional().describe("Also lists the endpoints that no call reaches"),
    under,
    files,
  },
  paths: (input) => [
    input.db,
    input.backend,
    input.frontend,
    ...(input.under ?? []),
    ...Object.keys(input.files ?? {}),
  ],
  head: {
    ok,
    status: z.enum(["blocked", "enriched", "passed"]),
    summary: z.object({
      seams: z.array(z.string()).describe("Only these were checked"),
      models: z.number(),
      queries: z.number(),
      endpoints: z.number(),
      callsChecked: z.number(),
      callsUnresolved: z.number(),
      fieldsCompared: z.number(),
      suppressed: z.number().describe("Findings left out by the project's config, its baseline or `since`"),
    }),
    layers: z.object({ db: folders, backend: folders, frontend: folders }),
    basePaths: z
      .array(z.object({ strip: z.string(), add: z.string(), inferred: z.boolean(), calls: z.number() }))
      .describe("How the frontend's paths were mapped to the backend's"),
  },
  lists: {
    blockers: findings,
    warnings: findings,
    unusedEndpoints: z.array(z.object({ endpoint: z.string(), sourceFile: z.string() })).optional(),
    diagnostics: unreadable,
  },
  async answer({ under: places, ...options }, call) {
    const result = await (
      await import("@x/seam-validator")
    ).validateCode({ ...options, ...call.run, cache: await factsOf(call) });
    const isWanted = placeFilter(call, places);
    const listed = (what: string, all: CodeFinding[]): CodeFinding[] =>
      filtered(call, what, all, ({ location, locations = [location] }) => locations.some(isWanted));
    return {
      ...result,
      ok: result.status !== "blocked",
      blockers: listed("blockers", result.blockers),
      warnings: listed("warnings", result.warnings),
      diagnostics: listDiagnostics(call, result.diagnostics, { under: places }),
    };
  },
});
