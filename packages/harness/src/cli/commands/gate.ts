import { Option, readInput, type Command, type Session } from "@x/core/cli";
import type { Stage } from "../../gate/gate.js";
import { choiceOption, exitCodeOf, featureCommand, runOptions, withRunOptions, type RunFlags } from "../options.js";

interface GateFlags extends RunFlags {
  stage: Stage;
  advisory?: boolean;
  stopHook?: boolean;
}

export function defineGate(program: Command, session: Session): void {
  withRunOptions(
    featureCommand(program, "gate", "decide whether the feature may leave a stage", "--slug notes --stage dev"),
  )
    .addOption(
      choiceOption("--stage <stage>", "dev runs no commands; close also needs proof and a recorded success", [
        "dev",
        "qa",
        "close",
      ]).default("qa"),
    )
    .option("--advisory", "report, but exit 0")
    .addOption(new Option("--stop-hook", "answer as a Claude Code Stop hook").conflicts(["advisory", "failOnWarnings"]))
    .action(async (dir: string | undefined, flags: GateFlags) => {
      const { format, stage, advisory = false } = flags;
      // Read first: once interrupts are caught, Ctrl-C would not end a wait for input.
      const event = flags.stopHook ? await readInput("-") : undefined;
      const options = { ...runOptions(dir, flags, session), stage };
      if (event) {
        const [{ decideStop }, { parseJson }] = await Promise.all([
          import("../../hook/stop.js"),
          import("@x/core/json"),
        ]);
        const answer = await decideStop({ ...options, event: parseJson(event.text, event.name), runCommands: true });
        return answer && session.print(`${JSON.stringify(answer)}\n`);
      }
      const [{ gateFeature }, { gateText }] = await Promise.all([
        import("../../gate/gate.js"),
        import("../../render/gate.js"),
      ]);
      const result = await gateFeature(options);
      const { diagnostics } = result;
      const text = (rendered: string): string => gateText(result, rendered, { advisory, color: session.color });
      const exitCode = advisory ? 0 : exitCodeOf(diagnostics, flags);
      return session.report({ format, root: options.root, json: { ...result, advisory }, diagnostics, text, exitCode });
    });
}
