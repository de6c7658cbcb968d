import { AssertionError } from "node:assert";
import { summarize, terminalText } from "@x/core/report";
import { lintCommands } from "./lint.js";
import type { LintOptions } from "./model/public-types.js";

/** For a project's own tests: rejects with an `AssertionError` that lists what fails. It never changes a file. */
export async function assertCommandContract(options: Omit<LintOptions, "fix"> = {}): Promise<void> {
  const { diagnostics, summary } = await lintCommands({ ...options, fix: false });
  if (summary.passed) return;
  const failing = diagnostics.filter(
    ({ severity }) => severity === "error" || (options.strict && severity === "warning"),
  );
  const lines = failing.map(
    ({ file, line, message, ruleId, hint }) => `${file}:${line}: ${message} [${ruleId}]\n  ${hint}`,
  );
  throw new AssertionError({
    message: terminalText(`The command contract is broken (${summarize(failing)}):\n${lines.join("\n")}`),
  });
}
