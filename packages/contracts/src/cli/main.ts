import { Option, formatOption, readInput, rootOption, runCli, type Command, type Session } from "@x/core/cli";
import { terminalText } from "@x/core/report";
import manifest from "../../package.json" with { type: "json" };
import type { CheckOptions } from "../check/types.js";
import type { SetupOptions } from "../setup/types.js";

interface CheckFlags extends CheckOptions {
  plan?: string[];
  format: string;
}

const ALLOW_COMMANDS = "--allow-commands";

function defineCheck(program: Command, session: Session): void {
  program
    .command("check")
    .description("run every static check that applies to the project")
    .option("--since <ref>", "report only what was not there when HEAD branched from this ref")
    .addOption(new Option("--staged", "check what is staged, and report what it adds to HEAD").conflicts("since"))
    .option("--plan <path...>", "also check these plans against the project")
    .option("--strict", "exit 1 on warnings too")
    .addOption(rootOption())
    .addOption(formatOption())
    .action(async ({ format, plan, ...options }: CheckFlags) => {
      const [{ checkProject }, { checkText }] = await Promise.all([import("../check/project.js"), import("./text.js")]);
      const result = await checkProject({ ...options, plans: plan, onProgress: session.onProgress });
      await session.report({
        format,
        root: options.root,
        json: result,
        diagnostics: result.diagnostics,
        text: (rendered) => checkText(result, rendered, session.color),
        exitCode: result.checks.some(({ status }) => status === "failed") ? 2 : result.ok ? 0 : 1,
      });
    });
}

function defineSetup(program: Command, session: Session): void {
  program
    .command("setup")
    .description("add the Claude Code hook and the MCP server to the project, and test them")
    .option(ALLOW_COMMANDS, "let them run the commands of a feature's contract, with your rights")
    .option("--github", "also write a GitHub workflow")
    .option("--pre-commit", "also write a git pre-commit hook")
    .option("--dry-run", "show the changes, and write nothing")
    .addOption(
      new Option("--remove", "take out all that setup wrote").conflicts(["allowCommands", "github", "preCommit"]),
    )
    .addOption(rootOption())
    .addOption(formatOption(["text", "json"]))
    .action(async ({ format, ...options }: SetupOptions & { format: string }) => {
      const [{ setUpProject }, { setupText }] = await Promise.all([import("../setup/project.js"), import("./text.js")]);
      const result = await setUpProject(options);
      const text = (): string => setupText(result, options.dryRun ?? false, session.color);
      await session.report({ format, json: result, text, exitCode: result.ok ? 0 : 1 });
    });
}

function defineHook(program: Command, session: Session): void {
  program
    .command("hook")
    .description("answer the Claude Code hook event on standard input")
    .option(ALLOW_COMMANDS, "run the commands of a feature's contract when the agent stops")
    .addOption(new Option("--root <dir>", "the project folder (default: the event's cwd)").env("CLAUDE_PROJECT_DIR"))
    .action(async ({ root, allowCommands }: { root?: string; allowCommands?: boolean }) => {
      const [{ answerHook }, { parseJson }] = await Promise.all([
        import("../hook/dispatch.js"),
        import("@x/core/json"),
      ]);
      const { name, text } = await readInput("-");
      const signal = allowCommands ? session.interruptSignal() : undefined;
      const answer = await answerHook({ event: parseJson(text, name), root: root || undefined, allowCommands, signal });
      if (answer) session.print(`${JSON.stringify(answer)}\n`);
    });
}

void runCli({
  name: "x-contracts",
  version: manifest.version,
  description: manifest.description,
  examples: ["x-contracts check", "x-contracts check --since main --format github", "x-contracts setup --dry-run"],
  define(program, session) {
    defineCheck(program, session);
    defineSetup(program, session);
    defineHook(program, session);
  },
  // To Claude Code, exit code 2 means "block", and would keep an agent from ever stopping.
  onError({ message, hint = "" }, session) {
    if (!process.argv.includes("hook")) return undefined;
    session.printError(terminalText(`${`x-contracts: ${message}\n${hint}`.trimEnd()}\n`));
    return 1;
  },
});
