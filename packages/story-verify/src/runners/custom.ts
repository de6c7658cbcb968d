import { resolve } from "node:path";
import { unique } from "@x/core/collections";
import { USUAL_REPORTS, USUAL_RESULTS, findArtifacts, watchArtifacts } from "./artifacts.js";
import type { Command } from "../execute.js";
import { isJvmFile } from "../file-kinds.js";
import { qualifiedClassName } from "../jvm-package.js";
import { resultsInOutput } from "../results/read-results.js";
import { finding } from "../rules.js";
import { argumentPath, type Job, type Runner } from "./runner.js";

function fillIn(command: readonly string[], { project, sources, tests, scratch }: Job): string[] {
  const classes = unique(tests.filter(isJvmFile).map((file) => qualifiedClassName(file, project.read(file))));
  return command.flatMap((word) => {
    if (word === "{tests}") return tests.map((file) => argumentPath(".", file));
    if (word === "{sources}") return sources.map((file) => argumentPath(".", file));
    return word.replace(/\{(output|classes)\}/g, (_, name) => (name === "output" ? scratch : classes.join(",")));
  });
}

/** Runs the user's own command in the root, and takes the reports that it writes. */
export function customRunner(command: Command): Runner {
  return {
    name: "test command",
    discoversTests: true,
    takesSources: true,
    folderOf: () => ".",
    async run(job) {
      const { project, scratch } = job;
      const writtenResults = watchArtifacts(project, ".", USUAL_RESULTS);
      const writtenReports = watchArtifacts(project, ".", USUAL_REPORTS);
      const run = await job.execute(typeof command === "string" ? command : fillIn(command, job), {
        X_STORY_OUTPUT: scratch,
      });
      const inScratch = (patterns: string[], usual: () => string[]): string[] => {
        const files = findArtifacts(project, scratch, patterns);
        return files.length > 0 ? files.map((file) => resolve(project.root, file)) : usual();
      };
      const resultFiles = inScratch(["results*"], writtenResults);
      const tests = resultFiles.length > 0 ? [] : resultsInOutput(run.stdout);
      const hint = "Have it write JUnit XML to $X_STORY_OUTPUT/results.xml.";
      return {
        process: run,
        tests,
        resultFiles,
        noResults:
          resultFiles.length + tests.length === 0
            ? finding("test/results-missing", "the test command wrote no results", { hint })
            : undefined,
        reportFiles: inScratch(["coverage*", "lcov*"], writtenReports),
        coverageHint: "Have the test command write its report to $X_STORY_OUTPUT/coverage, with any extension.",
      };
    },
  };
}
