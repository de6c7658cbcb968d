import { Option, runCli } from "@x/core/cli";
import { XError } from "@x/core/errors";
import manifest from "../../package.json" with { type: "json" };
import { defineAnalysisCommands } from "./analysis-commands.js";
import type { GuardFlags } from "./guard.js";
import { dslCommand } from "./options.js";
import { defineOutputCommands } from "./output-commands.js";

const NOT_OFFERED = ["audit", "extract"];

void runCli({
  name: "x-dsl-engine",
  version: manifest.version,
  description: manifest.description,
  examples: [
    "x-dsl-engine init",
    "x-dsl-engine check --strict",
    "x-dsl-engine render --check --compat agent-contracts",
  ],
  define(program, session) {
    defineAnalysisCommands(program, session);
    defineOutputCommands(program, session);

    dslCommand(
      program,
      "guard",
      "enforce the permissions and guardrails as a Claude Code PreToolUse hook",
      "guard < tool-call.json",
    )
      .option("--agent <id>", "who acts (default: the call's agent_type)")
      .option("--state <state>", "the system state, for rules whose action depends on it")
      .addOption(
        new Option("--on-error <answer>", "what to do with a call that cannot be checked")
          .choices(["ask", "block", "allow"])
          .default("ask"),
      )
      .action(async (flags: GuardFlags) => (await import("./guard.js")).runGuard(session, flags));

    const refuse = (name: string): never => {
      throw new XError("usage", `\`${name}\` of agent-contracts is not offered`, {
        hint: "Keep agent-contracts for that command.",
      });
    };
    for (const name of NOT_OFFERED)
      program
        .command(name, { hidden: true })
        .allowUnknownOption()
        .allowExcessArguments()
        .action(() => refuse(name));
    program.addOption(new Option("--introspect").hideHelp()).on("option:introspect", () => refuse("--introspect"));
  },
});
