import { formatOption, rootOption, runCli, type Command, type Session } from "@x/core/cli";
import manifest from "../../package.json" with { type: "json" };
import type { StoryOptions } from "../types.js";
import { reportError } from "./errors.js";
import { addStoryOptions, addVerifyOptions, type VerifyFlags } from "./options.js";

/** An option may also stand before the command's name. */
function flagsOf<T extends object>(program: Command, commandFlags: T): T {
  return { ...program.opts(), ...commandFlags };
}

function define(program: Command, session: Session): void {
  addVerifyOptions(addStoryOptions(program.enablePositionalOptions())).action(async (flags: VerifyFlags) => {
    const { runVerify } = await import("./verify.js");
    await runVerify(flags, session);
  });

  addStoryOptions(program.command("explain"))
    .description("show the scenarios and files that a story is read as, and run nothing")
    .addOption(formatOption(["text", "json"]))
    .action(async (commandFlags: StoryOptions & { format: string }) => {
      const flags = flagsOf(program, commandFlags);
      const [{ explainStory }, { formatExplanation }] = await Promise.all([
        import("../explain.js"),
        import("../report/explanation.js"),
      ]);
      const json = await explainStory(flags);
      const text = (findings: string): string => `${formatExplanation(json)}\n${findings}`.trimEnd() + "\n";
      await session.report({ ...flags, json, diagnostics: json.diagnostics, text, exitCode: 0 });
    });

  program
    .command("coverage")
    .description("show the totals of a coverage report, and run nothing")
    .argument("<report>", "JaCoCo, Cobertura, Clover, LCOV, Istanbul JSON, a Go profile or llvm-cov JSON")
    .addOption(rootOption())
    .addOption(formatOption(["text", "json"]))
    .action(async (report: string, commandFlags: { root?: string; format: string }) => {
      const { root, format } = flagsOf(program, commandFlags);
      const [{ readCoverage }, { formatCoverage }] = await Promise.all([
        import("../coverage/summarize.js"),
        import("../report/coverage.js"),
      ]);
      const json = await readCoverage({ root, report });
      await session.report({ format, json, text: () => formatCoverage(json) });
    });
}

void runCli({
  name: "x-story-verify",
  version: manifest.version,
  description: manifest.description,
  examples: [
    "x-story-verify --story-id story-0049-0014 --epic-id 0049",
    "x-story-verify --story docs/stories/1.2.md --since main --prove --format text",
    "x-story-verify --story docs/stories/1.2.md --coverage-report lcov.info --test-results junit.xml",
    "x-story-verify explain --story docs/stories/1.2.md",
    "x-story-verify coverage target/site/jacoco/jacoco.xml",
  ],
  define,
  onError: reportError,
});
