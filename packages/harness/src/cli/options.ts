import { Option, formatOption, integerArgument, rootOption, type Command, type Session } from "@x/core/cli";
import { XError } from "@x/core/errors";
import type { Diagnostic, Progress } from "@x/core";
import type { FeatureOptions } from "../store/feature.js";

export interface ProjectFlags {
  root?: string;
  format: string;
}

export interface FeatureFlags extends ProjectFlags {
  slug?: string;
  feature?: string;
  plansDir?: string;
  since?: string;
}

export interface RunFlags extends FeatureFlags {
  timeout?: number;
  strict?: boolean;
  failOnWarnings?: boolean;
  prd?: string;
  save: boolean;
}

export const PLAIN_FORMATS = ["text", "json"];

export function projectCommand(
  program: Command,
  name: string,
  description: string,
  example: string,
  formats?: string[],
): Command {
  return program
    .command(name)
    .description(description)
    .argument("[dir]", "the project folder, as --root")
    .addOption(rootOption())
    .addOption(formatOption(formats))
    .addOption(new Option("--json", "the same as --format json").implies({ format: "json" }))
    .option("--since <ref>", "count the work committed since the branch left this git ref")
    .addHelpText("after", `\nExample:\n  x-harness ${name} ${example}`);
}

export function featureCommand(...definition: Parameters<typeof projectCommand>): Command {
  return projectCommand(...definition)
    .option("--slug <name>", "the feature")
    .addOption(new Option("--feature <name>").hideHelp())
    .option("--plans-dir <dir>", "the folder of features (default: .aioson/plans)");
}

/** The options of the commands that run criteria. */
export function withRunOptions(command: Command): Command {
  return command
    .option("--timeout <ms>", "the time limit of each command (default: 300000)", integerArgument(1))
    .option("--strict", "fail on a binary criterion that nothing verifies, an uncounted test run or no contract")
    .option("--fail-on-warnings", "exit 1 on warnings too")
    .option("--prd <file>", "a requirements document that the criteria must cover")
    .option("--no-save", "do not write last-check-output.json");
}

export function rootOf(dir: string | undefined, { root }: ProjectFlags): string | undefined {
  if (dir === undefined || root === undefined) return dir ?? root;
  throw new XError("usage", "the project folder was given twice", { hint: "Give either [dir] or --root." });
}

export function featureOptions(dir: string | undefined, flags: FeatureFlags): FeatureOptions {
  return { root: rootOf(dir, flags), slug: flags.slug ?? flags.feature, plansDir: flags.plansDir, since: flags.since };
}

export function runOptions(
  dir: string | undefined,
  flags: RunFlags,
  session: Session,
): FeatureOptions & Pick<RunFlags, "strict" | "prd" | "save"> & { timeoutMs?: number } {
  const { timeout: timeoutMs, strict, prd, save } = flags;
  // The count goes into the phase, because counted progress is throttled and a command may run for minutes.
  const onProgress = ({ phase, done = 0, total }: Progress): void =>
    session.onProgress({ phase: `[${done + 1}/${total}] ${phase}` });
  return { ...featureOptions(dir, flags), timeoutMs, strict, prd, save, signal: session.interruptSignal(), onProgress };
}

export function exitCodeOf(diagnostics: readonly Diagnostic[], { failOnWarnings }: RunFlags): number {
  return diagnostics.some(({ severity }) => severity === "error" || (failOnWarnings && severity === "warning")) ? 1 : 0;
}

export function commaList(text: string, earlier: string[] = []): string[] {
  return [
    ...earlier,
    ...text
      .split(",")
      .map((item) => item.trim())
      .filter(Boolean),
  ];
}

/** An option whose choices may be written in any letter case. */
export function choiceOption(flags: string, description: string, choices: string[]): Option {
  const option = new Option(flags, description).choices(choices);
  const check = option.parseArg?.bind(option);
  return option.argParser((text: string, previous: string) => check?.(text.toLowerCase(), previous) ?? text);
}
