import type { Command, Session } from "@x/core/cli";
import { commaList, exitCodeOf, featureCommand, runOptions, withRunOptions, type RunFlags } from "../options.js";

export function defineCheck(program: Command, session: Session): void {
  withRunOptions(
    featureCommand(
      program,
      "check",
      "run the contract's criteria, with your rights",
      "--slug notes --criteria RG-build,C1",
    ),
  )
    .alias("harness:check")
    .option("--criteria <ids>", "run only these, separated by commas", commaList)
    .action(async (dir: string | undefined, flags: RunFlags & { criteria?: string[] }) => {
      const [{ checkContract }, { checkText }] = await Promise.all([
        import("../../check/check.js"),
        import("../../render/check.js"),
      ]);
      const options = { ...runOptions(dir, flags, session), criteria: flags.criteria };
      const { format } = flags;
      try {
        const report = await checkContract(options);
        const { diagnostics } = report;
        const text = (rendered: string): string => checkText(report, rendered, session.color);
        await session.report({
          format,
          root: options.root,
          json: report,
          diagnostics,
          text,
          exitCode: exitCodeOf(diagnostics, flags),
        });
      } catch (error) {
        const json = format === "json" ? (await import("../early-exit.js")).earlyExit(error, options) : undefined;
        if (!json) throw error;
        await session.report({ format, json, exitCode: 2 });
      }
    });
}
