import * as z from "zod";
import { diagnostic, ok, strict } from "../fields.js";
import { diagnosticFilters, listDiagnostics } from "../filters.js";
import { defineTool } from "../tool.js";
import { dslInput, dslPaths } from "./dsl-input.js";

export const validateDsl = defineTool({
  name: "validate_dsl",
  title: "Validate the agent-contracts DSL",
  description:
    "Checks a team's agent-contracts YAML: its schema, every id, and that agents may do the work they are given. Use it after editing that YAML.",
  input: {
    ...dslInput,
    lint: z.boolean().optional().describe("Also runs the lint rules, once the DSL is valid"),
    strict,
    ...diagnosticFilters,
  },
  paths: (input) => [...dslPaths(input), ...(input.under ?? [])],
  head: { ok },
  lists: { diagnostics: z.array(diagnostic.extend({ path: z.string(), team: z.string().optional() })) },
  async answer({ lint, under, minSeverity, ...input }, call) {
    const library = await import("@x/dsl-engine");
    const options = { ...input, ...call.run };
    const valid = await library.validateDsl(options);
    const hasErrors = valid.diagnostics.some(({ severity }) => severity === "error");
    if (lint && hasErrors) call.note("The lint rules were not run, since the DSL is not valid.");
    const results = lint && !hasErrors ? [valid, await library.lintDsl(options)] : [valid];
    // Both report what was found while loading.
    const distinct = new Map(
      results.flatMap(({ diagnostics }) => diagnostics).map((diagnostic) => [JSON.stringify(diagnostic), diagnostic]),
    );
    return {
      ok: results.every((result) => result.ok),
      diagnostics: listDiagnostics(call, [...distinct.values()], { under, minSeverity }),
    };
  },
});
