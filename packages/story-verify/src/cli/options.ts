import { Option, formatOption, integerArgument, rootOption, type Command } from "@x/core/cli";
import { XError } from "@x/core/errors";
import type { VerifyOptions } from "../types.js";

export interface VerifyFlags extends VerifyOptions {
  coverageThresholdLine?: number;
  coverageThresholdBranch?: number;
  coverageReport?: string[];
  timeout?: number;
  format: string;
  failOnVerdict?: boolean;
  verbose?: boolean;
}

function percentage(text: string): number {
  if (!/^-?\d+$/.test(text)) throw new XError("usage", `threshold "${text}" is not a whole number`);
  if (Number(text) >= 0 && Number(text) <= 100) return Number(text);
  throw new XError("usage", "threshold must be in [0,100]");
}

function nonEmpty(text: string): string {
  if (text.trim() !== "") return text;
  throw new XError("usage", "an option has an empty value");
}

function repeatable(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, nonEmpty(text)];
}

export function addStoryOptions(command: Command): Command {
  return command
    .option("--story-id <id>", "the story, as in story-0049-0014")
    .option("--epic-id <id>", "its epic, as in 0049")
    .option("--story <file>", "a story, a .feature file or a specification's folder, in place of the two ids", nonEmpty)
    .option(
      "--since <git-ref>",
      "where the work started; what changed since is part of the story (default: HEAD)",
      nonEmpty,
    )
    .option("--config <file>", "the config file (default: x-story-verify.config.json)", nonEmpty)
    .addOption(rootOption());
}

export function addVerifyOptions(command: Command): Command {
  return command
    .option("--coverage-threshold-line <n>", "least line coverage, 0 to 100 (default: 95)", percentage)
    .option("--coverage-threshold-branch <n>", "least branch coverage, 0 to 100 (default: 90)", percentage)
    .addOption(
      new Option("--coverage-scope <scope>", "judge whole files (default), or the changed lines").choices([
        "files",
        "changes",
      ]),
    )
    .option("--prove", "require each scenario's test to fail without the change")
    .option("--coverage-report <path>", "use this report or glob and run no tests; repeatable", repeatable)
    .option("--test-results <path>", "use this file, folder or glob and run no tests; repeatable", repeatable)
    .option("--test-command <line>", "run this shell command in place of the build tool", nonEmpty)
    .option("--timeout <seconds>", "limit on each command (default: 1800)", integerArgument(1))
    .option("--parallel-tests", "let Maven fork a JVM for every two cores")
    .option("--strict-consistency", "compare the generic arguments of return types too")
    .option("--strict-scenarios", "do not match a test by a phrase from the title")
    .option("--project-config <yaml>", "the file whose testing.smoke_tests turns the smoke gate on", nonEmpty)
    .option("--fail-on-verdict", "with JSON too, exit 4 when the story does not pass")
    .option("--verbose", "copy the build tool's output to standard error")
    .addOption(formatOption(["json", "text", "sarif", "github"]));
}
