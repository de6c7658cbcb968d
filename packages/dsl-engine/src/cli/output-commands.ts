import { Option, formatOption, rootOption, type Command, type Session } from "@x/core/cli";
import { XError } from "@x/core/errors";
import type { GenerateOptions, OutputKind } from "../api/outputs.js";
import { dslCommand, libraryOptions, quietOption, type CommonFlags } from "./options.js";

interface WriteFlags extends CommonFlags {
  check?: boolean;
  dryRun?: boolean;
  binding?: string[];
  output?: string;
}

const KINDS: readonly OutputKind[] = ["templates", "guardrails", "interface"];

function writingCommand(program: Command, usage: string, description: string, example: string): Command {
  return dslCommand(program, usage, description, example)
    .option("--check", "write nothing, and fail if an output is missing, stale or left over")
    .option("--dry-run", "write nothing, and list what would change")
    .addOption(quietOption());
}

async function generate(session: Session, flags: WriteFlags, more: GenerateOptions): Promise<void> {
  const [{ generateOutputs }, { printGenerated }] = await Promise.all([
    import("../api/outputs.js"),
    import("./print.js"),
  ]);
  const options = { ...libraryOptions(flags, session), check: flags.check, dryRun: flags.dryRun, ...more };
  await printGenerated(session, flags, await generateOutputs(options), options);
}

function kindArgument(text: string): OutputKind {
  const kind = KINDS.find((name) => name === text);
  if (kind) return kind;
  throw new XError("usage", `cannot generate \`${text}\``, { hint: `Choose from ${KINDS.join(", ")}.` });
}

export function defineOutputCommands(program: Command, session: Session): void {
  writingCommand(program, "render", "render the config's templates", "render --check")
    .addOption(formatOption())
    .action((flags: WriteFlags) =>
      generate(session, flags, { only: flags.check ? ["templates", "guardrails"] : ["templates"] }),
    );

  writingCommand(
    program,
    "generate",
    "write templates, guardrail files and the team interface",
    "generate guardrails --dry-run",
  )
    .argument("[kind]", `${KINDS.join(", ")} (default: all)`, kindArgument)
    .option("--binding <software...>", "only these bindings")
    .option("-o, --output <file>", "where the interface goes (default: team-interface.yaml)")
    .addOption(
      new Option("--format <format>", "the report's format; json and yaml also set the interface's").choices([
        "text",
        "json",
        "yaml",
        "sarif",
        "github",
      ]),
    )
    .action((kind: OutputKind | undefined, { format = "text", ...flags }: Partial<WriteFlags>) =>
      generate(
        session,
        { ...flags, format: format === "yaml" ? "text" : format },
        {
          only: kind && [kind],
          bindings: flags.binding,
          interfaceOutput: flags.output,
          interfaceFormat: format === "yaml" || (format === "json" && !flags.check) ? format : undefined,
        },
      ),
    );

  program
    .command("init")
    .description("write a small team, its Claude Code subagents and AGENTS.md, and turn its guard on")
    .addOption(rootOption())
    .addOption(formatOption(["text", "json"]))
    .action(async ({ root, format }: CommonFlags) => {
      const { initTeam } = await import("../api/init.js");
      const { terminalText } = await import("@x/core/report");
      const result = await initTeam({ root });
      const lines = [
        ...result.files.map((file) => (file === result.hook ? `added the guard's hook to ${file}` : `created ${file}`)),
        ...result.adopted.map((file) => `kept ${file}, which takes the permissions of the team's agent of its name`),
        "",
        "Edit agent-contracts.yaml, then run `x-dsl-engine render` and `x-dsl-engine check`.",
      ];
      await session.report({ format, json: result, text: () => terminalText(`${lines.join("\n")}\n`) });
    });
}
