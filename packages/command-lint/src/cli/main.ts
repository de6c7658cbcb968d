import { resolve } from "node:path";
import { formatOption, Option, rootOption, runCli, tuneV8, type Command, type Session } from "@x/core/cli";
import { XError } from "@x/core/errors";
import manifest from "../../package.json" with { type: "json" };
import type { Preset, ProjectOptions } from "../model/public-types.js";

interface Flags {
  root?: string;
  preset?: Preset;
  config?: string;
  format: string;
  fix?: boolean;
  strict?: boolean;
  from?: string;
}

function withProjectOptions(command: Command, formats?: string[]): Command {
  return command
    .addOption(rootOption())
    .addOption(
      new Option("--preset <name>", "the rules to apply (default: detected)").choices([
        "contract",
        "claude-code",
        "agent-skills",
      ]),
    )
    .option("--config <file>", "the config file (default: x-command-lint.config.json in the root)")
    .addOption(formatOption(formats));
}

function projectOptions(
  dir: string | undefined,
  { root, preset, config }: Flags,
  { onProgress }: Session,
): ProjectOptions {
  if (dir !== undefined && root !== undefined && resolve(dir) !== resolve(root)) {
    throw new XError("usage", "the folder is given twice", {
      hint: "Give it as an argument or with --root, not both.",
    });
  }
  return { root: dir ?? root, preset, config, onProgress };
}

function defineLint(program: Command, session: Session): void {
  withProjectOptions(program.command("lint", { isDefault: true }))
    .description("check the files (the default command)")
    .argument("[dir]", "the project folder")
    .option("--fix", "apply the safe fixes, then report what is left")
    .option("--strict", "fail on warnings too")
    .action(async (dir: string | undefined, flags: Flags) => {
      const [{ lintCommands }, { lintSummaryText }] = await Promise.all([import("../lint.js"), import("./text.js")]);
      tuneV8({ parses: false });
      const options = projectOptions(dir, flags, session);
      const result = await lintCommands({ ...options, fix: flags.fix, strict: flags.strict });
      await session.report({
        format: flags.format,
        root: options.root,
        json: result,
        diagnostics: result.diagnostics,
        text: (rendered) => rendered + lintSummaryText(result),
        exitCode: result.summary.passed ? 0 : 1,
      });
    });
}

function defineGraph(program: Command, session: Session): void {
  withProjectOptions(program.command("graph"), ["text", "json", "mermaid"])
    .description("show what loads what, with estimated tokens")
    .argument("[dir]", "the project folder")
    .option("--from <file>", "show only what this file reaches")
    .action(async (dir: string | undefined, flags: Flags) => {
      const [{ buildGraph }, { graphToMermaid }, { graphText }] = await Promise.all([
        import("../graph/build.js"),
        import("../graph/mermaid.js"),
        import("./text.js"),
      ]);
      const graph = await buildGraph({ ...projectOptions(dir, flags, session), from: flags.from });
      const draw = flags.format === "mermaid" ? graphToMermaid : graphText;
      await session.report({ format: flags.format, json: graph, text: () => draw(graph) });
    });
}

function defineWhy(program: Command, session: Session): void {
  withProjectOptions(program.command("why"), ["text", "json"])
    .description("show the chain that reaches a file; exits 1 if none does")
    .argument("<file>", "a path from the root, or the end of one")
    .argument("[dir]", "the project folder")
    .action(async (file: string, dir: string | undefined, flags: Flags) => {
      const [{ explainFile }, { explanationText }] = await Promise.all([
        import("../graph/explain.js"),
        import("./text.js"),
      ]);
      const explanation = await explainFile({ ...projectOptions(dir, flags, session), file });
      await session.report({
        format: flags.format,
        json: explanation,
        text: () => explanationText(explanation),
        exitCode: explanation.reachable ? 0 : 1,
      });
    });
}

void runCli({
  name: "x-command-lint",
  version: manifest.version,
  description: manifest.description,
  examples: [
    "x-command-lint",
    "x-command-lint . --fix --strict",
    "x-command-lint my-skills --preset agent-skills --format sarif",
    "x-command-lint graph --from commands/gsd/ship.md --format mermaid",
    "x-command-lint why workflows/ship.md",
  ],
  define(program, session) {
    for (const define of [defineLint, defineGraph, defineWhy]) define(program, session);
    // With no command the flags are those of `lint`, so the first help page lists them.
    const help = new Option("-h, --help", "display help for command");
    program.configureHelp({
      visibleOptions: (command) => [...(command.commands[0]?.options ?? []), ...command.options, help],
    });
  },
});
