import { join } from "node:path";
import { readResults } from "../results/read-results.js";
import { packageFolder, scriptEnvironment, scriptOptions } from "./node-package.js";
import { argumentPath, type Runner } from "./runner.js";

export const nodeTest: Runner = {
  name: "node",
  folderOf: (project, file) => packageFolder(project, file, "node:test"),
  async run(job) {
    const results = join(job.scratch, "results.xml");
    const report = join(job.scratch, "lcov.info");
    const reporters = Object.entries({ spec: "stdout", junit: results, lcov: report });
    const run = await job.execute(
      [
        process.execPath,
        ...scriptOptions(job, /^--experimental-(?!test-coverage)/, /^(--import|--require|-r|--loader|--env-file)$/),
        "--test",
        "--experimental-test-coverage",
        ...reporters.flatMap(([name, to]) => [`--test-reporter=${name}`, `--test-reporter-destination=${to}`]),
        ...job.tests.map((file) => argumentPath(job.folder, file)),
      ],
      // Left set by an outer test run, it would make this one report to its parent.
      { ...scriptEnvironment(job), NODE_TEST_CONTEXT: undefined },
    );
    const tests = job.project.stat(results)?.size ? (readResults(job.project.root, results)?.tests ?? []) : [];
    // Node reports a file that declares no test as one passing test, named after the file.
    const isFileName = (name: string): boolean =>
      job.tests.some((file) => name.endsWith(argumentPath(job.folder, file).slice(2)));
    return {
      process: run,
      tests: tests.filter(({ name, status }) => status !== "passed" || !isFileName(name)),
      reportFiles: [report],
      coverageHint: "Node wrote no LCOV report. It needs version 20.11 or later.",
    };
  },
};
