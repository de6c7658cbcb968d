import { Option, formatOption, rootOption, runCli } from "@x/core/cli";
import manifest from "../../package.json" with { type: "json" };
import type { CodeFlags } from "./code.js";
import type { HandoffFlags } from "./handoff.js";
import type { PlanFlags } from "./plan.js";

const cacheOption = (): Option =>
  new Option("--cache <dir>", "keep facts there, so that the next run reads only what changed");

void runCli({
  name: "x-seam-validator",
  version: manifest.version,
  description: manifest.description,
  examples: [
    "x-seam-validator plan docs/plans/renewals.md",
    "x-seam-validator handoff --checkpoint db-backend --plan story-plan.md --since main",
    "x-seam-validator handoff --input handoff.json --format json",
    "x-seam-validator code",
  ],
  define(program, session) {
    program
      .command("plan")
      .description("check a plan's tables, columns and endpoints, before the work or after it")
      .argument("<path>", "a Markdown file, the folder of one feature, or - for standard input")
      .option("--done", "the work is finished, so what the plan builds must exist too")
      .option("--strict", "exit 1 on warnings too")
      .addOption(cacheOption())
      .addOption(rootOption())
      .addOption(formatOption())
      .addHelpText("after", "\nExample:\n  x-seam-validator plan specs/003-renewals --done")
      .action(async (path: string, flags: PlanFlags) => (await import("./plan.js")).runPlan(path, flags, session));

    program
      .command("handoff")
      .description("check the next agent's plan against what the last one built")
      .addOption(
        new Option("--input <file>", "the handoff as JSON; - reads standard input").conflicts([
          "checkpoint",
          "artifact",
          "since",
          "summary",
          "plan",
        ]),
      )
      .option("--checkpoint <seam>", "db-backend or backend-frontend")
      .option("--plan <file>", "the story's plan; other layers' sections are left out")
      .option("--artifact <path...>", "what the completed agent wrote")
      .option("--since <ref>", "take the artifacts from git: what changed since this ref")
      .option("--summary <file>", "the completed agent's summary")
      .option("--strict", "exit 1 on warnings and discrepancies too")
      .addOption(cacheOption())
      .addOption(rootOption())
      .addOption(formatOption())
      .addHelpText(
        "after",
        "\nExample:\n  x-seam-validator handoff --checkpoint db-backend --plan story-plan.md --artifact migrations/0007_sessions.sql",
      )
      .action(async (flags: HandoffFlags) => (await import("./handoff.js")).runHandoff(flags, session));

    program
      .command("code")
      .description("check models and SQL against the migrations, and the frontend's calls against the endpoints")
      .option("--db <dir>", "the migrations (default: found)")
      .option("--backend <dir>", "the backend (default: found)")
      .option("--frontend <dir>", "the frontend (default: found)")
      .option("--base-path <prefix>", "what is put before the frontend's paths (default: inferred)")
      .option("--strip-path <prefix>", "what a proxy takes off the frontend's paths (default: inferred)")
      .option("--since <ref>", "report only what was not there when HEAD branched from this ref")
      .option("--baseline <file>", "accepted findings (default: x-seam-validator.baseline.json, if it is there)")
      .option("--update-baseline", "accept all of today's findings")
      .option("--unused", "list the endpoints that no call reaches")
      .option("--config <file>", "the configuration (default: x-seam-validator.config.json, if it is there)")
      .option("--strict", "exit 1 on warnings too")
      .addOption(cacheOption())
      .addOption(rootOption())
      .addOption(formatOption())
      .addHelpText("after", "\nExample:\n  x-seam-validator code --backend server --frontend web --format github")
      .action(async (flags: CodeFlags) => (await import("./code.js")).runCode(flags, session));
  },
});
