import { Command, CommanderError } from "commander";
import { XError, systemErrorCode } from "../errors.js";
import { terminalText } from "../report/escape.js";
import { commandFirst } from "./command-first.js";
import { Interrupted, createSession, type Session } from "./session.js";

export interface CliDefinition {
  name: string;
  version: string;
  description: string;
  /** Command lines that `--help` shows. */
  examples: readonly string[];
  /** Adds the arguments, options and commands. Import the library inside each action, so that `--help` stays quick. */
  define(program: Command, session: Session): void;
  /** Replaces the standard report of a failure, for a CLI whose protocol has its own. Returns the exit code, or undefined to decline. */
  onError?(error: XError, session: Session): number | undefined;
}

function wantsJson(args: readonly string[]): boolean {
  return args.some(
    (arg, index) => arg === "--json" || arg === "--format=json" || (arg === "--format" && args[index + 1] === "json"),
  );
}

function asXError(error: unknown, name: string): XError {
  if (error instanceof XError) return error;
  if (error instanceof CommanderError) {
    const reason =
      error.code === "commander.help"
        ? "no command was given"
        : error.message.replace(/^error: /, "").replace("\n", " ");
    return new XError("usage", reason, { hint: `Run \`${name} --help\` for the usage.`, cause: error });
  }
  const detail = error instanceof Error ? (error.stack ?? error.message) : String(error);
  return new XError("internal", `unexpected failure: ${detail}`, {
    hint: `This is a fault in ${name}; please report it.`,
    cause: error,
  });
}

/** Runs a CLI. Exit codes: 0 clean, 1 findings that block, 2 could not run. */
export async function runCli(definition: CliDefinition): Promise<void> {
  const { name, version, description, examples } = definition;
  const args = process.argv.slice(2);
  const session = createSession(name, version);
  // A reader such as `head` may leave early, which is no failure of ours.
  process.stdout.on("error", (error: Error) => {
    if (systemErrorCode(error) === "EPIPE") return;
    process.stderr.write(`${name}: the result could not be written: ${error.message}\n`);
    process.exit(2);
  });

  // Work that waits for something that never comes leaves Node with nothing to do, which must not read as a pass.
  const unfinished = (): void => {
    session.printError(`${name}: stopped before it had finished\n`);
    process.exitCode = 2;
  };
  process.once("beforeExit", unfinished);

  const program = new Command(name)
    .description(description)
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: () => {} })
    .addHelpText("after", `\nExamples:\n${examples.map((example) => `  ${example}`).join("\n")}`);
  try {
    definition.define(program, session);
    await program.parseAsync(commandFirst(program, args), { from: "user" });
  } catch (thrown) {
    if (thrown instanceof Interrupted || (thrown instanceof CommanderError && thrown.exitCode === 0)) {
      process.exitCode = thrown.exitCode;
      return;
    }
    const error = asXError(thrown, name);
    process.exitCode = definition.onError?.(error, session);
    if (process.exitCode !== undefined) return;
    process.exitCode = 2;
    const { code, message, file, line, column, hint } = error;
    if (wantsJson(args))
      session.print(`${JSON.stringify({ error: { code, message, file, line, column, hint } }, null, 2)}\n`);
    session.printError(terminalText(`${name}: ${message}\n${hint ? `${hint}\n` : ""}`));
  } finally {
    process.off("beforeExit", unfinished);
  }
}
