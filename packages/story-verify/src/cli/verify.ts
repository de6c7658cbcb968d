import { tuneV8, type Session } from "@x/core/cli";
import { terminalText } from "@x/core/report";
import { formatVerdict } from "../report/verdict.js";
import { isFailure } from "../rules.js";
import { verifyStory } from "../verify.js";
import { EXIT } from "./exit-codes.js";
import type { VerifyFlags } from "./options.js";

export async function runVerify(flags: VerifyFlags, session: Session): Promise<void> {
  const { format, root, verbose } = flags;
  tuneV8({ parses: true });
  const verdict = await verifyStory({
    ...flags,
    lineThreshold: flags.coverageThresholdLine,
    branchThreshold: flags.coverageThresholdBranch,
    coverageReports: flags.coverageReport,
    timeoutSeconds: flags.timeout,
    signal: session.interruptSignal(),
    onProgress: verbose ? ({ phase }) => session.printError(terminalText(`${phase}\n`)) : session.onProgress,
    onOutput: verbose ? (text) => session.printError(text) : undefined,
  });
  const { passed, failures, diagnostics } = verdict;
  const coverageFailed = failures.some((failure) => failure.startsWith("coverage:"));
  // The envelope is for a caller that reads it. The other formats are for CI, which reads the exit code.
  const failsOnVerdict = flags.failOnVerdict === true || format !== "json";
  const exitCode = coverageFailed ? EXIT.coverage : !passed && failsOnVerdict ? EXIT.verdict : EXIT.success;

  if (format === "json") {
    const notes = diagnostics.filter(
      (diagnostic) => !isFailure(diagnostic) && diagnostic.ruleId !== "consistency/nothing-comparable",
    );
    for (const { severity, message } of notes) session.printError(terminalText(`${severity}: ${message}\n`));
    // The envelope is one line, unlike the JSON of the other commands.
    session.print(`${JSON.stringify(verdict)}\n`);
    process.exitCode = exitCode;
  } else
    await session.report({ format, root, json: verdict, diagnostics, text: () => formatVerdict(verdict), exitCode });
  if (coverageFailed) session.printError("Coverage below threshold\n");
}
