import type { Command, Session } from "@x/core/cli";
import { exitCodeOf, featureCommand, runOptions, withRunOptions, type RunFlags } from "../options.js";

export function defineProve(program: Command, session: Session): void {
  withRunOptions(
    featureCommand(
      program,
      "prove",
      "check that the criteria pass now and fail without the change",
      "--slug notes --since main",
    ),
  ).action(async (dir: string | undefined, flags: RunFlags) => {
    const [{ proveFeature }, { proveText }] = await Promise.all([
      import("../../proof/prove.js"),
      import("../../render/proof.js"),
    ]);
    const options = runOptions(dir, flags, session);
    const result = await proveFeature(options);
    const { diagnostics } = result;
    const text = (rendered: string): string => proveText(result, rendered, session.color);
    const exitCode = exitCodeOf(diagnostics, flags);
    await session.report({ format: flags.format, root: options.root, json: result, diagnostics, text, exitCode });
  });
}
