import { join } from "node:path";
import {
  isInstalled,
  literalGlob,
  packageFolder,
  scriptEnvironment,
  scriptOptions,
  toolCommand,
} from "./node-package.js";
import type { Job, Runner } from "./runner.js";

function coverageOptions(job: Job): string[] {
  const providers = ["v8", "istanbul"].filter((name) => isInstalled(job, `@vitest/coverage-${name}`));
  if (providers.length === 0 || job.sources.length === 0) return ["--coverage.enabled=false"];
  return [
    "--coverage.enabled",
    // With both installed, the project's config chooses.
    ...(providers.length === 1 ? [`--coverage.provider=${providers.join()}`] : []),
    "--coverage.reporter=json",
    `--coverage.reportsDirectory=${join(job.scratch, "coverage")}`,
    ...job.sources.map((file) => `--coverage.include=${literalGlob(job.folder, file)}`),
    // The project's thresholds are for its whole suite, and `autoUpdate` would rewrite its config.
    ...["lines", "branches", "functions", "statements"].map((metric) => `--coverage.thresholds.${metric}=0`),
    "--coverage.thresholds.100=false",
    "--coverage.thresholds.autoUpdate=false",
  ];
}

export const vitest: Runner = {
  name: "vitest",
  folderOf: (project, file) => packageFolder(project, file, "vitest"),
  async run(job) {
    const results = join(job.scratch, "results.json");
    const run = await job.execute(
      [
        ...toolCommand(job, "vitest"),
        "run",
        ...job.tests.map((file) => join(job.project.root, file)),
        ...scriptOptions(job, /^--(globals|dom)$/, /^(-c|--config|--environment|--project|--dir|--pool)$/),
        "--passWithNoTests",
        "--reporter=default",
        "--reporter=json",
        `--outputFile.json=${results}`,
        ...coverageOptions(job),
      ],
      // In CI mode it writes no new snapshots into the source tree.
      { ...scriptEnvironment(job), CI: "true" },
    );
    // No flag turns off a threshold that is given by glob. Any other fault is in the results, or is printed as unhandled.
    const missedOnlyThresholds =
      /^ERROR: (Coverage for|Uncovered) .* threshold/m.test(run.stderr) && !/Unhandled/.test(run.stdout + run.stderr);
    return {
      process: missedOnlyThresholds ? { ...run, exitCode: 0 } : run,
      resultFiles: job.project.has(results) ? [results] : [],
      reportFiles: [join(job.scratch, "coverage/coverage-final.json")],
      coverageHint: "Add @vitest/coverage-v8 to the development dependencies.",
    };
  },
};
