import { join, posix } from "node:path";
import { unique } from "@x/core/collections";
import { libtestResults } from "../results/libtest.js";
import { foldersWith, type Job, type Runner } from "./runner.js";

/** The modules to select. None, which selects every test, if a file's tests may lie outside its own module. */
function moduleFilters({ project, folder, sources, tests }: Job): string[] {
  // A file that only declares modules and types has nothing to test.
  const files = unique([...sources, ...tests]).filter((file) => /\bfn\b/.test(project.read(file)));
  const filters = files.map((file) => {
    const module = /^src\/(?!bin\/|(?:lib|main)\.rs$)(.+?)(?:\/mod)?\.rs$/.exec(posix.relative(folder, file))?.[1];
    return module && /#\[(\w+::)?(rs)?test\b/.test(project.read(file)) ? `${module.replaceAll("/", "::")}::` : "";
  });
  return filters.includes("") ? [] : filters;
}

export const cargo: Runner = {
  name: "cargo",
  discoversTests: true,
  folderOf: (project, file) => (file.endsWith(".rs") ? foldersWith(project, file, ["Cargo.toml"])[0] : undefined),
  async run(job) {
    const report = join(job.scratch, "lcov.info");
    const filters = moduleFilters(job);
    const hasCoverage = (await job.execute(["cargo", "llvm-cov", "--version"])).exitCode === 0;
    const subcommand = hasCoverage ? ["llvm-cov", "--lcov", "--output-path", report] : ["test"];
    const run = await job.execute(["cargo", ...subcommand, "--", "--color=never", ...filters], {
      // Otherwise cargo-llvm-cov may install a rustup component unasked.
      CARGO_LLVM_COV_SETUP: "no",
    });
    return {
      process: run,
      pattern: filters.join(",") || "*",
      tests: libtestResults(run.stdout),
      reportFiles: [report],
      coverageHint: "Install cargo-llvm-cov.",
    };
  },
};
